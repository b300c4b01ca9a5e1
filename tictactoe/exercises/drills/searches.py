"""Drills on numbered trees: minimax, alpha-beta and expectimax."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import inf, prod
from random import Random
from statistics import mean
from typing import Any

from ..._drawing.tree_svg import TreeDrawing
from ..._words import with_minus
from ...search import alpha_beta, expectimax, minimax, score
from ...tokens import MARKS, ONE, TWO
from ...tracing.proofs import Visit
from ...tracing.searches import trace_search
from ...trees import GameTree, Route, board_at, children
from .puzzles import Answer, Blank, Click, Drill, Puzzle
from .scenes import TreeScene

BOUNDS = {"=": "exactly", "≥": "at least", "≤": "at most"}
ODDS = [(1, 1, 2), (1, 2, 1), (2, 1, 1), (1, 2, 3), (3, 1, 2), (1, 1, 4), (4, 1, 1), (1, 3, 2)]


def _random_tree(dice: Random, shape: Sequence[int], turn: int) -> Any:
    """Its numbers all differ, so that each names its leaf."""
    numbers = iter(dice.sample(range(-9, 13), prod(shape)))

    def grown(rest: Sequence[int]) -> Any:
        return [grown(rest[1:]) for _ in range(rest[0])] if rest else next(numbers)

    return GameTree(grown(shape), turn)


def _finished(search: Callable[..., Any], tree: Any) -> list[Visit]:
    """List the real search's calls on inner nodes, in the order in which they return."""
    visits = [visit for visit in trace_search(search, tree).visits if visit.children]
    return sorted(visits, key=lambda visit: visit.left)


def _listed(visits: Sequence[Visit]) -> str:
    return " and ".join(with_minus(visit.value) for visit in visits)


def _wish(tree: Any) -> str:
    return f"{MARKS[tree.turn]} picks the {'highest' if tree.turn == ONE else 'lowest'}"


def _values(dice: Random) -> Puzzle:
    drawing = TreeDrawing(tree := _random_tree(dice, (2, 2, 2), dice.choice([ONE, TWO])))
    names, visits = drawing.names, _finished(minimax, tree)
    visits.sort(key=lambda visit: -len(visit.route))

    def answer(pick: Callable[[Any, list[float]], float]) -> Answer:
        def value(node: Any) -> float:
            return score(node) if node.is_over else pick(node, list(map(value, children(node))))

        return Answer((), [value(visit.board) for visit in visits])

    return Puzzle(
        "Each leaf has its score for X. Give the value of every other node.",
        TreeScene(drawing, {visit.route: with_minus(visit.value) for visit in visits}),
        blanks=[
            Blank(
                names[visit.route],
                visit.value,
                f"At {names[visit.route]}, {_wish(visit.board)} of {_listed(visit.children)}: "
                f"{with_minus(visit.value)}.",
            )
            for visit in visits
        ],
        traps={
            "A value assumes best play. It is no average.": answer(lambda _, values: mean(values)),
            "O chooses too, and picks the lowest.": answer(lambda _, values: max(values)),
            "X picks the highest, and O the lowest.": answer(
                lambda node, values: (min if node.turn == ONE else max)(values)
            ),
            "A value is always for X, whoever is to move.": Answer(
                (), [each.value * (1 if each.board.turn == ONE else -1) for each in visits]
            ),
        },
    )


def _window(alpha: float, beta: float) -> str:
    return f"alpha {with_minus(alpha)} and beta {with_minus(beta)}"


def _cut_leaves(visit: Visit, drawing: TreeDrawing) -> Iterator[Click]:
    """Explain each leaf below a visit that the search never read, from left to right."""
    for child in visit.children:
        yield from _cut_leaves(child, drawing)
    names, (alpha, beta) = drawing.names, visit.window
    closed = (visit.value, beta) if visit.board.turn == ONE else (alpha, visit.value)
    why = (
        f"{names[visit.route]} starts with {_window(alpha, beta)}. When {with_minus(visit.value)} "
        f"comes back, that becomes {_window(*closed)}. The window has closed, so"
    )
    for route in drawing.leaves:
        if any(route[: len(visit.route) + 1] == (*visit.route, move) for move in visit.skipped):
            yield Click(route, f"{why} {names[route]} is never read.")
            why = "For the same reason,"


