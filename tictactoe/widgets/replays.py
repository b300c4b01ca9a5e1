"""Replay a game move by move."""

import ipywidgets as w

from .._drawing.markup import beside, paragraph
from .._drawing.palette import YELLOW_TINT
from .._drawing.svg import Overlay, board_image, cell_size
from ..analysis import Game
from ..tokens import MARKS
from .panel import Panel
from .transport import Transport


def replay(game: Game, title: str = "") -> "ReplayPanel":
    """Step through a game, such as `record(player).shortest_loss`."""
    if not isinstance(game, Game):
        reason = "there is no such game" if game is None else f"this is {game!r}"
        raise TypeError(f"replay needs a Game, and {reason}.")
    return ReplayPanel(game, title)


class ReplayPanel(Panel):
    def __init__(self, game: Game, title: str = "", span: int = 330) -> None:
        super().__init__()
        self.picture, self._span = w.HTML(), span
        self.transport = Transport(self, self._show, noun="Move", first=0)
        self.arrange(self.transport.bar, self.picture)
        self.load(game, title)

    def load(self, game: Game, title: str = "") -> None:
        """Show another game, from its last move: Start or Autoplay goes back to the first."""
        self.game, self.title = game, title
        self.transport.load(len(game.moves) + 1, position=len(game.moves))

    def _show(self) -> None:
        n = self.transport.position
        board, last = self.game.boards[n], self.game.moves[n - 1] if n else None
        text = f"Move {n}: {MARKS[board.get(*last)]} plays {last}." if last else "The start."
        if board.is_over:
            text += f" {MARKS[board.winner]} wins." if board.winner else " A draw."
        overlay = Overlay({last: YELLOW_TINT} if last else {})
        words = paragraph(self.title, bold=True) + paragraph(text)
        self.picture.value = beside(
            board_image(board, overlay, cell_size(board, span=self._span), text), words
        )
        self.summary = f"{self.title} {text}".strip()
