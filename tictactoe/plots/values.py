"""Figures of what moves are worth."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from .._drawing.palette import VALUE_MEANINGS, VALUE_TEXTS, VALUE_TINTS
from .._drawing.svg import describe, value_overlay
from ..analysis import unfinished_positions
from ..analysis.contestant import Contestant
from ..board import Board
from ..players import Player, name_of
from ..solver.perfect import move_values
from ..solver.position import check_reachable
from ..tokens import MARKS, ONE, Square
from ..trees import value_of
from .boards import board_and_table, heat, strip
from .picture import Picture, default_style


@default_style
def value_map(board: Board, values: Mapping[Square, int | None] | None = None) -> Picture:
    """The value for X after each move. They are solved for, unless given."""
    check_reachable(board)
    values = move_values(board) if values is None else values
    counts, wish = Counter(values.values()), 1 if board.turn == ONE else -1
    title = (
        f"{MARKS[board.turn]} to move. Moves that win: {counts[wish]}, "
        f"draw: {counts[0]}, lose: {counts[-wish]}"
    )
    if counts[None]:
        title += f", not proved: {counts[None]}"
    if board.is_over:
        title = "The game is over, so there is no move to value"
    listed = ", ".join(f"{square}: {VALUE_TEXTS[value]}" for square, value in values.items())
    shown = [value for value in VALUE_MEANINGS if value is not None or counts[None]]
    key = [(VALUE_MEANINGS[value], VALUE_TEXTS[value], VALUE_TINTS[value]) for value in shown]
    note = "Each number is the result of that move, with best play after it."
    alt = f"{describe(board)} {listed}."
    return board_and_table(title, alt, board, value_overlay(values), key, note)


@default_style
def mistake_map(player: Player) -> Picture:
    """Where a player's move worsens the value of a 3×3 position, with the earliest examples."""
    contestant, boards = Contestant(player), unfinished_positions()
    # Late positions have small budgets, so starting with them stops an endless loop soonest.
    chosen = {board: contestant.move(board) for board in reversed(boards)}
    slips = {
        b: move for b, move in reversed(chosen.items()) if value_of(b.play(*move)) != value_of(b)
    }
    counts = Counter(slips.values())
    title = f"Moves by {name_of(player)} worsen {len(slips):,} of {len(boards):,} positions"
    alt = ", ".join(f"{count} at {square}" for square, count in sorted(counts.items()))
    overlay = heat(counts, max(counts.values(), default=1))
    panels = [(Board(), overlay, "wrong moves,\nby the square played")]
    for board, move in list(slips.items())[:3]:
        values = {square: value_of(board.play(*square)) for square in board.moves}
        before, after = VALUE_TEXTS[value_of(board)], VALUE_TEXTS[values[move]]
        caption = f"{MARKS[board.turn]} plays {move}:\n{before} becomes {after}"
        panels.append((board, replace(value_overlay(values), outlines=[move]), caption))
    return strip(title, f"Wrong moves: {alt or 'none'}.", panels)
