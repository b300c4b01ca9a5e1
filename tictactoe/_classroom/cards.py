"""A player's report card: exact if it always answers alike, and otherwise sampled."""

from collections.abc import Callable
from dataclasses import dataclass

from .._drawing.markup import paragraph, record_table
from ..analysis import SAMPLES, Record, best_record
from ..tracing.contestant import Contestant

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Card:
    record: Record
    method: str  # how the figures were found, in words
    ignores_seed: bool = False

    @property
    def sampled(self) -> bool:
        return self.record.sampled

    def _repr_html_(self) -> str:
        title = f"Report card for {self.record.name}"
        return record_table(self.record, title) + paragraph(self.method)


def make_card(contestant: Contestant, seed: int, progress: Progress) -> Card:
    """Raises NoMove if the player breaks a rule."""
    record = best_record(contestant, seed, progress)
    if not record.sampled:
        return Card(record, "Exact: this counts every game that it can play.")
    method = (
        "Sampled: it does not always answer a board the same way, "
        f"so this is {SAMPLES} games a side against random play, with seed {seed}."
    )
    if contestant.ignores_seed:
        method += " It has dice of its own or a memory, so another run may differ."
    if contestant.reused_samples:
        method += " On positions where it is slow, its earlier answers were reused."
    return Card(record, method, contestant.ignores_seed)
