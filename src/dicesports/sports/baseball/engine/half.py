"""The rules of a half-inning: its pitcher is picked, the file's choices are put, and dice roll."""

from functools import lru_cache

from dicesports.core.choices import answer, lasting
from dicesports.core.events import Chosen, Referred
from dicesports.core.moves import Choice, Move
from dicesports.core.rules import Explorer, Rules
from dicesports.core.tables import RollAgain, look_up
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    PITCHES,
    PLAYERS,
    PLAYS,
    BaseballPlay,
    Event,
    Pitch,
    PitcherPicked,
    Played,
    resolve_play,
)
from dicesports.sports.baseball.engine.rules import (
    ENDINGS,
    LAST_INNING,
    SHIPPED_CARDS,
    WITHIN_A_HALF,
    BaseballRules,
)
from dicesports.sports.baseball.engine.situation import Matchup, Situation

PICK, PINCH_HIT = "pitcher=", "batter="
PICKING = Choice("pitcher", by_fielding=True)
PINCH_HITTING = Choice("batter")
_ON_SECOND = 2


def opened(rules: BaseballRules, ended: Situation, turn: int) -> Situation:
    """How this turn stands before anything is decided, given how the one before it ended."""
    inning = turn // 2 + 1
    return Situation(
        bases=_ON_SECOND if rules.extra_runner and inning > rules.innings else 0,
        inning=rules.innings_like[min(inning, LAST_INNING)],
        matchup=ended.waiting,
        waiting=ended.matchup,
    )


def pitchers(rules: BaseballRules, matchup: Matchup) -> list[int]:
    """Who may pitch the next half-inning. Nobody comes back, or comes on out of order."""
    spent = matchup.pitched == rules.pitchers[matchup.pitcher - 1].innings
    return list(range(matchup.pitcher + spent, len(rules.pitchers) + 1))


def with_pitcher(rules: BaseballRules, situation: Situation, pitcher: int) -> Situation:
    matchup = situation.matchup
    begun = matchup.pitched + 1 if pitcher == matchup.pitcher else 1
    counted = begun if rules.pitchers[pitcher - 1].innings else 0
    picked = situation._replace(choice=None, matchup=Matchup(matchup.batter, pitcher, counted))
    return from_choosing(rules, picked)


def from_choosing(
    rules: BaseballRules, situation: Situation, answered: Chosen | None = None
) -> Situation:
    """Go on to the file's first choice, or the next after one `answered`, or else to the roll."""
    usual = rules.batters[situation.matchup.batter - 1].table
    if not rules.conditions:
        return situation if situation.table == usual else situation._replace(table=usual)
    due, chosen, table = rules.next_choice(situation, usual, answered)
    return situation._replace(choice=due, chosen=chosen, table=table)


Stepped = tuple[Situation, tuple[Event, ...]]


def is_over(rules: BaseballRules, situation: Situation) -> bool:
    return situation.outs >= rules.outs


def options(rules: BaseballRules, situation: Situation) -> tuple[str, ...]:
    """The decisions open now, the default first."""
    if situation.choice is None:
        return ()
    if cases := rules.open_cases(situation, situation.choice.kind):
        return tuple(cases)
    return tuple(f"{PICK}{each}" for each in pitchers(rules, situation.matchup))


def step(
    rules: BaseballRules, situation: Situation, move: Move, need: int | None = None
) -> Stepped:
    """Play one roll or decision. `need` is the runs that would win the game now."""
    if situation.choice:
        return _choose(rules, situation, situation.choice, move, need)
    play = look_up(rules.tables[situation.table], move).play
    if isinstance(play, RollAgain):
        return situation._replace(table=play.table), (Referred(play.table),)
    assert isinstance(play, BaseballPlay)
    return make_play(rules, situation, play, need)


def _choose(
    rules: BaseballRules, situation: Situation, choice: Choice, move: Move, need: int | None
) -> Stepped:
    cases = rules.open_cases(situation, choice.kind)
    word = answer(move, cases or options(rules, situation), choice.chooser)
    if not cases:
        pitcher = int(word.removeprefix(PICK))
        return with_pitcher(rules, situation, pitcher), (PitcherPicked(pitcher),)
    chosen = Chosen(choice.kind, word, cases[word].play)
    if not isinstance(chosen.play, BaseballPlay):
        return from_choosing(rules, situation, chosen), (chosen,)
    # An option that is a play never lasts, so it needn't be put among those in force.
    after, events = make_play(rules, situation, chosen.play, need)
    return after, (chosen, *events)


def make_play(
    rules: BaseballRules, before: Situation, play: BaseballPlay, need: int | None = None
) -> Stepped:
    outs, bases, balls, strikes = before[:4]
    matchup = before.matchup
    event: Pitch | Played = resolve_play(play, bases, outs, need, rules.outs)
    if (kind := event.kind) in PITCHES:
        balls += kind == "ball"
        strikes += kind == "strike" or (kind == "foul" and strikes < 2)
        event = Pitch(kind, balls, strikes)
        if balls == 4 or strikes == 3:
            name = "walk" if balls == 4 else "strikeout"
            event = resolve_play(BaseballPlay(name, (PLAYS[name],)), bases, outs, need, rules.outs)
    if isinstance(event, Played):
        if ends_appearance(event):
            balls = strikes = 0
            if rules.batters_differ:
                matchup = Matchup(matchup.batter % PLAYERS + 1, matchup.pitcher, matchup.pitched)
        if event.retires_side:
            return Situation(rules.outs, matchup=matchup, waiting=before.waiting), (event,)
        outs += event.outs
        bases = event.bases_after
    after = Situation(
        outs,
        bases,
        balls,
        strikes,
        chosen=lasting(before.chosen),
        inning=before.inning,
        after=event.kind if event.kind in rules.remembered_plays else "",
        matchup=matchup,
        waiting=before.waiting,
    )
    return from_choosing(rules, after), (event,)


def ends_appearance(played: Played) -> bool:
    """Whether the batter's plate appearance is over."""
    return bool(played.runners) and played.runners[-1].start == BATTER


@lru_cache(maxsize=16)
def counts_outs(rules: Rules) -> bool:
    """Whether outs are counted, as they are not where one roll retires the side."""
    plays = (play for play in rules.plays if isinstance(play, BaseballPlay))
    return not any(case.kind == "side out" for play in plays for case in play.cases)


class BaseballExplorer(Explorer):
    """What the exact odds may leave out of a half-inning's situations."""

    implements = (
        WITHIN_A_HALF
        | ENDINGS
        | SHIPPED_CARDS
        | {"house rules for cards", "batters.table", "when.batter", "when.inning"}
        | {"pitchers", "pitchers.role", "pitchers.innings"}
    )

    def canonical(self, situation: Situation) -> Situation:
        # Once the table is known, an option for this roll alone has done all that it does.
        if situation.choice or not (situation.chosen or situation.after):
            return situation
        return situation._replace(chosen=lasting(situation.chosen), after="")
