"""Single small edits to a piece of source. Those that undo the commonest slips rank lowest."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import accumulate, combinations, pairwise, permutations, product
from typing import Any, Literal, NamedTuple

from ...board import Board

Rules = list[tuple[int, str, list[str]]]

_WORD = re.compile(
    r"""#.*|("{3}|'{3}|"|')(?s:.*?)\1|not in|is not|\d[\d_.]*|\w+|[-+*/<>=!]=|//|\S"""
)
_LOOKALIKES = [
    *("+,-,*,/,//", "%,//", "<,<=,>,>=,==,!=", "is,is not,==,!=", "in,not in", "=,+=,-=", "=,=="),
    *("and,or", "if,while", "if,elif", "else,if True", "break,continue,pass", "print,return"),
    *(
        "True,False",
        "ONE,TWO,EMPTY",
        "DI,DJ",
        "max,min,sum,len",
        "any,all",
        "log,sqrt",
        "rows,cols,k",
    ),
    *("moves,empty_squares,squares", "turn,winner,is_over", "visits,total", "children,untried"),
    *("append,extend,remove", "index,count", "keys,values,items"),
]
# A rank, a pattern, and what to put for it. `§` is all that matched, and `¤` is each variable.
_FOR_EXPRESSIONS = [
    (-1, r"\[\]", ["()"]),
    (-1, r"""["'][XO.]["']""", ["ONE", "TWO", "EMPTY"]),
    (0, r"(.+)\[(.+)\]\[(.+)\]", [r"\1[\3][\2]"]),
    (1, r"(.+?)(?:\.grid)?\[(.+)\]\[(.+)\]", [r"\1.get(\2, \3)"]),
    (1, r"(.+)\.place\((.+),[^,]+\)", [r"\1.play(\2)"]),
    (1, r"(.+)\.play\((.+)\)", [r"\1.place(\2, ¤)"]),
    (1, r"[\[(](.*)[\])]", [r"(\1)", r"[\1]"]),
    (1, r"([\w.]+)\((.+)\)", [r"\1((\2))", r"\1(*\2)"]),
    (1, r"(.+)( or |[-+])(.+)( and |[*/])(.+)", [r"(\1\2\3)\4\5"]),
    (1, r"(.+)( and |[*/])(.+)( or |[-+])(.+)", [r"\1\2(\3\4\5)"]),
    (1, r"(.*?)(?<![\w\]])\((.+)\)(.+)", [r"\1\2\3"]),
    (1, r"[a-z_]\w*", ["¤"]),
    (2, r"\w+(\(\))?|\(\w+, \w+\)|\w+\.\w+", ["¤"]),
    (2, r"\w+\.[\w.]+", ["§()"]),
    (2, r".+", ["(not (§))"]),
    (2, r"(.+) == [\w.]+", [r"\1 != ¤"]),
    (2, r"(.+) in [\w.]+", [r"\1 not in ¤"]),
    (2, r"-?\d+", ["¤[0]"]),
    (2, r"(\w+\.)?(inf|1|[A-Z]{3,})|\w+[(\[].*[)\]]", ["(-§)"]),
    (
        3,
        r"[\w.]+|.+[\])]",
        ["(-§)", "(§ + 1)", "(§ - 1)", "other(§)", "len(§)", "§[0]", "[§]", "0 <= §"],
    ),
    (3, r"([\w.]+)\((.*)\)", [r"\1(\2, ¤)", r"\1(¤, \2)"]),
    (4, r"[\w.]+|.+[\])]", ["(§ + ¤)", "(§ - ¤)", "(§ * ¤)", "(§ / ¤)", "(§ == ¤)", "list(§)"]),
    (4, r"[a-z]\w*", ["§.values()"]),
]
_FOR_STATEMENTS = [
    (-1, r"(\w+)\.(?:play|place)\(.*\)", [r"\1 = §"]),
    (1, r"[\w.]+\(.*\)", ["¤ = §"]),
    (1, r"(?:\w+ = )?(.+)", [r"return \1"]),
    (0, r"\w+\(\w+, (\w+, \w+).*\)", [r"\1 = §"]),
    (1, r"(\w+) = (.+)", [r"¤ = \2", r"\1 = \1 or (\2)", r"\1 = \1 and (\2)"]),
    (2, r"(\w+) = (.+)", [r"\1 = max(\1, \2)", r"\1 = min(\1, \2)", r"\1.append(\2)", r"\2"]),
    (2, r"(\S+) ([-+]) (.+)", [r"\1 \2= \3"]),
    (2, r"return.*", ["break", "continue"]),
    (3, r"return|break|pass", ["return ¤", "return True"]),
    (3, r"(?s).+", ["pass"]),
]
_STOCK = """(board.k, board.turn, board.rows, board.cols, other(token), other(board.turn), ONE,
    TWO, EMPTY, float("inf"), -float("inf"), None, True, 0, 1, -1, [])"""
