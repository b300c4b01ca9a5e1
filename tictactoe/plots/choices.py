"""Figures of one choice, or of one game."""

import math
import textwrap
from types import FrameType

from .._drawing.markup import plural
from .._drawing.palette import FAINT, GREEN, GREEN_TINT, GRID, INK, MUTED, PAPER, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from ..analysis import Game
from ..board import Board
from ..forks import fork, threats_by_move
from ..players import Decision, Player
from ..rules import Rule, RulePlayer
from ..tokens import MARKS, ONE, Square, check_token, other
from ..tracing import run_guarded
from ..tracing.guard import code_of
from ..tracing.steps import board_argument
from ..wincheck import is_win, next_winning_move
from .boards import draw_board, strip
from .picture import Picture


def winning_move_search(board: Board, token: int) -> Picture:
    """Each board that `next_winning_move` really tries, in order."""
    trials: list[Board | None] = []

    def observe(frame: FrameType, event: str, arg: object) -> None:
        if frame.f_code is code_of(is_win):
            trials.append(board_argument(frame))

    check_token(token)
    found = run_guarded(next_winning_move, board, token, steps=math.inf, observe=observe).result
    panels = [(board, Overlay(), "the position")]
    for square, trial in zip(board.empty_squares, filter(None, trials), strict=False):
        overlay = Overlay({square: GREEN_TINT if square == found else YELLOW_TINT})
        panels.append((trial, overlay, f"try {square}\nis_win: {is_win(trial, token)}"))
    ending = f"wins at {found}" if found else "finds no win"
    title = f"{MARKS[token]} tries {plural(len(trials), 'square')} and {ending}"
    return strip(title, describe(board), panels, per_row=6)[0]


def rule_states(rules: tuple[Rule, ...], decision: Decision) -> list[str]:
    """What became of each rule: it passes, it fires, or it is not asked."""
    states = ["passes"] * len(decision.passed) + [f"fires: {decision.move}"] * bool(decision.rule)
    return states + ["not asked"] * (len(rules) - len(states))


def decision_overlay(move: Square | None, squares: tuple[Square, ...]) -> Overlay:
    """The move outlined, and the squares that its reason is about tinted."""
    return Overlay(dict.fromkeys(squares, YELLOW_TINT), outlines=[move] if move else [])


def decision_ladder(player: RulePlayer, board: Board) -> Picture:
    """The rules from first to last, down to the one that decides on this board."""
    decision = player.decide(board)
    mark, states = MARKS[board.turn], rule_states(player.rules, decision)
    title = f"{mark} to move: no rule fires"
    if decision.rule:
        title = f"{mark} to move: rule {len(decision.passed) + 1}, {decision.rule.name}, decides"
    ladder_height = max(168, 38 * len(player.rules))
    picture = Picture(title, f"{describe(board)} {decision.reason}", ladder_height + 104, 560)
    overlay = decision_overlay(decision.move, decision.squares)
    draw_board(picture, board, (98, 48 + ladder_height / 2), 162, overlay)
    pitch = ladder_height / max(len(player.rules), 4)
    for n, (rule, state) in enumerate(zip(player.rules, states, strict=True)):
        fires, top = state.startswith("fires"), 52 + n * pitch
        fill = GREEN_TINT if fires else FAINT if state == "passes" else PAPER
        ink, middle = MUTED if state == "not asked" else INK, top + (pitch - 10) / 2
        picture.box((204, top), 338, pitch - 10, fill, ec=GREEN if fires else GRID, lw=1 + fires)
        picture.write((214, middle), f"{n + 1}  {rule.name[:22]}", 15, ink, ha="left")
        picture.write((532, middle), state, 15, ink, ha="right")
        if state == "passes" and n + 1 < len(states):
            picture.write((500, top + pitch - 5), "▼", 11, MUTED)
    picture.write((16, ladder_height + 60), textwrap.fill(decision.reason, 68), ha="left", va="top")
    return picture


def game_strip(game: Game, x: Player | None = None, o: Player | None = None) -> Picture:
    """A game move by move. Pass a side's RulePlayer to name the rule behind each of its moves."""
    boards, panels = game.boards, []
    earlier = len(game.start.squares) - len(game.start.empty_squares)
    for n, (move, before) in enumerate(zip(game.moves, boards, strict=False), start=1):
        caption = f"{earlier + n}. {MARKS[before.turn]} {move}"
        player = x if before.turn == ONE else o
        decision = player.decide(before) if isinstance(player, RulePlayer) else None
        if decision and decision.rule and decision.move == move:
            caption += f"\n{decision.rule.name[:18]}"
        panels.append((boards[n], Overlay({move: YELLOW_TINT}), caption))
    ending = f"{MARKS[game.winner]} wins" if game.winner else "A draw"
    length = plural(earlier + len(panels), "move")
    title = f"{ending if boards[-1].is_over else 'The game'} after {length}"
    alt = "; ".join(caption.replace("\n", " by ") for _, _, caption in panels)
    return strip(title, f"{alt}.", panels, per_row=7 if len(panels) <= 7 else 5)[0]


def fork_story(board: Board) -> Picture:
    """The side to move forks, one threat is blocked, and the other one wins."""
    token, move = board.turn, fork(board, board.turn)
    if move is None or board.is_over:
        raise ValueError(f"{MARKS[token]} is to move and has no fork on {board!r}.")
    mark, opponent = MARKS[token], MARKS[other(token)]
    first, second, *_ = sorted(threats_by_move(board, token)[move])
    forked = board.place(*move, token)
    blocked = forked.place(*first, other(token))
    threats = Overlay({move: YELLOW_TINT}, labels={first: "!", second: "!"})
    panels = [
        (board, Overlay(), f"{mark} to move"),
        (forked, threats, f"{mark} plays {move}:\ntwo threats at once"),
        (blocked, Overlay({first: YELLOW_TINT}, {second: "!"}), f"{opponent} blocks one"),
        (blocked.place(*second, token), Overlay({second: YELLOW_TINT}), f"{mark} takes the other"),
    ]
    alt = f"{describe(board)} {mark} plays {move}, and threatens both {first} and {second}."
    picture, placed = strip("A fork makes two threats, and only one can be blocked", alt, panels)
    for line in board.lines:
        gaps = [square for square in line if forked.get(*square) != token]
        if move in line and gaps in ([first], [second]):
            placed[1].strike(line, alpha=0.3)
    return picture
