"""Mistakes in a win check of (board, token)."""

from collections import Counter
from functools import partial
from itertools import permutations

from ...board import Board, lines_of
from ...lines import DI, DIRECTION_NAMES, DJ, direction_of
from ...tokens import EMPTY, Line, Square, other
from ...tracing import trace
from ...tracing.steps import Step
from ..definitions import Behaviour, Mistake


def _only_says(answer: bool, behaviour: Behaviour) -> bool:
    """Is every wrong answer this one?"""
    return all(trial.got == answer and not trial.outcome.problem for trial in behaviour.wrong)


def _lines_never_seen(behaviour: Behaviour) -> set[Line]:
    """The lines that it is blind to, if that is all that is wrong with it."""
    if not _only_says(False, behaviour):
        return set()
    missed = {line for trial in behaviour.wrong for line in lines_of(*trial.case)}
    wins = [trial for trial in behaviour.trials if trial.got]
    return set() if any(missed.issuperset(lines_of(*trial.case)) for trial in wins) else missed


def _counts_empty_lines(behaviour: Behaviour) -> bool:
    if _only_says(False, behaviour):  # it meets the empty line first, and stops there
        missed = {line for trial in behaviour.wrong for line in lines_of(*trial.case)}
        return len(missed) > 1 and all(lines_of(t.board, EMPTY) for t in behaviour.wrong)
    return (
        _only_says(True, behaviour)
        and behaviour.wrong[0].board == Board()
        and all(lines_of(trial.board, EMPTY) or trial.board.winner for trial in behaviour.wrong)
    )


def _returns_at_first_miss(behaviour: Behaviour) -> bool:
    if _overwrites_a_flag(behaviour):
        return False
    missed, lines = _lines_never_seen(behaviour), set(Board().lines)
    seen = lines - missed
    if not seen:  # always False: did it give up after a look or two?
        steps = trace(behaviour.function, *behaviour.wrong[0].case).steps
        return 1 <= sum(len(step.reads) for step in steps) <= 4
    firsts = {line for line in lines if line[0] == (0, 0) and direction_of(line) in (1, 3)}
    diagonals = {line for line in lines if direction_of(line) in (0, 2)}
    if missed and seen & firsts and seen <= firsts | diagonals:
        return True
    return behaviour.acts_like(_from_first_mark_only)


def _overwrites_a_flag(behaviour: Behaviour) -> bool:
    """On the board that is shown, does it find the line and then forget it?"""
    if not _only_says(False, behaviour):
        return False
    board, token = behaviour.wrong[0].case
    steps = trace(behaviour.function, board, token).steps
    lost = {name for name in _ever_true(steps) if steps[-1].variables.get(name) == "False"}
    if not lost:
        return False
    line = lines_of(board, token)[0]
    near_misses = [trace(behaviour.function, _without(board, gap), token).steps for gap in line]
    if lost.difference(*map(_ever_true, near_misses)):
        return True
    # The flag starts out True for every line. Then only the line that is read last counts.
    seen = set(board.lines) - _lines_never_seen(behaviour)
    reads = [read.square for step in steps for read in step.reads]
    return len(seen) == 1 and len(set(reads)) > 3 and reads[-1] in seen.pop()


def _ever_true(steps: list[Step]) -> set[str]:
    return {name for step in steps for name, value in step.variables.items() if value == "True"}


def _without(board: Board, gap: Square) -> Board:
    grid = [list(row) for row in board.grid]
    grid[gap[0]][gap[1]] = EMPTY
    return Board(grid, k=board.k)


def _only_the_exact_line(board: Board, token: int) -> bool:
    marks = {square for square in board.squares if board.get(*square) == token}
    return any(marks == set(line) for line in board.lines)


def _one_diagonal_hides_the_other(behaviour: Behaviour) -> bool:
    """It misses only one diagonal, and only while it has a corner of the other."""
    diagonals = [line for line in Board().lines if direction_of(line) in (0, 2)]
    return (
        _only_says(False, behaviour)
        and not _lines_never_seen(behaviour)
        and any(
            all(
                lines_of(*trial.case) == [missed]
                and trial.case[1] in (trial.board.get(*first[0]), trial.board.get(*first[2]))
                for trial in behaviour.wrong
            )
            for first, missed in permutations(diagonals)
        )
    )


def _from_first_mark_only(board: Board, token: int) -> bool:
    first = next((square for square in board.squares if board.get(*square) == token), None)
    return any(line[0] == first for line in lines_of(board, token))


def _misses(d: int, behaviour: Behaviour) -> bool:
    if d not in map(direction_of, lines_of(*behaviour.wrong[0].case)):
        return False
    missed = _lines_never_seen(behaviour)
    blind_to = set(map(direction_of, missed))
    every_line = {line for trial in behaviour.trials for line in lines_of(*trial.case)}
    whole = {line for line in every_line if direction_of(line) in blind_to}
    return 0 < len(blind_to) < 4 and missed == whole


