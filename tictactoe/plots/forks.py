"""A figure of when a fork can be played."""

from .._drawing.palette import ORANGE_TINT
from .._drawing.svg import Overlay, describe
from ..board import Board
from ..forks import fork_squares, winning_squares
from ..tokens import MARKS, other
from .boards import Captioned, strip
from .picture import Picture, default_style


@default_style
def fork_chances(board: Board, *more: Board) -> Picture:
    """For the side to move on each board: its fork squares, and whether it is free to play one."""
    panels = [_panel(each) for each in (board, *more)]
    alt = " ".join(f"{describe(each)} {' '.join(text.split())}" for each, _, text in panels)
    title = "A fork (F) can be played unless a threat (!) has to be blocked elsewhere"
    return strip(title, alt, panels, per_row=3, largest=180)


def _panel(board: Board) -> Captioned:
    mark = MARKS[board.turn]
    if board.is_over or winning_squares(board, board.turn):
        raise ValueError(f"{mark} has no use for a fork on {board!r}: it is over, or {mark} wins.")
    forks, blocks = fork_squares(board, board.turn), winning_squares(board, other(board.turn))
    if len(blocks) > 1:
        caption = f"{mark} cannot block\nevery threat."
    elif blocks:
        caption = (
            f"{mark} must block {blocks[0]},\nwhich is {'a' if blocks[0] in forks else 'no'} fork."
        )
    else:
        ending = f"can fork at {forks[0]}" if forks else "has no fork"
        caption = f"{mark} need not block,\nand {ending}."
    labels = dict.fromkeys(blocks, "!")
    labels |= {square: "F!" if square in blocks else "F" for square in forks}
    return board, Overlay(dict.fromkeys(blocks, ORANGE_TINT), labels), caption
