"""The learners, their figures and their widget, and what lessons 12 and 13 say about them."""

import random
from contextlib import contextmanager

import pytest

from tests.lessons import says, solved
from tictactoe import ONE, TWO, Board, ConnectFour, IllegalMoveError, random_move
from tictactoe._standard_boards import standard
from tictactoe.analysis import Game, record, unfinished_positions
from tictactoe.analysis.audits import chance_of_losing, count_losses
from tictactoe.learning import Matchboxes, SelfTaught, learn_by_self_play
from tictactoe.plots import bead_story, exploring_chart, guesses_map, open_boxes, training_chart
from tictactoe.search import mirror_images
from tictactoe.trees import value_of
from tictactoe.widgets import play, progress, teach

LOST = Game(((0, 0), (1, 1), (0, 1), (0, 2), (1, 0), (2, 0)))


class Misere(Board):
    """Whoever makes a line loses."""

    @property
    def winner(self):
        return 3 - self.get(*self.winning_line[0]) if self.winning_line else None


def shown(number, words):
    """The value of the lesson's cell that holds these words, with the model answers filled in."""
    (value,) = [value for cell, value in solved(number)[1] if words in cell.source]
    return value


def test_michies_machine_needs_304_boxes():
    boards = [b for b in unfinished_positions() if b.turn == ONE and len(b.moves) > 1]
    assert len(set(map(standard, boards))) == 304
    assert says("12", "down to 304")


def test_mirror_images_share_what_is_learned():
    machine, board = Matchboxes(0), LOST.boards[4]
    machine.learn(LOST)
    for image in mirror_images(board):
        (punished,) = [move for move, n in machine.beads(image).items() if n == 1]
        assert standard(image.play(*punished)) == standard(board.play(1, 0))


def test_a_box_never_goes_below_nothing_and_is_refilled_when_empty():
    machine = Matchboxes(0)
    for _ in range(6):
        machine.learn(LOST)
    assert machine.beads(Board()) == {(0, 0): 0, (0, 1): 4, (1, 1): 4}
    assert (0, 0) not in {machine(Board()) for _ in range(100)}
    machine.boxes[Board()] = {(0, 0): 1, (0, 1): 0, (1, 1): 0}
    assert "refilled" in bead_story(machine, LOST).alt
    machine.learn(LOST)
    assert machine.beads(Board()) == {(0, 0): 4, (0, 1): 4, (1, 1): 4}


def test_training_follows_its_seed_and_leaves_the_shared_dice_alone():
    state = random.getstate()
    first = Matchboxes(1).train(40).boxes, learn_by_self_play(40, seed=1).table
    assert random.getstate() == state
    random.random()
    assert first == (Matchboxes(1).train(15).train(25).boxes, SelfTaught(1).train(40).table)
    assert first[0] != Matchboxes(2).train(40).boxes
    assert first[1] != learn_by_self_play(40, seed=2).table


def test_an_opponent_cannot_cheat():
    with pytest.raises(IllegalMoveError, match="already taken"):
        Matchboxes().train(5, lambda board: (1, 1))


