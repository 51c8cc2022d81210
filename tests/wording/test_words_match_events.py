"""Whatever is said of a move is checked against its events, over many random games."""

import re
from collections import Counter

import pytest
from house_rules import CASES, house_rules
from seeded import play, rules_of

from dicesports.core.events import InningsEnded, Referred
from dicesports.core.game import Game
from dicesports.core.teams import Team
from dicesports.errors import DiceSportsError, RulesError
from dicesports.play.new_game import begin, begin_rematch, new_transcript
from dicesports.rulefile.loading import from_mapping
from dicesports.sports.baseball.engine.plays import BATTER, HITS, HOME, OUT, Played
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.views.frames import frame
from dicesports.wording import narrator
from dicesports.wording.narrator import headline

GAMES = {
    "everything-cricket": {"overs": 2, "wickets": 2, "free_hit": "yes", "head_start_second": 3},
    "cricket-test": {"wickets": 1, "follow_on": 3, "match_overs": 6, "head_start_first": 2},
    "cricket-cards": {"overs": 2},
    "everything-baseball": {"innings": 1, "head_start_first": 1},
    "everything-managed": {"innings": 1},
    "baseball-even-odd": {"innings": 2},
    "baseball-cards": {"innings": 1},
}
BASES = {"first": 1, "second": 2, "third": 3, "home": HOME}
NUMBERS = {"One": 1, "Two": 2}
GROUNDERS = ("ground out", "fielder's choice", "sacrifice bunt")


def told(rules, seed):
    """Each step of a random game, with the game just after it and all that was said."""
    sides = ("Asha", "Ben") if "cards" not in rules.document else ()
    teams = [Team(name, tuple(f"{name[0]}{n}" for n in range(rules.players))) for name in sides]
    game = Game(rules, teams)
    for move in play(rules, seed, teams, keep_book=False).log:
        step = game.play(move)
        shown = frame(game, step, whole=False)
        yield game, step, " ".join([shown["text"], *shown["after"]]), " ".join(shown["why"])


def check_turns(game, step, call, why):
    after, names = step.after, [team.name for team in game.teams]
    for name in re.findall(r"turn of (.+?) to bat", why):
        assert name == names[after.batting]
        assert "follow-on" not in game.options
    assert ("teams swap" in why) <= (after.batting != step.before.batting)
    for name, runs in re.findall(r"\.([^.]+) (?:will need|must score) (\d+)", f".{call}. {why}"):
        side = names.index(name.strip())
        assert after.totals[side] + int(runs) == after.totals[1 - side] + 1
    if "scores are level" in f"{call} {why}".lower() or "All tied up" in call:
        assert after.totals[0] == after.totals[1]


def check_result(game):
    result, words = game.position.result, headline(game)
    high, low = sorted(game.position.totals, reverse=True)
    if result.winner is None:
        assert words == "Match drawn" or high == low
    elif result.by != "tiebreak":
        assert words.startswith(game.teams[game.position.totals.index(high)].name)
        assert re.search(rf"\b{high - low} runs?\b|\b{high}-{low}\b|wickets?$", words)


def check_ball(game, step, ball, call, why, seen):
    team, ended = game.teams[step.before.batting], step.event(InningsEnded)
    assert bool(re.search(r"(OUT|BOWLED|CAUGHT|LBW|STUMPED|WICKETS?)!", call)) == bool(ball.out)
    assert ("FOUR!" in call, "SIX!" in call) == (ball.play.runs == 4, ball.play.runs == 6)
    for words in (call, why):
        assert ("bowled again" in words) == (not ball.play.legal and not ended)
    for place in ball.out:
        assert team.player(place) in call
        assert team.player(place) in why
    if ball.play.wickets and not ball.out:
        seen["a wicket that doesn't count"] += 1
        assert re.search("is not out|nobody is out", why)
    for name in re.findall(r"(\w+) faces the next ball", why) if team.name == "Asha" else ():
        assert name == team.player(step.after.situation.striker)
    assert not (ended and re.search("next (ball|over|batter)", why))
    seen["an innings ended by an extra"] += bool(ended and not ball.play.legal)


