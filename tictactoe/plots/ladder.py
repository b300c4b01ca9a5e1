"""A figure of a player's results on the project's ladder."""

from collections.abc import Sequence

from .._drawing.palette import BLUE, FAINT, GRID, INK, MUTED, ORANGE
from ..analysis.matches import RUNGS, rungs_cleared
from ..analysis.records import Results
from .picture import Picture, default_style

_COLOURS = {"stronger": BLUE, "weaker": ORANGE, "too close to call": MUTED}


@default_style
def climb_chart(name: str, rungs: Sequence[Results]) -> Picture:
    """Each rung's share of the points, with its interval. `rungs` start at the bottom."""
    title = f"Rungs cleared by {name}: {rungs_cleared(rungs)} of {len(RUNGS)}"
    alt = " ".join(
        f"Against {rung.opponent} it won {rung.won}, drew {rung.drawn} and lost {rung.lost}: "
        f"{rung.verdict}."
        for rung in rungs
    )
    picture = Picture(title, alt, 130 + 46 * len(RUNGS))
    axes = picture.add_subplot(picture.cells(1, 1, (48, 230, 82, 200))[0])
    for n, rung in enumerate(rungs):
        colour = _COLOURS[rung.verdict]
        axes.plot(rung.interval, (n, n), color=colour, lw=9, alpha=0.4, solid_capstyle="butt")
        axes.plot(rung.share, n, "o", color=colour, markersize=12, clip_on=False)
        verdict = (
            rung.verdict if rung.verdict == "too close to call" else f"yours is {rung.verdict}"
        )
        axes.text(1.05, n + 0.04, verdict, size=15, weight="bold", color=colour)
        axes.text(1.05, n - 0.32, repr(rung), size=13, color=INK)
    for n in range(len(rungs), len(RUNGS)):
        axes.text(1.05, n, "not reached", size=14, color=MUTED, va="center")
    axes.axvline(0.5, color=INK, linestyle=":")
    axes.set(xlim=(0, 1), ylim=(-0.5, len(RUNGS) - 0.5), axisbelow=True)
    axes.tick_params(length=0, pad=10, labelsize=13, labelcolor=MUTED)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
    labels = [f"{n}. {opponent}" for n, opponent in enumerate(RUNGS, start=1)]
    axes.set_yticks(range(len(RUNGS)), labels, size=15, color=INK)
    axes.set_xlabel("its share of the points", size=14, color=MUTED)
    axes.grid(axis="y", color=FAINT)
    axes.spines[:].set_color(GRID)
    picture.footnote(
        "The dot is what it scored. The bar shows what luck could hide (95% interval).", MUTED
    )
    return picture
