"""Two players that start out knowing nothing, and learn from the games that they play.

Mirror images share what is learned. `standard(board)` is the one image that stands for them all,
and `colours(board)` pairs each really different move with its square on that standard board.
"""

import random
from typing import Self

from ._arguments import check_board, check_count
from ._opponents import as_opponent
from ._progress import counted
from ._standard_boards import colours, shapes_after, standard
from ._training_checks import check_learnable, check_rate, check_same_game
from .board import Board
from .players import Decision, Game, Player, play_out, random_move
from .search import score
from .tokens import ONE, Square

Box = dict[Square, int]  # how many beads each move has
STEP = 0.5  # how far a guess moves towards its target


def reward(end: Board, token: int = ONE) -> int:
    """The beads that each move of a finished game earns: 3 for a win, 1 for a draw, or -1."""
    if end.winner is None:
        return 1
    return 3 if end.winner == token else -1


class Matchboxes:
    """Donald Michie's MENACE. It draws a bead to move, and mirror images share a box."""

    name = "MENACE"

    def __init__(self, seed: int | None = None) -> None:
        self.boxes: dict[Board, Box] = {}  # those that it has learned with, by standard board
        self.dice, self.games = random.Random(seed), 0

    def box(self, board: Board) -> Box:
        """The standard board's box. One that is new, or has run empty, is filled afresh."""
        box = self.boxes.get(standard(board), {})
        if any(box.values()):
            return box
        count = max(1, len(board.empty_squares) // 2)  # 4 beads a move at first, then 3, 2 and 1
        return dict.fromkeys(colours(board).values(), count)  # that many of each colour

    def beads(self, board: Board) -> Box:
        """The same box, turned to match this board."""
        box = self.box(board)
        return {move: box[colour] for move, colour in colours(board).items()}

    def __call__(self, board: Board) -> Square | None:
        check_board(board)
        if board.is_over:
            return None
        beads = self.beads(board)
        moves, counts = list(beads.keys()), list(beads.values())
        return self.dice.choices(moves, weights=counts)[0]  # more beads, more chance

    def decide(self, board: Board) -> Decision:
        move, beads = self(board), self.beads(board)
        if move is None:
            return Decision(None, "The game is over.")
        share = f"{beads[move]:,} of the {sum(beads.values()):,}"
        return Decision(move, f"It drew a bead. That square had {share} in this board's box.")

    def play(self, opponent: Player, board: Board = Board()) -> Game:
        """One game, in which it moves first. It learns nothing yet."""
        check_learnable(board)
        with as_opponent(opponent, luck=self.dice.random()) as reply:
            me: Player = self
            return play_out(me, reply, board) if board.turn == ONE else play_out(reply, me, board)

    def drawn(self, game: Game) -> list[tuple[Box, Square]]:
        """Each box that it opened in a game, with the bead that came out."""
        drawn = []
        for board, move in zip(game.boards, game.moves, strict=False):
            is_its_move = board.turn == game.start.turn
            if is_its_move and len(board.moves) > 1:  # the last square needs no box
                box = self.box(board)
                self.boxes[standard(board)] = box
                drawn.append((box, colours(board)[move]))
        return drawn

    def learn(self, game: Game) -> None:
        """Add beads for each move that it made, or take one away."""
        change = reward(game.boards[-1], game.start.turn)
        for box, move in self.drawn(game):
            box[move] = max(0, box[move] + change)
        self.games += 1

    def train(self, games: int, opponent: Player = random_move, board: Board = Board()) -> Self:
        """Play, and learn from each game. If it is interrupted, it keeps what it has learned."""
        for _ in counted(check_count("games", games, least=0), "Game"):
            self.learn(self.play(opponent, board))
        return self

    def __repr__(self) -> str:
        return f"<MENACE, with {len(self.boxes):,} of its boxes opened>"


class SelfTaught:
    """A table of guesses at each board's value for X. It plays the move with the best guess."""

    name = "the self-taught player"

    def __init__(self, seed: int | None = 0, board: Board = Board()) -> None:
        check_learnable(board)
        self.table: dict[Board, float] = {}  # by standard board
        self.start, self.dice, self.games = board, random.Random(seed), 0

    def guesses(self, board: Board) -> list[float]:
        """One for each of `board.moves`. A finished game needs no guess, and a new board gets 0."""
        return [
            score(child) if child.is_over else self.table.get(child, 0)
            for child in shapes_after(board)  # the standard board after each move
        ]

    def __call__(self, board: Board) -> Square | None:
        return self.decide(board).move

    def decide(self, board: Board) -> Decision:
        check_same_game(board, self.start)
        if board.is_over:
            return Decision(None, "The game is over.")
        guesses = self.guesses(board)
        best = max(guesses) if board.turn == ONE else min(guesses)
        reason = f"Its table guesses {best:z.2f} for X after that move, and rates no move better."
        scores = dict(zip(board.moves, guesses, strict=True))
        return Decision(board.moves[guesses.index(best)], reason, scores=scores)

    def practise(self, explore: float) -> None:
        """One game against itself. It learns from the best move, whichever it then plays."""
        board = self.start
        while not board.is_over:
            guesses, key = self.guesses(board), standard(board)
            best = max(guesses) if board.turn == ONE else min(guesses)
            old = self.table.get(key, 0)
            self.table[key] = old + STEP * (best - old)
            if self.dice.random() < explore:
                i, j = self.dice.choice(board.moves)
            else:
                i, j = board.moves[guesses.index(best)]
            board = board.play(i, j)

    def train(self, games: int, explore: float = 0.5) -> Self:
        """Practise some more. If it is interrupted, it keeps what it has learned."""
        check_rate(explore)
        for _ in counted(check_count("games", games, least=0), "Game"):
            self.practise(explore)
            self.games += 1
        return self

    def __repr__(self) -> str:
        return f"<a self-taught player, with a table of size {len(self.table):,}>"


def learn_by_self_play(
    games: int = 20_000, explore: float = 0.5, seed: int | None = 0, *, board: Board = Board()
) -> SelfTaught:
    """A player trained on games against itself, in which a share `explore` of moves are random.

    >>> learn_by_self_play(games=200, board=Board("XO./.O./.X."))(Board("XO./.O./.X."))
    (2, 0)
    """
    return SelfTaught(seed, board).train(games, explore)
