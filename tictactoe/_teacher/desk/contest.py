"""The tournament of a week's hand-ins, as data that the page can store and show."""

from typing import Any

from ..._drawing.palette import YELLOW_TINT
from ..._drawing.svg import Overlay, board_image, cell_size
from ..._hand_ins.entries import entries_in
from ..._hand_ins.owners import HandIn
from ..._hand_ins.round_robin import RoundRobin
from ..._hand_ins.standings import HEADINGS, SCORING
from ...board import Board
from ...connect_four import ConnectFour
from ...players import Game
from ...tokens import MARKS
from .page import Worker, tell

BOARDS = {"3×3": Board(), "5×5": Board(rows=5, cols=5, k=4), "Connect Four": ConnectFour()}


async def play(hand_ins: list[HandIn], board: str, seed: int) -> dict[str, Any]:
    """Give a Tournament of page/desk/types.d.ts."""
    entries: dict[str, Any] = {}
    for name, program in entries_in(hand_ins):
        while name in entries:
            name += "+"
        entries[name] = program
    if len(entries) < 2:
        raise ValueError(f"A tournament needs at least two entries, and this has {len(entries)}.")
    standings = await RoundRobin(
        entries, seed, BOARDS[board], lambda text: tell("progress", text), Worker
    ).play()
    return {
        "board": board,
        "seed": seed,
        "table": [HEADINGS, *standings.table()],
        "remarks": [SCORING, *standings.remarks()],
        "names": [row.name for row in standings.rows],
        "matches": [
            {
                "x": x,
                "o": o,
                "winner": standings.winner(x, o),
                "games": [game.moves for game in games],
            }
            for (x, o), games in standings.matches.items()
        ],
    }


def replay(board: str, moves: list[list[int]]) -> list[dict[str, str]]:
    """Give a picture and a caption for each position of a game."""
    game = Game(tuple((i, j) for i, j in moves), BOARDS[board])
    frames = []
    for n, position in enumerate(game.boards):
        caption = f"Move {n}: {'OX'[n % 2]} plays {game.moves[n - 1]}." if n else "The start."
        if position.is_over:
            caption += f" {MARKS[position.winner]} wins." if position.winner else " It is a draw."
        overlay = Overlay({game.moves[n - 1]: YELLOW_TINT} if n else {})
        picture = board_image(position, overlay, cell_size(position, span=420))
        frames.append({"picture": picture, "caption": caption})
    return frames
