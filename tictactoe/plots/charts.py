"""Charts that sum up many positions or many games."""

from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox

from .._drawing.palette import BLUE, FAINT, GRID, INK, MUTED, ORANGE, TOKEN_COLOURS, VALUE_TINTS
from .._hand_ins.standings import Standings
from .._words import plural
from ..analysis import record
from ..players import Player
from ..solver.exact import VALUES
from ..tokens import MARKS, ONE, TWO
from .boards import square_grid
from .picture import Picture, default_style

MAX_PLAYERS = 32
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@default_style
def losses_chart(players: Mapping[str, Player]) -> Picture:
    """How many of its possible games each player loses. The keys label the bars."""
    records = {label: record(player) for label, player in players.items()}
    losses = {label: each.lost for label, each in records.items()}
    notes = [
        f"{each.lost}  ({each.as_x.lost} as X, {each.as_o.lost} as O)"
        if each.lost
        else "0  (never loses)"
        for each in records.values()
    ]
    picture, axes = labelled_bars(
        f"Lost games go {_span(losses)} as the rules change", losses, notes, ORANGE
    )
    axes.set(xticks=[], xlim=(0, 1.55 * max(*losses.values(), 1)))
    return picture


@default_style
def visits_chart(counts: Mapping[str, int], title: str = "") -> Picture:
    """How many boards some searches visit, on a scale where each line is ten times the last."""
    usual_title = f"Boards visited go {_span(counts)}"
    notes = [f"{count:,}" for count in counts.values()]
    picture, axes = labelled_bars(title or usual_title, counts, notes, BLUE, least=1)
    powers = range(len(f"{max(counts.values()):.0f}") + 1)
    labels = [
        f"{10**n:,}" if len(powers) <= 7 else "10" + str(n).translate(_RAISED) for n in powers
    ]
    axes.set(xscale="log", xlim=(1, 10 ** (1.15 * powers[-1])), axisbelow=True)
    axes.set_xticks([10.0**n for n in powers], labels)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(axis="x", color=FAINT)
    axes.set_xlabel("boards visited: each line is ten times the last", size=14, color=MUTED)
    return picture


def _span(counts: Mapping[str, int]) -> str:
    values = list(counts.values()) or [0]
    return f"from {values[0]:,} to {values[-1]:,}"


def labelled_bars(
    title: str, counts: Mapping[str, float], notes: Sequence[str], colour: str, least: int = 0
) -> tuple[Picture, Axes]:
    """Bars from the top down, each with its label on the left and its note at its end."""
    if not counts:
        raise ValueError("A chart needs at least one bar, and that dictionary is empty.")
    alt = "; ".join(f"{label}: {count:,}" for label, count in counts.items())
    picture = Picture(title, f"{alt}.", 100 + 38 * len(counts))
    picture.set_layout_engine("tight", pad=1.4)
    axes, places = picture.add_subplot(facecolor="none"), range(len(counts))
    bars = axes.barh(places, [max(n, least) for n in counts.values()], 0.68, color=colour)
    if notes:
        axes.bar_label(bars, notes, padding=8, size=15, color=INK)
    axes.tick_params(length=0, pad=8, labelsize=13, labelcolor=MUTED)
    labels = [_shortened(str(label), 40) for label in counts]
    axes.set_yticks(places, labels, size=15, color=INK, parse_math=False)
    axes.invert_yaxis()
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    axes.spines["left"].set_color(GRID)
    return picture, axes


