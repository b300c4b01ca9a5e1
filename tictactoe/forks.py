"""Forks, and the longer list of rules that never loses on 3×3."""

from .board import Board, has_plain_rules
from .other_games import after_move, open_squares, threats_by_trying, winning_moves
from .priorities import BLOCK, CENTRE, FIRST_EMPTY, WIN
from .rules import Explanation, Rule, RulePlayer
from .tokens import EMPTY, MARKS, Square, other


def gaps_in_lines(board: Board, token: int) -> list[list[Square]]:
    """For each line that the opponent has not spoilt, the squares that `token` still needs.

    The lesson finds threats by trying every square. Reading them off the lines is quicker.

    >>> gaps_in_lines(Board("XXO/.O./..."), 1)
    [[(1, 0), (2, 0)], [(2, 0), (2, 1), (2, 2)]]
    """
    found = []
    for line in board.lines:
        gaps = []
        for i, j in line:
            if board.grid[i][j] == EMPTY:
                gaps.append((i, j))
            elif board.grid[i][j] != token:
                break
        else:  # there was no break, so the opponent has no mark in this line
            found.append(gaps)
    return found


def winning_squares(board: Board, token: int) -> list[Square]:
    """The threats: every square that would complete a line for `token`, in reading order."""
    if not has_plain_rules(board):  # another game, such as Connect Four
        return winning_moves(board, token)
    threats = set()  # a set holds a square only once, even if it completes two lines
    for gaps in gaps_in_lines(board, token):
        if len(gaps) == 1:
            threats.add(gaps[0])
    return sorted(threats)


def threats_by_move(board: Board, token: int) -> dict[Square, set[Square]]:
    """For each move that makes a threat, the squares on which `token` could then win."""
    if not has_plain_rules(board):
        return threats_by_trying(board, token)
    threats: dict[Square, set[Square]] = {}
    for gaps in gaps_in_lines(board, token):
        if len(gaps) == 2:  # take either gap, and the other one is a threat
            first, second = gaps
            for move, threat in [(first, second), (second, first)]:
                if move not in threats:
                    threats[move] = set()
                threats[move].add(threat)
    return threats


def fork_squares(board: Board, token: int) -> list[Square]:
    """The moves that make two new threats at once, in reading order.

    >>> fork_squares(Board("XO./.O./.X."), 1)
    [(2, 0)]
    """
    threats = threats_by_move(board, token)
    forks = []
    for move in sorted(threats):
        if len(threats[move]) >= 2:
            forks.append(move)
    return forks


def fork(board: Board, token: int) -> Square | None:
    """The first move that makes a fork, if there is one."""
    forks = fork_squares(board, token)
    return forks[0] if forks else None


def take_fork_square(board: Board, token: int) -> Square | None:
    """Sit on the opponent's fork square. That fails when the opponent has two."""
    return fork(board, other(token))


def stop_forks(board: Board, token: int) -> Square | None:
    """If the opponent could fork, a move that leaves no fork, or no time to play one."""
    danger = fork_squares(board, other(token))
    if not danger:
        return None
    threats = threats_by_move(board, token)
    the_rest = [move for move in open_squares(board) if move not in danger]
    for move in danger + the_rest:
        forks = fork_squares(after_move(board, move, token), other(token))
        if move in threats:  # the opponent has to block, so only a fork that blocks matters
            forks = [square for square in forks if square in threats[move]]
        if not forks:
            return move
    return None


# The reasons that a game shows. Each gives a sentence, and the squares to point at.


def _explain_fork(board: Board, token: int, move: Square) -> Explanation:
    wins = sorted(threats_by_move(board, token)[move])
    where = " and at ".join(str(square) for square in wins)
    return f"{move} lets {MARKS[token]} threaten to win at {where}.", (move, *wins)


def _explain_take_fork_square(board: Board, token: int, move: Square) -> Explanation:
    _sentence, squares = _explain_fork(board, other(token), move)
    return f"{MARKS[other(token)]} would fork at {move}.", squares


def _explain_stop_forks(board: Board, token: int, move: Square) -> Explanation:
    opponent = MARKS[other(token)]
    danger = fork_squares(board, other(token))
    elsewhere = [square for square in danger if square != move]
    squares = (move, *elsewhere)
    if fork_squares(after_move(board, move, token), other(token)):
        reply = min(threats_by_move(board, token)[move])
        return f"{move} makes {opponent} block at {reply}, with no time to fork.", squares
    return f"{opponent} could fork at {danger[0]}, and {move} spoils that.", squares


FORK = Rule("Fork", fork, _explain_fork)
TAKE_FORK_SQUARE = Rule("Take fork square", take_fork_square, _explain_take_fork_square)
STOP_FORKS = Rule("Stop forks", stop_forks, _explain_stop_forks)

unbeatable_move = RulePlayer(
    [WIN, BLOCK, FORK, STOP_FORKS, CENTRE, FIRST_EMPTY], "the unbeatable rules"
)
