"""Cricket with cards: the tables to roll on, and the rules of thumb that the captains follow."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any, cast

from dicesports.cards.charts import CUP, ROLLS, WAYS, Counts, card_of
from dicesports.core.choices import ALWAYS, Facts, Words
from dicesports.core.moves import Move
from dicesports.core.rules import InningsStep
from dicesports.core.tables import Cell, Play, RollAgain, Row, Table
from dicesports.core.teams import Team, card_sides
from dicesports.errors import IllegalMove
from dicesports.sports.cricket.cards import charts
from dicesports.sports.cricket.cards.charts import BATTING_ROWS, BOWLING_ROWS
from dicesports.sports.cricket.cards.elevens import CardBowler, Eleven, phase_of
from dicesports.sports.cricket.engine.events import STANDARD_PLAYS, scoring
from dicesports.sports.cricket.engine.innings import barred
from dicesports.sports.cricket.engine.rules import ANY_BOWLER, Bowler, fifth_of
from dicesports.sports.cricket.engine.situation import (
    ATTACK,
    BLOCK,
    PLAIN,
    SHOTS,
    Actor,
    Situation,
    bowler_of,
    pick,
    picked,
)
from dicesports.sports.cricket.sport import Cricket
from dicesports.text import listed

# Attack with this many times the wickets that the rest of the innings should cost, and block with
# only this share of them.
_ATTACK_ABOVE, _BLOCK_BELOW = 2.5, 0.6
# The batters who face most of the balls.
_MAIN_BATTERS = 7
_PLAYS: dict[str, Play] = {
    **STANDARD_PLAYS,
    **{row: scoring(runs) for row, runs in charts.RUNS.items()},
    charts.BOWLERS_CARD: RollAgain(f"roll {ANY_BOWLER}", ANY_BOWLER),
}


class FieldingCaptain:
    """Uses the bowlers much as they really were used. They are known by their place in the list."""

    def __init__(self, bowlers: Sequence[CardBowler], overs: int) -> None:
        self.overs, self.cap, self._bowlers = overs, fifth_of(overs), bowlers
        self.plan = self._planned()

    def refusal(self, bowled: Sequence[int], last: int | None, bowler: int) -> str | None:
        return barred(bowled, last, bowler, self.cap, self.overs)

    def ranked(self, bowled: Sequence[int], last: int | None) -> list[int]:
        """All who may bowl the next over: first whoever is furthest behind the plan."""
        over = sum(bowled)
        due, later = self.plan[: over + 1], [*self.plan[over:], *range(len(bowled))]
        free = (each for each in range(len(bowled)) if not self.refusal(bowled, last, each))
        return sorted(free, key=lambda each: (bowled[each] - due.count(each), later.index(each)))

    def rest(self, bowled: Sequence[int], last: int | None) -> list[int]:
        """The bowler of each over that has yet to begin."""
        bowled, picks = list(bowled), []
        while sum(bowled) < self.overs:
            last = self.ranked(bowled, last)[0]
            bowled[last] += 1
            picks.append(last)
        return picks

    def _planned(self) -> list[int]:
        """Each over goes to the bowler whose share of the overs is keenest on its phase."""
        shares, bowled, plan = self._shares(), [0] * len(self._bowlers), [0]
        phases = [phase_of(over, self.overs) for over in range(self.overs)]
        liking = [
            [(1 + each.use[phase]) / phases.count(phase) for phase in phases]
            for each in self._bowlers
        ]

        def claim(each: int) -> tuple[bool, float]:
            over, left = len(plan), shares[each] - bowled[each]
            # The longer the innings, the longer a spell.
            spell = 1 + self.overs / 40 if plan[-2:-1] == [each] else 1
            pressing = 2 * left > self.overs - over
            return pressing, spell * left * liking[each][over] / sum(liking[each][over:])

        while len(plan) < self.overs:
            bowled[plan[-1]] += 1
            free = (each for each in range(len(bowled)) if not self.refusal(bowled, plan[-1], each))
            plan.append(max(free, key=claim))
        return plan

    def _shares(self) -> list[int]:
        """The overs for each. Squaring their real use gives the main bowlers their full quota."""
        weights = [(1 + sum(each.use)) ** 2 for each in self._bowlers]
        shares = [0] * len(self._bowlers)
        for _ in range(self.overs):
            free = (each for each, share in enumerate(shares) if share < self.cap)
            shares[max(free, key=lambda each: weights[each] / (shares[each] + 1))] += 1
        return shares


class BattingCaptain:
    """Attacks with wickets to spare or the rate climbing, and blocks when wickets run short."""

    def __init__(self, batters: Sequence[Counts], bowlers: Sequence[Counts]) -> None:
        batting = _chances(BATTING_ROWS, batters[:_MAIN_BATTERS])
        bowling = _chances(BOWLING_ROWS, bowlers)
        referred = batting[charts.BOWLERS_CARD]
        ball = {
            row: batting.get(row, 0) + referred * bowling.get(row, 0) for row in batting | bowling
        }
        extras = sum(ball[row] for row in (*charts.BYES, *charts.BOWLED_AGAIN))
        self.runs_a_ball = max(extras + sum(n * ball[row] for row, n in charts.RUNS.items()), 0.01)
        self.wickets_a_ball = max(sum(ball[row] for row in charts.WICKETS), 0.001)

    def shot(self, balls_left: Any, in_hand: Any, need: Any = None) -> Any:
        """A place in SHOTS. Given arrays for many games, it gives an array."""
        # Cover is the wickets in hand, over those that the balls left should cost.
        cover = urge = in_hand / (balls_left * self.wickets_a_ball)
        if need is not None:
            # The fourth power of how far they are behind the rate. NumPy squares far faster.
            urge = cover * ((need / (balls_left * self.runs_a_ball)) ** 2) ** 2
        block, attack = (cover < _BLOCK_BELOW) & (urge < _BLOCK_BELOW), urge > _ATTACK_ABOVE
        return block * SHOTS.index(BLOCK) + attack * SHOTS.index(ATTACK)


def _chances(rows: Sequence[str], cards: Sequence[Counts]) -> dict[str, float]:
    cells = len(cards) * WAYS
    return {row: sum(card[at] for card in cards) / cells for at, row in enumerate(rows)}


@lru_cache(maxsize=512)
def table_of(
    name: str, title: str, rows: Sequence[str], counts: Counts, shot: str = PLAIN
) -> Table:
    """It has the printed card's rows, with what the shot makes of each."""
    card = card_of(rows, counts)
    spans = {row: rolls for rolls, row in card.items()}
    printed = charts.results(rows, counts)
    landing = list(zip(printed, charts.results(rows, counts, shot), strict=True))
    kinds = sorted(set(landing), key=lambda kind: (rows.index(kind[0]), kind[0] == kind[1]))
    lines: list[Row] = []
    cells = {}
    for row, result in kinds:
        rolls = spans[row]
        if row == charts.DOT != result:
            # Attacking takes some rolls out of the dot balls' row, and they are listed one by one.
            taken = (roll for roll, at in zip(ROLLS, landing, strict=True) if at == (row, result))
            rolls = ", ".join("".join(map(str, roll)) for roll in taken)
        cells[row, result] = Cell(1, len(lines), _PLAYS[result])
        lines.append(Row(rolls, _PLAYS[result].name, landing.count((row, result))))
    by_roll = {roll: cells[kind] for roll, kind in zip(ROLLS, landing, strict=True)}
    return Table(name, title, CUP, tuple(lines), by_roll)


