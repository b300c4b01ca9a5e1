"""The one piece of code that calls a player: guarded, its move checked, its chance noticed."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import factorial, inf
from typing import Any, NoReturn

from .._arguments import as_player
from .._functions.dice import course_dice, following, own_dice, state_of, watch_shared_dice
from .._functions.memory import Memory
from .._functions.origins import is_learners, is_our_function, is_our_player
from .._guard.advice import advice_for
from .._guard.guard import Guard
from .._guard.problems import Outcome, problem_from
from .._progress import Sentence
from ..board import Board, IllegalMoveError
from ..players import Decision, Explainer, Player, legal_move, name_of, random_move
from ..rules import RulePlayer
from ..tokens import Square

# A move's budget grows with the tree below the board, so that a plain minimax fits in it.
CONTEST_STEPS, FRIENDLY_STEPS, STEPS_PER_BOARD = 500_000, 30_000_000, 150
SMALL_GAME = 9  # squares; a larger board cannot be searched to its end
MAX_PRINTED = 20_000  # characters in one move of a contest
FLOODED = f"It flooded the output, with over {MAX_PRINTED:,} characters."
SLOW = 50_000  # steps; a position that takes more is not asked again


class Forfeit(Sentence, Exception):
    """A player cannot play on. The complaint is for where the player has been named already."""

    def __init__(self, name: str, complaint: str, board: Board | None = None) -> None:
        super().__init__(complaint)
        self.name, self.complaint, self.board = name, complaint, board


class NoPlayer(Forfeit, TypeError):
    """It is not a function of a board."""


class NoMove(Forfeit, IllegalMoveError):
    """A player gave no legal move. `passed` means that it answered None."""

    def __init__(self, name: str, board: Board, why: str, passed: bool = False) -> None:
        super().__init__(name, f"On {board!r}: {why}", board)
        self.args = (f"No move from {name} on {board!r}. {why}",)
        self.why, self.passed = why, passed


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

    It raises its own errors, prints a little and may use input(). If `contained`, its errors
    become a NoMove and its printing is held back.
    """

    def __init__(self, player: Player, name: str = "", *, contained: bool = False) -> None:
        self.player, self.name, self._contained = player, name or name_of(player), contained
        try:
            self._ask = as_player(player)
        except TypeError as error:
            raise NoPlayer(self.name, str(error)) from None
        self._guard = None if _is_ours(player) else Guard(echo=not contained)
        self._answers: dict[Board, _Answers] = {}
        self._last = Outcome(None)
        self.uses_shared_dice = False
        self.ignores_seed = False  # it has dice of its own, or a memory

    def unguarded(self) -> "Contestant":
        """Do without the guard, for a player that is the course's own code."""
        self._guard = None
        return self

    def move(self, board: Board) -> Square:
        return self._legal(board, self._call(self._ask, board))

    def decide(self, board: Board, progress: Callable[..., object] | None = None) -> Decision:
        """Its move and its reason. Rules that all pass give a Decision with no move."""
        decision = self._its_own_decision(board, progress)
        if decision is None:
            chooser = "at random" if self.player is random_move else f"by {self.name}"
            decision = Decision(self.move(board), f"Chosen {chooser}.")
        elif decision.move is not None and not board.is_over:
            decision = replace(decision, move=self._legal(board, decision.move))
        return replace(decision, reason=f"{decision.reason}{self._printed()}")

    def steady_move(self, board: Board) -> Square:
        """Its one answer to this board. Call `confirm_steady` after the last."""
        if board not in self._answers:
            self._note(board)
        self._check_steady()
        return self._answers[board].moves[0]

    def confirm_steady(self) -> None:
        """Ask everything again, in another order: a memory or hidden dice will then show."""
        for board, answers in reversed(self._answers.items()):
            if self._guard and answers.steps < SLOW:
                self._note(board)
                self.ignores_seed |= answers.moves[-1] != answers.moves[0]
                self._check_steady()

    def known_moves(self) -> dict[Board, Square]:
        """A steady player's answers so far."""
        return {board: answers.moves[0] for board, answers in self._answers.items()}

    def _its_own_decision(self, board: Board, progress: Any) -> Decision | None:
        player: Any = self.player
        if not isinstance(player, Explainer) or _moves_otherwise(type(player)):
            return None
        if is_our_function(getattr(player.decide, "__func__", None)):
            options = {"progress": progress} if getattr(player, "reports_progress", False) else {}
            ours: Decision = self._call(partial(player.decide, **options), board)
            return ours
        # A learner's `decide` may be a helper of that name, which takes or gives something else.
        try:
            answer = self._call(player.decide, board)
        except Exception:
            if self.ran_away:
                raise
            return None
        if not (hasattr(answer, "move") and hasattr(answer, "reason")):
            return None
        return answer if isinstance(answer, Decision) else Decision(answer.move, answer.reason)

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

    def _note(self, board: Board) -> Square:
        return self._watch(board, None)

    def _watch(self, board: Board, seed: str | None) -> Square:
        """Ask, and note whether any dice were thrown."""
        shared_were_thrown = watch_shared_dice(seed)
        course, own = state_of(self._course_dice), state_of(self._own_dice)
        move = self.move(board)
        answers = self._answers.setdefault(board, _Answers())
        answers.moves.append(move)
        answers.steps += self._last.steps
        answers.by_chance |= shared_were_thrown() or state_of(self._course_dice) != course
        self.uses_shared_dice |= answers.by_chance
        self.ignores_seed |= state_of(self._own_dice) != own
        return move

    def _steps_for(self, board: Board) -> int:
        return FRIENDLY_STEPS + _steps_for_a_search(board)

    def _call(self, question: Callable[[Board], Any], board: Board) -> Any:
        if self._guard:
            self._last = self._guard.run(question, board, steps=self._steps_for(board))
        else:
            try:
                return question(board)
            except Exception as error:  # our parts can be put together wrongly
                self._last = Outcome(None, problem_from(error))
        self._judge(self._last, board)
        return self._last.result

    def _judge(self, outcome: Outcome, board: Board) -> None:
        if problem := outcome.problem:
            if problem.error and problem.kind == "error" and not self._contained:
                raise problem.error
            self._fail(board, f"{problem} {advice_for(problem.message, self.player)}".strip())

    def _legal(self, board: Board, answer: object) -> Square:
        try:
            return legal_move(board, answer)
        except IllegalMoveError as error:
            passed = answer is None
            advice = " Is a `return` missing?" if passed else ""
            self._fail(board, f"It made an illegal move. {error}{advice}{self._printed()}", passed)

    def _printed(self) -> str:
        text = self._last.printed.strip()
        return f" It printed: {text}" if text and self._contained else ""

    def _fail(self, board: Board, why: str, passed: bool = False) -> NoReturn:
        raise NoMove(self.name, board, why, passed) from None


