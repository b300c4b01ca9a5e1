"""Buttons that move through a recording, in both directions or by themselves."""

from collections.abc import Callable

import ipywidgets as w

from .panel import Panel, row
from .ticker import Ticker


class Transport:
    """Calls `show` whenever `position` changes. Put `bar` in the panel."""

    def __init__(
        self,
        panel: Panel,
        show: Callable[[], object],
        pace: int = 800,
        noun: str = "Moment",
        first: int = 1,
    ) -> None:
        self._first = first  # the number of the first position
        layout = {"flex": "1 1 180px", "max_width": "340px"}
        self.slider = w.IntSlider(description=noun, readout=False, max=0, layout=layout)
        self.slider.style.description_width = "initial"
        self._show, self._count = show, w.HTML()
        panel.watch(self.slider, self._moved)
        self.ticker = Ticker(panel, self._advance, pace)
        self._autoplay = panel.button("Autoplay", self._toggle)
        self.bar = row(
            panel.button("Start", lambda: self.go_to(0)),
            panel.button("Back", lambda: self.go_to(self.position - 1)),
            panel.button("Forward", lambda: self.go_to(self.position + 1)),
            panel.button("End", lambda: self.go_to(self.slider.max)),
            self._autoplay,
            self.slider,
            self._count,
            self.ticker.clock,
        )

    @property
    def position(self) -> int:
        return int(self.slider.value)

    def load(self, length: int, position: int = 0) -> None:
        """Begin a new recording with this many positions."""
        self._play(False)
        with self.slider.hold_sync(), self.slider.hold_trait_notifications():
            self.slider.value, self.slider.max = position, max(length - 1, 0)
        self._moved()

    def go_to(self, position: int) -> None:
        # The ends clamp rather than disable a button, which would drop the keyboard's focus.
        self._play(False)
        self.slider.value = max(0, min(position, self.slider.max))

    def peek(self, position: int, look: Callable[[], str]) -> str:
        """What `look` sees at another position. Still pictures use it to skip a dull start."""
        here, self.slider.value = self.position, position
        try:
            return look()
        finally:
            self.slider.value = here

    def _moved(self) -> None:
        self._show()
        count = f"{self.position + self._first:,} of {self.slider.max + self._first:,}"
        self._count.value = f'<div style="font-size:13px;line-height:28px">{count}</div>'

    def _toggle(self) -> None:
        playing = not self.ticker.is_running
        if playing and self.position == self.slider.max:
            self.go_to(0)
        self._play(playing)

    def _advance(self) -> None:
        self.slider.value = min(self.position + 1, self.slider.max)
        self._play(self.position < self.slider.max)

    def _play(self, playing: bool) -> None:
        self.ticker.run(playing)
        self._autoplay.description = "Pause" if playing else "Autoplay"
