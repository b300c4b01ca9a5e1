"""The results of a tournament."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from .._drawing.markup import note, paragraph, table
from .._words import plural
from ..analysis import Game
from ..analysis.cards import Card
from ..tokens import ONE, TWO

HEADINGS = ("Place", "Player", "Points", "Won", "Drawn", "Lost", "Beats random play")
SCORING = "A win is 2 points and a draw is 1. The last column breaks ties."


@dataclass(frozen=True)
class Row:
    name: str
    won: int
    drawn: int
    lost: int
    card: Card

    @property
    def points(self) -> int:
        return 2 * self.won + self.drawn

    @property
    def merit(self) -> tuple[int, Fraction]:
        """Points; then, as unbeaten players all draw each other, how it punishes mistakes."""
        return self.points, self.card.record.chance_of_winning


@dataclass(frozen=True, repr=False)
class Standings:
    rows: list[Row]  # best first
    matches: dict[tuple[str, str], tuple[Game, ...]]  # by the names of X and O
    forfeits: dict[str, str]  # each name with its reason
    flags: dict[str, str] = field(default_factory=dict)  # files that are untouched or borrowed

    @cached_property
    def games(self) -> dict[tuple[str, str], Game]:
        """The first game of each pairing, which on 3×3 is the only one."""
        return {pair: games[0] for pair, games in self.matches.items()}

    @property
    def games_a_pairing(self) -> int:
        return max(map(len, self.matches.values()), default=0)

    def winner(self, x: str, o: str) -> int | None:
        """The side that won more of the games in which `x` had X and `o` had O."""
        winners = [game.winner for game in self.matches[x, o]]
        lead = winners.count(ONE) - winners.count(TWO)
        return None if lead == 0 else ONE if lead > 0 else TWO

    def _placed(self) -> list[tuple[int, Row]]:
        """Each row with its place. Equals share a place."""
        places: dict[tuple[int, Fraction], int] = {}
        return [(places.setdefault(row.merit, n), row) for n, row in enumerate(self.rows, start=1)]

    def table(self) -> list[tuple[object, ...]]:
        return [
            (
                place,
                *(row.name, row.points, row.won, row.drawn, row.lost),
                f"{float(row.merit[1]):.1%}{' (sampled)' if row.card.sampled else ''}",
            )
            for place, row in self._placed()
        ]

    def remarks(self) -> list[str]:
        forfeits = [f"{name} forfeits. {reason}" for name, reason in self.forfeits.items()]
        return forfeits + [f"{name} is flagged. {reason}" for name, reason in self.flags.items()]

    def __repr__(self) -> str:
        places = [
            f"{place}. {row.name}: {plural(row.points, 'point')}" for place, row in self._placed()
        ]
        return "\n".join(places + self.remarks())

    def _repr_html_(self) -> str:
        played = len(self.matches) * self.games_a_pairing
        html = paragraph(f"Standings after {plural(played, 'game')}", bold=True)
        html += table(HEADINGS, self.table()) + paragraph(SCORING)
        loose = [row.name for row in self.rows if row.card.ignores_seed]
        if loose:
            html += paragraph(
                f"These do not follow the seed, so a rerun may differ: {', '.join(loose)}."
            )
        return html + "".join(note(paragraph(text)) for text in self.remarks())
