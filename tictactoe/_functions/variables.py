"""The variables in which a copy of a function can keep something from one call to the next."""

import ast
import dis
import inspect
import linecache
from collections import deque
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from types import CellType, FunctionType, ModuleType
from typing import Any

from ..board import Board
from .bytecode import codes_in
from .memory import uses_in
from .origins import is_learners, owner_of
from .reach import cells_of
from .snapshots import Copy
from .sources import tree_of

CONTAINERS = (list, dict, set, deque)
UNKNOWN = object()
_EMPTY_CALLS = {"list", "dict", "set", "deque", "defaultdict", "Counter", "OrderedDict"}


@dataclass(frozen=True)
class Variable:
    name: str
    get: Callable[[], Any]
    set: Callable[[Any], None]
    is_global: bool = False


def variables_of(copy: Copy) -> list[Variable]:
    """List them in an order that is the same for every copy of one snapshot."""
    found: dict[object, Variable] = {}
    for part in copy.parts:
        if is_learners(part):
            found |= dict(_variables_in(part))
    for holder in [copy.thing, *(each.get() for each in found.values())]:
        holder = getattr(holder, "__self__", holder)
        if is_learners(type(holder)) and not isinstance(holder, Board):
            found |= dict(_attributes_of(holder))
    return [
        each
        for each in found.values()
        if not callable(each.get()) and not isinstance(each.get(), ModuleType)
    ]


def _variables_in(part: Any) -> Iterator[tuple[object, Variable]]:
    yield from _attributes_of(part)
    if not isinstance(part, FunctionType):
        return
    space = part.__globals__
    for name in dict.fromkeys(name for code in codes_in(part.__code__) for name in code.co_names):
        if name in space or name in rebound_by(part):
            getter, setter = partial(space.get, name, UNKNOWN), partial(_put, space, name)
            yield (id(space), name), Variable(name, getter, setter, is_global=True)
    for name, cell in cells_of(part).items():
        yield (
            id(cell),
            Variable(name, partial(_contents, cell), partial(setattr, cell, "cell_contents")),
        )
    code, count = part.__code__, len(part.__defaults__ or ())
    for n, name in enumerate(code.co_varnames[code.co_argcount - count : code.co_argcount]):
        yield (
            (id(part), n),
            Variable(name, partial(_default, part, n), partial(_set_default, part, n)),
        )
    for name in (defaults := part.__kwdefaults__ or {}):
        yield (
            (id(part), name),
            Variable(name, partial(defaults.get, name), partial(_put, defaults, name)),
        )


def _attributes_of(holder: Any) -> Iterator[tuple[object, Variable]]:
    for name in getattr(holder, "__dict__", ()):
        if not name.startswith("__"):
            getter, setter = partial(vars(holder).get, name), partial(setattr, holder, name)
            yield (
                (id(vars(holder)) if isinstance(holder, ModuleType) else id(holder), name),
                Variable(name, getter, setter),
            )


def _put(space: MutableMapping[str, Any], name: str, value: object) -> None:
    if value is UNKNOWN:
        space.pop(name, None)
    else:
        space[name] = value


def _contents(cell: CellType) -> object:
    return cell.cell_contents


def _default(function: FunctionType, n: int) -> object:
    return (function.__defaults__ or ())[n]


def _set_default(function: FunctionType, n: int, value: object) -> None:
    defaults = function.__defaults__ or ()
    function.__defaults__ = (*defaults[:n], value, *defaults[n + 1 :])


def rebound_by(function: FunctionType) -> set[str]:
    """Name the globals that it assigns to."""
    steps = (step for code in codes_in(function.__code__) for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL")}


def logs_of(copy: Copy) -> set[str]:
    """Name the variables that it adds to and never reads, which so cannot change an answer."""
    functions = [part for part in copy.parts if isinstance(part, FunctionType)]
    uses = {use for function in functions for use in uses_in(function.__code__)}
    return {name for name, use in uses if use == "add" and (name, "read") not in uses}


def fingerprint(value: Any, seen: frozenset[int] = frozenset()) -> object:
    """Give something that stays equal for as long as the value is not changed.

    Dice do not count.
    """
    if value is None or isinstance(value, int | float | str | Board):
        return type(value), value
    if (
        id(value) in seen
        or isinstance(value, Random | type | ModuleType)
        or inspect.isroutine(value)
    ):
        return None
    inside = partial(fingerprint, seen=seen | {id(value)}) if len(seen) < 50 else id
    if isinstance(value, dict):
        return [(inside(key), inside(item)) for key, item in value.items()]
    if isinstance(value, (*CONTAINERS, tuple, frozenset)):
        return list(map(inside, value))
    return (
        value.tobytes() if hasattr(value, "tobytes") else inside(getattr(value, "__dict__", None))
    )


def start_afresh(variable: Variable) -> bool:
    """Put a variable back as it was before any call, if that can be told. Was it otherwise?"""
    value = variable.get()
    start = _start_of_global(variable.name) if variable.is_global else None
    if start is None and isinstance(value, CONTAINERS) and value:
        value.clear()
        return True
    if isinstance(start, tuple) and start[0] != value:
        variable.set(start[0])
        return True
    return False


def is_seeded(variable: Variable) -> bool:
    """Did a cell put things in it, which cannot be told from what calls have left there?"""
    return variable.is_global and _start_of_global(variable.name) is UNKNOWN


def _start_of_global(name: str) -> object:
    """Read the cells that have run. Gives None for empty, a literal in a tuple, or UNKNOWN."""
    start: object = None
    for filename, entry in list(linecache.cache.items()):
        if (
            len(entry) > 1
            and owner_of(filename) == "learner"
            and name in (text := "".join(entry[2]))
        ):
            for statement in tree_of(text).body:
                start = _after(statement, name, start)
    return start


def _after(statement: ast.stmt, name: str, start: object) -> object:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return start
        case ast.Assign([ast.Name(target)], value) | ast.AnnAssign(ast.Name(target), _, value) if (
            target == name and value
        ):
            if (
                isinstance(value, ast.Call)
                and ast.unparse(value.func).split(".")[-1] in _EMPTY_CALLS
            ):
                is_empty = not value.keywords and len(value.args) == (
                    "defaultdict" in ast.unparse(value.func)
                )
                return None if is_empty else UNKNOWN
            with suppress(ValueError, TypeError):
                literal = ast.literal_eval(value)
                return None if literal in ([], {}) else (literal,)
            return UNKNOWN
    return UNKNOWN if any(_changes(node, name) for node in ast.walk(statement)) else start


def _changes(node: ast.AST, name: str) -> bool:
    match node:
        case ast.Name(id, ast.Store()) | ast.Subscript(ast.Name(id), _, ast.Store()):
            return id == name
        case ast.Attribute(ast.Name(id), "append" | "add" | "extend" | "update" | "setdefault"):
            return id == name
    return False
