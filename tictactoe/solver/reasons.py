"""Put the perfect player's reason for a move into words."""

from math import inf

from .._words import plural
from ..tokens import MARKS, Square
from .game_study import GameStudy, line_through
from .study import Study


def explain(study: Study | GameStudy, move: Square) -> tuple[str, tuple[Square, ...]]:
    """One sentence on why, and the squares that it is about."""
    board, me, you = study.board, MARKS[study.me], MARKS[study.you]
    if line := line_through(board, move, study.me):
        return f"{me} completes a line and wins.", line
    blocks = study.blocks(move)
    squares = line_through(board, move, study.you) or (move,)
    winner = study.winner_after(move)
    more = study.length
    if more and winner == study.me:
        more -= 1  # the move that is being explained is made by the time that anybody reads this
    when = f" in {plural(more, 'more move')}" if more else ""
    if winner and study.proven and board.play(*move).is_over:
        ending = "This move wins" if winner == study.me else "Every move loses"
        return f"{ending} the game for {me}.", squares
    if winner == study.me:
        return f"{me} wins{when or ' from here'}, whatever {you} does.", squares
    if winner == study.you and (study.proven or blocks):
        plan = f"but {me} blocks anyway" if blocks else f"so {me} plays for time"
        return f"{you} can force a win{when}, {plan}.", squares
    if study.proven and blocks:
        return f"{me} has to block, and best play from here is a draw.", squares
    if study.proven:
        return "Best play from here is a draw.", squares
    if blocks:
        return f"{me} has to block, but time ran out, so the result is unproven.", squares
    return f"Time ran out, so this move is {me}'s best guess: it is unproven.", squares
