"""What the figures say, and that what they say fits on them."""

from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from tests.games import Misere
from tictactoe import TWO, Board, ConnectFour, next_move, original_next_move, plots, unbeatable_move
from tictactoe.analysis import Game, record
from tictactoe.search import alpha_beta
from tictactoe.widgets import tournament

DROPPED = ConnectFour().drop(3).drop(3).drop(2).drop(2)
FIGURES = {
    "north-east is DI -1, DJ 1": plots.four_vectors,
    "centre lies on 4 lines, a corner on 3 and an edge on 2": plots.lines_through_squares,
    "O tries 5 squares and wins at (2, 1)": lambda: plots.winning_move_search(
        Board(".O./.OX/..X"), TWO
    ),
    "O tries 9 squares and finds no win": lambda: plots.winning_move_search(Board(), TWO),
    "rule 4, Stop forks, decides": lambda: plots.decision_ladder(
        unbeatable_move, Board("X../.O./..X")
    ),
    "4. O (0, 1) by First empty": lambda: plots.game_strip(
        record(next_move).shortest_loss, o=next_move
    ),
    "Win 2358, Safe square 1654, Centre 184, First empty 324": lambda: plots.where_rules_fire(
        original_next_move, next_move
    ),
    "threatens both (1, 0) and (2, 2)": lambda: plots.fork_story(Board("XO./.O./.X.")),
    "from 93 to 0": lambda: plots.losses_chart({"a": original_next_move, "b": unbeatable_move}),
    "(2, 0): −1, (2, 1): 0, (2, 2): +1": lambda: plots.game_tree(Board("XOX/OOX/...")),
    "549,936 more boards": lambda: plots.game_tree(Board()),
    "visits 18,297 of 549,946": lambda: plots.search_tree(alpha_beta, Board()),
    "(1, 2): ≤−1": lambda: plots.search_tree(alpha_beta, Board("XO./XO./OX.")),
    "win: 0, draw: 1, lose: 7": lambda: plots.value_map(Board("X../.../...")),
    "220 of 4,520": lambda: plots.mistake_map(next_move),
    "These 4 boards": lambda: plots.symmetries(Board("X../.../...")),
    "$a$: 1,000": lambda: plots.visits_chart({"$a$": 1000, "<b>": 10**9}),
    "12 of the 12 lines": lambda: plots.pairing(
        Board(rows=5, cols=5, k=5),
        {chr(97 + n): line[1:3] for n, line in enumerate(Board(rows=5, cols=5, k=5).lines)},
    ),
    "X wins on 3×4 k=3, 4×4 k=3.": lambda: plots.winners_map(
        {(3, 3, 3): 0, (3, 4, 3): 1, (4, 4, 3): 1, (4, 4, 4): 0}
    ),
    "X won 1 game, O won 1": lambda: plots.head_to_head(
        tournament({"$x^$": unbeatable_move, "a long name" * 4: lambda board: board.moves[0]})
    ),
    "tries 25 squares and finds no win: here are the last 23": lambda: plots.winning_move_search(
        Board(rows=5, cols=5, k=4), TWO
    ),
    "(0, 0): ?": lambda: plots.value_map(Board(rows=19, cols=19), {(0, 0): None}),
    "threatens both (5, 0) and (5, 4)": lambda: plots.fork_story(DROPPED),
    "rule 2, Block, decides": lambda: plots.decision_ladder(next_move, DROPPED.drop(1)),
    "These 2 boards": lambda: plots.symmetries(DROPPED),
    "(4, 2) scores highest": lambda: plots.square_scores(
        ConnectFour().drop(2), {(0, 0): 9, (4, 2): 5, (5, 0): 1}
    ),
    "No move here answers a threat": lambda: plots.forced_line(Misere("XX./O../..."), [(0, 2)]),
    "X wins after 6 moves": lambda: plots.game_strip(Game(((1, 2),), Misere("XX./OO./X.."))),
}


@pytest.mark.parametrize("finding", FIGURES)
def test_a_figure_states_its_finding_and_no_text_collides(finding, monkeypatch):
    figure = FIGURES[finding]()
    assert finding in figure.alt
    boxes = drawn_text_boxes(figure, monkeypatch)
    for text, box in boxes:
        assert figure.bbox.contains(*box.min), text
        assert figure.bbox.contains(*box.max), text
    for (first, one), (second, another) in combinations(boxes, 2):
        assert not one.padded(-1).overlaps(another.padded(-1)), (first, second)


def drawn_text_boxes(figure, monkeypatch):
    boxes, draw = [], Text.draw

    def draw_and_note(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            boxes.append((text.get_text(), text.get_window_extent(renderer)))

    canvas = FigureCanvasAgg(figure)
    monkeypatch.setattr(Text, "draw", draw_and_note)
    canvas.draw()
    return boxes


@pytest.mark.parametrize("finding", ["rule 4, Stop forks, decides", "4. O (0, 1) by First empty"])
def test_a_board_whose_caption_names_a_square_is_numbered(finding):
    axes = FIGURES[finding]().axes[0]
    for labels in (axes.get_xticklabels(), axes.get_yticklabels()):
        assert [label.get_text() for label in labels] == ["0", "1", "2"]


def test_bars_are_as_long_as_their_counts():
    bars = plots.visits_chart({"a": 549_946, "b": 18_297}).axes[0].patches
    assert [bar.get_width() for bar in bars] == [549_946, 18_297]


@pytest.mark.parametrize("finding", ["north-east is DI -1, DJ 1", "$a$: 1,000"])
def test_a_figure_saves_the_same_bytes_every_time(finding):
    figure = FIGURES[finding]()
    assert figure._repr_html_() == figure._repr_html_() == FIGURES[finding]()._repr_html_()


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: plots.fork_story(Board()), "no fork"),
        (lambda: plots.fork_story(Misere("XO./.O./.X.")), "no fork"),
        (lambda: plots.winning_move_search(DROPPED, TWO), "only tic-tac-toe"),
        (lambda: plots.square_scores(DROPPED, {(0, 0): 1}), "legal move"),
        (lambda: plots.visits_chart({}), "at least one bar"),
    ],
)
def test_a_figure_that_would_be_false_is_refused(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()
