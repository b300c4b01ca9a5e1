"""Lesson 10."""

from collections.abc import Callable
from functools import cache, partial
from math import inf
from numbers import Real
from random import Random
from typing import Any

from ... import Board, ConnectFour
from ...lookahead import look_ahead, open_lines
from ...search import score
from ...tokens import ONE, TWO, Line
from ...trees import children, value_of
from ..definitions import FROM_THE_LESSON, Case, FunctionExercise, Mistake, Question
from ..judging.trials import some_of

line_worth = my_open_lines = FROM_THE_LESSON

Judge = Callable[[Board], float]

_WIN = 1000


@cache
def _played(start: Board, games: int) -> list[Board]:
    """The boards of some random games, those with the fewest marks first."""
    dice, boards = Random(0), [start]
    for _ in range(games):
        board = start
        while not board.is_over:
            boards.append(board := board.play(*dice.choice(board.moves)))
    return sorted(dict.fromkeys(boards), key=lambda board: -len(board.empty_squares))


def _searches() -> list[Case]:
    """Late boards of a small game, on which a search that ignores its depth still ends."""
    late = [b for b in _played(ConnectFour(rows=3, cols=4, k=3), 24) if len(b.empty_squares) <= 6]
    return [(board, depth) for depth in range(4) for board in late]


def _narrow_searches() -> list[Case]:
    """Three columns are left, of the full board: an evaluation need not work on any other."""
    start = ConnectFour("XO...XO/XO...XO/OX...OX/OX...OX/XO...XO/XO...XO")
    cases = [(board, depth) for depth in (1, 0, 2, 3) for board in _played(start, 10)]
    return sorted(cases, key=lambda case: case[0].is_over)


def _cut_off(board: Board, depth: int, end: Judge = score, guess: Judge = lambda _: 0) -> float:
    if board.is_over or depth <= 0:
        return end(board) if board.is_over else guess(board)
    values = [_cut_off(child, depth - 1, end, guess) for child in children(board)]
    return max(values) if board.turn == ONE else min(values)


def _why_limited(board: Board, depth: int) -> str:
    if board.is_over:
        return "The game is over, so it has its real score, whatever the depth."
    winner = {1: "X can", -1: "O can", 0: "Neither player can"}[round(_cut_off(board, depth))]
    return f"{winner} force a win within that many moves."


BIGGER_GAME = Question(
    name="bigger_game",
    text="We are about to give alpha-beta the empty Connect Four board, and stop it after 10,000 "
    "boards. How many of X's seven first moves will it have valued by then?",
    choices={
        "All seven, roughly": "Alpha-beta is never rough. It follows its first move to the end of "
        "the game, in every way that matters, before it looks at the second.",
        "One or two": "That would be so on 3×3. But in lesson 08, each extra empty square "
        "multiplied the work, and here there are 42.",
        "Not even one": "To value one move it has to settle a whole game of 41 squares. Read on, "
        "to see how far it gets.",
    },
    right=2,
)


def _depth_limit_answer():
    def limited(board, depth, alpha=-inf, beta=inf):
        if board.is_over:
            return score(board)
        if depth == 0:
            return 0
        values = []
        for i, j in board.moves:
            value = limited(board.play(i, j), depth - 1, alpha, beta)
            values.append(value)
            if board.turn == ONE:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return max(values) if board.turn == ONE else min(values)


DEPTH_LIMIT = FunctionExercise(
    name="depth_limit",
    lesson="10",
    parameters=("board", "depth"),
    cases=_searches,
    right=lambda board, depth: [_cut_off(board, depth)],
    why=_why_limited,
    originals=[look_ahead],
    asks_for_values=True,
    mistakes=[
        Mistake.like(
            "depth never falls",
            "it searches to the end of the game, however small the depth is.",
            lambda board, depth: value_of(board) if depth else score(board),
            lambda board, depth: value_of(board),
        )
    ],
    hints=[
        "There are now two base cases: the game is over, or the depth has run out.",
        "After the test for the end of the game, add `if depth == 0:` and return 0.",
        "The call in the loop is `limited(board.play(i, j), depth - 1, alpha, beta)`.",
    ],
    answer=_depth_limit_answer,
    reasoning="Each call has its own `depth`, one less than its caller's, so every branch stops "
    "after the same number of moves.",
)


def _counts(board: Board, line: Line) -> tuple[int, int]:
    tokens = [board.get(i, j) for i, j in line]
    return tokens.count(ONE), tokens.count(TWO)


def _worth(board: Board, line: Line) -> int:
    xs, os = _counts(board, line)
    return 0 if xs and os else xs * xs - os * os


@cache
def _lines_of_every_kind() -> list[Case]:
    """From real games: some lines for each count of X's and O's, up to four, and for each turn."""
    kinds: dict[object, list[Case]] = {}
    for board in _played(ConnectFour(), 12):
        for line in board.lines:
            kinds.setdefault((_counts(board, line), board.turn), []).append((board, line))
    cases = [case for kind in kinds.values() for case in (kind[0], *some_of(kind, 12))]
    return sorted(dict.fromkeys(cases), key=lambda case: -len(case[0].empty_squares))


