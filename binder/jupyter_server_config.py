"""Binder starts the server itself, so postBuild puts this file where that server reads it."""

from tictactoe._hosts.server import course_config

get_config().merge(course_config("notebooks/"))  # noqa: F821 (Jupyter provides get_config)
