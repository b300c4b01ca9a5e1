"""Figures of how rules choose: in one position, in one game, and in all of them."""

import math
import textwrap
from itertools import accumulate
from types import FrameType

from .._arguments import check_board
from .._drawing.palette import FAINT, GREEN_TINT, INK, PAPER, YELLOW_TINT
from .._drawing.svg import Overlay, describe
from .._functions.bytecode import board_argument, code_of
from .._guard.guard import run_guarded
from .._words import plural
from ..analysis import Game, unfinished_positions
from ..analysis.contestant import Contestant
from ..analysis.records import rule_usage
from ..board import Board, has_plain_rules
from ..players import Decision, Player
from ..priorities import CENTRE
from ..rules import Rule, RulePlayer
from ..tokens import MARKS, ONE, Square, check_token
from ..wincheck import is_win, next_winning_move
from .boards import Captioned, board_and_table, heat, strip
from .picture import Picture, default_style

_TRIALS_SHOWN = 23


@default_style
def winning_move_search(board: Board, token: int) -> Picture:
    """Each board that `next_winning_move` really tries, in order."""
    trials: list[Board | None] = []

    def observe(frame: FrameType, event: str, arg: object) -> None:
        if event == "use" and frame.f_code is code_of(is_win):
            trials.append(board_argument(frame))

    check_board(board)
    check_token(token)
    if not has_plain_rules(board):
        raise ValueError(
            "This figure follows is_win, which knows only tic-tac-toe. In another game, "
            "next_winning_move asks the board for its own moves and winner."
        )
    found = run_guarded(next_winning_move, board, token, steps=math.inf, observe=observe).result
    panels = [(board, Overlay(), "the position")]
    for square, trial in zip(board.empty_squares, filter(None, trials), strict=False):
        overlay = Overlay({square: GREEN_TINT if square == found else YELLOW_TINT})
        panels.append((trial, overlay, f"try {square}\nis_win: {is_win(trial, token)}"))
    ending = f"wins at {found}" if found else "finds no win"
    title = f"{MARKS[token]} tries {plural(len(trials), 'square')} and {ending}"
    if len(trials) > _TRIALS_SHOWN:
        title += f": here are the last {_TRIALS_SHOWN}"
        del panels[1:-_TRIALS_SHOWN]
    return strip(title, describe(board), panels, per_row=6)


def _check_rules(*players: object) -> None:
    if not players or not all(isinstance(each, RulePlayer) for each in players):
        kind = TypeError if players else ValueError
        raise kind("This needs a player made of rules, such as next_move or RulePlayer([...]).")


def rule_states(rules: tuple[Rule, ...], decision: Decision) -> list[str]:
    """What became of each rule: it passes, it fires, or it is not asked."""
    states = ["passes"] * len(decision.passed)
    if decision.rule:
        states.append(f"fires: {decision.move}")
    return states + ["not asked"] * (len(rules) - len(states))


def decision_overlay(move: Square | None, squares: tuple[Square, ...]) -> Overlay:
    """The move outlined, and the squares that its reason is about tinted."""
    return Overlay(dict.fromkeys(squares, YELLOW_TINT), outlines=[move] if move else [])


@default_style
def decision_ladder(player: RulePlayer, board: Board) -> Picture:
    """The rules from first to last, down to the one that decides on this board."""
    _check_rules(player)
    check_board(board)
    return ladder_of(player, board, Contestant(player).decide(board))


@default_style
def ladder_of(player: RulePlayer, board: Board, decision: Decision) -> Picture:
    place = len(decision.passed)  # of the rule that fires, if one does
    title = "The game is over" if board.is_over else f"{MARKS[board.turn]} to move"
    title += (
        f": rule {place + 1}, {decision.rule.name}, decides" if decision.rule else ": no rule fires"
    )
    names = [f"{n}  {rule.name[:18]}" for n, rule in enumerate(player.rules, start=1)]
    tints = [FAINT] * place + [GREEN_TINT if decision.rule else PAPER] + [PAPER] * len(names)
    rungs = list(zip(names, rule_states(player.rules, decision), tints, strict=False))
    overlay = decision_overlay(decision.move, decision.squares)
    alt = f"{describe(board)} {decision.reason}"
    return board_and_table(title, alt, board, overlay, rungs, decision.reason)


@default_style
def game_strip(game: Game, x: Player | None = None, o: Player | None = None) -> Picture:
    """A game move by move. Pass a side's RulePlayer to name the rule behind each of its moves."""
    boards, panels = game.boards, []
    earlier = len(game.start.squares) - len(game.start.empty_squares)
    for n, (move, before) in enumerate(zip(game.moves, boards, strict=False), start=1):
        caption = f"{earlier + n}. {MARKS[before.turn]} {move}"
        player = x if before.turn == ONE else o
        decision = Contestant(player).decide(before) if isinstance(player, RulePlayer) else None
        if decision and decision.rule and decision.move == move:
            caption += f"\n{decision.rule.name[:18]}"
        panels.append((boards[n], Overlay({move: YELLOW_TINT}), caption))
    ending = f"{MARKS[game.winner]} wins" if game.winner else "A draw"
    length = plural(earlier + len(panels), "move")
    title = f"{ending if boards[-1].is_over else 'The game'} after {length}"
    alt = "; ".join(caption.replace("\n", " by ") for _, _, caption in panels)
    panels = panels or [(game.start, Overlay(), "no moves")]
    return strip(title, f"{alt}.", panels, 7 if len(panels) <= 7 else 5, largest=132)


@default_style
def where_rules_fire(*players: RulePlayer) -> Picture:
    """How often each rule picks each square, over every unfinished position: a row a player."""
    _check_rules(*players)
    boards = unfinished_positions()
    usages = [rule_usage(player, boards) for player in players]
    counts = [count for usage in usages for rule in usage.values() for count in rule.values()]
    most = max(counts, default=1)
    alt = " ".join(
        f"For {player.name}: {', '.join(f'{r.name} {c.total()}' for r, c in usage.items())}."
        for player, usage in zip(players, usages, strict=True)
    )
    title = f"Which rule decides each of the {len(boards):,} unfinished positions"
    if len(players) == 2 and all(CENTRE in player.rules for player in players):
        first, second = (
            f"{usage[CENTRE].total():,} for {player.name}"
            for player, usage in zip(players, usages, strict=True)
        )
        title = f"Positions that Centre decides: {first}, {second}"
    columns = max(map(len, usages))
    panels: list[Captioned | None] = []
    for usage in usages:
        panels += [(Board(), heat(c, most), f"{r.name}\n{c.total():,}") for r, c in usage.items()]
        panels += [None] * (columns - len(usage))
    picture = strip(title, alt, panels, columns, largest=132, left=64)
    starts = accumulate(map(len, usages), initial=0)
    for player, start in zip(players, starts, strict=False):
        name = textwrap.fill(player.name, 16, max_lines=2)
        picture.axes[start].set_ylabel(name, size=14, weight="bold", color=INK, parse_math=False)
    return picture
