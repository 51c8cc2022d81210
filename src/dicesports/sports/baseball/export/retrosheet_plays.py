"""The body of a Retrosheet event file: the plays, and who came into the game between them."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from dicesports.sports.baseball.engine.half_book import Entry, Runner
from dicesports.sports.baseball.engine.plays import PLAYERS
from dicesports.sports.baseball.export.plays import scored_plays
from dicesports.sports.baseball.export.retrosheet_events import event
from dicesports.sports.baseball.sport import BaseballGame

_PITCHER, _PINCH_HITTER, _PINCH_RUNNER = 1, 11, 12


class Player(NamedTuple):
    id: str
    name: str


class Roster(NamedTuple):
    """Each list is by number. With no pitchers, the ninth batter pitches."""

    batters: list[Player]
    pitchers: list[Player]
    # The fielding position that goes with each place in the order.
    places: list[int]
    # Where named pitchers bat: each one's number among the batters.
    bats: tuple[int, ...] = ()

    def pitcher(self, number: int) -> Player:
        return self.pitchers[number - 1] if self.pitchers else self.batters[PLAYERS - 1]


class _LineUps:
    """Who the records so far have put in the game."""

    def __init__(self, game: BaseballGame, rosters: Sequence[Roster]):
        self.sides, self.rosters = game.book.sides, rosters
        self.orders = [list(range(1, PLAYERS + 1)) for _ in rosters]
        self.pitchers = [next(iter(game.book.sides[1 - side].pitchers)) for side in (0, 1)]
        # The places in each order whose substitute has yet to take the field.
        self.unplaced: list[set[int]] = [set(), set()]

    def batter(self, side: int, place: int) -> Player:
        return self.rosters[side].batters[self.orders[side][place - 1] - 1]

    def to_bat(self, side: int, player: Runner, role: int) -> Iterator[str]:
        order, at = self.orders[side], player.place - 1
        while order[at] != player.position:
            # One substitute may have been replaced by another before any play.
            turns = [each.position for each in self.sides[side].batters if each.place == at + 1]
            order[at] = turns[turns.index(order[at]) + 1]
            self.unplaced[side].add(player.place)
            yield _sub(self.batter(side, player.place), side, player.place, role)

    def to_field(self, side: int) -> Iterator[str]:
        while self.unplaced[side]:
            place = self.unplaced[side].pop()
            role = self.rosters[side].places[place - 1]
            # A reliever takes the place of one who batted for the pitcher.
            if not (role == _PITCHER and self.rosters[side].bats):
                yield _sub(self.batter(side, place), side, place, role)

    def to_pitch(self, side: int, pitcher: int) -> Iterator[str]:
        if pitcher != self.pitchers[side]:
            self.pitchers[side] = pitcher
            roster = self.rosters[side]
            if place := roster.bats[0] if roster.bats else 0:
                self.orders[side][place - 1] = roster.bats[pitcher - 1]
            yield _sub(roster.pitcher(pitcher), side, place, _PITCHER)


def _sub(player: Player, side: int, place: int, role: int) -> str:
    return f'sub,{player.id},"{player.name}",{side},{place},{role}'


def play_records(game: BaseballGame, rosters: Sequence[Roster], has_count: bool) -> Iterator[str]:
    def written(count: tuple[int, int]) -> str:
        return f"{count[0]}{count[1]}" if has_count else "??"

    line_ups, plays = _LineUps(game, rosters), list(scored_plays(game))
    for at, (entry, side, half, count, *_, picked) in enumerate(plays):
        start = f"play,{half.inning},{side}"
        waiting = line_ups.batter(side, entry.batter.place)
        subs = [*line_ups.to_field(1 - side)]
        runner = half.extra_runner if entry is half.entries[0] else None
        if runner:
            subs += line_ups.to_bat(side, runner, _PINCH_RUNNER)
        # The format has a record of no play before each substitution.
        for sub in (*subs, *line_ups.to_bat(side, entry.batter, _PINCH_HITTER)):
            yield from (f"{start},{waiting.id},??,,NP", sub)
        batter = line_ups.batter(side, entry.batter.place)
        # The count at a change of pitcher decides who answers for a walk.
        for pitcher, then in picked.items():
            if pitcher in game.book.sides[side].pitchers:
                for sub in line_ups.to_pitch(1 - side, pitcher):
                    yield from (f"{start},{batter.id},{written(then)},,NP", sub)
        if runner:
            yield f"radj,{line_ups.batter(side, runner.place).id},2"
        if not entry.continues and _is_a_play(entry):
            later = (plays[each].entry for each in range(at + 1, len(plays)))
            further = list(takewhile(lambda each: each.continues, later))
            yield f"{start},{batter.id},{written(count)},,{event(entry, half, further)}"


def _is_a_play(entry: Entry) -> bool:
    """A wild pitch or a steal on which nobody moves is not."""
    return any(run.start != run.end for run in entry.played.runners)
