"""A matplotlib Figure that is laid out in pixels, and shows itself with alt text."""

import io
import re
import warnings
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle

from .._drawing.palette import INK, PAPER
from .._drawing.svg import image

Point = tuple[float, float]
_FONTS = ["DejaVu Sans", "sans-serif"]
WIDTH = 840  # fits a notebook in a 1280-pixel window, beside the file browser


class Picture(Figure):
    """Positions count in pixels from the top left, as rows and columns do."""

    browser_fonts = False  # for people's names, which may need letters that our font lacks

    def __init__(self, title: str, alt: str, height: float, width: float = WIDTH) -> None:
        super().__init__(figsize=(width / 72, height / 72), dpi=72, facecolor=PAPER)
        self.set_layout_engine("none")
        self.title, self.alt = title, f"{title}. {alt}".strip()
        self.sheet = self.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self.sheet.set_axis_off()
        fitting_size = min(18, (width - 32) / (0.66 * max(len(title), 1)))
        self.write((16, 22), title, size=fitting_size, ha="left", weight="bold")

    def write(
        self, at: Point, text: str, size: float = 14, colour: str = INK, **style: Any
    ) -> None:
        style = {"ha": "center", "va": "center", "family": _FONTS} | style
        self.sheet.text(*at, text, size=size, color=colour, parse_math=False, zorder=9, **style)

    def box(self, corner: Point, width: float, height: float, fill: str, **style: Any) -> None:
        self.sheet.add_artist(Rectangle(corner, width, height, facecolor=fill, **style))

    def stroke(self, points: list[Point], colour: str, width: float, **style: Any) -> None:
        xs, ys = zip(*points, strict=True)
        self.sheet.plot(xs, ys, color=colour, linewidth=width, solid_capstyle="round", **style)

    def arrow(self, start: Point, end: Point, colour: str = INK, width: float = 2.5) -> None:
        style: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 8 * width, "zorder": 8}
        self.sheet.add_artist(FancyArrowPatch(start, end, color=colour, lw=width, **style))

    def _repr_html_(self) -> str:
        # Not PNG: JupyterLab gives an image/png output no alt text, and nbval never compares one.
        buffer = io.StringIO()
        fonts = "none" if self.browser_fonts else "path"
        settings = matplotlib.rc_context({"svg.fonttype": fonts, "savefig.bbox": "standard"})
        with settings, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            self.savefig(buffer, format="svg", facecolor=PAPER)
        return image(_stable(buffer.getvalue()), self.alt, "display:block;max-width:100%")

    def __repr__(self) -> str:
        return self.alt


def _stable(svg: str) -> str:
    """The same drawing with no date, random ids or last-digit noise, so that it saves alike."""
    svg = re.sub(r"<metadata>.*?</metadata>|<!--.*?-->", "", svg[svg.index("<svg") :], flags=re.S)
    svg = re.sub(r'(width|height)="([\d.]+)pt"', r'\1="\2"', svg, count=2)
    svg = re.sub(r'<g id="[^"]*">', "<g>", svg)
    ids: dict[str, int] = {}
    svg = re.sub(r"\b[pm][0-9a-f]{10}\b", lambda m: f"n{ids.setdefault(m[0], len(ids))}", svg)
    svg = re.sub(r"scale\([^)]*\)|>[^<]*</text>|(-?\d+\.\d+)", _rounded, svg)
    return re.sub(r"\s+", " ", svg)


def _rounded(match: re.Match[str]) -> str:
    # The nudge keeps tidy numbers such as 0.125 off the point where rounding tips either way.
    return f"{round(float(match[1]) + 0.0003141, 2) + 0:g}" if match[1] else match[0]
