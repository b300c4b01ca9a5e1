"""Copy a learner's function with all that it uses, so that running the copy leaves no trace."""

import builtins
import dis
import inspect
import random
import sys
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cached_property, lru_cache
from io import BytesIO
from numbers import Number
from pickle import Pickler, Unpickler
from types import (
    BuiltinFunctionType,
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    ModuleType,
    new_class,
)
from typing import Any

from ..board import Board
from .bytecode import CACHED, codes_in
from .origins import is_learners
from .reach import closure_of

Wrapper = Callable[[FunctionType], Any]

_CODE = (FunctionType, BuiltinFunctionType, CACHED, CellType, type, ModuleType)
_DATA = {type(None), bool, int, float, str, tuple, list, dict, set, frozenset}
_READS_ANY_NAME = {"globals", "eval", "exec"}
_OF_THE_NOTEBOOK = ("_", "In", "Out")  # how the names of IPython's own history begin
_METHOD_KINDS = (staticmethod, classmethod, property, cached_property)


class Snapshot:
    """A thing as it is now. Each copy has its own functions, classes, variables and dice.

    Data is pickled, and an @cache starts empty. Boards and the code of libraries never change, so
    the copies share them. They also share what cannot be pickled, whose names are in `uncopied`.
    A function's copy can call those of the notebook's functions that are in `names`, too.
    """

    def __init__(self, thing: object, names: Collection[str] = ()) -> None:
        self.uncopied: list[str] = []
        shared: dict[int, object] = {}
        while True:
            self._writer = _Writer(shared, names)
            try:
                self.data = self._writer.write(thing)
                self.copy()
                break
            except _Uncopyable as failure:
                name, value = failure.args
                if id(value) in shared:  # the trouble is in building a class, so share it all
                    name, value = getattr(thing, "__name__", "your answer"), thing
                shared[id(value)] = value
                self.uncopied.append(name)
        self.functions = [
            part
            for part in self._writer.own
            if isinstance(part, FunctionType) and is_learners(part)
        ]

    def copy(
        self, new_code: Mapping[CodeType, CodeType] | None = None, wrap: Wrapper | None = None
    ) -> "Copy":
        """Make a copy. Its functions can get other code, and each can be put in a wrapper."""
        return Copy(self.data, self._writer, new_code or {}, wrap)


class _Uncopyable(Exception):
    """Its arguments are a variable's name and its value."""


class _Writer(Pickler):
    def __init__(self, shared: Mapping[int, object], names: Collection[str]) -> None:
        self._file = BytesIO()
        super().__init__(self._file)
        self._shared, self._names = shared, names
        self.parts: dict[int, Any] = {}  # by id: whatever is not pickled
        self.own: list[Any] = []  # those parts that each copy builds afresh
        self.constants: dict[int, dict[str, Any]] = {}  # for each namespace, what can be shared
        self.slots: list[tuple[Any, str, bool, object]] = []  # part, name, is a global, value

    def write(self, thing: object) -> bytes:
        self._write(None, getattr(thing, "__name__", "your answer"), False, thing)
        written = set()
        for part in self.own:  # it grows on the way
            for name, value in self._attributes(part):
                self._write(part, name, False, value)
            for name, value in self._globals(part):
                if (place := (id(_namespace(part)), name)) not in written:
                    written.add(place)
                    self._write(part, name, True, value)
        return self._file.getvalue()

    def _write(self, part: object, name: str, is_global: bool, value: object) -> None:
        self.slots.append((part, name, is_global, value))
        try:
            self.dump(value)
        except Exception:  # whatever its class raises
            raise _Uncopyable(_label(part, name, self.own), value) from None

    def persistent_id(self, thing: Any) -> int | None:
        if id(thing) not in self.parts:
            is_pickled = type(thing) in _DATA or not (isinstance(thing, _CODE) or _is_fixed(thing))
            if is_pickled and id(thing) not in self._shared:
                return None
            if isinstance(thing, BuiltinFunctionType) and _is_method_of_data(thing):
                return None
            self.parts[id(thing)] = thing
            if id(thing) not in self._shared and not is_shared(thing):
                self.own.append(thing)
        return id(thing)

    def reducer_override(self, thing: Any) -> Any:
        home = type(thing).__module__.partition(".")[0]
        if home not in (*sys.stdlib_module_names, "tictactoe", "numpy") and not is_learners(
            type(thing)
        ):
            raise TypeError("A library's object, such as a widget, may be tied to the outside.")
        if isinstance(thing, MappingProxyType):
            return _read_only, (dict(thing),)
        return NotImplemented

    def _attributes(self, part: Any) -> Iterator[tuple[str, Any]]:
        if isinstance(part, CellType):
            with suppress(ValueError):  # a variable that has no value yet
                yield "cell_contents", part.cell_contents
        elif isinstance(part, FunctionType):
            for cell in part.__closure__ or ():
                self.persistent_id(cell)
            yield "__defaults__", part.__defaults__
            yield "__kwdefaults__", part.__kwdefaults__
            yield from vars(part).items()
        elif isinstance(part, type):
            for each in (*part.__bases__, type(part)):
                self.persistent_id(each)
            for name, value in _class_body(part).items():
                if _is_method(value):
                    for function in _functions_in(value):
                        self.persistent_id(function)
                else:
                    yield name, value
        elif isinstance(part, CACHED):
            self.persistent_id(part.__wrapped__)

    def _globals(self, part: Any) -> Iterator[tuple[str, Any]]:
        if not isinstance(part, FunctionType | ModuleType) or not is_learners(part):
            return
        space = _namespace(part)
        if id(space) not in self.constants:
            self.constants[id(space)] = {n: each for n, each in space.items() if is_shared(each)}
        used = _names_read(part.__code__) if isinstance(part, FunctionType) else []
        if isinstance(part, ModuleType) or _READS_ANY_NAME.intersection(used):
            used = [
                *used,
                *(
                    name
                    for name in space
                    if not name.startswith("_") and name not in _OF_THE_NOTEBOOK
                ),
            ]
        wanted = [name for name in self._names if isinstance(space.get(name), FunctionType)]
        for name in (*used, *wanted):
            if name in space and name not in self.constants[id(space)]:
                yield name, space[name]


