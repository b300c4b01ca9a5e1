"""Carry a function's result out of a sandbox as JSON, so that it can be compared outside."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any


@dataclass(frozen=True, eq=False)
class Shown:
    """Stands for a board, or another object that is no plain data. It is known by how it prints."""

    text: str

    def __eq__(self, other: object) -> bool:
        return self.text == repr(other)

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text


def to_json(value: Any) -> Any:
    """
    >>> from_json(to_json({(0, 1): [2, {3}], "best": -math.inf}))
    {(0, 1): (2, frozenset({3})), 'best': -inf}
    """
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Real):
        number = int(value) if isinstance(value, Integral) else float(value)
        return (
            number if isinstance(number, int) or math.isfinite(number) else {"float": str(number)}
        )
    if isinstance(value, list | tuple):
        return list(map(to_json, value))
    if isinstance(value, dict):
        return {"dict": to_json(list(value.items()))}
    if isinstance(value, set | frozenset):
        return {"set": to_json(list(value))}
    return {"shown": repr(value)}


def from_json(data: Any) -> Any:
    """Raises a TypeError or a ValueError for what `to_json` did not make."""
    match data:
        case list():
            return tuple(map(from_json, data))
        case {"float": str(text)}:
            return float(text)
        case {"dict": list(pairs)}:
            return dict(map(from_json, pairs))
        case {"set": list(items)}:
            return frozenset(map(from_json, items))
        case {"shown": str(text)}:
            return Shown(text)
    return data
