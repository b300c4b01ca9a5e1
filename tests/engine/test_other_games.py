"""Subclasses of Board, against a brute force that knows their rules without using any Board."""

import copy
import math
import pickle
import random
from functools import cache
from itertools import product

import pytest

from tests.games import Careless, Forbidden, Misere
from tictactoe import (
    ONE,
    TWO,
    Board,
    ConnectFour,
    IllegalMoveError,
    next_move,
    next_winning_move,
    original_next_move,
    perfect_move,
    random_move,
    solve,
    unbeatable_move,
)
from tictactoe.search import alpha_beta, minimax, mirror_images
from tictactoe.solver import Solver
from tictactoe.solver.any_game import GameSearch
from tictactoe.solver.endgame import Endgame
from tictactoe.solver.perfect import PerfectPlayer, move_values
from tictactoe.trees import children, legal_moves, tree_size, value_of

pytestmark = pytest.mark.usefixtures("ticks")

PATIENT, HURRIED = PerfectPlayer(math.inf), PerfectPlayer(1e-9)


class Holes(Board):
    """As a learner might write it: its own arguments, a list attribute, and a list of moves."""

    def __init__(self, size, holes):
        self.holes = holes
        Board.__init__(self, rows=size, cols=size)

    @property
    def moves(self):
        return [square for square in self.empty_squares if square not in self.holes]


class Doubles(Board):
    """X moves once, and from then on each side moves twice."""

    @property
    def turn(self):
        return (ONE, TWO, TWO, ONE)[(len(self.squares) - len(self.empty_squares)) % 4]


class Short(Board):
    """A draw if nobody has won by the seventh mark."""

    @property
    def is_over(self):
        return super().is_over or len(self.empty_squares) <= 2


class NewRow(Board):
    """Nobody may play in the row of the last move."""

    last_row = None

    @property
    def moves(self):
        return [(i, j) for i, j in super().moves if i != self.last_row]

    def play(self, i, j):
        after = super().play(i, j)
        after.last_row = i
        return after


class OnlyX(Board):
    """Both sides place an X, and whoever makes a line loses."""

    @property
    def turn(self):
        return ONE if len(self.empty_squares) % 2 else TWO

    @property
    def winner(self):
        return self.turn if self.winning_line else None

    def play(self, i, j):
        return self.place(i, j, ONE)


class OnlyXToWin(OnlyX):
    @property
    def winner(self):
        return 3 - self.turn if self.winning_line else None


class MisereByTurn(OnlyX):
    play = Board.play


class Referee:
    """A game is the tuple of moves made so far."""

    def __init__(self, start, allows=None, turns=(ONE, TWO), line_loses=False, longest=math.inf):
        self.start, self.turns, self.line_loses, self.longest = start, turns, line_loses, longest
        self.allows = allows or (lambda square, game: True)
        self.squares = list(product(range(start.rows), range(start.cols)))
        self.score, self.sample = cache(self.score), cache(self.sample)

    def turn(self, game):
        return self.turns[len(game) % len(self.turns)]

    def winner(self, game):
        if not game:
            return None
        mover, k = self.turn(game[:-1]), self.start.k
        marks = {square for n, square in enumerate(game) if self.turn(game[:n]) == mover}
        for (i, j), (di, dj) in product(marks, [(0, 1), (1, 0), (1, 1), (1, -1)]):
            if all((i + di * n, j + dj * n) in marks for n in range(k)):
                return 3 - mover if self.line_loses else mover
        return None

    def moves(self, game):
        if self.winner(game) or len(game) >= self.longest:
            return []
        return [s for s in self.squares if s not in game and self.allows(s, game)]

    def score(self, game):
        """For X: 100 for a win, less the length of the game."""
        if scores := [self.score((*game, move)) for move in self.moves(game)]:
            return max(scores) if self.turn(game) == ONE else min(scores)
        return {ONE: 1, None: 0, TWO: -1}[self.winner(game)] * (100 - len(game))

    def size(self, game):
        return 1 + sum(self.size((*game, move)) for move in self.moves(game))

    def sample(self):
        """The positions of some random games that have six empty squares or fewer."""
        chance, found = random.Random(1), {}
        while len(found) < 50:
            game, board = (), self.start
            while True:
                if len(self.squares) - len(game) <= 6:
                    found[game] = board
                if not self.moves(game):
                    break
                game += (chance.choice(self.moves(game)),)
                board = board.play(*game[-1])
        return found.items()


