"""A set of cards from a club's or school's averages, assuming whatever they don't say."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from dicesports.cards.reading.sources import Source
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.errors import DiceSportsError
from dicesports.sports.cricket.cards.charts import (
    BOWLED_AGAIN,
    BOWLERS_WICKETS,
    BYES,
    RUNS,
    WICKETS,
)
from dicesports.sports.cricket.cards.elevens import SIDE
from dicesports.sports.cricket.cards.making import club_rows, rates
from dicesports.sports.cricket.cards.making.club_rows import Given, Member
from dicesports.sports.cricket.cards.making.columns import HEADINGS, columns
from dicesports.sports.cricket.cards.making.rates import BALLS, TYPICAL
from dicesports.sports.cricket.cards.making.squads import League, Record, make_up_numbers
from dicesports.text import listed, plural

# What is assumed of club cricket where a table is silent.
_AVERAGE, _OUT_IN_AN_INNINGS, _INNINGS_A_MATCH = 20, 0.85, 0.8
# A batter's strike rate is assumed to follow this power of their average, beside the club's.
_PACE_WITH_AVERAGE = 0.3
# Faster than this, the balls were counted in only some innings. A short record is allowed more.
_MOST_RUNS_A_BALL, _SLACK = 2.5, 30
# A bowler's balls in the opening, middle and last overs, for the two busiest and for the others.
_OPENING, _CHANGE = (0.55, 0.2, 0.25), (0.1, 0.72, 0.18)
_SHOWN = ("matches", "innings", "outs", "runs", "balls", "fours", "sixes", "stumpings")
_SHOWN_BOWLING = ("balls_bowled", "conceded", "wickets")
_EXTRAS = {"wide": "wides", "no-ball": "no-balls"}


def import_averages(source: Source, season: str, team: str) -> CardSet | None:
    """None if the source has no table of cricket's figures."""
    tables = [table for table in source.tables(HEADINGS) if columns(table)]
    if not tables:
        return None
    name = team or " ".join(re.split(r"[\s_-]+", PurePath(source.name).stem)).strip() or "Club"
    club = club_rows.gather(tables, season, name)
    everyone = [each for members in club.teams.values() for each in members]
    if not any(
        _scored(each) or each.counts.get("wickets") or each.counts.get("conceded")
        for each in everyone
    ):
        raise DiceSportsError(
            f"{source.name} has no runs or wickets. A table needs a column of names, and columns"
            " such as Innings, Not outs and Runs, or Overs, Runs and Wickets."
        )
    guess = _Guesses(everyone)
    squads = {own: guess.squad(members) for own, members in club.teams.items() if members}
    notes = [*club.notes, *guess.notes(), *make_up_numbers(squads)]
    league = League(squads)
    teams = tuple(CardTeam(own, own, league.players(own)) for own in squads)
    season = "" if club.season == "all" else club.season
    title = teams[0].name if len(teams) == 1 else name
    details = {"occasional": league.occasional_bowler()}
    title = title if season in title else f"{title} {season}"
    return CardSet("", title, "cricket", season, teams, notes=tuple(notes), details=details)


def _scored(member: Member) -> float:
    return member.counts.get("runs") or member.counts.get("average") or 0


def _timed(counts: Given) -> bool:
    """Whether the balls faced are given, and can be believed."""
    balls, runs = counts.get("balls", 0), counts.get("runs", 0)
    enough = runs <= min(_MOST_RUNS_A_BALL * balls + _SLACK, 6 * balls)
    return bool(balls) and enough and "runs" in counts and balls >= counts.get("outs", 0)


def _ratio(rows: Sequence[Given], top: str, bottom: str, usual: float) -> float:
    """Over all the rows that have both."""
    both = [each for each in rows if top in each and each.get(bottom)]
    above, below = (sum(each[key] for each in both) for key in (top, bottom))
    return above / below if above else usual


