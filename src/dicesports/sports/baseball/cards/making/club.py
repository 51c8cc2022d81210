"""A club's own tables of averages, as a set of cards."""

import re
from collections import defaultdict
from pathlib import PurePath

from dicesports.cards.reading.sources import Source
from dicesports.cards.reading.tables import Row
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.errors import DiceSportsError
from dicesports.sports.baseball.cards.line_ups import FIELD
from dicesports.sports.baseball.cards.making import club_rows, notes
from dicesports.sports.baseball.cards.making.club_tables import HEADINGS, Part, parts
from dicesports.sports.baseball.cards.making.players import players
from dicesports.sports.baseball.cards.making.records import League, Record
from dicesports.sports.baseball.engine.plays import PLAYERS
from dicesports.text import listed, plural, quoted

# Baseball-Reference marks how a player bats, and puts an id after a backslash.
_MARKS = re.compile(r"[*#+]*(\\.*)?$")


def import_averages(source: Source, season: str, team: str) -> CardSet:
    found = [part for table in source.tables(HEADINGS) for part in parts(table)]
    if not found:
        raise DiceSportsError(
            f"{source.name} has no table of baseball averages. Batters need a column of names,"
            " and H or AVG. Pitchers need IP, and H, SO, BB or ERA."
        )
    club = team or PurePath(source.name).stem
    records: dict[tuple[str, str], Record] = {}
    said: list[str] = []
    for part in found:
        assumed: dict[str, None] = {}
        seen: set[tuple[str, str]] = set()
        for row in part.table:
            figures = (club_rows.pitching if part.pitching else club_rows.batting)(
                part, row, assumed
            )
            if figures is not None:
                _enter(records, seen, row, club, figures, assumed)
        said += [_columns_used(part), *assumed]
    for table in {id(part.table): part.table for part in found}.values():
        used = {key for part in found if part.table is table for key in part.used}
        if unused := table.unused({"player", "team", *used}):
            said.append(f"Not used from {table.place}: {listed(unused)}.")
    if not any(each["plate_appearances"] or each.pitches for each in records.values()):
        raise DiceSportsError(f"{source.name} has no player who has batted or pitched.")
    everyone = list(records.values())
    said += [*notes.assumed(everyone), notes.SMALL_SAMPLES, *_fill_teams(everyone)]
    said.append(
        "Each card gives its player's own rates against the average player of this set."
        " Errors and base-running are those of the major leagues."
    )
    made = players(League(everyone, designated_hitter=False, closed=False))
    teams = tuple(CardTeam(name, name, tuple(squad)) for name, squad in made.items())
    return CardSet("", "", "baseball", season, teams, notes=tuple(said))


def _enter(
    records: dict[tuple[str, str], Record],
    seen: set[tuple[str, str]],
    row: Row,
    club: str,
    figures: dict[str, float],
    assumed: dict[str, None],
) -> None:
    """A name in two tables is one player. Twice in one table, it is two."""
    name, team = _MARKS.sub("", row.text("player")).strip() or "?", row.text("team") or club
    own, number = name, 1
    while (key := (team.casefold(), own.casefold())) in seen:
        number += 1
        own = f"{name} ({number})"
        assumed[f"{quoted(name)} has more than one row, and each is taken as a player."] = None
    seen.add(key)
    team = next((each.team for at, each in records.items() if at[0] == key[0]), team)
    record = records.setdefault(key, Record(own, own, team))
    if record.figures.keys() & figures.keys():
        assumed["A player's figures in several tables are added together."] = None
    for figure, count in figures.items():
        record.add(figure, count)
    places = re.findall(r"\w+", row.text("position").upper())
    for rank, place in enumerate(each for each in places if each in (*FIELD, "OF", "DH")):
        record.positions[place] = max(round(record["plate_appearances"] / (rank + 1)), 1)


def _columns_used(part: Part) -> str:
    kind = "Pitching" if part.pitching else "Batting"
    return f"{kind} is from {part.table.place}, using {listed(map(part.heading, part.used))}."


def _fill_teams(records: list[Record]) -> list[str]:
    """Add average players to any team that couldn't take the field."""
    teams, said = defaultdict(list), []
    for each in records:
        teams[each.team].append(each)
    for team, own in teams.items():
        if (short := PLAYERS - len(own)) > 0:
            records += [Record(f"extra-{n + 1}", f"Extra {n + 1}", team) for n in range(short)]
            said.append(f"{team} needed {plural(short, 'average batter')} to make up nine.")
        if not any(each.pitches for each in own):
            records.append(Record("team-pitcher", "Team pitcher", team, {"games_pitched": 1}))
            said.append(f"{team} had no pitching figures, so an average pitcher was added.")
    return said