def _cuts(dice: Random) -> Puzzle | None:
    drawing = TreeDrawing(tree := _random_tree(dice, (2, 2, 2), dice.choice([ONE, TWO])))
    if len(_leaves_read(tree)) not in (5, 6):  # which is quicker than a recording
        return None
    names, visits = drawing.names, _finished(alpha_beta, tree)
    cut = [visit for visit in visits if visit.skipped]
    if len(cut) < 2:
        return None
    asked, clicks = dice.choice(cut), list(_cut_leaves(visits[-1], drawing))
    name, (alpha, beta), value = names[asked.route], asked.window, with_minus(asked.value)
    relation = BOUNDS[asked.relation or "="]
    start = f"{name} is handed a copy of its parent's window as it then stands:"
    right = Answer([click.right for click in clicks], [alpha, beta, relation])
    shared = _leaves_read(tree, is_shared=True)
    return Puzzle(
        "Alpha-beta searches this tree from left to right, starting with alpha −∞ and beta +∞. "
        f"Say also which window {name} is handed, and what the search proves about {name}.",
        TreeScene(
            drawing,
            {v.route: f"{(v.relation or '').strip('=')}{with_minus(v.value)}" for v in visits},
        ),
        "the leaves that it never reads",
        clicks,
        ending="No window closes before any other leaf, so all of those are read.",
        blanks=[
            Blank(f"{name} starts with alpha", alpha, f"{start} alpha is {with_minus(alpha)}."),
            Blank("and beta", beta, f"{name} starts with beta {with_minus(beta)}."),
            Blank(
                f"Compared with what {name} returns, its value is",
                relation,
                f"{name} returns {value} without trying every move, and {_wish(asked.board)}. So "
                f"its value is {relation} {value}.",
                list(BOUNDS.values()),
            ),
        ],
        traps={
            "After a cut, the number is only a bound.": right._replace(
                blanks=[alpha, beta, BOUNDS["="]]
            ),
            "A child cannot change its parent's window. Only its value comes back.": right._replace(
                clicks=[route for route in drawing.leaves if route not in shared]
            ),
        },
    )


def _leaves_read(tree: Any, is_shared: bool = False) -> list[Route]:
    """Run alpha-beta or, with `is_shared`, the mistake of having one window for all calls."""
    read = []

    def search(node: Any, window: list[float]) -> float:
        if node.is_over:
            read.append(node.route)
            return score(node)
        pick, end, values = (max, 0, []) if node.turn == ONE else (min, 1, list[float]())
        for child in children(node):
            values.append(search(child, window if is_shared else list(window)))
            window[end] = pick(window[end], values[-1])
            if window[0] >= window[1]:
                break
        return pick(values)

    search(tree, [-inf, inf])
    return read


def _chances(dice: Random) -> Puzzle | None:
    tree, weights = _random_tree(dice, (2, 3), dice.choice([ONE, TWO])), dice.sample(ODDS, 2)
    # To expectimax all moves are alike, so a likelier leaf is there several times.
    repeated = [
        [leaf for leaf, weight in zip(leaves, each, strict=True) for _ in range(weight)]
        for leaves, each in zip(tree.branches, weights, strict=True)
    ]
    weighted: Any = GameTree(repeated, tree.turn)
    values = [expectimax(child, tree.turn) for child in children(weighted)]
    if any(value % 0.5 for value in values) or values[0] == values[1]:
        return None
    odds: dict[Route, str] = {
        ((0, n), (1, k)): str(Fraction(weight, sum(each)))
        for n, each in enumerate(weights)
        for k, weight in enumerate(each)
    }
    drawing, top = TreeDrawing(tree, odds, pitch=64), expectimax(weighted, tree.turn)
    names, blanks = drawing.names, []
    for move, value in zip(tree.moves, values, strict=True):
        below = [(move, each) for each in board_at(tree, (move,)).moves]
        terms = " + ".join(f"{odds[route]} × {names[route]}" for route in below)
        why = f"{names[(move,)]} is worth {terms} = {with_minus(value)}."
        blanks.append(Blank(names[(move,)], value, why))
    blanks.append(Blank("A", top, f"At A, {_wish(tree)} of those two: {with_minus(top)}."))
    best, worst = (max, min) if tree.turn == ONE else (min, max)

    def answer(value: Callable[[Sequence[int]], float], rows: Any = repeated) -> Answer:
        return Answer((), [*map(value, rows), best(map(value, rows))])

    return Puzzle(
        "Each leaf has its score for X, and each fraction is a chance. Give the three values.",
        TreeScene(
            drawing,
            {r: blank.shown for r, blank in zip([((0, 0),), ((0, 1),), ()], blanks, strict=True)},
        ),
        blanks=blanks,
        traps={
            "Dice do not choose, so they are no opponent.": answer(worst),
            "Each leaf counts by its chance.": answer(mean, tree.branches),
            "The less likely leaves count too.": answer(lambda row: max(row, key=row.count)),
        },
    )


DRILLS = (
    Drill("values", "06", "Back the values up", _values),
    Drill("cuts", "07", "Cut the branches", _cuts),
    Drill("chances", "07c", "A chance node", _chances),
)
