"""Tell whether a copy of a lesson may hold an answer, and put the starters back."""

import ast
import re
from copy import deepcopy

from nbformat import NotebookNode

from .._lesson_files.notebooks import code_cells
from .._lesson_files.stamps import checksum, exercise_in, issued_checksums
from ..exercises.reports.report import saved_verdict

STARTER_TAG = "starter"  # by which a teacher vouches for an exercise cell that they changed
_GIVES_AWAY = re.compile(r"^[^#\n]*(@\s*[\w.]*exercise\b|\b(solution|hint|exercise)\()", re.M)
_SHOWS_PROGRESS = re.compile(r"\b(check|ready|passed_so_far)\(")
_DEFINITION = re.compile(r"^\s*def +(\w+)|^(\w+) *=", re.MULTILINE)


def sign_of_an_answer(notebook: NotebookNode, issued: NotebookNode | None) -> str | None:
    """Say why the notebook may hold an answer. `issued` is the course's own copy of it."""
    originals = code_cells(issued) if issued else []
    known = {*issued_checksums(notebook), *(checksum(cell.source) for cell in originals)}
    starters = {exercise_in(cell) for cell in originals}
    exercises = list(filter(exercise_in, [*originals, *notebook.cells]))
    asked_for = {name for cell in exercises for name in _names_defined(cell.source)}
    for cell in code_cells(notebook):
        for verdict in filter(None, map(saved_verdict, cell.outputs)):
            if verdict.status != "not attempted":
                return f"it shows an attempt at {verdict.exercise}"
        if checksum(cell.source) in known or STARTER_TAG in cell.metadata.get("tags", ()):
            continue
        if _GIVES_AWAY.search(cell.source):
            return "one of its cells has a model answer, a solution or a hint"
        if exercise := exercise_in(cell):
            if exercise in starters or not _is_blank(cell.source):
                return f"its exercise {exercise} was filled in or changed"
        elif answers := asked_for & _names_defined(cell.source):
            return f"a cell that was added or changed defines {min(answers)}"
    return None


def put_back_issued_code(notebook: NotebookNode, issued: NotebookNode) -> int:
    """Keep the prose, and give each code cell the course's own text and outputs.

    A code cell that the course does not have is dropped, as it may be a draft of an answer.
    The result is the number of those.
    """
    unused, kept, dropped = code_cells(issued), [], 0
    for cell in notebook.cells:
        if cell.cell_type != "code":
            kept.append(cell)
        elif original := _original_of(cell, unused, notebook):
            unused.remove(original)
            kept.append(deepcopy(original))
        else:
            dropped += bool(cell.source.strip())
    notebook.cells = kept
    return dropped


def put_back_issued_progress(notebook: NotebookNode, issued: NotebookNode) -> None:
    """Replace the outputs that depend on answers. They may be left from a run that had them."""
    outputs = {cell.source: cell.outputs for cell in code_cells(issued)}
    for cell in code_cells(notebook):
        if _SHOWS_PROGRESS.search(cell.source):
            cell.outputs = deepcopy(outputs.get(cell.source, []))


def _original_of(
    cell: NotebookNode, originals: list[NotebookNode], notebook: NotebookNode
) -> NotebookNode | None:
    """Find the course's cell that this one began as: by its id or, failing that, its text."""
    ids = {each.get("id") for each in notebook.cells}
    for original in originals:
        if original.id == cell.get("id"):
            return original
    for original in (each for each in originals if each.id not in ids):
        is_that_exercise = exercise_in(cell) and exercise_in(cell) == exercise_in(original)
        if is_that_exercise or original.source == cell.source:
            return original
    return None


def _names_defined(source: str) -> set[str]:
    return {function or variable for function, variable in _DEFINITION.findall(source)}


def _is_blank(source: str) -> bool:
    """Is this only imports, empty functions, variables set to `...`, and a check of them?"""
    try:
        return all(map(_is_placeholder, ast.parse(source).body))
    except (SyntaxError, ValueError):
        return False


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Assign(value=ast.Constant(value)) | ast.Return(ast.Constant(value)):
            return value is ...
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(), ast.Name()])):
            return True
        case ast.FunctionDef(body=body):
            return all(map(_is_placeholder, body))
    return False