class Entrant(Contestant):
    """A player in a contest. It is contained, its chance is seeded, and its budget is tight."""

    def __init__(self, player: Player, seed: int, name: str = "") -> None:
        super().__init__(player, name, contained=True)
        self.seed, self._memory = seed, Memory(player)
        self.steps_left = inf  # for all of its moves together
        self.remembers = False  # it was seen to keep something from one move to the next
        self.reused_samples = self._in_a_game = False

    def sampled_move(self, board: Board, luck: str = "") -> Square:
        """Its move in one game of many. An answer is reused unless it could come out otherwise."""
        answers = self._answers.get(board)
        if answers and not (answers.by_chance or self.ignores_seed):
            return answers.moves[0]
        if answers and answers.steps > SLOW:
            self.reused_samples = True
            return random.Random(f"{self.seed} {luck} {board.grid}").choice(answers.moves)
        return self._note(board, luck)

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
        if self._memory.put_back() and not self.remembers:
            self.remembers = True
            self.ignores_seed = self.reused_samples = False  # its memory explains those

    def count_steps(self) -> None:
        """Guard it even if it is the course's own, as its settings may ask for hours of work."""
        self._guard = self._guard or Guard()

    def _note(self, board: Board, luck: str = "") -> Square:
        seed = f"{self.seed} {self.name} {luck} {board.grid}"
        with following(seed, self._course_dice):
            return self._watch(board, seed)

    def _steps_for(self, board: Board) -> int:
        if len(board.squares) > SMALL_GAME:
            return FRIENDLY_STEPS  # a player that guesses works as hard late in the game as early
        return CONTEST_STEPS + _steps_for_a_search(board)

    def _judge(self, outcome: Outcome, board: Board) -> None:
        self.steps_left -= outcome.steps
        if outcome.printed_length > MAX_PRINTED:
            self._fail(board, FLOODED)
        super()._judge(outcome, board)
        if self.steps_left < 0:
            self._fail(board, "It used up its budget of steps for the whole tournament.")


def _steps_for_a_search(board: Board) -> int:
    left = len(board.empty_squares) if isinstance(board, Board) else 9
    boards = 2 * factorial(min(left, 9))  # a little over the tree's size
    return STEPS_PER_BOARD * boards


def _moves_otherwise(kind: type) -> bool:
    """Has a subclass a new way to move, of which the `decide` that it inherits knows nothing?"""
    for each in kind.__mro__:
        if "decide" in vars(each):
            return False
        if "__call__" in vars(each):
            return is_learners(each) and hasattr(kind, "decide")
    return False


def _is_ours(player: Any) -> bool:
    """The course's own players need no guard, and answer sooner without one."""
    if not is_our_player(player) or is_learners(type(player)):
        return player is random_move
    parts = [part for part in vars(player).values() if callable(part)]
    if isinstance(player, RulePlayer):
        parts += [part for rule in player.rules for part in (rule.find, rule.explain)]
    return all(is_our_function(part) or _is_ours(part) for part in parts)
