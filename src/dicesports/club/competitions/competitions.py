"""Beginning, finding, renaming and deleting competitions, and playing out their games."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from dicesports.analysis.best_play.computer import decide
from dicesports.club import names
from dicesports.club.season import Format, Season, Terms
from dicesports.club.statistician import Statistician
from dicesports.club.storage.database import NotFound
from dicesports.club.storage.store import NoSuchGame, Store
from dicesports.club.storage.teams import Squad
from dicesports.club.teams import teams
from dicesports.core.game import Game
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.core.seeded_dice import next_roll
from dicesports.core.settings import refuse_unmet
from dicesports.core.teams import CARDS
from dicesports.core.transcript import Transcript, fresh_uid, now
from dicesports.errors import DiceSportsError, RulesError
from dicesports.jobs import Steps
from dicesports.rulefile.loading import with_settings
from dicesports.text import clean_name, listed, quoted

_DELETED_A_STEP = 20
_MOVES_A_STEP = 200


class PartOf(NamedTuple):
    competition_id: int
    competition: str
    label: str
    # Whether a person manages one of its teams, and it is not over.
    managed: bool


def create(
    store: Store,
    name: str,
    rules: Rules,
    entrants: Sequence[str],
    form: Format | None = None,
    chosen: Collection[str] = (),
    terms: Terms | None = None,
    mine: str = "",
) -> Season:
    """Teams are seeded in the order given, and any that are missing are made.

    In a game with cards each is as `card_entrants.named` takes it. Its games are then as long as
    the real ones were, but for the settings that were `chosen`. A person manages `mine`.
    """
    refuse_unmet(rules.offered, rules.settings)
    form, name = form or Format(), clean_name(name, "competition name")
    terms, real_teams, cards = terms or Terms(), [], []
    if CARDS in rules.document:
        from dicesports.cards import games, section
        from dicesports.club.competitions import card_entrants

        sides = card_entrants.named(rules, entrants)
        rules = games.as_long_as_real(rules, (side.card_set for side in sides), chosen)
        real_teams = list(map(section.heading_of, sides))
        cards = list(map(card_entrants.copy_of, sides))
        terms = terms._replace(mine=card_entrants.seed_of(sides, mine) if mine else None)
    elif mine:
        terms = terms._replace(mine=_seed_of(entrants, mine))
    form.check(size := len(real_teams or entrants))
    terms.check(form, size)
    if form.in_bracket(size):
        knockout_rules(rules)
    with store.writing():
        _check_free(store, name)
        team_ids = [store.teams.with_cards(each, rules.sport) for each in real_teams]
        team_ids = team_ids or _saved_teams(store, entrants, rules.sport)
        about = fresh_uid(), name, now(), store.rules_id(rules)
        return store.competitions.load(store.competitions.add(*about, form, terms, team_ids, cards))


def _seed_of(entrants: Sequence[str], name: str) -> int:
    if (key := names.key_of(name)) not in (keys := list(map(names.key_of, entrants))):
        hint = names.near(name, set(entrants))
        raise DiceSportsError(f"{quoted(name)} is not one of the teams entered. {hint}".rstrip())
    return keys.index(key)


def _saved_teams(store: Store, entrants: Sequence[str], sport: str) -> list[int]:
    squads: list[Squad] = []
    for name in [clean_name(each, "team name") for each in entrants]:
        squad = teams.saved_as(store, name, sport) or teams.create(store, name, sport)
        if squad in squads:
            raise DiceSportsError(f"{quoted(name)} is entered twice.")
        squads.append(squad)
    return [squad.id for squad in squads]


def knockout_rules(rules: Rules) -> Rules:
    """The same rules, but level scores go to a tie-break, and time never runs out."""
    if timeless := Statistician[Game].of(rules.sport).ranking(rules).without_draws:
        try:
            rules = with_settings(rules, timeless)
        except RulesError:
            raise DiceSportsError(
                f"A knockout game must find a winner, and {rules.title} can't be played without"
                " its limit on time. Play a league or a series instead."
            ) from None
    try:
        return with_settings(rules, {"tie": "tiebreak"} if rules.tie_stands else {})
    except RulesError:
        raise DiceSportsError(
            f"A knockout game must find a winner, and in {rules.title} a tie-break can't:"
            " every roll of it scores the same. Play a league or a series instead."
        ) from None


def named(store: Store, name: str) -> Season:
    if competition_id := store.competitions.with_name(name):
        return store.competitions.load(competition_id)
    hint = names.near(name, {called for _, called, _ in store.competitions.index()})
    hint = hint or "'dicesports league list' lists them."
    raise NotFound(f"There is no competition called {quoted(name)}. {hint}")


def rename(store: Store, competition_id: int, name: str) -> None:
    name = clean_name(name, "competition name")
    with store.writing():
        _check_free(store, name, competition_id)
        store.competitions.rename(competition_id, name)


def change_terms(store: Store, competition_id: int, **changes: Any) -> None:
    """Another team's manager begins with no line-up."""
    with store.writing():
        season = store.competitions.load(competition_id)
        terms = season.terms._replace(**changes)
        terms.check(season.form, season.size)
        if terms.mine != season.terms.mine:
            terms = terms._replace(order=(), defence=())
        store.competitions.set_terms(competition_id, terms)


