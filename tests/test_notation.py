"""Boards as people type them."""

import random

import numpy as np
import pytest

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


def test_any_text_gives_a_board_or_a_value_error():
    chance, boards = random.Random(4), 0
    for _ in range(5000):
        text = "".join(chance.choices("XO. /\n|+-,\t0", k=chance.randint(0, 14)))
        try:
            board = Board(text, k=1)
        except ValueError:
            continue
        boards += 1
        assert (str(board).count("X"), str(board).count("O")) == (text.count("X"), text.count("O"))
    assert boards > 50
