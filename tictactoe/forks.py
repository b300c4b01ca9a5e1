"""Forks, and the longer list of rules that never loses on 3×3."""

from collections import defaultdict

from .board import Board, has_plain_rules, open_squares
from .priorities import BLOCK, CENTRE, FIRST_EMPTY, WIN
from .rules import Explanation, Rule, RulePlayer
from .tokens import EMPTY, MARKS, Square, other
from .wincheck import winning_moves


def winning_squares(board: Board, token: int) -> list[Square]:
    """The threats: every square that would complete a line for `token`, in reading order."""
    if not has_plain_rules(board):
        return sorted(winning_moves(board, token))
    found = set()
    for line in board.lines:
        gaps = [(i, j) for i, j in line if board.grid[i][j] != token]
        if len(gaps) == 1 and board.get(*gaps[0]) == EMPTY:
            found.add(gaps[0])
    return sorted(found)


def threats_by_move(board: Board, token: int) -> dict[Square, set[Square]]:
    """For each move that makes a threat, the squares on which `token` could then win."""
    if not has_plain_rules(board):
        return _threats_by_trying(board, token)
    threats = defaultdict(set)
    for line in board.lines:
        missing = [square for square in line if board.get(*square) != token]
        if len(missing) == 2 and all(board.get(*square) == EMPTY for square in missing):
            first, second = missing
            threats[first].add(second)
            threats[second].add(first)
    return dict(threats)


def _threats_by_trying(board: Board, token: int) -> dict[Square, set[Square]]:
    """In another game a line may not win, or its last square may be out of reach."""
    old = set(winning_moves(board, token))
    new = {m: set(winning_moves(board.place(*m, token), token)) - old for m in open_squares(board)}
    return {move: wins for move, wins in new.items() if wins}


def fork_squares(board: Board, token: int) -> list[Square]:
    """The moves that make two new threats at once, in reading order.

    >>> fork_squares(Board("XO./.O./.X."), 1)
    [(2, 0)]
    """
    return sorted(move for move, wins in threats_by_move(board, token).items() if len(wins) >= 2)


def fork(board: Board, token: int) -> Square | None:
    return min(fork_squares(board, token), default=None)


def take_fork_square(board: Board, token: int) -> Square | None:
    """Sit on the opponent's fork square. That fails when the opponent has two."""
    return fork(board, other(token))


def stop_forks(board: Board, token: int) -> Square | None:
    """If the opponent could fork, a move that leaves no fork, or no time to play one."""
    danger = fork_squares(board, other(token))
    if not danger:
        return None
    threats = threats_by_move(board, token)
    for move in dict.fromkeys([*danger, *open_squares(board)]):
        forks = set(fork_squares(board.place(*move, token), other(token)))
        replies = threats.get(move, forks)  # a threat of ours leaves only the block as a reply
        if not forks & replies:
            return move
    return None


def _explain_fork(board: Board, token: int, move: Square) -> Explanation:
    wins = sorted(threats_by_move(board, token)[move])
    where = " and at ".join(map(str, wins))
    return f"{move} lets {MARKS[token]} threaten to win at {where}.", (move, *wins)


def _explain_take_fork_square(board: Board, token: int, move: Square) -> Explanation:
    squares = _explain_fork(board, other(token), move)[1]
    return f"{MARKS[other(token)]} would fork at {move}.", squares


def _explain_stop_forks(board: Board, token: int, move: Square) -> Explanation:
    opponent, danger = MARKS[other(token)], fork_squares(board, other(token))
    squares = tuple(dict.fromkeys([move, *danger]))
    if fork_squares(board.place(*move, token), other(token)):
        reply = min(threats_by_move(board, token)[move])
        return f"{move} makes {opponent} block at {reply}, with no time to fork.", squares
    return f"{opponent} could fork at {danger[0]}, and {move} spoils that.", squares


FORK = Rule("Fork", fork, _explain_fork)
TAKE_FORK_SQUARE = Rule("Take fork square", take_fork_square, _explain_take_fork_square)
STOP_FORKS = Rule("Stop forks", stop_forks, _explain_stop_forks)

unbeatable_move = RulePlayer(
    [WIN, BLOCK, FORK, STOP_FORKS, CENTRE, FIRST_EMPTY], "the unbeatable rules"
)
