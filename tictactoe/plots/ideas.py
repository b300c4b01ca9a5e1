"""Figures for the ideas that tame a large search, and for what the solver then finds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .._drawing.palette import BLUE, BLUE_TINT, GRID, MUTED, VALUE_TINTS, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from ..board import Board
from ..forks import winning_squares
from ..search import mirror_images
from ..tokens import MARKS, Square, other
from .boards import draw_board, strip
from .charts import heat
from .picture import Picture


def symmetries(board: Board) -> Picture:
    """The different boards that are this one, turned or flipped."""
    images = list(dict.fromkeys(mirror_images(board)))
    title = f"These {len(images)} boards are one position, turned and flipped"
    return strip(title, describe(board), [(image, Overlay(), "") for image in images], per_row=8)[0]


def forced_line(board: Board, moves: Sequence[Square]) -> Picture:
    """A run of moves, marking those in which the player had no choice but to block."""
    panels = [(board, Overlay(), f"{MARKS[board.turn]} to move")]
    for move in moves:
        blocks = winning_squares(board, other(board.turn))
        caption = f"{MARKS[board.turn]} {move}"
        if move in blocks:
            caption += (
                f"\nforced: 1 of {len(board.moves)}" if len(blocks) == 1 else "\ntoo late: a fork"
            )
        board = board.play(*move)
        panels.append((board, Overlay({move: YELLOW_TINT}), caption))
    title = "A threat leaves only one move worth searching"
    alt = "; ".join(caption.replace("\n", ", ") for _, _, caption in panels)
    return strip(title, f"{alt}.", panels, per_row=6)[0]


def square_scores(board: Board, scores: Mapping[Square, int]) -> Picture:
    """A score on each empty square, with the best one outlined."""
    best = max(scores, key=scores.__getitem__)
    title = f"{best} scores highest, {scores[best]}, so try it first"
    picture = Picture(title, describe(board), 290, 480)
    overlay = replace(heat(scores, scores[best] or 1), outlines=[best])
    draw_board(picture, board, (240, 160), 230, overlay)
    return picture


def pairing(board: Board, pairs: Mapping[str, Sequence[Square]]) -> Picture:
    """Squares in lettered pairs, and two examples of a line that holds a whole pair."""
    labels = {square: letter for letter, pair in pairs.items() for square in pair}
    held = {
        line: letter for line in board.lines for letter, pair in pairs.items() if {*pair} <= {*line}
    }
    title = f"{len(held)} of the {len(board.lines)} lines hold both squares of a pair"
    picture = Picture(title, f"The squares are in {len(pairs)} pairs, marked by letters.", 290)
    draw_board(picture, board, (140, 146), 190, Overlay(labels=labels))
    picture.write((140, 252), "the pairs", va="top")
    for n, (line, letter) in enumerate(list(held.items())[:2]):
        tints = dict.fromkeys(line, BLUE_TINT) | dict.fromkeys(pairs[letter], YELLOW_TINT)
        draw_board(picture, board, (420 + 260 * n, 146), 190, Overlay(tints, labels))
        picture.write((420 + 260 * n, 252), f"this line needs both of pair {letter}", va="top")
    return picture


def winners_map(values: Mapping[tuple[int, int, int], int]) -> Picture:
    """Which empty boards X wins. The keys are (rows, cols, k); sizes left out stay blank."""
    ks = sorted({k for _, _, k in values})
    sides = range(min(min(size[:2]) for size in values), max(max(size[:2]) for size in values) + 1)
    wins = [size for size, value in values.items() if value == 1]
    title = f"X wins on {len(wins)} of {len(values)} sizes, counting 4×5 and 5×4 as one"
    alt = ", ".join(f"{rows}×{cols} k={k}" for rows, cols, k in wins)
    pitch = 820 / len(ks)
    cell = min(50, (pitch - 60) / len(sides))
    picture = Picture(title, f"X wins on {alt}.", 150 + cell * len(sides))
    for n, k in enumerate(ks):
        left, top = 62 + pitch * n, 112
        picture.write((left + cell * len(sides) / 2, 58), f"k = {k}", 16, weight="bold")
        picture.write((left + cell * len(sides) / 2, 82), "columns", 13, MUTED)
        picture.write((left - 34, top + cell * len(sides) / 2), "rows", 13, MUTED, rotation=90)
        for a, rows in enumerate(sides):
            picture.write((left + cell * (a + 0.5), top - 11), str(rows), 13, MUTED)
            picture.write((left - 12, top + cell * (a + 0.5)), str(rows), 13, MUTED)
            for b, cols in enumerate(sides):
                value = values.get((rows, cols, k), values.get((cols, rows, k)))
                x, y = left + cell * b, top + cell * a
                picture.box((x, y), cell, cell, VALUE_TINTS[value], ec=GRID, lw=0.7)
                word = {1: "X", 0: "draw", -1: "O", None: ""}[value]
                style = (17, BLUE, "bold") if value else (cell * 0.29, MUTED, "normal")
                picture.write((x + cell / 2, y + cell / 2), word, *style[:2], weight=style[2])
    picture.write(
        (16, 134 + cell * len(sides)),
        "A blank size was not solved, or has no room for a line of k.",
        13,
        MUTED,
        ha="left",
    )
    return picture
