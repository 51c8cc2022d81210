"""Making a set from a source, whichever sport it is of."""

import json
from collections.abc import Sequence
from dataclasses import replace

from dicesports import limits
from dicesports.cards import set_files
from dicesports.cards.reading.sources import Source
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.registry import SPORTS
from dicesports.text import listed, printable, quoted


def make_set(
    source: Source, name: str, *, season: str = "", team: str = "", sport: str = ""
) -> CardSet:
    """The set exactly as it will be once stored. Nothing is saved."""
    if not source.files:
        raise DiceSportsError(source.why_no_figures())
    if len(source.files) == 1 and set_files.is_set(data := source.read(source.files[0])):
        sent = set_files.from_bytes(data, source.name)
        return replace(set_files.checked(sent, source.name), name=name)
    if len(season := season.strip()) > limits.SEASON:
        raise DiceSportsError(f"A season is a year such as 2025, not {quoted(season)}.")
    made = Cards.of(_sport_of(source, sport)).import_set(source, season, team.strip())
    if not made.teams:
        raise DiceSportsError(f"{source.name} has no teams in it.")
    ids, names = (_apart([getattr(each, key) for each in made.teams]) for key in ("id", "name"))
    teams = tuple(map(_tidy, made.teams, ids, names))
    notes = (*made.notes, *source.notes)
    made = replace(made, name=name, title=made.title or name, teams=teams, notes=notes)
    stored = set_files.from_document(json.loads(set_files.to_text(made)), source.name)
    return set_files.checked(stored, source.name)


def _sport_of(source: Source, asked: str) -> str:
    parts = {sport: Cards.of(sport) for sport in SPORTS if Cards.of(sport).game}
    if asked:
        if (sport := asked.strip().casefold()) not in parts:
            raise DiceSportsError(f"Cards are for {listed(parts, 'or')}, not {quoted(asked)}.")
        return sport
    signs, faults = {}, []
    for sport, cards in parts.items():
        try:
            signs[sport] = cards.recognises(source)
        except DiceSportsError as error:
            # One sport's database may have files in it that another can make nothing of.
            faults.append(error)
    best = [sport for sport in signs if signs[sport] == max(signs.values()) > 0]
    if faults and not best:
        raise faults[0]
    if len(best) == 1:
        return best[0]
    if best:
        raise DiceSportsError(
            f"{source.name} could be {listed(best, 'or')}. Say which with --sport."
        )
    made_from = (
        f"In {sport}, cards are made from {part.sources}." for sport, part in parts.items()
    )
    raise DiceSportsError(" ".join([source.why_no_figures(), *made_from]))


def _tidy(team: CardTeam, team_id: str, name: str) -> CardTeam:
    names = _apart([player.name for player in team.players])
    players = (replace(each, name=own) for each, own in zip(team.players, names, strict=True))
    return replace(team, id=team_id, name=name, players=tuple(players))


def _apart(names: Sequence[str]) -> list[str]:
    """Short enough to use, and numbered where two are alike, as two team-mates' can be."""
    found: dict[str, str] = {}
    for name in names:
        tidy = own = " ".join(printable(name[:4096]).split())[: limits.NAME].rstrip() or "?"
        number = 1
        while own.casefold() in found:
            number += 1
            own = f"{tidy[: limits.NAME - 3 - len(str(number))].rstrip()} ({number})"
        found[own.casefold()] = own
    return list(found.values())
