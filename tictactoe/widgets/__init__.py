"""Things to click. Each function returns a widget, which shows when it ends a cell."""

from .contests import game_viewer, report_card, tournament
from .directions import direction_explorer, direction_switches
from .editor import board_editor
from .files import show_file
from .game import play
from .ladder import climb, lost_games
from .line_stepper import stepper
from .matchboxes import teach
from .matches import match
from .priorities import priority_explorer
from .replays import replay
from .simulations import mcts_stepper
from .sizes import size_explorer
from .tree_stepper import search_stepper

__all__ = [
    "board_editor",
    "climb",
    "direction_explorer",
    "direction_switches",
    "game_viewer",
    "lost_games",
    "match",
    "mcts_stepper",
    "play",
    "priority_explorer",
    "replay",
    "report_card",
    "search_stepper",
    "show_file",
    "size_explorer",
    "stepper",
    "teach",
    "tournament",
]
