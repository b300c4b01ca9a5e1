"""Check that JSON from a sandbox has the shape that was asked for."""

from typing import Any

MAX_TEXT = 20_000  # characters


def checked(value: Any, shape: Any) -> Any:
    """Give the value, with its text cut to length and made safe to save. Raises a TypeError.

    A shape is None, a type, a tuple of shapes to choose from, a list of one shape, or a dict.

    >>> checked({"line": 3, "more": 0}, {"line": (int, None)})
    {'line': 3}
    """
    if shape is object or (shape is None and value is None):
        return value
    if isinstance(shape, tuple):
        for each in shape:
            try:
                return checked(value, each)
            except TypeError:
                continue
    elif isinstance(shape, list) and isinstance(value, list):
        return [checked(item, shape[0]) for item in value]
    elif isinstance(shape, dict) and isinstance(value, dict):
        return {key: checked(value.get(key), inner) for key, inner in shape.items()}
    elif shape is str and isinstance(value, str):
        return value[:MAX_TEXT].encode(errors="replace").decode().replace("\0", "")
    elif type(value) is shape:
        return value
    raise TypeError("It has another shape.")
