"""Each known mistake, mostly in two different styles: (exercise, mistake) -> functions.

The mistake is None where the behaviour proves no cause, so that none may be named.
"""

from functools import cache
from math import inf

from tictactoe import DI, DJ, EMPTY, ONE, TWO, is_win, next_move, next_winning_move, other
from tictactoe.search import alpha_beta, score

WRONG = {}


def wrong(exercise, mistake):
    def register(function):
        WRONG.setdefault((exercise, mistake), []).append(function)
        return function

    return register


def read(board, line):
    return [board.get(i, j) for i, j in line]


def walk(board, token, directions=range(4), rows=None, cols=None, get=None):
    get = get or board.get
    for i in range(rows or board.rows):
        for j in range(cols or board.cols):
            for d in directions:
                if all(get(i + DI[d] * n, j + DJ[d] * n) == token for n in range(board.k)):
                    return True
    return False


@wrong("is_win", "empty line")
def any_three_alike(board, token):
    return any(len(set(read(board, line))) == 1 for line in board.lines)


@wrong("is_win", "empty line")
def first_three_alike(board, token):
    for line in board.lines:
        a, b, c = read(board, line)
        if a == b == c:
            return a == token
    return False


@wrong("is_win", "direction missing")
def no_south(board, token):
    return walk(board, token, range(3))


@wrong("is_win", "direction missing")
def one_diagonal_twice(board, token):
    g = board.grid
    diagonals = [g[0][0], g[1][1], g[2][2]], [g[2][2], g[1][1], g[0][0]]
    return any(list(line) == [token] * 3 for line in [*g, *zip(*g, strict=True), *diagonals])


@wrong("is_win", "wraps round")
def no_lower_bound(board, token):
    return walk(board, token, get=lambda i, j: board.grid[i][j] if i < 3 and j < 3 else EMPTY)


@wrong("is_win", "wraps round")
def catches_index_errors(board, token):
    for i, j in board.squares:
        for di, dj in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            try:
                if [board.grid[i + di * n][j + dj * n] for n in range(3)] == [token] * 3:
                    return True
            except IndexError:
                continue
    return False


@wrong("is_win", "lines missed")
def else_return_false(board, token):
    for line in board.lines:
        return read(board, line) == [token] * 3


@wrong("is_win", None)
def first_walk_only(board, token):
    for i, j in board.squares:
        if board.get(i, j) == token:
            for d in range(4):
                step = 1
                while board.get(i + DI[d] * step, j + DJ[d] * step) == token:
                    step += 1
                return step >= 3
    return False


@wrong("is_win", None)
def counts_without_moving(board, token):
    for i, j in board.squares:
        count = 0
        while board.get(i, j) == token:
            count += 1
    return False


@wrong("is_win", None)
def never_the_next_line(board, token):
    n = 0
    while n < 8:
        if read(board, board.lines[n]) == [token] * 3:
            return True
    return False


@wrong("is_win_any_size", "marks not adjacent")
def counts_along_a_ray(board, token):
    return any(
        [board.get(i + DI[d] * n, j + DJ[d] * n) for n in range(6)].count(token) >= board.k
        for i, j in board.squares
        if board.get(i, j) == token
        for d in range(4)
    )


@wrong("is_win_any_size", "marks not adjacent")
def counts_a_whole_row(board, token):
    return any(row.count(token) >= board.k for row in board.grid) or is_win(board, token)


@wrong("is_win_any_size", "square boards only")
def sides_swapped(board, token):
    for i in range(board.cols):
        for j in range(board.rows):
            if board.grid[i][j] == token and is_win(board, token):
                return True
    return False


@wrong("is_win_any_size", None)
def only_three_by_three(board, token):
    return walk(board, token, rows=3, cols=3)


@wrong("result", "draw before win")
def full_means_draw(board):
    if not board.empty_squares:
        return "draw"
    return "X" if is_win(board, ONE) else "O" if is_win(board, TWO) else "playing"


@wrong("result", "draw before win")
def draw_overwrites(board):
    result = {ONE: "X", TWO: "O", None: "playing"}[board.winner]
    return result if "." in str(board) else "draw"


@wrong("next_move", "row and column swapped")
def reversed_move(board, token):
    return next_move(board, token)[::-1]


@wrong("next_move", "row and column swapped")
def x_then_y(board, token):
    y, x = next_move(board, token)
    return [x, y]


@wrong("next_move", None)
def centre_regardless(board, token):
    return next_winning_move(board, token) or next_winning_move(board, other(token)) or (1, 1)


