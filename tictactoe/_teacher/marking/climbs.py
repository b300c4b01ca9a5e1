"""Take a hand-in's player up the project's ladder. The opponents and the referee are out here."""

from ..._functions.dice import borrowing_chance
from ..._hand_ins.file_players import FilePlayer
from ..._hand_ins.referee import games_from
from ..._hand_ins.sandbox.programs import Run
from ..._progress import Status
from ...analysis.contestant import Entrant, Forfeit
from ...analysis.matches import RUNGS, openings, rungs_cleared
from ...analysis.records import Results, tally
from ...connect_four import ConnectFour
from ...tokens import ONE, TWO
from .results import Climb

GAMES = 40  # against each rung


async def climb(run: Run, seed: int, status: Status) -> Climb:
    """Play the games of `climb(my_player, GAMES, seed)`."""

    async def start() -> Run:
        return run

    player, trouble = FilePlayer("my_player", start, seed), ""
    rungs: list[Results] = []
    try:
        await player.open()
        for name, opponent in RUNGS.items() if player.flag != "untouched" else ():
            status(f"against {name}…")
            trouble = f"The climb ended in a game against {name}."
            rungs.append(await _match(player, Entrant(opponent, seed, name), seed))
            if rungs[-1].verdict == "weaker":
                break
        trouble = ""
    except Forfeit as failure:
        trouble = f"{trouble} {failure.complaint}".strip()
    loss = next((rung.shortest_loss for rung in reversed(rungs) if rung.shortest_loss), None)
    return Climb(
        player.flag,
        f"{player.why_flagged} {trouble}".strip(),
        None if player.flag in ("missing", "unfinished") else rungs_cleared(rungs),
        [[rung.won, rung.drawn, rung.lost] for rung in rungs],
        list(map(list, loss.moves)) if loss else [],
        player.code,
    )


async def _match(player: FilePlayer, opponent: Entrant, seed: int) -> Results:
    routes = openings(board := ConnectFour(), seed, GAMES // 2)
    with borrowing_chance():
        as_x = await games_from(player, opponent, board, routes)
        as_o = await games_from(opponent, player, board, routes)
    played = [(game, token, GAMES) for token, games in ((ONE, as_x), (TWO, as_o)) for game in games]
    return tally(played, opponent.name)
