"""Figures of random games: their averages, and the tree that they grow."""

from itertools import accumulate
from random import Random

from .._arguments import check_count
from .._drawing.palette import BLUE, FAINT, GREEN, GRID, INK, MUTED, ORANGE, PAPER, VALUE_TINTS
from .._drawing.svg import Overlay, describe
from .._drawing.tree_layout import check_drawable, spread
from .._words import plural
from ..board import Board
from ..montecarlo import playout
from ..search import score
from ..tokens import MARKS, ONE, Square
from ..tracing.simulations import Stage
from ..trees import average_of
from .boards import show_board
from .guesses import show_score
from .picture import WIDTH, Picture, default_style
from .sheet import Sheet, draw_board
from .trees import Look, draw_branch, draw_node

_COLOURS = (BLUE, ORANGE, GREEN, INK)
_ASIDE = 150  # pixels at the right of a tree, for the end of the random game


@default_style
def settling(board: Board, moves: list[Square], games: int = 2000, seed: int = 0) -> Picture:
    """The average score after each of up to four moves, as random games are added."""
    check_drawable(board)
    check_count("games", games, least=10)
    if not 1 <= len(moves) <= len(_COLOURS):
        raise ValueError(f"Give a list of 1 to {len(_COLOURS)} moves, not {len(moves)}.")
    children = {(i, j): board.play(i, j) for i, j in moves}
    limits = {move: float(average_of(child)) for move, child in children.items()}
    alt = ", ".join(f"{move} settles at {limit:.2f}" for move, limit in limits.items())
    best = (max if board.turn == ONE else min)(limits, key=limits.__getitem__)
    title = f"The averages settle, and {MARKS[board.turn]}'s best average is at {best}"
    picture, dice = Picture(title, f"{describe(board)} {alt}.", 370), Random(seed)
    cells = picture.cells(1, 2, (56, 144, 56, 34), width_ratios=(1, 3.2), wspace=0.32)
    small, axes = picture.add_subplot(cells[0]), picture.add_subplot(cells[1])
    show_board(small, board, Overlay(labels=dict(zip(children, "abcd", strict=False))))
    small.set_xlabel(f"{MARKS[board.turn]} to move", size=15, color=INK)
    shown = sorted({round(games ** (n / 120)) for n in range(121)})
    height = -1.0  # of the last label, which the next has to clear
    for move in sorted(limits, key=limits.__getitem__):
        n = list(children).index(move)
        totals = [0, *accumulate(playout(children[move], dice) for _ in range(games))]
        axes.plot(shown, [totals[count] / count for count in shown], color=_COLOURS[n], lw=2)
        axes.axhline(limits[move], color=_COLOURS[n], linestyle=":", lw=1.2)
        height = max(limits[move], height + 0.15)
        label = f"{'abcd'[n]} {move}: {show_score(limits[move])}"
        axes.text(games * 1.1, height, label, size=15, color=_COLOURS[n], va="center")
    ticks = [10**power for power in range(len(str(games)))]
    axes.set(xscale="log", xlim=(1, games), ylim=(-1.05, 1.05))
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.set_yticks([-1, 0, 1], ["−1", "0", "+1"])
    axes.minorticks_off()
    axes.grid(color=FAINT)
    axes.tick_params(length=0, labelsize=13, labelcolor=MUTED)
    axes.set_xlabel("random games after each move", size=14, color=MUTED)
    axes.set_ylabel("average score for X", size=14, color=MUTED)
    axes.spines[:].set_color(GRID)
    return picture


@default_style
def stage_picture(board: Board, stage: Stage, last: Stage) -> Picture:
    """The tree after one phase. Each board stands where it will at the end, so that none moves."""
    laid = spread(board, lambda up, _: sorted(r[-1] for r in last.tree if r and r[:-1] == up))
    spots = {spot.route: spot for spot in laid}
    count, levels = max(spot.column for spot in laid) + 1, max(map(len, last.tree)) + 1
    pitch = min(110, (WIDTH - _ASIDE - 16) / count)
    size = min(pitch - 8, 54 if levels <= 3 else 44)
    title = f"Simulation {stage.simulation}: {stage.phase}"
    alt = f"A tree of {plural(len(stage.tree), 'board')}. At the top: {describe(board)}"
    picture = Sheet(title, alt, 40 + (size + 32) * max(levels, 3))
    centres = {
        route: (16 + pitch * (spot.column + 0.5), 44 + (size + 32) * len(route) + size / 2)
        for route, spot in spots.items()
    }
    for route, (visits, total) in stage.tree.items():
        on_path = route == stage.route[: len(route)]
        is_news = on_path and stage.phase == "Back up" and stage.ending
        tint = VALUE_TINTS[score(stage.ending)] if stage.ending and is_news else PAPER
        look = Look(
            f"{show_score(total)}/{visits}", tint, chosen=on_path, current=route == stage.route
        )
        if route:
            draw_branch(picture, centres[route[:-1]], centres[route], size, look)
        draw_node(picture, spots[route], centres[route], size, look)
    if stage.ending:
        x = WIDTH - _ASIDE / 2
        picture.write((x, 76), "The random\ngame's end", 14)
        draw_board(picture, stage.ending, (x, 150), 96, Overlay())
        picture.write((x, 216), f"score {show_score(score(stage.ending))}", 16, weight="bold")
    key = "Under each board: total score for X / visits"
    picture.write((WIDTH - 16, 22), key, 14, MUTED, ha="right")
    return picture
