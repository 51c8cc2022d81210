"""The strategy card, held to the hints at positions that the engine has played to."""

import re
from collections import Counter, defaultdict
from functools import cache
from random import Random

import pytest
from house_rules import CASES, house_rules

from dicesports.analysis.best_play.solution import solve_of
from dicesports.analysis.sport import Analysis
from dicesports.analysis.strategy_card import Line, card_job, holds, strategy_card
from dicesports.analysis.strategy_sample import Subject, visits
from dicesports.analysis.winning import evaluator
from dicesports.core import match
from dicesports.core.match import options, start, table_in_play
from dicesports.rulefile.loading import from_text, load


def line_for(card, rules, position):
    """The line that a player would follow here. With none, it is the first option."""
    words, offered = Analysis.of(rules.sport).strategy_words(rules), options(rules, position)
    subject = Subject(words.stage(position), *position.choice[:2])
    readings = words.readings(position, position.lead)
    for line in (line for each in card.advice if each.subject == subject for line in each.lines):
        if line.option in offered and all(holds(c, readings[c.gauge]) for c in line.clues):
            return line
    return Line(offered[0])


def hinted(rules, games):
    """Each choice in seeded games of best play, with its hint."""
    hint = cache(evaluator(rules).options)
    for seed in range(games):
        dice, position = Random(seed), start(rules)
        while not position.result:
            if position.choice:
                yield position, (chances := hint(position))
                move = max(chances, key=chances.get)
            else:
                cup = table_in_play(rules, position).cup
                move = cup.throw(dice.randrange(cup.ways))
            position = match.step(rules, position, move)[0]


@pytest.mark.parametrize(
    ("name", "settings", "games", "share"),
    [
        ("cricket-captain", {"overs": 4, "wickets": 3}, 60, 0.3),
        ("baseball-manager", {"innings": 1}, 150, 0.3),
    ],
)
def test_each_line_gives_away_less_than_any_other_option(name, settings, games, share):
    rules = load(name, settings)
    card, lost, by_default = strategy_card(rules), defaultdict(Counter), 0.0
    for position, chances in hinted(rules, games):
        line, best = line_for(card, rules, position), max(chances.values())
        by_default += best - chances[options(rules, position)[0]]
        for option in {*chances, *lost[line]}:
            lost[line][option] += best - chances.get(option, chances[line.option])
    assert len(lost) >= 4
    for line, costs in lost.items():
        assert costs[line.option] <= min(costs.values()) + 0.02, line
    assert sum(costs[line.option] for line, costs in lost.items()) < share * by_default


def test_a_line_means_what_it_says():
    rules = load("cricket-captain", {"overs": 4, "wickets": 3})
    card, read = strategy_card(rules), 0
    said = {
        (each.subject.stage, line): words
        for each in card.advice
        for line, (_, words) in zip(each.lines, each.words, strict=True)
    }
    for position, _ in hinted(rules, 20):
        if position.need and position.mover == position.batting:
            words = said["Chasing", line_for(card, rules, position)]
            rate = position.need / ((24 - position.situation.balls) / 6)
            for bound, runs in re.findall(r"(more than|at most) (\d+) runs an over", words):
                assert (rate > int(runs)) == (bound == "more than")
                read += 1
    assert read > 20


def test_best_play_steals_bunts_and_walks_as_often_as_the_reference_says():
    rules, taken = load("baseball-manager"), Counter()
    for visit in visits(rules, solve_of(rules).wait()):
        for times, best in zip(visit.times, visit.costs.argmin(axis=0), strict=True):
            taken[options(rules, visit.position)[best]] += times
    assert [round(taken[each], 2) for each in ("steal", "bunt", "walk")] == [1.35, 0.24, 0.05]
    lines = {line.option for each in strategy_card(rules).advice for line in each.lines}
    assert lines == {"swing", "steal", "bunt", "pitch", "walk"}


def test_the_card_follows_the_tables():
    safe = 'extends = "cricket-captain"\n'
    safe += "".join(f'[tables."{field} slog"]\n"1-6" = "6 runs"\n' for field in ("deep", "close"))
    card = strategy_card(from_text(safe + "[settings]\novers = 1", "safe"))
    batting = [each.words for each in card.advice if not each.subject.fielding]
    assert batting and all(words == [("Slog", "every time.")] for words in batting)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.usefixtures("solves_kept")
def test_any_rules_have_a_card_that_can_be_followed(case):
    rules = house_rules(case)
    card = strategy_card(rules)
    assert card.note and all(rest.endswith(".") for each in card.advice for _, rest in each.words)
    for position, chances in hinted(rules, 2):
        assert line_for(card, rules, position).option in chances


def test_it_is_made_once_in_short_steps():
    rules = load("cricket-captain", {"overs": 1, "wickets": 2})
    assert card_job(rules) is card_job(rules) and not card_job(rules).done
    shares = list(card_job(rules).steps())
    assert card_job(rules).result() is strategy_card(rules)
    assert len(shares) > 10 and shares == pytest.approx(sorted(shares))


def test_rules_too_big_to_solve_get_a_note(run):
    found = run("rules owzthat --set innings=2 --set follow_on=100 --json").json
    assert found["strategy"]["lines"] == [] and "too big to solve" in found["strategy"]["note"]


def test_the_leaders_enforce_the_follow_on_and_a_bowler_is_bowled():
    words = Analysis.of("cricket").strategy_words(load("cricket-test", {"follow_on": 1}))
    assert words.option_words("follow-on") == "enforce the follow-on"
    assert words.option_words("bowler=7") == "bowl No. 7"
    assert words.phrase("overs", None, 1, False) == "in the last over"