def _wraps(behaviour: Behaviour) -> bool:
    def has_wrapped_line(board: Board, token: int) -> bool:
        return any(
            all(
                board.get((i + DI[d] * n) % board.rows, (j + DJ[d] * n) % board.cols) == token
                for n in range(board.k)
            )
            for i, j in board.squares
            for d in range(4)
        )

    return _only_says(True, behaviour) and all(has_wrapped_line(*t.case) for t in behaviour.wrong)


def _counts_across_gaps(behaviour: Behaviour) -> bool:
    def has_k_on_a_ray(board: Board, token: int) -> bool:
        marks = [square for square in board.squares if board.get(*square) == token]
        rays = Counter((d, DJ[d] * i - DI[d] * j) for i, j in marks for d in range(4))
        return max(rays.values(), default=0) >= board.k

    return _only_says(True, behaviour) and all(has_k_on_a_ray(*t.case) for t in behaviour.wrong)


def _scan_does_not_fit(behaviour: Behaviour) -> bool:
    boards = [trial.board for trial in behaviour.wrong]
    raised = [trial.outcome.problem for trial in behaviour.wrong if trial.outcome.problem]
    if not all(isinstance(problem.error, IndexError) for problem in raised):
        return False
    if all(board.rows != board.cols for board in boards):
        return True
    missed = _lines_never_seen(behaviour)
    return bool(missed) and all(max(map(max, line)) > 2 for line in missed)


def _ignores_token(board: Board, token: int) -> bool:
    return bool(lines_of(board, token) or lines_of(board, other(token)))


_KINDS = ("a rising diagonal", "a row", "a falling diagonal", "a column")
_MISSING_DIRECTIONS = [
    Mistake(
        "direction missing",
        f"it never finds {_KINDS[d]}, which runs {name}. Either those are left out, or the test "
        "for them can never be true.",
        partial(_misses, d),
    )
    for d, name in enumerate(DIRECTION_NAMES)
]
_WRAPS = Mistake(
    "wraps round",
    "a walk leaves the board and comes back on the far side, as a negative index does in "
    "`board.grid`. `board.get` gives EMPTY there instead.",
    _wraps,
)
_IGNORES_TOKEN = Mistake(
    "ignores the token",
    "it says True for anybody's line. Compare the squares with `token`.",
    lambda behaviour: behaviour.acts_like(_ignores_token),
)

_EXACT_LINE = Mistake(
    "exact line",
    "it only sees a line if the player has no other marks. Ask whether each square of the line is "
    "the player's, and not whether the marks equal the line.",
    lambda behaviour: behaviour.acts_like(_only_the_exact_line),
)
_FLAG_OVERWRITTEN = Mistake(
    "flag overwritten",
    "it finds the line, and the next line's verdict overwrites that. Return True as soon as a "
    "line is found.",
    _overwrites_a_flag,
)

ON_3_BY_3 = [
    _IGNORES_TOKEN,
    _EXACT_LINE,
    _FLAG_OVERWRITTEN,
    Mistake(
        "empty line",
        "three empty squares are equal to each other too, and it takes them for a line. "
        "Compare each square with `token`.",
        _counts_empty_lines,
    ),
    Mistake(
        "returns at the first miss",
        "it returns False from inside a loop, at the first line that fails. One line proves a "
        "win, but False is only known after every line has been tried.",
        _returns_at_first_miss,
    ),
    *_MISSING_DIRECTIONS,
    Mistake(
        "one diagonal",
        "once it has started on one diagonal, it never tries the other. Both pass through the "
        "centre, and each needs a test of its own.",
        _one_diagonal_hides_the_other,
    ),
    _WRAPS,
]

ON_ANY_SIZE = [
    _IGNORES_TOKEN,
    _EXACT_LINE,
    _FLAG_OVERWRITTEN,
    Mistake(
        "always three",
        "it looks for three in a line, whatever the board. Use `board.k`.",
        lambda behaviour: behaviour.acts_like(
            lambda b, token: bool(lines_of(Board(b, k=3), token))
        ),
    ),
    Mistake(
        "marks not adjacent",
        "it counts marks along a line even with a gap between them. Start the count again at a "
        "gap.",
        _counts_across_gaps,
    ),
    *_MISSING_DIRECTIONS,
    _WRAPS,
    Mistake(
        "scan does not fit",
        "its loops do not fit the board: rows and columns are swapped, or the scan stops short. "
        "`i` runs up to `board.rows`, and `j` up to `board.cols`.",
        _scan_does_not_fit,
    ),
]

DRAW_BEFORE_WIN = Mistake(
    "draw before win",
    "it calls a full board a draw before looking for a win. The ninth move can complete a line.",
    lambda behaviour: all(
        trial.board.winner and not trial.board.empty_squares and trial.got == "draw"
        for trial in behaviour.wrong
    ),
)
