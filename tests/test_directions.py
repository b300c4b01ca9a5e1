"""The direction widgets, and the picture of a board that they draw on."""

import re
from xml.etree import ElementTree

from tictactoe import Board
from tictactoe._drawing.svg import Overlay, board_svg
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
    assert "= 0 +    -1 * 2    = -2" in words(explorer)
    assert "is (-2, 3), off the board" in words(explorer)


def test_switching_directions_off_loses_their_lines():
    switches, found = direction_switches(), []
    for switch in switches.switches:
        switch.value = False
        found.append(8 - words(switches).count("missed"))
    assert found == [7, 4, 3, 0]


def test_text_stays_text_in_the_boards_picture():
    svg = board_svg(Board(), Overlay(labels={(0, 0): "<b>&"}), 40)
    assert "<b>&" in "".join(ElementTree.fromstring(svg).itertext())
