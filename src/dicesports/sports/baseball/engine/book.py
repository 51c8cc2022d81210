"""The box score, with a line for each batter and each pitcher. It is a fold over the plays."""

from dataclasses import dataclass, field
from typing import NamedTuple

from dicesports.core.dice import Roll
from dicesports.core.events import Book, InningsBegan, InningsEnded, Step
from dicesports.core.position import Result
from dicesports.sports.baseball.engine.half import ends_appearance
from dicesports.sports.baseball.engine.half_book import (
    CleanInning,
    Entry,
    HalfBook,
    LiveBall,
    Runner,
)
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    EXTRA_BASES,
    HITS,
    HOME,
    OUTS_A_HALF,
    PLAYERS,
    STEALS,
    Pitch,
    PitcherPicked,
    Played,
    Substituted,
)
from dicesports.sports.baseball.engine.situation import Situation

WALKS = ("walk", "intentional walk")
# Rule 9.02(a)(1).
_NO_AT_BAT = (*WALKS, "hit by pitch", "sacrifice fly", "sacrifice bunt")
_STARTERS_INNINGS = 5


def innings_pitched(outs: int, all_outs: int = OUTS_A_HALF) -> str:
    """As a scorer writes it: 8.1 is eight innings and one out."""
    return f"{outs // all_outs}.{outs % all_outs}"


@dataclass
class Batting:
    # The player's number. The starters have 1 to 9, and substitutes those above.
    position: int
    # The place in the batting order.
    place: int
    at_bats: int = 0
    runs: int = 0
    hits: int = 0
    rbi: int = 0
    walks: int = 0
    strikeouts: int = 0
    doubles: int = 0
    triples: int = 0
    home_runs: int = 0
    hit_by_pitch: int = 0
    sacrifice_flies: int = 0
    sacrifice_bunts: int = 0
    intentional_walks: int = 0
    stolen_bases: int = 0
    caught_stealing: int = 0

    def credit(self, kind: str, times: int = 1) -> None:
        """Enter a turn at bat or, with -1 `times`, strike it out again."""
        self.at_bats += times * (kind not in _NO_AT_BAT)
        self.hits += times * (kind in HITS)
        self.walks += times * (kind in WALKS)
        if column := _BATTERS_COLUMNS.get(kind):
            setattr(self, column, getattr(self, column) + times)


_BATTERS_COLUMNS = {
    "strikeout": "strikeouts",
    "double": "doubles",
    "triple": "triples",
    "home run": "home_runs",
    "hit by pitch": "hit_by_pitch",
    "sacrifice fly": "sacrifice_flies",
    "sacrifice bunt": "sacrifice_bunts",
    "intentional walk": "intentional_walks",
}


@dataclass(slots=True)
class Pitching:
    """Earned runs are not here, because a later play can change them. `SideBook` has them."""

    # Counting from 1 in the side's staff.
    number: int
    # The lead of the pitcher's own side, and the runners on base, as the pitcher came in.
    lead: int
    runners_on: int
    # The other side's plate appearances by then.
    came_in: int
    # Those of the runners that an earlier pitcher left, and how many of them then scored.
    inherited: int = 0
    inherited_scored: int = 0
    batters_faced: int = 0
    outs: int = 0
    hits: int = 0
    runs: int = 0
    walks: int = 0
    strikeouts: int = 0
    home_runs: int = 0

    def charge(self, kind: str, times: int = 1) -> None:
        self.batters_faced += times
        self.hits += times * (kind in HITS)
        self.walks += times * (kind in WALKS)
        self.strikeouts += times * (kind == "strikeout")
        self.home_runs += times * (kind == "home run")


# Rule 9.04, with our ruling that an error drives in nothing.
_NO_RBI = ("error", "double play", "wild pitch", "strikeout", *STEALS, *EXTRA_BASES)
_NOT_HIT = (*WALKS, "hit by pitch", "strikeout", "wild pitch", *STEALS, *EXTRA_BASES)
_BUNTED = ("single", "error", "out", "ground out", "pop out", "fielder's choice", "sacrifice bunt")


