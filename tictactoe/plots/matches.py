"""Who beat whom in a tournament."""

from collections import Counter

from .._classroom.standings import Standings
from .._drawing.palette import BLUE_TINT, FAINT, GRID, MUTED, ORANGE_TINT, PAPER, TOKEN_COLOURS
from ..tokens import MARKS, ONE, TWO
from .picture import Picture

MAX_SHOWN = 32
_TINTS = {ONE: BLUE_TINT, TWO: ORANGE_TINT, None: FAINT}


def head_to_head(standings: Standings) -> Picture:
    """The winner of every game: the row's player had X, and the column's had O."""
    names = [row.name for row in standings.rows[:MAX_SHOWN]]
    winners = {(x, o): standings.games[x, o].winner for x in names for o in names if x != o}
    counts = Counter(winners.values())
    title = f"X won {counts[ONE]} games, O won {counts[TWO]}, and {counts[None]} were drawn"
    key = "Each square shows the winner; = is a draw."
    if len(standings.rows) > MAX_SHOWN:
        key += f" Only the top {MAX_SHOWN} of {len(standings.rows)} players are drawn and counted."
    cell = min(44, 590 / max(len(names), 1))
    left, top, size = 236, 92, min(15, cell * 0.66)
    alt = f"A grid of the games among {', '.join(names)}."
    picture = Picture(title, alt, top + cell * len(names) + 40)
    picture.browser_fonts = True
    picture.write((left, 56), "playing O, by number", 13, MUTED, ha="left")
    picture.write((16, top - 14), "playing X", 13, MUTED, ha="left")
    for a, x in enumerate(names):
        label = f"{a + 1}. {x if len(x) <= 22 else x[:21] + '…'}"
        picture.write((16, top + cell * (a + 0.5)), label, size, ha="left")
        picture.write((left + cell * (a + 0.5), top - 14), str(a + 1), min(size, cell * 0.54))
        for b, o in enumerate(names):
            winner = winners.get((x, o))
            tint = PAPER if x == o else _TINTS[winner]
            picture.box((left + cell * b, top + cell * a), cell, cell, tint, ec=GRID, lw=0.5)
            if x != o:
                mark, colour = (MARKS[winner], TOKEN_COLOURS[winner]) if winner else ("=", MUTED)
                centre = (left + cell * (b + 0.5), top + cell * (a + 0.5))
                picture.write(centre, mark, size + 2, colour, weight="bold")
    picture.write((16, top + cell * len(names) + 20), key, 13, MUTED, ha="left")
    return picture
