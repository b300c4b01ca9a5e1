"""Lesson 12."""

from functools import cache
from numbers import Real
from typing import Any

from ... import Board, random_move
from ...analysis import positions
from ...learning import Matchboxes, reward
from ...search import mirror_images
from ...tokens import ONE, TWO
from ...trees import value_of
from ..cases import unless_in_play
from ..definitions import Case, Complaint, FunctionExercise, Question, ValueExercise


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


def _bead_chance_answer():
    my_chance = 7 / 15


BEAD_CHANCE = ValueExercise(
    name="bead_chance",
    lesson="12",
    judge=_judge_chance,
    praise="One win has taken the centre from a third to nearly a half.",
    hints=["The centre had 4 beads, and gains 3.", "The other two squares still have 4 each."],
    answer=_bead_chance_answer,
    reasoning="The centre now has 7 beads, out of 4 + 4 + 7.",
)


def _reward_answer():
    def reward(end):
        if end.winner == ONE:
            return 3
        if end.winner == TWO:
            return -1
        return 1


REWARD = FunctionExercise(
    name="reward",
    lesson="12",
    parameters=("end",),
    cases=lambda: [(board,) for board in positions() if board.is_over],
    right=lambda end: [reward(end)],
    why=lambda end: {ONE: "MENACE, as X, won.", TWO: "MENACE, as X, lost.", None: "It is a draw."}[
        end.winner
    ],
    originals=(reward,),
    hints=[
        "`end.winner` is `ONE`, `TWO` or `None`. MENACE is `ONE`.",
        "It has the shape of lesson 06's `score`, with other numbers.",
    ],
    answer=_reward_answer,
    reasoning="A draw earns a bead because, against a good player, it is the best to be had.",
)


@cache
def _games() -> list[Case]:
    """From a real machine's training, in which some boxes come down to their last bead."""
    machine, cases = Matchboxes(seed=12), []
    for _ in range(60):
        game = machine.play(random_move)
        cases.append((game.boards[-1], [(dict(box), move) for box, move in machine.drawn(game)]))
        machine.learn(game)
    return sorted(cases, key=lambda case: len(case[1]))


def _boxes_in_words(result: object, after: Case, before: Case) -> str:
    (end, drawn), (_, boxes) = before, after
    for (box, move), (got, _) in zip(drawn, boxes, strict=True):
        if got != box | {move: box[move] + reward(end)}:
            return f"it left the box `{box}`, from which {move} was drawn, as `{got}`"
    return _REWARDED


_REWARDED = "in each box, the square that was drawn gains the reward"


def _learn_from_a_game_answer():
    def learn(end, drawn):
        for box, move in drawn:
            box[move] += reward(end)


LEARN = FunctionExercise(
    name="learn_from_a_game",
    lesson="12",
    parameters=("end", "drawn"),
    changes=["drawn"],
    cases=_games,
    effect=_boxes_in_words,
    right=lambda end, drawn: [_REWARDED],
    why=lambda end, drawn: f"Here that is {reward(end)}.",
    hints=[
        "`for box, move in drawn:` takes the pairs one at a time.",
        "`box[move]` is the count to change. Your `reward` has to pass first.",
        "Inside the loop, add `reward(end)` to it with `+=`. There is nothing to return.",
    ],
    answer=_learn_from_a_game_answer,
    reasoning="Every move gets the same reward, good or bad. Only over many games do the good "
    "ones come out ahead.",
)


_SHOWN = set(map(Board, ["XO./.../...", "XO./.X./..O", ".../.XO/XO.", ".../.X./OXO"]))


def _judge_hole(answer: Any) -> Complaint | None:
    board = Board(answer)
    if complaint := unless_in_play(board):
        return complaint
    if board.turn != ONE or len(board.moves) == 1:
        return Complaint("MENACE has boxes only where X is to move, and has a choice.", board)
    if value_of(board) != 1:
        return Complaint("X cannot force a win here. Give a board on which O has slipped.", board)
    if not _SHOWN.isdisjoint(mirror_images(board)):
        return Complaint("That one works, but it is pictured in the lesson. Find another.", board)
    return None


def _find_a_hole_answer():
    my_board = Board("XX./O../O..")


FIND_A_HOLE = ValueExercise(
    name="find_a_hole",
    lesson="12",
    judge=_judge_hole,
    praise="X can force a win there, and a perfect O never lets that happen. So that box stays "
    "shut, however long the training goes on.",
    hints=[
        "Can a perfect O ever leave X with a move that wins at once?",
        "Give X two in a line with the third square free, and give O two marks somewhere else.",
    ],
    answer=_find_a_hole_answer,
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
