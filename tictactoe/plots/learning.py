"""Figures of what a learner knows, and of how it improves."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from matplotlib.axes import Axes

from .._arguments import check_count
from .._drawing.palette import BLUE, FAINT, GREEN, GRID, INK, MUTED, ORANGE, VALUE_TINTS
from .._drawing.svg import Overlay, describe, value_overlay
from .._progress import counted
from .._standard_boards import standard
from .._training_checks import check_rate
from ..analysis import Game
from ..analysis.audits import chance_of_losing, count_losses
from ..analysis.contestant import Contestant
from ..board import Board
from ..learning import Matchboxes, SelfTaught, reward
from ..players import Player
from ..tokens import MARKS, Square
from ..trees import value_of
from .boards import Captioned, heat, strip
from .picture import Picture, default_style

Curves = Mapping[str, Sequence[Sequence[float]]]  # for each label, one line for each seed

_LOOKS = [(BLUE, "-"), (ORANGE, "--"), (GREEN, "-."), (INK, ":")]
_POINTS = 10  # on a line, after its first


def _box(
    machine: Matchboxes, board: Board, caption: str, drawn: Sequence[Square] = ()
) -> Captioned:
    beads = machine.beads(board)
    return board, replace(heat(beads, sum(beads.values())), outlines=drawn), caption


def labels_in_words(panels: Sequence[Captioned]) -> str:
    return " ".join(
        f"{describe(board)} {' '.join(caption.split())}: "
        + ", ".join(f"{label} at {square}" for square, label in overlay.labels.items())
        + "."
        for board, overlay, caption in panels
    )


@default_style
def open_boxes(machine: Matchboxes, board: Board, *more: Board) -> Picture:
    """The beads in the box for each of these boards."""
    panels = []
    for each in (board, *more):
        if each.is_over:
            raise ValueError(f"The game on {each!r} is over, so it has no box.")
        history = "it has learned here" if standard(each) in machine.boxes else "never used"
        panels.append(
            _box(machine, each, f"{sum(machine.beads(each).values()):,} beads\n{history}")
        )
    return strip(
        "The more beads a square has, the likelier it is", labels_in_words(panels), panels, 4
    )


@default_style
def bead_story(machine: Matchboxes, game: Game) -> Picture:
    """The boxes used in a game, before and after learning from it. The machine is not changed."""
    taught, change = deepcopy(machine), reward(game.boards[-1], game.start.turn)
    taught.learn(game)
    before, after = [], []
    for n, (board, move) in enumerate(zip(game.boards, game.moves, strict=False), start=1):
        if board.turn == game.start.turn and len(board.moves) > 1:
            before.append(_box(machine, board, f"move {n}, before", [move]))
            ran_out = not any(taught.boxes[standard(board)].values())
            after.append(_box(taught, board, "ran out: refilled" if ran_out else "after", [move]))
    if not before:
        raise ValueError("MENACE had no choice to make in this game, so it opened no box.")
    title = {
        3: "MENACE won, so each move that it played gains three beads",
        1: "A draw, so each move that MENACE played gains a bead",
        -1: "MENACE lost, so each move that it played loses a bead",
    }[change]
    return strip(title, labels_in_words(before + after), before + after, len(before), largest=130)


@default_style
def training_chart(opponents: Mapping[str, Player], games: int = 1000, seeds: int = 3) -> Picture:
    """MENACE's exact chance of losing, as it trains against each opponent. Keys label the lines."""
    if not isinstance(opponents, Mapping):
        raise TypeError('Give a dictionary of trainers, such as {"random": random_move}.')
    stops = _stops(len(opponents), games, seeds)
    runs = [
        (label, Matchboxes(seed), list[float](), list[float]())
        for label in opponents
        for seed in range(seeds)
    ]
    guarded = {label: Contestant(opponent).move for label, opponent in opponents.items()}
    for played in counted(games + 1, "Round"):
        for label, machine, usual, worst in runs:
            if played:
                machine.learn(machine.play(guarded[label]))
            if played in stops:
                usual.append(100 * chance_of_losing(machine.beads))
                worst.append(100 * chance_of_losing(machine.beads, worst=True))
    charts = {
        "tested against random play": {k: [r[2] for r in runs if r[0] == k] for k in opponents},
        "tested against its worst opponent": {
            k: [r[3] for r in runs if r[0] == k] for k in opponents
        },
    }
    alt = " ".join(f"When {test}: {_endings(curves, '%')}" for test, curves in charts.items())
    picture = Picture("MENACE's chance of losing depends on who trains it", alt, 400)
    cells = picture.cells(1, 2, (84, 104, 84, 60), wspace=0.6)
    for n, (test, curves) in enumerate(charts.items()):
        axes = picture.add_subplot(cells[n])
        _draw_curves(axes, stops, curves)
        axes.set_title(test, size=15, color=INK)
        axes.yaxis.set_major_formatter("{x:.0f}%")
    picture.footnote("Each line is one machine, with its own seed, labelled by its trainer.", MUTED)
    return picture


