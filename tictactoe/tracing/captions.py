"""Say in one line what a recorded step did. All of it comes from the recording."""

import re

from ..board import Board
from ..lines import DIRECTION_NAMES
from ..tokens import EMPTY, MARKS, Square
from .steps import Read, Step


def caption(step: Step) -> str:
    parts = [_describe_reads(step), _describe_flow(step)]
    return " ".join(part for part in parts if part) or f"Run `{step.text.strip()}`."


def square_reached(board: Board, read: Read) -> Square:
    """Where a read landed: a negative index into `board.grid` wraps round."""
    i, j = read.square
    if read.by_index:
        return (i + board.rows if i < 0 else i), (j + board.cols if j < 0 else j)
    return i, j


def direction_in(step: Step) -> int | None:
    """The direction being walked, in code that indexes DI with a variable as the lessons do."""
    index = re.search(r"DI\[(\w+)\]", "\n".join(step.source))
    value = step.variables.get(index[1], "") if index else ""
    return int(value) if value in ("0", "1", "2", "3") else None


def _describe_reads(step: Step) -> str:
    if len(step.reads) > 1:
        shown = ", ".join(str(read.square) for read in step.reads[:4])
        return f"Read {shown}{' and more' if len(step.reads) > 4 else ''}."
    if not step.reads:
        return ""
    read = step.reads[0]
    square = square_reached(step.board, read)
    if square not in step.board.squares:
        return f"Read {read.square}: off the board{'' if read.by_index else ', so EMPTY'}."
    token = step.board.get(*square)
    wrapped = f", which wraps round to {square}" if square != read.square else ""
    return f"Read {read.square}{wrapped}: {'EMPTY' if token == EMPTY else MARKS[token]}."


def _describe_flow(step: Step) -> str:
    keyword = step.text.split(maxsplit=1)[0] if step.text.strip() else ""
    if step.returned is not None:
        return f"Return {step.returned}."
    if step.calls:
        return f"Call {step.calls}."
    changes = ", ".join(f"{name} = {step.variables[name]}" for name in step.changed)
    if (d := direction_in(step)) is not None and any(
        f"DI[{name}]" in line for name in step.changed for line in step.source
    ):
        changes += f": {DIRECTION_NAMES[d]}"
    opens_block = step.text.split("#")[0].rstrip().endswith(":") and step.next_line is not None
    if opens_block and keyword in ("if", "elif"):
        return "The test is true." if _enters_block(step) else "The test is false."
    if opens_block and keyword == "while":
        return "True, so the loop goes on." if _enters_block(step) else "False, so the loop ends."
    if opens_block and keyword == "for":
        return f"Next: {changes or 'the same values'}." if _enters_block(step) else "The loop ends."
    return f"Now {changes}." if changes else ""


def _enters_block(step: Step) -> bool:
    if step.next_line is None or not step.line < step.next_line < len(step.source):
        return False
    between = [line for line in step.source[step.line + 1 : step.next_line + 1] if line.strip()]
    return all(_indent(line) > _indent(step.text) for line in between)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
