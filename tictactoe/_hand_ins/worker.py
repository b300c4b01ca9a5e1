"""The process of one entry. It reads questions on its input, and answers on its output."""

import os
import pickle
import sys
import threading
import time
from contextlib import ExitStack
from typing import Any

from .._functions.dice import reseed
from ..analysis.cards import make_card
from ..analysis.contestant import Entrant, Forfeit
from ..rules import RulePlayer
from .flags import flag_of
from .loading import inside, load_player
from .reading import File

MAX_SLEEP = 10  # seconds, in all
MAX_SILENT_WORK = 300  # seconds of processor time in one call, for a loop that no step counts

_sleep = time.sleep


class Worker:
    def __init__(self) -> None:
        self._questions, self._answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        for stream in (0, 1):  # so that nothing the entry reads or writes gets mixed in
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._lock, self._slept, self._began = threading.Lock(), 0.0, 0.0

    def serve(self) -> None:
        self._send("working")
        threading.Thread(target=self._beat, daemon=True).start()
        time.sleep = self._rationed_sleep  # type: ignore[assignment]
        while self._questions.peek(1):
            method, *args = pickle.load(self._questions)
            self._progress()
            try:
                self._send("answer", getattr(self, method)(*args))
            except Forfeit as failure:
                self._send("forfeit", failure.complaint)

    def load(self, name: str, seed: int, file: File, *program: Any) -> None:
        self._for_life = ExitStack()
        self._for_life.enter_context(inside(file))
        reseed(f"{seed} {name}")
        self._contestant = Entrant(load_player(name, file, *program), seed, name)
        if not isinstance(self._contestant.player, RulePlayer):
            self._contestant.count_steps()

    def resume(self, steps_left: float, remembers: bool) -> None:
        self._contestant.steps_left, self._contestant.remembers = steps_left, remembers

    def card(self, board: Any) -> object:
        player = self._contestant
        card = make_card(player, self._progress, board)
        known = {} if card.sampled else player.known_moves()
        return card, known, player.steps_left, player.remembers, flag_of(player.player)[1]

    def move(self, board: Any, luck: str) -> object:
        return self._contestant.game_move(board, luck), self._contestant.steps_left

    def end_game(self) -> None:
        self._contestant.end_game()

    def _progress(self, text: str = "") -> None:
        self._began = time.process_time()

    def _send(self, kind: str, value: object = None) -> None:
        with self._lock:
            self._answers.write(pickle.dumps((kind, value)))
            self._answers.flush()

    def _beat(self) -> None:
        """Say whether it is working, so that a busy computer is not taken for a stuck entry."""
        seen = 0.0
        try:
            while True:
                _sleep(1)
                now = time.process_time()
                working = seen + 0.05 < now < self._began + MAX_SILENT_WORK
                seen = now if working else seen
                self._send("working" if working else "idle")
        finally:
            os._exit(1)  # the tournament has gone

    def _rationed_sleep(self, seconds: float) -> None:
        self._slept += seconds
        if self._slept > MAX_SLEEP:
            raise TimeoutError(f"an entry may sleep for {MAX_SLEEP} seconds in all")
        _sleep(seconds)


if __name__ == "__main__":
    sys.path[:] = sys.argv[1:]
    Worker().serve()
