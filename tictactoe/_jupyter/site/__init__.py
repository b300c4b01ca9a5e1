"""The course as a static site, in which JupyterLite runs Python in the learner's browser."""


class BuildError(Exception):
    """The site cannot be built. The message says why, and what to do."""
