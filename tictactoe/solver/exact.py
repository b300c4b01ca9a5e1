"""An exact solver for any rows × columns × k.

It asks two yes-or-no questions: can X force a win, and can O? Two noes make a draw. In each, the
player who is trying to win is the attacker, and the other is the defender.

The search is minimax with cut-offs. Each idea that makes it fast is one method of `Solver`, so a
subclass can switch that idea off and see what it was worth. Those ideas hold for the plain rules
only, so any other game goes to any_game.py.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, count

from .._progress import HOW_TO_STOP, watched
from ..board import Board, has_plain_rules
from ..tokens import ONE, TWO
from .any_game import GameSearch
from .bits import squares_in
from .clock import Clock, OutOfTimeError, Progress, check_seconds
from .position import Lines, Position, Shape, check_reachable, forks, threats

NEVER = math.inf  # the effort of a win that cannot be forced
VALUES = {ONE: +1, None: 0, TWO: -1}  # by winner


def solve(board: Board, seconds: float = 10, *, progress: Progress | None = None) -> int:
    """The result of best play: +1 if X wins, 0 for a draw, -1 if O wins.

    It never guesses: with no proof after `seconds`, it raises a TimeoutError. Meanwhile it calls
    `progress(nodes, seconds_elapsed)` a few times a second, which may raise an error to stop it.
    Without that, a notebook shows how far it has got.

    >>> solve(Board()), solve(Board(rows=3, cols=4))
    (0, 1)
    """
    solver = Solver(board)
    if progress is not None:
        return solver.solve(board, seconds, progress=progress)
    check_seconds(seconds)
    with watched(after=0 if seconds > 10 else 3) as status:

        def show(nodes: int, elapsed: float) -> None:
            status(f"Solving {size}: {nodes:,} positions in {elapsed:.0f} s… {HOW_TO_STOP}")

        size = f"{board.rows}×{board.cols}, k={board.k}"
        show(0, 0)
        return solver.solve(board, seconds, progress=show)


class Solver:
    """Solves positions with the size and k of `board`, and remembers what it has proved.

    `nodes` counts the positions visited so far. Use a solver from one thread at a time.

    >>> solver = Solver(Board())
    >>> [solver.solve(Board("X../.../...").play(*move)) for move in [(0, 1), (1, 1)]]
    [1, 0]
    """

    table_size = 500_000  # positions; about 100 MB

    def __init__(self, board: Board) -> None:
        check_reachable(board)
        self.first_board = board
        self.table: dict[int, tuple[float, float]] = {}
        self.clock = Clock(math.inf)
        self.nodes = 0

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.first_board)

    @cached_property
    def other_games(self) -> GameSearch:
        return GameSearch(self.first_board, self.tick)

    def solve(self, board: Board, seconds: float = 10, *, progress: Progress | None = None) -> int:
        """Like the function `solve`, but starting from what earlier calls found."""
        self.clock = Clock(seconds, progress)
        check_reachable(board)
        size = self.first_board.rows, self.first_board.cols, self.first_board.k
        if (board.rows, board.cols, board.k) != size:
            raise ValueError("This solver is for {}×{} boards with k={}.".format(*size))
        try:
            return self._prove(board) if has_plain_rules(board) else self.other_games.solve(board)
        except OutOfTimeError:
            raise self.clock.no_proof() from None
        except KeyboardInterrupt as interrupt:
            raise interrupt.with_traceback(None) from None  # without a page of recursion

    def tick(self) -> None:
        self.nodes += 1
        self.clock.tick()

    def _prove(self, board: Board) -> int:
        if board.is_over:
            return VALUES[board.winner]
        position = self.shape.read(board)
        # O cannot win from the start: X, a move ahead, could steal any winning plan.
        hopefuls = [ONE, TWO] if any(position.images) else [ONE]
        budgets = self.budgets()
        while hopefuls:
            budget = next(budgets)
            for attacker in tuple(hopefuls):
                effort = self.search(position, attacker, budget)
                if effort <= budget:
                    return VALUES[attacker]
                if effort == NEVER:
                    hopefuls.remove(attacker)
        return 0

    def search(self, position: Position, attacker: int, budget: float) -> float:
        """Can the attacker force a win, if the `cost` of its moves must fit in the budget?

        The answer is an effort. Within the budget, it means yes. NEVER means no, on any budget.
        Anything else means that a win, if there is one, takes at least that much.
        """
        self.tick()
        attacking = position.turn == attacker
        if threats(position.mine):  # the side to move wins on the spot
            return 1 if attacking else NEVER
        key = self.key(position, attacker)
        least, most = self.table.get(key, (0, NEVER))
        if most <= budget:
            return most
        if least > budget:
            return least

        # The loops stay in this method: at one call a move, 19×19 fits Python's recursion limit.
        if self.hopeless(position.mine if attacking else position.theirs, attacking):
            effort = NEVER
        elif attacking:  # one winning move is enough
            effort = NEVER
            for rank, square in enumerate(self.moves(position)):
                cost = self.cost(rank)
                if cost >= budget:  # nothing is left for the move that would finish the line
                    effort = min(effort, cost + 1)
                    break
                after = self.shape.play(position, square)
                effort = min(effort, cost + self.search(after, attacker, budget - cost))
                if effort <= budget:
                    break
        else:  # one move that holds is enough
            effort = 1
            for square in self.moves(position):
                after = self.shape.play(position, square)
                effort = max(effort, self.search(after, attacker, budget))
                if effort > budget:
                    break
        # Only a finished search gets here, so an interrupt leaves nothing false in the table.
        self.remember(key, (least, effort) if effort <= budget else (effort, most))
        return effort

    def moves(self, position: Position) -> list[int]:
        """The moves worth trying, likeliest first. No other move is better than all of these."""
        return self.forced(position) or self.ordered(position)

    def hopeless(self, lines: Lines, attacking: bool) -> bool:
        """Can the defender surely spoil all of these lines?"""
        if not lines or self.too_weak(lines, attacking):
            return True
        return attacking and self.paired_off(lines)  # slow, so tried only on every other move

    def forced(self, position: Position) -> list[int]:
        """Threats: win, else block, else fork, else answer a fork. Empty if the choice is free."""
        urgent = threats(position.mine) or threats(position.theirs) or list(forks(position.mine))
        if urgent:
            return urgent[:1]
        danger = forks(position.theirs)
        if not danger:
            return []
        answers = -1  # every square
        for square, targets in danger.items():
            # To stop a fork, take its square, or one of its threats if it makes just two.
            answers &= 1 << square | (targets if targets.bit_count() == 2 else 0)
        for line in position.mine:
            if line.bit_count() == 2:
                answers |= line  # or make a threat, which has to be blocked first
        moves = self.ordered(position)
        return [square for square in moves if answers >> square & 1] or moves[:1]

    def ordered(self, position: Position) -> list[int]:
        """Move order: first the squares on many nearly full lines, and none that is on no line."""
        weights = [0.0] * len(self.shape.centre_first)
        for line in position.mine + position.theirs:
            weight = 0.5 ** line.bit_count()
            for square in squares_in(line):
                weights[square] += weight
        useful = [square for square in self.shape.centre_first if weights[square]]
        return sorted(useful, key=weights.__getitem__, reverse=True)

    def too_weak(self, lines: Lines, attacking: bool) -> bool:
        """Weighing the lines, after Erdős and Selfridge.

        A line that needs n more squares weighs 1/2**n, so a full one weighs 1. A defender who
        takes the heaviest square removes at least as much as the attacker's next move adds.
        """
        total = sum([0.5 ** line.bit_count() for line in lines])
        return total < (0.5 if attacking else 1)  # an attacker who moves first may double it

    def paired_off(self, lines: Lines) -> bool:
        """Pairing: try to give every line a pair of squares, with no square in two pairs.

        Whenever the attacker takes one of a pair, the defender takes the other.
        """
        while lines:
            shortest = min(lines, key=int.bit_count)
            if shortest.bit_count() < 2:
                return False
            pair = _best_pair(shortest, lines)
            lines = [line & ~pair for line in lines if line & pair != pair]
        return True

    def key(self, position: Position, attacker: int) -> int:
        """Symmetry: a position shares its entry in the table with its mirror images."""
        return min(position.images) * 2 + (attacker == ONE)

    def remember(self, key: int, bounds: tuple[float, float]) -> None:
        """Memory: note the least and the most effort that a win from a position can take."""
        if len(self.table) >= self.table_size:
            # Keep the positions with the fewest marks, which took the longest to search.
            keep = sorted(self.table, key=int.bit_count)[: self.table_size // 2]
            self.table = {old: self.table[old] for old in keep}
        self.table[key] = bounds

    def budgets(self) -> Iterator[int]:
        """Deepening: look for an easy win before a hard one."""
        return (2**n for n in count(1))

    def cost(self, rank: int) -> int:
        """The effort of a move: 1 for the attacker's first choice, 2 for its second, and so on."""
        return 1 + rank


def _best_pair(line: int, lines: Lines) -> int:
    """The two squares of `line` that serve the most other lines and get in the way of fewest."""
    if line.bit_count() == 2:
        return line
    crossing = [(other, 0.5 ** other.bit_count()) for other in lines if other & line]

    def worth(pair: int) -> float:
        return sum([w if other & pair == pair else -w for other, w in crossing if other & pair])

    return max((1 << a | 1 << b for a, b in combinations(squares_in(line), 2)), key=worth)
