"""What an exercise is made of. docs/exercises.md shows how to write one."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from .._guard.budget import MAX_DEPTH
from .._guard.problems import Outcome
from ..analysis import Game
from ..board import Board
from ..montecarlo import Node

Case = tuple[Any, ...]  # the arguments of one call. In the course's, the first is or holds a Board.
FROM_THE_LESSON: Any = None  # stands for a name that a model answer takes from its notebook


def plain(answer: Any, depth: int = 3) -> Any:
    """An answer with its lists and arrays as tuples, so that the container does not matter."""
    if hasattr(answer, "tolist") and not isinstance(answer, type):
        answer = answer.tolist()
    if depth and isinstance(answer, list | tuple):
        return tuple(plain(item, depth - 1) for item in islice(answer, 1000))
    return answer


def in_any_order(answer: Any) -> Any:
    """For a collection of squares whose order does not matter."""
    answer = plain(list(answer) if isinstance(answer, set | frozenset) else answer)
    return tuple(sorted(answer, key=repr)) if isinstance(answer, tuple) else answer


def yes_or_no(answer: Any) -> Any:
    """None serves as False in an `if`, so it does here."""
    return False if answer is None else plain(answer)


@dataclass(frozen=True, eq=False)
class About:
    """Equal to any number that is near enough."""

    value: float
    slack: float = 1e-9

    def __eq__(self, other: object) -> bool:
        low, high = self.value - self.slack, self.value + self.slack
        return isinstance(other, Real) and low <= other <= high  # type: ignore[operator]

    def __repr__(self) -> str:
        return f"about {self.value:.2f}" if self.slack > 0.01 else f"{self.value + 0:.6g}"


@dataclass(slots=True)  # not frozen, which is slower to make
class Trial:
    """One call of the learner's function."""

    case: Case
    outcome: Outcome
    got: Any  # the result, tidied, or the call's effect
    right: Sequence[Any]  # every answer that would pass
    spoiled: str = ""  # a parameter that it changed, and should have left alone

    @property
    def subject(self) -> Any:
        """A board, or the top of a tree."""
        first = self.case[0] if self.case else None
        return (
            first[0] if isinstance(first, list) and first and isinstance(first[0], Node) else first
        )

    @property
    def picture(self) -> Board | None:
        """The board to show. A teacher's exercise may have none."""
        things = (self.subject.board,) if isinstance(self.subject, Node) else self.case
        return next((each for each in things if isinstance(each, Board)), None)

    @property
    def board(self) -> Board:
        return self.subject if isinstance(self.subject, Board) else self.subject.board

    @property
    def passed(self) -> bool:
        return self.outcome.problem is None and not self.spoiled and self.got in self.right


@dataclass(frozen=True)
class Behaviour:
    """Everything that a wrong function did. `wrong` starts with the failure that is shown."""

    function: Callable[..., Any]
    trials: list[Trial]
    wrong: list[Trial]
    tidy: Callable[[Any], Any] = plain

    def acts_like(self, *models: Callable[..., Any]) -> bool:
        """Did it give the same answers as one of these, every time?"""
        trials = self.wrong + self.trials  # a mismatch turns up soonest among the failures
        return any(
            all(not t.outcome.problem and t.got == self.tidy(model(*t.case)) for t in trials)
            for model in models
        )

    def only_fails(self, test: Callable[[Trial], object]) -> bool:
        """Is every failure an answer, not an accident, of which this is true?"""
        return all(not trial.outcome.problem and test(trial) for trial in self.wrong)


@dataclass(frozen=True)
class Mistake:
    """A kind of mistake, known by what the function does. Its advice is true of any that does so.

    If `matches` gives words, they take the place of `{}` in the advice.
    """

    name: str
    advice: str
    matches: Callable[[Behaviour], object] | None  # None if it is found in another way
    needs_every_case: bool = True  # False if the failure that is shown is evidence enough
    lead: str = "Likely cause:"
    is_about_memory: bool = (
        False  # whether it can explain a failure that a first call does not have
    )

    @classmethod
    def like(cls, name: str, advice: str, *models: Callable[..., Any]) -> "Mistake":
        """The mistake of giving the same answers as one of these."""
        return cls(name, advice, lambda behaviour: behaviour.acts_like(*models))


@dataclass(frozen=True)
class Complaint:
    """What is wrong with an answer, and a board that shows it."""

    text: str
    board: Board | None = None
    game: Game | None = None  # one to replay
    mistake: Mistake | None = None
    is_proved: bool = True  # if not, the answer may be right


class Allowance(NamedTuple):
    """What an answer may take beyond the usual steps, and how deep it may call itself."""

    for_a_call: int = 0
    for_the_check: int = 0
    depth: int = MAX_DEPTH


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """Its starter is in its lesson's notebook."""

    name: str
    lesson: str  # its number, such as "05b"
    hints: Sequence[str]  # from a nudge to nearly the answer
    answer: Callable[[], None] | None  # never called: its body is the model answer's cell
    reasoning: str
    optional: bool = False
    originals: Sequence[Callable[..., Any]] = ()  # the course's own versions of what is asked for

    @property
    def solution(self) -> str:
        """The model answer, as a learner would type it in the lesson."""
        if self.answer is None:
            return "# Your teacher has the answer."
        body = textwrap.dedent(inspect.getsource(self.answer).partition("\n")[2]).strip()
        return re.sub(r"\n\n(?=\S)", "\n\n\n", body)


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """The learner writes a function, which is tried on every case."""

    parameters: Sequence[str] = ("board", "token")
    cases: Callable[[], Iterable[Case]]  # simplest first
    right: Callable[..., Sequence[Any]]  # for a case, every answer that passes
    why: Callable[..., str]  # for a case, why those are the answers
    tidy: Callable[[Any], Any] = plain
    mistakes: Sequence[Mistake] = ()
    remark: Callable[[list[Trial]], str] | None = None  # something to add to a pass
    asks_for_values: bool = False  # for X, as minimax gives them: +1, 0 or −1
    step_cost: float = 1.2  # more if a step does much work, so that the search for a line ends soon
    allowance: Callable[[], Allowance] = Allowance
    changes: Sequence[str] = ()  # the parameters that it may change
    # What is judged in place of the result, from the result and the arguments after and before.
    effect: Callable[[Any, Case, Case], Any] | None = None
    overall: Callable[[list[Trial]], Complaint | None] | None = None  # once each case has passed
    # For a lesson that is about how the answer is found: it watches a right function at work.
    method: Callable[[Callable[..., Any]], Complaint | None] | None = None


@dataclass(frozen=True, kw_only=True)
class SearchExercise(FunctionExercise):
    """A search. Its budget grows with the tree."""

    parameters: Sequence[str] = ("board",)
    step_cost: float = 1.8
    model_visits: int = 0  # from the empty board, if it prunes; an answer is told if it needs more
    draws_tree: bool = True  # whether a failure offers a picture of the search


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """The learner gives one thing: a prediction, a board or a list of moves."""

    judge: Callable[[Any], Complaint | None]
    praise: str  # shown on a pass


@dataclass(frozen=True, kw_only=True)
class PlayerExercise(ValueExercise):
    """The learner gives a player. It plays every game, and `judge` is handed its Record."""

    allows_losses: bool = True  # if not, one loss in a sample of games is enough to fail it


@dataclass(frozen=True, kw_only=True)
class Question:
    """A multiple-choice question. Each choice maps to its feedback."""

    name: str
    text: str
    choices: Mapping[str, str]
    right: int  # the position of the right choice, from 0
