"""Read a board the way people type or print one. Where text could mean two boards, say so.

No character is thrown away unread. Quotes, brackets, numbers, bars and rules are each taken off
only where they make a known form, and whatever is left has to be a mark.
"""

import operator
import re
import reprlib
import textwrap
from collections.abc import Sequence
from itertools import groupby
from numbers import Real
from typing import Any

from .tokens import EMPTY, ONE, TWO, Grid

MAX_SIDE = 19
MAX_TEXT = 10_000  # a drawn and indented 19×19 grid takes about 4,000 characters

_LETTERS = {"X": ONE, "O": TWO}
_CAPITALS = {"x": "X", "o": "O"}
_DIGITS = {"0": EMPTY, "1": ONE, "2": TWO}
_BLANKS = {"", ".", "_", "-"}
_PLAIN = dict.fromkeys(range(0x2500, 0x2571), "+") | str.maketrans(  # the range is box-drawing
    "│┃║─━═\u2018\u2019“”()\N{NO-BREAK SPACE}·", "|||---''\"\"[] ."
)
_QUOTED = re.compile(r"""("{3}|'{3}|["'])(.*?)\1""", re.DOTALL)
_BRACKETED = re.compile(r"\[([^][]*)]")
_NUMBER = re.compile(r"[^][\s,;|/]+")
_Rows = list[list[str]]


def read_grid(source: object) -> Grid:
    """Turn text, nested lists or an array into rows of tokens.

    >>> read_grid("xo./.X./__o")
    ((1, 2, 0), (0, 1, 0), (0, 0, 2))
    """
    rows = _split_text(source) if isinstance(source, str) else _split_lists(source)
    if not any(rows):
        raise ValueError("There are no squares in that. For an empty board, write Board().")
    rows = _without_square_numbers([[_CAPITALS.get(mark, mark) for mark in row] for row in rows])
    _check_marks(rows)
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"The rows differ in length: row 0 has {len(rows[0])} squares and row {i} has "
                f"{len(row)}. Write a dot for each empty square."
            )
    _check_size(len(rows), len(rows[0]))
    tokens = _LETTERS | _DIGITS
    return tuple(tuple(tokens.get(mark, EMPTY) for mark in row) for row in rows)


def read_size(
    grid: Grid | None, rows: Any, cols: Any, k: Any, usual: tuple[int, int, int]
) -> tuple[int, int, int]:
    """The rows, columns and k of a new board. What is not given comes from its grid, or `usual`."""
    if grid is None:
        rows, cols = as_whole("rows", rows, usual[0]), as_whole("cols", cols, usual[1])
        _check_size(rows, cols)
    elif rows in (None, len(grid)) and cols in (None, len(grid[0])):
        rows, cols = len(grid), len(grid[0])
    else:
        size = f"{len(grid)}×{len(grid[0])}"
        raise ValueError(f"That board is {size}, which does not fit rows={rows}, cols={cols}.")
    k, longest = as_whole("k", k, usual[2]), max(rows, cols)
    if not 1 <= k <= longest:
        size = f"{rows}×{cols}"
        raise ValueError(f"k={k} is impossible on a {size} board: choose from 1 to {longest}.")
    return rows, cols, k


def as_whole(name: str, value: Any, default: int | None = None) -> int:
    value = default if value is None else value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}.")
    return operator.index(value)


def _check_size(rows: int, cols: int) -> None:
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise ValueError(f"A board is from 1×1 to {MAX_SIDE}×{MAX_SIDE}, not {rows}×{cols}.")


def _ambiguous(what: str) -> ValueError:
    return ValueError(
        f"This board is ambiguous: {what}. Write only its squares, with a dot for each empty one, "
        'as in "XO./.X./..O".'
    )


def _without_square_numbers(rows: _Rows) -> _Rows:
    """Many programs show an empty square as its number, counting from 1 or from 0."""
    marks = [mark for row in rows for mark in row]
    numbers = {n: mark for n, mark in enumerate(marks) if mark not in _LETTERS}
    counted = any(all(m == str(n + first) for n, m in numbers.items()) for first in (0, 1))
    if counted and len(marks) == 9 and numbers != {0: "0"}:  # a lone zero may be a mistyped O
        return [[mark if mark in _LETTERS else "" for mark in row] for row in rows]
    return rows