def _line_worth_answer():
    def line_worth(board, line):
        tokens = [board.get(i, j) for i, j in line]
        xs, os = tokens.count(ONE), tokens.count(TWO)
        if os == 0:
            return xs * xs
        if xs == 0:
            return -os * os
        return 0


LINE_WORTH = FunctionExercise(
    name="line_worth",
    lesson="10",
    parameters=("board", "line"),
    cases=_lines_of_every_kind,
    right=lambda board, line: [_worth(board, line)],
    why=lambda board, line: "X has {} of its squares, and O has {}.".format(*_counts(board, line)),
    mistakes=[
        Mistake.like(
            "only X's lines",
            "it is right about X's lines, and gives 0 for O's.",
            lambda board, line: max(_worth(board, line), 0),
        )
    ],
    hints=[
        "Loop over the line with `for i, j in line:`, and keep two counts.",
        "If O has no mark in the line, it is worth X's count times itself.",
        "If X has none, it is worth minus O's count times itself. Otherwise it is worth 0.",
    ],
    answer=_line_worth_answer,
    reasoning="An empty line needs no test of its own: 0 times 0 is 0.",
)


def _why_total(board: Board) -> str:
    worths = [_worth(board, line) for line in board.lines]
    for_x, for_o = sum(max(w, 0) for w in worths), -sum(min(w, 0) for w in worths)
    return f"X's open lines add up to {for_x}, and O's take away {for_o}."


def _open_lines_answer():
    def my_open_lines(board):
        total = 0
        for line in board.lines:
            total += line_worth(board, line)
        return total


OPEN_LINES = FunctionExercise(
    name="open_lines",
    lesson="10",
    parameters=("board",),
    cases=lambda: [(board,) for board in _played(ConnectFour(), 12)[::4]],
    right=lambda board: [sum(_worth(board, line) for line in board.lines)],
    why=_why_total,
    originals=[open_lines],
    hints=[
        "Start a total at 0, and loop with `for line in board.lines:`.",
        "Add `line_worth(board, line)` to the total, and return that after the loop.",
    ],
    answer=_open_lines_answer,
    reasoning="A mark counts once for each open line through it, so the middle is worth most.",
)


def _any_large_win(answer: Any) -> Any:
    """No guess reaches 1,000, so any win from there up will do."""
    return max(min(answer, _WIN), -_WIN) if isinstance(answer, Real) else answer


def _guessing(board: Board, depth: int, win: int = _WIN, sign: int = 1) -> float:
    return _cut_off(board, depth, lambda end: win * score(end), lambda b: sign * open_lines(b))


def _why_guessed(board: Board, depth: int) -> str:
    if abs(value := _guessing(board, depth)) == _WIN:
        winner = "X" if value > 0 else "O"
        return f"That is a sure win for {winner}, so any number further from 0 will do too."
    return "That is the guess that best play leads to."


def _win_outweighs_answer():
    def guessing(board, depth, alpha=-inf, beta=inf):
        if board.is_over:
            return 1_000_000 * score(board)
        if depth == 0:
            return my_open_lines(board)
        values = []
        for i, j in board.moves:
            value = guessing(board.play(i, j), depth - 1, alpha, beta)
            values.append(value)
            if board.turn == ONE:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return max(values) if board.turn == ONE else min(values)


WIN_OUTWEIGHS = FunctionExercise(
    name="win_outweighs",
    lesson="10",
    parameters=("board", "depth"),
    cases=_narrow_searches,
    right=lambda board, depth: [_guessing(board, depth)],
    why=_why_guessed,
    tidy=_any_large_win,
    step_cost=3.6,
    originals=[look_ahead],
    mistakes=[
        Mistake.like(
            "a guess can outweigh a win",
            "a won game is worth so little that a good guess could beat it.",
            *(partial(_guessing, win=win) for win in (1, 2, 5, 10, 20, 50, 100, 200, 500, 999)),
        ),
        Mistake.like(
            "wrong side",
            "its guesses are for the wrong side. Whoever is to move, a high one is good for X.",
            partial(_guessing, sign=-1),
        ),
    ],
    hints=[
        "The call in the loop has to be to `guessing`, or the boards below are never guessed at.",
        "At depth 0, return your evaluation. What might that be? And what does a won game return?",
        "Multiply the score by a number that no guess can reach. A draw then stays 0.",
    ],
    answer=_win_outweighs_answer,
    reasoning="Facts and guesses go into the same `max`, so they need one scale, on which the "
    "best guess is still below a win.",
)

DEEPER = Question(
    name="deeper_is_better",
    text="Soon we will count the look-ahead player's mistakes on 3×3, at each depth from 1 to 6. "
    "Must each extra move of depth leave it with no more mistakes than before?",
    choices={
        "Yes: it sees all that it saw before, and more": "It sees more wins and losses. But it "
        "makes its guesses on other boards, and those may fool it where the old ones did not.",
        "No: until it sees the end, a deeper guess is still a guess": "Deeper is usually better, "
        "but nothing guarantees it. Look out for the exception.",
        "No: depth makes no difference once there is an evaluation": "An evaluation is only "
        "a guess. A search that reaches a win or a loss knows better.",
    },
    right=1,
)
