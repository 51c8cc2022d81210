"""Many card games at once, a half-inning at a time. A subclass manages the teams."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dicesports.analysis.exact.markov_chain import Ints
from dicesports.core.schedule import Schedule
from dicesports.sports.baseball.cards.playing.moves import CAUGHT, ON_CARDS, STOLEN, Moves
from dicesports.sports.baseball.cards.squads import (
    BATTING_ROWS,
    DRIVE_ROWS,
    LONG_DRIVE,
    PITCHERS_CARD,
    PITCHING_ROWS,
    WAYS,
    BatterCard,
    Counts,
)
from dicesports.sports.baseball.engine.plays import PLAYERS

Flags = NDArray[np.bool_]
# In place of a play: the batter swings, so the cards decide.
SWING = -1
_TO_DRIVE, _TO_PITCHER = 126, 127
_CODES = {LONG_DRIVE: _TO_DRIVE, PITCHERS_CARD: _TO_PITCHER}
_CODES |= {play: at for at, play in enumerate(ON_CARDS)}
_HOME_RUN = ON_CARDS.index("home run")
_ON_SECOND = 2


class Deck:
    """Cards as one table of plays, by the card's number and then the throw."""

    def __init__(self, batters: Sequence[BatterCard], pitchers: Sequence[Counts]) -> None:
        parts = (
            (BATTING_ROWS, [each.batting for each in batters]),
            (DRIVE_ROWS, [each.drive for each in batters]),
            (PITCHING_ROWS, pitchers),
        )
        self.plays = np.concatenate([_by_throw(rows, cards) for rows, cards in parts])
        self.first_drive, self.first_pitcher = len(batters), 2 * len(batters)
        self.steal = np.array([each.steal for each in batters])
        self.runs = np.array([each.runs for each in batters])


def _by_throw(rows: Sequence[str], cards: Sequence[Counts]) -> NDArray[np.int8]:
    codes = np.array([_CODES[row] for row in rows], np.int8)
    return np.repeat(np.tile(codes, len(cards)), np.ravel(cards))


@dataclass
class Half:
    """The games whose half-inning is still going, and where each stands."""

    turn: int
    games: Ints
    state: Ints
    # The card of the runner on first, if there is one.
    runner: Ints

    @property
    def side(self) -> int:
        return self.turn % 2


class Batch:
    def __init__(
        self,
        deck: Deck,
        moves: Moves,
        schedule: Schedule,
        extra_runner: bool,
        order: Ints,
        rng: np.random.Generator,
    ) -> None:
        self.deck, self.moves, self.schedule, self.rng = deck, moves, schedule, rng
        self.extra_runner = extra_runner
        # Batters' cards, by [side, game, place].
        self.order = order
        # By [side, game]: the place due up, the card of that side's pitcher, and the runs.
        self.place, self.pitcher, self.totals = np.zeros((3, *order.shape[:2]), np.intp)
        self.rolls = 0
        # The games that were level when the scheduled play, or the extra inning in hand, ended.
        self.level: int | None = None

    def take_field(self, half: Half) -> None:
        """Pick the pitchers as a half-inning opens."""

    def call(self, half: Half) -> Ints:
        """Make any substitutions, and give SWING or the play that a manager's call led to."""
        return np.full(len(half.games), SWING)

    def note(self, half: Half, batters: Ints, plays: Ints, runs: Ints) -> None:
        """Take note of the plays just made."""

    def dice(self, games: Ints, count: int) -> Ints:
        """A throw of this many dice for each game, numbered from 0 with the last die fastest."""
        self.rolls += len(games)
        return self.rng.integers(0, 6**count, len(games), np.uint16).astype(np.intp)

    def steal(self, half: Half, going: Ints) -> Ints:
        """The plays of the runners who try, given by their places in the half."""
        first, second = np.divmod(self.dice(half.games[going], 2), 6)
        return np.where(first + second + 2 >= self.deck.steal[half.runner[going]], STOLEN, CAUGHT)

    def lead(self, half: Half) -> Ints:
        return np.asarray(
            self.totals[half.side][half.games] - self.totals[1 - half.side][half.games]
        )

    def play(self, resumed: Half | None = None, break_ties: bool = True) -> None:
        """Finish every game, from the start or from part-way through a half-inning."""
        schedule, games = self.schedule, np.arange(self.order.shape[1])
        turn = resumed.turn if resumed else 0
        while games.size:
            self._play_half(resumed or self._opened(turn, games))
            resumed = None
            lead = self.totals[turn % 2][games] - self.totals[1 - turn % 2][games]
            over = np.zeros(len(games), bool)
            if (winning := schedule.winning_lead(turn)) is not None:
                over |= lead >= winning
            if mercy := schedule.mercy_in(turn):
                over |= lead <= -mercy
            if schedule.is_chase(turn):
                over |= lead != 0
                self.level = int((~over).sum()) if self.level is None else self.level
                over |= not break_ties
            elif schedule.is_chase(turn + 1):
                over |= lead < 0
            games, turn = games[~over], turn + 1

    def _opened(self, turn: int, games: Ints) -> Half:
        placed = self.extra_runner and turn >= len(self.schedule.order)
        half = Half(turn, games, np.full(len(games), _ON_SECOND * placed), np.zeros_like(games))
        self.take_field(half)
        return half

    def _play_half(self, half: Half) -> None:
        moves, side = self.moves, half.side
        order, place, totals = self.order[side].reshape(-1), self.place[side], self.totals[side]
        winning = self.schedule.winning_lead(half.turn)
        while half.games.size:
            games, plays = half.games, self.call(half)
            due = place[games]
            batters = order[games * PLAYERS + due]
            swinging = np.flatnonzero(plays == SWING)
            plays[swinging] = self._swing(side, games[swinging], batters[swinging])
            at = plays * moves.states + half.state
            runs, state = moves.runs.take(at), moves.after.take(at)
            going = state < moves.states
            if winning is not None:
                # Short of a home run, the game ends as the winning run scores.
                need = winning - self.lead(half)
                going &= runs < need
                runs = np.where(plays == _HOME_RUN, runs, np.minimum(runs, need))
            totals[games] += runs
            due += moves.ends_turn.take(at)
            due[due == PLAYERS] = 0
            place[games] = due
            self.note(half, batters, plays, runs)
            runner = np.where(moves.on_first.take(at), batters, half.runner)
            kept = np.flatnonzero(going)
            half = Half(half.turn, games[kept], state[kept], runner[kept])

    def _swing(self, side: int, games: Ints, batters: Ints) -> NDArray[np.int8]:
        deck = self.deck
        plays = deck.plays.take(batters * WAYS + self.dice(games, 3))
        again = np.flatnonzero(plays >= _TO_DRIVE)
        cards = np.where(
            plays[again] == _TO_DRIVE,
            deck.first_drive + batters[again],
            deck.first_pitcher + self.pitcher[1 - side][games[again]],
        )
        plays[again] = deck.plays.take(cards * WAYS + self.dice(games[again], 3))
        return plays
