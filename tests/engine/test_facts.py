"""The published figures of 3×3, of the two priority players, and of the taught searches."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from tictactoe import ONE, TWO, Board, IllegalMoveError, next_move, original_next_move, random_move
from tictactoe.analysis import positions, record, unfinished_positions
from tictactoe.analysis.records import rule_usage
from tictactoe.forks import FORK, TAKE_FORK_SQUARE, unbeatable_move
from tictactoe.priorities import BLOCK, CENTRE, FIRST_EMPTY, WIN, block
from tictactoe.rules import RulePlayer
from tictactoe.search import alpha_beta, minimax, mirror_images
from tictactoe.tracing import count_visits
from tictactoe.trees import tree_size, value_of


def tally(results):
    return results.won, results.drawn, results.lost, results.chance_of_losing


def test_positions():
    finished = [board for board in positions() if board.is_over]
    assert (len(positions()), len(finished), len(unfinished_positions())) == (5478, 958, 4520)
    kinds = {board: frozenset(mirror_images(board)) for board in positions()}
    assert (len(set(kinds.values())), len({kinds[board] for board in finished})) == (765, 138)
    assert sum(bool(board.winner) and not board.empty_squares for board in finished) == 62


def test_games_and_random_play():
    @cache
    def endings(board):
        if board.is_over:
            return Counter({board.winner: 1}), Counter({board.winner: Fraction(1)})
        below = [endings(board.play(*move)) for move in board.moves]
        games, chances = (sum(counters, Counter()) for counters in zip(*below, strict=True))
        return games, Counter({winner: chance / len(below) for winner, chance in chances.items()})

    games, chances = endings(Board())
    assert games == {ONE: 131_184, TWO: 77_904, None: 46_080}
    assert chances == {ONE: Fraction(737, 1260), TWO: Fraction(121, 420), None: Fraction(8, 63)}


@pytest.mark.parametrize(
    ("player", "opening", "slips", "as_x", "as_o"),
    [
        (original_next_move, (0, 0), 282, (96, 23, 7, "7/384"), (395, 168, 86, "86/945")),
        (next_move, (1, 1), 220, (82, 11, 1, "1/384"), (372, 118, 15, "1/63")),
    ],
)
def test_records(player, opening, slips, as_x, as_o):
    assert player(Board()) == opening
    assert sum(value_of(b.play(*player(b))) != value_of(b) for b in unfinished_positions()) == slips
    assert tally(record(player).as_x) == (*as_x[:3], Fraction(as_x[3]))
    assert tally(record(player).as_o) == (*as_o[:3], Fraction(as_o[3]))


def test_where_the_2008_code_differs():
    boards = unfinished_positions()
    assert sum(next_move(board) != original_next_move(board) for board in boards) == 623
    usage = rule_usage(original_next_move, boards)
    assert [counts.total() for counts in usage.values()] == [2358, 1654, 184, 324]
    safe = [b for b in boards if original_next_move.decide(b).rule.name == "Safe square"]
    assert sum(block(board, board.turn) is None for board in safe) == 678


def test_the_fork_that_beats_the_priorities():
    loss = record(next_move).shortest_loss
    assert (loss.moves[::2], loss.winner) == (((0, 0), (2, 1), (2, 0), (2, 2)), ONE)


def test_taking_the_fork_square_is_not_enough():
    nearly = record(RulePlayer([WIN, BLOCK, FORK, TAKE_FORK_SQUARE, CENTRE, FIRST_EMPTY]))
    assert (nearly.as_x.lost, nearly.as_o.lost) == (0, 4)
    assert (record(unbeatable_move).lost, record(unbeatable_move).shortest_loss) == (0, None)


def test_record_refuses_players_that_have_none():
    with pytest.raises(ValueError, match="uses chance"):
        record(random_move)
    with pytest.raises(IllegalMoveError, match="already taken"):
        record(lambda board: (0, 0))


def test_the_taught_searches_agree_on_every_position():
    for board in positions():
        assert minimax(board) == alpha_beta(board) == value_of(board)


def test_boards_visited():
    assert tree_size(Board()) == 549_946
    assert count_visits(minimax, Board("XO./.../...")) == tree_size(Board("XO./.../..."))
    assert count_visits(alpha_beta) == 18_297
    assert count_visits(lambda board: alpha_beta(board, -1, 1)) == 16_811
