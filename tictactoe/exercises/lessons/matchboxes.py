"""Lesson 12."""

from collections.abc import Callable
from numbers import Real
from typing import Any

from ..._arguments import accepts
from ..._guard.guard import run_guarded
from ...analysis import positions
from ...board import Board
from ...learning import Box, reward
from ...search import mirror_images
from ...tokens import ONE, TWO, Square
from ...trees import value_of
from ..definitions import Complaint, FunctionExercise, Mistake, Question, ValueExercise
from ..trials import CALL_STEPS


def _judge_chance(answer: Any) -> Complaint | None:
    if not isinstance(answer, Real) or not 0 <= float(answer) <= 1:
        return Complaint("A chance is a number from 0 to 1. You can write it as a division.")
    known = {
        7 / 15: None,
        7 / 12: Complaint("The three new beads also add to the total."),
        7 / 8: Complaint("Divide by all the beads in the box, with the centre's among them."),
        1 / 3: Complaint("That was its chance before the win, when the three had equal shares."),
    }
    for chance, complaint in known.items():
        if abs(float(answer) - chance) < 0.005:
            return complaint
    return Complaint("Count the centre's beads after the win, and then all the beads in the box.")


BEAD_CHANCE = ValueExercise(
    name="bead_chance",
    judge=_judge_chance,
    praise="One win has taken the centre from a third to nearly a half.",
    hints=["The centre had 4 beads, and gains 3.", "The other two squares still have 4 each."],
    answer="my_chance = 7 / 15",
    reasoning="The centre now has 7 beads, out of 4 + 4 + 7.",
)


def _pays(win: int, draw: int, loss: int) -> Callable[[Any], bool]:
    beads = {ONE: win, None: draw, TWO: loss}
    return lambda behaviour: behaviour.acts_like(lambda end: beads[end.winner])


REWARD = FunctionExercise(
    name="reward",
    parameters=("end",),
    cases=lambda: [(board,) for board in positions() if board.is_over],
    right=lambda end: [reward(end)],
    why=lambda end: {ONE: "MENACE, as X, won.", TWO: "MENACE, as X, lost.", None: "It is a draw."}[
        end.winner
    ],
    mistakes=[
        Mistake("rewards O", "it rewards O's wins, and MENACE plays X.", _pays(-1, 1, 3)),
        Mistake("the score", "that is `score`. MENACE's beads are other numbers.", _pays(1, 0, -1)),
        Mistake("a draw earns nothing", "a draw has to earn a bead too.", _pays(3, 0, -1)),
        Mistake("a draw is a loss", "it counts every game not won as lost.", _pays(3, -1, -1)),
        Mistake(
            "full means drawn",
            "it calls a full board a draw, but the ninth move can win. Ask for the winner first.",
            lambda behaviour: behaviour.acts_like(
                lambda end: reward(end) if end.empty_squares else 1
            ),
        ),
    ],
    originals=(reward,),
    hints=[
        "`end.winner` is `ONE`, `TWO` or `None`. MENACE is `ONE`.",
        "It has the shape of lesson 06's `score`, with other numbers.",
    ],
    answer="""
        def reward(end):
            if end.winner == ONE:
                return 3
            if end.winner == TWO:
                return -1
            return 1
    """,
    reasoning="A draw earns a bead because, against a good player, it is the best to be had.",
)

Drawn = list[tuple[Box, Square]]


def _drawn() -> Drawn:
    return [
        ({(0, 0): 4, (0, 1): 4, (1, 1): 4}, (1, 1)),
        ({(0, 1): 3, (0, 2): 5, (1, 2): 2}, (0, 1)),
        ({(1, 0): 2, (2, 2): 6}, (2, 2)),
    ]


def _beads_after(change: Callable[[int, int, bool], int]) -> list[Box]:
    """`change` is given a box's number, a square's beads, and whether that square was drawn."""
    return [
        {square: change(n, beads, square == move) for square, beads in box.items()}
        for n, (box, move) in enumerate(_drawn())
    ]


def _cause(got: list[Box], earned: int) -> str:
    causes: dict[str, Callable[[int, int, bool], int]] = {
        "it changes no box. Store the new count with `box[move] = ...`": lambda n, beads, _: beads,
        "it stops after the first box. Is there a `return` in the loop?": (
            lambda n, beads, drawn: beads + (earned if drawn and n == 0 else 0)
        ),
        "only the last box learns. Every move of the game shares in the result.": (
            lambda n, beads, drawn: beads + (earned if drawn and n == 2 else 0)
        ),
        "it rewards every square in a box, and not just the one drawn.": (
            lambda n, beads, _: beads + earned
        ),
        "it puts the reward in place of the old count. Add it on.": (
            lambda n, beads, drawn: earned if drawn else beads
        ),
    }
    fits = [cause for cause, change in causes.items() if got == _beads_after(change)]
    return f" Likely cause: {fits[0]}" if fits else ""


