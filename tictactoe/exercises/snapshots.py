"""Copies of a learner's function with all that it uses, and of arguments that can be changed."""

import dis
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from pickle import Pickler, Unpickler
from random import Random
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from .._guard.functions import CACHED, codes_in
from .._guard.owners import is_learners
from ..board import Board
from ..montecarlo import Node

_CODE_AND_BOARDS = (FunctionType, CACHED, CellType, type, ModuleType, Board)


class Snapshot(Pickler):
    """A thing as it is now. Each copy has its own functions, variables, caches and dice.

    Its data is pickled. Boards and the code of libraries never change, so the copies share them.
    A function's copy can also call those of the notebook's functions that are in `names`.
    """

    def __init__(self, thing: object, names: Collection[str] = ()) -> None:
        file = BytesIO()
        super().__init__(file)
        self.parts: dict[int, Any] = {}  # by id: whatever is not pickled
        self.own: list[Any] = []  # those parts that each copy builds afresh
        self.constants: dict[int, dict[str, Any]] = {}  # for each namespace, what can be shared
        self.dump(thing)
        for part in self.own:  # it grows on the way
            self.dump(dict(self._attributes(part)))
            self.dump(self._variables(part, names) if isinstance(part, FunctionType) else {})
        self.data = file.getvalue()
        self.functions = [part for part in self.own if isinstance(part, FunctionType)]

    def persistent_id(self, thing: Any) -> int | None:
        if not isinstance(thing, _CODE_AND_BOARDS):
            return None
        if id(thing) not in self.parts:
            self.parts[id(thing)] = thing
            if not _is_shared(thing):
                self.own.append(thing)
        return id(thing)

    def _attributes(self, part: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(part, ModuleType):
            raise TypeError("A module of the learner's cannot be copied.")
        if isinstance(part, CellType):
            with suppress(ValueError):  # a variable that has no value yet
                yield "cell_contents", part.cell_contents
        elif isinstance(part, FunctionType):
            for cell in part.__closure__ or ():
                self.persistent_id(cell)
            yield from (
                ("__defaults__", part.__defaults__),
                ("__kwdefaults__", part.__kwdefaults__),
            )
            yield from vars(part).items()
        elif isinstance(part, type):
            yield from (item for item in vars(part).items() if item[0] not in _OF_EVERY_CLASS)
        else:
            yield "__wrapped__", part.__wrapped__

    def _variables(self, function: FunctionType, names: Collection[str]) -> dict[str, Any]:
        space = function.__globals__
        if id(space) not in self.constants:
            self.constants[id(space)] = {n: each for n, each in space.items() if _is_shared(each)}
        steps = (step for code in codes_in(function.__code__) for step in dis.Bytecode(code))
        used = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
        used += [name for name in names if isinstance(space.get(name), FunctionType)]
        return {name: space[name] for name in used if name in space}

    def copy(self, new_code: Mapping[CodeType, CodeType] | None = None) -> "Copy":
        return Copy(self, new_code or {})


class Copy(Unpickler):
    """The copy itself is `thing`, and `of` gives the copy of one of its functions."""

    def __init__(self, snapshot: Snapshot, new_code: Mapping[CodeType, CodeType]) -> None:
        super().__init__(BytesIO(snapshot.data))
        self._parts, self._new_code = snapshot.parts, new_code
        self._spaces = {key: dict(shared) for key, shared in snapshot.constants.items()}
        self._built: dict[int, Any] = dict.fromkeys(map(id, snapshot.own))
        self.thing = self.load()
        for part in map(self.of, snapshot.own):
            for name, value in self.load().items():
                setattr(part, name, value)
            getattr(part, "__globals__", {}).update(self.load())

    def persistent_load(self, key: int) -> Any:
        return self.of(self._parts[key])

    def of(self, part: Any) -> Any:
        if self._built.get(id(part), part) is None:
            self._built[id(part)] = self._empty_like(part)
        return self._built.get(id(part), part)

    def _empty_like(self, part: Any) -> Any:
        if isinstance(part, CellType):
            return CellType()
        if isinstance(part, type):
            return type(part.__name__, tuple(map(self.of, part.__bases__)), {})
        if not isinstance(part, FunctionType):
            return lru_cache(**part.cache_parameters())(self.of(part.__wrapped__))
        code = self._new_code.get(part.__code__, part.__code__)
        cells = dict(zip(part.__code__.co_freevars, part.__closure__ or (), strict=True))
        closure = tuple(self.of(cells[name]) for name in code.co_freevars)
        return FunctionType(code, self._spaces[id(part.__globals__)], None, None, closure)


_OF_EVERY_CLASS = ("__dict__", "__weakref__")


def _is_shared(thing: Any) -> bool:
    if isinstance(thing, tuple):
        return all(map(_is_shared, thing))
    if isinstance(thing, CACHED):
        return not is_learners(thing.__wrapped__)
    if isinstance(thing, FunctionType | type | ModuleType):
        return not is_learners(thing)
    return isinstance(thing, int | float | str | Board)


def can_change(argument: object) -> bool:
    return isinstance(argument, list | dict | set | Node | Random)


def copied(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments themselves, if nothing can change them."""
    return Snapshot(arguments).copy().thing if any(map(can_change, arguments)) else arguments


def contents(argument: Any) -> object:
    """What an argument holds, to compare it with a copy. The order of a node's moves is free."""
    if isinstance(argument, Node):
        children = {getattr(each, "move", None): contents(each) for each in argument.children}
        counts = argument.visits, argument.total, len(argument.children)
        return argument.board, argument.move, counts, sorted(argument.untried, key=str), children
    return list(map(contents, argument)) if isinstance(argument, list) else argument