_SMALL = 4  # names and constants in an expression that may be put in, or replaced, whole


class Edit(NamedTuple):
    rank: int
    text: str  # all of the source, edited
    start: int  # of the part of the old source that it changes
    end: int
    kind: Literal["change", "move", "addition"] = "change"


class Source:
    """Some text, with its syntax tree."""

    def __init__(self, text: str) -> None:
        self.text, self.lines, self.tree = text, text.split("\n"), ast.parse(text)
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def span(self, node: Any) -> tuple[int, int]:
        places = (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)
        start, end = (
            self._starts[line - 1] + len(self.lines[line - 1].encode()[:offset].decode())
            for line, offset in places
        )
        return start, end

    def __getitem__(self, node: Any) -> str:
        return self.text[slice(*self.span(node))]


class Editor:
    """What it puts in comes from the source itself, the model answer, or a small stock."""

    def __init__(self, source: Source, known: Collection[str], model: str) -> None:
        self.source, nodes = source, list(ast.walk(source.tree))
        self.model = model
        self.parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and not _is_value(n)]
        self.variables = list(dict.fromkeys([*self.parameters, *stored]))
        self.functions = [node.name for node in nodes if isinstance(node, ast.FunctionDef)]
        self.known = {*known, *self.variables}
        self.phrases: dict[str, type] = {}
        self.frames: dict[str, set[str]] = {}  # such as "§ - 1", with what was seen in the gap
        for each in (source, Source(model), Source(_STOCK)):
            for node in filter(_is_value, ast.walk(each.tree)):
                self._learn(each, node)

    def _learn(self, source: Source, node: Any) -> None:
        def unknown(tree: ast.AST) -> int:
            return sum(isinstance(n, ast.Name) and n.id not in self.known for n in ast.walk(tree))

        if _size(node) <= _SMALL and not unknown(node):
            self.phrases[source[node]] = type(node)
        if isinstance(node, ast.Call) and source[node.func] in self.known:
            self.functions.append(source[node.func])
        for part in _parts(node):
            if _size(node) - _size(part) <= _SMALL and unknown(node) == unknown(part):
                (start, end), (left, right) = source.span(node), source.span(part)
                frame = f"{source.text[start:left]}(§){source.text[right:end]}"
                self.frames.setdefault(frame, set()).add(source[part])

    def edits(self, lines_run: Collection[int] | None = None) -> list[Edit]:
        """An expression is left alone unless one of its lines was run."""
        text, found = self.source.text, [*self._moves(), *self._additions()]

        def note(start: int, end: int, changes: Iterator[tuple[int, str]]) -> None:
            found.extend(
                Edit(rank, text[:start] + new + text[end:], start, end) for rank, new in changes
            )

        for word in _WORD.finditer(text):
            note(*word.span(), ((0, new) for new in self._lookalikes(word)))
        nodes = list(ast.walk(self.source.tree))
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        for node in (each for each in nodes if isinstance(each, ast.expr | ast.stmt)):
            lines = range(node.lineno, (node.end_lineno or 0) + 1)
            if lines_run is None or any(line in lines_run for line in lines):
                changes = self._callees(node) if node in called else self._changes(node)
                note(*self.source.span(node), changes)
        names = dict.fromkeys(node.id for node in nodes if isinstance(node, ast.Name))
        outside = [name for name in names if name not in self.variables and name.islower()]
        for unused in (n for n in nodes if isinstance(n, ast.arg) and n.arg not in names):
            note(*self.source.span(unused), ((0, name) for name in outside))
        best = {edit.text: edit for edit in sorted(found, key=lambda edit: edit.rank)[::-1]}
        return [edit for edit in reversed(best.values()) if edit.text != text]

    def _lookalikes(self, found: re.Match[str]) -> Iterator[str]:
        word, is_attribute = found[0], found.string[found.start() - 1] == "."
        for group in (each.split(",") for each in _LOOKALIKES):
            yield from group if word in group else ()
        if word.isdigit():
            yield from map(str, (int(word) + 1, int(word) - 1, 0))
        elif word[0].isdigit():
            yield from ("0", "1")
        elif found[1] and len(word) < 12:  # a string
            yield from (word.upper(), word.lower())
        elif is_attribute and not hasattr(Board(), word):
            yield from get_close_matches(word, dir(Board()), n=1)

    def _callees(self, node: ast.AST) -> Iterator[tuple[int, str]]:
        yield from ((1, name) for name in self.functions if isinstance(node, ast.Name))

    def _changes(self, node: Any) -> Iterator[tuple[int, str]]:
        text, rules = self.source[node], _FOR_EXPRESSIONS if _is_value(node) else _FOR_STATEMENTS
        if isinstance(node, ast.Tuple) or _is_value(node):
            yield from self._rearrangements(node)
        if isinstance(getattr(node, "value", None), ast.Constant) and isinstance(node, ast.Expr):
            return  # a docstring
        if _is_value(node) or isinstance(node, ast.stmt):
            yield from self._rewritings(text, rules)
        if _is_value(node):
            for frame, usual in self.frames.items():
                new = frame.replace("§", text)
                is_missing = frame.replace("(§)", text) not in self.source.text
                yield (1 - is_missing if text in usual else 4), f"({new})"
            for phrase, kind in self.phrases.items() if _size(node) <= _SMALL else ():
                is_alike = kind is type(node) or _size(node) == 1
                yield 3 - is_alike - self._is_missing(phrase), f"({phrase})"
        if text == "[]":  # a first item may be missing
            yield from (
                (2, f"[{each}]") for each, kind in self.phrases.items() if kind is ast.Tuple
            )
        if isinstance(node, ast.BinOp):  # such as a row and a column that have changed places
            words = re.split(r"(\w+)", text)
            for one, two in combinations([name for name in self.variables if name in words], 2):
                yield 2, "".join({one: two, two: one}.get(word, word) for word in words)
        if isinstance(node, ast.Name) and node.id not in self.known:
            yield from ((0, name) for name in get_close_matches(text, sorted(self.known)))
        if isinstance(node, ast.Name) and node.id not in self.variables:
            yield 0, f"{text}({', '.join(self.parameters)})"
        for n in range(len(self.parameters)) if isinstance(node, ast.Call) else ():
            yield 2, f"{text[:-1]}, {', '.join(self.parameters[n:])})"

    def _rewritings(self, text: str, rules: Rules) -> Iterator[tuple[int, str]]:
        for rank, pattern, templates in rules:
            if found := re.fullmatch(pattern, text):
                for new in (found.expand(template).replace("§", text) for template in templates):
                    names = self.variables if "¤" in new else [""]
                    for each in (new.replace("¤", name) for name in names):
                        yield rank - 2 * self._is_missing(each), each

    def _is_missing(self, phrase: str) -> bool:
        return phrase in self.model and phrase not in self.source.text

    def _rearrangements(self, node: Any) -> Iterator[tuple[int, str]]:
        """Only one of its parts, all but one, or all in another order."""
        parts, (start, end), text = _parts(node), self.source.span(node), self.source.text
        edges = [start, *(edge for part in parts for edge in self.source.span(part)), end]
        gaps = [text[left:right] for left, right in zip(edges[::2], edges[1::2], strict=True)]
        texts = [self.source[part] for part in parts]
        is_a_sign = isinstance(node, ast.UnaryOp)
        yield from ((0 if is_a_sign else 1, f"({each})") for each in texts)
        if isinstance(node, ast.Call):
            yield 1, self.source[node.func]
        for first, second in pairwise(map(self.source.span, parts)):
            yield 1, text[start : first[0]] + text[second[0] : end]
            yield 1, text[start : first[1]] + text[second[1] : end]
        for order in permutations(texts) if len(texts) <= 4 else ():
            moved = sum(new != old for new, old in zip(order, texts, strict=True))
            yield moved - 2, "".join(map("".join, zip(gaps, [*order, ""], strict=True)))

    def _moves(self) -> Iterator[Edit]:
        """Each statement set just before or just after another, and as far in as that one is."""
        lines = self.source.lines
        statements = [each for each in ast.walk(self.source.tree) if isinstance(each, ast.stmt)][1:]
        for moved, other in product(statements, repeat=2):
            first, last = moved.lineno - 1, moved.end_lineno or 0
            block = textwrap.dedent("\n".join(lines[first:last]))
            block = textwrap.indent(block, lines[other.lineno - 1][: other.col_offset])
            for place in (other.lineno - 1, other.end_lineno or 0):
                distance = max(first - place, place - last)
                if 0 <= distance <= 6:
                    slots: list[str | None] = [
                        *lines[:first],
                        *[None] * (last - first),
                        *lines[last:],
                    ]
                    slots.insert(place, block)
                    text = "\n".join(line for line in slots if line is not None)
                    yield Edit(
                        0 if distance == 0 else 2 + distance // 3,
                        text,
                        *self.source.span(moved),
                        "move",
                    )

    def _additions(self) -> Iterator[Edit]:
        """A statement that was forgotten. Its edit starts and ends where the line above ends."""
        text, lines = self.source.text, self.source.lines
        lacking = list(dict.fromkeys([*self._lacking(), *self._upkeep()]))
        for parent in ast.walk(self.source.tree):
            if not isinstance(parent, ast.FunctionDef | ast.For | ast.While | ast.If):
                continue
            last, added = parent.body[-1], []
            for each in [*parent.body, *getattr(parent, "orelse", ())]:
                added += [
                    (2, each, n, new) for n in (each.lineno - 1, each.end_lineno) for new in lacking
                ]
            if isinstance(parent, ast.FunctionDef) and not isinstance(last, ast.Return):
                results = [*self.variables, "True", "False", "0"]
                added += [(1, last, last.end_lineno, f"return {each}") for each in results]
            if isinstance(parent, ast.While):
                added += [(2, last, last.end_lineno, f"{each} += 1") for each in self.variables]
            for rank, beside, above, new in added:
                place = len("\n".join(lines[:above]))
                new = textwrap.indent(new, lines[beside.lineno - 1][: beside.col_offset])
                yield Edit(rank, f"{text[:place]}\n{new}{text[place:]}", place, place, "addition")

    def _lacking(self) -> Iterator[str]:
        """Short statements of the model answer that do what nothing in the source does."""
        theirs = set(map(_effect, ast.walk(self.source.tree)))
        used = {node.id for node in ast.walk(self.source.tree) if isinstance(node, ast.Name)}
        for node in ast.walk(ast.parse(self.model)):
            is_short = isinstance(node, ast.stmt) and (node.end_lineno or 0) - node.lineno < 2
            names = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}
            if is_short and _effect(node) not in theirs and names <= self.known | used:
                yield ast.unparse(node)

    def _upkeep(self) -> Iterator[str]:
        """Statements that a counter or a list may be waiting for: to move on, or to start again."""
        effects = Counter(map(_effect, ast.walk(self.source.tree)))
        for node in ast.walk(self.source.tree):
            match node:
                case ast.Assign([ast.Name(name)], ast.Constant(0 | 1)):
                    changes = effects[f"AugAssign {name}"] + effects[f"Assign {name}"] - 1
                    if not changes:
                        yield f"{name} += 1"
                    elif changes > 1:
                        yield ast.unparse(node)
                case ast.Assign([ast.Name(name)], ast.List([])):
                    is_filled = effects[f"Expr {name}.append"]
                    for item in (0, 1) if is_filled else self.variables:
                        yield f"{name}.append({item})"


def _effect(node: ast.AST) -> str:
    """What a statement sets, calls or tests."""
    match node:
        case (
            ast.Assign(targets=[part])
            | ast.AugAssign(part)
            | ast.Expr(ast.Call(part))
            | ast.If(part)
        ):
            return f"{type(node).__name__} {ast.unparse(part)}"
    return ""


def _parts(node: ast.AST) -> list[Any]:
    """The expressions that are directly inside it, from left to right, apart from what it calls."""
    inside = (
        each for each in ast.iter_child_nodes(node) if each is not getattr(node, "func", None)
    )
    parts = [each for each in inside if isinstance(each, ast.expr | ast.keyword)]
    return sorted(parts, key=lambda part: (part.lineno, part.col_offset))


def _is_value(node: ast.AST) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return is_read and isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred)


def _size(tree: ast.AST) -> int:
    return sum(isinstance(node, ast.Name | ast.Constant | ast.Attribute) for node in ast.walk(tree))