@default_style
def exploring_chart(rates: Sequence[float], games: int = 4000, seeds: int = 3) -> Picture:
    """The games that a self-taught player can still lose, at each rate of exploring."""
    stops = _stops(len(rates), games, seeds)
    for rate in rates:
        check_rate(rate)
    runs = [(rate, SelfTaught(seed), list[float]()) for rate in rates for seed in range(seeds)]
    for played in counted(games + 1, "Round"):
        for rate, learner, losses in runs:
            if played:
                learner.practise(rate)
            if played in stops:
                losses.append(count_losses(learner))
    curves = {f"explore = {rate:g}": [r[2] for r in runs if r[0] == rate] for rate in rates}
    title = "How many games it can still lose depends on how much it explores"
    return falling_counts(title, "games that it can lose", stops, curves)


@default_style
def falling_counts(title: str, noun: str, stops: list[int], curves: Curves) -> Picture:
    picture = Picture(title, _endings(curves), 420)
    axes = picture.add_subplot(picture.cells(1, 1, (56, 150, 84, 76))[0])
    axes.set_yscale("symlog", linthresh=1, linscale=0.4)
    axes.set_yticks([0, 1, 10, 100, 1000], ["0", "1", "10", "100", "1,000"])
    axes.minorticks_off()
    axes.set_ylabel(noun, size=14, color=MUTED)
    _draw_curves(axes, stops, curves)
    picture.footnote("Each line is one seed. Above 1, each grid line is ten times the last.", MUTED)
    return picture


def _stops(labels: int, games: int, seeds: int) -> list[int]:
    """The numbers of games after which a learner is measured."""
    check_count("games", games)
    check_count("seeds", seeds)
    if not 1 <= labels <= len(_LOOKS):
        raise ValueError(f"This chart compares from 1 to {len(_LOOKS)} things, not {labels}.")
    return sorted({games * n // _POINTS for n in range(_POINTS + 1)})


def _endings(curves: Curves, unit: str = "") -> str:
    ends = {label: sorted(line[-1] for line in lines) for label, lines in curves.items()}
    spans = {k: dict.fromkeys(f"{n:.0f}{unit}" for n in (e[0], e[-1])) for k, e in ends.items()}
    return "; ".join(f"{label} ends at {' to '.join(span)}" for label, span in spans.items()) + "."


def _draw_curves(axes: Axes, stops: Sequence[int], curves: Curves) -> None:
    """Each label goes beside the ends of its lines, and is raised if it would cover another."""
    ends = []
    for (label, lines), (colour, dashes) in zip(curves.items(), _LOOKS, strict=False):
        for line in lines:
            axes.plot(stops, line, dashes, color=colour, linewidth=2, clip_on=False)
        ends.append((sorted(line[-1] for line in lines)[len(lines) // 2], str(label), colour))
    axes.set(xlim=(stops[0], stops[-1]), ylim=(0, None), axisbelow=True)
    height = -1.0
    for end, label, colour in sorted(ends):
        height = max(height + 0.08, (axes.transScale + axes.transLimits).transform((0, end))[1])
        place: dict[str, Any] = {"transform": axes.transAxes, "va": "center"}
        axes.text(1.03, height, label, size=15, color=colour, parse_math=False, **place)
    axes.set_xlabel("games of training", size=14, color=MUTED)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.tick_params(length=0, pad=6, labelsize=13, labelcolor=MUTED)
    axes.grid(axis="y", color=FAINT)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GRID)


@default_style
def guesses_map(learner: SelfTaught, board: Board) -> Picture:
    """A self-taught player's guess after each move, beside the exact value."""
    move = learner(board)
    if move is None:
        raise ValueError(f"The game on {board!r} is over, so there is no move to value.")
    guesses = dict(zip(board.moves, learner.guesses(board), strict=True))
    exact = {square: value_of(board.play(*square)) for square in board.moves}
    tints = {square: VALUE_TINTS[round(guess)] for square, guess in guesses.items()}
    labels = {
        square: f"{guess:+.2f}".replace("-", "−") if abs(guess) >= 0.005 else "0"
        for square, guess in guesses.items()
    }
    panels = [
        (board, Overlay(tints, labels, outlines=[move]), "its guesses, and its move"),
        (board, value_overlay(exact), "minimax's values"),
    ]
    verdict = "a best move" if exact[move] == value_of(board) else "a mistake"
    title = f"{MARKS[board.turn]} to move. Its guesses lead to {move}, which is {verdict}"
    return strip(title, labels_in_words(panels), panels, largest=220)
