"""Lesson 05c."""

from functools import cache
from statistics import fmean

from ... import ONE, Board
from ...trees import children, tree_size
from ..cases import smallest_trees_first
from ..definitions import About, FunctionExercise, Question, SearchExercise
from ..judging.methods import recursion


def _length(board: Board) -> int:
    return 0 if board.is_over else 1 + _length(board.play(*board.moves[0]))


def _why_length(board: Board) -> str:
    moves = []
    while not board.is_over:
        moves.append(board.moves[0])
        board = board.play(*moves[-1])
    return f"The moves still to come are {', '.join(map(str, moves))}." if moves else "It is over."


def _game_length_answer():
    def game_length(board):
        if board.is_over:
            return 0
        i, j = board.moves[0]
        child = board.play(i, j)
        return 1 + game_length(child)


GAME_LENGTH = FunctionExercise(
    name="game_length",
    lesson="05c",
    parameters=("board",),
    cases=smallest_trees_first,
    right=lambda board: [_length(board)],
    why=_why_length,
    method=recursion,
    hints=[
        "Start with the base case. If `board.is_over`, how many moves are left?",
        "Otherwise make one move: `i, j = board.moves[0]`, and `child = board.play(i, j)`.",
        "`game_length(child)` counts all the moves but that one. Add 1, and `return` the result.",
    ],
    answer=_game_length_answer,
    reasoning="Each call counts one move, and leaves the rest of the game to the next call.",
)


@cache
def _chance(board: Board) -> float:
    return float(board.winner == ONE) if board.is_over else fmean(map(_chance, children(board)))


def _why_chance(board: Board) -> str:
    if board.is_over:
        return f"The game is over, and X has {'won' if board.winner == ONE else 'not won'}."
    chances = ", ".join(f"{_chance(child):.3g}" for child in children(board))
    return f"That is the average of its children's chances: {chances}."


def _win_chance_answer():
    def win_chance(board):
        if board.is_over:
            if board.winner == ONE:
                return 1
            return 0
        chances = []
        for i, j in board.moves:
            child = board.play(i, j)
            chances.append(win_chance(child))
        return sum(chances) / len(chances)


WIN_CHANCE = SearchExercise(
    name="win_chance",
    lesson="05c",
    cases=smallest_trees_first,
    right=lambda board: [About(_chance(board))],
    why=_why_chance,
    method=recursion,
    draws_tree=False,
    hints=[
        "If `board.is_over`, return 1 when `board.winner == ONE`, and 0 for any other ending.",
        "Otherwise start an empty list, and loop over the moves as `count_games` does.",
        "In the loop, `chances.append(win_chance(child))`. After it, return the list's average.",
    ],
    answer=_win_chance_answer,
    reasoning="Every move is as likely as any other, so every child counts the same.",
)


def _why_size(board: Board) -> str:
    if board.is_over:
        return "The game is over, so this board is the whole tree."
    sizes = " + ".join(str(tree_size(child)) for child in children(board))
    return f"That is 1 for this board, and {sizes} for the boards below it."


def _count_boards_answer():
    def count_boards(board):
        if board.is_over:
            return 1
        total = 1
        for i, j in board.moves:
            total += count_boards(board.play(i, j))
        return total


COUNT_BOARDS = SearchExercise(
    name="count_boards",
    lesson="05c",
    optional=True,
    cases=smallest_trees_first,
    right=lambda board: [tree_size(board)],
    why=_why_size,
    method=recursion,
    draws_tree=False,
    originals=[tree_size],
    hints=[
        "A finished board has nothing below it. How many boards are in its tree?",
        "Trust `count_boards` to count each child's tree. Which board is in none of those trees?",
        "Start `total` at 1, for this board. For each move, add `count_boards(board.play(i, j))`.",
    ],
    answer=_count_boards_answer,
    reasoning="Each call counts its own board, and leaves the rest to the calls on its children.",
)

NO_BASE_CASE = Question(
    name="no_base_case",
    text="Suppose that you deleted the base case from `count_games`. A finished board has no "
    "`moves`. What would `count_games(small)` do?",
    choices={
        "Return 2, as before": "Look for the line that supplies the 1s that get added up. It has "
        "gone.",
        "Return 0": "On a finished board the loop has nothing to do, so that call returns 0, and "
        "the others add up zeros. The base case is where every answer starts.",
        "Call itself for ever": "That is the usual fate of a recursion with no base case. But here "
        "the calls are inside a loop over the moves, and the moves run out.",
    },
    right=1,
)