def gravity(start):
    return Referee(start, lambda s, game: s[0] == start.rows - 1 or (s[0] + 1, s[1]) in game)


REFEREES = {
    "connect three": gravity(ConnectFour(rows=3, cols=4, k=3)),
    "connect four": gravity(ConnectFour(rows=4, cols=5)),
    "careless": gravity(Careless(rows=4, cols=3)),
    "misère": Referee(Misere(), line_loses=True),
    "forbidden": Referee(Forbidden(square=(0, 1)), lambda square, game: square != (0, 1)),
    "holes": Referee(Holes(3, [(1, 1)]), lambda square, game: square != (1, 1)),
    "doubles": Referee(Doubles(), turns=(ONE, TWO, TWO, ONE)),
    "short": Referee(Short(), longest=7),
    "new row": Referee(NewRow(), lambda square, game: not game or square[0] != game[-1][0]),
}
every_game = pytest.mark.parametrize("referee", REFEREES.values(), ids=REFEREES)


def sign(number):
    return (number > 0) - (number < 0)


@every_game
def test_every_search_agrees_with_brute_force(referee):
    shared = Solver(referee.start)
    for game, board in referee.sample():
        assert type(board) is type(referee.start)
        assert (board.winner, board.is_over) == (referee.winner(game), not referee.moves(game))
        values = {search(board) for search in (solve, shared.solve, minimax, alpha_beta, value_of)}
        assert values == {sign(referee.score(game))}, board
        assert tree_size(board) == referee.size(game)
        assert children(board) == [board.play(*move) for move in referee.moves(game)]


@every_game
def test_the_perfect_player_is_right_and_so_are_its_reasons(referee):
    for game, board in referee.sample():
        scores = {move: referee.score((*game, move)) for move in referee.moves(game)}
        decision, best = PATIENT.decide(board), referee.score(game)
        assert decision.values == move_values(board) == {m: sign(s) for m, s in scores.items()}
        assert decision.proven
        if not scores:
            assert decision.move is PATIENT(board) is None
            continue
        assert scores[decision.move] == scores[PATIENT(board)] == best, board

        reason, me = decision.reason, ".XO"[board.turn]
        winning = best != 0 and (best > 0) == (me == "X")
        assert ("draw" in reason) == (best == 0), reason
        assert ("wins" in reason) == winning, reason
        if "line" in reason:
            assert referee.winner((*game, decision.move)) == board.turn
        if "more move" in reason:
            assert f"in {(100 - abs(best) - len(game)) // 2} more move" in reason
        if "block" in reason:
            others = [move for move in scores if move != decision.move]
            assert all(abs(scores[move]) == 100 - len(game) - 2 for move in others)
            assert not referee.line_loses


@every_game
def test_what_is_claimed_in_a_hurry_is_true(referee):
    for (game, board), nodes in product(referee.sample(), [0.1, 8, 30]):
        scores = {move: referee.score((*game, move)) for move in referee.moves(game)}
        if scores:
            decision = PerfectPlayer(nodes / 1000).decide(board)
            assert all(value in (None, sign(scores[m])) for m, value in decision.values.items())
            if decision.proven:
                assert sign(scores[decision.move]) == sign(referee.score(game))
            else:
                assert "unproven" in decision.reason or "anyway" in decision.reason


@every_game
def test_rule_players_choose_legal_moves_and_take_a_win(referee):
    for game, board in referee.sample():
        moves = referee.moves(game)
        wins = [move for move in moves if referee.winner((*game, move)) == board.turn]
        assert next_winning_move(board, board.turn) == min(wins, default=None)
        assert random_move(board) in (moves or [None])
        for player in (next_move, original_next_move, unbeatable_move):
            assert player.decide(board).move == player(board) in (wins or moves or [None])


@every_game
def test_mirror_images_have_the_same_value(referee):
    for game, board in referee.sample():
        assert {value_of(image) for image in mirror_images(board)} == {sign(referee.score(game))}


