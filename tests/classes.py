"""Make a class's hand-ins, and mark them as a teacher would."""

import csv
import io
import re
from contextlib import chdir, redirect_stdout
from html import unescape
from types import SimpleNamespace

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.lessons import lesson, with_model_answer
from tictactoe._teacher.mark import main

START = "from tictactoe import *\nfrom tictactoe.exercises import check"


def save(path, *cells, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    made = [new_code_cell(each) if isinstance(each, str) else each for each in cells]
    nbformat.write(new_notebook(cells=made, metadata=metadata), path)


def save_lesson(path, number, student=None, **answers):
    """With the model answers, except for those given. None leaves the starter."""
    notebook = nbformat.read(lesson(number), 4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        name = next((name for name in answers if f'check("{name}"' in cell.source), None)
        if name is None:
            cell.source = with_model_answer(cell)
        elif answers[name]:
            cell.source = f"{answers[name]}\n{cell.source.splitlines()[-1]}"
    if student:
        notebook.metadata.tictactoe["student"] = student
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def rows_in(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def rows_of(path):
    return {row.pop("student"): row for row in rows_in(path.read_text("utf-8-sig"))}


def words_of(page):
    return unescape(re.sub(r"<[^>]*>", "", page))


def mark(home, *options, status=0):
    """Mark the folder `class`."""
    with chdir(home), redirect_stdout(io.StringIO()) as printed:
        assert main(["class", *map(str, options)]) == status, printed.getvalue()
    pages = {path.name: path.read_text("utf-8") for path in sorted(home.glob("pages/*"))}
    rows = rows_of(home / "marks.csv")
    return SimpleNamespace(home=home, pages=pages, rows=rows, printed=printed.getvalue())
