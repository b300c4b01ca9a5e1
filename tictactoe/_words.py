"""Wording that every layer shares."""


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def signed(number: float, digits: str = "g") -> str:
    """With its + or -, unless it shows as zero.

    >>> signed(2.5), signed(0), signed(-0.001, ".2f")
    ('+2.5', '0', '0.00')
    """
    text = format(float(number), f"+{digits}")
    return text if float(text) else text[1:]


def with_minus(number: float) -> str:
    """Write a number as it is printed in a book.

    >>> with_minus(-0.30000000000000004), with_minus(float("inf"))
    ('−0.3', '∞')
    """
    return f"{round(number, 6) + 0:g}".replace("inf", "∞").replace("-", "−")