@wrong("next_move", None)
def falls_back_on_the_corner(board, token):
    decision = next_move.decide(board, token)
    return (0, 0) if decision.rule.name == "First empty" else decision.move


@wrong("next_winning_move", "prints the answer")
def prints_the_square(board, token):
    print(next_winning_move(board, token))


@wrong("next_winning_move", "prints the answer")
def prints_and_breaks(board, token):
    for i, j in board.empty_squares:
        if board.place(i, j, token).winner:
            print("play", i, j)
            break


@wrong("next_move", "blocks before winning")
def block_first(board, token):
    return next_winning_move(board, other(token)) or next_move(board, token)


@wrong("next_move", "blocks before winning")
def whichever_comes_first(board, token):
    for i, j in board.moves:
        if board.place(i, j, ONE).winner or board.place(i, j, TWO).winner:
            return i, j
    return next_move(board, token)


def safe_squares(board, token):
    return [s for s in board.moves if not next_winning_move(board.place(*s, token), other(token))]


@wrong("next_move", "safe square for block")
def first_safe(board, token):
    centre = [(1, 1)] * (board.get(1, 1) == EMPTY)
    return (
        next_winning_move(board, token) or [*safe_squares(board, token), *centre, *board.moves][0]
    )


@wrong("next_move", "safe square for block")
def last_safe(board, token):
    return next_winning_move(board, token) or (safe_squares(board, token) or board.moves)[-1]


def children(board):
    return [board.play(*move) for move in board.moves]


def searcher(leaf=score, x=max, o=min):
    def search(board):
        if board.is_over:
            return leaf(board)
        return (x if board.turn == ONE else o)([search(child) for child in children(board)])

    return search


@wrong("minimax", "negamax")
def for_the_mover(board):
    if board.is_over:
        return -1 if board.winner else 0
    return max(-for_the_mover(child) for child in children(board))


wrong("minimax", "wrong side's view")(searcher(lambda board: -score(board), min, max))
wrong("minimax", "wrong side's view")(searcher(lambda board: 1 if board.winner else 0))
wrong("minimax", "max and min swapped")(searcher(x=min, o=max))
wrong("minimax", "draw is not 0")(searcher(lambda board: 1 if board.winner == ONE else -1))
wrong("minimax", "draw is not 0")(searcher(lambda board: {ONE: 1, TWO: -1}.get(board.winner)))
wrong("minimax", "sees no forced loss")(searcher(x=lambda values: max(0, *values)))


@wrong("minimax", "max and min swapped")
def picks_by_the_childs_turn(board):
    if board.is_over:
        return score(board)
    values = sorted(picks_by_the_childs_turn(child) for child in children(board))
    return values[-1] if children(board)[0].turn == ONE else values[0]


@wrong("minimax", "sees no forced loss")
def starts_at_zero(board):
    if board.is_over:
        return score(board)
    best = 0
    for child in children(board):
        best = (max if board.turn == ONE else min)(best, starts_at_zero(child))
    return best


@wrong("minimax", "move for score")
def returns_best_move(board):
    if board.is_over:
        return score(board)
    pick = max if board.turn == ONE else min
    return pick(board.moves, key=lambda move: alpha_beta(board.play(*move)))


@wrong("minimax", "move for score")
def recurses_on_moves(board):
    if board.is_over:
        return score(board)
    best, choice = -inf, None
    for move in board.moves:
        value = recurses_on_moves(board.play(*move)) * (1 if board.turn == ONE else -1)
        if value > best:
            best, choice = value, list(move)
    return choice


def prune(board, alpha, beta, deeper):
    if board.is_over:
        return score(board)
    values = []
    for move in board.moves:
        values.append(deeper(board.play(*move), alpha, beta))
        if board.turn == ONE:
            alpha = max(alpha, values[-1])
        else:
            beta = min(beta, values[-1])
        if alpha >= beta:
            break
    return max(values) if board.turn == ONE else min(values)


@wrong("alpha_beta", "never prunes")
def window_not_passed_down(board, alpha=-inf, beta=inf):
    return prune(board, -inf, inf, window_not_passed_down)


@wrong("alpha_beta", "never prunes")
@cache
def only_remembers(board):
    values = [only_remembers(child) for child in children(board)] or [score(board)]
    return max(values) if board.turn == ONE else min(values)


KNOWN = {}


@wrong("alpha_beta", "remembers earlier calls")
def one_table_for_ever(board, alpha=-inf, beta=inf):
    if board not in KNOWN:
        KNOWN[board] = prune(board, alpha, beta, one_table_for_ever)
    return KNOWN[board]


