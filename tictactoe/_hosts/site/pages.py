"""Write the course's scripts into the site, and the pages that start them."""

import hashlib
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..._pyodide.tools import npm_packages
from ..server import PAGE

NPM = {"fflate": "0.8.4", "idb": "8.0.4", "@noble/ciphers": "2.5.0", "@noble/hashes": "2.5.1"}
# A hand-in's worker inherits this. `data:` is how it is given its scripts.
_FRAME = """<!DOCTYPE html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy"
content="default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:">
<script type="module">{}</script>"""
_ELSEWHERE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>The desk</title>
<p style="font: 18px system-ui; margin: 3em">The desk is open in another tab.
<a href=".">Open it here instead</a>.</p></html>"""
_HANDOUTS = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Handouts</title>
<body style="font: 18px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto">
<h1>Handouts</h1><p>Open one, and print it from the browser.</p><ul>{}</ul></body></html>"""
_LITES_OWN_START = re.compile(r"<script>\s*\(async function.*?</script>", re.DOTALL)


def write_scripts(pyodide: Path, kernel_worker: Path, site: Path) -> dict[str, Any]:
    """Give the part of the manifest that page/loader.js reads."""
    npm = npm_packages("the page's libraries", NPM)
    ours = [path for path in PAGE.rglob("*") if path.suffix in (".js", ".css")]
    sources = {path.relative_to(PAGE).as_posix(): path for path in ours} | {
        "vendor/fflate.js": npm / "fflate/esm/browser.js",
        "vendor/fflate.txt": npm / "fflate/LICENSE",
        "vendor/idb.js": npm / "idb/build/index.js",
        "vendor/idb.txt": npm / "idb/LICENSE",
        "vendor/kernel.js": kernel_worker,
        # Not every server knows the ending .mjs.
        "vendor/pyodide.js": pyodide / "pyodide.mjs",
        "vendor/pyodide.asm.js": pyodide / "pyodide.asm.mjs",
    }
    for name in ("ciphers", "hashes"):
        package = npm / "@noble" / name
        sources |= {f"vendor/{name}/{path.name}": path for path in package.glob("*.js")}
        sources[f"vendor/{name}.txt"] = package / "LICENSE"
    files = {name: path.read_bytes() for name, path in sorted(sources.items())}
    files["desk/frame.html"] = _FRAME.format(files.pop("desk/frame.js").decode()).encode()
    # Under a new name, a browser cannot mix new scripts with those that it has kept.
    folder = f"scripts-{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"
    for name, content in files.items():
        (site / folder / name).parent.mkdir(parents=True, exist_ok=True)
        (site / folder / name).write_bytes(content)
    return {
        "scripts": folder,
        "preload": [name for name in files if name.startswith(("site/", "work/"))],
    }


def write_pages(site: Path) -> None:
    loader = (PAGE / "loader.js").read_text(encoding="utf-8")

    def script(start: str, style: str, root: str) -> str:
        data = f'data-start="{start}" data-style="{style}" data-root="{root}"'
        return f'<script type="module" {data}>{loader}</script>'

    front = Path(__file__).with_name("front.html").read_text(encoding="utf-8")
    front = front.replace("</head>", f"{script('site/front_page', 'notices', '.')}</head>")
    (site / "index.html").write_text(front, encoding="utf-8")
    checksum = b64encode(hashlib.sha256(loader.encode()).digest()).decode()
    desk = Path(__file__).with_name("desk.html").read_text(encoding="utf-8")
    desk = desk.replace("LOADER", f"sha256-{checksum}")
    desk = desk.replace("</head>", f"{script('desk/main', 'desk/desk', '..')}</head>")
    (site / "teacher").mkdir()
    (site / "teacher/index.html").write_text(desk, encoding="utf-8")
    (site / "teacher/elsewhere.html").write_text(_ELSEWHERE, encoding="utf-8")
    # Ours starts JupyterLite, once it is sure that work will be stored in the right place.
    lab = site / "lab" / "index.html"
    before, after = _LITES_OWN_START.split(lab.read_text(encoding="utf-8"))
    lab.write_text(before + script("site/lesson_page", "custom", "..") + after, encoding="utf-8")


def write_index(handouts: list[Path], folder: Path) -> None:
    links = (f'<li><a href="{quote(page.name)}">{escape(page.stem)}</a></li>' for page in handouts)
    (folder / "index.html").write_text(_HANDOUTS.format("".join(links)), encoding="utf-8")