def _check_marks(rows: _Rows) -> None:
    top, side = "".join(rows[0]), "".join(row[0] for row in rows if row)
    marks = {mark for row in rows for mark in row}
    has_corner = rows[0][:1] == [""] and top.startswith("012") and side.startswith("012")
    if has_corner or (marks & _LETTERS.keys() and re.search("012|123|ABC|abc", f"{top} {side}")):
        raise ValueError("Leave out the labels of the rows and columns, and write only squares.")
    for i, row in enumerate(rows):
        for j, mark in enumerate(row):
            if mark not in _LETTERS and mark not in _DIGITS and mark not in _BLANKS:
                raise ValueError(
                    f"Unknown mark {mark[:20]!r} at row {i}, column {j}. "
                    "Use X, O and a dot, or 1, 2 and 0."
                )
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
        if len(items) == 9 and all(len(item) <= 3 and len(item.strip()) <= 1 for item in items):
            raise _ambiguous("those could be nine squares or nine rows")
        return _split_text("".join(f"{item}/\n" for item in items))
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
        return str(item).removesuffix(".0")  # arrays often hold 1.0 for 1
    return "" if item is None else str(item).strip()


def _fold_nine(marks: list[str]) -> _Rows:
    if len(marks) not in (0, 9):
        _check_marks([[_CAPITALS.get(mark, mark) for mark in marks]])
        raise ValueError(
            f"Without rows, a board needs exactly nine squares, and this has {len(marks)}. "
            'For other sizes, end each row with "/".'
        )
    return [marks[0:3], marks[3:6], marks[6:9]]


def _split_text(text: str) -> _Rows:
    if len(text) > MAX_TEXT:
        raise ValueError(f"That text is too long to be a board: {len(text):,} characters.")
    is_triple_quoted = text.startswith(("\n", "\r"))
    text = "\n".join(line for line in text.removeprefix("\ufeff").splitlines() if line)
    text = _without_brackets(_without_decimals(_without_quotes(text.translate(_PLAIN))))
    has_blank_rows = "\n" in text and len({*map(len, text.split("\n"))}) == 1
    if "/" not in text and "\n" not in text.strip() and not has_blank_rows:
        return _fold_nine(_split_single_line(text.strip("\n")))
    lines = [line for line in re.split(r"/[ \t]*\n|[/\n]", text) if line]
    if not lines:
        return []
    if "|" in text:
        rows = _split_drawing([line for line in lines if line.strip()])
    elif "," in text or ";" in text:
        rows = _split_commas([line for line in lines if line.strip()])
    else:
        rows = _split_spaced(lines, is_triple_quoted)
    if re.search("/\n?/", text) and not _is_square(rows):
        raise _ambiguous("one row has nothing in it")
    if "\n" in text and "+" not in text and any(_may_be_ruled(rows, stroke) for stroke in "-_"):
        raise _ambiguous("a row of dashes could be a rule, or empty squares")
    return rows


def _without_quotes(text: str) -> str:
    """Quotes come in pairs, around each square, each row or the whole."""
    text = re.sub(r"^\s*array\[(\[.*])(,\s*dtype=[^][]+)?]\s*$", r"\1", text, flags=re.DOTALL)
    text = re.sub(r"\bNone\b", "''", text)
    if "[" in text and all(len(inside) <= 1 for _, inside in _QUOTED.findall(text)):
        return _QUOTED.sub(lambda square: square[2].strip() or ".", text)
    return _QUOTED.sub(lambda quoted: _without_quotes(quoted[2]), text)


def _without_decimals(text: str) -> str:
    """In a printed number, a point or a minus sign is no empty square."""
    words = _NUMBER.findall(text)
    are_apart = "[" in text or any(len(_NUMBER.findall(r)) > 1 for r in re.split("[/\n]", text))
    if "-1" in text and ("0" in text or (are_apart and {"-1", "-1."} & {*words})):
        raise ValueError("-1 is ambiguous: programs use it for X, for O or for empty. Use 2 for O.")
    numbers = [word for word in words if not re.fullmatch("[-=+]{3,}", word)]
    if all(re.fullmatch(r"\d(\.0*(e\+00)?)?", n) for n in numbers) and (are_apart or "0" in text):
        return _NUMBER.sub(lambda word: word[0].partition(".")[0], text)
    return text


def _without_brackets(text: str) -> str:
    """Brackets come in pairs too, around each square, each row or the whole."""
    insides: list[str] = _BRACKETED.findall(text)
    outside = _BRACKETED.sub("\0", text)
    if not insides:
        return text
    if not re.fullmatch(r"[\0\s,/+-]*|\s*\[[\0\s,/+-]*][\s/]*", outside):
        raise ValueError("The brackets should be around each square or each row, with no labels.")
    are_squares = all(len(inside.strip()) <= 1 for inside in insides) and "[" not in outside
    if are_squares and re.search(r"\0[^\n/]*\0", outside):
        return _BRACKETED.sub(lambda square: square[1].strip() or ".", text)
    if len(insides) > 1:
        return "/".join(re.sub(r"\s*\n\s*", " ", row) for row in insides)
    if re.search(".{70}\n", insides[0]):
        raise _ambiguous("one long list is wrapped over several lines")
    return insides[0] + "/" if "/" in outside else insides[0]


