"""Sets and their teams as tables, and each card's face on a page, on paper and in a game."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from dicesports import reports
from dicesports.cards import library
from dicesports.cards.charts import charts_on
from dicesports.cards.sets import BATTING, CardSet, CardTeam, LineUp, Player, Side
from dicesports.cards.sport import Cards, Figure
from dicesports.core.rules import Rules
from dicesports.core.tables import Table
from dicesports.core.teams import Team
from dicesports.export.paper.printing import Printed, isolated, typeset
from dicesports.reports import Column, Report, Row
from dicesports.text import sentence

Rows = list[tuple[str, str]]


def shown(value: float, places: int) -> str:
    """An average to three places is written with no nought before the point: .356."""
    return f"{value:,.{places}f}".removeprefix("0" if places == 3 else "")


def figure_column(figure: Figure) -> Column:
    places = int(figure.places)
    return Column(figure.key, figure.head, figure.means, lambda value: shown(value, places))


def summary(card_set: CardSet) -> Row:
    about = {key: getattr(card_set, key) for key in ("name", "title", "sport", "season")}
    return about | {
        "game": Cards.of(card_set.sport).game,
        "team_count": len(card_set.teams),
        "player_count": len({player.id for team in card_set.teams for player in team.players}),
        "own": card_set.name in library.own_sets(),
        "credit": card_set.credit,
        "licence": card_set.licence,
    }


def sets_report(sets: Sequence[CardSet]) -> Report:
    columns = [
        *(Column(key, head) for key, head in (("name", "Set"), ("title", "Title"))),
        Column("sport", "Sport"),
        Column("team_count", "Teams", "teams"),
        Column("player_count", "Players", "players", "{:,}".format),
        Column("own", "", show=lambda own: "yours" * own),
    ]
    return Report("Sets of cards", columns, list(map(summary, sets)))


def teams_report(card_set: CardSet) -> Report:
    """With the columns that some team has something in."""
    figures = [reports.GAMES, reports.WON, reports.LOST, *reports.RUNS]
    rows: list[Row] = [
        {"id": team.id, "name": team.name, "league": team.league, "player_count": len(team.players)}
        | {column.key: team.record.get(column.key) for column in figures}
        for team in card_set.teams
    ]
    columns = [Column("id", "Id")] * any(row["id"] != row["name"] for row in rows)
    columns += [Column("name", "Team")]
    columns += [Column("league", "League")] * (len({row["league"] for row in rows}) > 1)
    known = (each for each in figures if any(row[each.key] is not None for row in rows))
    columns += [each._replace(show="{:,.0f}".format) for each in known]
    return Report(card_set.title, [*columns, Column("player_count", "Players", "players")], rows)


def squad_reports(side: Side) -> list[Report]:
    """A table for each kind of card. The line-up comes first, numbered."""
    cards, found = Cards.of(side.card_set.sport), []
    for kind, figures in cards.shown_figures.items():
        places = _places(side.line_up, kind)
        rows: list[Row] = [
            {"place": places.get(each.id, ""), "id": each.id, "player": each.name}
            | {"role": each.role}
            | {figure.key: figure.of(each.figures) for figure in figures}
            for each in side.team.holders(kind)
        ]
        first = figures[0].key
        rows.sort(key=lambda row: (row["place"] or len(places) + 1, -(row[first] or 0)))
        columns = [reports.PLAYER, Column("place", "No.", "place in the usual line-up")]
        columns += [Column("role", "Role")] * any(row["role"] for row in rows)
        known = (each for each in figures if any(row[each.key] is not None for row in rows))
        if rows:
            found.append(Report(sentence(kind), [*columns, *map(figure_column, known)], rows))
    return found


def player_json(team: CardTeam, player: Player) -> dict[str, Any]:
    cards = {
        kind: [{"rolls": rolls, "result": result} for rolls, result in card.items()]
        for kind, card in player.cards.items()
    }
    about = {"id": player.id, "name": player.name, "team": team.id, "role": player.role}
    return about | {"figures": player.figures, "cards": cards}


class Face(NamedTuple):
    name: str
    role: str
    kind: str
    # The player's place in the usual line-up, or 0.
    place: int
    figures: list[tuple[str, str]]
    # The card's own chart, which has no heading, and then any small charts under theirs.
    charts: list[tuple[str, Rows]]


def face_of(cards: Cards, player: Player, kind: str, place: int = 0) -> Face:
    values = ((each, each.of(player.figures)) for each in cards.shown_figures[kind])
    figures = [(f.head, shown(value, f.places)) for f, value in values if value is not None]
    charts = [
        (heading, _printed(cards, chart.items()))
        for heading, chart in charts_on(player.cards[kind]).items()
    ]
    return Face(player.name, player.role, kind, place, figures, charts)


def faces(side: Side) -> list[Face]:
    """Every card that the team can play with: kind by kind, and the line-up first in each."""
    cards, found = Cards.of(side.card_set.sport), []
    for kind in cards.shown_figures:
        places = _places(side.line_up, kind)
        own = (face_of(cards, p, kind, places.get(p.id, 0)) for p in side.team.holders(kind))
        found += sorted(own, key=lambda face: (not face.place, face.place))
    for title, card in cards.spare_cards(side.card_set).items():
        found.append(
            Face(title, "", cards.defence_card, 0, [], [("", _printed(cards, card.items()))])
        )
    return found


def _places(line_up: LineUp, kind: str) -> dict[str, int]:
    picked = line_up.batters if kind == BATTING else line_up.defence
    return {each: place for place, each in enumerate(picked, 1)}


def _printed(cards: Cards, rows: Iterable[tuple[str, str]]) -> Rows:
    return [(rolls, cards.printed_results.get(result, result)) for rolls, result in rows]


def in_play(rules: Rules, table: Table) -> dict[str, object]:
    """A table that a game has made from a card, in the printed card's words."""
    cards = Cards.of(rules.sport)
    referred = {f"roll {cards.defender}": f"{cards.defender}'s card"}
    rows = [(_short(row.rolls), referred.get(row.result, row.result)) for row in table.rows]
    return {"rows": _printed(cards, rows), "defends": table.name.startswith(cards.defender)}


