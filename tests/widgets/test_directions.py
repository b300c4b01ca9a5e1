"""The direction widgets, and the picture of a board that they draw on."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest

from tictactoe import DI, DJ, Board
from tictactoe._drawing.svg import Overlay, board_svg
from tictactoe.plots import four_runs
from tictactoe.widgets import direction_explorer, direction_switches


def words(panel):
    return re.sub(r"<[^>]*>", "", panel._repr_html_())


def press(panel, *squares):
    for square in squares:
        panel.view.buttons[square].click()
    assert panel._error.value == ""


def test_the_explorer_does_the_arithmetic():
    explorer = direction_explorer()
    press(explorer, (0, 1))
    explorer.step.value = 2
    assert "= 0 + -1 * 2 = -2" in words(explorer)
    assert "= 1 + 1 * 2 = 3" in words(explorer)
    assert "is (-2, 3), off the board" in words(explorer)


def test_the_explorer_says_when_a_walk_leaves_its_picture():
    explorer = direction_explorer()
    for d, start, step in product(range(4), Board().squares, range(4)):
        press(explorer, start)
        explorer.direction.value, explorer.step.value = d, step
        end = start[0] + DI[d] * step, start[1] + DJ[d] * step
        is_drawn = all(-1 <= index <= 3 for index in end)
        assert ("beyond the picture" in explorer.summary) != is_drawn


def test_the_four_runs_stop_at_a_gap_an_opponent_and_the_edge():
    board = Board("XX.X/XX../O.X./X..X")
    assert four_runs(board, 0, 0).alt.endswith("lengths [1, 2, 4, 2].")
    for square in [(0, 2), (-1, 0)]:
        with pytest.raises(ValueError, match="starts on a mark"):
            four_runs(board, *square)


def test_switching_directions_off_loses_their_lines():
    switches, found = direction_switches(), []
    for switch in switches.switches:
        switch.value = False
        found.append(8 - words(switches).count("missed"))
    assert found == [7, 4, 3, 0]


def test_text_stays_text_in_the_boards_picture():
    svg = board_svg(Board(), Overlay(labels={(0, 0): "<b>&"}), 40)
    assert "<b>&" in "".join(ElementTree.fromstring(svg).itertext())
