"""Give each file entry a new Python of its own, so that it can spoil only its own games.

Not multiprocessing: where that spawns, it runs the caller's whole script again in each process.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, NoReturn

from ..analysis.cards import Card
from ..analysis.contestant import SMALL_GAME, Forfeit
from ..board import Board
from ..tokens import Square
from . import loading
from .reading import File

HAS_PROCESSES = sys.platform != "emscripten"  # Python in a browser has none
PATIENCE = 30  # seconds in which an entry neither answers nor works


class FileEntry:
    """Its process may be stopped between games. It starts again when an answer is not known."""

    def __init__(self, name: str, file: File, seed: int, steps: float) -> None:
        self.name, self._file, self._seed, self._steps_left = name, file, seed, steps
        self._process: subprocess.Popen[bytes] | None = None
        self._known: dict[Board, Square] = {}
        self._remembers = self._repeats = self._in_a_game = False

    def begin_card(self, board: Board) -> None:
        """Set it to work, and do not wait."""
        self._tell("card", board)

    def finish_card(self, board: Board) -> tuple[Card, str]:
        """With the reason for its flag, if it has one."""
        card, self._known, self._steps_left, self._remembers, flag = self._answer()
        is_small = len(board.squares) <= SMALL_GAME
        self._repeats = is_small and not self._remembers and not card.ignores_seed
        return card, flag

    def game_move(self, board: Board, luck: str = "") -> Square:
        move = self._known.get(board)
        if move is None:
            self._in_a_game = True
            self._tell("move", board, luck)
            move, self._steps_left = self._answer()
        if move not in board.moves:
            self._forfeit(f"On {board!r}: It made an illegal move.")
        if self._repeats:
            self._known[board] = move
        return move

    def end_game(self) -> None:
        if self._in_a_game and self._process:
            self._tell("end_game")
        self._in_a_game = False

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError):
                self._questions.close()
            self._process.wait()
            self._process = None

    def _start(self) -> None:
        code = loading.program_in(self.name, self._file)
        home = str(Path(__file__).parents[2])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": home, "PYTHONHASHSEED": "0"},
        )
        self._questions: Any = self._process.stdin
        self._messages: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._unanswered, self._has_begun = 0, False
        Thread(target=_listen, args=(self._process.stdout, self._messages), daemon=True).start()
        self._tell("load", self.name, self._seed, self._file, code, loading.LOAD_STEPS)
        self._tell("resume", self._steps_left, self._remembers)

    def _tell(self, *question: object) -> None:
        if self._process is None:
            self._start()
        self._unanswered += 1
        with suppress(OSError):  # if it has died, `_answer` says so
            self._questions.write(pickle.dumps(question))
            self._questions.flush()

    def _answer(self) -> Any:
        """To the last question."""
        silent, value = 0, None
        while self._unanswered:
            try:
                kind, value = self._messages.get(timeout=1)
            except Empty:
                silent += self._has_begun  # a busy computer is slow to start a Python
                if silent >= PATIENCE:
                    self._forfeit("It stopped answering, so it was ended.")
                continue
            if kind == "forfeit" and not self._has_begun:
                raise OSError(f"This computer could not start a Python for {self.name}.")
            if kind == "forfeit":
                self._forfeit(value)
            silent, self._has_begun = 0, True
            self._unanswered -= kind == "answer"
        return value

    def _forfeit(self, complaint: str) -> NoReturn:
        self.stop()
        raise Forfeit(self.name, complaint) from None


def _listen(answers: Any, messages: SimpleQueue[tuple[str, Any]]) -> None:
    with answers, suppress(Exception):
        while True:
            if (message := pickle.load(answers))[0] != "idle":
                messages.put(message)
    messages.put(("forfeit", "It crashed, or ended its own process."))
