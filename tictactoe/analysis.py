"""Exact facts about players, found by playing every game."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate

from ._arguments import as_player
from .board import Board, IllegalMoveError
from .players import Player, legal_move, name_of
from .rules import RulePlayer
from .tokens import MARKS, ONE, TWO, Square, other

MAX_GAMES = 100_000  # 3×3 needs at most 945; 4×4 needs millions


@dataclass(frozen=True)
class Game:
    """The moves of one game, in order."""

    moves: tuple[Square, ...]
    start: Board = Board()

    @property
    def boards(self) -> list[Board]:
        """The start, and the board after each move."""
        return list(accumulate(self.moves, lambda b, move: b.play(*move), initial=self.start))

    @property
    def winner(self) -> int | None:
        return self.boards[-1].winner


@dataclass(frozen=True)
class Results:
    """Every game that a player can play on one side. Chances are against random play."""

    won: int
    drawn: int
    lost: int
    chance_of_winning: Fraction
    chance_of_losing: Fraction
    losses: tuple[Game, ...]  # shortest first

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def shortest_loss(self) -> Game | None:
        return self.losses[0] if self.losses else None

    def __repr__(self) -> str:
        return (
            f"won {self.won}, drew {self.drawn}, lost {self.lost}; "
            f"chance of losing to random play {self.chance_of_losing}"
        )


@dataclass(frozen=True)
class Record:
    """A player's results on both sides."""

    name: str
    as_x: Results
    as_o: Results

    @property
    def lost(self) -> int:
        return self.as_x.lost + self.as_o.lost

    @property
    def chance_of_winning(self) -> Fraction:
        """Against random play, with a coin tossed for who starts."""
        return (self.as_x.chance_of_winning + self.as_o.chance_of_winning) / 2

    @property
    def shortest_loss(self) -> Game | None:
        losses = self.as_x.losses + self.as_o.losses
        return min(losses, key=lambda game: len(game.moves), default=None)

    def __repr__(self) -> str:
        return f"{self.name} as X: {self.as_x}\n{self.name} as O: {self.as_o}"

    def _repr_html_(self) -> str:
        from ._drawing.markup import record_table  # late, because the table is built on this module

        return record_table(self)


@cache
def positions() -> tuple[Board, ...]:
    """Every position that a 3×3 game can reach, those with the fewest marks first.

    >>> len(positions())
    5478
    """
    found, layer = [], [Board()]
    while layer:
        found += layer
        layer = list(dict.fromkeys(board.play(*move) for board in layer for move in board.moves))
    return tuple(found)


def unfinished_positions() -> list[Board]:
    """The 3×3 positions in which somebody has a move to make."""
    return [board for board in positions() if not board.is_over]


def record(player: Player, board: Board = Board()) -> Record:
    """Play `player` against every possible series of replies, as X and as O.

    Each position is put to the player once, so it must always answer a board the same way.
    """
    ask, name, dice = as_player(player), name_of(player), random.getstate()

    @cache
    def choose(position: Board) -> Square:
        try:
            return legal_move(position, ask(position))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"An illegal move by {name}, on {position!r}. {error}") from None

    result = record_choices(name, choose, board)
    if random.getstate() != dice:
        raise ValueError(f"{name} uses chance, so it has no exact record. report_card samples it.")
    return result


def record_choices(name: str, choose: Callable[[Board], Square], board: Board = Board()) -> Record:
    """The record of a player that is already known to give legal moves."""
    return Record(name, _results(choose, ONE, board), _results(choose, TWO, board))


def _results(choose: Callable[[Board], Square], token: int, start: Board) -> Results:
    counts: Counter[int | None] = Counter()
    chances: dict[int | None, Fraction] = dict.fromkeys((ONE, TWO, None), Fraction(0))
    losses = []
    for moves, winner, one_in in _games(choose, token, start, (), 1):
        counts[winner] += 1
        chances[winner] += Fraction(1, one_in)
        if winner == other(token):
            losses.append(Game(moves, start))
        if counts.total() > MAX_GAMES:
            raise ValueError(f"There are over {MAX_GAMES:,} games as {MARKS[token]}: too many.")
    losses.sort(key=lambda game: len(game.moves))
    wins, defeats = chances[token], chances[other(token)]
    return Results(counts[token], counts[None], len(losses), wins, defeats, tuple(losses))


def _games(
    choose: Callable[[Board], Square],
    token: int,
    board: Board,
    moves: tuple[Square, ...],
    one_in: int,
) -> Iterator[tuple[tuple[Square, ...], int | None, int]]:
    """Each game's moves and winner. A random opponent plays it one time in `one_in`."""
    if board.is_over:
        yield moves, board.winner, one_in
        return
    options = [choose(board)] if board.turn == token else board.moves
    for move in options:
        yield from _games(choose, token, board.play(*move), (*moves, move), one_in * len(options))


def play_game(x: Player, o: Player, board: Board = Board()) -> Game:
    """One game between two players."""
    players, start, moves = {ONE: as_player(x), TWO: as_player(o)}, board, []
    while not board.is_over:
        moves.append(legal_move(board, players[board.turn](board)))
        board = board.play(*moves[-1])
    return Game(tuple(moves), start)


def rule_usage(player: RulePlayer, boards: Iterable[Board]) -> dict[str, Counter[Square]]:
    """For each rule, how often it chose each square."""
    usage: dict[str, Counter[Square]] = {rule.name: Counter() for rule in player.rules}
    for board in boards:
        decision = player.decide(board)
        if decision.rule and decision.move:
            usage[decision.rule.name][decision.move] += 1
    return usage
