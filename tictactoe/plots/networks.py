"""Figures of a network: its weights, its hunches, and its mistakes as it learns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from matplotlib.colors import LinearSegmentedColormap, to_hex

from .._arguments import check_count
from .._drawing.palette import PAPER
from .._drawing.svg import Overlay, value_overlay
from .._progress import audience, counted
from .._standard_boards import standard
from .._words import signed
from ..alphazero import AlphaZero, GuidedNode, best_child
from ..analysis import unfinished_positions
from ..board import Board
from ..montecarlo import mcts_player
from ..players import Player
from ..tokens import MARKS, Square
from ..trees import value_of
from .boards import heat, strip
from .learning import falling_counts, labels_in_words
from .picture import Picture, default_style

_SHADES = LinearSegmentedColormap.from_list("weights", ["#f0a368", PAPER, "#6fb4e3"])


@default_style
def weights_map(neurons: Mapping[str, Sequence[float]], title: str = "") -> Picture:
    """Each neuron's weights for the nine squares, with the other two below. Keys label them."""
    if not isinstance(neurons, Mapping):
        raise TypeError('Give a dictionary of neurons, such as {"mine": weights}.')
    panels = []
    for label, weights in neurons.items():
        if len(weights) != 11:
            raise ValueError(f"A neuron has 11 weights, and {label!r} has {len(weights)}.")
        most = max(map(abs, weights[:9])) or 1
        *texts, turn, bias = (signed(weight, ".2f").replace("-", "−") for weight in weights)
        shades = [to_hex(_SHADES(0.5 + weight / most / 2)) for weight in weights[:9]]
        tints, labels = (dict(zip(Board().squares, each, strict=True)) for each in (shades, texts))
        panels.append((Board(), Overlay(tints, labels), f"{label}\nturn {turn}, bias {bias}"))
    title = title or "A neuron has a weight for each square, one for the turn, and a bias"
    return strip(title, labels_in_words(panels), panels, per_row=4, largest=190)


@default_style
def hunch_map(root: GuidedNode, exact: bool = True) -> Picture:
    """The network's hunches beside the search's visits and, if `exact`, minimax's values."""
    if not isinstance(root, GuidedNode) or not root.children:
        raise ValueError("This needs the root that guided_search gives for an unfinished board.")
    board, children = root.board, {child.move: child for child in root.children if child.move}
    first = max(children, key=lambda move: children[move].hunch)
    chosen = next(move for move in children if children[move] is best_child(root))
    hunches = heat({move: round(100 * child.hunch) for move, child in children.items()}, 100)
    visits = heat({move: child.visits for move, child in children.items()}, root.visits)
    panels = [
        (board, replace(hunches, outlines=[first]), "the network's hunches, in %"),
        (board, replace(visits, outlines=[chosen]), "the search's visits"),
    ]
    if exact:
        values = {move: value_of(child.board) for move, child in children.items()}
        panels.append((board, value_overlay(values), "minimax's values"))
    verdict = "agrees" if chosen == first else f"prefers {chosen}"
    title = f"{MARKS[board.turn]} to move. The hunch is {first}, and the search {verdict}"
    return strip(title, labels_in_words(panels), panels, largest=220)


def alphazero_chart(players: Sequence[AlphaZero], games: int = 300) -> Picture:
    """Train each player for so many more games, and count its mistakes on the way.

    One that has had fewer games than another catches up first, so that they share an axis.
    """
    if not players or not all(isinstance(each, AlphaZero) for each in players):
        raise ValueError("This needs a list of players, such as [alphazero_player(games=0)].")
    start = max(player.games for player in players)
    stops = sorted({start + n for n in (0, check_count("games", games) // 6, games // 2, games)})
    for player in players if not audience.is_present else ():  # its notebook may play them next
        player.train(stops[-1] - player.games)
    return _chart_of_training(players, stops)


@default_style
def _chart_of_training(players: Sequence[AlphaZero], stops: list[int]) -> Picture:
    start, games = stops[0], stops[-1] - stops[0]
    shapes = dict.fromkeys(map(standard, unfinished_positions()))

    def mistakes(player: Player) -> int:
        return sum(value_of(board.play(*player(board))) != value_of(board) for board in shapes)

    def by_hunch(player: AlphaZero, board: Board) -> Square:
        hunches = player.network.hunches(board)
        return max(hunches, key=lambda move: hunches[move])

    alone, together = [list[int]() for _ in players], [list[int]() for _ in players]
    for played in counted(games + 1, "Game"):
        for n, player in enumerate(players):
            while player.games < start + played:
                player.practise()
            if start + played in stops:
                alone[n].append(mistakes(partial(by_hunch, player)))
                together[n].append(mistakes(player))
    plain = [[mistakes(mcts_player(p.simulations, n))] * len(stops) for n, p in enumerate(players)]
    curves = {"network alone": alone, "plain MCTS": plain, "both together": together}
    title = f"Mistakes in {len(shapes)} positions, as it trains"
    return falling_counts(title, "mistakes", stops, curves)
