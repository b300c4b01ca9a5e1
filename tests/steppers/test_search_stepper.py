"""The search stepper's visits, values and bounds are true, however the search is written."""

import random
import re
from functools import cache
from itertools import product

import pytest

from tests.games import Misere
from tests.lessons import new_namespace, run_cell
from tictactoe import ONE, Board, ConnectFour
from tictactoe.analysis import unfinished_positions
from tictactoe.plots import search_tree
from tictactoe.search import alpha_beta, minimax, score
from tictactoe.tracing import count_visits, trace_search
from tictactoe.tracing.commentary import comment
from tictactoe.trees import tree_size, value_of

PRELUDE = """
from math import inf
import numpy as np
from tictactoe import ONE
from tictactoe.search import score
visited = []

def finished(board):
    return board.is_over

def ordered(board):
    return sorted(board.moves, key=lambda move: not board.play(*move).winner)
"""
CHILDREN = [
    "(board.play(*move) for move in board.moves)",
    "[board.play(*move) for move in board.moves]",
    "[board.place(i, j, board.turn) for i, j in reversed(board.empty_squares)]",
    "(board.play(*move) for move in ordered(board))",
]
LEAVES = ["score(board)", "np.int64(score(board))", "float(score(board))"]
WINDOWS = [("alpha", "beta", "inf"), ("a", "b", "2"), ("beta", "alpha", "1"), ("lo", "hi", "1000")]
SEARCHES = {
    "minimax": """
def search(board):
    visited.append(board)
    if finished(board):
        return {leaf}
    values = [search(child) for child in {children}]
    return np.max(values) if board.turn == ONE else min(values)
""",
    "two functions": """
def highest(board, {a}, {b}):
    visited.append(board)
    if board.is_over:
        return {leaf}
    best = -inf
    for child in {children}:
        best = max(best, lowest(child, {a}, {b}))
        if best >= {b}:
            return best
        {a} = max({a}, best)
    return best

def lowest(board, {a}, {b}):
    visited.append(board)
    if board.is_over:
        return {leaf}
    best = inf
    for child in {children}:
        best = min(best, highest(child, {a}, {b}))
        if best <= {a}:
            return best
        {b} = min({b}, best)
    return best

def search(board):
    return (highest if board.turn == ONE else lowest)(board, -{wide}, {wide})
""",
    "clamped": """
def search(board, {a}=-{wide}, {b}={wide}):
    visited.append(board)
    if finished(board):
        return {leaf}
    for child in {children}:
        value = search(child, {a}, {b})
        if board.turn == ONE:
            {a} = max({a}, value)
        else:
            {b} = min({b}, value)
        if {a} >= {b}:
            break
    return {a} if board.turn == ONE else {b}
""",
    "negamax": """
def search(board, {a}=-{wide}, {b}={wide}, depth=0):
    visited.append(board)
    if board.is_over:
        return -abs({leaf})
    for child in {children}:
        {a} = max({a}, -search(child, -{b}, -{a}, depth + 1))
        if {a} >= {b}:
            break
    return {a}
""",
    "with a table": """
def search(top):
    table = {{}}
    def inner(board):
        visited.append(board)
        if board not in table:
            pick = max if board.turn == ONE else min
            table[board] = {leaf} if board.is_over else pick(map(inner, {children}))
        return table[board]
    return inner(top)
""",
}
CLAIM = re.compile(r"(?:worth|highest:|lowest:|has won:|a draw:) (at least|at most)? ?([+−]?\d+)")


def holds(relation, truth, number):
    return {"at least": truth >= number, "at most": truth <= number, "": truth == number}[relation]


@pytest.mark.parametrize(("style", "children"), list(product(SEARCHES, CHILDREN)))
def test_every_visit_value_and_bound_is_true(style, children):
    chance, relations = random.Random(style + children), set()
    boards = [board for board in unfinished_positions() if 3 <= len(board.moves) <= 5]
    for board in chance.sample(boards, 12):
        (a, b, wide), names = chance.choice(WINDOWS), new_namespace()
        leaf = chance.choice(LEAVES)
        source = SEARCHES[style].format(a=a, b=b, wide=wide, leaf=leaf, children=children)
        run_cell(PRELUDE + source, names)
        trace = trace_search(names["search"], board)
        assert [visit.board for visit in trace.visits if visit.in_search] == names["visited"]
        assert len(names["visited"]) == count_visits(names["search"], board)
        assert trace.viewpoint
        for now, moment in enumerate(trace.moments):
            visit, text = moment.visit, comment(trace, now)
            truth = value_of(visit.board)
            if " for O" in text:
                assert style == "negamax", text
                truth = -truth
            claims = CLAIM.findall(text)
            assert claims or moment.kind != "leave" or not visit.in_search, text
            for relation, number in claims:
                assert holds(relation, truth, int(number.replace("−", "-"))), (source, board, text)
                relations.add(relation)
            if "Every move is tried" in text:
                assert len(visit.children) == len(visit.board.moves)
            if pruned := re.search(r"Prune (\d)", text):
                assert int(pruned[1]) == len(visit.board.moves) - len(visit.children)
    assert (len(relations) > 1) == ("{a}" in SEARCHES[style])


