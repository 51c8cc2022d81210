"""Sets of cards, and their replays, in the terminal."""

import shlex
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from dicesports.cards import library
from dicesports.cards.sets import CardSet, CardTeam, Player
from dicesports.cards.sport import Cards
from dicesports.cli.output import Json, heading, line, say
from dicesports.cli.reports import print_report
from dicesports.core.rules import Rules
from dicesports.core.teams import CARDS, CardSide
from dicesports.reports import Column, Report, tabulate
from dicesports.text import listed, sentence
from dicesports.views import cards as views
from dicesports.views.replay import ReplayView

_PLAYERS_LISTED = 15
_MOST_CARDS = 6


def set_json(card_set: CardSet) -> dict[str, Any]:
    teams = views.teams_report(card_set).rows
    return views.summary(card_set) | {"notes": card_set.notes, "teams": teams}


def print_set(card_set: CardSet) -> None:
    print_report(views.teams_report(card_set))
    print_notes(card_set)
    line()
    say(f"A team's players: dicesports cards show {card_set.name} --team TEAM")


def print_columns(tables: list[dict[str, Any]]) -> None:
    for table in tables:
        heading(table["place"] + ("" if table["used"] else " (not used)"))
        rows = [
            (c["id"], c["heading"], c["example"], c["meaning"] or f"{listed(c['could_be'], 'or')}?")
            for c in table["columns"]
            if c["heading"] or c["example"]
        ]
        print_report(tabulate("", ("Id", "Heading", "Example", "Read as"), rows, words=range(4)))


def print_notes(card_set: CardSet) -> None:
    if card_set.notes:
        heading("How the cards were made")
    for note in card_set.notes:
        say(note, first="- ")
    if credit := " ".join(filter(None, (card_set.credit, card_set.licence))):
        line()
        say(credit, "dim")


def print_how_to_play(card_set: CardSet, teams: Sequence[CardTeam]) -> None:
    alone = len(card_set.teams) == 1
    addresses = (card_set.name if alone else f"{card_set.name}/{team.id}" for team in teams[:2])
    flags = " ".join(f"--team {_typed(address)}" for address in addresses)
    line(f"Play: dicesports play {Cards.of(card_set.sport).game} {flags}")


def _typed(word: str) -> str:
    """Double quotation marks work in every system's shell."""
    return word if shlex.quote(word) == word else '"' + word.replace('"', "") + '"'


def line_ups_json(rules: Rules) -> list[dict[str, Any]]:
    """Who plays for each side of a game with cards, in batting order."""
    cards = Cards.of(rules.sport)
    return [
        CardSide.of(side)._asdict() | {"defence": cards.defenders_in(side)}
        for side in rules.document[CARDS]["sides"]
    ]


def print_line_ups(rules: Rules) -> None:
    head = ("No.", "Batters", sentence(f"{Cards.of(rules.sport).defender}s"))
    for side in line_ups_json(rules):
        pairs = zip_longest(side["order"], side["defence"], fillvalue="")
        rows = [(place, *names) for place, names in enumerate(pairs, 1)]
        notes = [f"A player's own card: dicesports cards show {_typed(side['team'])} --player NAME"]
        print_report(tabulate(CardSide.of(side).dated, head, rows, notes, words=(1, 2)))


def show_team(card_set: CardSet, team: CardTeam) -> Json:
    side = library.usual_side(card_set, team)
    say(f"{team.name}: {card_set.title}", "bold")
    for report in views.squad_reports(side):
        print_report(report)
    line()
    say("The usual line-up is numbered. --player NAME shows a player's card.")
    print_how_to_play(card_set, [team])
    about = {"set": card_set.name, "id": team.id, "name": team.name, "league": team.league}
    players = [views.player_json(team, each) for each in team.players]
    return about | {"record": team.record, "line_up": side.line_up._asdict(), "players": players}


def show_player(card_set: CardSet, team: CardTeam | None, typed: str) -> Json:
    """A player has cards for each team that they played for."""
    teams = [team] if team else card_set.teams
    everyone = [player for each in teams for player in each.players]
    found = library.matches(typed, everyone)
    if not found:
        where = f"{team.name} have" if team else f"{card_set.name} has"
        raise library.no_match(f"{where} no player", typed, everyone)
    stints = [(each, p) for each in teams for p in each.players if any(p is f for f in found)]
    if len({player.id for player in found}) > 1 and len(stints) > _MOST_CARDS:
        raise library.too_many_matches(typed, (player.name for player in found))
    for own_team, player in stints:
        _print_cards(card_set, own_team, player)
    return {"set": card_set.name, "players": [views.player_json(*each) for each in stints]}


def _print_cards(card_set: CardSet, team: CardTeam, player: Player) -> None:
    about = (player.name, player.role, f"{card_set.season} {team.name}".strip())
    for kind in player.cards:
        face = views.face_of(Cards.of(card_set.sport), player, kind)
        heading(f"{', '.join(filter(None, about))}: {kind}")
        if face.figures:
            say(", ".join(map(" ".join, face.figures)), "dim")
        rows = [
            (f"{title} {rolls}".strip(), result)
            for title, chart in face.charts
            for rolls, result in chart
        ]
        print_report(tabulate("", ("Roll", "Result"), rows, words=(0, 1)))


def print_replay(view: ReplayView, seed: int, everyone: bool) -> None:
    say(f"{view.title}, with seed {seed}", "bold")
    for report in view.teams:
        print_report(_with_key(report))
    for report in view.players:
        print_report(_with_key(report), 0 if everyone else _PLAYERS_LISTED)
    print_report(view.league)
    columns = [
        Column("figure", "Figure"),
        Column("count", "Of", "teams or players counted"),
        Column("correlation", "Correlation", "correlation", "{:.3f}".format),
    ]
    rows = [s._asdict() | {"figure": s.title, "count": len(s.points)} for s in view.scatters]
    key = "A correlation of 1 is perfect agreement with the real season, and 0 is none."
    print_report(Report("How true the cards are", columns, rows, [key]))
    line()
    for note in view.notes:
        say(note, "dim")


def _with_key(report: Report) -> Report:
    real = (each for each in report.columns if each.means and not each.head.endswith("*"))
    key = [f"{each.head}: {each.means}" for each in real if each.head.casefold() != each.means]
    return report._replace(notes=[*report.notes, "; ".join([*key, "*: replayed."])])
