"""Boards as people type them."""

import random

import numpy as np
import pytest

from tests.engine.styles import DOUBTFUL, NUMBERS, READ
from tictactoe import Board

GRID = ((1, 2, 0), (0, 1, 0), (0, 0, 2))


@pytest.mark.parametrize(
    "source",
    [
        "XO./.X./..O",
        "xo_/_x_/__o",
        "XO-/-X-/--O/",
        "XO..X...O",
        "XO  X   O",
        "XO / X /  O",
        "XO. / .X. / ..O",
        "XO. .X. ..O",
        "X O . . X . . . O",
        "XO.\r\n.X.\r\n..O\r\n",
        "XO.\r.X.\r..O",
        "\ufeffXO.\n\n.X.\n\n..O",
        "\n    XO.\n    .X.\n    ..O\n    ",
        "\n    XO \n     X \n      O\n    ",
        "XO./\n.X./\n..O",
        "X O .\n. X .\n. . O",
        "X\tO\t.\n.\tX\t.\n.\t.\tO",
        "X\tO\t\n\tX\t\n\t\tO",
        "X,O,\n,X,\n,,O",
        "X, O, .\n., X, .\n., ., O",
        "X;O;\r\n;X;\r\n;;O\r\n",
        '"X","O",""\n"","X",""\n"","","O"',
        "X,O,,,X,,,,O",
        "X|O| \n-+-+-\n |X| \n-+-+-\n | |O",
        " X | O |\n---+---+---\n   | X |\n---+---+---\n   |   | O",
        "X | O |\n---------\n  | X |\n---------\n  |   | O",
        "+-+-+-+\n|X|O| |\n+-+-+-+\n| |X| |\n+-+-+-+\n| | |O|\n+-+-+-+",
        "|X|O| |\n| |X| |\n| | |O|",
        "120/010/002",
        "1 2 0\n0 1 0\n0 0 2",
        "[[1, 2, 0], [0, 1, 0], [0, 0, 2]]",
        " X | O | 3\n---+---+---\n 4 | X | 6\n---+---+---\n 7 | 8 | O",
        "XO2/3X5/67O",
        "|   |   |   |\n|---|---|---|\n| X | O | . |\n| . | X | . |\n| . | . | O |",
        "X|O|.|\n.|X|.|\n.|.|O|",
        "[X][O][ ] [ ][X][ ] [ ][ ][O]",
        "[XO ]\n[ X ]\n[  O]",
        '"""\nXO.\n.X.\n..O\n"""',
        ["XO.\n", ".X.\n", "..O\n"],
        ["XO.", ".X.", "..O"],
        [["X", "O", " "], ["", "x", None], [".", "-", "o"]],
        [1, 2, 0, 0, 1, 0, 0, 0, 2],
        GRID,
        np.array(GRID),
        np.array(GRID, dtype=float),
        Board(GRID),
    ],
    ids=repr,
)
def test_one_board_typed_many_ways(source):
    assert Board(source).grid == GRID


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (" X / O / X ", ".X./.O./.X."),
        (" |X| \n-+-+-\n |O| \n-+-+-\n | | ", ".X./.O./..."),
        (" |X| \n |O| \n | | ", ".X./.O./..."),
        ("   \n X \n   ", ".../.X./..."),
        ("X  \n O \n   ", "X../.O./..."),
        ("         ", ".../.../..."),
        ("OX /XXO/ O /   ", "OX./XXO/.O./..."),
        ("\n11 2\n    \n 2  \n   1\n    ", "XX.O/..../.O../...X"),
        ("   /   / 12", ".../.../.XO"),
        ("---/-X-/---", ".../.X./..."),
        ("X O X/O X O/O X O", "XOX/OXO/OXO"),
    ],
)
def test_blank_edges_are_kept(text, meant):
    assert Board(text) == Board(meant)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("XO./.X/..O", {}, "row 0 has 3 squares and row 1 has 2"),
        ([[1, 2, 0], [0, 1]], {}, "differ in length"),
        ([[1, 2, 0], 1, [0, 0, 0]], {}, "Row 1 is not a list"),
        ("XO./.Q./..O", {}, "'Q' at row 1, column 1"),
        ([[1, 2, 3]] * 3, {}, "Unknown mark '3'"),
        ([[0.5, 0, 0]] * 3, {}, "Unknown mark '0.5'"),
        ("X0./.X./..O", {}, "zero among letters"),
        ("X1./.../...", {}, "letters and digits"),
        ("XO..X...", {}, "nine squares, and this has 8"),
        ("X|O|X\n-|-|-\nO|X|O\n-|-|-\nO|X|O", {}, "ambiguous"),
        ("X O X/O X O/X O X/O X O/X O X", {}, "ambiguous"),
        ("|X|O|\n|O|X|\n|X|O|", {}, "ambiguous"),
        ("X,O,.,\n.,X,.,\n.,.,O,", {}, "ambiguous"),
        ("X,O,.\n.,X,.\n.,.,O\n,,", {}, "ambiguous"),
        ("1 -1 0\n-1 1 0\n0 -1 1", {}, "-1 is ambiguous"),
        ("1-10/-110/0-11", {}, "-1 is ambiguous"),
        ("[[ 1. -1.  1.]\n [-1.  1. -1.]\n [ 1. -1.  1.]]", {}, "-1 is ambiguous"),
        ("1,0;2,0;0,0\n0,0;1,0;0,0\n0,0;0,0;2,0", {}, "decimal points"),
        ("  0 1 2\n0 X O .\n1 . X .\n2 . . O", {}, "Leave out the labels"),
        (",0,1,2\n0,1,2,0\n1,0,1,0\n2,0,0,2", {}, "Leave out the labels"),
        ("0XO/XOX/XOX", {}, "zero among letters"),
        ("X O  \n  X  \n    O", {}, "gaps or squares"),
        ("XO X/ OXO/XOX ", {}, "it is 3×3 or 3×4"),
        ("XO X  O XOX O X ", {}, "gaps or squares"),
        ("XO.\n---\n.X.\n---\n..O", {}, "could be a rule"),
        ("XO./.q./..O", {}, "'q' at row 1"),
        ("XOX//OXO", {}, "nothing in it"),
        ("X'O./.X./..O", {}, "Unknown mark"),
        ("[XO./.X./..O", {}, "Unknown mark"),
        ([" X ", " O ", "   "] * 3, {}, "nine squares or nine rows"),
        ("", {}, "no squares"),
        ([], {}, "no squares"),
        ("X" * 10**7, {}, "too long"),
        (range(10**12), {}, "at most 19×19"),
        ("/".join(["." * 20] * 3), {}, "not 3×20"),
        (None, {"rows": 20}, "not 20×3"),
        (None, {"rows": 0}, "not 0×3"),
        (None, {"k": 4}, "k=4 is impossible"),
        (None, {"k": 0}, "k=0 is impossible"),
        ("XO./.X./..O", {"rows": 4}, "does not fit"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_wrong_input_names_the_cause(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        Board(source, **options)


@pytest.mark.parametrize("options", [{"source": 4}, {"source": {1: 2}}, {"rows": 3.0}, {"k": "3"}])
def test_wrong_types_are_refused(options):
    with pytest.raises(TypeError, match="not "):
        Board(**options)


def test_boards_of_every_size_are_read_back():
    chance = random.Random(3)
    for _ in range(300):
        rows, cols = chance.randint(1, 19), chance.randint(1, 19)
        grid = [[chance.randrange(3) for _ in range(cols)] for _ in range(rows)]
        grid[0][0] = 0
        board = Board(grid, k=chance.randint(1, max(rows, cols)))
        assert board.grid == tuple(map(tuple, grid))
        assert eval(repr(board)) == Board(str(board), k=board.k) == board
        if rows > 1:
            gap, end = chance.choice(["", " ", "\t", ",", " | "]), chance.choice(["/", "\r\n  "])
            marks = chance.choice([".XO", "_xo", "012"])
            text = end.join(gap.join(marks[token] for token in row) for row in grid)
            assert Board(text, k=board.k) == board, text


def random_grids(rows, cols, count):
    chance = random.Random(f"{rows} {cols}")
    for _ in range(count):
        blanks = [0] * chance.choice([0, 1, 3, 12])
        yield [[chance.choice([1, 2, *blanks]) for _ in range(cols)] for _ in range(rows)]


def spaced(board):
    return str(board).replace(".", " ").split("\n")


def spellings(style, grid, alphabets):
    return [style([[marks[token] for token in row] for row in grid]) for marks in alphabets]


@pytest.mark.parametrize("style", READ)
def test_a_known_style_is_read(style):
    for grid in random_grids(3, 3, 60):
        for text in spellings(READ[style], grid, [".XO", " XO", "-xo", "_XO", "012"]):
            assert Board(text) == Board(grid), text


@pytest.mark.parametrize("style", NUMBERS)
def test_printed_numbers_are_read(style):
    for size in [(3, 3), (2, 5), (6, 7), (19, 19)]:
        for grid in random_grids(*size, 8):
            assert Board(NUMBERS[style](grid)) == Board(grid), grid


@pytest.mark.parametrize("style", READ | DOUBTFUL)
def test_no_style_gives_another_board(style):
    for size in [(3, 3), (4, 4), (5, 5), *([(3, 4), (4, 3), (6, 7)] if style in READ else [])]:
        for grid in random_grids(*size, 25):
            for text in spellings((READ | DOUBTFUL)[style], grid, [".XO", " XO", "_xo", "012"]):
                try:
                    board = Board(text)
                except ValueError:
                    continue
                # Wide gaps at the left can make the very text of another board, indented.
                is_twin = [line[-board.cols :] for line in text.split("\n")] == spaced(board)
                assert board == Board(grid) or (is_twin and style == "two spaces"), text


def test_any_text_gives_a_board_or_a_value_error():
    chance, boards = random.Random(4), 0
    for _ in range(20_000):
        text = "".join(chance.choices("XO. /\n|+-,\t0[]'_", k=chance.randint(0, 14)))
        try:
            board = Board(text, k=1)
        except ValueError:
            continue
        boards += 1
        assert (str(board).count("X"), str(board).count("O")) == (text.count("X"), text.count("O"))
    assert boards > 50