class _Guesses:
    """Fills the gaps in each player's figures from the whole club's, and keeps a list of them."""

    def __init__(self, everyone: Sequence[Member]) -> None:
        rows = [each.counts for each in everyone]
        self.assumed: dict[str, list[str]] = defaultdict(list)
        usual = rates.runs_of(TYPICAL)
        self.extras = {
            row: _ratio(rows, key, "balls_bowled", TYPICAL[row]) for row, key in _EXTRAS.items()
        }
        unfair = sum(self.extras.values())
        self.conceded = _ratio(rows, "conceded", "balls_bowled", usual + unfair)
        self.wickets = _ratio(
            rows, "wickets", "balls_bowled", sum(TYPICAL[row] for row in BOWLERS_WICKETS)
        )
        # A club's batters are taken to score as fast as its bowlers let their opponents.
        self.pace = _ratio(
            [*filter(_timed, rows)], "runs", "balls", max(self.conceded - unfair, 0.2)
        )
        self.average = _ratio(rows, "runs", "outs", _AVERAGE)
        self.hitting = {key for key in ("fours", "sixes") if any(each.get(key) for each in rows)}
        self.turns = [each["runs"] / self.average for each in rows if each.get("runs")]

    def squad(self, members: Sequence[Member]) -> list[Record]:
        records, seen = [], Counter[str]()
        for member in members:
            key = re.sub(r"\W+", "-", member.name.casefold()).strip("-")[:100] or "player"
            seen[key] += 1
            counts = member.counts
            record = Record(key if seen[key] == 1 else f"{key}#{seen[key]}", member.name)
            record.figures.update(
                {k: int(counts[k]) for k in (*_SHOWN, *_SHOWN_BOWLING) if k in counts}
            )
            if "balls" in counts and not _timed(counts):
                del record.figures["balls"]
            record.batting |= self._batting(member)
            record.bowling |= self._bowling(member)
            records.append(record)
        _place(records, [each.counts.get("place") for each in members])
        for rank, record in enumerate(sorted(records, key=lambda each: -each.bowling[BALLS])):
            record.phases = [
                record.bowling[BALLS] * part for part in (_OPENING if rank < 2 else _CHANGE)
            ]
        return records

    def notes(self) -> list[str]:
        notes = []
        for what, names in self.assumed.items():
            who = listed(names) if len(names) <= 5 else plural(len(names), "player")
            notes.append(f"Assumed for {who}: {what}.")
        return [
            *notes,
            "Singles, twos and threes, the ways of being out, byes, and any boundaries, wides or"
            " no-balls that have no column are assumed to be in a typical club's proportions.",
            "A player with a short record is drawn towards the club's average for that place in the"
            " order, or for regular or occasional bowlers. Anyone with none has that average.",
        ]

    def _assume(self, member: Member, what: str, value: float) -> float:
        self.assumed[what].append(member.name)
        return value

    def _outs(self, member: Member) -> float:
        counts = member.counts
        if "outs" in counts:
            return counts["outs"]
        if "innings" in counts:
            what = f"out in {_OUT_IN_AN_INNINGS:.0%} of innings"
            return self._assume(member, what, counts["innings"] * _OUT_IN_AN_INNINGS)
        if "matches" in counts:
            share = _INNINGS_A_MATCH * _OUT_IN_AN_INNINGS
            return self._assume(member, f"out in {share:.0%} of matches", counts["matches"] * share)
        usual = sum(self.turns) / len(self.turns) if self.turns else 10
        return self._assume(
            member, f"out {plural(max(round(usual), 1), 'time')}", max(round(usual), 1)
        )

    def _batting(self, member: Member) -> Given:
        counts = member.counts
        if not (_scored(member) or counts.get("outs") or _timed(counts)):
            return {}
        outs = self._outs(member)
        runs = counts.get("runs", counts.get("average", 0) * outs)
        if _timed(counts):
            balls = counts["balls"]
        else:
            average = (runs + self.average) / (outs + 1)
            pace = self.pace * (average / self.average) ** _PACE_WITH_AVERAGE
            why = "too few to believe, and so " if counts.get("balls") else ""
            what = (
                f"balls faced, {why}from a strike rate of {100 * self.pace:.0f} for an average"
                " batter, and more for a better one"
            )
            # Even a duck takes a ball or two.
            balls = self._assume(member, what, max(runs / pace, 2 * outs, 1))
        hits = {
            row: counts.get(key)
            for key, row in (("fours", "4 runs"), ("sixes", "6 runs"))
            if key in self.hitting
        }
        known = {row: count for row, count in hits.items() if count is not None}
        return _shots(balls, runs, known) | _ways_out(outs, WICKETS)

    def _bowling(self, member: Member) -> Given:
        counts = member.counts
        balls, runs, wickets = (counts.get(key) for key in _SHOWN_BOWLING)
        if not (balls or runs or wickets):
            return {}
        if not balls:
            guessed = runs / self.conceded if runs else (wickets or 0) / self.wickets
            balls = self._assume(member, "balls bowled, from the runs or the wickets", guessed)
        if runs is None:
            what = f"{6 * self.conceded:.1f} runs an over conceded"
            runs = self._assume(member, what, balls * self.conceded)
        if wickets is None:
            what = f"a wicket every {1 / self.wickets:.0f} balls"
            wickets = self._assume(member, what, balls * self.wickets)
        extras = {row: counts.get(_EXTRAS[row], balls * self.extras[row]) for row in BOWLED_AGAIN}
        off_the_bat = max(runs - sum(extras.values()), 0)
        others = {row: balls * TYPICAL[row] for row in (*BYES, "run out")}
        return (
            _shots(balls, off_the_bat, {}) | _ways_out(wickets, BOWLERS_WICKETS) | extras | others
        )


def _shots(balls: float, runs: float, known: Given) -> Given:
    """The known boundaries, and the other runs made up as they typically are at this pace."""
    typical = rates.scoring_at(TYPICAL, runs / balls)
    rest = {row: typical[row] for row in RUNS if row not in known}
    scale = max(runs - rates.runs_of(known), 0) / (rates.runs_of(rest) or 1)
    return {BALLS: balls, **known} | {row: scale * rate for row, rate in rest.items()}


def _ways_out(count: float, rows: Sequence[str]) -> Given:
    return {row: count * TYPICAL[row] / sum(TYPICAL[each] for each in rows) for row in rows}


def _place(records: Sequence[Record], given: Sequence[float | None]) -> None:
    """Without a column of positions, better batters go higher, and each place has equal innings."""
    outs = [sum(each.batting[row] for row in WICKETS) for each in records]
    runs = [rates.runs_of(each.batting) for each in records]
    modest = 0.6 * sum(runs) / (sum(outs) or 1)
    merit = [
        (own + 3 * modest) / (out + 3) if own or out else 0
        for own, out in zip(runs, outs, strict=True)
    ]
    weights, above = [out + 1 for out in outs], 0.0
    for at in sorted(range(len(records)), key=lambda at: (-merit[at], records[at].bowling[BALLS])):
        place = 0.5 + min(len(records), SIDE) * (above + weights[at] / 2) / sum(weights)
        if any(merit) and not merit[at]:
            # A player who never batted is taken for a tail-ender.
            place = SIDE - 1
        records[at].place = min(max(given[at] or place, 1), SIDE)
        above += weights[at]