def _judge_game(learn: Any, end: Board) -> Complaint | None:
    drawn, earned = _drawn(), reward(end)
    boxes = [box for box, _ in drawn]
    if problem := run_guarded(learn, end, drawn, steps=CALL_STEPS).problem:
        return Complaint(f"After this game, your function stopped. {problem}", end)
    right = _beads_after(lambda _, beads, was_drawn: beads + (earned if was_drawn else 0))
    for (old, move), got, wanted in zip(_drawn(), boxes, right, strict=True):
        if got != wanted:
            return Complaint(
                f"In this game, {move} was drawn from the box `{old}`. That should become "
                f"`{wanted}`, and yours is `{got}`.{_cause(boxes, earned)}",
                end,
            )
    return None


def _judge_learn(learn: Any) -> Complaint | None:
    if not callable(learn) or not accepts(learn, 2):
        return Complaint("Give a function that takes `(end, drawn)`, with no brackets after it.")
    ends = Board("OX./.X./OX."), Board("XOX/XOO/OXX"), Board("OX./OX./O.X")
    return next(filter(None, (_judge_game(learn, end) for end in ends)), None)


LEARN = ValueExercise(
    name="learn_from_a_game",
    judge=_judge_learn,
    praise="After a win, a draw and a loss, every box has the right beads.",
    hints=[
        "`for box, move in drawn:` takes the pairs one at a time.",
        "`box[move]` is the count to change. Your `reward` has to pass first.",
        "Inside the loop, add `reward(end)` to it with `+=`. There is nothing to return.",
    ],
    answer="""
        def learn(end, drawn):
            for box, move in drawn:
                box[move] += reward(end)
    """,
    reasoning="Every move gets the same reward, good or bad. Only over many games do the good "
    "ones come out ahead.",
)


_SHOWN = set(map(Board, ["XO./.../...", "XO./.X./..O", ".../.XO/XO.", ".../.X./OXO"]))


def _judge_hole(answer: Any) -> Complaint | None:
    board = Board(answer)
    if board not in positions():
        return Complaint("No game of ordinary tic-tac-toe reaches this board.", board)
    if board.is_over or board.turn != ONE or len(board.moves) == 1:
        return Complaint("MENACE has boxes only where X is to move, and has a choice.", board)
    if value_of(board) != 1:
        return Complaint("X cannot force a win here. Give a board on which O has slipped.", board)
    if not _SHOWN.isdisjoint(mirror_images(board)):
        return Complaint(
            "That one works, but it is pictured in the lesson. Find another.",
            board,
        )
    return None


FIND_A_HOLE = ValueExercise(
    name="find_a_hole",
    judge=_judge_hole,
    praise="X can force a win there, and a perfect O never lets that happen. So that box stays "
    "shut, however long the training goes on.",
    hints=[
        "Can a perfect O ever leave X with a move that wins at once?",
        "Give X two in a line with the third square free, and give O two marks somewhere else.",
    ],
    answer='my_board = Board("XX./O../O..")',
    reasoning="O has failed to block. A perfect teacher never does, so its pupil never gets to "
    "practise taking a win.",
)

WHO_IS_BLAMED = Question(
    name="who_is_blamed",
    text="MENACE makes three good moves, then a blunder, and loses. Which moves lose a bead?",
    choices={
        "Only the blunder": "It would have to know which move that was, and all that it is told "
        "is the result.",
        "All four": "That is unfair to the good moves. But they also turn up in games that are "
        "won, and there they earn their beads back.",
        "Only the first": "The first box is used in every game, but it is treated like any other.",
    },
    right=1,
)

BEST_TEACHER = Question(
    name="best_teacher",
    text="One MENACE trains against random play, and another against the perfect teacher. After "
    "1,000 games each, which is less likely to lose to a random player?",
    choices={
        "The pupil of the perfect teacher": "It does learn to draw with that teacher. But what "
        "will it do on a board that the teacher never showed it?",
        "The pupil of random play": "It has met far more boards. The chart shows by how much it "
        "is ahead.",
        "They come out the same": "They follow the same rule, but can only learn about the boards "
        "that they meet. Do they meet the same ones?",
    },
    right=1,
)