def _split_single_line(line: str) -> list[str]:
    if re.search("[,;|]", line):
        return _cells(line, "[,;|]")
    if len(line) == 9 and "\n" not in line:
        return [mark.strip() for mark in line]
    marks = list("".join(line.split()))
    if len(marks) == 9 and len({*map(len, line.split())}) > 1 and not _names_its_empties([marks]):
        raise _ambiguous("its blanks could be gaps or squares")
    return marks


def _split_commas(lines: list[str]) -> _Rows:
    rows = [_cells(line, "[,;]") for line in lines]
    if all(re.fullmatch(r"\d,0+(;\d,0+)+", line.strip()) for line in lines):
        raise _ambiguous("its commas could be decimal points")
    has_blank_side = not any(row[-1] for row in rows) or not all(map(any, rows))
    if _names_its_empties(rows) and (has_blank_side or _has_margin(rows, 0)):
        raise _ambiguous("a row or an outer column has nothing but commas")
    return rows


def _split_drawing(lines: list[str]) -> _Rows:
    """Rows such as `X | O | .`, with or without rules between them and a frame around them."""
    strokes = r"\+|--|==|:-|-:" if "_" in lines[0] and "|" in lines[0] else r"\+|--|==|:-|-:|__"

    def is_rule(line: str) -> bool:
        has_no_mark = re.fullmatch(r"[-=_+|: ]+", line.strip())
        return bool(has_no_mark and ("|" not in line or re.search(strokes, line)))

    bands = [list(band) for ruled, band in groupby(lines, is_rule) if not ruled]
    drawn = [line for band in bands for line in band]
    if not drawn:
        return []
    rules = [line for line in lines if is_rule(line) and re.search("[+|]", line)]
    squares = _columns_of_squares(drawn, len(bands), rules)
    rows = _rows_in([[_cells(line, r"\|")[squares] for line in band] for band in bands])
    dashed = {i for i, row in enumerate(rows) if {*row} == {"-"}}
    is_tall = len(rows) == 2 * len(rows[0]) - 1 > 1 and dashed >= {*range(1, len(rows), 2)}
    is_table = squares.start and 1 in dashed and len(rows) > 2
    if len(bands) == 1 and not _is_square(rows) and (is_tall or is_table):
        raise _ambiguous("a row of dashes could be a rule, or empty squares")
    return rows


