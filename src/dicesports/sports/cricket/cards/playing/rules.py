"""The rules that one side bats by in a game with cards: its batters against the other's bowlers."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, cast

from dicesports.core.card_sides import card_sides
from dicesports.core.choices import Words
from dicesports.core.conditions import Facts
from dicesports.core.moves import Move
from dicesports.core.rules import InningsStep
from dicesports.core.teams import Team
from dicesports.errors import IllegalMove
from dicesports.sports.cricket.cards.charts import BATTING_ROWS, BOWLING_ROWS
from dicesports.sports.cricket.cards.elevens import CardBowler
from dicesports.sports.cricket.cards.playing.captain import BattingCaptain, FieldingCaptain
from dicesports.sports.cricket.cards.playing.tables import table_of
from dicesports.sports.cricket.engine.choices import (
    ATTACK,
    BLOCK,
    PLAIN,
    SHOTS,
    Actor,
    pick,
    picked,
)
from dicesports.sports.cricket.engine.rules import ANY_BOWLER
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.sports.cricket.sport import Cricket
from dicesports.text import listed

_DOING = {PLAIN: "batting", BLOCK: "blocking", ATTACK: "attacking"}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CardInnings(Cricket):
    """All eleven fielders are in `bowlers`, but only those in `attack` may be picked."""

    side: int
    # The rules of the whole match.
    match: Cricket

    def for_side(self, side: int) -> Any:
        return self.match.for_side(side)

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
            return step._replace(situation=after._replace(table=_bowlers_card(bowler)))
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


def innings_of(rules: Cricket, side: int) -> CardInnings:
    batting, fielding = (Team("", tuple(card_sides(rules)[at].order)) for at in (side, 1 - side))
    tables = [
        table_of(
            _with_shot(_batters_card(position), shot),
            f"{batting.player(position)} {_DOING[shot]}",
            BATTING_ROWS,
            card,
            shot,
        )
        for position, card in enumerate(rules.cards[side].batters, 1)
        for shot in SHOTS
    ]
    attack = rules.cards[1 - side].bowlers
    tables += [
        table_of(
            _bowlers_card(position), f"{fielding.player(position)} bowling", BOWLING_ROWS, card
        )
        for position, card, _ in attack
    ]
    # The file's own table is an example. A batter's card names it, and means the real one.
    tables.append(replace(rules.tables[ANY_BOWLER], title="the bowler's card"))
    own: dict[str, Any] = {
        "tables": {**rules.tables, **{table.name: table for table in tables}},
        "batters": tuple(
            each._replace(table=_batters_card(position))
            for position, each in enumerate(rules.batters, 1)
        ),
    }
    given = {each.name: getattr(rules, each.name) for each in fields(rules)}
    return CardInnings(**given | own, side=side, match=rules)


def _batters_card(position: int) -> str:
    return f"batter {position}"


def _bowlers_card(position: int) -> str:
    return f"{ANY_BOWLER} {position}"


def _with_shot(table: str, shot: str) -> str:
    return table if shot == PLAIN else f"{table} {shot}"
