"""Commentary on cricket."""

from dicesports.core.events import Referred, TiebreakEnded, TiebreakRoll
from dicesports.core.game import Game
from dicesports.sports.cricket.engine.book import InningsBook
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.innings import is_appeal
from dicesports.text import listed, plural, sentence
from dicesports.wording.phrases import Said, vary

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


def delivery(game: Game, innings: InningsBook, ball: Delivery) -> list[Said]:
    team, play = game.teams[innings.side], ball.play
    name, batter = team.player(ball.striker), innings.batters[ball.striker - 1]
    said = []
    if play.extra:
        again = "" if play.legal or game.finished else ", and it is bowled again"
        said.append(Said(f"{sentence(play.extra)}: {plural(play.extras, 'extra')}{again}."))
    if play.runs or not (play.extra or ball.out):
        said.append(_shot(game, name, play.runs, play.name))
    if len(ball.out) > 1:
        both = listed(map(team.player, ball.out))
        said.append(Said(f"TWO WICKETS! {both} are both out.", "wicket"))
    elif ball.out:
        score = batter.runs or ("a golden duck" if batter.balls == 1 else "a duck")
        phrase = vary(game, _DISMISSALS[play.how], innings.wickets)
        said.append(Said(phrase.format(name, score), "wicket"))
    if innings.hat_trick:
        whose = f" for {game.teams[1 - innings.side].player(ball.bowler)}" if ball.bowler else ""
        text = f"A hat-trick{whose}! Wickets with three balls in a row."
        said.append(Said(text, "hat-trick", True))
    if (fifties := batter.runs // 50) > (batter.runs - play.runs) // 50:
        mark = {1: "Fifty", 2: "A century", 4: "A double century"}.get(fifties, 50 * fifties)
        text = f"{mark} for {name}, from {plural(batter.balls, 'ball')}!"
        said.append(Said(text, "fifty" if fifties % 2 else "century", True))
    return said


def _shot(game: Game, name: str, runs: int, play: str) -> Said:
    if play == "not out":
        return Said(vary(game, _NOT_OUT).format(name))
    if runs not in _SHOTS:
        return Said(f"{name} scores {runs}{'!' if runs > 6 else '.'}")
    return Said(vary(game, _SHOTS[runs]).format(name), {4: "four", 6: "six"}.get(runs, ""))


def between_balls(game: Game, side: int, event: Referred | LifeSpent | BowlerPicked) -> Said:
    if isinstance(event, Referred) and not is_appeal(game.rules.tables[event.table]):
        return Said(f"Roll again: {game.rules.tables[event.table].title}.", "appeal")
    if isinstance(event, Referred):
        return Said(f"{vary(game, _APPEALS)} Roll again to settle it.", "appeal")
    if isinstance(event, BowlerPicked):
        name = game.teams[1 - side].player(event.bowler)
        return Said(f"{name} will bowl over {event.over + 1}.", follows=True)
    if event.by is Actor.STRIKER:
        who = game.teams[side].player(event.position)
    else:
        who = f"The bowler, {game.teams[1 - side].player(event.position)},"
    left = f"{event.left} left" if event.left else "the last"
    return Said(f"{who} spends a life ({left}). Roll again!", "life")


def innings_over(game: Game, innings: InningsBook) -> list[Said]:
    name = game.teams[innings.side].name
    if innings.all_out:
        text = f"{name} all out for {innings.runs}."
    else:
        after = plural(innings.balls // 6, "over")
        text = f"{name} finished on {innings.runs} for {innings.wickets} after {after}."
    if game.position.tiebreak:
        text += " The scores are level! It goes to a tie-break: six rolls each."
    elif wanted := game.position.need:
        text += f" {game.teams[1 - innings.side].name} will need {wanted} to win."
    return [Said(text, "innings", True)]


def tiebreak(game: Game, event: TiebreakRoll | TiebreakEnded) -> list[Said]:
    if isinstance(event, TiebreakRoll):
        scored = plural(event.runs, "run") if event.runs else "No run"
        return [Said(f"{scored} for {game.teams[event.side].name}.")]
    again = Said(f"Level again, on {event.runs[0]} each! Another tie-break.", "innings", True)
    return [] if game.finished else [again]
