"""Games and positions whose answers were worked out apart from this program."""

import json
import re
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
# The twenty-over solve is shared by the tests in solver/, which hold these cases too.
QUICK = [case for case in CASES if (case["game"], case["verb"]) != ("owzthat", "odds")]


def holds(found, expected, within):
    if isinstance(expected, dict):
        assert expected.keys() <= found.keys()
        for key, value in expected.items():
            holds(found[key], value, within)
    elif isinstance(expected, list):
        for one, other in zip(found, expected, strict=True):
            holds(one, other, within)
    else:
        assert found == (pytest.approx(expected, abs=within) if within else expected)


@pytest.mark.parametrize("case", QUICK, ids=lambda case: case["name"])
def test_case(run, case, tmp_path):
    if "rules" in case:
        (tmp_path / case["game"]).write_text(case["rules"], encoding="utf-8")
    settings = [f"--set={key}={value}" for key, value in case["set"].items()]
    after = ["--after", "-"] if case["verb"] == "odds" else []
    ran = run(f"{case['verb']} {case['game']} --json", *settings, *after, typed=case["rolls"])
    assert ran.status == case.get("status", 0)
    if ran.status:
        assert not ran.out and re.match(r"Line \d|settings: ", ran.err)
    else:
        holds(ran.json, case["expect"], case.get("within"))
