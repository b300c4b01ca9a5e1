"""Do something again and again, between clicks."""

from collections.abc import Callable

import ipywidgets as w

from .panel import Panel

_PLAYING = "playing" if hasattr(w.Play, "playing") else "_playing"  # as ipywidgets 7 calls it


class Ticker:
    """The page keeps the time, so this needs no thread: a browser's Python has none, and Colab
    shows nothing that one does. Put `clock`, which is hidden, in the panel."""

    def __init__(self, panel: Panel, action: Callable[[], object], milliseconds: int) -> None:
        self.clock = w.Play(interval=milliseconds, max=10**9, layout={"display": "none"})
        self.is_running = False  # a tick may be on its way when the clock stops
        panel.watch(self.clock, lambda: self.is_running and action())

    def run(self, running: bool) -> None:
        self.is_running = running
        setattr(self.clock, _PLAYING, running)
