"""Read a board the way people type one. Where text could mean two boards, say so."""

import re
import textwrap
from collections.abc import Sequence
from numbers import Real
from typing import Any

from .tokens import EMPTY, ONE, TWO, Grid

MAX_SIDE = 19
MAX_TEXT = 10_000  # a drawn and indented 19×19 grid takes about 4,000 characters

_LETTERS = {"X": ONE, "O": TWO}
_DIGITS = {"0": EMPTY, "1": ONE, "2": TWO}
_BLANKS = {"", ".", "_", "-"}
_Rows = list[list[str]]


def read_grid(source: object) -> Grid:
    """Turn text, nested lists or an array into rows of tokens.

    >>> read_grid("xo./.X./__o")
    ((1, 2, 0), (0, 1, 0), (0, 0, 2))
    """
    rows = _split_text(source) if isinstance(source, str) else _split_lists(source)
    if not any(rows):
        raise ValueError("There are no squares in that. For an empty board, write Board().")
    _check_marks(rows)
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The rows differ in length: row 0 has {len(rows[0])} squares and row {i} has "
                f"{len(row)}. Write a dot for each empty square."
            )
    check_size(len(rows), len(rows[0]))
    tokens = _LETTERS | _DIGITS
    return tuple(tuple(tokens.get(mark.upper(), EMPTY) for mark in row) for row in rows)


def check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise ValueError(f"A board is from 1×1 to {MAX_SIDE}×{MAX_SIDE}, not {rows}×{cols}.")


def _check_marks(rows: _Rows) -> None:
    for i, row in enumerate(rows):
        for j, mark in enumerate(row):
            if mark.upper() not in {*_LETTERS, *_DIGITS, *_BLANKS}:
                raise ValueError(
                    f"Unknown mark {mark[:20]!r} at row {i}, column {j}. "
                    "Use X, O and a dot, or 1, 2 and 0."
                )
    marks = {mark.upper() for row in rows for mark in row}
    if marks & _LETTERS.keys() and "0" in marks:
        raise ValueError("A zero among letters is ambiguous: write the letter O, or a dot.")
    if marks & _LETTERS.keys() and marks & _DIGITS.keys():
        raise ValueError("The board mixes letters and digits. Use X and O, or 1 and 2.")


def _split_lists(source: Any) -> _Rows:
    items = _as_list(source)
    if items is None:
        raise TypeError(
            'A board is made from text such as "XO./.X./..O" or from a list of rows, not from '
            f"{type(source).__name__}. For an empty one, write Board(rows=4, cols=4)."
        )
    if items and all(isinstance(item, str) for item in items) and max(map(len, items)) > 1:
        return _split_text("/".join(items) + "/")
    rows = [_as_list(item) for item in items]
    if all(row is None for row in rows):
        return _fold_nine([_as_mark(item) for item in items])
    if None in rows:
        raise ValueError(f"Row {rows.index(None)} is not a list of squares, as the others are.")
    return [[_as_mark(item) for item in row or []] for row in rows]


def _as_list(value: Any) -> list[Any] | None:
    is_array = getattr(value, "ndim", 0) > 0
    if isinstance(value, str | bytes) or not (is_array or isinstance(value, Sequence)):
        return None
    if len(value) > MAX_SIDE**2:
        raise ValueError(f"A board is at most {MAX_SIDE}×{MAX_SIDE}; that has {len(value)} items.")
    return list(value)


def _as_mark(item: Any) -> str:
    if isinstance(item, Real) and not isinstance(item, bool):
        return f"{float(item):g}"  # arrays often hold 1.0 for 1
    return "" if item is None else str(item).strip()


def _fold_nine(marks: list[str]) -> _Rows:
    _check_marks([marks])
    if len(marks) not in (0, 9):
        raise ValueError(
            f"Without rows, a board needs exactly nine squares, and this has {len(marks)}. "
            'For other sizes, end each row with "/".'
        )
    return [marks[0:3], marks[3:6], marks[6:9]]


def _split_text(text: str) -> _Rows:
    if len(text) > MAX_TEXT:
        raise ValueError(f"That text is too long to be a board: {len(text):,} characters.")
    text = text.removeprefix("\ufeff").replace("\N{NO-BREAK SPACE}", " ")
    text = re.sub(r"""[]["']""", "", re.sub(r"]\s*,?\s*\[", "/", text))  # a pasted list of rows
    text = "\n".join(line for line in text.splitlines() if line)
    if "/" not in text and "\n" not in text.strip() and not _is_blank_padded(text):
        return _fold_nine(_split_single_line(text))
    lines = [line for line in re.split(r"/[ \t]*\n|[/\n]", text) if line]
    if "|" in text:
        return _split_drawing([line.strip() for line in lines if line.strip()])
    if "," in text or ";" in text:
        return _split_commas(lines)
    return _split_spaced(lines)


