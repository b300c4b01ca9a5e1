"""What an exercise is made of. docs/exercises.md shows how to write one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .._guard.problems import Outcome
from ..analysis import Game
from ..board import Board
from ..trees import value_of

Case = tuple[Any, ...]  # the arguments of one call; the first is always a Board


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


@dataclass(frozen=True)
class Trial:
    """One call of the learner's function."""

    case: Case
    outcome: Outcome
    got: Any  # the result, tidied
    right: Sequence[Any]  # every answer that would pass

    @property
    def board(self) -> Board:
        board: Board = self.case[0]
        return board

    @property
    def passed(self) -> bool:
        return self.outcome.problem is None and self.got in self.right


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
            all(not t.outcome.problem and t.got == model(*t.case) for t in trials)
            for model in models
        )


@dataclass(frozen=True)
class Mistake:
    """A known kind of mistake, recognised by what the function does and never by its source."""

    name: str
    advice: str
    matches: Callable[[Behaviour], bool]
    needs_every_case: bool = True  # False if the failure that is shown is evidence enough
    lead: str = "Likely cause:"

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


@dataclass(frozen=True, kw_only=True)
class Exercise:
    name: str
    hints: Sequence[str]  # from a nudge to nearly the answer
    answer: str  # the model answer, as a learner would type it in the lesson
    reasoning: str
    originals: Sequence[Callable[..., Any]] = ()  # the course's own versions of what is asked for


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """The learner writes a function, which is tried on every case."""

    parameters: Sequence[str] = ("board", "token")
    cases: Callable[[], Iterable[Case]]  # simplest first
    right: Callable[..., Sequence[Any]]  # for a case, every answer that passes
    why: Callable[..., str]  # for a case, why those are the answers
    tidy: Callable[[Any], Any] = plain
    mistakes: Sequence[Mistake] = ()
    starter: str = ""  # only if the lesson hands out code to change
    remark: Callable[[list[Trial]], str] | None = None  # something to add to a pass


@dataclass(frozen=True, kw_only=True)
class SearchExercise(FunctionExercise):
    """A search. Its budget grows with the tree."""

    parameters: Sequence[str] = ("board",)
    must_prune: bool = False
    draws_tree: bool = True  # whether a failure offers a picture of the search

    @property
    def asks_for_values(self) -> bool:
        """Is the answer each board's value, as minimax gives it?"""
        boards = [Board("XXX/OO./..."), Board("XO./XO./OX."), Board("XO./XO./.OX")]
        is_of_a_board = tuple(self.parameters) == ("board",)
        return is_of_a_board and all(list(self.right(b)) == [value_of(b)] for b in boards)


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """The learner gives one thing: a prediction, a board or a list of moves."""

    judge: Callable[[Any], Complaint | None]
    praise: str  # shown on a pass
    sample: Callable[[], list[Case]] = list  # if the thing is a function, calls that show a loan


@dataclass(frozen=True, kw_only=True)
class PlayerExercise(ValueExercise):
    """The learner gives a player. It plays every game, and `judge` is handed its Record."""

    bar: Callable[[Any], Complaint | None] = lambda player: None  # why it may not play at all


@dataclass(frozen=True, kw_only=True)
class Question:
    """A multiple-choice question. Each choice maps to its feedback."""

    name: str
    text: str
    choices: Mapping[str, str]
    right: int  # the position of the right choice, from 0
