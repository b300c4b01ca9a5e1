"""Python compiled for WebAssembly: fetch the tools that run it, and pack libraries for it."""


class SetupError(Exception):
    """Something cannot be fetched or built. The message says why, and what to do."""
