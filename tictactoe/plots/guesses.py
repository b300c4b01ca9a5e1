"""Figures of a search that cannot see the end, and of how well its guesses do."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from .._arguments import check_board
from .._drawing.palette import BLUE, FAINT, GRID, INK, MUTED, ORANGE, VALUE_TINTS, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from .._guard.guard import guarded
from ..analysis.contestant import FRIENDLY_STEPS
from ..analysis.records import Results
from ..board import Board
from ..lookahead import SURE_WIN, Evaluation, lookahead_player, open_lines
from ..tokens import MARKS, Line, Square
from .boards import show_board, strip
from .charts import labelled_bars
from .picture import Picture, default_style
from .sheet import Sheet, draw_board

_CELL = 44  # pixels


@default_style
def line_worths(board: Board, worths: Mapping[Line, int]) -> Picture:
    """The same board once for each line, with what the line is worth to X."""
    panels = [
        (board, Overlay(dict.fromkeys(line, YELLOW_TINT)), f"worth {show_score(worth)}")
        for line, worth in worths.items()
    ]
    alt = "; ".join(f"{line[0]} to {line[-1]}: {worth}" for line, worth in worths.items())
    title = "A line counts for a player only if the other has no mark in it"
    return strip(title, f"{describe(board)} {alt}.", panels, per_row=4, largest=200)


def show_score(number: float) -> str:
    """A score for X. A forced win is two words, one above the other."""
    if abs(number) >= SURE_WIN:
        return "X\nwins" if number > 0 else "O\nwins"
    return f"{round(number, 2):+g}".replace("-", "−") if number else "0"


@default_style
def column_scores(
    board: Board, depths: Sequence[int], evaluate: Evaluation = open_lines
) -> Picture:
    """Beneath each column of a Connect Four board, its score for X at each depth."""
    check_board(board)
    if board.is_over or not depths or len({j for _, j in board.moves}) < len(board.moves):
        raise ValueError("This needs some depths, and an unfinished board with one move a column.")
    guess = guarded(evaluate, FRIENDLY_STEPS) if callable(evaluate) else evaluate
    decisions = {depth: lookahead_player(depth, guess).decide(board) for depth in depths}
    picks = [(depth, each.move[1]) for depth, each in decisions.items() if each.move]
    title = f"{MARKS[board.turn]} picks column {picks[-1][1]}"
    if len(picks) > 1:
        title += " at every depth shown"
    if all(len(set(each.scores.values())) == 1 for each in decisions.values()):
        title = "Every column has the same score"
    for (_, before), (depth, after) in pairwise(picks):
        if before != after:
            title = (
                f"At depth {depth}, {MARKS[board.turn]} leaves column {before} for column {after}"
            )
    alt = " ".join(f"Depth {depth} picks column {column}." for depth, column in picks)
    left, width, below = 110, _CELL * board.cols, 82 + _CELL * board.rows
    picture = Sheet(title, f"{describe(board)} {alt}", below + 40 * len(picks) + 44, width + 240)
    middle = left + width / 2, 64 + _CELL * board.rows / 2
    draw_board(picture, board, middle, _CELL * max(board.rows, board.cols), Overlay())
    for j in range(board.cols):
        picture.write((left + _CELL * (j + 0.5), 54), str(j), 14, MUTED)
    for n, (depth, decision) in enumerate(decisions.items()):
        top = below + 40 * n
        picture.write((left - 12, top + 20), f"depth {depth}", 16, ha="right")
        for move, value in decision.scores.items():
            x, is_sure = left + _CELL * move[1], abs(value) >= SURE_WIN
            tint = VALUE_TINTS[(1 if value > 0 else -1) if is_sure else 0]
            edge = {"ec": INK, "lw": 3, "zorder": 5} if move == decision.move else {"ec": GRID}
            picture.box((x, top), _CELL, 40, tint, **edge)
            text = show_score(value)
            picture.write((x + _CELL / 2, top + 20), text, min(16, 72 / len(text)))
    picture.footnote("Scores are for X. The choice is outlined; ties go to the middle.", MUTED)
    return picture


@default_style
def labelled_moves(title: str, board: Board, labels: Mapping[Square, str], move: Square) -> Picture:
    """A number on each move that a player weighed, with its choice outlined."""
    alt = ", ".join(f"{square}: {label}" for square, label in labels.items())
    picture = Picture(title, f"{describe(board)} {alt}.", 360, 480)
    axes = picture.add_subplot(picture.cells(1, 1, (64, 16, 12, 30))[0])
    show_board(axes, board, Overlay({move: YELLOW_TINT}, labels, outlines=[move]))
    return picture


@default_style
def mistakes_chart(counts: Mapping[str, int | Sequence[int]], title: str = "") -> Picture:
    """Each player's mistakes. A list holds one count for each seed, and each is drawn as a dot."""
    runs = {label: [n] if isinstance(n, int) else list(n) for label, n in counts.items()}
    if not runs or not all(runs.values()):
        raise ValueError("A chart needs at least one bar, and a count for each.")
    means = {label: round(fmean(run), 1) if run[1:] else run[0] for label, run in runs.items()}
    picture, axes = labelled_bars(title or "Mistakes, against the exact answer", means, [], ORANGE)
    for n, run in enumerate(runs.values()):
        if run[1:]:
            axes.plot(run, [n] * len(run), "o", color=INK, mec="white", clip_on=False)
        text = str(run[0]) if min(run) == max(run) else f"{min(run)} to {max(run)}"
        axes.annotate(
            text, (max(run), n), (10, 0), textcoords="offset points", size=15, va="center"
        )
    axes.set(xticks=[], xlim=(0, 1.2 * max(1, *map(max, runs.values()))))
    return picture


@default_style
def match_chart(matches: Mapping[str, Results], title: str = "") -> Picture:
    """Each match's share of the points, and where a much longer match would probably end."""
    shares = {label: round(100 * each.share) for label, each in matches.items()}
    picture, axes = labelled_bars(
        title or "Share of the points, in per cent", shares, [], "#6fb4e3"
    )
    for n, each in enumerate(matches.values()):
        ends = [100 * end for end in each.interval]
        axes.plot(ends, [n, n], "|-", color=INK, lw=2, ms=10, mew=2)
        axes.text(104, n, repr(each), size=15, color=INK, va="center")
    axes.axvline(50, color=BLUE, linestyle="--", lw=1)
    axes.set(xlim=(0, 145), axisbelow=True)
    axes.set_xticks([0, 25, 50, 75, 100], ["0%", "25%", "level", "75%", "100%"])
    axes.grid(axis="x", color=FAINT)
    key = "Share of the points. Black line: where a much longer match would probably end."
    axes.set_xlabel(key, size=13, color=MUTED, loc="left")
    return picture