@dataclass(slots=True)
class SideBook:
    """A side's batting, which is also the other side's pitching and fielding."""

    # The outs that end a half-inning.
    all_outs: int
    # Everyone who has been in the order, by number, and who is in each place now.
    players: dict[int, Batting] = field(default_factory=dict)
    order: list[int] = field(default_factory=list)
    halves: list[HalfBook] = field(default_factory=list)
    appearances: int = 0
    # For each substitute, the plate appearances before they came in.
    came_in: dict[int, int] = field(default_factory=dict)
    reached_on_errors: int = 0
    # Those who have pitched to this side, in turn, and the number of whoever pitches next.
    pitchers: dict[int, Pitching] = field(default_factory=dict)
    pitcher: int = 1
    # Rule 9.16(h): a pitcher who leaves behind in the count answers for a walk.
    owes_walk: int | None = None
    live_ball: LiveBall | None = None

    def __post_init__(self) -> None:
        self.order = list(range(1, PLAYERS + 1))
        self.players = {place: Batting(place, place) for place in self.order}

    @property
    def batters(self) -> list[Batting]:
        """As a box score lists them, with a substitute under the player replaced."""
        return sorted(self.players.values(), key=lambda batter: batter.place)

    @property
    def due_up(self) -> int:
        """The place in the order that bats next."""
        return self.appearances % PLAYERS + 1

    @property
    def at_bat(self) -> Batting:
        return self.players[self.order[self.due_up - 1]]

    @property
    def runs(self) -> int:
        return sum(batter.runs for batter in self.players.values())

    @property
    def hits(self) -> int:
        return sum(batter.hits for batter in self.players.values())

    @property
    def earned_runs(self) -> int:
        return sum(half.earned_runs for half in self.halves)

    @property
    def outs(self) -> int:
        """Outs for innings pitched. However a side is retired, that is a whole inning."""
        return sum(pitcher.outs for pitcher in self.pitchers.values())

    @property
    def left_on(self) -> int:
        return sum(len(half.on_base) for half in self.halves if half.closed)

    def earned_against(self, pitcher: int) -> int:
        return sum(half.earned_against(pitcher) for half in self.halves)

    def extra_runner(self, inning: int) -> Runner:
        """Rule 7.01(b): whoever bats just before the one due up."""
        place = (self.due_up - 2) % PLAYERS + 1
        # This runner has had no plate appearance, so takes a number that none has.
        return Runner(self.order[place - 1], place, -inning)

    def begin_half(self, lead: int, with_runner: bool) -> None:
        """`lead` is this side's, here and below."""
        half = HalfBook(len(self.halves) + 1, CleanInning(self.all_outs))
        self.halves.append(half)
        self.live_ball = self.owes_walk = None
        if with_runner:
            half.on_base[2] = half.extra_runner = self.extra_runner(half.inning)
            half.charged[half.extra_runner.appearance] = self.pitcher
        self.pitchers.setdefault(
            self.pitcher, Pitching(self.pitcher, -lead, with_runner, self.appearances)
        )

    def substitute(self, player: int, place: int) -> None:
        self.players.setdefault(player, Batting(player, place))
        self.came_in.setdefault(player, self.appearances)
        self.order[place - 1] = player

    def change_pitcher(self, pitcher: int, balls: int, strikes: int) -> None:
        if pitcher != self.pitcher:
            behind = balls >= 2 and balls > strikes and self.pitcher in self.pitchers
            self.owes_walk = self.owes_walk or (self.pitcher if behind else None)
            self.pitcher, self.live_ball = pitcher, None

    def on_the_mound(self, lead: int) -> Pitching:
        """The pitcher's line, which is begun now for one who has come in during the half."""
        if self.pitcher not in self.pitchers:
            half = self.halves[-1]
            on_base = len(half.on_base)
            self.pitchers[self.pitcher] = Pitching(
                self.pitcher, -lead, on_base, self.appearances, on_base
            )
            half.relieve(self.pitcher)
        return self.pitchers[self.pitcher]

    def enter(self, played: Played, lead: int, move: int, roll: Roll, bunt: bool) -> Entry:
        half, pitcher, place = self.halves[-1], self.on_the_mound(lead), self.due_up
        batter = Runner(self.order[place - 1], place, self.appearances)
        everyone = half.on_base | {BATTER: batter}
        runners = tuple([everyone[start] for start, _ in played.runners])
        kind, continues, follows = played.kind, "", None
        if kind in EXTRA_BASES and (ball := self.live_ball):
            self.live_ball = self._run_on(ball, played, runners)
            batter, kind, continues = ball.batter, self.live_ball.kind, self.live_ball.kind
            follows = half.entries[-1]
        else:
            self.live_ball = None if kind in _NOT_HIT else LiveBall(batter, kind)
        if ends_appearance(played):
            self._end_appearance(batter, kind)
        rbi = 0 if kind in _NO_RBI else played.runs
        entry = Entry(
            played, batter, runners, rbi, pitcher.number, move, roll, bunt, continues, follows
        )
        half.enter(entry)

        self.players[batter.position].rbi += rbi
        for runner, safe in entry.steals:
            self.players[runner.position].stolen_bases += safe
            self.players[runner.position].caught_stealing += not safe
        for runner in scorers(entry) if played.runs else ():
            self.players[runner.position].runs += 1
            charged = self.pitchers[half.charged[runner.appearance]]
            charged.runs += 1
            pitcher.inherited_scored += charged is not pitcher
        pitcher.outs += self.all_outs - played.outs_before if played.retires_side else played.outs
        return entry

    def _end_appearance(self, batter: Runner, kind: str) -> None:
        pitcher = self.owes_walk if self.owes_walk and kind in WALKS else self.pitcher
        self.halves[-1].charged[batter.appearance] = pitcher
        self.pitchers[pitcher].charge(kind)
        self.players[batter.position].credit(kind)
        self.reached_on_errors += kind == "error"
        self.appearances += 1
        self.owes_walk = None

    def _run_on(self, ball: LiveBall, played: Played, runners: tuple[Runner, ...]) -> LiveBall:
        """Score the turn at bat again, now that a runner has gone further on it."""
        after = ball.after(played, runners)
        for kind, times in ((ball.kind, -1), (after.kind, 1)):
            self.players[ball.batter.position].credit(kind, times)
            self.pitchers[self.pitcher].charge(kind, times)
        return after


