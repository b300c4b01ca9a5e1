"""Show an interrupt as a sentence. Nothing is broken, so it needs no traceback.

IPython's own can also fail: on Python 3.11, the jump at the end of a loop may have no line number.
"""

import linecache
from traceback import walk_tb
from types import TracebackType
from typing import Any

from IPython.core.getipython import get_ipython


def show_interrupt(
    shell: Any, kind: type, error: BaseException, traceback: TracebackType, **_: object
) -> None:
    lines = ["KeyboardInterrupt: You stopped this cell."]
    own = [place for place in walk_tb(traceback) if place[0].f_globals is shell.user_global_ns]
    if own:
        frame, number = own[-1]
        if code := linecache.getline(frame.f_code.co_filename, number or 0).strip():
            lines.append(f"It had got to: {code}")
    shell._showtraceback(kind, error, lines)  # how each kernel sends an error, and ends Run All


if __name__ == "__main__":
    shell: Any = get_ipython()
    shell.set_custom_exc((KeyboardInterrupt,), show_interrupt)
