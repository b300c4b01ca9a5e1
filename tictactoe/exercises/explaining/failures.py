"""Put one failed call into words."""

from collections.abc import Iterator
from typing import Any

from ..._arguments import as_square
from ..._guard.problems import short_repr
from ...connect_four import ConnectFour
from ...montecarlo import Node, select
from ...tokens import ONE, TWO
from ..definitions import About, FunctionExercise, Trial

_TOKENS = {ONE: "ONE", TWO: "TWO"}


def describe_failure(exercise: FunctionExercise, trial: Trial, explains: bool) -> list[str]:
    """Say what was asked, what came back and what was expected, and perhaps why."""
    return list(_sentences(exercise, trial, exercise.why(*trial.case) if explains else ""))


def outline_of(trial: Trial) -> tuple[str, ...]:
    """Outline the tree that a call was given, if it was given one."""
    if not isinstance(top := trial.subject, Node):
        return ()
    path = select(top) if type(top) is Node else [top]  # another kind selects in its own way
    return tuple(_outline(top, path))


def _sentences(exercise: FunctionExercise, trial: Trial, why: str) -> Iterator[str]:
    outcome, setting = trial.outcome, _setting(exercise, trial)
    if problem := outcome.problem:
        yield f"{setting}, your function gave no answer."
        yield problem.message
        if problem.line_number:
            inside = f" in `{problem.function}`," if problem.function.isidentifier() else ""
            yield f"It was{inside} at line {problem.line_number}: `{problem.line}`"
    elif trial.got in trial.right:
        yield f"{setting}, your function changed `{trial.spoiled}`."
        yield "Whoever called it still needs that as it was."
        return
    elif exercise.effect:
        yield f"{setting}, {trial.got}."
    else:
        yield f"{setting}, your function returned `{short_repr(outcome.result)}`."
    expected = [str(each) if exercise.effect else f"`{_as_typed(each)}`" for each in trial.right]
    expected[4:] = ["another"] if expected[4:] else []
    colon = ":" if exercise.effect else ""
    yield f"Expected{colon} {' or '.join(expected)}. {why}".strip()
    if outcome.printed.strip():
        yield f"It printed: `{outcome.printed.strip()[:80]}`"


def _setting(exercise: FunctionExercise, trial: Trial) -> str:
    # What it is there to change is too long to show here, and its effect is described anyway.
    hidden = exercise.changes if exercise.effect else ()
    board, is_a_tree = trial.picture, isinstance(trial.subject, Node)
    given = [
        f"`{name} = {_argument(name, value)}`"
        for name, value in list(zip(exercise.parameters, trial.case, strict=True))[is_a_tree:]
        if name not in hidden and (board is None or value is not board)
    ]
    parts = [] if board is None else ["in this tree" if is_a_tree else "on this board"]
    parts += [f"with {', '.join(given)}"] if given else []
    if board is not None and board.k != (4 if isinstance(board, ConnectFour) else 3):
        parts.append(f"where {board.k} in a line wins")
    setting = ", ".join(parts) or "when it was called"
    return setting[0].upper() + setting[1:]


def _argument(name: str, value: object) -> str:
    if name == "token" and isinstance(value, int) and value in _TOKENS:
        return _TOKENS[value]
    return text if len(text := repr(value)) <= 1200 else short_repr(value)


def _as_typed(answer: Any) -> str:
    """A collection of squares or of weights is shown as the list that the lessons ask for."""
    is_collection = isinstance(answer, tuple) and all(
        as_square(each) or isinstance(each, About) for each in answer
    )
    return short_repr(list(answer) if is_collection else answer)


def _outline(node: Node, path: list[Node], margin: str = "") -> Iterator[str]:
    """The nodes on the path, each with all of its children set in beneath it."""
    untried = f", untried {node.untried}" if node.untried and node in path else ""
    name = node.move if margin else "top"
    yield f"{margin}{name}: visits {node.visits}, total {node.total}{untried}"
    for child in node.children if node in path else ():
        yield from _outline(child, path, margin + "    ")
