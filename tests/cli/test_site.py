"""What `site` says when it can't build. tests/web/test_phone.py tries what it builds."""

import shutil
from pathlib import Path

from dicesports.hosts.browser.site import runtime


def test_it_says_that_node_is_missing(run, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    ran = run("site -o public")
    assert (ran.status, "needs Node.js" in ran.err, Path("public").exists()) == (2, True, False)


def test_it_never_writes_over_another_site(run):
    Path("public").mkdir()
    Path("public/index.html").write_text("mine")
    assert "is not a dicesports site" in run("site -o public").err
    assert Path("public/index.html").read_text() == "mine"


def test_a_runtime_with_the_wrong_hash_is_refused(run, monkeypatch, home):
    monkeypatch.setattr(runtime, "run", lambda command, _: Path(command[-1], "x").write_text("?"))
    assert "its hash differs" in run("site -o public").err
    assert not Path("public").exists() and not list(home.rglob("pyodide*"))
