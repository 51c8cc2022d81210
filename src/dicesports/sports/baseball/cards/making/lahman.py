"""One season of the Lahman database's CSV files, as a set of cards."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from dicesports import limits
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.cards.sources import Source
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, part
from dicesports.sports.baseball.cards.making.players import players
from dicesports.sports.baseball.cards.making.records import (
    FEWEST_ENOUGH,
    SMALL_SAMPLES,
    League,
    Record,
    assumed,
)
from dicesports.sports.baseball.engine.plays import PLAYERS
from dicesports.text import listed, printable, quoted

FIRST_SEASON = 1901
# From the first season on, every other league in the database is one of the Negro Leagues.
MAJORS = ("AL", "NL", "FL")
NEEDED = ("Batting.csv", "Pitching.csv", "Teams.csv")
# Each figure's column. R's packages put an X before a heading that begins with a digit.
BATTING = {
    "games": "g",
    "at_bats": "ab",
    "runs": "r",
    "hits": "h",
    "doubles": "2b x2b",
    "triples": "3b x3b",
    "home_runs": "hr",
    "walks": "bb",
    "hit_by_pitch": "hbp",
    "strikeouts": "so",
    "stolen_bases": "sb",
    "caught_stealing": "cs",
    "double_plays": "gidp",
}
PITCHING = {
    "games_pitched": "g",
    "starts": "gs",
    "saves": "sv",
    "outs": "ipouts",
    "batters_faced": "bfp",
    "hits_allowed": "h",
    "home_runs_allowed": "hr",
    "walks_allowed": "bb",
    "hit_batters": "hbp",
    "struck_out": "so",
    "earned_runs": "er",
    "runs_allowed": "r",
}
_SACRIFICES = {"bunts": "sh", "flies": "sf"}
_RECORD = {"games": "g", "won": "w", "lost": "l", "runs_for": "r", "runs_against": "ra"}
_KEYS = {"id": "playerid", "year": "yearid", "club": "teamid"}
_POSITIONS = {at.upper(): f"g{at}" for at in ("c", "1b", "2b", "3b", "ss", "lf", "cf", "rf", "dh")}
CREDIT = (
    "Made from the Lahman Baseball Database, by Sean Lahman and SABR (sabr.org/lahman-database)"
)
SEAMHEADS = ". Negro Leagues figures are from Seamheads (seamheads.com)"
LICENCE = "CC BY-SA 3.0 (creativecommons.org/licenses/by-sa/3.0)"
# From this season on, each extra half-inning began with a runner on second.
_EXTRA_RUNNER = 2020
# The outs that a side makes in a whole game, with extra innings and unplayed ninths.
OUTS_A_GAME = 26.8
_FULL_SEASON = 154
# The turns that are sample enough for a batter, and for a pitcher in a full season.
_ENOUGH_AT_BAT, _ENOUGH_FACED = 300, 180
# Lahman's codes for clubs that belonged to no league.
_INDEPENDENT = ("IND", "EAS", "WES", "")


def is_lahman(source: Source) -> bool:
    """A club may have a Batting.csv too, but not with Lahman's headings."""
    starts = (source.read(file)[:400] for file in map(source.find, NEEDED) if file)
    return any(b"yearid" in start.replace(b"\0", b"").lower() for start in starts)


def _read_clubs(source: Source, season: str) -> Steps[tuple[int, dict[str, CardTeam]]]:
    """The season, which is the last one if none is named, and its teams without players."""
    if missing := [name for name in NEEDED if not source.find(name)]:
        raise DiceSportsError(
            f"{source.name} has no {listed(missing, 'or')}."
            " Give the whole folder or zip of Lahman's CSV files."
        )
    headings = _KEYS | _RECORD | {"name": "name", "league": "lgid", "errors": "e", "dp": "dp"}
    rows = yield from source.rows("Teams.csv", headings, ("year", "club"))
    years = sorted(
        {year for row in rows if (year := row.whole_number("year") or 0) >= FIRST_SEASON}
    )
    if not years:
        raise DiceSportsError(f"{source.name} has no season from {FIRST_SEASON} on.")
    if season and season.strip() not in map(str, years):
        span = f"seasons from {years[0]} to {years[-1]}" if years[1:] else str(years[0])
        raise DiceSportsError(
            f"There is no season {quoted(season)} to make cards from. {source.name} has {span}."
        )
    year = int(season or years[-1])
    found = {}
    for row in rows:
        if row.whole_number("year") == year:
            record = {key: n for key in _RECORD if (n := row.whole_number(key)) is not None}
            # A team's fielding goes only into its league's totals.
            fielding = {key: row.whole_number(key) or 0 for key in ("errors", "dp")}
            team, name, league = (_name(row.text(key)) for key in ("club", "name", "league"))
            found[team] = CardTeam(team, name or team, (), record, league, fielding)
    return year, found


