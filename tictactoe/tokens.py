"""The three things that a square can hold."""

EMPTY = 0
ONE = 1  # X, who moves first
TWO = 2  # O

MARKS = {EMPTY: ".", ONE: "X", TWO: "O"}

# Names for kinds of value. After a `:` or a `->` they tell a reader what to expect, and no more.
Square = tuple[int, int]  # (row, column), both counted from 0
Line = tuple[Square, ...]
Grid = tuple[tuple[int, ...], ...]


def check_token(token: object) -> None:
    """Raise a ValueError unless `token` stands for one of the two players."""
    if token not in (ONE, TWO):
        shown = "EMPTY (0)" if token == EMPTY else repr(token)
        raise ValueError(f"A player's token is ONE (1, for X) or TWO (2, for O), not {shown}.")


def other(token: int) -> int:
    """The opponent's token.

    >>> other(ONE) == TWO
    True
    """
    check_token(token)
    return TWO if token == ONE else ONE
