"""Mistakes that any function can make."""

import dis
from collections.abc import Callable
from types import CodeType, FrameType, FunctionType
from typing import Any

from ..._guard.guard import run_guarded
from ..._guard.owners import owner_of
from ..._guard.reach import forget
from ...board import Board
from ...tokens import MARKS
from ...tracing import trace
from ...tracing.visits import MOVES
from ..definitions import Behaviour, Mistake, Trial
from .errors import ERRORS


def _prints_instead(behaviour: Behaviour) -> bool:
    shown = behaviour.wrong[0].outcome
    returns_nothing = all(trial.outcome.result is None for trial in behaviour.trials)
    return returns_nothing and not shown.problem and shown.printed_length > 0


def _goes_nowhere(behaviour: Behaviour) -> bool:
    """At the end of a runaway, is it still reading one square, or going round the same states?"""
    shown = behaviour.wrong[0]
    if not shown.outcome.problem or shown.outcome.problem.kind != "steps":
        return False
    last = trace(behaviour.function, *shown.case, steps=200_000).steps[-600:-10]
    squares = {read.square for step in last for read in step.reads}
    states = [(step.text, step.variables) for step in last]
    repeats = any(states[period:] == states[:-period] for period in range(1, 200))
    return len(last) > 400 and (len(squares) == 1 or repeats)


def _drops_the_new_board(behaviour: Behaviour) -> bool:
    """On the board that is shown, does it make moves and throw every one of them away?"""
    dropped = []

    def observe(frame: FrameType, event: str, arg: Any) -> None:
        caller = frame.f_back
        is_a_move = event == "use" and frame.f_code in MOVES
        if is_a_move and caller and owner_of(caller.f_globals.get("__file__")) == "learner":
            dropped.append(_ignores_the_result(caller))

    forget(behaviour.function)
    run_guarded(behaviour.function, *behaviour.wrong[0].case, steps=5_000, observe=observe)
    return bool(dropped) and all(dropped)


def _ignores_the_result(caller: FrameType) -> bool:
    bytecode, here = dis.Bytecode(caller.f_code), caller.f_lasti
    then = next(step for step in bytecode if step.offset > here)
    tries = bytecode.exception_entries  # type: ignore[attr-defined]
    # Inside a `try`, a move may be made only to see whether it is legal.
    return then.opname == "POP_TOP" and not any(each.start <= here < each.end for each in tries)


class _UsedAsAList(BaseException):
    pass


class _WithLists:
    """The board as some learners imagine it, with `kind` where it has tuples."""

    __class__ = Board  # type: ignore[assignment]

    def __init__(self, board: Board, kind: type = list) -> None:
        self._board, self._kind = board, kind

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._board, name)
        if name in ("play", "place"):
            return lambda *args, **kwargs: _WithLists(value(*args, **kwargs), self._kind)
        if name == "grid":
            return self._kind(map(self._kind, value))
        return self._kind(value) if name in ("moves", "empty_squares", "squares") else value

    def __str__(self) -> str:
        return str(self._board)

    def __getitem__(self, *args: object) -> Any:
        raise _UsedAsAList

    __iter__ = __len__ = __contains__ = __setitem__ = __getitem__

    def __bool__(self) -> bool:
        return True


def _sample(trials: list[Trial]) -> list[Trial]:
    return trials[:: len(trials) // 40 + 1]


def _is_right(behaviour: Behaviour, trial: Trial, function: Any, board: object) -> bool:
    """The same trial again, with a stand-in for the function or for the board."""
    outcome = run_guarded(function, board, *trial.case[1:])
    return not outcome.problem and behaviour.tidy(outcome.result) in trial.right


def _takes_a_tuple_for_a_list(behaviour: Behaviour) -> bool:
    """Would it be right, where it is wrong, if the board's tuples were lists?"""

    def is_right(trial: Trial, kind: type) -> bool:
        return _is_right(behaviour, trial, behaviour.function, _WithLists(trial.board, kind))

    # With tuples it has to stay wrong: else the stand-in helps in some other way, as a new key.
    return all(is_right(t, list) and not is_right(t, tuple) for t in _sample(behaviour.wrong))


_TOKENS = {letter: token for token, mark in MARKS.items() for letter in (mark, mark.lower())}


def _with_tokens(constant: Any) -> Any:
    if isinstance(constant, CodeType):
        return constant.replace(co_consts=_with_tokens(constant.co_consts))
    if isinstance(constant, tuple | frozenset):
        return type(constant)(map(_with_tokens, constant))
    return _TOKENS.get(constant, constant) if isinstance(constant, str) else constant


def _takes_letters_for_tokens(behaviour: Behaviour) -> bool:
    """Would it be right if each "X" in it were ONE, each "O" were TWO, and each "." EMPTY?"""
    old = behaviour.function
    if not isinstance(old, FunctionType) or (code := _with_tokens(old.__code__)) == old.__code__:
        return False
    names = dict(old.__globals__)
    new = names[old.__name__] = FunctionType(code, names, None, old.__defaults__, old.__closure__)
    sample = _sample(behaviour.wrong) + _sample(behaviour.trials)
    return all(_is_right(behaviour, trial, new, trial.board) for trial in sample)


def _takes_the_board_for_a_list(behaviour: Behaviour) -> bool:
    shown = behaviour.wrong[0]
    if not shown.outcome.problem or not isinstance(shown.outcome.problem.error, TypeError):
        return False
    problem = run_guarded(behaviour.function, _WithLists(shown.board), *shown.case[1:]).problem
    return problem is not None and isinstance(problem.error, _UsedAsAList)


def _on_sight(name: str, advice: str, matches: Callable[[Behaviour], bool]) -> Mistake:
    return Mistake(name, advice, matches, needs_every_case=False)


GENERAL = [
    *ERRORS,
    _on_sight(
        "board for a list",
        "a board is not a list. Its rows are in `board.grid`, and its squares in `board.squares`.",
        _takes_the_board_for_a_list,
    ),
    _on_sight(
        "prints the answer",
        "it prints its answer and returns nothing. The caller only gets what follows `return`.",
        _prints_instead,
    ),
    _on_sight(
        "new board thrown away",
        "it makes a move and throws the new board away. `place` and `play` never change a board: "
        "keep what they return, as in `after = board.place(i, j, token)`, and look at that.",
        _drops_the_new_board,
    ),
    _on_sight(
        "loop never advances",
        "a loop goes round without getting anywhere. Is its counter advanced on every pass, and "
        "does the loop's test use it?",
        _goes_nowhere,
    ),
    _on_sight(
        "tuple for a list",
        "it takes a tuple for a list. `board.moves`, `board.empty_squares` and the rows of "
        "`board.grid` are tuples, which never equal a list, not even `[]`, and cannot be changed. "
        "Test `len(...) == 0`, or make a list with `list(...)`.",
        _takes_a_tuple_for_a_list,
    ),
    _on_sight(
        "letter for a token",
        'it uses a letter, such as `"X"`, for a token. The letters are only for show: a square, '
        "`board.turn` and `board.winner` hold the numbers `ONE` and `TWO`, with no quotes.",
        _takes_letters_for_tokens,
    ),
]