@wrong("alpha_beta", "bound cached as exact")
def a_table_for_each_call(board):
    table = {}

    def search(position, alpha, beta):
        if str(position) not in table:
            table[str(position)] = prune(position, alpha, beta, search)
        return table[str(position)]

    return search(board, -inf, inf)


def values_at_the_root(board):
    alpha, beta, values = -inf, inf, {}
    for move in board.moves:
        values[move] = alpha_beta(board.play(*move), alpha, beta)
        if board.turn == ONE:
            alpha = max(alpha, values[move])
        else:
            beta = min(beta, values[move])
    return values, alpha if board.turn == ONE else beta


@wrong("alpha_beta_move", "bound taken as a tie")
def last_of_the_ties(board):
    values, best = values_at_the_root(board)
    return [move for move in values if values[move] == best][-1]


@wrong("alpha_beta_move", "bound taken as a tie")
def most_central_of_the_ties(board):
    values, best = values_at_the_root(board)
    ties = [move for move in values if values[move] == best]
    return min(ties, key=lambda move: abs(move[0] - 1) + abs(move[1] - 1))


@wrong("is_win", "exact line")
def marks_equal_a_line(board, token):
    mine = [square for square in board.squares if board.get(*square) == token]
    return mine in [sorted(line) for line in board.lines]


@wrong("is_win", "exact line")
def matches_a_picture(board, token):
    picture = "".join("#" if each == token else "." for row in board.grid for each in row)
    rows = "###...... ...###... ......### #..#..#.. .#..#..#. ..#..#..# #...#...# ..#.#.#.."
    return picture in rows.split()


@wrong("is_win", None)
def last_direction_decides(board, token):
    found = False
    for i, j in board.squares:
        for d in range(4):
            found = all(board.get(i + DI[d] * n, j + DJ[d] * n) == token for n in range(3))
    return found


@wrong("is_win", "lines missed")
def innocent_until_the_last_line(board, token):
    for line in board.lines:
        complete = True
        for i, j in line:
            if board.get(i, j) != token:
                complete = False
    return complete


def in_a_row_or_column(board, token):
    return walk(board, token, [1, 3])


@wrong("is_win", None)
def elif_between_diagonals(board, token):
    if in_a_row_or_column(board, token):
        return True
    if board.get(0, 0) == token:
        return board.get(1, 1) == board.get(2, 2) == token
    return board.get(0, 2) == board.get(1, 1) == board.get(2, 0) == token


@wrong("is_win", None)
def first_corner_found(board, token):
    corners = [j for j in (2, 0) if board.get(2, j) == token]
    across = bool(corners) and board.get(1, 1) == board.get(0, 2 - corners[0]) == token
    return across or in_a_row_or_column(board, token)


@wrong("next_winning_move", "the tries pile up")
def keeps_each_try(board, token):
    for i in range(3):
        for j in range(3):
            if board.get(i, j) == EMPTY:
                board = board.place(i, j, token)
                if board.winner == token or is_win(board, token):
                    return [i, j]


@wrong("next_winning_move", "new board thrown away")
def places_and_takes_back(board, token):
    for i, j in board.moves:
        board.place(i, j, token)
        if board.winner == token:
            return i, j
        board.place(i, j, EMPTY)


@wrong("minimax", "new board thrown away")
def plays_on_the_same_board(board):
    values = []
    for move in board.moves:
        board.play(*move)
        values.append(plays_on_the_same_board(board))
    return max(values, default=score(board))


@wrong("result", None)
def no_moves_is_an_empty_list(board):
    return {ONE: "X", TWO: "O"}.get(board.winner) or ("playing" if board.moves != [] else "draw")


@wrong("result", "tuple for a list")
def pops_the_moves(board):
    if board.winner:
        return ".XO"[board.winner]
    left = board.empty_squares
    left.append(None)
    return "playing" if left[0] else "draw"


@wrong("is_win", "board for a list")
def indexes_the_board(board, token):
    return any(all(board[i][j] == token for i, j in line) for line in board.lines)


@wrong("is_win", "board for a list")
def loops_over_the_board(board, token):
    return any(row.count(token) == 3 for row in board)


@wrong("all_forks", "appends two things")
def appends_row_and_column(board, token):
    found = []
    for i, j in board.moves:
        found.append(i, j)
    return found


@wrong("next_winning_move", "appends two things")
def collects_the_wins(board, token):
    wins = []
    for move in board.moves:
        if board.place(*move, token).winner:
            wins.append(move[0], move[1])
    return wins[0] if wins else None


