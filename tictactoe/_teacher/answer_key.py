"""A lesson with its exercises solved and run, and its questions answered."""

import ast
import os
import re
from copy import deepcopy
from pathlib import Path
from subprocess import DEVNULL
from symtable import symtable
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from .._drawing.markup import note, paragraph
from .._drawing.palette import GREEN
from ..exercises.catalogue import exercises, questions
from ..exercises.reports.report import saved_verdict

SECONDS_PER_CELL = 600
FOR_HANDOUT = "in-handout"  # a cell's tag
CHECK = re.compile(r"""^check\(\s*["'](\w+)""", re.MULTILINE)
_QUESTION = re.compile(r"""^question\(\s*["'](\w+)""", re.MULTILINE)


def with_model_answers(source: str) -> str:
    """Put each model answer above its `check`, in place of what defined the same names."""
    for name in filter(exercises().__contains__, CHECK.findall(source)):
        answer, lines = exercises()[name].solution, source.splitlines()
        wanted = _names_set_by(ast.parse(answer))
        for statement in reversed(ast.parse(source).body):
            above = getattr(statement, "decorator_list", None) or [statement]
            top = above[0].lineno - 1
            if CHECK.findall(ast.unparse(statement)) == [name]:
                lines[top:top] = ["", answer, "", ""]
            elif wanted & _names_set_by(statement):
                del lines[top : statement.end_lineno]
        source = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).strip()
    return source


def _names_set_by(code: ast.AST) -> set[str]:
    names = symtable(ast.unparse(code), "cell", "exec").get_symbols()
    return {name.get_name() for name in names if name.is_assigned()}


def fill_in(notebook: NotebookNode, home: Path) -> list[str]:
    """Change a notebook in memory, and list what in it is still not solved."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in code:
        try:
            cell.source = with_model_answers(cell.source)
        except SyntaxError:
            continue  # it is run as it stands, and listed if that fails
    _run(notebook, home)
    unsolved = []
    for number, cell in enumerate(code, 1):
        unsolved += [f"code cell {number} raised {o.ename}" for o in cell.outputs if "ename" in o]
        for name in CHECK.findall(cell.source)[-1:]:  # a cell shows only its last
            if all(saved_verdict(output) != (name, "passed") for output in cell.outputs):
                unsolved.append(f"the exercise {name} is not solved")
            elif name in exercises():
                _explain(cell, exercises()[name].reasoning)
        for asked in filter(None, map(questions().get, _QUESTION.findall(cell.source))):
            choice, why = list(asked.choices.items())[asked.right]
            _explain(cell, f"Answer: {'ABCDEF'[asked.right]}. {choice}", why)
    notebook.cells.insert(0, new_markdown_cell("**Answer key**"))
    return unsolved


def fill_in_figures(notebook: NotebookNode, home: Path) -> None:
    """Show what the tagged cells give once the exercises are solved, and solve nothing else.

    Those cells wait for an exercise, and the prose talks about them. They give no answer away.
    """
    tagged = [
        n for n, cell in enumerate(notebook.cells) if FOR_HANDOUT in cell.metadata.get("tags", ())
    ]
    if tagged:
        solved = deepcopy(notebook)
        del solved.cells[tagged[-1] + 1 :]
        cells = list(solved.cells)
        fill_in(solved, home)
        for n in tagged:
            notebook.cells[n].outputs = cells[n].outputs


def _explain(cell: NotebookNode, *texts: str) -> None:
    html = note("".join(map(paragraph, texts)), GREEN)
    cell.outputs.append(new_output("display_data", {"text/html": html}))


def _run(notebook: NotebookNode, home: Path) -> None:
    this_python = KernelSpecManager(kernel_dirs=[])  # the user's own kernel may lack our package
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=this_python)
    client = NotebookClient(notebook, km=manager, timeout=SECONDS_PER_CELL, allow_errors=True)
    client.interrupt_on_timeout = client.coalesce_streams = True
    # In a folder of its own, so that a cell that writes a file replaces none of the teacher's.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        imports = os.pathsep.join(str(each) for each in (Path(__file__).parents[2], home.resolve()))
        env = os.environ | {"IPYTHONDIR": scratch, "PYTHONPATH": imports}
        client.execute(cwd=scratch, env=env, cleanup_kc=True, stderr=DEVNULL)
