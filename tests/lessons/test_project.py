"""The links and the reference."""

import importlib
import re

import pytest

from tests.lessons import LESSONS, ROOT, cells

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