@wrong("minimax", "unknown name")
def score_is_also_a_variable(board):
    if board.is_over:
        return score(board)  # noqa: F823
    for child in children(board):
        score = score_is_also_a_variable(child)
    return score


@wrong("minimax", "not a function")
def max_is_also_a_variable(board):
    max = -2
    for child in children(board):
        max = max(max, max_is_also_a_variable(child))
    return score(board) if board.is_over else max


wrong("is_win", "unknown name")(lambda board, token: won(board))  # noqa: F821
wrong("minimax", "unknown name")(lambda board: Score(board))  # noqa: F821
wrong("is_win", "not imported")(lambda board, token: -math.inf)  # noqa: F821
wrong("is_win", None)(lambda b, token: b.get(b.lines[0][0]) == token)
wrong("minimax", None)(lambda board: [board.play(m) for m in board.squares])
wrong("is_win", "not a function")(lambda board, token: board.winner() == token)
wrong("minimax", "not a function")(lambda board: 0 if board.is_over() else 1)


@wrong("minimax", "no base case")
def nothing_to_stop_on(board):
    pick = max if board.turn == ONE else min
    return pick(nothing_to_stop_on(child) for child in children(board))


@wrong("minimax", "no base case")
def best_of_nothing(board):
    best = -inf if board.turn == ONE else inf
    for child in children(board):
        best = (max if board.turn == ONE else min)(best, best_of_nothing(child))
    return best


@wrong("minimax", "plays on after a win")
@cache
def fills_the_board(board):
    values = [fills_the_board(board.place(*s, board.turn)) for s in board.empty_squares]
    return (max if board.turn == ONE else min)(values) if values else score(board)


@wrong("minimax", "plays on after a win")
def plays_until_full(board):
    if len(board.empty_squares) == 0:
        return score(board)
    values = [plays_until_full(board.play(i, j)) for i, j in board.empty_squares]
    return max(values) if board.turn == ONE else min(values)


def with_sides(board, token, then):
    if board.is_over:
        return score(board)
    values = [with_sides(board.place(*move, token), then(token), then) for move in board.moves]
    return max(values) if token == ONE else min(values)


wrong("minimax", None)(lambda board: with_sides(board, board.turn, int))
wrong("minimax", None)(lambda board: with_sides(board, ONE, other))


@wrong("minimax", None)
def flips_the_wish_and_not_the_mark(board):
    def search(position, is_max):
        after = [position.place(*move, board.turn) for move in position.moves]
        values = [search(each, not is_max) for each in after] or [score(position)]
        return max(values) if is_max else min(values)

    return search(board, board.turn == ONE)


@wrong("minimax", None)
def maximising_by_default(board, maximising=True):
    values = [maximising_by_default(child, not maximising) for child in children(board)]
    return (max if maximising else min)(values or [score(board)])


def one_end(board, alpha, beta, end):
    if board.is_over:
        return score(board)
    for child in children(board):
        if board.turn == ONE:
            alpha = max(alpha, one_end(child, alpha, beta, end))
        else:
            beta = min(beta, one_end(child, alpha, beta, end))
        if alpha >= beta:
            break
    return (alpha, beta)[end]


wrong("alpha_beta", None)(lambda board, a=-inf, b=inf: one_end(board, a, b, 0))
wrong("alpha_beta", None)(lambda board, a, b: one_end(board, a, b, 1))
wrong("minimax", None)(searcher(o=lambda values: min(-inf, *values)))
wrong("minimax", None)(searcher(x=lambda values: max(inf, *values)))

# Right searches in another shape.
wrong("minimax", "negamax")(lambda board: alpha_beta(board) * (1 if board.turn == ONE else -1))
wrong("minimax", "scale")(searcher(lambda board: 10 * score(board)))
wrong("minimax", "scale")(searcher(lambda board: score(board) * (1 + len(board.empty_squares))))


@wrong("minimax", "pair")
def move_and_value(board):
    if board.is_over:
        return [None, score(board)]
    pairs = [[move, move_and_value(board.play(*move))[1]] for move in board.moves]
    return (max if board.turn == ONE else min)(pairs, key=lambda pair: pair[1])


wrong("minimax", "pair")(lambda board: (alpha_beta(board), board.moves[:1]))


@wrong("minimax", "sees no forced loss")
def scores_the_children(board):
    values = [score(child) for child in children(board)] or [score(board)]
    return max(values) if board.turn == ONE else min(values)


wrong("next_move", None)(lambda board, token: board.play(*next_move(board, token)))
