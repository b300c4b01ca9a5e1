"""Drills on the 2008 program: its walks, its win check, its rules, and forks."""

from collections import Counter
from functools import cache
from itertools import takewhile
from random import Random

from ..._words import with_minus
from ...analysis import positions, unfinished_positions
from ...board import Board
from ...forks import fork_squares, threats_by_move, winning_squares
from ...lines import DI, DIRECTION_NAMES, DJ
from ...priorities import next_move
from ...rules import RulePlayer
from ...tokens import MARKS, ONE, TWO, Square, other
from ...wincheck import is_win
from .puzzles import Answer, Blank, Click, Drill, Puzzle
from .scenes import BoardScene

VECTORS = f"`DI = {DI}` and `DJ = {DJ}`."
WALKED_ON = Board(rows=6, cols=6)
READS = 6  # in each question


def _pair(square: Square) -> str:
    return f"({with_minus(square[0])}, {with_minus(square[1])})"


def _walks(dice: Random) -> Puzzle | None:
    start = dice.choice(WALKED_ON.squares)
    legs = [(d, dice.randint(2, 3)) for d in dice.sample(range(4), 2)]

    def stops(di: tuple[int, ...] = DI, dj: tuple[int, ...] = DJ, short: int = 0) -> list[Square]:
        found, (i, j) = [], start
        for d, steps in legs:
            i, j = i + di[d] * (steps - short), j + dj[d] * (steps - short)
            found.append((i, j))
        return found

    if not {*stops()} <= {*WALKED_ON.squares}:
        return None
    clicks = [
        Click(
            end,
            f"Direction {d} is {_pair((DI[d], DJ[d]))}, {DIRECTION_NAMES[d]}. From {begin}, "
            f"{steps} "
            f"steps change the row by {with_minus(DI[d] * steps)} and the column by "
            f"{DJ[d] * steps}: {end}.",
        )
        for (d, steps), begin, end in zip(legs, [start, *stops()], stops(), strict=False)
    ]
    (first, one), (second, two) = legs
    return Puzzle(
        f"{VECTORS} Start on {start}, and take {one} steps in direction {first}. From there, take "
        f"{two} steps in direction {second}.",
        BoardScene(WALKED_ON, start=start),
        "the two squares where you stop",
        clicks,
        in_order=2,
        traps={
            "Rows count downwards, so −1 is up.": Answer(stops(di=tuple(-n for n in DI))),
            "`DI` changes the row, and `DJ` the column.": Answer(stops(DJ, DI)),
            "One step uses both `DI[d]` and `DJ[d]`.": Answer(stops(dj=(0, 0, 0, 0))),
            "The square that you start on is step 0.": Answer(stops(short=1)),
        },
    )


class _Watched(Board):
    """A board on which the win check tries one start, and which notes each square that it reads."""

    def __init__(self, board: Board, start: Square) -> None:
        super().__init__(board)
        vars(self).update(squares=(start,), seen=[])

    def get(self, i: int, j: int) -> int:
        vars(self)["seen"].append((i, j))
        return super().get(i, j)


def _reads(dice: Random) -> Puzzle | None:
    board, token = dice.choice(positions()), dice.choice([ONE, TWO])
    i, j = start = dice.choice(board.squares)
    if board.get(i, j) != token or board.winner == other(token):
        return None
    has_won = is_win(watched := _Watched(board, start), token)
    reads: list[Square] = vars(watched)["seen"][1:]
    if len(reads) != READS or (board.winning_line and board.winning_line[0] < start):
        return None
    clicks, mark = [], MARKS[token]
    for square in reads:
        step = max(abs(square[0] - i), abs(square[1] - j))
        d = next(d for d in range(4) if square == (i + DI[d] * step, j + DJ[d] * step))
        found = MARKS[board.get(*square)] if board.get(*square) else "empty"
        found = found if square in board.squares else "off the board, so it reads as empty"
        then = "The walk goes on." if found == mark else f"The run is {step} long."
        words = f"Direction {d}, step {step}: {_pair(square)} is {found}. {then}"
        clicks.append(Click(square, words))
    first_walk = len([*takewhile(lambda square: board.get(*square) == token, reads)]) + 1
    traps = {
        "A short run does not end the check: it tries the next direction.": reads[:first_walk],
        "A walk has to read beyond the edge, to find that its run has ended.": [
            square for square in reads if square in board.squares
        ],
        f"A walk goes on only while it finds {mark}.": [
            (i + DI[d] * step, j + DJ[d] * step) for d in range(4) for step in (1, 2)
        ],
    }
    return Puzzle(
        f"The win check is looking for a line of {mark}, and has found the {mark} on {start}. It "
        f"now walks from there, from direction 0 on. {VECTORS}",
        BoardScene(board, start=start, margin=1),
        "each square that those walks read, even off the board",
        clicks,
        in_order=99,
        ending="That is a line, so it returns True at once, and reads no more."
        if has_won
        else "All four directions have been tried, so this start is done with.",
        traps={words: Answer(squares) for words, squares in traps.items()},
    )


