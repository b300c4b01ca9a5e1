"""The random generators that a player may draw from: seed them, watch them, hand them back."""

import random
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .origins import is_our_function, is_our_player
from .reach import reachable


def shared_dice() -> list[Any]:
    """Python's generator, and NumPy's if NumPy is in use."""
    return [random, sys.modules["numpy"].random] if "numpy" in sys.modules else [random]


def course_dice(player: object) -> list[random.Random]:
    """The generators in those of the course's players and functions that this player uses."""
    held: list[object] = []
    for thing in reachable(player):
        if is_our_player(thing):
            held += vars(thing).values()
        elif is_our_function(thing):
            held += thing.__defaults__ or ()
    return [each for each in held if type(each) is random.Random]


def own_dice(player: object) -> list[Any]:
    """Generators of the player's own, which our seeds do not reach."""
    kinds: tuple[type, ...] = (random.Random,)
    shared = [random.random.__self__]  # type: ignore[attr-defined]
    shared += course_dice(player)
    for numpy_random in shared_dice()[1:]:
        kinds += (numpy_random.Generator, numpy_random.RandomState)
        shared.append(numpy_random.mtrand._rand)
    dice = [each for each in reachable(player) if isinstance(each, kinds) and each not in shared]
    return [each for each in dice if not isinstance(each, random.SystemRandom)]  # it has no state


def state_of(dice: Iterable[Any]) -> list[object]:
    """Something that changes whenever one of the generators is drawn from."""
    states = []
    for each in dice:
        if hasattr(each, "getstate"):
            states.append(each.getstate())
        elif hasattr(each, "get_state"):
            _, key, *position = each.get_state()
            states.append((key.tobytes(), position))
        else:
            states.append(repr(each.bit_generator.state))
    return states


def reseed(seed: str) -> None:
    for generator in shared_dice():
        generator.seed(zlib.crc32(seed.encode()))


def watch_shared_dice(seed: str | None) -> Callable[[], bool]:
    """Seed them, if there is a seed. Ask the result, once, whether they were thrown since."""
    dice = shared_dice()
    if seed is None:
        before = state_of(dice)
        return lambda: state_of(dice) != before
    # Reading their state takes longer than most moves. The next throw tells as much.
    reseed(seed)
    first = [each.random() for each in dice]
    reseed(seed)
    return lambda: [each.random() for each in dice] != first


@contextmanager
def following(seed: str, dice: list[random.Random]) -> Iterator[None]:
    """Seed the generators for a while, and then hand them back as they were."""
    saved = [each.getstate() for each in dice]
    try:
        for n, each in enumerate(dice):
            each.seed(f"{seed} {n}")
        yield
    finally:
        for each, state in zip(dice, saved, strict=True):
            each.setstate(state)


@contextmanager
def borrowing_chance() -> Iterator[None]:
    """Hand the shared generators back as they were, so that our seeds leave no trace."""
    saved = [(random.setstate, random.getstate())]
    saved += [(each.set_state, each.get_state()) for each in shared_dice()[1:]]
    try:
        yield
    finally:
        for restore, state in saved:
            restore(state)
