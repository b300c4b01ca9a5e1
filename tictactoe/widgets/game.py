"""Play a game by clicking."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from random import Random

import ipywidgets as w

from .._any_game import check_game
from .._arguments import as_player
from .._drawing.markup import note, paragraph, warning
from .._drawing.palette import GREEN_TINT, YELLOW_TINT
from .._drawing.svg import Overlay, describe, line_that_won, value_overlay
from ..analysis.contestant import Contestant, NoMove
from ..board import Board, IllegalMoveError
from ..connect_four import ConnectFour
from ..lines import name_line
from ..montecarlo import mcts_player
from ..players import Decision, Player, name_of
from ..priorities import next_move
from ..solver.perfect import move_values
from ..tokens import MARKS, ONE, TWO, Square, check_token
from .any_game import MovesPanel
from .board_view import BoardView
from .opponents import OPPONENTS, advise
from .panel import Panel, announced, column, row
from .progress import thinking

PAINT_PAUSE = 0.03  # seconds for the browser to draw a click, before the reply competes with it


def play(
    opponent: Player | None = next_move,
    you: int = ONE,
    board: Board = Board(),
    *,
    values: bool = False,
    slip: float = 0,
) -> "GamePanel | MovesPanel":
    """A game against any player, or against a second person if `opponent` is None.

    With `values`, each empty square starts out showing how best play ends after a move there.
    `slip` is the chance that a mark lands on a random square, and not where it was aimed.
    """
    check_token(you)
    if opponent is not None:
        as_player(opponent)  # refuse a non-player now, not at the first click
    check_game(board)
    if not (isinstance(slip, Real) and 0 <= slip <= 1):
        raise ValueError(f"slip is a chance, from 0 to 1, not {slip!r}.")
    if isinstance(board, Board):
        return GamePanel(opponent, you, board, values and not slip, slip)
    if values or slip:
        raise ValueError("values and slip are for a Board.")
    # The rules of tic-tac-toe are no use in another game.
    return MovesPanel(mcts_player() if opponent is next_move else opponent, you, board)


@dataclass(frozen=True)
class _Turn:
    board: Board
    move: Square | None = None  # the move that led here
    reply: Decision | None = None  # its reason, if the computer made it
    player: Player | None = None
    aim: Square | None = None  # if the mark slipped from there


class GamePanel(Panel):
    def __init__(
        self, opponent: Player | None, you: int, board: Board, values: bool, slip: float = 0
    ) -> None:
        super().__init__()
        self._slip, self._dice = slip, Random()
        drops = isinstance(board, ConnectFour)
        self.view = BoardView(board, self.safely(self.click), by_column=drops)
        self._history = [_Turn(board)]
        self._values: dict[Board, dict[Square, int | None]] = {}
        self._players = dict(OPPONENTS)
        label = next((name for name, known in OPPONENTS.items() if known is opponent), None)
        if label is None:
            name = name_of(opponent)
            label = f"{name} (yours)" if name in OPPONENTS else name
            self._players[label] = opponent
        self.opponent = self.choice("Opponent:", list(self._players), label, self._change_opponent)
        self.side = self.choice("You play:", {"X": ONE, "O": TWO}, you, self.new_game)
        self.show_choice = self.switch("Show its choice", False, self._draw_figure)
        self.show_values = self.switch("Show values", values, self._respond)
        self.status, self.notice, self.figure = w.HTML(), w.HTML(), w.HTML()
        buttons = row(self.button("New game", self.new_game), self.button("Undo", self.undo))
        if not slip:  # these know nothing of it
            buttons.children += (self.button("Hint", self.hint), self.show_choice, self.show_values)
        controls = row(self.opponent, self.side)
        side = column(controls, buttons, self.status, self.notice, self.figure, least=480)
        self.arrange(row(self.view, side))
        self._respond()

    @property
    def board(self) -> Board:
        """The position now."""
        return self._history[-1].board

    def click(self, square: Square) -> None:
        if self._player_to_move() is not None:  # it failed to move, or was interrupted
            self._respond()
            return
        board = self.board
        try:
            after = board.drop(square[1]) if isinstance(board, ConnectFour) else board.play(*square)
            (move,) = set(board.empty_squares) - set(after.empty_squares)
            self._land(move)
        except IllegalMoveError as error:
            self.notice.value = paragraph(str(error))
        else:
            self._respond()

    def new_game(self) -> None:
        del self._history[1:]
        self._respond()

    def undo(self) -> None:
        """Take back the last move that a person made, and any reply to it."""
        if by_people := self._moves_by_people():
            del self._history[by_people[-1] :]
        self._respond()

    def hint(self) -> None:
        if self.board.is_over or self._player_to_move() is not None:
            return
        with self._thinking():
            advice = advise(self.board, self._show_progress)
        self._paint(advice.move)
        self.notice.value = note(paragraph(f"Hint: try {advice.move}. {advice.reason}"))

    def _land(self, aim: Square, reply: Decision | None = None, by: Player | None = None) -> None:
        move = self._dice.choice(self.board.moves) if self._dice.random() < self._slip else aim
        slipped_from = aim if move != aim else None
        self._history.append(_Turn(self.board.play(*move), move, reply, by, slipped_from))

    def _moves_by_people(self) -> list[int]:
        """Their places in the history."""
        return [n for n, turn in enumerate(self._history) if turn.move and not turn.reply]

    def _change_opponent(self) -> None:
        """The game goes on, unless it is nothing but the old opponent's opening move."""
        if not self._moves_by_people():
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
            self._reply(player)
        self._say(self._headline())
        self._draw_figure()
        if self.show_values.value and not self.board.is_over and self._player_to_move() is None:
            self._add_values()

    def _reply(self, player: Player) -> None:
        contestant = Contestant(player, contained=True)
        try:
            time.sleep(PAINT_PAUSE)
            with self._thinking():
                reply = contestant.decide(self.board, self._show_progress)
        except NoMove as failure:
            reply = Decision(None, failure.why)
        except KeyboardInterrupt:
            reply = Decision(None, "It was interrupted.")
        if reply.move is None:
            text = f"No move from {contestant.name}. {reply.reason}"
            self.notice.value = warning(text)
        else:
            self._land(reply.move, reply, player)
            self._paint()

    def _add_values(self) -> None:
        if self.board not in self._values:
            with self._thinking():
                self._values[self.board] = move_values(self.board, progress=self._show_progress)
        self._paint()
        self._say(self._headline())
        key = "With best play after each move: +1 is a win for X, 0 a draw, −1 a win for O."
        if None in self._values[self.board].values():
            key += " ? was not proved in time."
        self.notice.value = paragraph(key)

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
        if board.winner:
            is_you = alone and board.winner == self.side.value
            who = "You win" if is_you else f"{MARKS[board.winner]} wins"
            if line := line_that_won(board):
                return f"{who} on {name_line(line, board.rows, board.cols)}."
            return f"{who}."
        if board.is_over:
            return "A draw."
        if self._player_to_move() is not None:
            return "The opponent has not moved. Click the board to ask it again, or Undo."
        return f"Your move, as {MARKS[board.turn]}." if alone else f"{MARKS[board.turn]} to move."

    def _say(self, headline: str) -> None:
        last, reason = self._history[-1], ""
        if last.reply and last.move:
            reason = f"{MARKS[self.board.get(*last.move)]} played {last.move}. {last.reply.reason}"
        status = paragraph(headline, bold=True) + paragraph("" if last.aim else reason)
        for turn in self._history[-2 if last.reply else -1 :]:
            if turn.aim and turn.move:
                mark = MARKS[self.board.get(*turn.move)]
                status += warning(f"{mark} aimed at {turn.aim}, and slipped to {turn.move}.")
        if self.board.is_over:
            moves = [turn.move for turn in self._history if turn.move]
            played = ", ".join(f"{MARKS[self.board.get(*move)]} {move}" for move in moves)
            status += paragraph(f"The moves: {played}.") if moves else ""
        self.status.value = announced(status) if self._moves_by_people() else status
        self.summary = f"A game against {self.opponent.value}. {describe(self.board)} {headline}"

    def _draw_figure(self) -> None:
        """The computer's latest choice, which need not be the game's last move."""
        if not self.show_choice.value:
            self.figure.value = ""
            return
        from .choice_figures import figure_of  # late, as matplotlib takes seconds to import

        html = paragraph("No program has moved in this game.")
        for before, turn in reversed(list(pairwise(self._history))):
            if turn.reply:
                figure = figure_of(turn.player, before.board, turn.reply)
                html = figure._repr_html_() if figure else paragraph("It gives no reasons to draw.")
                break
        self.figure.value = html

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