def _short(rolls: str) -> str:
    """A choice may pick out each roll of a run that has one last die. They are too many to list."""
    each = rolls.split(", ")
    if len(each) > 2 and "-" not in rolls and len({roll[-1] for roll in each}) == 1:
        return f"{each[0]}, {each[1]}…{each[-1]}"
    return rolls


def team_cards(
    card_set: CardSet, team: CardTeam, paper: str = "a4", everyone: bool = False
) -> Printed:
    """Without `everyone`, it has only the cards that the usual line-up brings to a game."""
    cards, line_up = Cards.of(card_set.sport), library.usual_side(card_set, team).line_up
    if not everyone:
        squad = {each for ids in line_up for each in ids}
        team = replace(team, players=tuple(each for each in team.players if each.id in squad))
    shown = faces(Side(card_set, team, line_up))
    order, defence = ([team.by_id[each].name for each in ids] for ids in line_up[:2])
    data = {
        "document": f"{team.name}, {card_set.title}: cards to cut out",
        "credit": ". ".join(filter(None, (card_set.credit.rstrip("."), card_set.licence)))[:300],
        "team": isolated(team.name),
        "title": isolated(card_set.title),
        "season": card_set.season,
        "order": list(map(isolated, order)),
        "defence": list(map(isolated, defence)),
        "defenders": sentence(f"{cards.defender}s"),
        "how": cards.how_to_play,
        "faces": [
            face._asdict() | {"name": isolated(face.name), "bats": face.kind == BATTING}
            for face in shown
        ],
    }
    names = Team(team.name, tuple(face.name for face in shown))
    return typeset("cards.typ", card_set.sport, data, paper, [names])


def file_name(card_set: CardSet, team: CardTeam) -> str:
    return "-".join([card_set.name, *re.findall(r"\w+", team.id)]) + ".pdf"
