"""A small numbered tree with lettered nodes, as SVG. It reads in black and white too."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from html import escape
from string import ascii_uppercase
from typing import Any

from .._words import with_minus
from ..tokens import MARKS, ONE
from ..trees import Route, legal_moves
from .palette import INK, MUTED, PAPER, TOKEN_COLOURS, YELLOW_TINT
from .svg import image
from .tree_layout import Spot, spread

LEFT, TOP, RISE, LEAF = 96, 26, 66, 36  # pixels


@dataclass(frozen=True)
class TreeDrawing:
    """Every leaf of `tree` is on the same level."""

    tree: Any
    odds: Mapping[Route, str] = field(default_factory=dict)  # on the branches below a chance node
    pitch: int = 50  # from one leaf to the next

    @property
    def spots(self) -> list[Spot]:
        """Level by level."""
        spots = spread(self.tree, lambda route, tree: legal_moves(tree))
        return sorted(spots, key=lambda spot: (spot.level, spot.column))

    @property
    def leaves(self) -> dict[Route, float]:
        return {s.route: s.board.utility for s in self.spots if s.board.is_over}  # type: ignore[attr-defined]

    @property
    def names(self) -> dict[Route, str]:
        """A letter for each node, and its number for each leaf."""
        letters = dict(zip((spot.route for spot in self.spots), ascii_uppercase, strict=False))
        return letters | {route: with_minus(number) for route, number in self.leaves.items()}

    def image(
        self, crossed: Collection[Route] = (), notes: Mapping[Route, str] | None = None
    ) -> str:
        """Draw it, with some leaves crossed out, and a note beside some nodes."""
        spots, names = self.spots, self.names
        places = {
            s.route: (LEFT + self.pitch * (s.column + 0.5), TOP + RISE * s.level) for s in spots
        }
        shapes = [self._branch(route, places) for route in places if route]
        for spot in spots:
            x, y = places[spot.route]
            shapes.append(self._node(spot, x, y, names[spot.route], spot.route in crossed))
            if note := (notes or {}).get(spot.route):
                shapes.append(
                    _text(x + 24, y, note, 16, INK, 'text-anchor="start" font-weight="bold"')
                )
        for level, spot in {s.level: s for s in spots if not s.board.is_over}.items():
            for n, words in enumerate(self._level_name(spot)):
                y = TOP + RISE * level + 16 * n - 8
                shapes.append(_text(4, y, words, 14, INK, 'text-anchor="start"'))
        width, height = LEFT + self.pitch * len(self.leaves) + 8, TOP + RISE * spots[-1].level + 22
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" text-anchor="middle">'
            f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>'
            f"{''.join(shapes)}</svg>"
        )
        return image(svg, self._in_words(), "display:block;max-width:none")

    def _is_chance(self, spot: Spot) -> bool:
        return any(route[:-1] == spot.route for route in self.odds)

    def _level_name(self, spot: Spot) -> tuple[str, str]:
        if self._is_chance(spot):
            return "The dice", "pick"
        return f"{MARKS[spot.board.turn]} picks", "highest" if spot.board.turn == ONE else "lowest"

    def _branch(self, route: Route, places: Mapping[Route, tuple[float, float]]) -> str:
        (x1, y1), (x2, y2) = places[route[:-1]], places[route]
        way = f"M{x1:g} {y1 + 12:g}L{x2:g} {y2 - 16:g}"
        line = f'<path d="{way}" stroke="{MUTED}" stroke-width="1.5"/>'
        if route not in self.odds:
            return line
        x, y = x1 + (x2 - x1) * 0.72, y2 - 29
        ground = f'<rect x="{x - 15:g}" y="{y - 8:g}" width="30" height="16" fill="{PAPER}"/>'
        return line + ground + _text(x, y, self.odds[route], 14, INK)

    def _node(self, spot: Spot, x: float, y: float, name: str, is_crossed: bool) -> str:
        outline = f'fill="{YELLOW_TINT if is_crossed else PAPER}" stroke-width="2"'
        if spot.board.is_over:
            corner = f'x="{x - LEAF / 2:g}" y="{y - LEAF / 2:g}"'
            box = f'<rect {corner} width="{LEAF}" height="{LEAF}" stroke="{INK}" {outline}/>'
            stroke = f'<path d="M{x - 18:g} {y + 18:g}l36 -36" stroke="{INK}" stroke-width="2"/>'
            return box + _text(x, y, name, 17, INK) + (stroke if is_crossed else "")
        if self._is_chance(spot):
            ring = f'<circle cx="{x:g}" cy="{y:g}" r="16" stroke="{INK}" {outline}/>'
            return ring + _text(x, y, name, 16, INK)
        up, colour = 1 if spot.board.turn == ONE else -1, TOKEN_COLOURS[spot.board.turn]
        corners = f"M{x:g} {y - 18 * up:g}l20 {34 * up}h-40z"
        return f'<path d="{corners}" stroke="{colour}" {outline}/>' + _text(
            x, y + 5 * up, name, 15, INK
        )

    def _in_words(self) -> str:
        names, parts = self.names, []
        for spot in (spot for spot in self.spots if not spot.board.is_over):
            below = [(*spot.route, move) for move in spot.board.moves]
            listed = (names[r] + (f" at {self.odds[r]}" if r in self.odds else "") for r in below)
            parts.append(
                f"At {names[spot.route]}, {' '.join(self._level_name(spot))}: {', '.join(listed)}."
            )
        return f"A tree. {' '.join(parts)}"


def _text(x: float, y: float, text: str, size: float, colour: str, more: str = "") -> str:
    place = f'x="{x:.1f}" y="{y + size * 0.35:.1f}"'
    return f'<text {place} font-size="{size}" fill="{colour}" {more}>{escape(text)}</text>'