class Copy(Unpickler):
    """The copy itself is `thing`, and `of` gives the copy of one of the original's functions."""

    def __init__(
        self,
        data: bytes,
        writer: _Writer,
        new_code: Mapping[CodeType, CodeType],
        wrap: Wrapper | None,
    ) -> None:
        super().__init__(BytesIO(data))
        self._writer, self._new_code, self._wrap = writer, new_code, wrap
        self._own = set(map(id, writer.own))
        self._built: dict[int, Any] = {}
        self._wrapped: dict[int, Any] = {}
        self._modules = {key: _module_with(shared) for key, shared in writer.constants.items()}
        # Code comes first, as loading a table may call a class's __hash__, and that a helper.
        for part, name, is_global, value in writer.slots:
            if is_global and isinstance(value, FunctionType):
                _namespace(self.of(part))[name] = self._in_use(value)
        for part, name, is_global, value in writer.slots:
            try:
                loaded = self.load()
                if part is None:
                    self.thing = loaded
                elif is_global:
                    _namespace(self.of(part))[name] = loaded
                else:  # an attribute of a function is read through its wrapper
                    setattr(
                        self.of(part) if name.startswith("__") else self._in_use(part), name, loaded
                    )
            except Exception:  # whatever its class raises
                raise _Uncopyable(_label(part, name, writer.own), value) from None

    @property
    def parts(self) -> list[Any]:
        """Its own functions, classes, modules and closure cells."""
        return [self.of(part) for part in self._writer.own]

    def persistent_load(self, key: int) -> Any:
        return self._in_use(self._writer.parts[key])

    def of(self, part: Any) -> Any:
        if id(part) not in self._own:
            return _without_sleep(part)
        if id(part) not in self._built:
            self._built[id(part)] = self._empty_like(part)
        return self._built[id(part)]

    def _in_use(self, part: Any) -> Any:
        if not (self._wrap and id(part) in self._own and isinstance(part, FunctionType)):
            return self.of(part)
        if id(part) not in self._wrapped:
            self._wrapped[id(part)] = self._wrap(self.of(part))
        return self._wrapped[id(part)]

    def _empty_like(self, part: Any) -> Any:
        if isinstance(part, CellType):
            return CellType()
        if isinstance(part, ModuleType):
            return self._modules[id(vars(part))]
        if isinstance(part, type):
            return self._class_like(part)
        if isinstance(part, CACHED):
            return lru_cache(**part.cache_parameters())(self.of(part.__wrapped__))
        code = self._new_code.get(part.__code__, part.__code__)
        cells = dict(zip(part.__code__.co_freevars, part.__closure__ or (), strict=True))
        closure = tuple(self.of(cells[name]) for name in code.co_freevars)
        module = self._modules.get(id(part.__globals__))
        function = FunctionType(
            code, vars(module) if module else part.__globals__, part.__name__, None, closure
        )
        function.__doc__ = part.__doc__
        return function

    def _class_like(self, kind: type) -> type:
        body = {
            name: self._method_like(value)
            for name, value in _class_body(kind).items()
            if _is_method(value)
        }
        body |= {
            name: vars(kind)[name] for name in ("__module__", "__slots__") if name in vars(kind)
        }
        bases, options = tuple(map(self.of, kind.__bases__)), {"metaclass": self.of(type(kind))}
        return new_class(kind.__name__, bases, options, lambda space: space.update(body))

    def _method_like(self, method: Any) -> Any:
        if not isinstance(method, _METHOD_KINDS):
            return self._in_use(method)
        return type(method)(*map(self._in_use, _functions_in(method)))