@pytest.mark.parametrize("game", [OnlyX, OnlyXToWin, MisereByTurn, NewRow])
def test_a_rule_claims_only_a_win_that_real_moves_bring(game):
    def wins(board, move):
        return move in legal_moves(board) and board.play(*move).winner == board.turn

    chance, fired = random.Random(4), set()
    for _ in range(25):
        board = game()
        while not board.is_over:
            decision = unbeatable_move.decide(board)
            rule = decision.rule.name
            assert (rule == "Win") == any(wins(board, move) for move in board.moves), board
            if rule == "Block":
                assert any(wins(child, decision.move) for child in children(board)), board
            fired.add(rule)
            board = board.play(*chance.choice(board.moves))
    if game in (OnlyX, MisereByTurn):  # nobody ever wins by a move of their own
        assert fired == {"Centre", "First empty"}
    assert ("Block" in fired) == (game is NewRow)


def test_a_game_may_have_lines_of_its_own():
    class Corners(Board):
        @property
        def lines(self):
            return (*super().lines, ((0, 0), (0, 2), (2, 0), (2, 2)))

    board = Corners("XOX/OO./X..").place(2, 2, ONE)
    assert (board.winner, len(Board().lines)) == (ONE, 8)


def test_a_turn_that_is_no_token_leaves_no_mark():
    with pytest.raises(ValueError, match="token is ONE"):
        type("Broken", (Board,), {"turn": property(lambda self: "X")})().play(0, 0)


class Slope(ConnectFour):
    def is_held_up(self, i, j):
        return j == 0 or super().is_held_up(i, j)


@pytest.mark.parametrize(
    ("board", "count"),
    [
        *[(ConnectFour(), 2), (ConnectFour(rows=4, cols=4), 2), (Careless(), 2), (Slope(), 1)],
        *[(Misere(), 8), (Forbidden(), 8), (Forbidden(square=(0, 1)), 2), (NewRow(), 1)],
    ],
)
def test_only_the_symmetries_that_hold_are_used(board, count):
    assert len(mirror_images(board)) == count


@pytest.mark.parametrize(
    ("rows", "cols", "k", "value"), [(4, 3, 3, 0), (3, 4, 3, 1), (4, 4, 3, 1), (4, 4, 4, 0)]
)
def test_known_values_with_gravity(rows, cols, k, value):
    assert solve(ConnectFour(rows=rows, cols=cols, k=k), math.inf) == value


@pytest.mark.parametrize("game", [ConnectFour, Careless])
def test_a_full_table_stays_bounded_and_right(game, monkeypatch):
    monkeypatch.setattr(GameSearch, "table_size", 20)
    monkeypatch.setattr(Endgame, "table_size", 20)
    board = game(rows=4, cols=3, k=3)
    solver = Solver(board)
    assert solver.solve(board, math.inf) == 0
    tables = solver.other_games.table, solver.other_games.endgame.table
    assert 0 < max(map(len, tables)) <= 20 < solver.nodes / 10


def test_the_shortcut_for_connect_four_changes_no_answer():
    chance = random.Random(3)
    for rows, cols, k in [(1, 6, 2), (6, 1, 3), (2, 3, 1), (2, 6, 3), (5, 4, 4), (5, 5, 5)] * 8:
        board = ConnectFour(rows=rows, cols=cols, k=k)
        while len(board.empty_squares) > 11 and not board.is_over:
            board = board.play(*chance.choice(board.moves))
        quick, plain = PATIENT.decide(board), PATIENT.decide(Careless(board))
        assert (quick.values, quick.reason) == (plain.values, plain.reason), board


def test_games_share_no_answers():
    text, solver = "XO./.X./...", Solver(Board())
    boards = [Board(text), Misere(text), Forbidden(text, (2, 2)), Forbidden(text, (0, 2))]
    assert len(set(boards)) == 4
    expected = [minimax(board) for board in boards]
    assert len(set(expected)) > 1
    assert [value_of(board) for board in boards] == [*map(solver.solve, boards)] == expected


def test_a_changed_setting_is_another_game():
    board = Forbidden("XX./OO./XO.", (0, 2))
    assert value_of(board) == 0
    board.square = (2, 2)
    assert value_of(board) == solve(board) == 1