def _is_blank_padded(text: str) -> bool:
    """True for three rows of three in which the outer rows are all blanks."""
    return [len(line) for line in text.split("\n")] == [3, 3, 3]


def _split_cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in re.split(separator, line)]


def _split_commas(lines: list[str]) -> _Rows:
    rows = [_split_cells(line, "[,;]") for line in lines if line.strip()]
    has_blank_side = not any(row[-1] for row in rows) or not all(map(any, rows))
    if has_blank_side and _names_its_empties(rows):
        raise ValueError(
            "A row or a last column of nothing but commas is ambiguous, as other empty squares "
            "are written out. Remove those commas, or write those squares out too."
        )
    return rows


def _names_its_empties(rows: _Rows) -> bool:
    return any(mark in {".", "_", "-", "0"} for row in rows for mark in row)


def _split_single_line(line: str) -> list[str]:
    if re.search("[,;|]", line):
        return _split_cells(line, "[,;|]")
    if len(line) == 9 and "\n" not in line:
        return [mark.strip() for mark in line]
    return list("".join(line.split()))


def _split_drawing(lines: list[str]) -> _Rows:
    """Rows such as `X | O | .`, with or without rules between them and a frame around them."""
    rules = [line for line in lines if re.fullmatch(r"[-=_+| ]+", line) and _is_rule(line)]
    rows = [_split_cells(line, r"\|") for line in lines if line not in rules]
    if not rows:
        return rows
    dashed = [i for i, row in enumerate(rows) if "-" in row]
    if not rules and len(rows) == 2 * len(rows[0]) - 1 and dashed == [*range(1, len(rows), 2)]:
        raise ValueError("'-|-' is ambiguous: write '-+-' for a rule, or '.|.' for empty squares.")
    if not all(row[0] == row[-1] == "" for row in rows):
        return rows
    # The outer bars are a frame, or else the outer columns are empty.
    crossed = [rule for rule in rules if "+" in rule]
    if crossed:
        framed = crossed[0][0] in "+|"
    elif len(rows) in (len(rows[0]), len(rows[0]) - 2):
        framed = len(rows) != len(rows[0])
    else:
        raise ValueError("The outer bars are ambiguous: drop the frame, and write empties as dots.")
    return [row[1:-1] for row in rows] if framed else rows


def _is_rule(line: str) -> bool:
    return "+" in line or "|" not in line or "--" in line or "==" in line


def _split_spaced(lines: list[str]) -> _Rows:
    """Rows in which a space or a tab may be a gap between squares, or an empty square."""
    as_gaps = [list("".join(line.split())) for line in lines if line.strip()]
    names_its_empties = _names_its_empties(as_gaps)
    if names_its_empties and _is_rectangle(as_gaps):
        return as_gaps
    readings = [rows for rows in (as_gaps, *_blank_readings(lines)) if _is_rectangle(rows)]
    readings = [rows for n, rows in enumerate(readings) if rows not in readings[:n]]
    squares = [rows for rows in readings if len(rows) == len(rows[0]) >= 3]
    if as_gaps in squares or not readings:
        return as_gaps
    if len(readings) == 1 and not names_its_empties:
        return readings[0]
    full_as_gaps = as_gaps in readings and len(as_gaps[0]) >= 3
    if len(squares) == 1 and not full_as_gaps:
        return squares[0]
    if names_its_empties:
        return as_gaps  # ragged, and reported as that
    sizes = " or ".join(f"{len(rows)}×{len(rows[0])}" for rows in readings)
    raise ValueError(f"The blanks are ambiguous: is it {sizes}? Write a dot for each empty square.")


def _blank_readings(lines: list[str]) -> list[_Rows]:
    """The rows with each blank as an empty square: as they stand, and without their indent."""
    dedented = textwrap.dedent("\n".join(lines)).strip("\n").split("\n")
    width = max(map(len, dedented))
    dedented = [line or " " * width for line in dedented]  # dedent empties an all-blank row
    return [
        [_split_cells(line, "\t") if "\t" in line else [c.strip() for c in line] for line in rows]
        for rows in (lines, dedented)
    ]


def _is_rectangle(rows: _Rows) -> bool:
    return len({len(row) for row in rows}) == 1 and len(rows[0]) > 0
