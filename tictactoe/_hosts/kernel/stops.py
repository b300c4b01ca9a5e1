"""Show an interrupt, or a full memory, as a sentence. Neither needs a traceback.

IPython's own can also fail: on Python 3.11, the jump at the end of a loop may have no line number.
"""

import linecache
from traceback import walk_tb
from types import TracebackType
from typing import Any

from IPython.core.getipython import get_ipython

INTERRUPTED = "KeyboardInterrupt: You stopped this cell."
OUT_OF_MEMORY = (
    "MemoryError: This cell used up Python's memory, so it was stopped. Does something in it grow "
    "for ever? Kernel ▸ Restart Kernel gives the memory back, and keeps what you wrote."
)


def show_stop(
    shell: Any, kind: type, error: BaseException, traceback: TracebackType, **_: object
) -> None:
    lines = [OUT_OF_MEMORY if isinstance(error, MemoryError) else INTERRUPTED]
    own = [place for place in walk_tb(traceback) if place[0].f_globals is shell.user_global_ns]
    if hasattr(error, "_render_traceback_"):  # the course's own, which says what was finished
        lines = error._render_traceback_()
    elif own:
        frame, number = own[-1]
        if code := linecache.getline(frame.f_code.co_filename, number or 0).strip():
            lines.append(f"It had got to: {code}")
    shell._showtraceback(kind, error, lines)  # how each kernel sends an error, and ends Run All


if __name__ == "__main__":
    shell: Any = get_ipython()
    shell.set_custom_exc((KeyboardInterrupt, MemoryError), show_stop)
