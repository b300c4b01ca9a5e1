"""Lesson 08."""

from ...board import Board, lines_of
from ...forks import winning_squares
from ...lines import DI, DJ
from ...tokens import EMPTY, MARKS, Square, other
from ...wincheck import is_win, next_winning_move
from ..cases import larger_boards, larger_boards_and_token, smallest_unfinished_first
from ..definitions import Case, FunctionExercise, Question, in_any_order, yes_or_no
from ..explaining.mistakes.win_checks import ON_ANY_SIZE
from .the_win_check import has_line, why_line


def _is_win_any_size_answer():
    def ray_from(board, i, j, d, length):
        tokens = []
        for step in range(length):
            tokens.append(board.get(i + DI[d] * step, j + DJ[d] * step))
        return tokens

    def is_win_any_size(board, token):
        for i in range(board.rows):
            for j in range(board.cols):
                for d in range(4):
                    ray = ray_from(board, i, j, d, board.k)
                    if ray.count(token) >= board.k:
                        return True
        return False


IS_WIN_ANY_SIZE = FunctionExercise(
    name="is_win_any_size",
    lesson="08",
    cases=larger_boards_and_token,
    right=has_line,
    why=why_line,
    tidy=yes_or_no,
    mistakes=ON_ANY_SIZE,
    originals=[is_win],
    hints=[
        "Three things in it are only true of 3×3. Change any one, and the checker shows the next.",
        "Look at the number that it needs, at how far each ray reaches, and at the loop over `j`.",
        "Use `board.cols` for `j`. Make each ray `board.k` long, and ask for `board.k` marks in "
        "it.",
    ],
    answer=_is_win_any_size_answer,
    reasoning="On 3×3, three marks on a ray are always adjacent, and rows and columns are equal "
    "in number. Testing on one size hid all three faults.",
)


def _marked_squares() -> list[Case]:
    return [
        (board, i, j)
        for board in larger_boards()
        for i, j in board.squares
        if board.get(i, j) != EMPTY
    ]


def _is_on_a_line(board: Board, i: int, j: int) -> bool:
    return any((i, j) in line for line in lines_of(board, board.get(i, j)))


def _wins_through_answer():
    def wins_through(board, i, j):
        token = board.get(i, j)
        for d in range(4):
            count = 1
            for sign in (1, -1):
                step = sign
                while board.get(i + DI[d] * step, j + DJ[d] * step) == token:
                    count += 1
                    step += sign
            if count >= board.k:
                return True
        return False


WINS_THROUGH = FunctionExercise(
    name="wins_through",
    lesson="08",
    optional=True,
    parameters=("board", "i", "j"),
    cases=_marked_squares,
    right=lambda *case: [_is_on_a_line(*case)],
    why=lambda board, i, j: f"It takes {board.k} or more in a line, with ({i}, {j}) among them.",
    tidy=yes_or_no,
    hints=[
        "The square may be in the middle of its line, so one walk is not enough.",
        "For each `d`, walk forwards and then backwards. Backwards is `-DI[d]` and `-DJ[d]`.",
        "Start the count at 1 for the square itself, add both walks, and test `count >= board.k`.",
    ],
    answer=_wins_through_answer,
    reasoning="It has to be `>=`: a move can join two short runs into one that is longer than k. "
    "In `is_win`, `==` would do, since a long run holds a square with exactly k left.",
)


def _urgent_squares(board: Board) -> list[Square]:
    return winning_squares(board, board.turn) or winning_squares(board, other(board.turn))


def _worth_searching(board: Board) -> list[tuple[Square, ...]]:
    return [(square,) for square in _urgent_squares(board)] or [board.moves]


def _why_worth_searching(board: Board) -> str:
    mover, opponent = MARKS[board.turn], MARKS[other(board.turn)]
    if winning_squares(board, board.turn):
        return f"{mover} can win at once, and one winning move is enough."
    if _urgent_squares(board):
        return f"{mover} cannot win at once, and {opponent} threatens to. One block is enough."
    return "Nobody is about to win, so every move is needed."


def _worth_searching_answer():
    def worth_searching(board):
        for token in [board.turn, other(board.turn)]:
            move = next_winning_move(board, token)
            if move is not None:
                return [move]
        return list(board.moves)


WORTH_SEARCHING = FunctionExercise(
    name="worth_searching",
    lesson="08",
    parameters=("board",),
    cases=smallest_unfinished_first,
    right=_worth_searching,
    why=_why_worth_searching,
    tidy=in_any_order,
    hints=[
        "There are three cases, in the order of lesson 04's priorities: win, block, anything.",
        "The answer is always a list, even with one move in it: `[move]`.",
        "Ask `next_winning_move` about `board.turn`, and then about `other(board.turn)`. If both "
        "give `None`, return `list(board.moves)`.",
    ],
    answer=_worth_searching_answer,
    reasoning="No value changes. Nothing beats a win, and every move but a block loses at once. "
    "Against two threats every move loses, so one block stands for them all.",
)

TIME_RAN_OUT = Question(
    name="time_ran_out",
    text="`solve` runs out of time on a board. What do you know about that board?",
    choices={
        "It is a draw, since no win was found": "The win may lie in the part that was not "
        "searched. A draw needs a proof too.",
        "X probably wins, because the board is large": "That is a guess. 8×4 with k=4 is a draw, "
        "and 9×4 is a win.",
        "Nothing about its value": "That is why `solve` raises an error and returns no number.",
    },
    right=2,
)