_DOING = {PLAIN: "batting", BLOCK: "blocking", ATTACK: "attacking"}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CardCricket(Cricket):
    """The variant of cricket that a file with cards loads as. All eleven are in `bowlers`."""

    has_cards = True
    batters_alike = False
    bowlers_differ = True
    bowlers_card = ANY_BOWLER
    # Both sides, in batting order.
    cards: tuple[Eleven, ...]

    def for_side(self, side: int) -> Any:
        return self._sides[side]

    @cached_property
    def _sides(self) -> list["CardInnings"]:
        return [innings_of(self, side) for side in (0, 1)]

    def find_features(self) -> frozenset[str]:
        """The three shots are a feature of their own, since they only say how a card is read."""
        choices = [
            (choice.by_fielding, tuple(option.word for option in choice.options))
            for choice in self.choices
        ]
        unconditional = all(case == (ALWAYS, None) for case in self.option_cases)
        if choices == [(False, SHOTS)] and unconditional:
            return super().find_features() - {"choices"} | {"shots"}
        return super().find_features()

    @cached_property
    def overs_each(self) -> int | None:
        return self.overs and fifth_of(self.overs)

    @property
    def women(self) -> bool:
        return all(side.women for side in self.cards)

    def bowling_at(self, side: int) -> tuple[Bowler, ...]:
        return tuple(Bowler(each.position) for each in self.cards[1 - side].bowlers)

    def keepers_at(self, side: int) -> list[int]:
        return [*super().keepers_at(side), self.cards[1 - side].keeper]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CardInnings(CardCricket):
    """The rules that one side bats by. Only those in `attack` may be picked to bowl."""

    side: int
    # The rules of the whole match.
    match: CardCricket

    def for_side(self, side: int) -> Any:
        return self.match.for_side(side)

    def find_features(self) -> frozenset[str]:
        return self.match.features

    @property
    def attack(self) -> tuple[CardBowler, ...]:
        return self.cards[1 - self.side].bowlers

    @cached_property
    def fielding_captain(self) -> FieldingCaptain:
        assert self.overs
        return FieldingCaptain(self.attack, self.overs)

    @cached_property
    def batting_captain(self) -> BattingCaptain:
        bowling = [self.attack[each].card for each in self.fielding_captain.plan]
        return BattingCaptain(self.cards[self.side].batters, bowling)

    def bowled(self, situation: Situation) -> tuple[list[int], int | None]:
        """The overs that each of the attack has begun, and which of them began the last."""
        assert situation.attack
        overs, _, on = situation.attack
        places = [each.position - 1 for each in self.attack]
        return [overs[place] for place in places], None if on is None else places.index(on)

    def shot_of(self, situation: Situation) -> str | None:
        """The shot with which the batter's card is about to be read, if it is."""
        own = self.batter(situation.striker).table
        return next((shot for shot in SHOTS if _with_shot(own, shot) == situation.table), None)

    def table_for(self, facts: Facts, chosen: Words, usual: str) -> str:
        table = super().table_for(facts, chosen, usual)
        shot = next((shot for shot in SHOTS if shot in chosen), PLAIN)
        return _with_shot(table, shot) if _with_shot(table, shot) in self.tables else table

    def options(self, situation: Situation) -> tuple[str, ...]:
        if situation.actor is not Actor.CAPTAIN:
            return super().options(situation)
        ranked = self.fielding_captain.ranked(*self.bowled(situation))
        return tuple(pick(self.attack[each].position) for each in ranked)

    def step(self, situation: Situation, move: Move, need: int | None = None) -> InningsStep:
        if situation.actor is Actor.CAPTAIN and (position := picked(move)) is not None:
            self._check_bowler(situation, position)
        step = super().step(situation, move, need)
        after = cast(Situation, step.situation)
        if after.table == ANY_BOWLER and (bowler := bowler_of(self, after)):
            return step._replace(situation=after._replace(table=f"{ANY_BOWLER} {bowler}"))
        return step

    def _check_bowler(self, situation: Situation, position: int) -> None:
        positions = [each.position for each in self.attack]
        why: str | None = "they are not one of the side's bowlers"
        if position in positions:
            why = self.fielding_captain.refusal(*self.bowled(situation), positions.index(position))
        if why:
            team = Team("", tuple(card_sides(self)[1 - self.side].order))
            legal = (each for option in self.options(situation) if (each := picked(option)))
            named = listed((f"{each} ({team.player(each)})" for each in legal), "or")
            raise IllegalMove(f"Number {position} can't bowl this over: {why}. Pick {named}.")


