"""The layout of a recorded tree."""

from tictactoe import Board
from tictactoe._drawing.tree_layout import lay_out
from tictactoe.analysis import positions
from tictactoe.search import alpha_beta
from tictactoe.tracing import trace_search
from tictactoe.trees import tree_size


def test_a_folded_tree_fits_and_accounts_for_every_board():
    for board in positions()[::97]:
        spots = lay_out(board, 18)
        assert max(spot.column for spot in spots) < 18
        assert len(spots) + sum(spot.hidden for spot in spots) == tree_size(board)
    for moment in trace_search(alpha_beta, Board("X../.../...")).moments[::50]:
        spots = lay_out(Board("X../.../..."), 18, moment.visit.route)
        assert moment.visit.route in {spot.route for spot in spots}
        assert max(spot.column for spot in spots) < 18
