"""Make Interrupt Kernel work in a browser, where a busy Python hears no message.

Pyodide's own way needs shared memory, and so headers that a plain file server does not send. In
its place, the page puts the address of an empty blob in each request (see site/course.js), and
revokes that blob to interrupt. While Python works, it looks a few times a second whether the blob
is still there.
"""

import inspect
import time
from typing import Any

from IPython.core.getipython import get_ipython

# Pyodide reads element 0 of its interrupt buffer all the time, and takes a 2 for Ctrl-C.
LOOKOUT = """({
  lifeline: null,
  due: 0,
  watch(lifeline) {
    this.lifeline = lifeline;
    this.due = Date.now() + 250;
  },
  get 0() {
    if (!this.lifeline || Date.now() < this.due) return 0;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", this.lifeline, false);
      request.send();
      this.watch(this.lifeline);
      return 0;
    } catch {
      this.watch(null);
      return 2;
    }
  },
  set 0(handled) {},
})"""


def listen(shell: Any) -> None:
    import pyodide_js
    from pyodide.code import run_js

    lookout, kernel = run_js(LOOKOUT), shell.kernel
    doze = inspect.unwrap(time.sleep)
    pyodide_js.setInterruptBuffer(lookout)

    def begin(*_: object) -> None:
        lookout.watch(kernel.get_parent()["metadata"].get("lifeline"))

    def end(*_: object) -> None:
        lookout.watch(None)

    def on_click(*message: object, handle: Any = kernel.comm_manager.comm_msg) -> None:
        begin()
        try:
            handle(*message)
        finally:
            end()

    def sleep(seconds: float) -> None:
        """Pyodide's own waits in its event loop, where an interrupt would miss the cell."""
        end = time.monotonic() + seconds
        doze(min(seconds, 0.1))
        while (left := end - time.monotonic()) > 0:
            pyodide_js.checkInterrupt()
            doze(min(left, 0.1))

    time.sleep = sleep  # type: ignore[assignment]
    shell.events.register("pre_run_cell", begin)
    shell.events.register("post_run_cell", end)
    kernel.comm_manager.comm_msg = on_click


if __name__ == "__main__":
    listen(get_ipython())
