"""Figures of what moves are worth."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from .._arguments import as_player
from .._drawing.palette import MUTED, VALUE_MEANINGS, VALUE_TEXTS, VALUE_TINTS
from .._drawing.svg import Overlay, describe
from ..analysis import unfinished_positions
from ..board import Board
from ..players import Player, legal_move, name_of
from ..solver.perfect import move_values
from ..solver.position import check_reachable
from ..tokens import MARKS, ONE, Square
from ..trees import value_of
from .boards import draw_board
from .charts import heat
from .picture import Picture


def value_overlay(values: Mapping[Square, int | None]) -> Overlay:
    tints = {square: VALUE_TINTS[value] for square, value in values.items()}
    return Overlay(tints, {square: VALUE_TEXTS[value] for square, value in values.items()})


def value_map(board: Board, values: Mapping[Square, int | None] | None = None) -> Picture:
    """The value for X after each move. They are solved for, unless given."""
    check_reachable(board)
    values = move_values(board) if values is None else values
    counts, wish = Counter(values.values()), 1 if board.turn == ONE else -1
    title = (
        f"{MARKS[board.turn]} to move. Moves that win: {counts[wish]}, "
        f"draw: {counts[0]}, lose: {counts[-wish]}"
    )
    listed = ", ".join(f"{square}: {VALUE_TEXTS[value]}" for square, value in values.items())
    size = min(420, max(180, 36 * max(board.rows, board.cols)))
    picture = Picture(title, f"{describe(board)} {listed}.", size + 66, 560 if size < 300 else 700)
    draw_board(picture, board, (20 + size / 2, 48 + size / 2), size, value_overlay(values))
    picture.write((size + 50, 62), "With best play after it:", 14, MUTED, ha="left")
    for n, value in enumerate(v for v in VALUE_MEANINGS if v is not None or counts[None]):
        y = 96 + 34 * n
        picture.box((size + 50, y - 13), 36, 26, VALUE_TINTS[value], ec=MUTED, lw=0.5)
        picture.write((size + 68, y), VALUE_TEXTS[value], 15)
        picture.write((size + 96, y), VALUE_MEANINGS[value], 15, ha="left")
    return picture


def mistake_map(player: Player) -> Picture:
    """Where a player's move worsens the value of a 3×3 position, with the earliest examples."""
    choose, boards = as_player(player), unfinished_positions()
    chosen = {board: legal_move(board, choose(board)) for board in boards}
    slips = {b: move for b, move in chosen.items() if value_of(b.play(*move)) != value_of(b)}
    counts = Counter(slips.values())
    title = f"Moves by {name_of(player)} worsen {len(slips):,} of {len(boards):,} positions"
    alt = ", ".join(f"{count} at {square}" for square, count in sorted(counts.items()))
    picture = Picture(title, f"Wrong moves: {alt or 'none'}.", 262)
    draw_board(picture, Board(), (105, 125), 150, heat(counts, max(counts.values(), default=1)))
    picture.write((105, 210), "wrong moves,\nby the square played", va="top")
    for n, (board, move) in enumerate(list(slips.items())[:3]):
        values = {square: value_of(board.play(*square)) for square in board.moves}
        overlay = replace(value_overlay(values), outlines=[move])
        before, after = VALUE_TEXTS[value_of(board)], VALUE_TEXTS[values[move]]
        draw_board(picture, board, (350 + 190 * n, 125), 150, overlay)
        caption = f"{MARKS[board.turn]} plays {move}:\n{before} becomes {after}"
        picture.write((350 + 190 * n, 210), caption, va="top")
    return picture
