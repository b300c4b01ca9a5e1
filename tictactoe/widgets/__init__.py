"""Things to click. Each function returns a widget, which shows when it ends a cell."""

from importlib import import_module
from typing import Any

# A module is imported when it is first asked for, so that a board does not wait for matplotlib.
_HOMES = {
    "board_editor": "editor",
    "climb": "ladder",
    "direction_explorer": "directions",
    "direction_switches": "directions",
    "game_viewer": "contests",
    "lost_games": "ladder",
    "match": "matches",
    "mcts_stepper": "simulations",
    "play": "game",
    "priority_explorer": "priorities",
    "replay": "replays",
    "report_card": "contests",
    "search_stepper": "tree_stepper",
    "show_file": "source_viewer",
    "size_explorer": "sizes",
    "stepper": "line_stepper",
    "teach": "matchboxes",
    "tournament": "contests",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
