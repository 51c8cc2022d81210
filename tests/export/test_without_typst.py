"""Where typst has no build, only PDFs are missing."""

import subprocess
import sys

import pytest
from web.harness import Site

WORDS = "PDFs need the typst package"


@pytest.fixture(autouse=True)
def no_typst(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)


def test_the_commands_and_the_web_table_load():
    script = (
        "import sys; sys.modules['typst'] = None;"
        "import dicesports.web.app, dicesports.export.paper.scorecard, dicesports.cli.main"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("line", ["sheet cricket", "export 1 --format pdf"])
def test_the_terminal_says_why_there_is_no_pdf(run, tmp_path, line):
    run("score cricket --save", typed="4 4 5")
    ran = run(line, "-o", "out.pdf")
    assert ran.status == 2 and WORDS in " ".join(ran.err.split())
    assert not (tmp_path / "out.pdf").exists()


def test_the_web_table_says_so_too_and_gives_the_other_formats(run):
    run("score cricket --save", typed="4 4 5")
    site = Site()
    try:
        client = site.client()
        for path in ("/print/sheet?game=cricket", "/games/1/downloads/pdf"):
            page = client.get(path)
            assert page.status_code == 400 and WORDS in page.text
        assert client.get("/games/1/downloads/csv").status_code == 200
    finally:
        site.close()
