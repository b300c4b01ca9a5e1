"""What the figures say, and that what they say fits on them."""

from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from tictactoe import TWO, Board, next_move, original_next_move, plots, unbeatable_move
from tictactoe.analysis import record
from tictactoe.search import alpha_beta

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
    "549,936 more boards are hidden": lambda: plots.game_tree(Board()),
    "visits 18,297 of 549,946": lambda: plots.search_tree(alpha_beta, Board()),
    "(1, 2): ≤−1": lambda: plots.search_tree(alpha_beta, Board("XO./XO./OX.")),
    "win: 0, draw: 1, lose: 7": lambda: plots.value_map(Board("X../.../...")),
    "220 of 4,520": lambda: plots.mistake_map(next_move),
    "These 4 boards": lambda: plots.symmetries(Board("X../.../...")),
    "$a$: 1,000": lambda: plots.visits_chart({"$a$": 1000, "<b>": 10**9}),
}


@pytest.mark.parametrize("finding", FIGURES)
def test_a_figure_states_its_finding_and_no_text_collides(finding):
    figure = FIGURES[finding]()
    assert finding in figure.alt
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = {t: t.get_window_extent(renderer) for t in figure.sheet.texts if t.get_text()}
    for text, box in boxes.items():
        assert figure.bbox.contains(*box.min), text
        assert figure.bbox.contains(*box.max), text
    for first, second in combinations(boxes, 2):
        assert not boxes[first].padded(-1).overlaps(boxes[second].padded(-1)), (first, second)


def test_a_figure_saves_the_same_bytes_every_time():
    assert plots.four_vectors()._repr_html_() == plots.four_vectors()._repr_html_()


def test_a_position_with_no_fork_is_refused():
    with pytest.raises(ValueError, match="no fork"):
        plots.fork_story(Board())