def _read_records(source: Source, year: int, teams: Mapping[str, CardTeam]) -> Steps[list[Record]]:
    """One for each player and team. Two stints with one team are added together."""
    found: dict[tuple[str, str], Record] = {}
    for file, columns, needed, start in (
        ("Batting.csv", BATTING | _SACRIFICES, ("at_bats", "hits"), 0),
        ("Pitching.csv", PITCHING, ("outs", "hits_allowed"), 0.3),
    ):
        seen = set()
        reading = source.rows(file, _KEYS | columns, (*_KEYS, *needed), year={str(year)})
        for row in (yield from part(reading, start, start + 0.3)):
            key = _name(row.text("id")), _name(row.text("club"))
            record = found.setdefault(key, Record(key[0], key[0], key[1]))
            for figure in columns:
                if (count := row.whole_number(figure)) is not None:
                    kept_as = "sacrifices" if figure in _SACRIFICES else figure
                    record.figures[kept_as] = record[kept_as] + count
            if (row.whole_number("hits") or 0) > (row.whole_number("at_bats") or 0):
                raise row.fault("There are more hits than at-bats.")
            seen.add(key[1])
        major = (club for club in teams.values() if club.league in MAJORS)
        absent = [club.name for club in major if club.id not in seen]
        if absent or not seen:
            whose = f" for {listed(absent[:3], 'or')}" if seen else ""
            raise DiceSportsError(
                f"{file} in {source.name} has no rows of {year}{whose}. Is it cut off?"
            )
    _check_whole(source, year, teams, list(found.values()))
    yield from part(_add_positions(source, year, found), 0.6, 0.9)
    yield from part(_add_names(source, list(found.values())), 0.9, 1)
    return [record for record in found.values() if record.team in teams]


def _check_whole(
    source: Source, year: int, teams: Mapping[str, CardTeam], found: Sequence[Record]
) -> None:
    """A file that was cut off at the end of a line lacks some of every team's players."""
    major = {club.id: club for club in teams.values() if club.league in MAJORS}
    games = sum(club.record.get("games", 0) for club in major.values())
    hits, allowed, outs, at_bats = (
        sum(each[key] for each in found if each.team in major)
        for key in ("hits", "hits_allowed", "outs", "at_bats")
    )
    for file, short in (
        ("Batting.csv", hits < 0.97 * allowed or at_bats < 28 * games),
        ("Pitching.csv", allowed < 0.97 * hits or outs < 23 * games),
    ):
        if short and games >= 500:
            raise DiceSportsError(
                f"{file} in {source.name} lacks some of the players of {year}: the batters have"
                f" {hits:,} hits and the pitchers gave up {allowed:,}. Is it cut off?"
            )


def _add_positions(
    source: Source, year: int, found: Mapping[tuple[str, str], Record]
) -> Steps[None]:
    by_appearances = bool(source.find("Appearances.csv"))
    file = "Appearances.csv" if by_appearances else "Fielding.csv"
    if not source.find(file):
        return
    columns = _POSITIONS if by_appearances else {"position": "pos", "games": "g"}
    for row in (yield from source.rows(file, _KEYS | columns, [*_KEYS], year={str(year)})):
        if record := found.get((row.text("id"), row.text("club"))):
            if by_appearances:
                record.positions.update({at: row.whole_number(at) or 0 for at in _POSITIONS})
            elif (place := row.text("position")) in (*_POSITIONS, "OF"):
                record.positions[place] += row.whole_number("games") or 0


def _add_names(source: Source, found: Sequence[Record]) -> Steps[None]:
    # Before 2018 the file of people was called Master.csv.
    if file := next(filter(source.find, ("People.csv", "Master.csv")), None):
        headings = {"id": "playerid", "first": "namefirst", "last": "namelast"}
        rows = yield from source.rows(file, headings, ("id",), id={record.id for record in found})
        names = {row.text("id"): f"{row.text('first')} {row.text('last')}" for row in rows}
        for record in found:
            record.name = _name(names.get(record.id, ""))[:40] or record.id


def _name(text: str) -> str:
    return " ".join(printable(text).split())[: limits.NAME]