def scorers(entry: Entry) -> list[Runner]:
    """Who scored on a play, in the order that they did."""
    runs = zip(entry.played.runners, entry.runners, strict=True)
    return [runner for run, runner in runs if run.end == HOME]


class BaseballBook(Book):
    def __init__(self, all_outs: int) -> None:
        super().__init__()
        self.sides = SideBook(all_outs), SideBook(all_outs)
        # When a side last went ahead: its own pitcher then, if it had fielded yet, and the pitcher
        # who answers for the run.
        self.go_ahead: tuple[int | None, int | None] = None, None

    def enter(self, step: Step) -> None:
        super().enter(step)
        side, now = step.before.batting, step.before.situation
        batting, lead = self.sides[side], step.before.lead
        assert isinstance(now, Situation)
        for event in step.events:
            if isinstance(event, Played):
                roll = () if isinstance(step.move, str) else step.move
                entry = batting.enter(event, lead, self.moves, roll, _is_bunt(event, now))
                if lead <= 0 < lead + event.runs:
                    charged = batting.halves[-1].charged[scorers(entry)[-lead].appearance]
                    self.go_ahead = next(reversed(self.sides[1 - side].pitchers), None), charged
            elif isinstance(event, Pitch):
                batting.on_the_mound(lead)
                batting.live_ball = None
            elif isinstance(event, InningsBegan):
                batting.begin_half(lead, bool(now.bases))
            elif isinstance(event, InningsEnded):
                batting.halves[-1].closed = True
            elif isinstance(event, PitcherPicked):
                batting.change_pitcher(event.pitcher, now.balls, now.strikes)
            elif isinstance(event, Substituted):
                own = self.sides[1 - side] if event.fielding else batting
                own.substitute(event.player, event.place or own.due_up)

    def errors(self, side: int) -> int:
        return self.sides[1 - side].reached_on_errors

    def halves(self) -> list[tuple[int, HalfBook]]:
        """Every half-inning with its side, in the order played."""
        both = [(side, half) for side in (0, 1) for half in self.sides[side].halves]
        return sorted(both, key=lambda each: (each[1].inning, each[0]))


def _is_bunt(played: Played, before: Situation) -> bool:
    """A rules file says that a ball is bunted by naming its option, table or play so."""
    return played.kind in _BUNTED and (
        "bunt" in before.chosen or before.table == "bunt" or "bunt" in played.play.name
    )


class Decisions(NamedTuple):
    """Who gets the win, the loss and the save, by Rules 9.17 and 9.19.

    Each is a pitcher's number. The loser is on the other side's staff.
    """

    win: int
    loss: int
    save: int | None


def decisions(book: BaseballBook, result: Result | None) -> Decisions | None:
    """None unless the game was played to its end."""
    if result is None or result.winner is None or result.by == "concession":
        return None
    held, beaten = book.sides[1 - result.winner], book.sides[result.winner]
    of_record, loser = book.go_ahead
    winner = _winner(held, of_record)
    last = [*held.pitchers.values()][-1]
    saved = last is not winner and _saves(last, held.all_outs)
    # A side with a head start can win without ever going ahead, or even batting.
    loser = loser or next(iter(beaten.pitchers), beaten.pitcher)
    return Decisions(winner.number, loser, last.number if saved else None)


def _winner(held: SideBook, of_record: int | None) -> Pitching:
    staff = [*held.pitchers.values()]
    pitcher = held.pitchers[of_record] if of_record else staff[0]
    later = staff[staff.index(pitcher) + 1 :]
    if pitcher is staff[0]:
        # The rule asks for five innings, or four of five. A shorter game asks for all but one.
        enough = pitcher.outs >= held.all_outs * min(_STARTERS_INNINGS, len(held.halves) - 1)
    else:
        # Rule 9.17(c): a reliever who was brief and ineffective is passed over.
        let_in = held.earned_against(pitcher.number) + pitcher.inherited_scored
        enough = pitcher.outs >= held.all_outs or let_in < 2
    return pitcher if enough or not later else max(later, key=_effectiveness)


def _effectiveness(pitcher: Pitching) -> int:
    """The rule leaves this to the scorer, and gives a close call to the earlier pitcher."""
    return pitcher.outs - 2 * (pitcher.runs + pitcher.inherited_scored)


def _saves(last: Pitching, all_outs: int) -> bool:
    innings = last.outs // all_outs
    tying_run_on_deck = last.lead <= last.runners_on + 2
    close = tying_run_on_deck or (last.lead <= 3 and innings >= 1)
    return last.outs > 0 and last.lead > 0 and (close or innings >= 3)
