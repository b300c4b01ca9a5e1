"""Judge one phase of Monte Carlo tree search, on real trees that are grown afresh for each call."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from .._arguments import accepts
from .._guard.guard import run_guarded
from ..board import Board
from ..montecarlo import Node, grow
from .definitions import Case, Complaint, Mistake

_BOARDS = [Board("XOX/OOX/..."), Board("XOX/O.X/..."), Board("XO./.X./..O"), Board("OX./.X./...")]
_SIZES = (0, 1, 3, 5, 8, 13, 21, 40)  # simulations
_STOPPED = "no answer."


@dataclass(frozen=True)
class Phase:
    """`arguments` picks a call out of a tree, or None. `effect` puts into words what a call did."""

    model: Callable[..., Any]
    parameters: Sequence[str]
    arguments: Callable[[Node], Case | None]
    setting: Callable[..., str]
    effect: Callable[..., str]  # of the result and then the arguments
    mistakes: Sequence[tuple[str, str, Callable[..., Any]]] = ()  # name, advice and an example

    def cases(self) -> list[Case]:
        return [case for _, case in self._trees()]

    def judge(self, answer: Any) -> Complaint | None:
        if not callable(answer) or not accepts(answer, len(self.parameters)):
            return Complaint(f"`check` needs a function of `({', '.join(self.parameters)})`.")
        got = self._effects(answer)
        trials = zip(self._trees(), got, self._effects(self.model), strict=False)
        for (board, case), effect, right in trials:
            if effect != right:
                text = f"In a tree grown from this board, {self.setting(*case)}. "
                text += f"Yours: {effect}. Expected: {right}."
                return Complaint(text, board, mistake=self._diagnose(got))
        return None

    def _diagnose(self, got: list[str]) -> Mistake | None:
        """A function that was stopped is known by what it did until then, if that was wrong."""
        seen = [effect for effect in got if not effect.startswith(_STOPPED)]

        def acts_like(example: Callable[..., Any]) -> bool:
            return seen == self._effects(example)[: len(seen)]

        fits = {(name, advice) for name, advice, example in self.mistakes if acts_like(example)}
        return Mistake(*fits.pop(), bool) if len(fits) == 1 and not acts_like(self.model) else None

    def _effects(self, function: Callable[..., Any]) -> list[str]:
        effects: list[str] = []
        for case in self.cases():
            # A list is the function's to use up, and `effect` needs it whole.
            outcome = run_guarded(function, *([*a] if isinstance(a, list) else a for a in case))
            if outcome.problem:
                return [*effects, f"{_STOPPED} {outcome.problem}"]
            effects.append(self.effect(outcome.result, *case))
        return effects

    def _trees(self) -> Iterator[tuple[Board, Case]]:
        for size in _SIZES:
            for board in _BOARDS:
                root, dice = Node(board), Random(size)
                for _ in range(size):
                    grow(root, dice)
                if case := self.arguments(root):
                    yield board, case
