"""Figures for the ideas that tame a large search, and for what the solver then finds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .._drawing.palette import BLUE_TINT, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from ..board import Board
from ..forks import winning_squares
from ..search import mirror_images
from ..tokens import MARKS, Square, other
from ..trees import legal_moves
from .boards import heat, strip
from .picture import Picture, default_style


@default_style
def symmetries(board: Board) -> Picture:
    """The different boards that are this one, turned or flipped."""
    images = list(dict.fromkeys(mirror_images(board)))
    title = f"These {len(images)} boards are one position, turned or flipped"
    if len(images) == 1:
        title = "No known symmetry of this game gives a different board"
    return strip(title, describe(board), [(image, Overlay(), "") for image in images], 4, 120)


@default_style
def forced_line(board: Board, moves: Sequence[Square]) -> Picture:
    """A run of moves, marking those in which the player had no choice but to block."""
    title = "No move here answers a threat"
    panels = [(board, Overlay(), f"{MARKS[board.turn]} to move")]
    for i, j in moves:
        blocks = winning_squares(board, other(board.turn))
        caption = f"{MARKS[board.turn]} {i, j}"
        if (i, j) in blocks and not winning_squares(board, board.turn):
            title = "A threat leaves only one move worth searching"
            forced = f"forced: 1 of {len(board.moves)}"
            caption += "\n" + (forced if len(blocks) == 1 else "too late: a fork")
        board = board.play(i, j)
        panels.append((board, Overlay({(i, j): YELLOW_TINT}), caption))
    alt = "; ".join(caption.replace("\n", ", ") for _, _, caption in panels)
    return strip(title, f"{alt}.", panels, per_row=6)


@default_style
def square_scores(board: Board, scores: Mapping[Square, int]) -> Picture:
    """A score on each empty square, with the best legal move outlined."""
    playable = [square for square in scores if square in legal_moves(board)]
    if not playable:
        raise ValueError(f"None of the squares with a score is a legal move on {board!r}.")
    best = max(playable, key=scores.__getitem__)
    title = f"{best} scores highest, {scores[best]}, so try it first"
    overlay = replace(heat(scores, scores[best] or 1), outlines=[best])
    return strip(title, describe(board), [(board, overlay, "")], largest=260)


@default_style
def pairing(board: Board, pairs: Mapping[str, Sequence[Square]]) -> Picture:
    """Squares in lettered pairs, and two examples of a line that holds a whole pair."""
    labels = {square: letter for letter, pair in pairs.items() for square in pair}
    held = {
        line: letter for line in board.lines for letter, pair in pairs.items() if {*pair} <= {*line}
    }
    panels = [(board, Overlay(labels=labels), "the pairs")]
    for line, letter in list(held.items())[:2]:
        tints = dict.fromkeys(line, BLUE_TINT) | dict.fromkeys(pairs[letter], YELLOW_TINT)
        panels.append((board, Overlay(tints, labels), f"this line needs both of pair {letter}"))
    title = f"{len(held)} of the {len(board.lines)} lines hold both squares of a pair"
    alt = f"The squares are in {len(pairs)} pairs, marked by letters."
    return strip(title, alt, panels, largest=200)
