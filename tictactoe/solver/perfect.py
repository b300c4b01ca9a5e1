"""A player that plays what the solver proves, and says so when it has no proof."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice
from math import inf

from .._words import plural
from ..board import Board, changed_rules, has_plain_rules
from ..players import Decision
from ..tokens import MARKS, Line, Square, other
from ..trees import legal_moves
from .any_game import GameSearch, after, depths, line_counter
from .clock import Clock, OutOfTimeError, Progress, check_seconds
from .endgame import PROVED
from .exact import NEVER, VALUES, Solver
from .position import Position, check_reachable, threats

SECONDS = 3
FEW_SQUARES = 16  # with no more than this left, there is time to find the very shortest win
PROOFS_KEPT = 4

Values = dict[Square, int | None]
Proof = tuple[tuple[int, int, int], frozenset[int]]  # a board's size, and the keys of won positions


class PerfectPlayer:
    """Plays a best move, if it can prove one within `seconds`; otherwise its likeliest move.

    With 16 empty squares or fewer, it also wins soonest and loses latest.

    >>> perfect_move(Board("X../.../..."))
    (1, 1)
    >>> perfect_move.decide(Board("XO./.X./..O")).reason
    'X wins in 1 more move, whatever O does.'
    """

    reports_progress = True  # so `play` gives `decide` something to tell
    name = "the perfect player"

    def __init__(self, seconds: float = SECONDS) -> None:
        check_seconds(seconds)
        self.seconds = seconds
        self._proofs: tuple[Proof, ...] = ()  # replaced whole, so threads need no lock

    def __call__(self, board: Board) -> Square | None:
        """The same move as `decide` gives, without the time spent on the other squares."""
        study = _study(board, self.seconds)
        if board.is_over:
            return None
        return study.obvious_move() or self._choose(study)

    def decide(self, board: Board, progress: Progress | None = None) -> Decision:
        """The move and its reason. Any time left over goes to valuing the other squares."""
        study = _study(board, self.seconds, progress)
        if board.is_over:
            return Decision(None, "The game is over.", proven=True)
        move = self._choose(study)
        reason, squares = _explain(study, move)
        return Decision(move, reason, squares, proven=study.proven, values=study.value_all())

    def _choose(self, study: "_Study | _GameStudy") -> Square:
        if isinstance(study, _GameStudy):
            return study.choose()
        try:
            move = study.choose()
        except OutOfTimeError:
            # A win that was proved on an earlier turn must not slip away for lack of time now.
            return study.recall(self._proofs) or study.still_standing()[0]
        if study.winner_after(move) == study.me and not study.counts_moves:
            self._proofs = (study.proof(), *self._proofs)[:PROOFS_KEPT]
        return move

    def __repr__(self) -> str:
        return f"<{self.name}: up to {self.seconds} s a move>"


def move_values(board: Board, seconds: float = SECONDS, progress: Progress | None = None) -> Values:
    """The value for X after each legal move: +1, 0, -1, or None if it is not proved in time.

    >>> move_values(Board("XOX/OOX/..."))
    {(2, 0): -1, (2, 1): 0, (2, 2): 1}
    """
    return _study(board, seconds, progress).value_all()


def _study(board: Board, seconds: float, progress: Progress | None = None) -> "_Study | _GameStudy":
    clock = Clock(seconds, progress)
    check_reachable(board)
    return _Study(board, clock) if has_plain_rules(board) else _GameStudy(board, clock)


class _MoveCounter(Solver):
    """Every move costs 1 and the budget grows by 1, so the first win found is the shortest."""

    def cost(self, rank: int) -> int:
        return 1

    def budgets(self) -> Iterator[int]:
        return count(1)


class _Study:
    """What is known about the moves of one position.

    Each study has a new solver, so its answer depends on neither earlier games nor other threads.
    """

    def __init__(self, board: Board, clock: Clock) -> None:
        self.board, self.me, self.you = board, board.turn, other(board.turn)
        self.counts_moves = len(board.moves) <= FEW_SQUARES
        self.solver = _MoveCounter(board) if self.counts_moves else Solver(board)
        self.solver.clock = clock
        self.position = self.solver.shape.read(board)
        self.wins_now = self._squares(threats(self.position.mine))
        self.must_block = self._squares(threats(self.position.theirs))
        self.candidates = self._squares(self.solver.moves(self.position)) or list(board.moves[:1])
        self.proven = False
        self.length: int | None = None  # how many moves the winner needs, where that is known
        self.wins: dict[tuple[Square, int], bool] = {}  # can this token force a win after the move?
        for move in board.moves:
            if move in self.wins_now:
                self.wins[move, self.me] = True
            elif set(self.must_block) - {move}:
                self.wins[move, self.you] = True

    def obvious_move(self) -> Square | None:
        return self.candidates[0] if self.wins_now or self.must_block else None

    def blocks(self, move: Square) -> bool:
        return move in self.must_block

    def choose(self) -> Square:
        """A best move, if time allows. Each round looks for a win, then checks the defence."""
        if self.wins_now:
            return self._settle(self.candidates[0], 1)
        budgets = self.solver.budgets()
        while True:
            budget, favourite = next(budgets), self.still_standing()[0]
            for rank, move in enumerate(self.candidates):
                if self.can_win(move, self.me, budget - self.solver.cost(rank)):
                    return self._settle(move, budget)
            for safest in self.candidates:
                if not self.can_win(safest, self.you, budget):
                    break
            else:  # all lose, and the favourite held out for the most rounds
                return self._settle(favourite, budget if self.counts_moves else None)
            no_win = all(self.known(move, self.me) is False for move in self.candidates)
            if no_win and self.known(safest, self.you) is False:
                return self._settle(safest, None)

    def value_all(self) -> Values:
        """Value the moves in rounds, so that one hard move does not use up all the time."""
        budgets = self.solver.budgets()
        with suppress(OutOfTimeError):
            while unknown := [move for move in self.board.moves if self.value(move) is None]:
                budget = next(budgets)
                for move in unknown:
                    self.can_win(move, self.you, budget)
                    self.can_win(move, self.me, budget)
        return {move: self.value(move) for move in self.board.moves}

    def can_win(self, move: Square, token: int, budget: int) -> bool:
        """Is there a proof, within the budget, that `token` wins after the move?"""
        if self.known(move, token) is None and budget > 0:
            effort = self.solver.search(self._after(move), token, budget)
            if effort <= budget or effort == NEVER:
                self.wins[move, token] = effort <= budget
        return self.known(move, token) is True

    def known(self, move: Square, token: int) -> bool | None:
        """Whether `token` wins after the move; None if that is still open."""
        return False if self.wins.get((move, other(token))) else self.wins.get((move, token))

    def winner_after(self, move: Square) -> int | None:
        return next((token for token in (self.me, self.you) if self.known(move, token)), None)

    def value(self, move: Square) -> int | None:
        if self.known(move, self.me) is None or self.known(move, self.you) is None:
            return None
        return VALUES[self.winner_after(move)]

    def still_standing(self) -> list[Square]:
        """The candidates that are not proved to lose; all of them if none is left."""
        return [m for m in self.candidates if not self.known(m, self.you)] or self.candidates

    def proof(self) -> Proof:
        won = (key for key, (_, most) in self.solver.table.items() if most < NEVER)
        return self.solver.shape.size, frozenset(won)

    def recall(self, proofs: tuple[Proof, ...]) -> Square | None:
        """A move that one of the proofs shows to win."""
        for size, won in proofs:
            if size == self.solver.shape.size and self.solver.key(self.position, self.me) in won:
                for move in self.candidates:
                    if self.solver.key(self._after(move), self.me) in won:
                        self.wins[move, self.me] = True
                        return self._settle(move, None)
        return None

    def _settle(self, move: Square, budget: int | None) -> Square:
        self.proven = True
        if budget is not None and (self.counts_moves or budget <= 2):  # 2 is a fork, on any board
            self.length = budget
        return move

    def _after(self, move: Square) -> Position:
        return self.solver.shape.play(self.position, move[0] * self.board.cols + move[1])

    def _squares(self, numbers: list[int]) -> list[Square]:
        return [self.board.squares[number] for number in numbers]


class _GameStudy:
    """The same for another game, in which a line may not win, and a square may be out of reach."""

    def __init__(self, board: Board, clock: Clock) -> None:
        self.board, self.me, self.you = board, board.turn, other(board.turn)
        self.clock, self.proven = clock, False
        self.length: int | None = None
        self.glance = GameSearch(board, tick=lambda: None)  # one move ahead, even if time is up
        moves = [] if board.is_over else self.glance.moves(board)
        self.candidates = sorted(moves, key=lambda move: not _line_through(board, move, self.you))
        self.children = {move: after(board, move) for move in legal_moves(board)}
        self.values: Values = {
            move: self.glance.value(child, 0) for move, child in self.children.items()
        }
        self.my_win = VALUES[self.me]

    def obvious_move(self) -> Square | None:
        """The only move that does not lose at once, if there is just one."""
        safe = list(islice(filter(self._is_safe, self.candidates), 2))
        return safe[0] if len(safe) == 1 else None

    def blocks(self, move: Square) -> bool:
        others = (rival for rival in self.candidates if rival != move)
        is_threat = _line_through(self.board, move, self.you) is not None
        return is_threat and not any(map(self._is_safe, others))

    def choose(self) -> Square:
        """A best move, or else the likeliest. Each round looks further ahead."""
        for move in self.candidates:
            if self.children[move].is_over and self.values[move] == self.my_win:
                self.proven = True
                return move
        search = GameSearch(self.board, self.clock.tick, line_counter(self.board))
        try:
            for depth in depths(self.board):
                best = self._rank(search, depth)
                if abs(best) >= PROVED:
                    break
        except OutOfTimeError:
            return self._likeliest()
        move, self.proven = self.candidates[0], True
        if best == 0:
            self.values[move] = 0
        elif _lines_win(self.board):
            moves_left = len(self.board.empty_squares) - int(abs(best) - PROVED)
            self.length = (moves_left + 1) // 2
        return move

    def value_all(self) -> Values:
        search = GameSearch(self.board, self.clock.tick)
        with suppress(OutOfTimeError):
            for depth in depths(self.board):
                for move, child in self.children.items():
                    if self.values[move] is None:
                        self.values[move] = search.value(child, depth - 1)
        return self.values

    def winner_after(self, move: Square) -> int | None:
        return {self.my_win: self.me, -self.my_win: self.you}.get(self.values[move] or 0)

    def _rank(self, search: GameSearch, depth: int) -> float:
        """Bring the best move to the front, and give its score."""
        best = -inf
        for move in tuple(self.candidates):
            score = search.score(self.children[move], self.me, depth - 1, best, inf)
            # A score below the best is only a bound.
            if score <= -PROVED or score > max(best, PROVED - 1):
                self.values[move] = self.my_win if score > 0 else -self.my_win
            if score > best:
                best = score
                self.candidates.remove(move)
                self.candidates.insert(0, move)
        return best

    def _likeliest(self) -> Square:
        standing = (move for move in self.candidates if self.winner_after(move) != self.you)
        move = next(filter(self._is_safe, chain(standing, self.candidates)), self.candidates[0])
        all_lose = all(self.winner_after(move) == self.you for move in self.candidates)
        self.proven = all_lose or self.winner_after(move) == self.me
        return move

    def _is_safe(self, move: Square) -> bool:
        """Does it neither lose on the spot, nor lose to the next move?"""
        if self.glance.score(self.children[move], self.me, 1, -PROVED, 0) > -PROVED:
            return True
        self.values[move] = -self.my_win
        return False


def _lines_win(board: Board) -> bool:
    """Do the players take turns until one has a line, and so wins?"""
    return changed_rules(board) <= {"moves"}


def _line_through(board: Board, move: Square, token: int) -> Line | None:
    """A line with which `token` would win on this square, in a game that is won like that."""
    for line in board.lines if _lines_win(board) else ():
        if move in line and all(board.get(*square) == token for square in line if square != move):
            return line
    return None


def _explain(study: _Study | _GameStudy, move: Square) -> tuple[str, tuple[Square, ...]]:
    """One sentence on why, and the squares that it is about."""
    board, me, you = study.board, MARKS[study.me], MARKS[study.you]
    if line := _line_through(board, move, study.me):
        return f"{me} completes a line and wins.", line
    blocks = study.blocks(move)
    squares = _line_through(board, move, study.you) or (move,)
    winner = study.winner_after(move)
    more = study.length
    if more and winner == study.me:
        more -= 1  # the move that is being explained is made by the time that anybody reads this
    when = f" in {plural(more, 'more move')}" if more else ""
    if winner and study.proven and board.play(*move).is_over:
        ending = "This move wins" if winner == study.me else "Every move loses"
        return f"{ending} the game for {me}.", squares
    if winner == study.me:
        return f"{me} wins{when or ' from here'}, whatever {you} does.", squares
    if winner == study.you and (study.proven or blocks):
        plan = f"but {me} blocks anyway" if blocks else f"so {me} plays for time"
        return f"{you} can force a win{when}, {plan}.", squares
    if study.proven and blocks:
        return f"{me} has to block, and best play from here is a draw.", squares
    if study.proven:
        return "Best play from here is a draw.", squares
    if blocks:
        return f"{me} has to block, but time ran out, so the result is unproven.", squares
    return f"Time ran out, so this move is {me}'s best guess: it is unproven.", squares


perfect_move = PerfectPlayer()
