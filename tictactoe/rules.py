"""A player made of a list of rules: the first rule that finds a square decides the move."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .board import Board, check_board
from .players import as_square, name_of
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


@dataclass(frozen=True)
class Decision:
    """A move with its reason. If every rule passed, `move` and `rule` are None."""

    move: Square | None
    rule: Rule | None
    passed: tuple[Rule, ...]
    squares: tuple[Square, ...]
    reason: str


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
        self.rules = tuple(map(_as_rule, rules))
        self.name = name
        self.plays_on = plays_on  # whether it still answers when the game is over

    def __call__(self, board: Board, token: int | None = None) -> Square | None:
        """The move for `token`, which is the side to move unless given."""
        return self._first_find(board, _mover(board, token))[1]

    def decide(self, board: Board, token: int | None = None) -> Decision:
        """The same move, with the rule that fired, the rules that passed and the reason."""
        token = _mover(board, token)
        passed, move = self._first_find(board, token)
        if move is None:
            reason = "The game is over." if board.is_over else "Every rule passed, so no move."
            return Decision(None, None, passed, (), reason)
        rule = self.rules[len(passed)]
        sentence, squares = rule.explain(board, token, move)
        return Decision(move, rule, passed, squares, f"{rule.name}: {sentence}")

    def _first_find(self, board: Board, token: int) -> tuple[tuple[Rule, ...], Square | None]:
        if board.is_over and not self.plays_on:
            return (), None
        for position, rule in enumerate(self.rules):
            found = rule.find(board, token)
            if found is not None:
                if as_square(found) is None:
                    raise TypeError(f"Rule {rule.name} gave {found!r}, not a square or None.")
                return self.rules[:position], as_square(found)
        return self.rules, None

    def __repr__(self) -> str:
        return f"<{self.name}: {', '.join(rule.name for rule in self.rules)}>"


def _mover(board: Board, token: int | None) -> int:
    check_board(board)
    token = board.turn if token is None else token
    check_token(token)
    return token


def _as_rule(rule: Rule | Finder) -> Rule:
    if isinstance(rule, Rule):
        return rule
    if not callable(rule):
        raise TypeError(f"A rule is a Rule or a function of (board, token), not {rule!r}.")
    return Rule(name_of(rule), rule)
