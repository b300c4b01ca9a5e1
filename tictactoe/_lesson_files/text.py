"""Read a file's text, however a person's computer saved it."""

from pathlib import Path

from bs4 import UnicodeDammit


def read_text(path: Path) -> str:
    return UnicodeDammit(path.read_bytes(), user_encodings=["utf-8"]).unicode_markup or ""
