"""Stand in for matplotlib, which nobody could see here, so that a cell with a figure runs on."""

import dis
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Self

_PACKAGES = ("matplotlib", "matplotlib_inline", "mpl_toolkits", "pylab", "seaborn")


class Blank(str):
    """It takes any call, attribute or index. As text, it is empty."""

    def _itself(self, *args: object, **kwargs: object) -> Self:
        return self

    def __getattribute__(self, name: str) -> Any:
        return super().__getattribute__(name) if name.startswith("__") else self

    def __iter__(self) -> Iterator[Self]:
        """Give as many as `figure, axes = ...` wants."""
        caller = sys._getframe(1)
        steps = (s for s in dis.get_instructions(caller.f_code) if s.offset == caller.f_lasti)
        return iter([self] * sum(s.argval for s in steps if s.opname == "UNPACK_SEQUENCE"))

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (object,)

    __call__ = __getitem__ = __setitem__ = __enter__ = __exit__ = _itself
    __add__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __or__ = _itself


def _subplots(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **_: object) -> object:
    if nrows * ncols == 1 and squeeze:
        return Blank(), Blank()
    import numpy

    axes = numpy.empty((nrows, ncols), object)
    axes.fill(Blank())
    return Blank(), axes.squeeze() if squeeze else axes


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _subplots if name == "subplots" else Blank()


class StandIns:
    """An import hook."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_ours = name.partition(".")[0] in _PACKAGES
        return ModuleSpec(name, self, is_package=True) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        module.__file__ = __file__  # so that it does not pass for a learner's own
