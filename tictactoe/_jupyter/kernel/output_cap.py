"""Cap what one cell can show: a flood freezes the tab, and swells the lesson."""

import sys
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

MOST_LINES, MOST_CHARACTERS, MOST_PICTURES = 1000, 100_000, 200
NOTICE = (
    "\nThat is too much output for one cell, so the rest is not shown. "
    "If the cell is still running, Kernel ▸ Interrupt Kernel stops it.\n"
)


class OutputCap:
    def __init__(self, shell: Any) -> None:
        self.start_again()
        self.writes: dict[str, object] = {}  # ours, by stream
        screen = shell.display_pub
        screen.publish = self.capped_publish(screen.publish)
        screen.clear_output = self.making_room(screen.clear_output)
        shell.events.register("pre_run_cell", self.cap_streams)
        shell.events.register("post_run_cell", self.start_again)

    def start_again(self, *_: object) -> None:
        self.lines = self.characters = self.pictures = 0
        self.is_full = False

    def cap_streams(self, *_: object) -> None:
        """For each cell, as IPython 9 gives each a `write` of its own, which keeps all the text."""
        self.start_again()
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if stream.write is not self.writes.get(name):
                stream.write = self.writes[name] = self.capped_write(stream.write)

    def capped_write(self, write: Callable[[str], object]) -> Callable[[str], int]:
        def capped(text: str) -> int:
            if not self.is_full:
                lines = text[: MOST_CHARACTERS - self.characters].splitlines(keepends=True)
                shown = "".join(lines[: MOST_LINES - self.lines])
                write(shown)
                self.lines += shown.count("\n")
                self.characters += len(shown)
                if shown != text:
                    self.is_full = True
                    write(NOTICE)
            return len(text)

        return capped

    def capped_publish(self, publish: Callable[..., object]) -> Callable[..., None]:
        def capped(*args: Any, **options: Any) -> None:
            if options.get("update"):  # it replaces a picture, and adds none
                publish(*args, **options)
            elif not self.is_full:
                self.pictures += 1
                if self.pictures > MOST_PICTURES:
                    print(NOTICE, end="")
                    self.is_full = True
                else:
                    publish(*args, **options)

        return capped

    def making_room(self, clear_output: Callable[..., object]) -> Callable[..., None]:
        def clear(*args: Any, **options: Any) -> None:
            self.start_again()
            clear_output(*args, **options)

        return clear


if __name__ == "__main__":
    OutputCap(get_ipython())
