"""Give each call its own copy of any argument that it could change, and see whether it did."""

from random import Random
from typing import Any

from ..._functions.snapshots import Snapshot, is_shared
from ...montecarlo import Node
from ..definitions import Case


def copied(arguments: Case) -> Case:
    """Copy the arguments, or give the very same tuple if nothing can change them."""
    if is_shared(arguments):
        return arguments
    if all(is_shared(each) or _is_flat(each) for each in arguments):
        return tuple(each.copy() if _is_flat(each) else each for each in arguments)
    return tuple(Snapshot(arguments).copy().thing)


def _is_flat(argument: object) -> bool:
    if type(argument) is dict:
        return is_shared(tuple(argument.values()))
    return type(argument) is list and is_shared(tuple(argument))


def contents(argument: Any) -> object:
    """Give what an argument holds, to compare it with a copy.

    The order of a node's moves is free.
    """
    if isinstance(argument, Node):
        children = {getattr(each, "move", None): contents(each) for each in argument.children}
        counts = argument.visits, argument.total, len(argument.children)
        return argument.board, argument.move, counts, sorted(argument.untried, key=str), children
    if isinstance(argument, Random):
        return None
    return list(map(contents, argument)) if isinstance(argument, list) else argument
