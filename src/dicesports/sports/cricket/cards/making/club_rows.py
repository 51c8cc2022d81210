"""Gathering each player's figures from a club's tables of batting, bowling and fielding."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from dicesports.cards.reading.tables import Row, Table
from dicesports.errors import DiceSportsError
from dicesports.sports.cricket.cards.elevens import USUAL_OVER
from dicesports.sports.cricket.cards.making.columns import Column, columns
from dicesports.text import listed, printable, quoted

Given = dict[str, float]
_RATES = ("batting average", "batting rate", "bowling average", "bowling rate", "economy", "place")
# No season has more of anything.
_MOST = 1_000_000


@dataclass
class Member:
    name: str
    # The counts that the file gives, or that follow from those it gives. Others are left out.
    counts: Given = field(default_factory=dict)
    # The tables that have had a row for this player, by number.
    seen: set[int] = field(default_factory=set)


class Club(NamedTuple):
    teams: dict[str, list[Member]]
    season: str
    notes: list[str]


def gather(tables: list[Table], season: str, team: str) -> Club:
    """Rows of different tables are one player's if they have the same name and team."""
    notes, teams = [], dict[str, tuple[str, list[Member]]]()
    season = _season(tables, season)
    joined: list[str] = []
    for number, table in enumerate(tables):
        found = columns(table)
        notes.append(_what_was_used(table, found))
        for row in table:
            name = " ".join(printable(row.text("player")).split())
            if not name or (season != "all" and row.text("season") not in ("", season)):
                continue
            own = row.text("team") or _only_team(teams, name) or team
            members = teams.setdefault(own.casefold(), (own, []))[1]
            same = [each for each in members if each.name.casefold() == name.casefold()]
            # Two rows of one table are two people, unless they are two seasons of one.
            free = [each for each in same if number not in each.seen or row.text("season")]
            if same and not free:
                joined.append(name)
            if not free:
                members.append(Member(name))
            member = free[0] if free else members[-1]
            _add(member, _counts(row, found), again=number in member.seen)
            member.seen.add(number)
    if joined:
        twice = listed(dict.fromkeys(joined))
        notes.append(f"A name that is twice in one table is taken for two people: {twice}.")
    return Club(dict(teams.values()), season, notes)


def _season(tables: list[Table], wanted: str) -> str:
    every = sorted({row.text("season") for table in tables for row in table} - {""})
    if wanted.casefold() == "all" or not every or wanted in every:
        return "all" if wanted.casefold() == "all" else wanted
    if len(every) == 1 and not wanted:
        return every[0]
    fault = f"no season {quoted(wanted)}" if wanted else f"{len(every)} seasons"
    named = listed((printable(each)[:20] for each in every[-60:]), "or")
    raise DiceSportsError(f"{tables[0].place} has {fault}. Choose the season: {named}, or all.")


def _only_team(teams: dict[str, tuple[str, list[Member]]], name: str) -> str:
    """A table that names no teams may follow one that does."""
    own = [
        team
        for team, members in teams.values()
        if any(each.name.casefold() == name.casefold() for each in members)
    ]
    return own[0] if len(own) == 1 else ""


def _what_was_used(table: Table, found: dict[str, Column]) -> str:
    places = {table.columns[each.meaning][each.which]: meaning for meaning, each in found.items()}
    used = [f"{quoted(table.header[at])} as {_words(places[at])}" for at in sorted(places)]
    taken = {*places, *table.columns["player"], *table.columns.get("team", ())}
    unused = [quoted(cell) for at, cell in enumerate(table.header) if cell and at not in taken]
    note = f"From {table.place}, used {listed(used) or 'only the names'}."
    note += f" Not used: {listed(unused)}." if unused else ""
    return note + (f" Left out: {listed(table.left_out)}." if table.left_out else "")


def _words(meaning: str) -> str:
    own = {"batting balls": "balls faced", "bowling balls": "balls bowled"}
    own |= {
        "batting runs": "runs scored",
        "bowling runs": "runs conceded",
        "place": "batting position",
    }
    return own.get(
        meaning, meaning.replace(" rate", " strike rate").replace("batting innings", "innings")
    )


