"""Lesson 07b."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ..._guard.problems import short_repr
from ..._standard_boards import colours, standard
from ...board import Board
from ...search import score
from ...trees import children, value_of
from ..cases import smallest_trees_first, smallest_unfinished_first, unless_count
from ..definitions import FROM_THE_LESSON, Case, FunctionExercise, Question, ValueExercise

pick = FROM_THE_LESSON

BAD_ORDER = Question(
    name="bad_order",
    text="Suppose that `FAVOURITES` were back to front, with the edges first. What would "
    "`ordered` do on the empty board?",
    choices={
        "Give a wrong value": "The order decides how soon a window closes. It never makes the "
        "search skip a move that could change the value.",
        "Give the same value, after more visits": "A bad guess costs only time. To see how much, "
        "loop over `reversed(FAVOURITES)` in `best_first`, count again, and put it back.",
        "Give the same value, after just as many visits": "That is true of minimax, which looks "
        "at everything. Alpha-beta prunes by what it has found so far.",
    },
    right=1,
)


def _wins_first_answer():
    def wins_first(board):
        wins = []
        others = []
        for i, j in board.moves:
            if board.play(i, j).winner == board.turn:
                wins.append((i, j))
            else:
                others.append((i, j))
        return wins + others


WINS_FIRST = FunctionExercise(
    name="wins_first",
    lesson="07b",
    optional=True,
    parameters=("board",),
    cases=smallest_unfinished_first,
    right=lambda board: [tuple(sorted(board.moves, key=lambda m: not board.play(*m).winner))],
    why=lambda board: "Wins at once come first, and the order is otherwise that of `board.moves`.",
    hints=[
        "Sort the moves into two lists as you loop over them. `+` joins two lists.",
        "A move wins at once if `board.play(i, j).winner == board.turn`.",
        "Append `(i, j)` to either `wins` or `others`. After the loop, return `wins + others`.",
    ],
    answer=_wins_first_answer,
    reasoning="No move is dropped, so a search in this order gives the same values. The guess has "
    "a price of its own, though: it tries every move once before the search starts.",
)


def _count_routes_answer():
    my_routes = 12


COUNT_ROUTES = ValueExercise(
    name="count_routes",
    lesson="07b",
    judge=lambda answer: unless_count(
        answer,
        12,
        "The turns are fixed, as X, O, X, O, X. Each order of X's moves goes with each of O's.",
    ),
    praise="So minimax solves this board, and all that is below it, twelve times.",
    hints=[
        "X's first move could be any of the three X's. How many choices are left for the second?",
        "Count the orders of X's three moves, and of O's two. Then multiply.",
    ],
    answer=_count_routes_answer,
    reasoning="X's moves have 3 × 2 × 1 = 6 orders, and O's have 2.",
)


_PLANTED = 0.5  # no search gives this, so it can only have been looked up
_REMEMBERED = "it returns the value, and each unfinished board is solved once and kept in `known`"


def _memories(key: Callable[[Board], Board]) -> list[Case]:
    boards = [board for (board,) in smallest_trees_first()[::12] if len(board.moves) <= 6]
    planted = [(board, {key(board): _PLANTED}) for board in boards if not board.is_over]
    # An entry of 0 is easily taken for no entry.
    planted += [(board, {key(board): 0}) for board in boards if board.moves and value_of(board)]
    return [(board, {}) for board in boards] + planted


def _memory_in_words(key: Callable[[Board], Board], result: Any, after: Case, before: Case) -> str:
    (top, planted), known = before, after[1]
    if result != (wanted := planted[key(top)] if planted else value_of(top)):
        source = "the made-up entry that the check had put in `known`" if planted else "the value"
        return f"it returned `{short_repr(result)}`, and {source} is {wanted}"
    boards = [] if planted or top.is_over else [top]
    for board in boards:  # it grows on the way
        if (entry := known.get(key(board))) != value_of(board):
            found = "no entry" if entry is None else f"`{short_repr(entry)}`"
            return f"it left {found} in `known` for `{key(board)!r}`, worth {value_of(board)}"
        boards += [child for child in children(board) if not child.is_over]
    return _REMEMBERED


def _remember_answer():
    def remembering(board, known):
        if board.is_over:
            return score(board)
        if board in known:
            return known[board]
        values = []
        for i, j in board.moves:
            values.append(remembering(board.play(i, j), known))
        value = pick(board, values)
        known[board] = value
        return value


REMEMBER = FunctionExercise(
    name="remember",
    lesson="07b",
    parameters=("board", "known"),
    changes=["known"],
    cases=partial(_memories, lambda board: board),
    effect=partial(_memory_in_words, lambda board: board),
    right=lambda board, known: [_REMEMBERED],
    why=lambda board, known: "A board that is in `known` already is looked up, and not searched.",
    hints=[
        "Writing down is one line, just before the last. The key is `board`.",
        "Before the loop, ask `if board in known:`, and return `known[board]` if it is.",
    ],
    answer=_remember_answer,
    reasoning="Every call is handed the same dictionary, so what one writes down, all can read.",
)


def _share_entries_answer():
    def symmetric(board, known):
        if board.is_over:
            return score(board)
        if standard(board) in known:
            return known[standard(board)]
        values = []
        for i, j in board.moves:
            values.append(symmetric(board.play(i, j), known))
        value = pick(board, values)
        known[standard(board)] = value
        return value


SHARE_ENTRIES = replace(
    REMEMBER,
    name="share_entries",
    lesson="07b",
    cases=partial(_memories, standard),
    effect=partial(_memory_in_words, standard),
    why=lambda board, known: "Every key is a `standard` board, in the calls below this one too.",
    hints=[
        "The call in the loop has to be to `symmetric`, or only the top board gets the new key.",
        "The key is in three places: the test with `in`, the look-up, and the writing down.",
    ],
    answer=_share_entries_answer,
    reasoning="Mirror images have one value, so whichever is met first can answer for them all.",
)


def _different_moves_answer():
    def different_moves(board):
        moves = []
        seen = []
        for i, j in board.moves:
            shape = standard(board.play(i, j))
            if shape not in seen:
                seen.append(shape)
                moves.append((i, j))
        return moves


DIFFERENT_MOVES = FunctionExercise(
    name="different_moves",
    lesson="07b",
    optional=True,
    parameters=("board",),
    # Up to two marks: `standard` is too slow to try on every child of every position.
    cases=lambda: [case for case in smallest_unfinished_first() if len(case[0].moves) >= 7],
    step_cost=72,  # a board's mirror images take few steps and much time
    right=lambda board: [tuple(colours(board))],
    why=lambda board: "The child of any other move is a mirror image of an earlier child.",
    hints=[
        "Two children are mirror images when `standard` gives the same for both.",
        "Keep two lists: the moves that you will return, and the shapes that you have seen.",
        "For each move, find `standard(board.play(i, j))`. If that is `not in` the seen list, add "
        "it there, and keep the move.",
    ],
    answer=_different_moves_answer,
    reasoning="On the empty board this leaves three moves: a corner, an edge and the centre.",
)
