"""Stop a cell that runs away. worker.js sends a signal after each slice of work."""

import signal
from traceback import walk_stack
from types import FrameType, TracebackType

SLICE = 0.1  # seconds on a laptop
GENEROUS = 15  # times as long for a check or a match, which has a budget of steps of its own
MOST_INTERRUPTS = 5
_BUDGETED = ("exercises.checker", "analysis.matches", "analysis.cards", "_hand_ins.round_robin")


class Allowance:
    """In a `with`, raises KeyboardInterrupt once the seconds are used up."""

    def __init__(self, seconds: float) -> None:
        self.left, self.interrupts = seconds, 0

    def __enter__(self) -> "Allowance":
        signal.signal(signal.SIGINT, self._after_a_slice)
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        ignore_slices()

    def _after_a_slice(self, number: int, frame: FrameType | None) -> None:
        modules = (str(each.f_globals.get("__name__")) for each, _ in walk_stack(frame))
        self.left -= SLICE / (GENEROUS if any(m.endswith(_BUDGETED) for m in modules) else 1)
        if self.left < 0:
            self.interrupts += 1
            if self.interrupts > MOST_INTERRUPTS:  # something swallows them
                from sandbox_host import send

                send("deaf")
            raise KeyboardInterrupt


def ignore_slices() -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
