"""Baseball with cards: each side bats on its own cards, against the other side's pitchers.

Before each batter the fielding side may change its pitcher, and then the batting side its batter.
The file's own choices follow. Every play is made by the same engine as in any other game.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache
from typing import Any

from dicesports.cards.charts import CUP, ROLLS, Counts, card_of
from dicesports.core.dice import Cup, ordinary
from dicesports.core.events import Chosen, Referred
from dicesports.core.moves import Choice, Move
from dicesports.core.rules import InningsStep
from dicesports.core.tables import CHART, Cell, Play, RollAgain, Row, Table
from dicesports.errors import IllegalMove
from dicesports.rulefile.loading import from_mapping
from dicesports.rulefile.prose import shipped_files
from dicesports.sports.baseball.cards import dugouts
from dicesports.sports.baseball.cards.charts import (
    BATTING_ROWS,
    DRIVE_ROWS,
    GAME,
    LONG_DRIVE,
    PITCHERS_CARD,
    PITCHING_ROWS,
    STEAL_NUMBERS,
    BatterCard,
    PitcherCard,
    Squad,
)
from dicesports.sports.baseball.cards.dugouts import Dugouts
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.half import PICK, PICKING, PINCH_HIT, PINCH_HITTING
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    Event,
    PitcherPicked,
    Played,
    Substituted,
)
from dicesports.sports.baseball.engine.rules import SHIPPED_CARDS, Pitcher
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import Baseball
from dicesports.text import listed

# What a file must leave as it is in the shipped game, to be played by the fast paths.
_SECTIONS_OF_PLAY = ("plays", "choices", "tables", "dice")
# The file's table that each runner's own takes the place of.
STEAL = "steal"
# Where a batter's card sends the roll. It stands for the card of whoever is pitching.
PITCHER = "pitcher"
_TWO_DICE = Cup((ordinary(6),) * 2, "sum")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CardBaseball(Baseball):
    """The variant of baseball that a file with cards loads as."""

    has_cards = True
    batters_differ = True
    has_decisions = True
    substitutions = (PICKING, PINCH_HITTING)
    # Both sides, in batting order.
    cards: tuple[Squad, ...]

    def for_side(self, side: int) -> Any:
        return self._sides[side]

    @cached_property
    def _sides(self) -> list["SideRules"]:
        given: dict[str, Any] = {each.name: getattr(self, each.name) for each in fields(self)}
        sides = []
        for side, (own, other) in enumerate((self.cards, self.cards[::-1])):
            given["tables"] = {**self.tables, **_tables_of(own, other, self.named_plays)}
            given["pitchers"] = tuple(Pitcher(each.name) for each in other.staff)
            sides.append(SideRules(**given, whole=self, side=side))
        return sides

    def find_features(self) -> frozenset[str]:
        """The shipped game's steals, bunts and walks are a feature of their own."""
        shipped = without_teams()
        if any(self.document.get(key) != shipped.document.get(key) for key in _SECTIONS_OF_PLAY):
            return super().find_features() | {"house rules for cards"}
        its_own = {"choices", "when.bases", "when.outs"}
        return super().find_features() - its_own | SHIPPED_CARDS

    @cached_property
    def words(self) -> tuple[str, ...]:
        return (*super().words, PINCH_HIT)

    def real_batters(self, side: int) -> tuple[BatterCard, ...]:
        return self.cards[side].batters

    def real_pitchers(self, side: int) -> tuple[PitcherCard, ...]:
        return self.cards[side].staff


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SideRules(CardBaseball):
    """The rules that one side bats by."""

    whole: CardBaseball
    side: int

    def for_side(self, side: int) -> Any:
        return self.whole.for_side(side)

    def find_features(self) -> frozenset[str]:
        return self.whole.features

    @cached_property
    def batting(self) -> Squad:
        return self.cards[self.side]

    @cached_property
    def fielding(self) -> Squad:
        return self.cards[1 - self.side]

    def opening(self) -> Situation:
        lead = self.head_start[self.side] - self.head_start[1 - self.side]
        return self.next_innings(Situation(), 0, lead)

    def next_innings(self, ended: Situation, turn: int, lead: int) -> Situation:
        were = ended.dugouts or Dugouts()
        now = Dugouts(were.fielding, were.batting, turn // 2 + 1, lead)
        return self._offer_pitchers(half.opened(self, ended, turn), now)

    def options(self, situation: Situation) -> tuple[str, ...]:
        now = dugouts_of(situation)
        if situation.choice == PICKING:
            return tuple(f"{PICK}{n}" for n in dugouts.pitchers(self.fielding, now, self.innings))
        if situation.choice == PINCH_HITTING:
            found = dugouts.batters(self.batting, now, situation.matchup.batter, self.innings)
            return tuple(f"{PINCH_HIT}{each}" for each in found)
        return half.options(self, situation)

    def step(self, situation: Situation, move: Move, need: int | None = None) -> InningsStep:
        if situation.choice in self.substitutions:
            return self._substitute(situation, move)
        now = dugouts_of(situation)
        after, events = half.step(self, situation, move, need)
        played = events[-1]
        if not isinstance(played, Played):
            after = self._on_card(after._replace(dugouts=now))
            events = (Referred(after.table),) if isinstance(played, Referred) else events
            return InningsStep(after, 0, False, events)
        now = _after_play(now, played, situation.matchup.batter)
        over = half.is_over(self, after)
        after = after._replace(dugouts=now) if over else self._offer_pitchers(after, now)
        return InningsStep(after, played.runs, over, events)

    def _substitute(self, situation: Situation, move: Move) -> InningsStep:
        choice, now, place = situation.choice, dugouts_of(situation), situation.matchup.batter
        assert choice
        if move not in (legal := self.options(situation)):
            side = "fielding" if choice.by_fielding else "batting"
            raise IllegalMove(f"The {side} side must first choose: {listed(legal, 'or')}.")
        number = int(str(move).partition("=")[2])
        events: tuple[Event, ...] = (Chosen(choice.kind, str(move), None),)
        if choice == PICKING:
            if number != now.fielding.pitcher:
                own = dugouts.with_pitcher(self.fielding, now.fielding, number)
                now, events = now._replace(fielding=own, counted=False), (PitcherPicked(number),)
                if theirs := self.fielding.pitchers_place:
                    events = (Substituted(own.order[theirs - 1], theirs, True), *events)
            return InningsStep(self._offer_batters(situation, now), 0, False, events)
        if number != now.batting.order[place - 1]:
            own = dugouts.with_batter(self.batting, now.batting, place, number)
            now, events = now._replace(batting=own), (Substituted(number, place),)
        return InningsStep(self._offer_choices(situation._replace(dugouts=now)), 0, False, events)

    def _offer_pitchers(self, situation: Situation, now: Dugouts) -> Situation:
        """The first of three stages before a batter. One with nothing to decide is skipped."""
        if dugouts.pitchers(self.fielding, now, self.innings) == [now.fielding.pitcher]:
            return self._offer_batters(situation, now)
        return self._due(situation, now, PICKING)

    def _offer_batters(self, situation: Situation, now: Dugouts) -> Situation:
        situation = self._due(situation, now, PINCH_HITTING)
        if len(dugouts.batters(self.batting, now, situation.matchup.batter, self.innings)) > 1:
            return situation
        return self._offer_choices(situation)

    def _due(self, situation: Situation, now: Dugouts, choice: Choice) -> Situation:
        matchup = situation.matchup._replace(pitcher=now.fielding.pitcher)
        table = f"batter {now.batting.order[matchup.batter - 1]}"
        return situation._replace(choice=choice, table=table, matchup=matchup, dugouts=now)

    def _offer_choices(self, situation: Situation) -> Situation:
        return self._on_card(half.from_choosing(self, situation._replace(choice=None)))

    def _on_card(self, situation: Situation) -> Situation:
        """With the card of whoever is concerned in place of a table that stands for them all."""
        now, table = dugouts_of(situation), situation.table
        if table == CHART:
            table = f"batter {now.batting.order[situation.matchup.batter - 1]}"
        elif table == PITCHER:
            table = f"{PITCHER} {now.fielding.pitcher}"
        elif table == STEAL and situation.bases & 1:
            table = f"{STEAL} {self.batting.batters[now.runner - 1].steal}"
        return situation._replace(table=table)


def dugouts_of(situation: Situation) -> Dugouts:
    assert situation.dugouts
    return situation.dugouts


def _after_play(now: Dugouts, played: Played, place: int) -> Dugouts:
    own = now.fielding
    own = own._replace(
        pitched=own.pitched + (not now.counted),
        allowed=own.allowed + played.runs,
        may_leave=own.may_leave or played.retires_side or half.ends_appearance(played),
    )
    runner = now.batting.order[place - 1] if (BATTER, 1) in played.runners else now.runner
    return Dugouts(now.batting, own, now.inning, now.lead + played.runs, runner, counted=True)


@cache
def without_teams(extra_runner: bool = False) -> Baseball:
    """The shipped game's plays and choices, which can be had with no set of cards."""
    kept = ("format", "extends", "plays", CHART, "tables")
    document = {key: shipped_files()[GAME][key] for key in kept}
    rules = from_mapping(document, {"extra_runner": "yes" if extra_runner else "no"})
    assert isinstance(rules, Baseball)
    return rules


def _tables_of(batting: Squad, fielding: Squad, plays: Mapping[str, Play]) -> dict[str, Table]:
    found = [_steal(number, plays) for number in STEAL_NUMBERS]

    def add(name: str, title: str, results: tuple[str, ...], counts: Counts) -> None:
        found.append(_card(name, title, results, counts, tuple(plays[each] for each in results)))

    plays = {**plays, PITCHERS_CARD: RollAgain(PITCHERS_CARD, PITCHER)}
    for number, batter in enumerate(batting.batters, 1):
        plays[LONG_DRIVE] = RollAgain(LONG_DRIVE, f"drive {number}")
        add(f"batter {number}", f"{batter.name}'s card", BATTING_ROWS, batter.batting)
        add(f"drive {number}", f"{batter.name}'s long drive", DRIVE_ROWS, batter.drive)
    for number, pitcher in enumerate(fielding.staff, 1):
        add(f"{PITCHER} {number}", f"{pitcher.name}'s card", PITCHING_ROWS, pitcher.pitching)
    add(PITCHER, "the pitcher's card", PITCHING_ROWS, fielding.staff[0].pitching)
    return {table.name: table for table in found}


@lru_cache(maxsize=256)
def _card(
    name: str, title: str, results: tuple[str, ...], counts: Counts, plays: tuple[Play, ...]
) -> Table:
    """A league's games have many of the same players in the same places."""
    rows: list[Row] = []
    cells: list[Cell] = []
    for rolls, result in card_of(results, counts).items():
        at = results.index(result)
        cells += [Cell(1, len(rows), plays[at])] * counts[at]
        rows.append(Row(rolls, result, counts[at]))
    return Table(name, title, CUP, tuple(rows), dict(zip(ROLLS, cells, strict=True)))


def _steal(number: int, plays: Mapping[str, Play]) -> Table:
    results = "caught stealing", "stolen base"
    cells = {}
    for roll, weight in _TWO_DICE.weights.items():
        safe = int((_TWO_DICE.value(roll) or 0) >= number)
        cells[roll] = Cell(weight, safe, plays[results[safe]])
    rows = tuple(
        Row(rolls, results[at], sum(cell.weight for cell in cells.values() if cell.row == at))
        for at, rolls in enumerate((f"2-{number - 1}", f"{number}-12"))
    )
    return Table(f"{STEAL} {number}", "Steal", _TWO_DICE, rows, cells)
