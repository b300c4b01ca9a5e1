"""The one piece of code that calls a player: guarded, its move checked, its chance noticed."""

import inspect
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import factorial, inf
from typing import Any, NoReturn

from .._arguments import as_player
from .._guard.chance import course_dice, following, own_dice, state_of, watch_shared_dice
from .._guard.functions import explains_itself, is_our_function
from .._guard.guard import Guard
from .._guard.memory import Memory
from .._guard.problems import Outcome
from ..board import Board, IllegalMoveError
from ..players import Decision, Player, legal_move, name_of, random_move
from ..rules import RulePlayer
from ..tokens import Square

# A move's budget grows with the tree below the board, so that a plain minimax fits in it.
CONTEST_STEPS, FRIENDLY_STEPS, STEPS_PER_BOARD = 500_000, 30_000_000, 150
SMALL_GAME = 9  # squares; a larger board cannot be searched to its end
MAX_PRINTED = 20_000  # characters in one move of a contest
FLOODED = f"It flooded the output, with over {MAX_PRINTED:,} characters."
SLOW = 200_000  # steps; a position that takes more is not asked again


class NoMove(IllegalMoveError):
    """A player gave no legal move. `passed` means that it answered None."""

    def __init__(self, name: str, board: Board, why: str, passed: bool = False) -> None:
        super().__init__(f"No move from {name} on {board!r}. {why}")
        self.name, self.board, self.why, self.passed = name, board, why, passed
        self.complaint = f"On {board!r}: {why}"  # for where the player has been named already


class Unsteady(ValueError):
    """A player does not always answer a board the same way."""


@dataclass
class _Answers:
    """What the player has said about one position."""

    moves: list[Square] = field(default_factory=list)
    steps: int = 0
    by_chance: bool = False