def import_season(source: Source, season: str) -> Steps[CardSet]:
    year, clubs = yield from part(_read_clubs(source, season), 0, 0)
    records = yield from part(_read_records(source, year, clubs), 0, 0.8)
    notes = _notes(source, records)
    _add_turns(records)
    by_team = defaultdict(list)
    for record in records:
        by_team[record.team].append(record)
    by_league, short = defaultdict(list), []
    for club in clubs.values():
        if _can_play(by_team[club.id]):
            by_league["Independent" if club.league in _INDEPENDENT else club.league].append(club)
        else:
            short.append(club.name)

    teams: list[CardTeam] = []
    for done, (name, members) in enumerate(by_league.items()):
        own = [record for club in members for record in by_team[club.id]]
        start, end = (0.8 + 0.2 * each / len(by_league) for each in (done, done + 1))
        teams += yield from part(_teams(name, members, own), start, end)
    if not teams:
        raise DiceSportsError(
            f"{source.name} has no team of {year} with nine batters and a pitcher."
        )
    if short:
        notes.append(f"Left out, for want of nine batters and a pitcher: {listed(short)}.")
    if partial := dict.fromkeys(team.league for team in teams if not team.details["replayed"]):
        notes.append(
            f"Teams listed under {listed(partial)} can be played, but are left out of replays:"
            " their players' figures don't cover one season against each other."
        )
    teams.sort(key=lambda team: (not team.details["replayed"], team.league, team.name))
    return CardSet(
        "",
        f"Major League Baseball {year}",
        "baseball",
        str(year),
        tuple(teams),
        CREDIT + SEAMHEADS * any(team.league not in MAJORS for team in teams),
        LICENCE,
        tuple(notes),
        {"extra_runner": year >= _EXTRA_RUNNER},
    )


def _can_play(records: Sequence[Record]) -> bool:
    batters = sum(each["plate_appearances"] > 0 for each in records)
    return batters >= PLAYERS and any(each.pitches for each in records)


def _add_turns(records: Sequence[Record]) -> None:
    """Work out turns at bat, and the batters faced by a pitcher for whom they weren't kept."""
    for each in records:
        turns = sum(each[k] for k in ("at_bats", "walks", "hit_by_pitch", "sacrifices"))
        each.figures["plate_appearances"] = turns
        if each.pitches:
            reached = each["hits_allowed"] + each["walks_allowed"] + each["hit_batters"]
            likely = reached + 0.97 * each["outs"]
            if abs(each["batters_faced"] - likely) > 0.08 * likely + 5 or not each["batters_faced"]:
                each.figures["batters_faced"] = round(likely)


def _teams(name: str, clubs: Sequence[CardTeam], own: list[Record]) -> Steps[list[CardTeam]]:
    turns = sum(each["plate_appearances"] for each in own)
    by_pitchers = sum(each["plate_appearances"] for each in own if each.is_pitcher)
    games = sum(club.record.get("games", 0) for club in clubs)
    # A league is replayed only if its players' figures cover the games that its teams played.
    covered = sum(each["outs"] for each in own) / OUTS_A_GAME
    is_replayed = name != "Independent" and len(clubs) > 1 and abs(covered - games) < 0.1 * games
    games = games if is_replayed else covered
    league = League(
        own,
        sum(each["runs"] for each in own) / max(games, 1),
        sum(club.details["errors"] for club in clubs),
        sum(club.details["dp"] for club in clubs),
        designated_hitter=by_pitchers < 0.02 * turns,
        enough=(
            _ENOUGH_AT_BAT,
            max(_ENOUGH_FACED * min(games / len(clubs) / _FULL_SEASON, 1), FEWEST_ENOUGH),
        ),
    )
    made = yield from players(league)
    details = {"pitcher_bats": not league.designated_hitter, "replayed": is_replayed}
    return [CardTeam(c.id, c.name, tuple(made[c.id]), c.record, name, details) for c in clubs]


def _notes(source: Source, records: Sequence[Record]) -> list[str]:
    notes = [
        "Batters' cards come from AB, H, 2B, 3B, HR, BB, HBP, SO, SH, SF, GIDP, SB and CS, and"
        " pitchers' from BFP, IPouts, H, HR, BB, HBP, SO, ER and R."
        " G, GS and SV say how they were used.",
        "Each league's totals set its errors, and how far its runners go on hits and outs."
        " No team's runs or wins go into a card.",
        SMALL_SAMPLES,
        *assumed(records),
    ]
    if not (source.find("People.csv") or source.find("Master.csv")):
        notes.append("There is no People.csv, so players are known by their ids.")
    if not any(each.positions for each in records):
        notes.append("No fielding positions were found, so each team's busiest batters start.")
    return notes
