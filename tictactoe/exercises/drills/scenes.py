"""What a question shows: a board, or a tree. Either can show the clicks of an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..._drawing.palette import YELLOW_TINT
from ..._drawing.svg import Overlay, board_image, cell_size
from ..._drawing.tree_svg import TreeDrawing
from ...board import Board
from ...tokens import Square
from ...trees import Route

SPAN = 300  # pixels across a board


@dataclass(frozen=True)
class BoardScene:
    board: Board
    labels: Mapping[Square, str] = field(default_factory=dict)
    start: Square | None = None  # is outlined
    margin: int = 0
    table: Sequence[Sequence[object]] = ()  # of numbers that go with it, headings first

    def overlay(self, clicks: Sequence[Square], in_order: int) -> Overlay:
        numbers = {square: str(n) for n, square in enumerate(clicks[:in_order], start=1)}
        labels = {**self.labels, **dict.fromkeys(clicks, "●"), **(numbers if in_order else {})}
        tints, outlines = dict.fromkeys(clicks, YELLOW_TINT), [self.start] if self.start else []
        return Overlay(tints, labels, outlines=outlines, margin=self.margin, strike=False)

    @property
    def alt(self) -> str:
        labels = "".join(f" {square} has {label}." for square, label in self.labels.items())
        return f"{self.start} is outlined.{labels}" if self.start else labels.strip()

    def picture(
        self, clicks: Sequence[Square] = (), in_order: int = 0, is_worked: bool = False
    ) -> str:
        cell = cell_size(self.board, self.margin, SPAN)
        return board_image(self.board, self.overlay(clicks, in_order), cell, self.alt)

    def name(self, click: Any) -> str:
        return str(click).replace("-", "−")


@dataclass(frozen=True)
class TreeScene:
    drawing: TreeDrawing
    values: Mapping[Route, str]  # for the worked answer

    def picture(
        self, clicks: Sequence[Route] = (), in_order: int = 0, is_worked: bool = False
    ) -> str:
        return self.drawing.image(clicks, self.values if is_worked else None)

    def name(self, click: Any) -> str:
        return self.drawing.names[click]


Scene = BoardScene | TreeScene
