"""A matplotlib Figure with a title, which shows itself with alt text."""

import io
import re
import threading
import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.gridspec import GridSpec

from .._drawing.palette import INK, PAPER
from .._drawing.svg import image
from .._progress import audience

WIDTH = 840  # fits a notebook in a 1280-pixel window, beside the file browser
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_restyling = threading.RLock()  # the settings are global, and a callback may be on another thread


def default_style(draw: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Set a user's matplotlibrc aside while `draw` runs. Their own figures still follow it."""

    @wraps(draw)
    def restyled(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if not audience.is_present:  # in the sandbox, where this is only a stand-in
            return cast(_Result, Figure())
        with _restyling, matplotlib.style.context("default"):
            return draw(*args, **kwargs)

    return restyled


class Picture(Figure):
    """Its height and width are in pixels, and so are its font sizes."""

    browser_fonts = False  # for people's names, which may need letters that our font lacks

    def __init__(self, title: str, alt: str, height: float, width: float = WIDTH) -> None:
        super().__init__(figsize=(width / 72, height / 72), dpi=72, facecolor=PAPER)
        self.set_layout_engine("none")
        self.title, self.alt = title, f"{title}. {alt}".strip()
        size = min(18, (width - 32) / (0.66 * max(len(title), 1)))
        corner = {"x": 16 / width, "y": 1 - 14 / height, "ha": "left"}
        self.suptitle(title, size=size, weight="bold", color=INK, parse_math=False, **corner)

    def cells(self, rows: int, cols: int, margins: Sequence[float], **spacing: Any) -> GridSpec:
        """A grid for subplots, inside a top, right, bottom and left margin.

        A layout engine would find the margins itself, but it draws everything twice.
        """
        (top, right, bottom, left), (width, height) = margins, self.bbox.size
        edges = {"top": 1 - top / height, "bottom": bottom / height}
        edges |= {"left": left / width, "right": 1 - right / width}
        return self.add_gridspec(rows, cols, **edges, **spacing)

    def footnote(self, text: str, colour: str = INK) -> None:
        corner = {"x": 16 / self.bbox.width, "y": 12 / self.bbox.height, "ha": "left"}
        self.supxlabel(text, size=14, color=colour, parse_math=False, **corner)

    @default_style
    def _repr_html_(self) -> str:
        # Not PNG: JupyterLab gives an image/png output no alt text, and nbval never compares one.
        buffer = io.StringIO()
        fonts = "none" if self.browser_fonts else "path"
        settings = matplotlib.rc_context({"svg.fonttype": fonts})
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
