"""Notice a player that is not its author's work: the starter, or the course's own."""

from .. import lookahead, montecarlo, search, solver
from .._functions.bytecode import code_of, instructions
from .._functions.origins import is_our_player
from .._functions.reach import reachable
from ..forks import unbeatable_move
from ..players import Player, name_of, random_move
from ..priorities import next_move, original_next_move
from ..rules import RulePlayer

_STARTERS = [lambda board: None, lambda board: board.moves[0]]
_READY_MADE = [
    *(next_move, original_next_move, unbeatable_move),
    *(search.minimax, search.alpha_beta, solver.solve, solver.Solver),
    *(lookahead.look_ahead, lookahead.lookahead_player, lookahead.LookaheadPlayer),
    *(montecarlo.grow, montecarlo.mcts_player, montecarlo.MonteCarloPlayer),
]


def flag_of(player: Player) -> tuple[str, str]:
    """Either "untouched" or "borrowed" with the reason, or two blanks. The code is not run."""
    code = code_of(player)
    if code and any(instructions(code) == instructions(each.__code__) for each in _STARTERS):
        return "untouched", "The player is the lesson's starter, untouched."
    for thing in reachable(player):
        # A list of rules is its author's design, and a random move is a fair last resort.
        is_a_search = is_our_player(thing) and not isinstance(thing, RulePlayer)
        if is_a_search or player is random_move or any(thing is each for each in _READY_MADE):
            return "borrowed", f"The player's code uses one of the course's own: {name_of(thing)}."
    return "", ""
