"""Cap what one cell or click can show: a flood freezes the tab, and swells the lesson."""

import re
import sys
import time
from collections.abc import Callable
from typing import Any

import comm
from IPython.core.getipython import get_ipython

MOST_LINES, MOST_CHARACTERS, MOST_OUTPUTS = 1000, 100_000, 200
MOST_MARKUP = 500_000  # characters of HTML and the like. A picture's data counts a fortieth.
BURST, PAUSE = 2000, 0.002  # messages that go at once; seconds after each further one
NOTICE = (
    "\nThat is too much output for one cell, so the rest is not shown. "
    "If the cell is still running, Kernel ▸ Interrupt Kernel stops it.\n"
)
_PICTURE_DATA = re.compile(r"(?<=base64,)[\w+/=]+", re.ASCII)


def weight(value: object, is_picture: bool = False) -> int:
    """Estimate the page's work in drawing a message, in characters."""
    if isinstance(value, dict):
        return sum(
            weight(each, str(key) in ("image/png", "image/jpeg")) for key, each in value.items()
        )
    if isinstance(value, list | tuple):
        return sum(map(weight, value))
    if not isinstance(value, str | bytes):
        return 1
    if is_picture or isinstance(value, bytes) or len(value) > 40 * MOST_MARKUP:
        return len(value) // 40
    return len(value) - sum(map(len, _PICTURE_DATA.findall(value))) * 39 // 40


def shortened(text: str) -> str:
    shown = "".join(text[:MOST_CHARACTERS].splitlines(keepends=True)[:MOST_LINES])
    return text if shown == text else shown + NOTICE


def lightened(state: Any) -> Any:
    """Replace whatever is too heavy in a widget's message."""
    if weight(state) <= MOST_MARKUP:
        return state
    if isinstance(state, dict):
        return {key: lightened(value) for key, value in state.items()}
    return NOTICE if isinstance(state, str) else state[:MOST_OUTPUTS]


class OutputCap:
    def __init__(self, shell: Any) -> None:
        self.start_again()
        self.is_writing, self.due = False, 0.0
        screen, hook = shell.display_pub, shell.displayhook
        screen.publish = self.capped_publish(screen.publish)
        screen.clear_output = self.making_room(screen.clear_output)
        show_result, show_error = hook.write_format_data, shell._showtraceback
        hook.write_format_data = lambda data, *more: show_result(self.fitted(data), *more)
        shell._showtraceback = lambda kind, error, lines: show_error(
            kind, self.fitted_error(error), [shortened("\n".join(lines))]
        )
        shell.events.register("pre_execute", self.cap_streams)  # before a cell, and before a click
        shell.events.register("post_execute", self.start_again)
        self.cap_widgets()

    def start_again(self, *_: object) -> None:
        self.lines = self.characters = self.switches = self.displays = self.markup = 0
        self.last_stream, self.is_full = "", False

    def pace(self, messages: int) -> None:
        """Slow down an endless animation, which replaces its output and so never meets the cap."""
        now = time.monotonic()
        self.due = max(self.due, now - BURST * PAUSE) + messages * PAUSE
        if self.due > now:
            time.sleep(self.due - now)

    def cap_streams(self, *_: object) -> None:
        """For each cell, as IPython 9 gives each a `write` of its own, which keeps all the text."""
        self.start_again()
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            if not hasattr(stream.write, "is_capped"):
                stream.write = self.capped_write(name, stream.write)

    def capped_write(self, name: str, write: Callable[[str], object]) -> Callable[[str], int]:
        def capped(text: str) -> int:
            if self.is_writing:  # IPython's `write` has handed it on to an earlier one of ours
                write(text)
            elif text and not self.is_full:
                self.is_writing = True
                try:
                    write(self.what_fits(name, text))
                finally:
                    self.is_writing = False
            return len(text)

        capped.is_capped = True  # type: ignore[attr-defined]
        return capped

    def what_fits(self, stream: str, text: str) -> str:
        self.switches += stream != self.last_stream  # each change of stream starts a new output
        self.last_stream = stream
        lines = text[: MOST_CHARACTERS - self.characters].splitlines(keepends=True)
        shown = "".join(lines[: MOST_LINES - self.lines])
        self.lines += shown.count("\n")
        self.characters += len(shown)
        self.is_full = shown != text or self.switches > MOST_OUTPUTS + self.displays
        return shown + NOTICE if self.is_full else text

    def fitted(self, data: dict[str, Any]) -> dict[str, Any]:
        if isinstance(text := data.get("text/plain"), str):
            data = data | {"text/plain": shortened(text)}
        return data if weight(data) <= MOST_MARKUP else {"text/plain": NOTICE.strip()}

    def fitted_error(self, error: BaseException) -> BaseException:
        """Its message is saved beside the traceback."""
        try:
            return error if len(str(error)) <= MOST_CHARACTERS else Exception(shortened(str(error)))
        except Exception:  # the learner's own __str__
            return error

    def capped_publish(self, publish: Callable[..., object]) -> Callable[..., None]:
        def capped(data: dict[str, Any], *args: Any, **options: Any) -> None:
            if options.get("update"):  # it replaces a picture, and adds none
                self.pace(10)
                publish(self.fitted(data), *args, **options)
            elif not self.is_full:
                data = self.fitted(data)
                self.markup += weight(data)
                self.displays, self.last_stream = self.displays + 1, ""
                if self.displays > MOST_OUTPUTS or self.markup > 2 * MOST_MARKUP:
                    print(NOTICE, end="")
                    self.is_full = True
                else:
                    publish(data, *args, **options)

        return capped

    def making_room(self, clear_output: Callable[..., object]) -> Callable[..., None]:
        def clear(*args: Any, **options: Any) -> None:
            self.pace(10 + 10 * self.displays + self.lines // 10)
            self.start_again()
            clear_output(*args, **options)

        return clear

    def cap_widgets(self) -> None:
        for kind in comm.base_comm.BaseComm.__subclasses__():  # each kernel has its own

            def publish(
                link: Any, name: str, data: Any = None, send: Any = kind.publish_msg, **more: Any
            ) -> None:
                self.pace(1)
                send(link, name, data=lightened(data), **more)

            kind.publish_msg = publish  # type: ignore[assignment,method-assign]


if __name__ == "__main__":
    OutputCap(get_ipython())
