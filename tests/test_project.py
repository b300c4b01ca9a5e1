"""The layers, the links and the reference."""

import ast
import importlib
import re

import pytest

from tests.lessons import LESSONS, ROOT, cells

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LAYERS = {
    **dict.fromkeys(["analysis", "markup", "palette", "svg", "tournament", "tracing", "trees"], 1),
    **dict.fromkeys(["plots", "matplotlib"], 2),
    **dict.fromkeys(["exercises", "launcher", "server", "widgets", "ipywidgets", "IPython"], 3),
}


def test_imports_point_down():
    package = ROOT / "tictactoe"
    for path in package.rglob("*.py"):
        parts = path.relative_to(package).with_suffix("").parts
        # Only the top level: a board and a record display themselves through a late import.
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.Import):
                target = node.names[0].name
            elif isinstance(node, ast.ImportFrom) and node.level in (0, len(parts)):
                target = node.module or node.names[0].name
            else:
                continue
            assert LAYERS.get(target.split(".")[0], 0) <= LAYERS.get(parts[0], 0), (path, target)


def text_of(path):
    if path.suffix == ".ipynb":
        return "\n".join(cell.source for cell in cells(path, "markdown"))
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES + LESSONS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!http)([^) ]+)\)", text_of(path)):
        name, _, anchor = target.partition("#")
        page = path.parent / name if name else path
        assert page.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(page), flags=re.M)
            slugs = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in (slugs if page.suffix == ".ipynb" else map(str.lower, slugs)), target


@pytest.mark.parametrize("module", ["", ".widgets", ".plots", ".exercises"])
def test_the_reference_lists_every_public_name(module):
    reference = text_of(ROOT / "docs/reference.md")
    for name in importlib.import_module(f"tictactoe{module}").__all__:
        assert re.search(rf"`{name}\b", reference), name
