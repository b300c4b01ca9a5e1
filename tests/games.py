"""Other games, as a learner might write them."""

import copy

from tictactoe import Board, other


class Misere(Board):
    """Three in a line loses."""

    @property
    def winner(self):
        return other(super().winner) if super().winner else None


class Forbidden(Board):
    """Nobody may play on one square."""

    def __init__(self, source=None, square=(1, 1), **size):
        super().__init__(source, **size)
        self.square = square

    @property
    def moves(self):
        return [move for move in super().moves if move != self.square]


class Careless(Board):
    """Gravity, with a `moves` that forgets to stop at a win."""

    @property
    def moves(self):
        return [(i, j) for i, j in self.empty_squares if i == self.rows - 1 or self.get(i + 1, j)]


class LastMove(Board):
    """Nobody may play in the column that was just played in, while there is a choice."""

    column = None

    def play(self, i, j):
        after = copy.copy(super().play(i, j))
        after.column = j
        return after

    @property
    def moves(self):
        return [move for move in super().moves if move[1] != self.column] or super().moves


# Players that keep something from move to move.
REMEMBERING = {
    "a list that it never empties": """
mine = []
def my_player(board):
    assert len(mine) <= str(board).count("XO"[board.turn - 1])
    mine.append(board.moves[0])
    return mine[-1]
""",
    "a variable, and chance": """
import random
last = None
def my_player(board):
    global last
    assert last is None or len(last.empty_squares) == len(board.empty_squares) + 2
    last = board
    return random.choice(board.moves)
""",
    "an object": """
class Counting:
    def __init__(self):
        self.turns = 0
    def __call__(self, board):
        self.turns += 1
        return board.moves[0] if self.turns <= 6 else None
my_player = Counting()
""",
}
