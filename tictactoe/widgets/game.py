"""Play a game by clicking."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import ipywidgets as w

from .._arguments import as_player
from .._drawing.markup import note, paragraph
from .._drawing.palette import GREEN_TINT, ORANGE, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from ..board import Board, IllegalMoveError
from ..lines import name_line
from ..players import Player, name_of
from ..plots.values import value_overlay
from ..priorities import next_move
from ..solver.perfect import move_values
from ..tokens import MARKS, ONE, TWO, Square, check_token
from .board_view import BoardView
from .opponents import OPPONENTS, Reply, advise, ask
from .panel import Panel, column, row
from .progress import thinking

PAINT_PAUSE = 0.03  # seconds for the browser to draw a click, before the reply competes with it


def play(
    opponent: Player | None = next_move,
    you: int = ONE,
    board: Board = Board(),
    *,
    values: bool = False,
) -> "GamePanel":
    """A game against any player, or against a second person if `opponent` is None.

    With `values`, each empty square starts out showing how best play ends after a move there.
    """
    check_token(you)
    if opponent is not None:
        as_player(opponent)  # refuse a non-player now, not at the first click
    return GamePanel(opponent, you, board, values)


@dataclass(frozen=True)
class _Turn:
    board: Board
    move: Square | None = None  # the move that led here
    reply: Reply | None = None  # its reason, if the computer made it


class GamePanel(Panel):
    def __init__(self, opponent: Player | None, you: int, board: Board, values: bool) -> None:
        super().__init__()
        self.view = BoardView(board, self.safely(self.click))
        self._history = [_Turn(board)]
        self._values: dict[Board, dict[Square, int | None]] = {}
        self._players = dict(OPPONENTS)
        label = next((name for name, known in OPPONENTS.items() if known is opponent), None)
        if label is None:
            label = name_of(opponent) + " (yours)" * (name_of(opponent) in OPPONENTS)
            self._players[label] = opponent
        self.opponent = self.choice("Opponent:", list(self._players), label, self._change_opponent)
        self.side = self.choice("You play:", {"X": ONE, "O": TWO}, you, self.new_game)
        self.show_choice = self.switch("Show its choice", False, self._draw_figure)
        self.show_values = self.switch("Show values", values, self._respond)
        self.status, self.notice, self.figure = w.HTML(), w.HTML(), w.HTML()
        buttons = row(
            self.button("New game", self.new_game),
            self.button("Undo", self.undo),
            self.button("Hint", self.hint),
            self.show_choice,
            self.show_values,
        )
        controls = row(self.opponent, self.side)
        side = column(controls, buttons, self.status, self.notice, self.figure, least=480)
        self.arrange(row(self.view, side))
        self._respond()

    @property
    def board(self) -> Board:
        """The position now."""
        return self._history[-1].board

    def click(self, square: Square) -> None:
        if self._player_to_move() is not None:
            return  # the opponent failed to move, and its message stays up
        try:
            self._history.append(_Turn(self.board.play(*square), square))
        except IllegalMoveError as error:
            self.notice.value = paragraph(str(error))
        else:
            self._respond()

    def new_game(self) -> None:
        del self._history[1:]
        self._respond()

    def undo(self) -> None:
        """Take back the last move that a person made, and any reply to it."""
        by_people = [n for n, turn in enumerate(self._history) if turn.move and not turn.reply]
        if by_people:
            del self._history[by_people[-1] :]
        self._respond()

    def hint(self) -> None:
        if self.board.is_over or self._player_to_move() is not None:
            return
        with self._thinking():
            advice = advise(self.board, self._show_progress)
        self._paint(advice.move)
        self.notice.value = note(paragraph(f"Hint: try {advice.move}. {advice.reason}"))

    def _change_opponent(self) -> None:
        """The game goes on, unless it is nothing but the old opponent's opening move."""
        if all(turn.reply for turn in self._history[1:]):
            del self._history[1:]
        self._respond()

    def _player_to_move(self) -> Player | None:
        """The opponent, if it is a program and it is to move."""
        if self.board.is_over or self.board.turn == self.side.value:
            return None
        return self._players[self.opponent.value]

    def _respond(self) -> None:
        self._paint()  # first, so that a click shows at once
        self.notice.value = ""
        if (player := self._player_to_move()) is not None:
            time.sleep(PAINT_PAUSE)
            with self._thinking():
                reply = ask(player, self.board, self._show_progress)
            if reply.move is None:
                self._say("The opponent could not move. Undo, or start a new game.")
                self.notice.value = note(paragraph(reply.reason), ORANGE)
                return
            self._history.append(_Turn(self.board.play(*reply.move), reply.move, reply))
            self._paint()
        self._say(self._headline())
        self._draw_figure()
        if self.show_values.value and not self.board.is_over:
            self._add_values()

    def _add_values(self) -> None:
        if self.board not in self._values:
            with self._thinking():
                self._values[self.board] = move_values(self.board, progress=self._show_progress)
        self._paint()
        self._say(self._headline())
        unproven = " ? was not proved in time." * (None in self._values[self.board].values())
        key = "With best play after each move: +1 is a win for X, 0 a draw, −1 a win for O."
        self.notice.value = paragraph(key + unproven)

    def _paint(self, hinted: Square | None = None) -> None:
        last = self._history[-1].move
        values = self._values.get(self.board, {}) if self.show_values.value else {}
        overlay = value_overlay(values)
        tints, labels = dict(overlay.tints), overlay.labels
        tints |= {last: YELLOW_TINT} if last else {}
        tints |= {hinted: GREEN_TINT} if hinted else {}
        alt = f"The last move was {last}." if last else ""
        alt += "".join(f" {square} has value {label}." for square, label in labels.items())
        self.view.show(self.board, Overlay(tints, labels, outlines=[hinted] if hinted else []), alt)

    def _headline(self) -> str:
        board, alone = self.board, self._players[self.opponent.value] is not None
        if board.winner and board.winning_line:
            who = "You win" if alone and board.winner == self.side.value else ""
            line = name_line(board.winning_line, board.rows, board.cols)
            return f"{who or MARKS[board.winner] + ' wins'} on {line}."
        if board.is_over:
            return "A draw."
        return f"Your move, as {MARKS[board.turn]}." if alone else f"{MARKS[board.turn]} to move."

    def _say(self, headline: str) -> None:
        last, reason = self._history[-1], ""
        if last.reply and last.move:
            reason = f"{MARKS[self.board.get(*last.move)]} played {last.move}. {last.reply.reason}"
        self.status.value = paragraph(headline, bold=True) + paragraph(reason)
        if self.board.is_over:
            moves = [turn.move for turn in self._history if turn.move]
            played = ", ".join(f"{MARKS[self.board.get(*move)]} {move}" for move in moves)
            self.status.value += paragraph(f"The moves: {played}.") if moves else ""
        self.summary = f"A game against {self.opponent.value}. {describe(self.board)} {headline}"

    def _draw_figure(self) -> None:
        reply = self._history[-1].reply
        if not self.show_choice.value:
            self.figure.value = ""
        elif reply and reply.figure:
            self.figure.value = reply.figure()._repr_html_()
        else:
            text = "This opponent gives no reasons to draw." if reply else "No reply to draw yet."
            self.figure.value = paragraph(text)

    @contextmanager
    def _thinking(self) -> Iterator[None]:
        """Say so, and take no clicks: they would queue up and land on the next position."""
        quick = len(self.board.squares) <= 9 and self.opponent.value in OPPONENTS
        if not quick:
            self.view.add_class("ttt-busy")
            self.status.value = paragraph("Thinking…", bold=True)
        try:
            yield
        finally:
            if not quick:
                self.view.remove_class("ttt-busy")
                self._say(self._headline())

    def _show_progress(self, nodes: int, seconds: float) -> None:
        self.status.value = thinking(nodes, seconds)
