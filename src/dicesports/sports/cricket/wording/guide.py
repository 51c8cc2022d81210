"""How to play a game of cricket, and its words for a play, a condition and a risk."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from dicesports import limits
from dicesports.core.match import follows_tables
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.core.tables import CHART, RollAgain
from dicesports.sports.cricket.engine.events import CricketPlay
from dicesports.sports.cricket.engine.rules import MOST_OVERS, Batter, CricketRules
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.sport import Cricket
from dicesports.sports.cricket.wording.terms import CRICKET, meanings, over_length
from dicesports.text import listed, ordinal, plural, sentence
from dicesports.wording.guide import (
    Asked,
    Guide,
    Point,
    RosterWords,
    glossary,
    how_often,
    matchup,
    numbers,
    places_by,
    ruling,
    who_bats_first,
)
from dicesports.wording.phrases import TIEBREAK_LENGTH, spelt

if TYPE_CHECKING:
    from dicesports.sports.cricket.wording.lesson import CricketLesson


class CricketGuide(Guide[Cricket]):
    roster_words = RosterWords(
        roles=(r"(?i:w/?k|wkt|(?:wicket[ -]?)?keeper|batsman|bowler|all[ -]?rounder|12th man)",),
        summaries=(r"extras( ?[:(].*)?",),
        headings=("batsm[ae]n", "bowlers?", "all[ -]?rounders", "(wicket[ -]?)?keepers?"),
        batting_heads=("batsman", "batsmen", "cricketer"),
        fielding_heads=("bowler", "bowlers"),
    )
    unbatted_win = "by an innings"

    def lesson(self) -> "CricketLesson":
        from dicesports.sports.cricket.wording.lesson import CricketLesson

        return CricketLesson(self.rules)

    def aim(self) -> Iterator[Point]:
        yield from super().aim()
        yield Point(
            "The sides take turns: one bats, and the other bowls and fields.", fine_print=True
        )

    def playing(self) -> dict[str, Iterable[Point]]:
        rules = self.rules
        return {"Batting": _batting(rules), "Lives": _lives(rules), "Bowling": _bowling(rules)}

    def winning(self) -> Iterator[Point]:
        yield from super().winning()
        yield from _time(self.rules)

    def tiebreak(self) -> Iterator[Point]:
        yield Point(
            f"Level totals at the end go to a tie-break: {TIEBREAK_LENGTH} each, with no wickets."
        )
        tables = len(self.rules.tables) > 1 and follows_tables(self.rules)
        dice = "the tables, where a wicket" if tables else "the chart, where a wicket or an appeal"
        yield ruling(
            f"A tie-break keeps the batting order and {dice} scores nothing. Both sides roll all"
            f" {spelt(TIEBREAK_ROLLS)}, and again until they differ. Its runs stay out of the"
            " totals."
        )

    def words(self) -> list[Point]:
        rules, wanted = self.rules, {"run", "innings", "over", "strike"}
        for play in rules.plays:
            if isinstance(play, RollAgain) and play.table != rules.bowlers_card:
                wanted.add("appeal")
            elif isinstance(play, CricketPlay):
                wanted |= {play.name, play.how, f"{play.runs} runs"}
                wanted |= {"extra", play.extra} if play.extra else set()
        rare = {"free hit": _has_free_hits(rules), "retire": rules.retiring}
        wanted |= {word for word, used in rare.items() if used}
        wanted |= {"declare", "draw"} if rules.match_balls else set()
        wanted |= {"follow-on"} if rules.follow_on else set()
        return glossary(meanings(rules), wanted)

    def play_words(self, play: CricketPlay) -> str:
        parts = [plural(play.runs, "run")] if play.runs else []
        if play.extra:
            parts.append(f"{play.extra} ({plural(play.extras, 'extra')})")
        if play.wickets:
            parts.append("both batters out" if play.wickets > 1 else play.how)
        return listed(parts) or ("not out" if play.name == "not out" else "no run")

    def phrases(self, asked: Asked) -> Iterator[str]:
        rules = self.rules
        if innings := asked.get("innings"):
            played = sorted(each for each in innings if each <= rules.innings)
            which = listed(map(ordinal, played), "or") if 0 < len(played) <= 3 else ""
            other = f"innings {numbers(innings, last=limits.INNINGS)}"
            yield f"in a side's {f'{which} innings' if which else other}"
        if overs := asked.get("over"):
            yield f"in over{'s' * (len(overs) > 1)} {numbers(overs, last=MOST_OVERS)}"
        if balls := asked.get("ball"):
            balls = frozenset(each for each in balls if each <= rules.balls_an_over) or balls
            yield f"on ball{'s' * (len(balls) > 1)} {numbers(balls)} of an over"
        if wickets := asked.get("wickets"):
            onwards = len(wickets) > 1 and wickets >= set(range(min(wickets), rules.players - 1))
            fallen = f"{min(wickets)} or more" if onwards else numbers(wickets, "or")
            yield f"with {fallen} wicket{'s' * (wickets != {1})} down"
        roles = {
            "batter": {at: each.role for at, each in enumerate(rules.batters, 1)},
            "bowler": {each.position: each.role for each in rules.bowlers},
        }
        yield from matchup(asked, roles, "on strike", "bowling")

    def risk(
        self, rules: CricketRules, situation: Situation | None, plays: Mapping[CricketPlay, float]
    ) -> list[str]:
        free = situation is not None and situation.free_hit
        out = sum(
            chance
            for play, chance in plays.items()
            if play.wickets and (play.how == "run out" or not free)
        )
        runs = sum(chance * play.total for play, chance in plays.items())
        wicket = f"Out {how_often(out)}" if out else "Can't be out"
        # An appeal has no runs to speak of.
        return [wicket, _runs(runs)] if runs else [wicket]


def _batting(rules: Cricket) -> Iterator[Point]:
    yield from who_bats_first(rules)
    fallen = f"{plural(rules.wickets, 'wicket has', 'wickets have')} fallen"
    if rules.overs:
        fallen += f", or for {plural(rules.overs, 'over')} of {over_length(rules)}"
    yield Point(f"The side batting rolls for each ball and adds up its runs, until {fallen}.")
    if rules.has_cards:
        yield Point(
            "Every player has their own card, and the two shown here are only examples. Look each"
            " roll up on the striker's card. If it sends you to the bowler's card, roll again and"
            " look there."
        )
    for name, positions in places_by(each.table for each in rules.batting_order).items():
        if name != CHART:
            yield Point(f'{_batters(positions)} must use "{rules.tables[name].title}".')
    plays = [play for play in rules.plays if isinstance(play, CricketPlay)]
    ways = dict.fromkeys(play.how for play in plays if play.wickets and play.how != "out")
    yield Point(CRICKET["wicket"], fine_print=len(ways) > 1)
    if len(ways) > 1:
        yield Point(f"{sentence(listed(ways))} each put the batter out: a wicket.")
    extras = {play.extra for play in plays}
    if again := [extra for extra in ("wide", "no-ball") if extra in extras]:
        yield Point(f"A {listed(again, 'or')} adds to the total, and the ball is bowled again.")
    if _has_free_hits(rules):
        yield Point("The ball after a no-ball is a free hit: only a run out can take a wicket.")
        yield ruling(f"If a free hit is a {listed(again, 'or')}, the next ball is one too.")
    yield ruling(
        "Two batters are in at once. Odd runs swap the strike, and so does the end of"
        f" {'an' if rules.balls_an_over == 8 else 'a'} {spelt(rules.balls_an_over)}-ball over."
        " A new batter takes the end of the one who is out.",
        fine_print=rules.batters_alike,
    )
    yield from _retiring(rules)


def _has_free_hits(rules: Cricket) -> bool:
    extras = (play.extra for play in rules.plays if isinstance(play, CricketPlay))
    return rules.free_hits and "no-ball" in extras


def _retires_when(batter: Batter) -> str:
    whens = [f"after facing {plural(batter.balls, 'ball')}"] if batter.balls else []
    whens += [f"on reaching {plural(batter.retires_at, 'run')}"] if batter.retires_at else []
    return listed(whens, "or")


def _retiring(rules: Cricket) -> Iterator[Point]:
    groups = places_by(map(_retires_when, rules.batting_order))
    groups.pop("", None)
    for when, positions in groups.items():
        who = "Every batter" if len(positions) > rules.wickets else _batters(positions)
        yield Point(f"{who} must retire {when}.")
    if groups:
        yield ruling(
            "A batter who retires is not out, and doesn't come back. The innings ends when no pair"
            " is left.",
            fine_print=False,
        )


def _batters(positions: list[int]) -> str:
    return f"Batter{'s' * (len(positions) > 1)} {numbers(positions)}"


def _time(rules: Cricket) -> Iterator[Point]:
    if rules.follow_on:
        yield Point(
            f"If the first side leads by {plural(rules.follow_on, 'run')} or more after an innings"
            " each, it may enforce the follow-on: the other side bats again at once."
        )
    if rules.match_balls:
        yield Point(
            f"The whole match has {plural(rules.match_balls // rules.balls_an_over, 'over')} of"
            f" {over_length(rules)}. If they run out before it is finished, it is a draw."
        )
        yield Point("Before any ball, except in the last innings, the side batting may declare.")
        yield ruling("An over that an innings ends in is used up.", fine_print=False)
        yield ruling("To declare before the first ball is to forfeit the innings.")


def _lives(rules: Cricket) -> Iterator[Point]:
    if not rules.has_lives:
        return
    yield Point(CRICKET["life"])
    batters = {at: each.lives for at, each in enumerate(rules.batting_order, 1)}
    bowlers = {each.position: each.lives for each in rules.bowlers}
    for job, lives in (("batting", batters), ("bowling", bowlers)):
        groups = []
        for count in sorted(set(lives.values()) - {0}, reverse=True):
            who = [position for position in lives if lives[position] == count]
            each = f"{'number' if len(who) == 1 else 'each of numbers'} {numbers(who)}"
            groups.append(f"{plural(count, 'life', 'lives')} for {each}")
        if groups:
            yield Point(f"When {job}: {'; '.join(groups)}.")
    yield ruling(
        "After any roll the striker may spend a life; if not, the bowler may. The new roll is open"
        " to both in the same way.",
        fine_print=False,
    )
    yield ruling("A life belongs to its player and lasts the innings.")


def _bowling(rules: Cricket) -> Iterator[Point]:
    if not rules.bowlers:
        return
    rota = [bowler.position for bowler in rules.bowlers]
    cap = f" at most {plural(rules.overs_each, 'over')} each" if rules.overs_each else ""
    who = "A side's bowlers" if rules.has_cards else f"Numbers {listed(sorted(rota))}"
    yield Point(f"{who} bowl{cap}, and never two overs running.")
    cover = ", but must leave somebody allowed to bowl every later over" if cap else ""
    yield ruling(f"The fielding side picks each over's bowler{cover}.", fine_print=False)
    usual = (
        "much as they really did"
        if rules.has_cards
        else f"in the order {', '.join(map(str, rota))}"
    )
    yield ruling(f"With no pick, they come on {usual}.")
    if cap and not rules.has_cards:
        yield ruling("Each may bowl an equal share of the overs, rounded up.")
    yield ruling("A no-ball is charged to the bowler, and is a ball faced.")


def _runs(mean: float) -> str:
    """To the nearest half."""
    whole, half = divmod(round(2 * mean), 2)
    if not whole:
        return "About ½ a run a ball" if half else "Hardly any runs"
    return f"About {whole}{'½' * half} {'runs' if whole + half > 1 else 'run'} a ball"
