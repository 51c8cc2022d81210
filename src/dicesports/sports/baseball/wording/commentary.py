"""Commentary on baseball."""

from dicesports.core.events import Referred
from dicesports.core.game import Game
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.events import Pitch
from dicesports.sports.baseball.engine.half import has_outs
from dicesports.sports.baseball.engine.plays import HITS
from dicesports.sports.baseball.wording.play_by_play import runners_told, tell
from dicesports.sports.baseball.wording.result import inning_name
from dicesports.text import ordinal, plural, sentence
from dicesports.wording.phrases import Said, vary

_CALLS = {
    "single": (
        "{} lines a single to left.",
        "{} bloops a single over second.",
        "Base hit! {} singles up the middle.",
        "{} slaps a single to right.",
        "{} beats the throw for a single.",
    ),
    "double": (
        "{} doubles off the wall!",
        "Into the gap! A double for {}.",
        "{} rips a double down the line!",
    ),
    "triple": ("{} slides into third with a triple!", "Into the corner! A triple for {}."),
    "home run": (
        "HOME RUN! {} sends it over the fence.",
        "HOME RUN! Going, going, gone for {}.",
        "HOME RUN! {} hits it into the stands.",
    ),
    "grand slam": ("GRAND SLAM! {} clears the bases.",),
    "walk": ("Ball four. {} walks to first.", "{} draws a walk."),
    "error": ("Dropped! {} reaches on an error.", "A wild throw, and {} is safe on the error."),
    "strikeout": (
        "{} strikes out swinging.",
        "Strike three! {} is caught looking.",
        "{} chases a curveball and strikes out.",
    ),
    "ground out": (
        "{} grounds out to short.",
        "{} bounces one to second and is thrown out.",
        "A slow roller, and {} is out at first.",
    ),
    "fly out": (
        "{} flies out to center.",
        "Deep to left, and caught! {} is out.",
        "{} lifts an easy fly out to right.",
    ),
    "pop out": ("{} pops out to first.", "Straight up, and caught. {} pops out."),
    "out": ("{} is out.", "{} is retired.", "The fielders are ready, and {} is out."),
    "side out": ("{} is out, and the side is retired.", "{} goes down, and that's the side."),
    "double play": ("DOUBLE PLAY! {} hits it straight at them.", "{} hits into a DOUBLE PLAY!"),
}
_WATCHING_FROM = 5


def play(game: Game, book: BaseballBook, side: int) -> list[Said]:
    team, half = game.teams[side], book.sides[side].halves[-1]
    entry = half.entries[-1]
    played = entry.played
    kind = "grand slam" if played.kind == "home run" and played.runs == 4 else played.kind
    if kind in _CALLS:
        text = vary(game, _CALLS[kind]).format(team.player(entry.batter.position))
        if moves := runners_told(entry, team):
            text += f" {'; '.join(moves)}."
    else:
        text = f"{tell(entry, team)}."
    if played.outs and not played.retires_side and has_outs(game.rules):
        text += f" {('One', 'Two')[half.outs - 1]} out."
    if kind in ("grand slam", "home run", "double play"):
        moment = kind
    else:
        moment = "run" if played.runs else "hit" if kind in HITS else "out" if played.outs else ""
    said = [Said(text, moment)]
    if kind in (*HITS, "grand slam") and book.sides[side].hits == 1:
        said += [Said("There goes the no-hitter!", "", True)] * (half.inning > _WATCHING_FROM)
    if played.walk_off:
        said.append(Said("It's a walk-off!", "walk-off", True))
    return said


def pitch(game: Game, event: Pitch | Referred) -> Said:
    if isinstance(event, Referred):
        return Said(f"Roll again: {game.rules.tables[event.table].title}.", "appeal")
    return Said(f"{sentence(event.kind)}. The count is {event.balls} and {event.strikes}.")


def side_retired(game: Game, book: BaseballBook, side: int) -> list[Said]:
    half, turn = book.sides[side].halves[-1], game.position.turn
    runs, hits = (
        plural(count, noun) if count else f"no {noun}s"
        for count, noun in ((half.runs, "run"), (half.hits, "hit"))
    )
    left = f", {len(half.on_base)} left on" if half.on_base else ""
    said = [Said(f"End of the {inning_name(turn - 1)}: {runs}, {hits}{left}.", "innings", True)]
    if not book.sides[side].hits and half.inning >= _WATCHING_FROM:
        pitchers = game.teams[1 - side].name
        text = f"Not one hit given up by {pitchers} through the {ordinal(half.inning)}!"
        said.append(Said(text, "innings", True))
    if turn == 2 * game.rules.innings:
        said.append(Said("All tied up, so it goes to extra innings!", "innings", True))
    return said