def _columns_of_squares(lines: list[str], bands: int, rules: list[str]) -> slice:
    """An outer bar is a frame, or else there is an empty column beyond it."""
    rows = [_cells(line, r"\|") for line in lines]
    left, right = _has_margin(rows, 0), _has_margin(rows, -1)
    whole, inner = slice(None), slice(1 if left else 0, -1 if right else None)
    widths = {len(rows[0]): whole} | ({len(rows[0]) - 2: inner} if left and right else {})
    for rule in rules:
        if (count := len(re.findall("[-=_]+", rule))) > 1 and count in widths:
            return widths[count]
    middles = [cell for line in lines for cell in line.split("|")[1:-1]]
    padding = min((len(cell[1:]) // 2 for cell in middles), default=0)
    edges = [edge for edge, is_blank in ((0, left), (-1, right)) if is_blank]
    has_room = all(len(line.split("|")[edge]) > padding for line in lines for edge in edges)
    spare = len(rows[0]) - (bands if bands > 2 else len(rows))  # columns, beyond a square's
    if not edges or (_names_its_empties(rows) and (spare or not has_room) and len(rows[0]) > 3):
        return inner
    if len(edges) == 1 and (has_room or spare == 0):
        return whole
    if len(edges) == 2 and spare == 2 and not has_room:
        return inner
    are_centred = all(cell == cell[::-1] for cell in middles)  # or else it may be a whole row
    if spare == 0 and are_centred and (has_room or len(rows) < 5):
        return whole
    raise _ambiguous("an outer bar could be a frame, or have empty squares beyond it")


def _rows_in(bands: list[_Rows]) -> _Rows:
    """Between two rules there is one row, and perhaps some spacers with nothing in them."""
    rows, heights = [row for band in bands for row in band], {*map(len, bands)}
    if len(bands) == 1 or heights == {1}:
        filled = [row for row in rows if any(row)]
        if len(filled) < len(rows) and _names_its_empties(rows) and not _is_square(rows):
            raise _ambiguous("a row of nothing but bars could be a spacer")
        return rows
    if (len(bands) > 2 or heights == {3}) and all(sum(map(any, band)) <= 1 for band in bands):
        return [max(band, key=any) for band in bands]
    if len(bands) == 2 and len(bands[0]) == 1:  # a Markdown table, whose heading may be blank
        if not any(rows[0]) and _names_its_empties(rows):
            return rows[1:]
        if {"X", "O", "x", "o", "."} & {*rows[0]}:
            return rows
    if not _is_square(rows):
        raise _ambiguous("there are rules between some rows and not others, as under a heading")
    return rows


def _split_spaced(lines: list[str], is_triple_quoted: bool) -> _Rows:
    """Rows in which a space or a tab may be a gap between squares, or an empty square."""
    as_gaps = [list("".join(line.split())) for line in lines if line.strip()]
    names_its_empties = _names_its_empties(as_gaps)
    if names_its_empties and _is_rectangle(as_gaps):
        if " " * len(lines[0]) in lines[:-1] and not _is_square(as_gaps):
            raise _ambiguous("a row of blanks could be a gap, or empty squares")
        return as_gaps
    has_closing_indent = is_triple_quoted or len(lines[-1]) != len(lines[0])
    as_squares = _blank_readings(lines, has_closing_indent)
    readings = [rows for rows in (as_gaps, *as_squares) if _is_rectangle(rows)]
    readings = [rows for n, rows in enumerate(readings) if rows not in readings[:n]]
    readings = [rows for rows in readings if all(len(mark) <= 1 for row in rows for mark in row)]
    squares = [rows for rows in readings if _is_square(rows)]
    is_full = as_gaps in readings and len(as_gaps) == len(lines) and len(as_gaps[0]) >= 3
    are_numbers = is_full and not squares and as_gaps[0][0] in _DIGITS
    is_even = (as_gaps in squares or are_numbers) and _has_even_gaps(lines)
    if not readings or readings == [as_gaps] or is_even or (names_its_empties and not squares):
        return as_gaps  # if it is ragged, it is reported as that
    widest = max(readings, key=lambda rows: len(rows[0]))
    is_indented = squares and len(widest[0]) // 2 not in (len(widest) - 1, len(widest))
    if widest not in squares and not is_indented and _may_have_gaps(widest, lines):
        raise _ambiguous("its blanks could be gaps or squares")
    if len(readings) == 1:
        return readings[0]
    if len(squares) == 1 and not is_full and [["", *row] for row in squares[0]] not in readings:
        return squares[0]
    raise _ambiguous("it is " + " or ".join(f"{len(rows)}×{len(rows[0])}" for rows in readings))


def _blank_readings(lines: list[str], has_closing_indent: bool) -> list[_Rows]:
    """The rows with each blank as an empty square: as they stand, and without their indent."""
    dedented = textwrap.dedent("\n".join(lines)).split("\n")
    if not dedented[-1] and has_closing_indent:
        dedented.pop()
    width = max(map(len, dedented), default=0)
    dedented = [line or " " * width for line in dedented]  # dedent empties an all-blank row
    return [
        [_cells(line, "\t") if "\t" in line else [c.strip() for c in line] for line in rows]
        for rows in (lines, dedented)
    ]


def _has_even_gaps(lines: list[str]) -> bool:
    layouts = {tuple(re.split(r"\S", line)) for line in lines if line.strip()}
    return len(layouts) == 1 and len({*layouts.pop()[1:-1]}) == 1


def _may_have_gaps(rows: _Rows, lines: list[str]) -> bool:
    """Are the marks so far apart that the columns between them might be only spacing?"""
    marked = {j for row in rows for j, mark in enumerate(row) if mark}
    steps = [step for step in (2, 3, 4) if len(rows[0]) > step * max(2, len(rows) - 2)]
    return "\t" not in lines[0] and any(len({j % step for j in marked}) <= 1 for step in steps)


def _may_be_ruled(rows: _Rows, stroke: str) -> bool:
    ruled = [i for i, row in enumerate(rows) if {*row} - {""} == {stroke}]
    if not ruled or len(rows) <= 3 or len(rows[0]) < 3:
        return False
    rest = {mark for i, row in enumerate(rows) if i not in ruled for mark in row}
    between = [*range(1, len(rows), 2)] if len(rows) % 2 else []
    has_other_empties = any({*row} & {*_BLANKS, "0"} - {stroke} for row in rows)
    return has_other_empties or (stroke not in rest and ruled in (between, [0, len(rows) - 1]))


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in re.split(separator, line)]


def _has_margin(rows: _Rows, edge: int) -> bool:
    return not any(row[edge] for row in rows)


def _names_its_empties(rows: _Rows) -> bool:
    return any(mark in {".", "_", "-", "0"} for row in rows for mark in row)


def _is_rectangle(rows: _Rows) -> bool:
    return len({len(row) for row in rows}) == 1 and len(rows[0]) > 0


def _is_square(rows: _Rows) -> bool:
    return _is_rectangle(rows) and len(rows) == len(rows[0]) >= 3
