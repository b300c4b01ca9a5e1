"""Charts that sum up many positions or many games."""

import math
import textwrap
from collections.abc import Mapping

from matplotlib.colors import LinearSegmentedColormap, to_hex

from .._drawing.palette import BLUE, FAINT, GRID, MUTED, ORANGE, PAPER
from .._drawing.svg import Overlay
from ..analysis import record, rule_usage, unfinished_positions
from ..board import Board
from ..players import Player
from ..rules import RulePlayer
from ..tokens import Square
from .boards import draw_board
from .picture import Picture

_SHADES = LinearSegmentedColormap.from_list("shades", [PAPER, "#6fb4e3"])
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def heat(counts: Mapping[Square, int], most: int) -> Overlay:
    """Counts written on their squares, darker where they are higher."""
    tints = {square: to_hex(_SHADES(count / most)) for square, count in counts.items()}
    return Overlay(tints, {square: str(count) for square, count in counts.items()})


def where_rules_fire(*players: RulePlayer) -> Picture:
    """How often each rule picks each square, over every unfinished position: a row a player."""
    boards = unfinished_positions()
    usages = [rule_usage(player, boards) for player in players]
    most = max(count for usage in usages for rule in usage.values() for count in rule.values())
    totals = [{name: counts.total() for name, counts in usage.items()} for usage in usages]
    alt = " ".join(
        f"For {player.name}: {', '.join(f'{name} {count}' for name, count in total.items())}."
        for player, total in zip(players, totals, strict=True)
    )
    title = f"Which rule decides each of the {len(boards):,} unfinished positions"
    if len(players) == 2 and all("Centre" in total for total in totals):
        first, second = (
            f"{total['Centre']:,} for {player.name}"
            for player, total in zip(players, totals, strict=True)
        )
        title = f"Positions that Centre decides: {first}, {second}"
    picture = Picture(title, alt, 46 + 170 * len(players))
    for row, (player, usage) in enumerate(zip(players, usages, strict=True)):
        top, pitch = 56 + 170 * row, 690 / len(usage)
        picture.write((16, top + 84), textwrap.fill(player.name, 13), 15, ha="left", weight="bold")
        for n, (name, counts) in enumerate(usage.items()):
            x = 140 + pitch * (n + 0.5)
            picture.write((x, top + 6), f"{name}: {counts.total():,}", min(15, pitch / 10))
            draw_board(picture, Board(), (x, top + 84), min(126, pitch - 12), heat(counts, most))
    return picture


def losses_chart(players: Mapping[str, Player]) -> Picture:
    """How many of its possible games each player loses. The keys label the bars."""
    records = {label: record(player) for label, player in players.items()}
    losses = [each.lost for each in records.values()]
    alt = "; ".join(f"{label}: {each.lost}" for label, each in records.items())
    title = f"Lost games go from {losses[0]} to {losses[-1]} as the rules change"
    picture = Picture(title, f"{alt}.", 62 + 44 * len(records))
    scale = 380 / max(*losses, 1)
    for n, (label, each) in enumerate(records.items()):
        y, as_x, as_o = 72 + 44 * n, each.as_x.lost, each.as_o.lost
        picture.write((240, y), label, 15, ha="right")
        picture.box((252, y - 14), each.lost * scale, 28, ORANGE)
        end = 262 + each.lost * scale
        picture.write((end, y), str(each.lost), 15, ha="left", weight="bold")
        detail = f"{as_x} as X, {as_o} as O" if each.lost else "never loses"
        picture.write((end + 14 + 11 * len(str(each.lost)), y), detail, 14, MUTED, ha="left")
    picture.stroke([(252, 50), (252, 50 + 44 * len(records))], GRID, 1)
    return picture


def visits_chart(counts: Mapping[str, int], title: str = "") -> Picture:
    """How many boards some searches visit, on a scale where each line is ten times the last."""
    values = list(counts.values())
    title = title or f"Boards visited go from {values[0]:,} to {values[-1]:,}"
    alt = "; ".join(f"{label}: {count:,}" for label, count in counts.items())
    bottom = 52 + 36 * len(counts)
    picture = Picture(title, f"{alt}.", bottom + 52)
    decades = len(str(max(values)))
    scale = 480 / decades
    for power in range(decades + 1):
        x = 232 + scale * power
        picture.stroke([(x, 46), (x, bottom)], FAINT, 1, zorder=0)
        label = f"{10**power:,}" if decades <= 6 else "10" + str(power).translate(_RAISED)
        picture.write((x, bottom + 12), label, 12, MUTED)
    picture.write((472, bottom + 34), "boards visited: each line is ten times the last", 13, MUTED)
    for n, (label, count) in enumerate(counts.items()):
        y, length = 68 + 36 * n, scale * math.log10(max(count, 1))
        picture.write((222, y), label, 15, ha="right")
        picture.box((232, y - 12), length, 24, BLUE)
        picture.write((240 + length, y), f"{count:,}", 14, ha="left", weight="bold")
    return picture
