"""A game's scorecard, filled in as a scorer would."""

from copy import copy

from dicesports.core.game import Game
from dicesports.core.teams import Team
from dicesports.core.transcript import Transcript
from dicesports.export.exporter import day_played
from dicesports.export.paper.graph import graph
from dicesports.export.paper.layout import Layout
from dicesports.export.paper.printing import Printed, isolated, typeset
from dicesports.wording.result import full_score, headline

_NO_GRAPH = "Best play in this game had not been worked out yet, so there is no win-chance graph."


def scorecard(transcript: Transcript, game: Game, paper: str = "a4") -> Printed:
    """It never waits for the solver. Where the graph needs it, the card says so instead."""
    game = copy(game)
    first, second = (Team(isolated(name), tuple(map(isolated, side))) for name, side in game.teams)
    game.teams = first, second
    day = day_played(transcript)
    data = {
        "document": f"{first.name} v {second.name}: {game.rules.title}",
        "title": game.rules.title,
        "subtitle": _subtitle(transcript, game),
        "date": f"{day.day} {day:%B %Y}",
        "credit": "Played with real dice" if transcript.real_dice else "",
        "teams": [first.name, second.name],
        "scores": [full_score(game, side) for side in (0, 1)],
        "result": headline(game),
        "chances": graph(game),
        "no_graph": _NO_GRAPH if game.rolls else "",
    } | Layout.of(game.rules.sport).scorecard(game)
    return typeset("scorecard.typ", game.rules.sport, data, paper, game.teams)


def _subtitle(transcript: Transcript, game: Game) -> str:
    toss = transcript.toss
    if toss is None or toss.choice is None:
        return "Scorecard" if game.finished else "Game in progress"
    return f"{game.teams[toss.winner].name} won the toss and chose to {toss.choice}"
