"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re
import shlex
import tomllib
from pathlib import Path

import jsonschema
import pytest

from dicesports import games

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SCHEMA = json.loads((ROOT / "src/dicesports/rulefile/schema.json").read_text(encoding="utf-8"))


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def commands(page):
    """Each as what is piped in and its arguments. A server would never return."""
    lines = "".join(blocks(page, "sh"))
    found = re.findall(r'^(?:echo "(.*)" \| )?dicesports (?!serve)(.*)', lines, re.MULTILINE)
    return [(typed, shlex.split(line, comments=True)) for typed, line in found]


def rules_files(page):
    return {block.split()[1]: block for block in blocks(page, "toml")}


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_a_pages_commands_run_in_order(page, run):
    run("play cricket --computer both --seed 1")
    for name, block in rules_files(page).items():
        Path(name).write_text(block, encoding="utf-8")
    for typed, arguments in commands(page):
        ran = run("", *arguments, typed=typed)
        assert (ran.status, bool(ran.out)) == (0, True), (arguments, ran.err)


@pytest.mark.parametrize("name", rules_files("docs/house-rules.md"))
def test_each_rules_file_fits_the_schema_and_plays(name, run):
    block = rules_files("docs/house-rules.md")[name]
    jsonschema.validate(tomllib.loads(block), SCHEMA)
    Path(name).write_text(block, encoding="utf-8")
    assert run(f"play {name} --computer both --seed 1 --json").json["finished"]


def test_the_rules_files_score_what_they_should(run):
    for name, block in rules_files("docs/house-rules.md").items():
        Path(name).write_text(block, encoding="utf-8")
    # Ten wickets, times the runs on a die's faces, over the faces that are out.
    for game, mean in (
        ("sixes.toml", 10 * 16),
        ("windows.toml --set over_the_fence=six-and-out", 10 * 16 / 2),
        ("spinner.toml", 10 * (14 + 6 / 36) / (18 / 36)),
    ):
        assert run(f"odds {game} --json").json["innings_mean"] == pytest.approx(mean)
    # A triple and a chopper score one; a double and a long single, another.
    assert run("score sandlot.toml --json", typed="6/6 2/4 1/2 1/3").json["totals"] == [2, 0]


def test_the_python_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), False, encoding="utf-8")
    assert tried and not failed


def test_every_game_is_listed():
    assert [name for name in games() if f"| `{name}` |" not in text("docs/games.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in text("README.md")
    for file, heading in re.findall(r'(?:\]\(|src=")([^)"#]+)(?:#([\w-]+))?', text(page)):
        assert (page.parent / file).exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", text(page.parent / file), re.MULTILINE)
            assert heading in [each.lower().replace(" ", "-") for each in headings]
