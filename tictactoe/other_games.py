"""Wins and threats in a game with its own rules, such as Connect Four.

There a line may not win, and an empty square may be out of reach. So nothing is read off the
lines: each move is tried, and the board is asked who has won. Plain tic-tac-toe needs none of this.
"""

from .board import Board, changed_rules, has_plain_rules
from .tokens import Square
from .trees import children, legal_moves


def open_squares(board: Board) -> tuple[Square, ...]:
    """The squares that a rule may choose: any empty one or, in another game, only a legal move."""
    return board.empty_squares if has_plain_rules(board) else legal_moves(board)


def after_move(board: Board, move: Square, token: int) -> Board:
    """The board after `token` takes a square. Out of turn, that move can only be imagined."""
    i, j = move
    if token == board.turn and not board.is_over and "play" in changed_rules(board):
        return board.play(i, j)
    return board.place(i, j, token)


def winning_moves(board: Board, token: int) -> list[Square]:
    """The moves that would win for `token`, in reading order."""
    changed = changed_rules(board)
    # An imagined move misleads if real moves do something else, or if the turn decides who wins.
    may_mislead = token != board.turn and ("play" in changed or {"turn", "winner"} <= changed)
    wins = []
    for move in sorted(legal_moves(board)):
        if after_move(board, move, token).winner != token:
            continue
        if not may_mislead or _wins_as_a_reply(board, move, token):
            wins.append(move)
    return wins


def _wins_as_a_reply(board: Board, move: Square, token: int) -> bool:
    """Is there a real game from here in which `token` moves second, and wins with this move?"""
    for child in children(board):
        can_reply = child.turn == token and move in legal_moves(child)
        if can_reply and child.play(*move).winner == token:
            return True
    return False


def threats_by_trying(board: Board, token: int) -> dict[Square, set[Square]]:
    """For each move that makes a new threat, the squares on which `token` could then win."""
    old = set(winning_moves(board, token))
    threats = {}
    for move in legal_moves(board):
        new = set(winning_moves(after_move(board, move, token), token)) - old
        if new:
            threats[move] = new
    return threats
