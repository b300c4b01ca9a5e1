"""Figures of what a fork is, and of when one can be played."""

from .._drawing.palette import ORANGE_TINT, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from ..board import Board
from ..forks import fork, fork_squares, threats_by_move, winning_squares
from ..tokens import MARKS, other
from .boards import Captioned, strike, strip
from .picture import Picture, default_style


@default_style
def fork_story(board: Board) -> Picture:
    """The side to move forks, one threat is blocked, and the other one wins."""
    token, move = board.turn, fork(board, board.turn)
    if move is None or board.is_over:
        raise ValueError(f"{MARKS[token]} is to move and has no fork on {board!r}.")
    mark, opponent = MARKS[token], MARKS[other(token)]
    first, second, *_ = sorted(threats_by_move(board, token)[move])
    forked = board.place(*move, token)
    blocked = forked.place(*first, other(token))
    won = blocked.place(*second, token)
    if blocked.is_over or won.winner != token:
        raise ValueError(
            f"After the fork at {move} and a block at {first}, the game is already over."
        )
    threats = Overlay({move: YELLOW_TINT}, labels={first: "!", second: "!"})
    panels = [
        (board, Overlay(), f"{mark} to move"),
        (forked, threats, f"{mark} plays {move}:\ntwo threats at once"),
        (blocked, Overlay({first: YELLOW_TINT}, {second: "!"}), f"{opponent} blocks one"),
        (won, Overlay({second: YELLOW_TINT}), f"{mark} takes the other"),
    ]
    alt = f"{describe(board)} {mark} plays {move}, and threatens both {first} and {second}."
    picture = strip("A fork makes two threats, and only one can be blocked", alt, panels)
    for line in board.lines:
        gaps = [square for square in line if forked.get(*square) != token]
        if move in line and gaps in ([first], [second]):
            strike(picture.axes[1], line, alpha=0.3)
    return picture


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
