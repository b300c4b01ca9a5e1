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
from tictactoe.plots import search_tree, stop_after
from tictactoe.search import alpha_beta, minimax, score
from tictactoe.tracing import count_visits, searches, trace_search, visits
from tictactoe.tracing.commentary import comment, what_went_amiss
from tictactoe.trees import tree_size, value_of
from tictactoe.widgets import mcts_stepper, search_stepper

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
    "loops in helpers": """
def narrow(board, {a}, {b}, value):
    if board.turn == ONE:
        {a} = max({a}, value)
    else:
        {b} = min({b}, value)
    return {a}, {b}

def each_move(board, {a}, {b}):
    values = []
    for child in {children}:
        values.append(search(child, {b}, {a}))
        {a}, {b} = narrow(board, {a}, {b}, values[-1])
        if {a} >= {b}:
            break
    return values

def search(board, {b}={wide}, {a}=-{wide}):
    visited.append(board)
    if finished(board):
        return {leaf}
    return (max if board.turn == ONE else min)(each_move(board, {a}, {b}))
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
                low, high = moment.window.values()
                assert low >= high or "has reached" in text, (source, board, text)
        narrowed = [(m.visit, *m.window.values()) for m in trace.moments if m.kind == "narrow"]
        assert len(narrowed) == len(set(narrowed))
        assert not what_went_amiss(trace)
    assert (len(relations) > 1) == ("{a}" in SEARCHES[style])


def written(style, *changes):
    source = SEARCHES[style].format(a="a", b="b", wide="inf", leaf=LEAVES[0], children=CHILDREN[0])
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    run_cell(PRELUDE + source, names := new_namespace())
    return names["search"]


@pytest.mark.parametrize(
    "slip",
    [
        ("return values", "return values[-1:]"),
        ("if a >= b:", "if a >= 0:"),
        ("search(child, b, a)", "search(child, a, b)"),
        ("if a >= b:", "if len(values) == 2:"),
    ],
)
def test_a_wrong_answer_for_the_top_board_is_called_wrong(slip):
    search, verdicts = written("loops in helpers", slip), set()
    boards = [board for board in unfinished_positions() if len(board.moves) == 4]
    for board in random.Random(1).sample(boards, 30):
        trace = trace_search(search, board)
        is_wrong = search(board) != value_of(board)
        if trace.viewpoint:
            assert ("which is wrong" in comment(trace, len(trace.moments) - 1)) == is_wrong
            verdicts.add(is_wrong)
        if is_wrong:
            assert trace.visits[0].relation is None
        if trace.wrong:
            shown = board
    assert verdicts == {True, False}
    assert "its answer is wrong" in search_tree(search, shown).alt


@pytest.mark.parametrize("header", ["board, a, b", "board, a, b, /", "board, a, b, *more"])
def test_a_window_with_no_defaults_starts_at_its_widest(header):
    search, board = written("clamped", ("board, a=-inf, b=inf", header)), Board("XO./.X./..O")
    count = count_visits(search, board)
    assert count == count_visits(written("clamped"), board)
    assert search_tree(search, board).alt.startswith(f"search visits {count} of")
    assert len(search_stepper(search, board).trace.visits) == count
    assert "has no answer yet" in stop_after(50, search, ConnectFour()).alt


def test_a_search_with_other_arguments_gets_advice():
    assert "Write a small function of (board)" in search_tree(lambda b, depth: 0, Board()).alt


@pytest.mark.parametrize("style", ["two functions", "loops in helpers", "with a table"])
def test_a_search_in_any_style_is_stopped_at_the_same_visit(style):
    search = written(style)
    assert stop_after(200, search, ConnectFour()).alt.startswith("Stopped after 200 boards")
    assert len(search.__globals__["visited"]) == 200


def test_endless_loops_end_soon_and_a_large_tree_is_no_fault(monkeypatch):
    def stuck(board):
        while not board.is_over:
            stuck(board.play(*board.moves[0]))

    def spins(board):
        while board.moves:
            pass
        return spins(board.play(0, 0))

    trace = trace_search(stuck, Board("XO./.X./..O"))
    assert len(trace.visits) < 2 * searches.MAX_TRIES
    assert "on one board over 200 times" in what_went_amiss(trace)
    monkeypatch.setattr(visits, "MAX_IDLE", 1000)
    monkeypatch.setattr(searches, "MAX_STEPS", 5000)
    assert "ran too long" in what_went_amiss(trace_search(spins, Board()))
    with pytest.raises(ValueError, match="ran too long"):
        stop_after(10_000, spins, ConnectFour())
    assert what_went_amiss(trace_search(written("minimax"), Board())).startswith(
        "This tree is too large"
    )
    monkeypatch.setattr(searches, "MAX_VISITS", 100)
    assert "first 100 boards" in search_tree(minimax, Board()).alt


def test_an_answer_from_a_dictionary_is_called_that():
    names = new_namespace()
    run_cell(
        PRELUDE
        + """
known, WORTH = {}, {None: 0, 1: 1, 2: -1}
def remembering(board):
    if str(board) not in known:
        values = [remembering(board.play(*move)) for move in board.moves] or [score(board)]
        known[str(board)] = max(values) if board.turn == ONE else min(values)
    return known[str(board)]

def hasty(board):
    return WORTH[board.winner] if board.moves else hasty(board.play(0, 0))
""",
        names,
    )
    board = Board("XO./XO./OX.")
    assert trace_search(names["remembering"], board).has_tree
    assert "from its memory. To see it search, run known.clear()" in (
        search_tree(names["remembering"], board).alt
    )
    assert "memory" not in search_tree(names["hasty"], board).alt


def test_a_search_that_hands_moves_to_a_helper_is_still_interpreted():
    def attempt(board, move):
        return search(board.play(*move))

    def search(board):
        values = [attempt(board, move) for move in board.moves] or [score(board)]
        return max(values) if board.turn == ONE else min(values)

    assert trace_search(search, Board("XO./XO./OX.")).viewpoint == "X"


def test_each_promise_stands_beside_its_move_and_a_tie_is_called_one():
    panel, kinds = mcts_stepper(Board("XO./XO./OX."), simulations=8), set()
    for n, stage in enumerate(panel.stages):
        firsts = {route[0]: value for route, value in stage.promises.items() if len(route) == 1}
        if stage.phase == "Select" and firsts:
            panel.transport.go_to(n)
            text = panel.words.value.replace("−", "-").split("O's moves")[0]
            assert all(f"{round(value, 2):+g} for {move}" in text for move, value in firsts.items())
            is_tie = list(firsts.values()).count(max(firsts.values())) > 1
            assert ("tie" in text) == is_tie
            kinds.add(is_tie)
    assert kinds == {True, False}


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
