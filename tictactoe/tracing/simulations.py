"""Record the real Monte Carlo tree search, as each of its four phases returns."""

from dataclasses import dataclass
from random import Random
from types import FrameType
from typing import Any, Literal

from .. import montecarlo
from .._guard.guard import run_guarded
from ..board import Board
from ..solver.playouts import random_game
from ..trees import Route, board_at

Phase = Literal["Select", "Expand", "Simulate", "Back up"]

_PHASES: dict[Any, Phase] = {
    montecarlo.select.__code__: "Select",
    montecarlo.expand.__code__: "Expand",
    random_game.__code__: "Simulate",
    montecarlo.back_up.__code__: "Back up",
}


@dataclass(frozen=True)
class Stage:
    """The search, just after one phase."""

    simulation: int
    phase: Phase
    tree: dict[Route, tuple[int, float]]  # each node's visits and total, parents first
    route: Route  # to the node that this simulation has reached
    promises: dict[Route, float]  # those that this simulation's selection compared
    ending: Board | None  # of its random game, once that has been played


def record_stages(board: Board, simulations: int, seed: int) -> list[Stage]:
    root, dice, stages = montecarlo.Node(board), Random(seed), list[Stage]()
    route: Route = ()
    promises: dict[Route, float] = {}
    ending: Board | None = None

    def observe(frame: FrameType, event: str, result: Any) -> None:
        nonlocal route, ending
        if event != "return":
            return
        routes, phase = _routes(root, ()), _PHASES.get(frame.f_code)
        if frame.f_code is montecarlo.most_promising.__code__:
            parent = frame.f_locals["parent"]
            promises.update({routes[c]: montecarlo.promise(parent, c) for c in parent.children})
        elif phase in ("Select", "Expand"):
            route = routes[result[-1] if phase == "Select" else result]
        elif phase == "Simulate":
            ending = board_at(board, (*route, *result[0]))
        if phase:
            tree = {way: (node.visits, node.total) for node, way in routes.items()}
            stages.append(Stage(simulation, phase, tree, route, promises, ending))

    followed = [*_PHASES, montecarlo.most_promising.__code__]
    for simulation in range(1, simulations + 1):  # noqa: B007 (observe reads it)
        promises, ending = {}, None
        outcome = run_guarded(montecarlo.grow, root, dice, observe=observe, follow=followed)
        if outcome.problem:
            raise ValueError(f"The search failed. {outcome.problem}")
    return stages


def _routes(node: montecarlo.Node, route: Route) -> dict[montecarlo.Node, Route]:
    found = {node: route}
    for child in node.children:
        assert child.move
        found |= _routes(child, (*route, child.move))
    return found
