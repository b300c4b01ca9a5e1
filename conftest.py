"""Which tests are slow, and what lets them run side by side."""

import gc
import signal

import nbval.kernel
import pytest

gc.set_threshold(50_000)  # with so much in memory, the usual rate costs a tenth of the time
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts deaf to Ctrl-C


def start_again_if_it_dies(start=nbval.kernel.start_new_kernel, **options):
    """A kernel's ports are chosen before it opens them, so another process may take one first."""
    try:
        return start(**options)
    except RuntimeError:
        return start(**options)


nbval.kernel.start_new_kernel = start_again_if_it_dies


def group_of(item):
    """Tests that share something slow stay together. So do a notebook's cells, in order."""
    if item.path.parent.name == "browser":
        return "browser"
    if hasattr(getattr(item, "module", None), "solved"):
        return "solved"  # each lesson is run once with the model answers
    return item.path.stem


def runs_a_lesson_again(item):
    """nbval runs each lesson as it is issued. `solved` runs it with the model answers."""
    function = getattr(item, "function", None)
    return function and "solved" in function.__code__.co_names


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
        if runs_a_lesson_again(item):
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish():
    gc.freeze()  # or pytest sweeps all of memory several times over, just before it exits
