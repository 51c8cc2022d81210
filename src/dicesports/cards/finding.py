"""Finding a team or a player from what someone typed: an id, a name, or enough of a name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import TypeVar

from dicesports.cards import library
from dicesports.cards.sets import CardSet, CardTeam, Player, Side
from dicesports.cards.sport import Cards
from dicesports.errors import DiceSportsError
from dicesports.text import listed, quoted

Named = TypeVar("Named", CardTeam, Player)
_MOST_LISTED = 8


class NotThere(DiceSportsError):
    """Nobody has this name, as against several having it."""


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name[:200].casefold())
    return re.findall(r"[^\W_]+", re.sub(r"['’\u0300-\u036f]", "", plain))


def matches(typed: str, among: Iterable[Named]) -> list[Named]:
    """Those that fit most closely. Letter case, accents and punctuation don't count."""
    if not (asked := _words(typed)):
        return [each for each in among if typed.strip() in (each.id, each.name)]
    joined = "".join(asked)

    def distance(each: Named) -> int:
        words = _words(each.name)
        fits = (
            typed.strip() == each.id,
            typed.strip().casefold() in (each.id.casefold(), each.name.casefold()),
            joined == "".join(words),
            words[-len(asked) :] == asked,
            set(asked) <= set(words),
            len(joined) > 1 and joined == "".join(word[0] for word in words),
            len(joined) > 2 and all(any(w.startswith(a) for w in words) for a in asked),
        )
        return fits.index(True) if any(fits) else -1

    found = [pair for pair in ((distance(one), one) for one in among) if pair[0] >= 0]
    nearest = min((far for far, _ in found), default=0)
    return [each for far, each in found if far == nearest]


def near(typed: str, among: Iterable[CardTeam | Player]) -> str:
    """A sentence that suggests a name, or nothing."""
    names = [each.name for each in among]
    known = {key: name for name in names for key in (name.casefold(), *_words(name))}
    close = get_close_matches(typed[:80].casefold(), known, n=1, cutoff=0.7)
    return f"Did you mean {quoted(known[close[0]])}? " if close else ""


def several(typed: str, choices: Sequence[str]) -> DiceSportsError:
    more = [f"{len(choices) - _MOST_LISTED} more"] * (len(choices) > _MOST_LISTED)
    could_be = listed([*choices[:_MOST_LISTED], *more], "or")
    return DiceSportsError(f"{quoted(typed)} could be {could_be}. Say which.")


def team_in(card_set: CardSet, typed: str) -> CardTeam:
    found = matches(typed, card_set.teams)
    if len(found) > 1:
        raise several(typed, [t.name if t.id == t.name else f"{t.name} ({t.id})" for t in found])
    if not found:
        raise NotThere(
            f"{card_set.name} has no team {quoted(typed)}. {near(typed, card_set.teams)}"
            f"'dicesports cards show {card_set.name}' lists them."
        )
    return found[0]


def player_in(team: CardTeam, typed: str) -> Player:
    found = matches(typed, team.players)
    if len(found) > 1:
        raise several(typed, [player.name for player in found])
    if not found:
        hint = near(typed, team.players)
        raise NotThere(f"{team.name} have no player {quoted(typed)}. {hint}".rstrip())
    return found[0]


def set_and_team(address: str, team: str = "") -> tuple[CardSet, CardTeam | None]:
    """A set, and the team that follows its name after a slash or is given apart, if any is."""
    name, _, after = address.partition("/")
    card_set, typed = library.load(name), (team or after).strip()
    return card_set, team_in(card_set, typed) if typed else None


def find_team(address: str, sport: str, usual_set: str = "") -> tuple[CardSet, CardTeam]:
    """SET/TEAM, a set of one team, or a team alone: that of the usual set, or else of any."""
    name, slash, typed = address.replace("\\", "/").partition("/")
    if not slash and library.spelt(name) not in library.all_sets():
        return _in_any_set(address, sport, usual_set)
    card_set = library.load(name)
    if card_set.sport != sport:
        game = Cards.of(card_set.sport).game
        raise DiceSportsError(f"{card_set.name} is a set for {card_set.sport}. Play it in {game}.")
    if typed.strip():
        return card_set, team_in(card_set, address[len(name) + 1 :])
    if len(card_set.teams) > 1:
        raise DiceSportsError(
            f"Say which team of {card_set.name}, such as"
            f" {quoted(f'{card_set.name}/{card_set.teams[0].id}')}."
        )
    return card_set, card_set.teams[0]


def _in_any_set(typed: str, sport: str, usual_set: str) -> tuple[CardSet, CardTeam]:
    if usual_set in library.all_sets():
        usual = library.load(usual_set)
        if usual.sport == sport and matches(typed, usual.teams):
            return usual, team_in(usual, typed)
    sets = [each for each in library.readable_sets()[0] if each.sport == sport]
    found = [(each, team) for each in sets for team in matches(typed, each.teams)]
    if len(found) > 1:
        raise several(typed, [f"{each.name}/{team.id}" for each, team in found])
    if not found:
        hint = near(typed, [team for each in sets for team in each.teams])
        raise NotThere(
            f"No set of {sport} cards has a team {quoted(typed)}. {hint}Name a team as SET/TEAM:"
            " 'dicesports cards list' lists the sets."
        )
    return found[0]


def usual_side(address: str, sport: str, usual_set: str = "") -> Side:
    card_set, team = find_team(address, sport, usual_set)
    return Side(card_set, team, Cards.of(sport).usual_line_up(card_set, team))
