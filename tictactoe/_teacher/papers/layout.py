"""Lay the papers, their key and their worked answers out for printing."""

from collections.abc import Iterator, Sequence

from ..._drawing.markup import escape, paragraph, table
from ..._drawing.printing import PAGE_HEAD
from ...exercises.drills.puzzles import Blank, Puzzle
from ...exercises.drills.working import asking, in_short, sentence, worked
from ..marking.feedback import code_html
from ..marking.pictures import picture_of
from .own_code import ASKED, CodeQuestion
from .setting import Paper

FILES = ("papers.html", "key.html", "worked-answers.html")
_STYLE = """<style>
body { max-width: 900px; }
article { break-before: page; }
article:first-of-type { break-before: auto; }
header { display: flex; justify-content: space-between; align-items: baseline; }
header { border-bottom: 2px solid; }
.sides { display: flex; gap: 18px; align-items: start; }
.sides > div { flex: 1; }
h1 { font-size: 24px; margin: .4em 0 .1em; }
h2 { margin: .9em 0 .3em; }
h2 small { float: right; font-weight: normal; font-size: 12px; }
section, tr { break-inside: avoid; }
.blank { display: inline-block; margin: 16px 16px 0 0; }
.blank u { display: inline-block; width: 4.5em; border-bottom: 1px solid; }
.key td, .key th { vertical-align: top; border: 1px solid #888; font-size: 13px !important; }
</style>"""


def pages(papers: Sequence[Paper], seed: int, has_hand_ins: bool) -> dict[str, bytes]:
    """Give the content of each of the FILES."""
    bodies = (
        "".join(_article(paper, _questions(paper)) for paper in papers),
        _key(papers, seed, has_hand_ins),
        "".join(_article(paper, _workings(paper)) for paper in papers),
    )
    return {
        name: f"{PAGE_HEAD}{_STYLE}<title>{name}</title>{body}</html>".encode(errors="replace")
        for name, body in zip(FILES, bodies, strict=True)
    }


def _article(paper: Paper, parts: Iterator[tuple[str, str]]) -> str:
    """Each question has the code too, as the sheets of a paper can come apart."""
    top = f"<header><h1>{escape(paper.student)}</h1><b>Paper {paper.code}</b></header>"
    sections = (
        f"<section><h2>{n}. {escape(title)}<small>{paper.code}</small></h2>{body}</section>"
        for n, (title, body) in enumerate(parts, start=1)
    )
    return f"<article>{top}{''.join(sections)}</article>"


def _questions(paper: Paper) -> Iterator[tuple[str, str]]:
    for drill, puzzle in paper.puzzles:
        yield drill.title, _beside_its_picture(puzzle)
    for each in paper.own_code:
        room = '<span class="blank">Answer: <u style="width:14em"></u></span>'
        yield "Your own code", _on_code(each, paragraph(each.text) + room)


def _beside_its_picture(puzzle: Puzzle) -> str:
    words = asking(puzzle, is_on_paper=True) + "".join(map(_room_for, puzzle.blanks))
    return _side_by_side(puzzle.scene.picture(), words)


def _side_by_side(picture: str, words: str) -> str:
    return f'<div class="sides">{picture}<div>{words}</div></div>'


def _room_for(blank: Blank) -> str:
    room = " ".join(f"☐&nbsp;{escape(each)}&emsp;" for each in blank.choices) or "<u></u>"
    return f'<span class="blank">{escape(blank.label)}: {room}</span>'


def _on_code(question: CodeQuestion, words: str) -> str:
    own, *helpers = question.code or [""]
    code = code_html([own]) + (paragraph("It uses:") + code_html(helpers) if helpers else "")
    return _side_by_side(picture_of(question.board), code + words)


def _workings(paper: Paper) -> Iterator[tuple[str, str]]:
    for drill, puzzle in paper.puzzles:
        yield drill.title, sentence(puzzle.text) + worked(puzzle)
    for each in paper.own_code:
        steps = paragraph("; ".join(each.steps) + ".") + paragraph(
            f"So it holds {each.answer}.", True
        )
        yield "Your own code", _on_code(each, paragraph(each.text) + steps)


def _key(papers: Sequence[Paper], seed: int, has_hand_ins: bool) -> str:
    titles = [drill.name for drill, _ in papers[0].puzzles] + ["own code"] * ASKED * has_hand_ins
    rows = []
    for paper in papers:
        answers = [in_short(puzzle) for _, puzzle in paper.puzzles]
        answers += [each.answer for each in paper.own_code]
        rows.append(
            [paper.student, paper.code, *answers, *["not asked"] * (len(titles) - len(answers))]
        )
    headings = ["Student", "Paper", *(f"{n}. {title}" for n, title in enumerate(titles, start=1))]
    return (
        "<style>@page { size: landscape; } body { max-width: none; }</style><h1>The key</h1>"
        + paragraph(f"Seed {seed}. A square is (row, column), and a leaf is known by its number.")
        + f'<div class="key">{table(headings, rows)}</div>'
    )