def test_in_a_notebook_training_shows_progress_and_an_interrupt_keeps_its_work(monkeypatch):
    lines = []

    def report(text):
        if len(lines) == 30:
            raise KeyboardInterrupt
        lines.append(text)

    monkeypatch.setattr(progress, "progress_line", contextmanager(lambda after: (yield report)))
    machine = Matchboxes(1)
    with pytest.raises(KeyboardInterrupt):
        machine.train(2000)
    assert lines[-1].startswith("Game 30 of 2,000")
    lines.clear()
    assert machine.boxes == Matchboxes(1).train(30).boxes


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Matchboxes().train(-1), "games must be 0 or more"),
        (lambda: Matchboxes().train(random_move, 10), "games must be a whole number"),
        (lambda: Matchboxes().train(1, "random"), "A player is a function"),
        (lambda: Matchboxes().train(1, board=ConnectFour()), "far too many"),
        (lambda: Matchboxes()(ConnectFour()), "far too many"),
        (lambda: Matchboxes()("X../.../..."), "needs a Board"),
        (lambda: learn_by_self_play(1e4), "games must be a whole number"),
        (lambda: learn_by_self_play(explore=10), "from 0 to 1"),
        (lambda: learn_by_self_play(explore=float("nan")), "from 0 to 1"),
        (lambda: learn_by_self_play(explore="0.5"), "from 0 to 1"),
        (lambda: learn_by_self_play(board=ConnectFour()), "far too many"),
        (lambda: learn_by_self_play(1)(Misere()), "other game"),
        (lambda: exploring_chart([]), "from 1 to 4"),
        (lambda: exploring_chart([2]), "from 0 to 1"),
        (lambda: training_chart({"a": random_move}, seeds=0), "seeds must be 1 or more"),
        (lambda: training_chart(random_move), "dictionary"),
        (lambda: open_boxes(Matchboxes(), LOST.boards[-1]), "is over"),
        (lambda: guesses_map(SelfTaught(), LOST.boards[-1]), "is over"),
        (lambda: teach(Matchboxes), "needs a machine"),
    ],
)
def test_bad_input_gets_a_clear_error(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


@pytest.mark.parametrize("start", [Misere("X../.O./..."), ConnectFour(rows=3, cols=3, k=3)])
def test_both_learn_other_games_by_their_own_rules(start):
    learner = learn_by_self_play(1500, explore=1, board=start)
    results = record(learner, start)
    assert value_of(start) == 0
    assert results.lost == 0
    machine = Matchboxes(0).train(50, board=start)
    assert {type(board) for board in machine.boxes} == {type(start)}


def test_a_machine_that_starts_as_o_is_rewarded_for_os_wins():
    machine, start = Matchboxes(0), LOST.boards[5]
    machine.learn(Game(((2, 0),), start))
    assert machine.beads(start)[2, 0] == 2 + 3


def test_both_explain_their_moves_in_a_game():
    for player, reason, figure in [
        (Matchboxes(0), "4 of the 12", "The beads in this"),
        (learn_by_self_play(50), "Its table guesses", "score for X"),
    ]:
        game = play(player, you=TWO)
        game.show_choice.value = True
        assert reason in game.status.value
        assert figure in game.figure.value


def test_the_teaching_widget_learns_once_from_each_finished_game():
    machine = Matchboxes(3)
    panel = teach(machine)
    panel.click(panel.game.moves[0])
    assert "already taken" in panel.status.value
    while not panel.game.boards[-1].is_over:
        assert not machine.boxes
        panel.click(panel.game.boards[-1].moves[0])
    panel.click((0, 0))
    twin = Matchboxes()
    twin.learn(panel.game)
    assert machine.boxes == twin.boxes
    assert "before" in panel.figure.value
    panel.practise()
    assert "201 games" in panel.status.value
    # A learner's own loop may have trained it too, so another panel claims no count.
    assert "learned from" not in teach(machine).status.value
    assert len(panel.game.moves) == 1


def test_lesson_12s_cells_agree_with_the_package():
    names = solved("12")[0]
    assert names["mine"].boxes == Matchboxes(seed=1).train(500).boxes
    exact = chance_of_losing(names["mine"].beads)
    assert names["risk"](names["mine"], Board()) == pytest.approx(exact)
    assert round(100 * chance_of_losing(Matchboxes().beads)) == 27
    assert says("12", "loses 27%")
    assert round(100 * chance_of_losing(Matchboxes().beads, worst=True)) == 91


def test_the_boxes_that_lesson_12_opens_are_as_it_says():
    names = solved("12")[0]
    boards = Board(), Board(".../.XO/XO."), Board(".../.X./OXO")
    liked = [max(beads, key=beads.get) for beads in map(names["mine"].beads, boards)]
    assert liked[0] == (1, 1)
    assert [b.play(*move).winner for b, move in zip(boards, liked, strict=True)] == [
        None,
        ONE,
        None,
    ]
    assert boards[2].play(0, 1).winner == ONE
    assert all(value_of(board) < 1 for board in names["pupil"].boxes)
    assert says("12", "never seen a board on which it could win")


@pytest.mark.slow
def test_lesson_12s_chart_is_as_it_says():
    usual, worst = (
        [line.get_ydata() for line in axes.lines] for axes in shown("12", "training_chart(").axes
    )
    assert max(line[-1] for line in usual[:3]) < min(line[-1] for line in usual[3:])
    assert all(line[5] - line[-1] > 1 for line in usual[:3])
    assert all(abs(line[5] - line[-1]) < 1 for line in usual[3:])
    assert says("12", "and then stall")
    ends = [line[-1] for line in worst]
    assert min(ends) > 40
    assert min(ends[:3]) < min(ends[3:]) < max(ends[:3])
    assert says("12", "the curves cross")


def test_lesson_13s_cells_agree_with_the_package():
    names = solved("13")[0]
    names["dice"].seed(0)
    table = {}
    for _ in range(200):
        names["practise"](Board(), table, 0.5)
    assert table == learn_by_self_play(games=200, explore=0.5, seed=0).table
    assert says("13", "With 0 lost, as X and as O")
    assert names["results"].lost == record(names["my_player"]).lost == 0
    assert says("13", "It found one drawn game")
    assert names["stubborn"].keys() == learn_by_self_play(100, explore=0).table.keys()
    assert names["lost"] == count_losses(learn_by_self_play(100, explore=0)) == 344
    table = {}
    for expected in 0.5, 0.75, 0.875:
        names["practise"](names["board"], table, 0)
        assert names["guess"](table, names["board"]) == expected
        assert says("13", f"| {expected} |\n")


def test_lesson_13s_figures_are_as_it_says():
    names = solved("13")[0]
    corner = names["corner"]
    exact = [value_of(corner.play(*move)) for move in corner.moves]
    assert names["learner"].guesses(corner) == pytest.approx(exact, abs=0.005)
    lines = [line.get_ydata() for line in shown("13", "exploring_chart(").axes[0].lines]
    totals = [[sum(line[4:]) for line in lines[n : n + 3]] for n in (0, 3, 6, 9)]
    assert all(min(totals[n]) > max(totals[n + 1]) for n in range(3))
    assert [line[-1] for line in lines[9:]] == [0, 0, 0]
    assert says("13", "the more it explores, the sooner")
