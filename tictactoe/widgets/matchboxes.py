"""Play against MENACE, which learns from every game."""

import ipywidgets as w

from .._drawing.markup import paragraph
from .._drawing.palette import YELLOW_TINT
from .._drawing.svg import Overlay, describe
from .._words import plural
from ..analysis import Game
from ..analysis.audits import chance_of_losing
from ..board import IllegalMoveError
from ..learning import Matchboxes
from ..plots.learning import bead_story
from ..tokens import ONE, TWO, Square
from .board_view import BoardView
from .panel import Panel, announced, column, row

PRACTICE = 200  # games at one press
_ENDINGS = {ONE: "MENACE wins.", TWO: "You win.", None: "A draw."}


def teach(machine: Matchboxes) -> "TeachingPanel":
    """Games against MENACE, as O. Each one that is finished changes the machine's beads."""
    if not isinstance(machine, Matchboxes):
        raise TypeError("teach needs a machine, as in teach(Matchboxes()).")
    return TeachingPanel(machine)


class TeachingPanel(Panel):
    def __init__(self, machine: Matchboxes) -> None:
        super().__init__()
        self.machine, self.game, self.learned = machine, Game(()), 0
        self.view = BoardView(self.game.start, self.safely(self.click), span=270)
        self.status, self.figure = w.HTML(), w.HTML()
        buttons = row(
            self.button("New game", self.new_game),
            self.button(f"Let it practise {PRACTICE} games", self.practise),
        )
        self.arrange(row(self.view, column(buttons, self.status, self.figure, least=480)))
        self.new_game()

    def new_game(self) -> None:
        self.game, self.figure.value = Game(()), ""
        self._reply()

    def practise(self) -> None:
        self.status.value = paragraph("Practising against random play…", bold=True)
        self.machine.train(PRACTICE)
        self.learned += PRACTICE
        self.new_game()

    def click(self, square: Square) -> None:
        try:
            self.game.boards[-1].play(*square)
        except IllegalMoveError as error:
            self._show(str(error))
        else:
            self.game = Game((*self.game.moves, square))
            self._reply()

    def _reply(self) -> None:
        decision, reason = self.machine.decide(self.game.boards[-1]), ""
        if decision.move:
            self.game = Game((*self.game.moves, decision.move))
            reason = f"X played {decision.move}. {decision.reason}"
        if self.game.boards[-1].is_over:
            self._show(reason)  # first, as the figure takes a moment
            self.figure.value = bead_story(self.machine, self.game)._repr_html_()
            self.machine.learn(self.game)
            self.learned += 1
        self._show(reason)

    def _show(self, remark: str) -> None:
        board = self.game.boards[-1]
        self.view.show(board, Overlay({self.game.moves[-1]: YELLOW_TINT}))
        headline = _ENDINGS[board.winner] if board.is_over else "Your move, as O."
        risk = f"Its chance of losing to random play is {chance_of_losing(self.machine.beads):.1%}."
        if self.learned:  # only these are known: a learner's own code may have trained it too
            risk = f"Here it has learned from {plural(self.learned, 'game')}. {risk}"
        status = paragraph(headline, bold=True) + paragraph(remark) + paragraph(risk)
        self.status.value = announced(status) if len(self.game.moves) > 1 else status
        self.summary = f"A game against MENACE. {describe(board)} {headline}"
