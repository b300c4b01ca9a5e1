"""Which tests share a process, when they run side by side."""

import gc

import pytest

gc.set_threshold(50_000)  # with so much in memory, the usual rate costs a tenth of the time


def group_of(item):
    """Tests that share something slow stay together. So do a notebook's cells, in order."""
    if item.path.parent.name == "browser":
        return "browser"
    if hasattr(getattr(item, "module", None), "solved"):
        return "solved"  # each lesson is run once with the model answers
    return item.path.stem


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))


def pytest_sessionfinish():
    gc.freeze()  # or pytest sweeps all of memory several times over, just before it exits