def innings_of(rules: CardCricket, side: int) -> CardInnings:
    batting, fielding = (Team("", tuple(card_sides(rules)[at].order)) for at in (side, 1 - side))
    tables = []
    for position, card in enumerate(rules.cards[side].batters, 1):
        for shot in SHOTS:
            name, title = f"batter {position}", f"{batting.player(position)} {_DOING[shot]}"
            tables.append(table_of(_with_shot(name, shot), title, BATTING_ROWS, card, shot))
    for position, card, _ in rules.cards[1 - side].bowlers:
        name, title = f"{ANY_BOWLER} {position}", f"{fielding.player(position)} bowling"
        tables.append(table_of(name, title, BOWLING_ROWS, card))
    # The file's own table is an example. A batter's card names it, and means the real one.
    tables.append(replace(rules.tables[ANY_BOWLER], title="the bowler's card"))
    given: dict[str, Any] = {each.name: getattr(rules, each.name) for each in fields(rules)}
    given["tables"] = {**rules.tables, **{table.name: table for table in tables}}
    given["batters"] = tuple(
        each._replace(table=f"batter {position}") for position, each in enumerate(rules.batters, 1)
    )
    return CardInnings(**given, side=side, match=rules)


def _with_shot(table: str, shot: str) -> str:
    return table if shot == PLAIN else f"{table} {shot}"
