"""Buttons that move through a recording, in both directions or by themselves."""

from collections.abc import Callable

import ipywidgets as w

from .panel import Panel, row

_PLAYING = "playing" if hasattr(w.Play, "playing") else "_playing"  # as ipywidgets 7 calls it


class Transport:
    """Calls `show` whenever `position` changes. Put `bar` in the panel."""

    def __init__(
        self, panel: Panel, show: Callable[[], object], noun: str = "Moment", pace: int = 800
    ) -> None:
        self._noun = noun
        layout = {"flex": "1 1 180px", "max_width": "340px"}
        self.slider = w.IntSlider(description=noun, readout=False, max=0, layout=layout)
        self.slider.style.description_width = "initial"
        self._show, self._count = show, w.HTML()
        panel.watch(self.slider, self._moved)
        # The browser keeps the time, so autoplay needs no thread and stops with the page.
        self._clock = w.Play(interval=pace, max=0, layout={"display": "none"})
        panel.links.append(w.jslink((self._clock, "value"), (self.slider, "value")))
        self._autoplay = panel.button("Autoplay", self._toggle)
        self._clock.observe(self._relabel, _PLAYING)
        self.bar = row(
            panel.button("Start", lambda: self.go_to(0)),
            panel.button("Back", lambda: self.go_to(self.position - 1)),
            panel.button("Forward", lambda: self.go_to(self.position + 1)),
            panel.button("End", lambda: self.go_to(self.slider.max)),
            self._autoplay,
            self.slider,
            self._count,
            self._clock,
        )

    @property
    def position(self) -> int:
        return int(self.slider.value)

    def load(self, length: int) -> None:
        """Begin a new recording with this many positions."""
        self.go_to(0)
        self.slider.max = self._clock.max = max(length - 1, 0)
        self._moved()

    def go_to(self, position: int) -> None:
        # The ends clamp rather than disable a button, which would drop the keyboard's focus.
        setattr(self._clock, _PLAYING, False)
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
        first = int(self._noun != "Move")  # moments count from 1; a game starts before move 1
        count = f"{self.position + first:,} of {self.slider.max + first:,}"
        self._count.value = f'<div style="font-size:13px;line-height:28px">{count}</div>'

    def _toggle(self) -> None:
        if self.position == self.slider.max:
            self.go_to(0)
        setattr(self._clock, _PLAYING, not getattr(self._clock, _PLAYING))

    def _relabel(self, _: object) -> None:
        self._autoplay.description = "Pause" if getattr(self._clock, _PLAYING) else "Autoplay"
