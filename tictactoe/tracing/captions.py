"""Say in one line what a recorded step did. All of it comes from the recording."""

from itertools import groupby

from ..lines import DI, DIRECTION_NAMES, DJ
from ..tokens import EMPTY, MARKS, Square
from .steps import Read, Step

_MOST = 4  # reads, or calls, in one sentence
_VERDICTS = {
    ("if", True): "The test is true.",
    ("if", False): "The test is false.",
    ("while", True): "True, so the loop goes on.",
    ("while", False): "False, so the loop ends.",
}


def caption(step: Step) -> str:
    parts: list[str] = []
    for is_read, run in groupby(step.seen, key=lambda each: isinstance(each, Read)):
        seen = list(run)
        parts += [_describe_reads(seen)] if is_read else seen  # type: ignore[arg-type]
    if len(parts) > _MOST:
        parts[_MOST - 1 : -1] = ["…"]
    return " ".join(filter(None, [*parts, _describe_ending(step)])) or f"Run `{step.text}`."


def square_reached(read: Read) -> Square:
    """Where a read landed: a negative index into `board.grid` wraps round."""
    i, j = read.square
    return (i % read.board.rows, j % read.board.cols) if read.by_index else (i, j)


def _describe_reads(reads: list[Read]) -> str:
    if len(reads) > 1:
        shown = ", ".join(str(read.square) for read in reads[:_MOST])
        boards = len({read.board for read in reads})
        where = f", on {boards} boards" if boards > 1 else ""
        return f"Read {shown}{' and more' if len(reads) > _MOST else ''}{where}."
    (read,) = reads
    square = square_reached(read)
    where = f"{read.square}{_describe_walk(read)}"
    if square != read.square:
        where += f", which wraps round to {square}"
    if square not in read.board.squares:
        return f"Read {where}: off the board, so EMPTY."
    token = read.board.get(*square)
    return f"Read {where}: {'EMPTY' if token == EMPTY else MARKS[token]}."


def _describe_walk(read: Read) -> str:
    if read.start is None or read.start == read.square:
        return ""
    down, across = read.square[0] - read.start[0], read.square[1] - read.start[1]
    steps = max(abs(down), abs(across))
    for d, name in enumerate(DIRECTION_NAMES):
        if (DI[d] * steps, DJ[d] * steps) == (down, across):
            return f", {steps} step{'s' if steps > 1 else ''} {name} of {read.start}"
    return ""


def _describe_ending(step: Step) -> str:
    changes = ", ".join(f"{name} = {step.variables[name]}" for name in step.changed)
    match step.ending:
        case "if" | "while":
            return _VERDICTS[step.ending, step.detail]
        case "next":
            return f"Next: {changes}." if changes else "Next."
        case "exhausted":
            return "Nothing is left, so the loop ends."
        case "call":
            return f"Call `{step.detail}`."
        case "return":
            opening = "Return" if step.lines else "There are no more lines, so return"
            caller = f" to `{step.stack[-2].partition('(')[0]}`" if len(step.stack) > 1 else ""
            return f"{opening} {step.detail}{caller}."
        case "raise":
            return f"An error stops this line. {step.detail}"
    return f"Now {changes}." if changes else ""
