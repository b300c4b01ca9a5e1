"""Play games in which a move may have to be awaited from a sandbox."""

import inspect
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Protocol, TypeVar

from ..analysis.contestant import Contestant
from ..analysis.records import Record, exact_record
from ..board import Board
from ..players import Game
from ..tokens import ONE, Square
from ..trees import Route, board_at

T = TypeVar("T")


class Competitor(Protocol):
    """An Entrant or a FilePlayer."""

    def game_move(self, board: Board, luck: str = "") -> Any: ...

    def end_game(self) -> None: ...


async def play_out(x: Callable[[Board], Any], o: Callable[[Board], Any], start: Board) -> Game:
    board, moves = start, []
    while not board.is_over:
        answer = x(board) if board.turn == ONE else o(board)
        moves.append(await answer if inspect.isawaitable(answer) else answer)
        board = board.play(*moves[-1])
    return Game(tuple(moves), start)


async def games_from(
    x: Competitor, o: Competitor, board: Board, routes: Sequence[Route]
) -> tuple[Game, ...]:
    """Play one game from each opening."""
    games = []
    for route in routes:
        try:
            rest = await play_out(x.game_move, o.game_move, board_at(board, route))
        finally:
            x.end_game()
            o.end_game()
        games.append(Game((*route, *rest.moves), board))
    return tuple(games)


def record_with_moves(
    ask: Callable[[Board], Any], name: str, board: Board
) -> tuple[Record, dict[Board, Square]]:
    """Play every game, asking once about each position. The order is always the same."""
    player = Contestant(ask, name, contained=True).unguarded()
    return exact_record(player, board), player.known_moves()


def at_once(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine that never has to wait, with no event loop."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("It had to wait after all.")
