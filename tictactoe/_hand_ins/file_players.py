"""A hand-in's `my_player`, asked for its moves from outside its sandbox. Each move is checked."""

import random
import re
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, NoReturn

from ..analysis.cards import LARGE_SAMPLES, MEMORY_SAMPLES, Card, card_for
from ..analysis.contestant import SMALL_GAME, Forfeit
from ..analysis.records import SAMPLES, Record, sampled_record
from ..board import Board
from ..tokens import ONE, TWO, Square
from .reading import Unreadable, defines
from .referee import play_out, record_with_moves
from .sandbox.client import Ended
from .sandbox.programs import INSIDE, Run

NO_PLAYER = "It has no function called my_player."
_LOOK = ({"flag": str, "why": str, "is_blank": bool, "code": [str]}, None)
_HABITS = {"steps_left": float, "remembers": bool, "ignores_seed": bool, "reused_samples": bool}


class FilePlayer:
    """Its sandbox may be closed between games. `start` runs it again, if a move is not known."""

    def __init__(self, name: str, start: Callable[[], Any], seed: int, steps: float = inf) -> None:
        self.name, self._start, self.seed, self._steps_left = name, start, seed, steps
        self.flag, self.why_flagged, self.code = "", "", list[str]()
        self._run: Run | None = None
        self._known: dict[Board, Square] = {}
        self._repeats = self._is_new_game = False
        self.remembers = self.ignores_seed = self.reused_samples = False
        self.knows_every_move = False  # from the board of its card

    async def open(self) -> None:
        """Raises Forfeit."""
        if self._run:
            return
        try:
            self._run = run = await self._start()
            player = await run.sandbox.call(f"{INSIDE}.player:look", gives=_LOOK)
        except (Unreadable, Ended) as why:
            self._forfeit(str(why) if isinstance(why, Unreadable) else f"It {why}.")
        cells = [n for n, cell in enumerate(run.cells) if defines(cell, "my_player")]
        trouble = (
            run.troubles.get(cells[-1] if cells else 0) if cells or len(run.cells) == 1 else None
        )
        if not player or (trouble and re.search("Syntax|Indent", trouble.words)):
            self.flag, self.code = "missing", [run.cells[n] for n in cells]
            self._forfeit(
                f"{NO_PLAYER} {_told(run, cells[-1] if cells else 0)}".strip()
                if trouble
                else NO_PLAYER
            )
        self.flag, self.why_flagged, self.code = player["flag"], player["why"], player["code"]
        if self.flag == "untouched" and cells[1:]:
            self.code = [run.cells[n] for n in cells]
            numbers = ", ".join(str(n + 1) for n in cells)
            self.why_flagged += f" Code cells {numbers} each define my_player, and the last counts."
        if player["is_blank"]:
            self._forfeit("Not attempted: its my_player does nothing yet.")
        await self._ask("enter", {}, self.name, self.seed, self._steps_left, self.remembers)

    async def close(self) -> None:
        run, self._run = self._run, None
        if run:
            await run.sandbox.close()

    async def game_move(self, board: Board, luck: str = "", how: str = "game_move") -> Square:
        move = self._known.get(board)
        if move is None:
            await self.open()
            is_new_game, self._is_new_game = self._is_new_game, False
            answer = await self._ask("move", {"move": [int]}, how, board, luck, is_new_game)
            move = tuple(answer["move"])
        if move not in board.moves:
            self._forfeit(f"On {board!r}: It made an illegal move.")
        if self._repeats:
            self._known[board] = move
        return move

    def end_game(self) -> None:
        self._is_new_game = True

    async def card(self, board: Board) -> Card:
        """Make the card that `make_card` would. A table of its moves binds it in every game."""
        await self.open()
        return card_for(self, await self._record(board), board)

    async def _record(self, board: Board) -> Record:
        if len(board.squares) > SMALL_GAME:
            return await self._sample(board, LARGE_SAMPLES, whole_games=True)
        table = (await self._ask("table", {"table": [[int]]}, board))["table"]
        if not table:
            count = MEMORY_SAMPLES if self.remembers else SAMPLES
            return await self._sample(board, count, self.remembers)
        moves = iter(table)
        record, self._known = record_with_moves(lambda _: tuple(next(moves, ())), self.name, board)
        self._repeats = self.knows_every_move = True
        return record

    async def _sample(self, board: Board, count: int, whole_games: bool) -> Record:
        games, chance = {}, random.Random(f"{self.seed} {self.name}")
        for token in (ONE, TWO):
            for n in range(count):
                if whole_games:
                    chance = random.Random(f"{self.seed} {token} {n}")
                    ask = partial(self.game_move, luck=str(n), how="fresh_move")
                else:
                    ask = partial(self._sampled_move, chance)
                opponent = partial(_any_move, chance)
                x, o = (ask, opponent) if token == ONE else (opponent, ask)
                games[token, n] = await play_out(x, o, board)
                self.end_game()
        return sampled_record(self.name, count, lambda token, n: games[token, n])

    async def _sampled_move(self, chance: random.Random, board: Board) -> Square:
        return await self.game_move(board, str(chance.random()), "sampled_move")

    async def _ask(self, question: str, shape: dict[str, Any], *args: object) -> Any:
        assert self._run
        gives = ({"forfeit": str}, shape | _HABITS)
        try:
            answer = await self._run.sandbox.call(f"{INSIDE}.player:{question}", *args, gives=gives)
        except Ended as why:
            self.flag = "unfinished"
            self._forfeit(f"It {why}.")
        if complaint := answer.get("forfeit"):
            self._forfeit(f"{complaint} {_why_undefined(complaint, self._run)}".strip())
        self._steps_left = min(self._steps_left, answer["steps_left"])
        self.remembers |= answer["remembers"]
        self.ignores_seed, self.reused_samples = answer["ignores_seed"], answer["reused_samples"]
        return answer

    def _forfeit(self, complaint: str) -> NoReturn:
        raise Forfeit(self.name, complaint) from None


def _any_move(chance: random.Random, board: Board) -> Square:
    return chance.choice(board.moves)


def _told(run: Run, n: int) -> str:
    trouble = run.troubles[n]
    place = f"Code cell {n + 1}" if run.cells[1:] else "While loading, it"
    return f"{place} {trouble.words}{': ' if trouble.message else '.'}{trouble.message}"


def _why_undefined(complaint: str, run: Run) -> str:
    """Explain a NameError that comes of a cell which did not finish."""
    if missing := re.search(r"NameError: name '(\w+)'", complaint):
        return next((_told(run, n) for n in run.troubles if missing[1] in run.cells[n]), "")
    return ""
