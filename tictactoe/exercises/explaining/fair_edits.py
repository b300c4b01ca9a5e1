"""Tell an edit that mends the learner's own code from one that only gets round it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from .edits import Edit, Source

_TOKEN = re.compile(r"\w+|[-+*/<>=!]=|[^\s()]")


def size_of(old: str, edit: Edit) -> int:
    """Count the words and signs that an edit takes out or puts in. To swap one for another is 1."""
    before = _TOKEN.findall(old[edit.start : edit.end])
    if edit.kind == "move":
        return 1 + _lines_moved(old, edit.text)
    after = _TOKEN.findall(edit.text[edit.start : edit.end + len(edit.text) - len(old)])
    if sorted(before) in (sorted(after), sorted([*after, "[", "]"])):
        return 1  # two parts have changed places, or only brackets have changed
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return sum(max(b - a, d - c) for kind, a, b, c, d in changes if kind != "equal")


def _lines_moved(old: str, new: str) -> int:
    """Count the fewest that would do. To set a line further in or out does not move it."""
    before, after = ([line.strip() for line in text.split("\n")] for text in (old, new))
    kept = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    return len(before) - sum(block.size for block in kept)


def words_added(old: str, new: str) -> Counter[str]:
    return Counter(_TOKEN.findall(new)) - Counter(_TOKEN.findall(old))


def likeness_to_model(old: str, new: str, model: str) -> int:
    """Give 1 if the edit gains a call or three words of the model, -1 if it only loses, or 0."""
    before, after = (_phrases(text) & _phrases(model) for text in (old, new))
    return 1 if after - before else -bool(before - after)


def uses_what_was_idle(old: str, new: str) -> bool:
    """Does the edit read a variable that was set and never used? Its author meant to use it."""
    after = ast.parse(new)
    names = {node.id for node in ast.walk(after) if isinstance(node, ast.Name)}
    return bool(_unused(ast.parse(old)) & names - _unused(after))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = _TOKEN.findall(re.sub(r"#.*", "", text))
    called = {(word,) for word in re.findall(r"(\w+)\(", text)}
    return called | set(zip(words, words[1:], words[2:], strict=False))


def is_a_trick(old: str, new: str) -> bool:
    """Does the edit count on `True == 1`, or leave a variable that is set and no longer used?"""
    before, after = ast.parse(old), ast.parse(new)
    return _truths_as_numbers(after) > _truths_as_numbers(before) or bool(
        _unused(after) - _unused(before)
    )


def _truths_as_numbers(tree: ast.AST) -> int:
    flags: set[str] = set()

    def is_truth(node: ast.AST) -> bool:
        is_not = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        return (
            is_not
            or isinstance(node, ast.Compare)
            or isinstance(getattr(node, "value", None), bool)
            or (isinstance(node, ast.Name) and node.id in flags)
        )

    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value) if is_truth(value):
                flags.add(name)
    count = 0
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, _, others):
                sides = [left, *others]
                is_literal = any(isinstance(getattr(each, "value", None), bool) for each in sides)
                is_with_token = any(
                    getattr(each, "id", "") in ("ONE", "TWO", "EMPTY", "token") for each in sides
                )
                count += any(map(is_truth, sides)) and (is_with_token or not is_literal)
            case ast.BinOp(left, _, right):
                count += is_truth(left) + is_truth(right)
            case (
                ast.AugAssign(value=part)
                | ast.Subscript(slice=part)
                | ast.UnaryOp(ast.USub(), part)
            ):
                count += is_truth(part)
    return count


def _unused(tree: ast.AST) -> set[str]:
    assigned = [t for node in ast.walk(tree) if isinstance(node, ast.Assign) for t in node.targets]
    names = {
        node.id for target in assigned for node in ast.walk(target) if isinstance(node, ast.Name)
    }
    return names - {
        n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)
    }


def _statements(text: str) -> list[ast.stmt]:
    function = next(
        node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef | ast.Lambda)
    )
    return [node for node in ast.walk(function) if isinstance(node, ast.stmt)][1:]


def _is_a_precaution(statement: ast.stmt) -> bool:
    """Right code often has such a statement where it is never reached."""
    match statement:
        case (
            ast.Raise() | ast.Pass() | ast.Global() | ast.Return(None | ast.Constant(None | False))
        ):
            return True
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
    return False


def lines_to_reach(edit: Edit) -> set[int]:
    """Give the lines of the edited function that are dead code unless some case runs them.

    An `if` that was changed must also be seen to fail, which counts as minus its line.
    """
    statements, line = _statements(edit.text), edit.text[: edit.start].count("\n") + 1
    lines = {each.lineno for each in statements if not _is_a_precaution(each)}
    is_a_test = any(isinstance(s, ast.If) and s.lineno == line and not s.orelse for s in statements)
    return lines | {-line} if is_a_test and edit.kind == "change" else lines


def needless_statements(edit: Edit) -> Iterator[str]:
    """For an addition, give the text without each statement that the new one may have outdone."""
    if edit.kind != "addition":
        return
    source = Source(edit.text)
    line = edit.text[: edit.start].count("\n") + 2
    statements = _statements(edit.text)
    added = next(each for each in statements if each.lineno == line)
    for statement in statements:
        is_own = not line <= statement.lineno <= (added.end_lineno or line)
        if is_own and _work(statement) & _work(added) and not hasattr(statement, "body"):
            start, end = source.span(statement)
            yield f"{edit.text[:start]}pass{edit.text[end:]}"


def _work(statement: ast.stmt) -> set[str]:
    """Name what a statement sets or calls a method of, and the functions' results that it uses."""
    found = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
                found.add(name)
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                found.add(ast.unparse(node.value))
            case ast.Call(ast.Name()):
                found.add(ast.unparse(node))
    return found
