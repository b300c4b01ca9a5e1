"""Play a game that has no grid, with a button for each move."""

from functools import partial
from typing import Any

import ipywidgets as w

from .._any_game import as_text
from .._drawing.markup import listing, paragraph, warning
from ..analysis.contestant import Contestant, NoMove
from ..players import Player, name_of
from ..search import score
from ..tokens import MARKS, Square
from ..trees import legal_moves
from .panel import Panel, announced, put_in, row

MOST_BUTTONS = 200


class MovesPanel(Panel):
    def __init__(self, opponent: Player | None, you: int, start: Any) -> None:
        super().__init__()
        self.opponent, self.you, self.start = opponent, you, start
        self.picture, self.status, self.moves = w.HTML(), w.HTML(), w.VBox()
        self.arrange(self.picture, self.status, self.moves, self.button("New game", self.new_game))
        self.new_game()

    def new_game(self) -> None:
        self.board = self.start
        self._respond()

    def click(self, move: Square) -> None:
        self.board = self.board.play(*move)
        self._respond()

    def _respond(self) -> None:
        said, moves = "", None
        try:
            while self.opponent and not self.board.is_over and self.board.turn != self.you:
                reply = Contestant(self.opponent, contained=True).decide(self.board)
                if reply.move is None:
                    raise NoMove(name_of(self.opponent), self.board, reply.reason, True)
                said += paragraph(f"{MARKS[self.board.turn]} played {reply.move}. {reply.reason}")
                self.board = self.board.play(*reply.move)
            moves = legal_moves(self.board)
        except NoMove as failure:
            said += warning(f"No move from {failure.name}. {failure.why}")
        if moves and len(moves) > MOST_BUTTONS:
            raise ValueError(f"This game has over {MOST_BUTTONS} moves to choose from.")
        self.picture.value = listing(as_text(self.board).splitlines(), size=18)
        self.status.value = announced(paragraph(self._headline(), bold=True) + said)
        put_in(self.moves, row(*(self.button(str(m), partial(self.click, m)) for m in moves or ())))
        self.summary = f"A game of {type(self.board).__name__}. {self._headline()}"

    def _headline(self) -> str:
        board = self.board
        if not board.is_over:
            return f"{MARKS[board.turn]} to move."
        if hasattr(board, "utility"):
            return f"The score for X is {score(board)}."
        return f"{MARKS[board.winner]} wins." if board.winner else "A draw."
