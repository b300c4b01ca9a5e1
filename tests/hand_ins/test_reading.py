"""Notebooks as students save them."""

import json

import pytest

from tictactoe._hand_ins.reading import File, Unreadable, read_cells


def cells_of(folder, text, encoding="utf-8"):
    (path := folder / "a.ipynb").write_text(text, encoding=encoding)
    return read_cells(File((path.name,), path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_is_read_as_saved(tmp_path, encoding):
    cell = {"cell_type": "code", "metadata": {}, "source": ["%time 1\n", "é = 1"]}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]}
    assert cells_of(tmp_path, json.dumps(notebook, ensure_ascii=False), encoding) == [
        "%time 1\né = 1"
    ]


def test_a_notebook_of_format_3_is_read(tmp_path):
    code = {"cell_type": "code", "input": ["x = 1"], "language": "python", "outputs": []}
    sheet = {"cells": [{"cell_type": "heading", "level": 1, "source": "Hi"}, code]}
    notebook = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [sheet]}
    assert cells_of(tmp_path, json.dumps(notebook)) == ["x = 1"]


@pytest.mark.parametrize("text", ["", "[]", '{"cells": [', '{"cells": [{"cell_type": "code"}]}'])
def test_a_damaged_notebook_is_named_as_such(tmp_path, text):
    with pytest.raises(Unreadable, match="damaged"):
        cells_of(tmp_path, text)