def told(search, board):
    trace = trace_search(search, board)
    return trace, " ".join(comment(trace, now) for now in range(len(trace.moments)))


def test_negamax_is_narrated_as_negamax():
    def negamax(board):
        return max([-negamax(board.play(*m)) for m in board.moves] or [-abs(score(board))])

    _, text = told(negamax, Board("XOX/OOX/..."))
    assert "X has won: −1 for O." in text
    assert "negates each value" in text
    assert "lowest" not in text


def test_a_count_is_not_taken_for_a_value():
    def games(board):
        return 1 if board.is_over else sum(games(board.play(*move)) for move in board.moves)

    trace, text = told(games, Board("XO./XO./OX."))
    assert trace.viewpoint is None
    assert text.endswith("`games` returns 6 from this call.")
    assert "worth" not in text


def test_a_wrong_search_is_not_said_to_be_right():
    def greedy(board):
        return score(board) if board.is_over else max(greedy(board.play(*m)) for m in board.moves)

    _, text = told(greedy, Board("XOX/OOX/.X."))
    assert "takes the lowest" not in text


def for_o(board):
    values = [for_o(board.play(*move)) for move in board.moves] or [0 - score(board)]
    return min(values) if board.turn == ONE else max(values)


def for_the_last_mover(board):
    if board.is_over:
        return abs(score(board))
    return -max(for_the_last_mover(board.play(*move)) for move in board.moves)


@pytest.mark.parametrize("search", [for_o, for_the_last_mover])
def test_a_right_search_for_another_side_is_never_blamed(search):
    boards = [board for board in unfinished_positions() if len(board.moves) == 3]
    for board in random.Random(0).sample(boards, 40):
        trace, text = told(search, board)
        assert "though" not in text
        assert trace.viewpoint is None or not any(visit.value for visit in trace.visits)


def test_a_search_that_makes_its_move_on_entry_is_counted_and_not_interpreted():
    def by_move(board, move=None):
        after = board.play(*move) if move else board
        values = [by_move(after, each) for each in after.moves] or [score(after)]
        return max(values) if after.turn == ONE else min(values)

    board = Board("XOX/.O./.XO")
    assert count_visits(by_move, board) == tree_size(board)
    assert "given a move" in trace_search(by_move, board).caveat


def on_lists(board):
    def search(cells):
        return 1 + sum(search([*cells[:n], 1, *cells[n + 1 :]]) for n in range(9) if not cells[n])

    return search([token for row in board.grid for token in row])


def test_a_search_on_its_own_lists_shows_less_and_says_why():
    board = Board("XO./XO./OX.")
    assert "something other than a Board" in trace_search(on_lists, board).caveat
    assert search_tree(on_lists, board).alt.startswith("No tree of visits was seen")
    with pytest.raises(ValueError, match="cannot be counted"):
        count_visits(on_lists, board)
    with pytest.raises(TypeError, match="needs a Board"):
        count_visits(minimax, "a game of my own")


def test_a_warm_cache_is_emptied_and_its_answers_count_as_visits():
    @cache
    def cached(board):
        values = [cached(board.play(*move)) for move in board.moves] or [score(board)]
        return max(values) if board.turn == ONE else min(values)

    board = Board("XO./.X./..O")
    cached(board)
    trace, text = told(cached, board)
    info = cached.cache_info()
    assert len(trace.visits) == info.hits + info.misses < tree_size(board)
    assert text.count("The cache answers") == info.hits > 0


@pytest.mark.parametrize("board", [Misere("XO./.X./O.."), ConnectFour("..../XO../OXOX", k=3)])
def test_other_games_are_followed_by_their_own_rules(board):
    assert count_visits(minimax, board) == tree_size(board)
    for visit in trace_search(alpha_beta, board).visits:
        words = {"=": "", "≥": "at least", "≤": "at most"}[visit.relation]
        assert holds(words, value_of(visit.board), visit.value)