def deleting(store: Store, competition_id: int, games: bool = False) -> Steps[int]:
    """Its games stay as friendlies unless they are to go too. Gives how many it had.

    They go a few at a time from the last, so a stop leaves it as it stood some games ago.
    """
    old = store.competitions.load(competition_id)
    going = sorted((game.id for game in old.games.values() if games), reverse=True)
    for done in range(0, len(going), _DELETED_A_STEP):
        yield done / len(going)
        with store.writing():
            for game_id in going[done : done + _DELETED_A_STEP]:
                with suppress(NoSuchGame):
                    store.delete(game_id)
    with store.writing():
        store.competitions.delete(competition_id)
        store.teams.forget_unused(each.id for each in old.entrants)
    return len(old.games)


def _season_of(store: Store, game_id: int) -> Season | None:
    with store.reading():
        competition_id = store.competition_of(game_id)
        return store.competitions.load(competition_id) if competition_id else None


def fixture_of(store: Store, game_id: int) -> PartOf | None:
    """The fixture that a game counts as, if any."""
    if season := _season_of(store, game_id):
        for fixture in season.fixtures:
            if fixture.game and fixture.game.id == game_id:
                return PartOf(season.id, season.name, fixture.label, season.is_managed)
    return None


def later_games(store: Store, game_id: int) -> list[str]:
    """The fixtures, begun or played, that would no longer count without this game's result."""
    if not (before := _season_of(store, game_id)):
        return []
    others = {key: each for key, each in before.games.items() if each.id != game_id}
    after = replace(before, games=others)
    return [
        "the final" if was.label == "Final" else was.label.lower()
        for was, will in zip(before.fixtures, after.fixtures, strict=True)
        if was.game and not will.game and was.game.id != game_id
    ]


def resting_on(store: Store, game_id: int) -> str:
    """What else would be undone with this game's result, as a sentence. Empty if nothing would."""
    if not (part_of := fixture_of(store, game_id)):
        return ""
    found, effects = store.competitions.load(part_of.competition_id), []
    if lost := later_games(store, game_id):
        games = listed(lost) if len(lost) <= 4 else f"{len(lost)} later games"
        effects.append(f"{games} would no longer count")
    if found.champions:
        names = listed(found.entrants[seed].name for seed in found.champions)
        effects.append(f"{names} would no longer hold the title")
    return f"Without this result in {found.name}, {', and '.join(effects)}." if effects else ""


def _check_free(store: Store, name: str, but: int = 0) -> None:
    name = names.as_known(name, [called for _, called, _ in store.competitions.index()])
    if store.competitions.with_name(name) not in (0, but):
        raise DiceSportsError(f"There is already a competition called {quoted(name)}.")


def play_out(transcript: Transcript, level: str = "medium") -> Steps[tuple[Game, list[Position]]]:
    """The game that these dice give when played on roll by roll, and each position on the way."""
    game = transcript.replay()
    if level == "perfect" and game.rules.has_decisions:
        from dicesports.analysis.winning import evaluator

        yield from evaluator(game.rules).solving()
    positions: list[Position] = []
    while not game.finished:
        if len(positions) % _MOVES_A_STEP == 0:
            yield 0
        positions.append(game.position)
        if game.options:
            game.play(decide(game.rules, game.position, level))
        else:
            game.play(next_roll(game, transcript.seed))
    return game, positions
