"""Step through a recording of Monte Carlo tree search, one phase at a time."""

import ipywidgets as w

from .._arguments import check_count
from .._drawing.markup import paragraph
from .._drawing.tree_layout import check_drawable
from .._words import plural
from ..board import Board
from ..plots.guesses import show_score
from ..plots.simulations import stage_picture
from ..search import score
from ..tokens import MARKS
from ..tracing.simulations import Stage, record_stages
from ..trees import board_at
from .panel import Panel
from .transport import Transport

MOST_SIMULATIONS = 24  # a larger tree does not fit on the page


def mcts_stepper(board: Board, simulations: int = 16, seed: int = 0) -> "SimulationPanel":
    """Replay `montecarlo.grow`: select, expand, simulate and back up."""
    check_drawable(board)
    if check_count("simulations", simulations) > MOST_SIMULATIONS:
        raise ValueError(f"The tree of over {MOST_SIMULATIONS} simulations is too large to draw.")
    return SimulationPanel(board, record_stages(board, simulations, seed))


class SimulationPanel(Panel):
    def __init__(self, board: Board, stages: list[Stage]) -> None:
        super().__init__()
        self.board, self.stages = board, stages
        self.words, self.picture = w.HTML(layout={"min_height": "66px"}), w.HTML()
        self.transport = Transport(self, self._show, pace=1600)
        self.arrange(self.transport.bar, self.words, self.picture)
        self.transport.load(len(stages))
        self.summary = f"Monte Carlo tree search on {board!r}, in {plural(len(stages), 'step')}."

    def _repr_html_(self) -> str:
        return self.transport.peek(len(self.stages) - 1, super()._repr_html_)

    def _show(self) -> None:
        stage = self.stages[self.transport.position]
        self.words.value = paragraph(_comment(self.board, stage), bold=True)
        self.picture.value = stage_picture(self.board, stage, self.stages[-1])._repr_html_()


def _comment(top: Board, stage: Stage) -> str:
    route, board = stage.route, board_at(top, stage.route)
    if stage.phase == "Select":
        steps = [_choice(top, stage, depth) for depth in range(len(route))]
        why = "The game is over here, so there is nothing to expand."
        if not board.is_over:
            why = f"{'This' if route else 'The top'} board has an untried move, so we stop here."
        return " ".join([*steps, why])
    if stage.phase == "Expand":
        return f"The tree gains a board, for {MARKS[board.get(*route[-1])]}'s move {route[-1]}."
    assert stage.ending
    result = show_score(score(stage.ending))
    if stage.phase == "Back up":
        return f"Each board on the bold path gains one visit, and adds {result} to its total."
    if board.is_over:
        return f"There are no moves left to play. The score is {result}."
    return f"Random moves finish the game, with a score of {result}. They do not join the tree."


def _choice(top: Board, stage: Stage, depth: int) -> str:
    above, move = stage.route[:depth], stage.route[depth]
    rivals = {route[-1]: value for route, value in stage.promises.items() if route[:-1] == above}
    mover = MARKS[board_at(top, above).turn]
    if len(rivals) == 1:
        return f"{mover} has only {move}."
    ranked = sorted(rivals, key=rivals.__getitem__, reverse=True)
    listed = ", ".join(f"{show_score(rivals[each])} for {each}" for each in ranked)
    best, second = (rivals[each] for each in ranked[:2])
    verdict = f"{move} is at the top"
    if best == second:
        verdict = f"Of those that tie at the top, {move} was tried first"
    elif show_score(best) == show_score(second):
        verdict += ", by a hair"
    return f"{mover}'s moves promise {listed}. {verdict}."
