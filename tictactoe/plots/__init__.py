"""The figures of the course. Each function returns a matplotlib Figure that shows itself."""

from .charts import head_to_head, losses_chart, visits_chart, winners_map
from .choices import decision_ladder, game_strip, where_rules_fire, winning_move_search
from .directions import four_runs, four_vectors, lines_through_squares
from .forks import fork_chances, fork_story
from .guesses import column_scores, line_worths, match_chart, mistakes_chart
from .ideas import forced_line, pairing, square_scores, symmetries
from .learning import bead_story, exploring_chart, guesses_map, open_boxes, training_chart
from .networks import alphazero_chart, hunch_map, weights_map
from .simulations import settling
from .trees import game_tree, search_tree, stop_after
from .values import mistake_map, value_map

__all__ = [name for name, thing in list(globals().items()) if callable(thing)]
