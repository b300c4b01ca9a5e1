"""Read a CSV file as a school's system, or a spreadsheet, saves it."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit
from charset_normalizer.constant import IANA_SUPPORTED

from .names import key_of, without_accents, words_of
from .reading import Unreadable

MAX_BYTES = 5_000_000


@dataclass
class Sheet:
    headings: list[str]  # empty if it has none
    rows: list[list[str]]  # none is empty, or shorter than the headings
    encoding: str  # in which to write it again, so that its cells keep their bytes

    def column(self, pattern: str) -> int | None:
        found = (n for n, each in enumerate(self.headings) if re.fullmatch(pattern, plain(each)))
        return next(found, None)

    def saved(self) -> bytes:
        csv.writer(text := io.StringIO()).writerows([self.headings, *self.rows])
        return text.getvalue().encode(self.encoding)


def plain(heading: str) -> str:
    return " ".join(re.findall(r"\w+", without_accents(heading).casefold().replace("_", " ")))


def id_in(cell: str) -> str:
    """
    >>> id_in("Participant 11"), id_in("1234.0"), id_in("1,234")
    ('11', '1234', '1234')
    """
    return re.sub(r"^\D+|[.,]00?$|[.,\s]", "", cell.strip())


def read_sheet(path: Path, is_heading: Callable[[str], object], names: Iterable[str]) -> Sheet:
    """The headings are in the first row that has one. `names` are people who may be in it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"It could not be read: {error.strerror}.") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Unreadable("It is a workbook or a document. Save it as CSV, and give that.")
    if len(data) > MAX_BYTES:
        raise Unreadable(f"It is over {MAX_BYTES // 10**6} MB, which is too large for a class.")
    text, encoding = _decoded(data, list(names))
    lines = text.splitlines()
    top = next((n for n, line in enumerate(lines) if any(map(is_heading, _cells(line)))), None)
    delimiter = ","
    with suppress(csv.Error):  # as for a single column
        delimiter = (
            csv.Sniffer().sniff(text[:9999] if top is None else lines[top], ",;\t").delimiter
        )
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error as error:
        raise Unreadable(f"It is not a CSV file: {error}.") from None
    rows = [row for row in rows if "".join(row).strip()]
    start = next((n for n, row in enumerate(rows) if any(is_heading(plain(c)) for c in row)), None)
    headings, rows = ([], rows) if start is None else (rows[start], rows[start + 1 :])
    width = len(headings) or max(map(len, rows), default=0)
    if width > 1 and (long := [row for row in rows if "".join(row[width:]).strip()]):
        raise Unreadable(f"The row of {long[0][0]!r} has more cells than headings.")
    rows = [[",".join(row)] if width == 1 else (row + [""] * width)[:width] for row in rows]
    return Sheet(headings, rows, encoding)


def _cells(line: str) -> list[str]:
    return list(map(plain, re.split(r"[,;\t]", line)))


def _decoded(data: bytes, names: list[str]) -> tuple[str, str]:
    """An old code page cannot be told from a few names, except by the names that it should have."""
    best = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text, encoding = best.unicode_markup or "", best.original_encoding or "utf-8"
    if encoding.startswith(("utf", "ascii")):
        return text, "utf-8-sig"
    readings = []
    for name in (encoding, *IANA_SUPPORTED):
        with suppress(UnicodeError, LookupError):
            if data.decode(name).encode(name) == data:
                readings.append((data.decode(name), name))
    keys = " ".join(map(key_of, names))

    def names_found(reading: tuple[str, str]) -> int:
        words = {word for word in words_of(reading[0]) if word[1:] and not word.isascii()}
        return sum(word in keys for word in words)

    return max(readings, key=names_found)