@default_style
def winners_map(values: Mapping[tuple[int, int, int], int]) -> Picture:
    """Which empty boards X wins. The keys are (rows, cols, k); sizes left out stay blank."""
    if not values:
        raise ValueError("This needs at least one size with its value, such as {(3, 3, 3): 0}.")
    ks = sorted({k for _, _, k in values})
    sides = range(min(min(size[:2]) for size in values), max(max(size[:2]) for size in values) + 1)
    wins = [size for size, value in values.items() if value == 1]
    title = f"X wins on {len(wins)} of {len(values)} sizes, counting 4×5 and 5×4 as one"
    alt = ", ".join(f"{rows}×{cols} k={k}" for rows, cols, k in wins)
    side = min(54 * len(sides), 640 / len(ks))
    picture = Picture(title, f"X wins on {alt or 'none'}.", side + 160)
    cells = picture.cells(1, len(ks), (116, 16, 44, 56), wspace=0.28)
    for n, k in enumerate(ks):
        axes = picture.add_subplot(cells[n])
        found = [[values.get((a, b, k), values.get((b, a, k))) for b in sides] for a in sides]
        _results_table(axes, found, "draw", ("rows", "columns"))
        axes.set_xticks(range(len(sides)), map(str, sides))
        axes.set_yticks(range(len(sides)), map(str, sides))
        axes.set_title(f"k = {k}", size=16, weight="bold", color=INK)
    picture.footnote("A blank size was not solved, or has no room for a line of k.", MUTED)
    return picture


@default_style
def head_to_head(standings: Standings) -> Picture:
    """The winner of every game: the row's player had X, and the column's had O."""
    names = [row.name for row in standings.rows[:MAX_PLAYERS]]
    if not names:
        raise ValueError("Nobody played in this tournament, so there is nothing to draw.")
    found = [[None if x == o else VALUES[standings.winner(x, o)] for o in names] for x in names]
    counts = Counter(value for row in found for value in row)
    title = (
        f"X won {plural(counts[1], 'game')}, O won {counts[-1]}, and {counts[0]} ended in a draw"
    )
    key = "Each square shows the winner; = is a draw."
    if standings.games_a_pairing > 1:
        title = f"X led in {plural(counts[1], 'pairing')}, O in {counts[-1]}, with {counts[0]} tied"
        key = f"Each square shows who won more of {standings.games_a_pairing} games; = is a tie."
    if len(standings.rows) > MAX_PLAYERS:
        key += (
            f" Only the top {MAX_PLAYERS} of {len(standings.rows)} players are drawn and counted."
        )
    side = min(44 * len(names), 570)
    picture = Picture(title, f"A grid of the games among {', '.join(names)}.", side + 136)
    picture.browser_fonts = True
    axes = picture.add_subplot(picture.cells(1, 1, (92, 10, 44, 260))[0], anchor="W")
    cell = _results_table(axes, found, "=", ("playing X", "playing O, by number"))
    labels = [f"{n}. {_shortened(name, 22)}" for n, name in enumerate(names, start=1)]
    places, size = range(len(names)), min(15, cell * 0.66)
    axes.set_xticks(places, [str(n + 1) for n in places], size=min(size, cell * 0.54))
    axes.set_yticks(places, labels, size=size, color=INK, parse_math=False)
    picture.footnote(key, MUTED)
    return picture


def _results_table(
    axes: Axes, values: list[list[int | None]], draw: str, headings: tuple[str, str]
) -> float:
    """A square table of who wins, from values for X. Gives a square's side in pixels."""
    side = square_grid(axes, len(values), len(values))
    axes.set_ylabel(headings[0], size=13, color=MUTED)
    axes.set_xlabel(headings[1], size=13, color=MUTED)
    axes.xaxis.set_label_position("top")
    tints = [[VALUE_TINTS[value] for value in row] for row in values]
    table = axes.table(cellColours=tints, cellLoc="center", bbox=Bbox.unit())
    table.auto_set_font_size(False)
    for (i, j), cell in table.get_celld().items():
        cell.set(edgecolor=GRID, linewidth=0.7)
        if (value := values[i][j]) == 0:
            cell.set_text_props(
                text=draw, color=MUTED, size=min(18, 1.2 * side / (len(draw) + 0.4))
            )
        elif value:
            winner = ONE if value == 1 else TWO
            look = {"color": TOKEN_COLOURS[winner], "size": min(18, 0.7 * side), "weight": "bold"}
            cell.set_text_props(text=MARKS[winner], **look)
    return side


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
