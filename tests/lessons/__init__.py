"""Read the lessons, and run them in this process with or without the model answers."""

import ast
import itertools
import linecache
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

import nbformat
from IPython.display import display

from tictactoe.exercises.catalogue import exercises

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
CORE = [path for path in LESSONS if path.name < "06"]
_cell_numbers = itertools.count()


def number_of(path):
    """Such as "05" or "05b"."""
    return path.name.partition("-")[0]


def lesson(number):
    (path,) = [path for path in LESSONS if number_of(path) == number]
    return path


def cells(path, kind=None):
    return [cell for cell in nbformat.read(path, 4).cells if kind in (None, cell.cell_type)]


def slides(path):
    """The cells, in groups that each start with a slide. A skipped cell stays where it is read."""
    groups = []
    for cell in cells(path):
        if cell.metadata.get("slideshow", {}).get("slide_type") == "slide":
            groups.append([])
        groups[-1].append(cell)
    return groups


def exercise_in(cell):
    """The name that a cell checks, if it is an exercise."""
    found = cell.cell_type == "code" and re.search(r'^check\("(\w+)"', cell.source, flags=re.M)
    return found[1] if found else None


def with_model_answer(cell):
    name = exercise_in(cell)
    if name is None:
        return cell.source
    return f"{exercises()[name].solution}\n{cell.source.splitlines()[-1]}"


def new_namespace():
    module = sys.modules["lesson"] = ModuleType("lesson")
    module.display = display  # a built-in in a notebook
    return vars(module)


def run_cell(source, names):
    """The value of the cell's last line. As in a notebook, its source can be looked up later."""
    filename = f"<cell {next(_cell_numbers)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    *body, last = ast.parse(source).body
    shown = isinstance(last, ast.Expr)
    exec(compile(ast.Module(body if shown else [*body, last], []), filename, "exec"), names)
    return eval(compile(ast.Expression(last.value), filename, "eval"), names) if shown else None


def run(path, source_of_cell):
    """The names that a lesson defines, and each cell with the value of its last line."""
    names = new_namespace()
    return names, [(cell, run_cell(source_of_cell(cell), names)) for cell in cells(path, "code")]


@cache
def solved(number):
    return run(lesson(number), with_model_answer)


def says(number, words):
    """So that a claim's test cannot outlive the claim."""
    return any(words in cell.source for cell in cells(lesson(number), "markdown"))
