"""A team's cards, nine to a page, to cut out."""

import re
from dataclasses import replace

from dicesports.cards.sets import BATTING, CardSet, CardTeam, Side
from dicesports.cards.sport import Cards
from dicesports.core.teams import Team
from dicesports.export.paper.printing import Printed, isolated, typeset
from dicesports.text import sentence
from dicesports.views.card_faces import faces
from dicesports.views.card_sets import usual_line_up


def team_cards(
    card_set: CardSet, team: CardTeam, paper: str = "a4", everyone: bool = False
) -> Printed:
    """Without `everyone`, it has only the cards that the usual line-up brings to a game."""
    cards, (line_up, _) = Cards.of(card_set.sport), usual_line_up(card_set, team)
    if line_up.batters and not everyone:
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
