"""A player made of a list of rules: the first rule that finds a square decides the move.

Start at `choose`, which is the whole idea. The rest adds names, reasons and clear errors.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ._arguments import as_square, check_board
from .board import Board
from .players import Decision, name_of
from .tokens import MARKS, Square, check_token

Finder = Callable[[Board, int], Square | None]
Explanation = tuple[str, tuple[Square, ...]]  # a sentence, and the squares that it is about


def _just_the_square(board: Board, token: int, move: Square) -> Explanation:
    return f"{MARKS[token]} takes {move}.", (move,)


@dataclass(frozen=True)
class Rule:
    """A named way to choose. `find(board, token)` gives a square, or None to pass."""

    name: str
    find: Finder
    explain: Callable[[Board, int, Square], Explanation] = _just_the_square

    def __repr__(self) -> str:
        return f"<Rule {self.name}>"


class RulePlayer:
    """A player that tries its rules in order. A plain function serves as a rule too.

    >>> def top_right(board, token):
    ...     return (0, 2) if (0, 2) in board.moves else None
    >>> RulePlayer([top_right])(Board())
    (0, 2)
    """

    def __init__(
        self, rules: Iterable[Rule | Finder], name: str = "your rules", *, plays_on: bool = False
    ) -> None:
        self.rules = tuple(_as_rule(rule) for rule in rules)
        self.name = name
        self.plays_on = plays_on  # whether it still answers when the game is over

    def __call__(self, board: Board, token: int | None = None) -> Square | None:
        """`player(board)` runs this. It moves for `token`, or else for the side to move."""
        return self.choose(board, _mover(board, token))[1]  # the square, without the rule

    def choose(self, board: Board, token: int) -> tuple[Rule | None, Square | None]:
        """The first rule that fires, and its square."""
        if board.is_over and not self.plays_on:
            return None, None
        for rule in self.rules:
            move = rule.find(board, token)
            if move is not None:
                return rule, _square_from(rule, move)
        return None, None

    def decide(self, board: Board, token: int | None = None) -> Decision:
        """The same move, with the rule that fired, the rules that passed and the reason."""
        token = _mover(board, token)
        rule, move = self.choose(board, token)
        if rule is None or move is None:
            if board.is_over:
                tried = self.rules if self.plays_on else ()
                return Decision(None, "The game is over.", passed=tried)
            return Decision(None, "Every rule passed, so no move.", passed=self.rules)
        sentence, squares = rule.explain(board, token, move)
        passed = self.rules[: self.rules.index(rule)]  # those above the one that fired
        return Decision(move, f"{rule.name}: {sentence}", squares, rule, passed)

    def __repr__(self) -> str:
        return f"<{self.name}: {', '.join(rule.name for rule in self.rules)}>"


def _mover(board: Board, token: int | None) -> int:
    check_board(board)
    token = board.turn if token is None else token
    check_token(token)
    return token


def _square_from(rule: Rule, move: object) -> Square:
    square = as_square(move)
    if square is None:
        raise TypeError(f"Rule {rule.name} gave {move!r}, not a square or None.")
    return square


def _as_rule(rule: Rule | Finder) -> Rule:
    if isinstance(rule, Rule):
        return rule
    if not callable(rule):
        raise TypeError(f"A rule is a Rule or a function of (board, token), not {rule!r}.")
    return Rule(name_of(rule), rule)
