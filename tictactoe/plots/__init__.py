"""The figures of the course. Each function returns a matplotlib Figure that shows itself."""

from .charts import head_to_head, losses_chart, visits_chart, winners_map
from .choices import decision_ladder, fork_story, game_strip, where_rules_fire, winning_move_search
from .directions import four_runs, four_vectors, lines_through_squares
from .forks import fork_chances
from .guesses import column_scores, line_worths, match_chart, mistakes_chart
from .ideas import forced_line, pairing, square_scores, symmetries
from .learning import bead_story, exploring_chart, guesses_map, open_boxes, training_chart
from .simulations import settling
from .trees import game_tree, search_tree, stop_after
from .values import mistake_map, value_map

__all__ = [
    "bead_story",
    "column_scores",
    "decision_ladder",
    "exploring_chart",
    "forced_line",
    "fork_chances",
    "fork_story",
    "four_runs",
    "four_vectors",
    "game_strip",
    "game_tree",
    "guesses_map",
    "head_to_head",
    "line_worths",
    "lines_through_squares",
    "losses_chart",
    "match_chart",
    "mistake_map",
    "mistakes_chart",
    "open_boxes",
    "pairing",
    "search_tree",
    "settling",
    "square_scores",
    "stop_after",
    "symmetries",
    "training_chart",
    "value_map",
    "visits_chart",
    "where_rules_fire",
    "winners_map",
    "winning_move_search",
]
