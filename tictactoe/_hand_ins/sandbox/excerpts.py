"""Cut a teacher's own classes out of their file, so that their objects can go into a sandbox."""

import ast
import inspect
import io
import pickle
import sys
from collections.abc import Container
from itertools import accumulate
from types import ModuleType
from typing import Any

from ..._functions.origins import is_learners


def classes_in(value: object, secret: Container[str] = ()) -> dict[str, str]:
    """For each of the teacher's modules that the value needs, give only the source that it needs.

    `secret` has names whose source must not go along.
    """
    wanted: dict[str, set[str]] = {}

    class Finder(pickle.Pickler):
        def reducer_override(self, thing: object) -> Any:
            if isinstance(thing, type) and is_learners(thing):
                for kind in filter(is_learners, reversed(thing.__mro__)):
                    wanted.setdefault(kind.__module__, set()).add(kind.__qualname__)
            return NotImplemented

    Finder(io.BytesIO()).dump(value)
    return {module: _excerpt(module, names, secret) for module, names in wanted.items()}


def define(modules: dict[str, str]) -> None:
    """Run what `classes_in` gave, so that objects of those classes can be unpickled."""
    for name, source in modules.items():
        for module in accumulate(name.split("."), "{}.{}".format):
            sys.modules.setdefault(module, ModuleType(module))
        exec(source, vars(sys.modules[name]))


def _excerpt(module: str, names: set[str], secret: Container[str]) -> str:
    if module == "__main__":
        raise ValueError(
            f"Entries in files cannot see {min(names)}. Define it in a .py file, and import it "
            "from there."
        )
    statements, kept = ast.parse(inspect.getsource(sys.modules[module])).body, set[ast.stmt]()
    while more := {each for each in statements if names & _sets(each)} - kept:
        kept |= more
        names |= {n.id for each in more for n in ast.walk(each) if isinstance(n, ast.Name)}
    if leaked := [name for each in kept for name in _sets(each) if name in secret]:
        raise ValueError(f"A class in the cases uses {leaked[0]}, which a hand-in must not see.")
    return "\n".join(ast.unparse(each) for each in statements if each in kept)


def _sets(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Import(aliases) | ast.ImportFrom(_, aliases) if aliases[0].name != "*":
            return {(each.asname or each.name).partition(".")[0] for each in aliases}
        case ast.ImportFrom(module):
            return set(vars(sys.modules[module or "builtins"]))
    stored = (n for n in ast.walk(statement) if isinstance(n, ast.Name))
    return {n.id for n in stored if isinstance(n.ctx, ast.Store)}
