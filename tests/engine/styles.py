"""Ways in which people and programs write a board. Each takes rows of one-character marks."""

import json

import numpy as np


def joined(gap, end="\n", left="", right=""):
    return lambda rows: end.join(left + gap.join(row) + right for row in rows)


def drawn(gap, rule, left="", right="", *, border=False, above=False, below=False):
    """`rule` is its left end, its stroke under a square, its crossing and its right end."""

    def draw(rows):
        line = rule[0] + rule[2].join([rule[1]] * len(rows[0])) + rule[3]
        blank = [" " * len(rows[0])]
        bands = [
            joined(gap, "\n", left, right)([*blank[:above], row, *blank[:below]]) for row in rows
        ]
        text = f"\n{line}\n".join(bands)
        return f"{line}\n{text}\n{line}" if border else text

    return draw


def markdown(stroke, heading=None):
    def draw(rows):
        first, *rest = [heading[: len(rows[0])], *rows] if heading else rows
        return joined(" | ", "\n", "| ", " |")([first, [stroke] * len(first), *rest])

    return draw


def labelled(style, top, side):
    def draw(rows):
        rows = [[side[i], *row] for i, row in enumerate(rows)]
        return style([[" ", *top[: len(rows[0]) - 1]], *rows])

    return draw


def indented(style):
    return lambda rows: "\n" + "".join(f"    {line}\n" for line in style(rows).split("\n")) + "    "


GRID = drawn(" | ", ("", "---", "+", ""), " ", " ")
BOXED = drawn(" | ", ("+", "---", "+", "+"), "| ", " |", border=True)

# On 3×3, these have to be read.
READ = {
    "slashes": joined("", "/"),
    "lines": joined(""),
    "nine": joined("", ""),
    "Windows": lambda rows: "\ufeff" + joined(",", "\r\n")(rows) + "\r\n",
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "quoted CSV": joined('","', "\n", '"', '"'),
    "smart quotes": joined("”, “", "\n", "“", "”"),
    "quoted whole": lambda rows: repr(joined("", "/")(rows)),
    "bars": joined("|"),
    "padded bars": joined(" | "),
    "no-break spaces": joined("\xa0|\xa0"),
    "framed": joined(" | ", "\n", "| ", " |"),
    "tight frame": joined("|", "\n", "|", "|"),
    "grid": GRID,
    "indented grid": indented(GRID),
    "trimmed grid": lambda rows: "\n".join(line.rstrip() for line in GRID(rows).split("\n")),
    "tight grid": drawn("|", ("", "-", "+", "")),
    "plain rules": drawn(" | ", ("", "--", "-", "")),
    "barred rules": drawn(" | ", ("", "---", "|", ""), " ", " "),
    "boxed": BOXED,
    "indented box": indented(BOXED),
    "plain box": drawn(" | ", ("-", "---", "-", "-"), "| ", " |", border=True),
    "box-drawing": drawn(" │ ", ("├", "───", "┼", "┤"), "│ ", " │", border=True),
    "spacers": drawn(" | ", ("", "---", "-", ""), " ", " ", above=True, below=True),
    "boxed spacers": drawn(" | ", ("+", "---", "+", "+"), "| ", " |", above=True, below=True),
    "underscores": drawn("  |  ", ("", "_____", "|", ""), "  ", "  ", above=True),
    "Markdown": markdown("---"),
    "centred Markdown": markdown(":-:"),
    "cells": joined("][", "\n", "[", "]"),
    "spaced cells": joined(" ] [ ", "\n", "[ ", " ]"),
    "list": str,
    "tuples": lambda rows: str(tuple(map(tuple, rows))),
    "flat list": lambda rows: str([mark for row in rows for mark in row]),
    "a list a line": lambda rows: "\n".join(map(str, rows)),
    "JSON": lambda rows: json.dumps(rows, indent=2),
    "array": lambda rows: str(np.array(rows)),
    "array's repr": lambda rows: repr(np.array(rows)),
}

# These may be refused.
DOUBTFUL = {
    "spaces": joined(" "),
    "two spaces": joined("  "),
    "a space after each": joined(" ", right=" "),
    "padded": joined("  ", "\n", " ", " "),
    "a bar after each": joined("|", right="|"),
    "a padded bar after each": joined(" | ", right=" | "),
    "a bar before each": joined(" | ", left="| "),
    "rules, no bars": drawn(" ", ("", "-", "-", "")),
    "tight rules, no bars": drawn("", ("", "-", "", "")),
    "border, no bars": lambda rows: joined(" ")(
        [["-"] * len(rows[0]), *rows, ["-"] * len(rows[0])]
    ),
    "dashes and bars": drawn("|", ("", "-", "|", "")),
    "side walls": joined(" ", "\n", "| ", " |"),
    "blank heading": markdown("---", " " * 9),
    "numbered heading": markdown("---", "012345678"),
    "least Markdown": markdown("-"),
    "from 0": labelled(joined(" "), "012345678", "012345678"),
    "from 1": labelled(GRID, "123456789", "123456789"),
    "chess": labelled(joined(" "), "abcdefghi", "987654321"),
    "indexed CSV": labelled(joined(","), "012345678", "012345678"),
    "list of rows": lambda rows: str(["".join(row) for row in rows]),
    "three dimensions": lambda rows: str([[[mark] for mark in row] for row in rows]),
}

# These take rows of tokens.
NUMBERS = {
    "list": str,
    "array": lambda grid: str(np.array(grid)),
    "array's repr": lambda grid: repr(np.array(grid, dtype=np.int8)),
    "floats": lambda grid: str(np.array(grid, dtype=float)),
    "list of floats": lambda grid: str(np.array(grid, dtype=float).tolist()),
    "savetxt": lambda grid: joined(" ")([[f"{token:.18e}" for token in row] for row in grid]),
    "None": lambda grid: str([[[None, "X", "O"][token] for token in row] for row in grid]),
}