class Contestant:
    """A player, made safe to ask thousands of times.

    In the open, it raises its own errors, prints a little and may use input(). If `contained`, its
    errors become a NoMove and its printing is held back. With a `seed` it is in a contest: it is
    contained, its chance follows the seed, and its budget is tight.
    """

    def __init__(
        self, player: Player, name: str = "", *, contained: bool = False, seed: int | None = None
    ) -> None:
        self.player, self.name, self._ask = player, name or name_of(player), as_player(player)
        self._contained, self._seed = contained or seed is not None, seed
        self._guard = None if _is_ours(player) else Guard(echo=not self._contained)
        self._answers: dict[Board, _Answers] = {}
        self._last = Outcome(None)
        self.uses_shared_dice = False
        self.ignores_seed = False  # it has dice of its own, or a memory
        self.reused_samples = False
        self.steps_left = inf  # for all of its moves together
        self.remembers = False  # it was seen to keep something from one move to the next
        self._memory = Memory(player) if seed is not None else None
        self._in_a_game = False

    def move(self, board: Board) -> Square:
        return self._legal(board, self._call(self._ask, board))

    def decide(self, board: Board, progress: Callable[..., object] | None = None) -> Decision:
        """Its move and its reason. Rules that all pass give a Decision with no move."""
        if explains_itself(self.player):
            decide = self.player.decide  # type: ignore[attr-defined]
            if "progress" in inspect.signature(decide).parameters:
                decide = partial(decide, progress=progress)
            decision: Decision = self._call(decide, board)
            if decision.move is not None and not board.is_over:
                self._legal(board, decision.move)
        else:
            reason = (
                "Chosen at random." if self.player is random_move else f"Chosen by {self.name}."
            )
            decision = Decision(self.move(board), reason)
        return replace(decision, reason=decision.reason + self._printed())

    def steady_move(self, board: Board) -> Square:
        """Its one answer to this board. Call `confirm_steady` after the last."""
        if board not in self._answers:
            self._note(board, "")
        self._check_steady()
        return self._answers[board].moves[0]

    def confirm_steady(self) -> None:
        """Ask everything again, in another order: a memory or hidden dice will then show."""
        for board, answers in reversed(self._answers.items()):
            if self._guard and answers.steps < SLOW:
                self._note(board, "")
                self.ignores_seed |= answers.moves[-1] != answers.moves[0]
                self._check_steady()

    def sampled_move(self, board: Board, luck: str = "") -> Square:
        """Its move in one game of many. An answer is reused unless it could come out otherwise."""
        answers = self._answers.get(board)
        if answers and not (answers.by_chance or self.ignores_seed):
            return answers.moves[0]
        if answers and answers.steps > SLOW:
            self.reused_samples = True
            return random.Random(f"{self._seed} {luck} {board.grid}").choice(answers.moves)
        return self._note(board, luck)

    def count_steps(self) -> None:
        """Guard it even if it is the course's own, as its settings may ask for hours of work."""
        self._guard = self._guard or Guard()

    def known_moves(self) -> dict[object, Square]:
        """A steady player's answers so far, by grid."""
        return {board.grid: answers.moves[0] for board, answers in self._answers.items()}

    def fresh_move(self, board: Board, luck: str = "") -> Square:
        """Its move, asked for anew."""
        self._in_a_game = True
        move = self._note(board, luck)
        del self._answers[board]
        return move

    def game_move(self, board: Board, luck: str = "") -> Square:
        """Its move in a match. Call `end_game` after the last."""
        must_ask = self.remembers or len(board.squares) > SMALL_GAME
        return self.fresh_move(board, luck) if must_ask else self.sampled_move(board, luck)

    def end_game(self) -> None:
        if self._in_a_game:
            self.start_afresh()

    def start_afresh(self) -> None:
        """Put its memory back as it was before its first move."""
        self._in_a_game = False
        if self._memory and self._memory.put_back() and not self.remembers:
            self.remembers = True
            self.ignores_seed = self.reused_samples = False  # its memory explains those

    @property
    def ran_away(self) -> bool:
        """Was its last call stopped for taking too long?"""
        return self._last.problem is not None and self._last.problem.kind in ("steps", "time")

    def _check_steady(self) -> None:
        if self.ignores_seed:
            raise Unsteady(f"{self.name} uses chance of its own, or a memory of earlier calls")
        if self.uses_shared_dice:
            raise Unsteady(f"{self.name} uses chance")

    @cached_property
    def _own_dice(self) -> list[Any]:
        return own_dice(self.player)

    @cached_property
    def _course_dice(self) -> list[random.Random]:
        return course_dice(self.player)

    def _note(self, board: Board, luck: str) -> Square:
        """Ask, and note whether any dice were thrown."""
        seed = f"{self._seed} {self.name} {luck} {board.grid}"
        shared_were_thrown = watch_shared_dice(None if self._seed is None else seed)
        with following(seed, [] if self._seed is None else self._course_dice):
            course, own = state_of(self._course_dice), state_of(self._own_dice)
            move = self.move(board)
            by_chance = shared_were_thrown() or state_of(self._course_dice) != course
        answers = self._answers.setdefault(board, _Answers())
        answers.moves.append(move)
        answers.steps += self._last.steps
        answers.by_chance |= by_chance
        self.uses_shared_dice |= answers.by_chance
        self.ignores_seed |= state_of(self._own_dice) != own
        return move

    def _call(self, question: Callable[[Board], Any], board: Board) -> Any:
        if self._guard is None:
            return question(board)
        boards = 2 * factorial(min(len(board.empty_squares), 9))  # a little over the tree's size
        least = FRIENDLY_STEPS if self._seed is None else CONTEST_STEPS
        steps = least + STEPS_PER_BOARD * boards
        if self._seed is not None and len(board.squares) > SMALL_GAME:
            steps = FRIENDLY_STEPS  # a player that guesses works as hard late in the game as early
        outcome = self._last = self._guard.run(question, board, steps=steps)
        self.steps_left -= outcome.steps
        if self._seed is not None and outcome.printed_length > MAX_PRINTED:
            self._fail(board, FLOODED)
        if problem := outcome.problem:
            if problem.error and problem.kind == "error" and not self._contained:
                raise problem.error
            self._fail(board, str(problem))
        if self.steps_left < 0:
            self._fail(board, "It used up its budget of steps for the whole tournament.")
        return outcome.result

    def _legal(self, board: Board, answer: object) -> Square:
        try:
            return legal_move(board, answer)
        except IllegalMoveError as error:
            self._fail(board, f"It made an illegal move. {error}{self._printed()}", answer is None)

    def _printed(self) -> str:
        text = self._last.printed.strip()
        return f" It printed: {text}" if text and self._contained else ""

    def _fail(self, board: Board, why: str, passed: bool = False) -> NoReturn:
        raise NoMove(self.name, board, why, passed) from None


def _is_ours(player: Any) -> bool:
    """The course's own players need no guard, and answer sooner without one."""
    if not explains_itself(player) or not type(player).__module__.startswith("tictactoe."):
        return player is random_move
    parts = [part for part in vars(player).values() if callable(part)]
    if isinstance(player, RulePlayer):
        parts += [part for rule in player.rules for part in (rule.find, rule.explain)]
    return all(is_our_function(part) or _is_ours(part) for part in parts)
