"""Small pieces of HTML. Arguments called `text` are escaped here; the rest are HTML already.

Styles are inline, because JupyterLab strips <style> from a notebook that is not yet trusted.
"""

import html
from collections.abc import Container, Iterable, Mapping, Sequence

from .palette import GRID, INK, ORANGE, PAPER, YELLOW_TINT

_CELL = "padding:3px 10px;text-align:left;line-height:1.4;font-size:14px"


def escape(text: str) -> str:
    """Keep text as text. The spans stop MathJax from pairing up $...$ or \\(...\\)."""
    text = html.escape(text, quote=False)
    return text.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def paragraph(text: str, bold: bool = False) -> str:
    """Plain text, in which `backticks` mark code."""
    pieces = [escape(piece) for piece in text.split("`")]
    if len(pieces) % 2 == 0:  # unpaired, so they are not ours
        pieces = ["`".join(pieces)]
    body = "".join(f"<code>{p}</code>" if n % 2 else p for n, p in enumerate(pieces))
    weight = ";font-weight:bold" if bold else ""
    return f'<div style="line-height:1.45;font-size:15px;margin:3px 0{weight}">{body}</div>'


def note(body: str, colour: str = GRID) -> str:
    """A block with a coloured edge."""
    return f'<div style="border-left:4px solid {colour};padding:2px 12px;margin:4px 0">{body}</div>'


def warning(text: str) -> str:
    return note(paragraph(text), ORANGE)


def beside(*blocks: str) -> str:
    """Blocks in a row, which wraps when it runs out of room."""
    style = "display:inline-block;vertical-align:top;margin-bottom:4px;max-width:100%"
    gap = '<span style="display:inline-block;width:12px"></span>'
    return "<div>" + gap.join(f'<div style="{style}">{block}</div>' for block in blocks) + "</div>"


def listing(
    texts: Sequence[str], marked: Container[int] = (), size: float = 12, numbers: Sequence[int] = ()
) -> str:
    """Lines of source code, perhaps with their numbers. `marked` counts from 0."""
    lines = []
    for number, text in enumerate(texts):
        edge, tint = (INK, YELLOW_TINT) if number in marked else (PAPER, PAPER)
        look = f"border-left:4px solid {edge};background-color:{tint}"
        label = f"{numbers[number]:>{len(str(numbers[-1]))}} " if numbers else ""
        hang = 0.6 * (
            len(label) + len(text) - len(text.lstrip()) + 8
        )  # so that a wrapped line stays set in
        look += f";padding-left:{hang + 0.3:.1f}em;text-indent:-{hang:.1f}em"
        grey = label and f'<span style="color:#59636e">{label}</span>'
        lines.append(f'<div style="white-space:pre-wrap;{look}">{grey}{escape(text) or " "}</div>')
    style = f"font-family:monospace;font-size:{size}px;line-height:1.45;padding:5px 2px;color:{INK}"
    frame = f"background-color:{PAPER};border:1px solid {GRID}"
    return f'<div class="ttt-code" style="{style};{frame}">{"".join(lines)}</div>'


def excerpt(texts: Mapping[int, str], current: Container[int], most: int = 18) -> str:
    """A function, given by line number, with the current lines marked. A long one is cut to fit."""
    if not texts:
        return paragraph("The source of this function is not available.")
    marked = [n for n, number in enumerate(texts) if number in current]
    top = max(0, min(min(marked, default=len(texts)) - most // 2, len(texts) - most))
    shown = list(texts.items())[top : top + most]
    return listing(
        [text for _, text in shown], [n - top for n in marked], numbers=[n for n, _ in shown]
    )


def call_stack(texts: Sequence[str], most: int = 10) -> str:
    """The calls that have started and not yet returned, each set in from the one that made it."""
    shown = list(texts)
    if len(shown) > most:
        shown[1 : 2 - most] = [f"… {len(shown) + 1 - most} more …"]
    stairs = listing([" " * n + text for n, text in enumerate(shown)], [len(shown) - 1])
    return paragraph("Open calls. Each waits for the one below it:") + stairs


def table(heading_texts: Sequence[str], row_texts: Iterable[Sequence[object]]) -> str:
    head = "".join(f'<th style="{_CELL}">{escape(text)}</th>' for text in heading_texts)
    rows = [
        "<tr>" + "".join(f'<td style="{_CELL}">{escape(str(text))}</td>' for text in row) + "</tr>"
        for row in row_texts
    ]
    body = f"<thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody>"
    return f'<table style="border-collapse:collapse;margin:4px 0">{body}</table>'
