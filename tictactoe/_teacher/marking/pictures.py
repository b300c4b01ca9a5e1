"""Carry the board on which an answer failed, as JSON, and draw it."""

from contextlib import suppress
from typing import Any

from ..._drawing.svg import Overlay, board_image
from ...board import Board
from ...connect_four import ConnectFour

SHAPE = ({"rows": str, "k": int, "falls": bool}, None)


def board_as_json(board: Board | None) -> dict[str, Any] | None:
    if board is None:
        return None
    return {"rows": Board.__str__(board), "k": board.k, "falls": isinstance(board, ConnectFour)}


def picture_of(data: dict[str, Any] | None) -> str:
    with suppress(ValueError, TypeError):  # a hand-in can say anything
        if data:
            board = (ConnectFour if data["falls"] else Board)(data["rows"], k=data["k"])
            return board_image(board, Overlay(strike=False))
    return ""