def _rules(dice: Random) -> Puzzle | None:
    # The rule is drawn first, or the commonest would be a good guess. So would Centre.
    (wanted,) = dice.choices(next_move.rules, weights=(3, 3, 1, 1))
    for _ in range(2000):
        board, rules = dice.choice(unfinished_positions()), dice.sample(next_move.rules, 4)
        decision = RulePlayer(rules).decide(board)
        found = {rule.name: move for rule in rules if (move := rule.find(board, board.turn))}
        (favourite, votes), *_ = Counter(found.values()).most_common()
        if decision.rule is wanted and votes > 1 and favourite != decision.move and board.moves[2:]:
            break
    else:
        return None
    passed = "".join(f"{rule.name} finds no square, so it passes. " for rule in decision.passed)
    backer = next(name for name, move in found.items() if move == favourite)
    return Puzzle(
        f"{MARKS[board.turn]} is to move. Its rules are in this order: "
        f"{', '.join(f'{n} {rule.name}' for n, rule in enumerate(rules, start=1))}. "
        "Each tries the squares in reading order.",
        BoardScene(board),
        "the square that it plays",
        [Click(decision.move, f"{passed}{decision.reason}")],
        blanks=[
            Blank(
                "The rule that fires",
                wanted.name,
                f"{wanted.name} is the first to find a square, so the rules below it are not "
                "asked.",
                [rule.name for rule in rules],
            )
        ],
        traps={
            "The rules do not vote. Only the first to fire counts.": Answer([favourite], [backer])
        },
    )


@cache
def _with_one_fork() -> list[Board]:
    return [
        board
        for board in unfinished_positions()
        if len(forks := fork_squares(board, board.turn)) == 1 and len(board.moves) == 5
        if len(threats_by_move(board, board.turn)[forks[0]]) == 2
        if not winning_squares(board, board.turn)
        if set(winning_squares(board, other(board.turn))) <= set(forks)
    ]


def _forks(dice: Random) -> Puzzle | None:
    board = dice.choice(_with_one_fork())
    (fork,), mark = fork_squares(board, board.turn), MARKS[board.turn]
    threats = threats_by_move(board, board.turn)
    singles = sorted(threats.keys() - {fork})
    return Puzzle(
        f"{mark} is to move, and has one fork.",
        BoardScene(board),
        "the square that forks, and then the two squares that it threatens",
        [
            Click(
                fork,
                f"Only {fork} makes two threats. A move on {' or '.join(map(str, singles))} makes "
                "just one.",
            ),
            *(
                Click(square, f"After {fork}, {mark} could complete a line on {square}.")
                for square in winning_squares(board.play(*fork), board.turn)
            ),
        ],
        in_order=1,
        ending="It threatens no other square.",
        traps={
            "One threat can be blocked. A fork makes two.": Answer(
                [singles[0], *threats[singles[0]]]
            )
        },
    )


DRILLS = (
    Drill("walks", "02", "Where does the walk land?", _walks),
    Drill("reads", "03", "Which squares does the win check read?", _reads),
    Drill("rules", "04", "Which rule fires, and where?", _rules),
    Drill("forks", "05b", "Find the fork", _forks),
)