def is_shared(thing: Any) -> bool:
    """Can a copy use the very same object, since none of the learner's data is in it?"""
    if thing is None or type(thing) in (bool, int, float, str) or isinstance(thing, Board):
        return True
    if type(thing) is tuple:
        return all(map(is_shared, thing))
    if isinstance(thing, CACHED):
        return is_shared(thing.__wrapped__)
    if isinstance(thing, FunctionType):  # a library's decorator may hold a learner's function
        held = (each for each in closure_of(thing).values() if isinstance(each, FunctionType))
        return not is_learners(thing) and not any(map(is_learners, map(inspect.unwrap, held)))
    if isinstance(thing, type):
        return not is_learners(thing) or issubclass(thing, Board | Enum)
    if isinstance(thing, ModuleType):
        return not is_learners(thing)
    if isinstance(thing, BuiltinFunctionType):
        return not _is_method_of_data(thing)
    return (isinstance(thing, Number) and not is_learners(type(thing))) or _is_fixed(thing)


def _is_fixed(thing: object) -> bool:
    """A board, or an object that belongs to the course or to Python, and not to a notebook."""
    home = type(thing).__module__
    if isinstance(thing, Board | Enum) or home.startswith(
        ("IPython.core", "dataclasses", "typing")
    ):
        return True
    if home.startswith("tictactoe") and (callable(thing) or type(thing).__name__ == "Rule"):
        modules = [each for name, each in list(sys.modules.items()) if name.startswith("tictactoe")]
        return any(thing is value for module in modules for value in vars(module).values())
    numpy = sys.modules.get("numpy.random")
    return thing is random.random.__self__ or bool(numpy and thing is numpy.mtrand._rand)  # type: ignore[attr-defined]


def _is_method_of_data(function: BuiltinFunctionType) -> bool:
    """Such as `table.get`, which has to be bound to the copy's table."""
    owner = function.__self__
    return not (owner is None or isinstance(owner, ModuleType | type) or _is_fixed(owner))


def _namespace(part: FunctionType | ModuleType) -> dict[str, Any]:
    return part.__globals__ if isinstance(part, FunctionType) else vars(part)


def _module_with(constants: Mapping[str, Any]) -> ModuleType:
    module = ModuleType("copy")
    vars(module)["__builtins__"] = builtins  # C code that imports, as NumPy's does, looks here
    vars(module).update({name: _without_sleep(value) for name, value in constants.items()})
    return module


@lru_cache(maxsize=1024)
def _names_read(code: CodeType) -> list[str]:
    steps = (step for part in codes_in(code) for step in dis.get_instructions(part))
    return [step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")]


def _class_body(kind: type) -> dict[str, Any]:
    """List what was written in a class, without what Python makes for each."""
    return {
        name: value
        for name, value in vars(kind).items()
        if not isinstance(value, MemberDescriptorType | GetSetDescriptorType)
        and not name.startswith(("_abc_", "__annotat"))
    }


def _is_method(value: object) -> bool:
    return isinstance(value, (FunctionType, CACHED, *_METHOD_KINDS))


def _functions_in(method: Any) -> tuple[Any, ...]:
    if isinstance(method, property):
        return method.fget, method.fset, method.fdel
    return (getattr(method, "__func__", None) or getattr(method, "func", method),)


def _label(part: object, name: str, parts: list[Any]) -> str:
    """Name a variable as the learner would."""
    for function in (each for each in parts if isinstance(each, FunctionType)):
        for variable, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            if cell is part:
                return variable
    return f"{getattr(part, '__name__', '')}'s default" if "defaults__" in name else name


def _read_only(items: dict[Any, Any]) -> Any:
    return MappingProxyType(items)


def _stay_awake(seconds: float) -> None:
    """A copy's `time.sleep`. A pause for effect would be paid on each of thousands of calls."""


def _without_sleep(thing: Any) -> Any:
    if thing is time:
        return _SLEEPLESS
    return _stay_awake if thing is time.sleep else thing


_SLEEPLESS = ModuleType("time")
vars(_SLEEPLESS).update(vars(time), sleep=_stay_awake)
