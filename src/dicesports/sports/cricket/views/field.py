"""How the field is set, and the signs that say what is in force for the next ball."""

import re

from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.wording.in_force import Taken, for_one_ball, in_force
from dicesports.views.scoreboard import Json

# A rules file says nothing of where its fielders stand, so an option's name is the only clue.
_SETTINGS = {
    "close": {"close", "in", "up", "tight", "ring", "attack", "attacking", "catching", "slips"},
    "deep": {"deep", "out", "back", "spread", "defend", "defensive", "boundary", "saving"},
    "off": {"off", "offside"},
    "leg": {"leg", "legside", "on"},
}


def field_of(game: CricketGame) -> Json:
    position, now = game.position, game.position.situation
    assert isinstance(now, Situation)
    if position.tiebreak:
        return {"field": "usual", "in_force": [], "shot": None, "free_hit": False}
    bowled = game.book.innings[-1].this_over if position.begun else []
    last = bowled[-1].chosen if bowled else ()
    lasting = [each for each in in_force(game.rules, now.chosen) if each.choice.lasts]
    # Until the next over's field is set, the fielders stay where they were.
    placed = (*in_force(game.rules, now.chosen), *in_force(game.rules, last))
    return {
        "field": next(filter(None, map(_setting, placed)), "usual"),
        "fields": _fields(game),
        "in_force": [each.label for each in lasting],
        "shot": for_one_ball(game.rules, last),
        "free_hit": now.free_hit and not game.finished,
    }


def _fields(game: CricketGame) -> dict[str, str]:
    """The field that each option would set, so that a page can show it once it is selected."""
    every = (Taken(choice, option) for choice in game.rules.choices for option in choice.options)
    return {each.option.word: name for each in every if (name := _setting(each))}


def _setting(taken: Taken) -> str | None:
    """Which of the page's fields to draw, if this option sets one."""
    choice, option = taken
    if not choice.by_fielding:
        return None
    words = set(re.split(r"[\W_]+", option.name.casefold()))
    if named := next((name for name, clues in _SETTINGS.items() if words & clues), None):
        return named
    # Other fields look different from each other, without seeming closer or deeper.
    return ("usual", "off", "leg")[choice.options.index(option) % 3] if choice.lasts else None
