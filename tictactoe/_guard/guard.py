"""The one guard. It counts a function's steps, and stops the function when they run out.

Steps do not depend on how busy the computer is, so neither does the outcome. The guard is against
accidents and is no sandbox: docs/exercises.md lists what it cannot stop.
"""

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import wraps
from types import CodeType, FunctionType, GeneratorType
from typing import Any

from .._functions.bytecode import taking_turns
from .._functions.origins import is_counted, is_watcher
from .._functions.reach import PLAIN, reachable
from .._progress import Sentence
from ..players import name_of
from . import counters
from .budget import MAX_DEPTH, PATIENCE, Budget, Patience
from .capture import CapturedOutput, captured
from .problems import Outcome, problem_from
from .tracer import Observer, Tracer

CountedCode = dict[FunctionType, CodeType]  # each function's code with counters in it

# With these a function can run code that no name leads to.
_LOOPHOLES = {id(each) for each in (exec, eval, globals, sys.modules, importlib.import_module)}
_LOOPHOLES.add(id(__import__))

_shared: ContextVar[Patience | None] = ContextVar("patience", default=None)


@contextmanager
def waiting_once() -> Iterator[None]:
    """The guards that are made meanwhile share one allowance of waiting."""
    token = _shared.set(Patience(PATIENCE))
    try:
        yield
    finally:
        _shared.reset(token)


class Guard:
    """Runs functions. Its calls share one allowance of waiting and, with `echo`, of printing.

    While it is given the same function, it does not look again for that function's helpers.
    """

    def __init__(self, echo: bool = False, depth: int = MAX_DEPTH) -> None:
        self.depth = depth
        self.output, self.patience = CapturedOutput(echo), _shared.get() or Patience(PATIENCE)
        self._function: object = None
        self._counted: CountedCode | None = None
        self._codes: list[CodeType] = []  # that it was made from

    def run(
        self,
        function: Callable[..., Any],
        *args: Any,
        steps: float = 200_000,
        observe: Observer | None = None,
        follow: Iterable[CodeType] = (),
        lines: bool = True,
    ) -> Outcome:
        """Call `function(*args)`. What it raises is in the outcome, apart from a KeyboardInterrupt.

        To `observe` is several times slower. It shows the learner's code, and that in `follow`.
        An observer that has no use for `lines` is quicker without them.
        """
        limits = steps, self.patience, self.output, self.depth
        with taking_turns() as is_my_turn:
            if observe or follow:
                tracer = Tracer(*limits, observe=observe, follow=follow, lines=lines)
                outcome = self._spend(tracer, function, args)
                if tracer.fault:
                    raise tracer.fault
                return outcome
            can_count = is_my_turn and not isinstance(counters.running.get(), Tracer)
            if can_count and (counted := self._counted_code_for(function, args)) is not None:
                return self._spend(counters.Counter(*limits, counted=counted), function, args)
        return self._spend(Tracer(*limits, observe=None, follow=(), lines=False), function, args)

    def _counted_code_for(self, function: object, args: tuple[Any, ...]) -> CountedCode | None:
        if function is not self._function or self._codes != _codes_of(self._counted):
            self._counted = _counted_code_in(function)
            self._function, self._codes = function, _codes_of(self._counted)
        if self._counted is None or PLAIN.issuperset(map(type, args)):
            return self._counted
        more = _counted_code_in(args)
        return None if more is None else self._counted | more

    def _spend(self, budget: Budget, function: Callable[..., Any], args: Any) -> Outcome:
        output, outer = self.output, counters.running.get()
        output.text, output.length, output.waited = "", 0, 0
        # In a copy of the context, which not even an interrupt can leave in force.
        result, error = copy_context().run(_attempt, budget, function, args)
        if isinstance(interrupt := budget.interrupt or error, KeyboardInterrupt):
            raise interrupt
        self.patience.seconds = min(PATIENCE, budget.time_left())
        if outer:
            outer.steps += budget.steps
        problem = budget.problem or (problem_from(error) if error is not None else None)
        return Outcome(result, problem, int(budget.steps), output.text, output.length)


def _attempt(budget: Budget, function: Callable[..., Any], args: Any) -> tuple[Any, Any]:
    counters.running.set(budget)
    counters.countdown.set(counters.NO_COUNTDOWN)
    with captured(budget.output):
        (ending,) = budget.attempt(function, args)
    return ending


def run_guarded(function: Callable[..., Any], *args: Any, **options: Any) -> Outcome:
    """One call, under a guard of its own.

    >>> run_guarded(lambda: 1 / 0).problem.message
    'ZeroDivisionError: division by zero'
    """
    return Guard().run(function, *args, **options)


class Stopped(Sentence, ValueError):
    """A function ran away."""


def guarded(function: Callable[..., Any], steps: float) -> Callable[..., Any]:
    """The function, with a budget for each call. It raises its own errors, and prints a little."""
    guard = Guard(echo=True)

    @wraps(function)
    def call(*args: Any) -> Any:
        outcome = guard.run(function, *args, steps=steps)
        if problem := outcome.problem:
            if problem.error and problem.kind == "error":
                raise problem.error
            raise Stopped(f"No answer from {name_of(function)}. {problem}")
        return outcome.result

    return call


def _codes_of(counted: CountedCode | None) -> list[CodeType]:
    return [function.__code__ for function in counted or ()]


def _counted_code_in(start: object) -> CountedCode | None:
    """For all the code that `start` can run. None if only the tracer could be sure to stop it."""
    counted = {}
    for thing in reachable(start, through_ours=True):
        if _needs_the_tracer(thing):
            return None
        if isinstance(thing, FunctionType) and is_counted(thing):
            if code := counters.counted_code(thing):
                counted[thing] = code
            elif not _is_generated(thing):
                return None
    return counted


def _needs_the_tracer(thing: object) -> bool:
    # A notebook's exit() would shut the kernel down, and a %magic runs text.
    is_ipythons = any("IPython.core" in str(kind.__module__) for kind in type(thing).__mro__)
    has_begun = isinstance(thing, GeneratorType)  # and keeps the code that it began with
    return id(thing) in _LOOPHOLES or is_ipythons or has_begun or is_watcher(thing)


def _is_generated(function: FunctionType) -> bool:
    """Such as the __init__ of a dataclass, which has no source, and no loop to count."""
    code = function.__code__
    is_from_namedtuple = function.__name__ == "__new__" and code.co_name != "__new__"
    is_from_dataclass = "__create_fn__" in code.co_qualname
    return is_from_namedtuple or is_from_dataclass