def _add(member: Member, counts: Given, again: bool) -> None:
    """Every table counts the same matches. Anything else in another row is more cricket."""
    for key, count in counts.items():
        same = key == "place" or (key == "matches" and not again)
        old = member.counts.get(key, 0)
        member.counts[key] = max(old, count) if same else old + count


def _counts(row: Row, found: dict[str, Column]) -> Given:
    given: Given = {}
    for meaning, column in found.items():
        if meaning in ("season", "overs"):
            continue
        # A position may be a word, such as "opener".
        if meaning == "place" and not re.fullmatch(r"\d\d?([.,]\d+)?", row.text(*column)):
            continue
        number = row.number(*column) if meaning in _RATES else row.count(*column)
        if number is not None and number > _MOST:
            heading = quoted(row.table.heading(*column))
            raise row.fault(f"{heading} is past the limit of {_MOST:,}.")
        if number is not None:
            given[meaning] = number
    if "overs" in found and "bowling balls" not in given and (balls := _balls(row)) is not None:
        given["bowling balls"] = balls
    counts = _batting(row, given) | _bowling(row, given)
    return counts | {key: given[key] for key in ("matches", "stumpings", "place") if key in given}


def _balls(row: Row) -> int | None:
    """10.4 overs are ten overs and four balls. A decimal such as 10.67 is a true fraction."""
    if (overs := row.number("overs")) is None:
        return None
    whole, tenths = divmod(round(overs * 10, 3), 10)
    if overs > _MOST:
        raise row.fault(f"{quoted(row.table.heading('overs'))} is past the limit of {_MOST:,}.")
    if tenths in range(USUAL_OVER):
        return round(whole * USUAL_OVER + tenths)
    return round(overs * USUAL_OVER)


def _batting(row: Row, given: Given) -> Given:
    own = {key: given.get(f"batting {key}") for key in ("innings", "runs", "balls")}
    own |= {key: given.get(key) for key in ("outs", "fours", "sixes")}
    innings, average, rate = own["innings"], given.get("batting average"), given.get("batting rate")
    if innings is not None and "not outs" in row.table:
        if given.get("not outs", 0) > innings:
            raise row.fault("There are more not outs than innings.")
        own["outs"] = innings - given.get("not outs", 0)
    if own["outs"] is None and average and own["runs"]:
        own["outs"] = max(round(own["runs"] / average), 1)
    if own["runs"] is None and average is not None and (outs := own["outs"] or innings):
        own["runs"] = round(average * outs)
    if own["runs"] is None and rate is not None and own["balls"]:
        own["runs"] = round(rate * own["balls"] / 100)
    if not own["balls"] and rate and own["runs"]:
        own["balls"] = round(100 * own["runs"] / rate)
    if own["runs"] is None and average is not None:
        own["average"] = average
    boundaries = 4 * (own["fours"] or 0) + 6 * (own["sixes"] or 0)
    if own["runs"] is not None and boundaries > own["runs"]:
        raise row.fault("The fours and sixes come to more than the runs.")
    return {key: count for key, count in own.items() if count is not None}


def _bowling(row: Row, given: Given) -> Given:
    balls, runs = given.get("bowling balls"), given.get("bowling runs")
    wickets, economy = given.get("wickets"), given.get("economy")
    average, rate = given.get("bowling average"), given.get("bowling rate")
    if runs is None and average and wickets:
        runs = round(average * wickets)
    if not balls and rate and wickets:
        balls = round(rate * wickets)
    if not balls and economy and runs:
        balls = round(USUAL_OVER * runs / economy)
    if runs is None and economy is not None and balls:
        runs = round(economy * balls / USUAL_OVER)
    if wickets is None and average and runs:
        wickets = round(runs / average)
    if balls and wickets and wickets > balls:
        raise row.fault("There are more wickets than balls bowled.")
    own = {"balls_bowled": balls, "conceded": runs, "wickets": wickets}
    own |= {key: given.get(key) for key in ("wides", "no-balls")}
    return {key: count for key, count in own.items() if count is not None}
