"""A baseball play as the book tells it."""

from dicesports.core.teams import Team
from dicesports.sports.baseball.engine.book import Entry
from dicesports.sports.baseball.engine.plays import BASES, BATTER, HOME, OUT

BASE_NAMES = dict(enumerate(BASES, 1))
_DEEDS = {
    "single": "singles",
    "double": "doubles",
    "triple": "triples",
    "home run": "hits a home run",
    "grand slam": "hits a grand slam",
    "walk": "walks",
    "hit by pitch": "is hit by the pitch",
    "error": "reaches on an error",
    "out": "is out",
    "strikeout": "strikes out",
    "ground out": "grounds out",
    "fly out": "flies out",
    "pop out": "pops out",
    "line out": "lines out",
    "foul out": "fouls out",
    "side out": "is out, and the side is retired",
    "double play": "hits into a double play",
    "triple play": "hits into a triple play",
    "fielder's choice": "reaches on a fielder's choice",
    "sacrifice fly": "hits a sacrifice fly",
    "sacrifice bunt": "lays down a sacrifice bunt",
    "wild pitch": "watches a wild pitch go by",
}


def kind_told(entry: Entry) -> str:
    """The kind of play, except that a home run with the bases full is a grand slam."""
    played = entry.played
    return "grand slam" if played.kind == "home run" and played.runs == 4 else played.kind


def tell(entry: Entry, team: Team) -> str:
    deed = _DEEDS[kind_told(entry)]
    return "; ".join([f"{team.player(entry.batter.position)} {deed}", *runners_told(entry, team)])


def runners_told(entry: Entry, team: Team) -> list[str]:
    """What became of each runner who moved."""
    parts = []
    for run, runner in zip(entry.played.runners, entry.runners, strict=True):
        name = team.player(runner.position)
        if run.start in (BATTER, run.end):
            continue
        if run.end in (HOME, OUT):
            parts.append(f"{name} {'scores' if run.end == HOME else 'is out'}")
        else:
            parts.append(f"{name} to {BASE_NAMES[run.end]}")
    return parts
