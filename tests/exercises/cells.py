"""A learner's cell, run among what its lesson defines."""

import ast
from functools import cache

from tests.lessons import LESSONS, cells, exercise_in, new_namespace, run_cell, with_model_answer
from tictactoe.exercises import check
from tictactoe.exercises.catalogue import exercises


def _is_needed(line):
    text = ast.unparse(line)
    if isinstance(line, ast.Import | ast.ImportFrom):
        return "plots" not in text and "widgets" not in text
    return isinstance(line, ast.FunctionDef) or text.startswith(("dice =", "DI", "DJ"))


@cache
def _definitions():
    """For each exercise, those of its lesson: with model answers, and without the slow cells."""
    found = {}
    for path in LESSONS:
        code = cells(path, "code")
        lines = [line for cell in code for line in ast.parse(with_model_answer(cell)).body]
        text = "\n".join(ast.unparse(line) for line in lines if _is_needed(line))
        found |= dict.fromkeys(filter(None, map(exercise_in, code)), text)
    return found


def run(name, *sources):
    """The lesson's names after these cells, and the last function that they define."""
    names = new_namespace()
    for source in (_definitions()[name], *sources):
        run_cell(source, names)
    *_, last = (line for line in ast.parse(sources[-1]).body if isinstance(line, ast.FunctionDef))
    return names, names[last.name]


def model(name, *changes):
    """The text of the model answer, with pairs of old and new text exchanged."""
    source = exercises()[name].solution
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def check_cells(name, *sources):
    return check(name, run(name, *sources)[1])
