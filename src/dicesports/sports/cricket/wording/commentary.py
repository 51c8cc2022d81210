"""Commentary on cricket."""

from collections.abc import Iterator

from dicesports.core.events import Referred, Step
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.innings import is_appeal
from dicesports.sports.cricket.engine.rules import BALLS_AN_OVER
from dicesports.sports.cricket.sport import CricketGame
from dicesports.text import listed, plural, sentence
from dicesports.wording.commentary import Commentary, Remark
from dicesports.wording.phrases import vary

_SHOTS = {
    0: (
        "{} blocks it. No run.",
        "{} swings and misses. No run.",
        "{} lets that one go by. No run.",
        "{} hits it straight to a fielder. No run.",
        "A good ball, and {} keeps it out. No run.",
    ),
    1: (
        "{} nudges a single.",
        "{} taps it and runs. One.",
        "A quick single for {}.",
        "{} works it to leg for one.",
        "{} pushes into the covers for one.",
    ),
    2: (
        "{} finds the gap for two.",
        "{} runs hard and comes back for two.",
        "Clipped away by {} for two.",
        "{} steers it past point for two.",
        "Two more to {}.",
    ),
    3: (
        "{} drives, and they run three.",
        "Stopped just inside the rope. Three to {}.",
        "A long chase, and {} gets three.",
        "{} lifts it over mid-on for three.",
        "Good running! Three to {}.",
    ),
    4: (
        "FOUR! {} drives through the covers.",
        "FOUR! {} pulls it to the rope.",
        "FOUR! {} cuts, and nobody moves.",
        "FOUR! Straight back past the bowler from {}.",
        "FOUR! Off the edge, and {} won't mind.",
        "FOUR! {} sweeps it fine.",
        "FOUR! Perfect timing from {}.",
    ),
    6: (
        "SIX! {} hits it out of the ground.",
        "SIX! {} sends it into the crowd.",
        "SIX! High, long and gone from {}.",
        "SIX! {} clears the rope with ease.",
        "SIX! {} lands it on the pavilion roof.",
    ),
}
_DISMISSALS = {
    "out": (
        "OUT! {} has to go, for {}.",
        "OUT! That's the end of {}, for {}.",
        "OUT! {} walks back, for {}.",
        "OUT! {} falls for {}.",
        "OUT! A long walk for {}, out for {}.",
    ),
    "bowled": ("BOWLED! The stumps fly, and {} goes for {}.", "BOWLED! {} misses, out for {}."),
    "caught": ("CAUGHT! {} finds a fielder, out for {}.", "CAUGHT! {} edges behind, out for {}."),
    "lbw": ("LBW! {} is trapped in front for {}.", "LBW! Up goes the finger. {} is out for {}."),
    "stumped": ("STUMPED! {} is out of the crease, for {}.", "STUMPED! {} is beaten, for {}."),
    "run out": ("RUN OUT! {} is short of the line, for {}.", "RUN OUT! A direct hit. {} made {}."),
    "hit wicket": ("HIT WICKET! {} treads on the stumps, for {}.",),
}
_NOT_OUT = ("Not out! {} survives.", "Not out, says the umpire. {} breathes again.")
_APPEALS = ("Howzat?!", "A huge appeal!", "They all go up! Howzat?", "That looks close!")


class CricketCommentary(Commentary[CricketGame]):
    moments = (
        *("win", "tie", "hat-trick", "century", "fifty"),
        *("wicket", "six", "four", "life", "appeal", "innings"),
    )

    def play(self, step: Step) -> Iterator[Remark]:
        game, team = self.game, self.game.teams[step.before.mover]
        for event in step.events:
            if isinstance(event, Delivery):
                yield from _delivery(game, event)
            elif isinstance(event, Referred) and is_appeal(game.rules.tables[event.table]):
                yield Remark(f"{vary(game, _APPEALS)} Roll again to settle it.", "appeal")
            elif isinstance(event, Referred):
                yield self.roll_again(event)
            elif isinstance(event, BowlerPicked):
                name = team.player(event.bowler)
                yield Remark(f"{name} will bowl over {event.over + 1}.", follows=True)
            elif isinstance(event, LifeSpent):
                name = team.player(event.position)
                who = name if event.by is Actor.STRIKER else f"The bowler, {name},"
                left = f"{event.left} left" if event.left else "the last"
                yield Remark(f"{who} spends a life ({left}). Roll again!", "life")

    def summary(self, turn: int) -> str:
        innings = self.game.book.innings[turn]
        name = self.game.teams[innings.side].name
        if innings.all_out:
            return f"{name} all out for {innings.runs}."
        after = plural(innings.balls // BALLS_AN_OVER, "over")
        return f"{name} finished on {innings.runs} for {innings.wickets} after {after}."


def _delivery(game: CricketGame, ball: Delivery) -> Iterator[Remark]:
    innings = game.book.innings[-1]
    team, play = game.teams[innings.side], ball.play
    name, batter = team.player(ball.striker), innings.batters[ball.striker - 1]
    if play.extra:
        again = "" if play.legal or game.finished else ", and it is bowled again"
        yield Remark(f"{sentence(play.extra)}: {plural(play.extras, 'extra')}{again}.")
    if play.runs or not (play.extra or ball.out):
        yield _shot(game, name, play.runs, play.name)
    if len(ball.out) > 1:
        both = listed(map(team.player, ball.out))
        yield Remark(f"TWO WICKETS! {both} are both out.", "wicket")
    elif ball.out:
        score = batter.runs or ("a golden duck" if batter.balls == 1 else "a duck")
        phrase = vary(game, _DISMISSALS[play.how], innings.wickets)
        yield Remark(phrase.format(name, score), "wicket")
    if innings.hat_trick:
        whose = f" for {game.teams[1 - innings.side].player(ball.bowler)}" if ball.bowler else ""
        text = f"A hat-trick{whose}! Wickets with three balls in a row."
        yield Remark(text, "hat-trick", True)
    if (fifties := batter.runs // 50) > (batter.runs - play.runs) // 50:
        mark = {1: "Fifty", 2: "A century", 4: "A double century"}.get(fifties, 50 * fifties)
        text = f"{mark} for {name}, from {plural(batter.balls, 'ball')}!"
        yield Remark(text, "fifty" if fifties % 2 else "century", True)


def _shot(game: CricketGame, name: str, runs: int, play: str) -> Remark:
    if play == "not out":
        return Remark(vary(game, _NOT_OUT).format(name))
    if runs not in _SHOTS:
        return Remark(f"{name} scores {runs}{'!' if runs > 6 else '.'}")
    return Remark(vary(game, _SHOTS[runs]).format(name), {4: "four", 6: "six"}.get(runs, ""))