def check_play(game, step, played, call, why, seen):
    ends = dict(played.runners)
    bases = sum(1 << (start - 1) for start in ends if start != BATTER)
    rolled = played.play.case(bases, played.outs_before).kind
    assert len(re.findall(r"\b(scores|steals home|to score|inside-the-park)\b", call)) == (
        played.runs - (ends.get(BATTER) == HOME)
    )
    for count in re.findall(r"(One|Two) out\.", call):
        assert NUMBERS[count] == played.outs_before + played.outs
    moves = re.findall(r"(was forced|had time to run) from (\w+) (?:to )?(\w+)", why)
    for how, start, end in moves:
        assert ends[BASES[start]] == BASES[end]
        if rolled in GROUNDERS and BASES[end] == BASES[start] + 1:
            # Rule 5.09(b)(6): a runner is forced when the batter runs and no base behind is free.
            assert (how == "was forced") == (set(range(BASES[start])) <= set(ends))
            seen[f"{how} on a {rolled}"] += 1
    if ends.get(BATTER, OUT) == OUT and rolled not in GROUNDERS:
        assert "forced" not in why
    if rolled in HITS and played.kind != rolled:
        seen["a hit cut short"] += 1
        assert f"goes down as a {played.kind}" in call
        assert "gets only that many bases" in why
    assert played.outs or not re.search(r"\b(is out|put out,|is thrown out)\b", f"{call} {why}")
    assert ("walk-off" in call) <= played.walk_off
    assert ("turn is over" in why) <= played.retires_side


def check_review(game):
    """A review tells every play once, with the runs and the wickets that it brought."""
    steps = list(game.steps())
    by_end = {each.end: each.what for each in narrator.plays(game, steps)}
    for end, step in enumerate(steps, 1):
        assert narrator.when(game, step.before)
        if ball := step.event(Delivery):
            dismissed = re.search(
                r" (is|are) (out|bowled|caught|lbw|stumped|run|hit)\b", by_end[end]
            )
            assert bool(dismissed) == bool(ball.out)
            for runs in re.findall(r"(\d+) runs?", by_end[end]):
                assert int(runs) == sum(step.after.totals) - sum(step.before.totals)
        elif played := step.event(Played):
            assert ("hits a home run" in by_end[end]) <= (played.kind == "home run")
            assert by_end[end].count(" scores") <= played.runs


def check_games(rules, count):
    seen = Counter()
    for seed in range(count):
        for game, step, call, why in told(rules, seed):
            try:
                check_turns(game, step, call, why)
                if ball := step.event(Delivery):
                    check_ball(game, step, ball, call, why, seen)
                elif played := step.event(Played):
                    check_play(game, step, played, call, why, seen)
                elif referred := step.event(Referred):
                    assert ("bowler's own card" in why) <= (referred.table == "bowler")
            except AssertionError as failure:
                raise AssertionError(f"Seed {seed}: {step.events}\n{call}\n{why}") from failure
            seen["a follow-on"] += "follow-on" in game.options
        check_result(game)
        check_review(game)
    return set(+seen)


MUST_COME_UP = {
    "everything-cricket": {"a wicket that doesn't count", "an innings ended by an extra"},
    "cricket-test": {"a follow-on"},
    "everything-baseball": {"a hit cut short", "was forced on a sacrifice bunt"},
}


@pytest.mark.parametrize("name", GAMES)
def test_in_games_with_every_kind_of_play(name):
    wanted = MUST_COME_UP.get(name, set())
    assert check_games(rules_of(name, **GAMES[name]), 120 if wanted else 20) >= wanted


@pytest.mark.parametrize("name", CASES)
def test_under_house_rules(name):
    check_games(house_rules(name), 8)


def test_a_child_who_keeps_score_counts_on_from_the_head_start():
    game = Game(rules_of("cricket-test", wickets=1, head_start_first=20))
    sums = [frame(game, game.play((face,)))["sum"] for face in (4, 2, 5, 3, 5, 1)]
    asked = [(each["had"], each["added"]) for each in sums if each]
    assert asked == [(20, 4), (24, 2), (0, 3), (0, 1)]


@pytest.mark.parametrize("innings", [1, 3])
def test_a_follow_on_needs_two_innings_but_a_stored_game_with_one_opens(store, innings):
    settings = {"innings": innings, "follow_on": 5}
    with pytest.raises(RulesError, match=f"follow_on needs innings to be 2, not {innings}"):
        rules_of("cricket", **settings)
    stored = new_transcript(from_mapping({"extends": "cricket", "settings": settings}))
    with pytest.raises(DiceSportsError, match="follow_on needs innings"):
        begin(store, stored)
    game_id = store.add(stored, stored.replay())
    assert store.load(game_id).game.rules.settings["follow_on"] == 5
    assert begin_rematch(store, game_id) == game_id + 1