@every_game
def test_a_board_of_any_game_is_a_value(referee):
    board = referee.start.play(*referee.moves(())[0])
    twins = {pickle.loads(pickle.dumps(board)), copy.deepcopy(board), board}
    assert len(twins) == 1
    assert board != Board(board)


def test_a_subclass_with_no_new_rule_is_the_same_game():
    class Named(Board):
        def shout(self):
            return str(self).upper()

    assert Named().play(0, 0).shout() == "X..\n...\n..."
    assert Named().play(0, 0) == Board().play(0, 0)


def dropped(columns):
    board = ConnectFour()
    for column in columns:
        board = board.drop(int(column))
    return board


def test_connect_four_refuses_floating_marks():
    for attempt in (
        lambda: ConnectFour().play(0, 3),
        lambda: ConnectFour().place(4, 3, ONE),
        lambda: ConnectFour("X.../...."),
    ):
        with pytest.raises(IllegalMoveError, match="would float"):
            attempt()
    with pytest.raises(IllegalMoveError, match="Column 3 is full"):
        dropped("3333333")
    with pytest.raises(IllegalMoveError, match="off the board"):
        dropped("7")


def test_connect_four_reads_back():
    for board in (dropped("33421"), ConnectFour(rows=4, cols=5, k=3).drop(0)):
        assert eval(repr(board)) == ConnectFour(str(board), k=board.k) == board


def test_on_the_full_board_it_wins_blocks_and_gives_no_win_away_with_no_time_at_all():
    chance, referee, seen = random.Random(2), gravity(ConnectFour()), set()
    for _ in range(15):
        game, board = (), referee.start
        while moves := referee.moves(game):
            ends = {move: (*game, move) for move in moves}
            wins = [move for move in moves if referee.winner(ends[move])]
            safe = [
                move
                for move, end in ends.items()
                if not any(referee.winner((*end, reply)) for reply in referee.moves(end))
            ]
            assert HURRIED(board) in (wins or safe or moves), board
            seen.add("win" if wins else len(safe))
            game = ends[chance.choice(moves)]
            board = board.play(*game[-1])
    assert seen >= {"win", 0, 1, 6, 7}


def test_on_the_full_board_it_looks_ahead_and_says_what_is_unproven(ticks):
    opening = perfect_move.decide(ConnectFour())
    assert (opening.move, opening.proven) == ((5, 3), False)
    assert "unproven" in opening.reason
    assert next(ticks) < 3010
    assert perfect_move(dropped("334")) in [(5, 2), (5, 5)]  # or X gets three with both ends open
    assert perfect_move.decide(dropped("3344")).reason.startswith("X wins in 1 more move,")


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (Misere("XX./OOX/XOO"), "Every move loses the game for X."),
        (Misere("XX./.../OO."), "O can force a win, so X plays for time."),
        (dropped("01010"), "O has to block, but time ran out, so the result is unproven."),
        (dropped("010101"), "X completes a line and wins."),
    ],
)
def test_reasons(board, reason):
    assert perfect_move.decide(board).reason == reason


def test_only_known_rules_can_call_a_position_unreachable():
    assert solve(Doubles("XOO/.../...")) == minimax(Doubles("XOO/.../..."))
    assert solve(Forbidden("XX./.../...")) == minimax(Forbidden("XX./.../..."))
    with pytest.raises(ValueError, match="X has 2 and O has 0"):
        solve(ConnectFour("..../XX.."))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"is_over": property(lambda self: False)}, "has no moves, and yet"),
        ({"winner": property(lambda self: self.winning_line and "X")}, "not ONE, TWO or None"),
        ({"turn": property(lambda self: "X")}, "is ONE|not ONE or TWO"),
        ({"moves": property(lambda self: self.squares)}, "already taken"),
        ({"play": lambda self, i, j: self}, "might never end"),
        ({"play": lambda self, i, j: None}, "must return its new board"),
    ],
)
@pytest.mark.parametrize("ask", [solve, perfect_move.decide])
def test_rules_that_cannot_be_searched_are_refused_with_the_reason(ask, rules, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        ask(type("Broken", (Board,), rules)())
