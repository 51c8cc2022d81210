"""Making a set from a source, whichever sport it is of."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicesports import limits
from dicesports.cards import averages, columns, set_files
from dicesports.cards.columns import Corrections, Layout
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.cards.sources import Source
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, finish, part
from dicesports.registry import SPORTS
from dicesports.text import listed, printable, quoted, some_of


class UnclearColumns(DiceSportsError):
    """Saying what a column means would mend it. Each interface adds how that is done."""


class Reading(NamedTuple):
    """What a source is. The sport is empty for a set's own file, and a database has no tables."""

    source: Source
    sport: str = ""
    tables: Sequence[Layout] = ()


def make_set(
    source: Source, name: str, *, season: str = "", team: str = "", sport: str = ""
) -> CardSet:
    """Both halves of an import at once, for a script."""
    return finish(make(finish(read(source, sport, {})), name, season, team))


def read(source: Source, sport: str, corrections: Corrections) -> Steps[Reading]:
    """Find what the source is and, if it has tables of averages, what their columns mean."""
    if not source.files:
        raise DiceSportsError(source.why_no_figures())
    if len(source.files) == 1 and set_files.is_set(source.read(source.files[0])):
        return Reading(source)
    sports = {each: Cards.of(each) for each in SPORTS if Cards.of(each).game}
    if asked := sport.strip().casefold():
        if asked not in sports:
            raise DiceSportsError(f"Cards are for {listed(sports, 'or')}, not {quoted(sport)}.")
        sports = {asked: sports[asked]}
    vocabularies = {}
    for name, cards in sports.items():
        importer = cards.importer()
        if importer.is_database(source):
            return Reading(source, name)
        vocabularies[name] = importer.vocabulary
    finding = averages.find_tables(source, list(vocabularies.values()), corrections)
    if not (found := (yield from part(finding, 0, 0.5))):
        made_from = (f"In {name}, cards are made from {c.sources}." for name, c in sports.items())
        raise DiceSportsError(" ".join([source.why_no_figures(), *made_from]))
    layouts: dict[str, list[Layout]] = {
        name: [] for name in _sports_with_meanings(vocabularies, corrections)
    }
    for number, (table, title) in enumerate(found, 1):
        for name, own in layouts.items():
            yield 0.5 + 0.5 * (number - 1) / len(found)
            own.append(columns.lay_out(number, table, title, vocabularies[name], corrections))
    # The tables that can be used decide the sport, and the others only break a tie.
    likeness = {
        name: (
            sum(each.likeness for each in own if each.usable),
            sum(each.likeness for each in own),
        )
        for name, own in layouts.items()
    }
    best, *rivals = (name for name in likeness if likeness[name] == max(likeness.values()))
    if rivals:
        raise DiceSportsError(
            f"{source.name} could be {listed([best, *rivals], 'or')}, as its headings are"
            f" {_headings(layouts[best])}. Say which with --sport."
        )
    headings = [(e.number, *column) for e in layouts[best] for column in enumerate(e.table.header)]
    for key in corrections:
        if not any(columns.is_meant(key, *heading) for heading in headings):
            raise DiceSportsError(f"{source.name} has no column {quoted(key)}.")
    return Reading(source, best, layouts[best])


def _sports_with_meanings(
    vocabularies: dict[str, columns.Vocabulary], corrections: Corrections
) -> list[str]:
    """The sports that have every meaning that a person has named."""
    fitting, faults = [], []
    for name, vocabulary in vocabularies.items():
        try:
            for meaning in corrections.values():
                vocabulary.option_for(meaning)
            fitting.append(name)
        except DiceSportsError as error:
            faults.append(f"In {name}: {error}")
    if not fitting:
        raise DiceSportsError("\n".join(faults))
    return fitting


def _headings(layouts: Sequence[Layout]) -> str:
    return some_of([quoted(cell) for cell in layouts[0].table.header if cell], "headings")


def make(reading: Reading, name: str, season: str = "", team: str = "") -> Steps[CardSet]:
    """The set exactly as it will be once stored. Nothing is saved."""
    source, sport, layouts = reading
    if not sport:
        sent = set_files.from_bytes(source.read(source.files[0]), source.name)
        yield from set_files.checking(sent, source.name)
        return replace(sent, name=name)
    if len(season := season.strip()) > limits.SEASON:
        raise DiceSportsError(f"A season is a year such as 2025, not {quoted(season)}.")
    importer = Cards.of(sport).importer()
    if layouts:
        _check_clear(reading)
        gathering = averages.gather(source, layouts, importer.vocabulary, season, team.strip())
        club = yield from part(gathering, 0, 0.2)
        made = yield from part(importer.from_averages(club), 0.2, 0.85)
    else:
        made = yield from part(importer.from_database(source, season), 0, 0.85)
    if not made.teams:
        raise DiceSportsError(f"{source.name} has no teams in it.")
    yield 0.85
    ids = _distinct_names([each.id for each in made.teams])
    names = _distinct_names([each.name for each in made.teams])
    teams = tuple(map(_tidy, made.teams, ids, names))
    text = set_files.to_text(
        replace(made, name=name, teams=teams, notes=(*made.notes, *source.notes))
    )
    yield 0.88
    stored = set_files.from_document(json.loads(text), source.name)
    yield from part(set_files.checking(stored, source.name), 0.9, 1)
    return stored


def _check_clear(reading: Reading) -> None:
    for layout in reading.tables:
        if doubts := [
            f"{quoted(layout.table.header[at])} (column {columns.column_id(layout.number, at)})"
            f" could be {listed(meanings, 'or')}."
            for at, meanings in layout.doubts.items()
        ]:
            raise UnclearColumns(layout.table.fault(layout.table.line, " ".join(doubts)))
    if not any(each.usable for each in reading.tables):
        parts = Cards.of(reading.sport).importer().vocabulary.parts.values()
        needed = listed((each.needs[0] for each in parts if each.needs), "or")
        raise UnclearColumns(
            f"{reading.source.name} has the headings {_headings(reading.tables)}, but"
            f" {reading.sport} cards need a column of players, and one of {needed}."
        )


def _tidy(team: CardTeam, team_id: str, name: str) -> CardTeam:
    names = _distinct_names([player.name for player in team.players])
    players = (replace(each, name=own) for each, own in zip(team.players, names, strict=True))
    return replace(team, id=team_id, name=name, players=tuple(players))


def _distinct_names(names: Sequence[str]) -> list[str]:
    """Short enough to use, and numbered where two are alike, as two team-mates' can be."""
    found: dict[str, str] = {}
    numbers: Counter[str] = Counter()
    for name in names:
        tidy = own = " ".join(printable(name[:4096]).split())[: limits.NAME].rstrip() or "?"
        while own.casefold() in found:
            numbers[tidy.casefold()] += 1
            number = numbers[tidy.casefold()] + 1
            own = f"{tidy[: limits.NAME - 3 - len(str(number))].rstrip()} ({number})"
        found[own.casefold()] = own
    return list(found.values())
