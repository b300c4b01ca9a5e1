"""Python's start: from an ordinary server, and when something goes wrong."""

import os
import shutil
import socket
import subprocess
import time
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.lab import FLAGS, PANEL
from tests.site.actions import in_front, notice, press, solve_lesson_00, stored, wait_for_source
from tests.site.host import LESSON, SUB_PATH, Learner

pytestmark = pytest.mark.site

NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    server {{ listen 127.0.0.1:{port}; root "{root}"; }}
}}"""


@pytest.fixture
def nginx(site, tmp_path):
    """The port of an nginx with its system's own table of file types."""
    if not (program := shutil.which("nginx") or shutil.which("/usr/sbin/nginx")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no nginx")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, root=site.folder.parents[1]))
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        while not (tmp_path / "nginx.pid").exists() and server.poll() is None:
            time.sleep(0.05)
        yield port
        server.terminate()


def test_the_site_works_from_a_stock_nginx_over_plain_http(nginx, playwright, tmp_path):
    # By a name, as in a school: a browser gives 127.0.0.1 rights that only https has elsewhere.
    flags = [flag.replace("=MAP", "=MAP school.test 127.0.0.1, MAP") for flag in FLAGS]
    address = f"http://school.test:{nginx}/{SUB_PATH}/"
    with Learner(playwright, tmp_path / "profile", address, flags) as learner:
        page = learner.sign_in("Ann Lee")
        page.get_by_role("link", name="Start as Ann Lee").click()
        assert not page.evaluate("isSecureContext")
        solve_lesson_00(notebook := in_front(page))
        assert notebook.errors() == []
        page.reload()
        wait_for_source(page, "# café")


def run_first_cell(learner):
    page = learner.visit(f"lab/index.html?path={quote(LESSON)}")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    return page


@pytest.mark.parametrize(
    ("file", "status", "cause"),
    [
        ("python/course-", 404, "The server answered 404 for course-"),
        ("python/pyodide-", 200, "Something else arrived in place of pyodide-"),
        ("vendor/pyodide.asm.js", 503, "One of its scripts did not arrive"),
    ],
)
def test_a_file_that_does_not_arrive_is_named_and_can_be_tried_again(
    new_browser, site, file, status, cause
):
    site.faults.append((file, status))
    page = run_first_cell(new_browser())
    expect(notice(page)).to_contain_text(f"Python could not load. {cause}")
    expect(notice(page)).not_to_contain_text("Python is loading")
    site.faults.clear()
    press(page, "Try again")
    page.get_by_role("button", name="row 0, column 0: empty").click()
    expect(page.get_by_text("O played (1, 1)")).to_be_visible()


def test_a_board_needs_no_matplotlib_and_a_figure_says_that_it_is_missing(new_browser, site):
    site.faults.append(("python/numpy-", 404))
    notebook = in_front(run_first_cell(new_browser()))
    notebook.page.get_by_role("button", name="row 0, column 0: empty").click()
    notebook.run(cell := notebook.cell("decision_ladder("))
    expect(cell).to_contain_text("did not arrive. Check your connection")
    site.faults.clear()
    notebook.run(cell)
    expect(cell.locator("img")).to_be_visible()


def test_a_browser_without_webassembly_is_told_so(new_browser):
    learner = new_browser()
    learner.browser.add_init_script("delete window.WebAssembly")
    expect(notice(run_first_cell(learner))).to_contain_text("WebAssembly switched off")


def test_five_lessons_leave_three_pythons_and_share_no_names(new_browser):
    notebook = new_browser().open()
    page = notebook.page
    solve_lesson_00(notebook)
    for path in ("01-the-board", "02-direction-vectors", "03-the-win-check", "blank"):
        notebook.command("docmanager:open", path=f"{path}.ipynb")
        page.wait_for_function(f"{PANEL}.context.path === '{path}.ipynb'")
        notebook = in_front(page)
    notebook.set_source(cell := notebook.cell(""), "%pip install numpy\nprint('my_move' in dir())")
    notebook.run(cell)
    expect(cell).to_contain_text("Nothing can be installed")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("False")
    expect(page.locator(".jp-NotebookPanel")).to_have_count(2)
    assert len(page.workers) <= 3
    assert "# café" in stored(page, LESSON)
