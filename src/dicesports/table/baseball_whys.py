"""Baseball, explained to a child."""

from collections.abc import Iterator

from dicesports.baseball.book import Entry
from dicesports.baseball.events import Pitch, Played, Run
from dicesports.baseball.half import has_outs
from dicesports.match.game import Game
from dicesports.match.playbyplay import BASE_NAMES
from dicesports.rules.baseball_plays import HITS
from dicesports.rules.plays import BATTER, HOME, OUT

_PLAYS = {
    "single": "A single is a hit that gets the batter to first base.",
    "double": "A double is a hit that gets the batter to second base.",
    "triple": "A triple is a hit that gets the batter all the way to third base.",
    "home run": "A home run goes over the fence. The batter scores, and so does everyone on base.",
    "walk": "After four bad pitches the batter may walk to first base. It doesn't count as a hit.",
    "hit by pitch": "A batter who is hit by the pitch may go to first base. It isn't a hit.",
    "error": "A fielder fumbled, so the batter is safe. It counts as an error, and not as a hit.",
    "out": "The fielders got the batter out.",
    "strikeout": "Three strikes, and the batter is out.",
    "ground out": "The ball rolled to a fielder, whose throw beat the batter to first base.",
    "fly out": "The ball flew high and far, and a fielder caught it before it bounced.",
    "pop out": "The ball popped up near the bases, and a fielder caught it before it bounced.",
    "line out": "The ball was hit hard and low, and a fielder caught it before it bounced.",
    "foul out": "The ball flew outside the white lines, and a fielder caught it there.",
    "side out": "In this game one out is enough to end a team's turn.",
    "double play": "A double play is two outs from one ball.",
    "triple play": "A triple play is three outs from one ball.",
    "fielder's choice": "The fielders chose to go after a runner, so the batter got to first.",
    "sacrifice fly": "The ball was caught so far away that a runner had time to run home.",
    "sacrifice bunt": "The batter tapped the ball and was put out, so that the runners could move.",
    "wild pitch": "The pitch got past the catcher, which gives any runners time to move up.",
}
_FORCE = "Two runners can't share a base, so one with a runner coming behind must move on."


def play(game: Game, side: int, entry: Entry) -> Iterator[str]:
    played = entry.played
    yield _PLAYS[played.kind]
    if played.kind != played.play.name and (short := _less_than_rolled(played)):
        yield short
    if played.kind != "home run":
        names = [game.teams[side].player(runner.position) for runner in entry.runners]
        runners = [pair for pair in zip(played.runners, names, strict=True) if pair[0].start]
        if any(_is_forced(played, run) for run, _ in runners):
            yield f"{_FORCE} That is called a force."
        yield from (_runner(played, run, name) for run, name in runners if _matters(played, run))
    if played.runs:
        yield "Every runner who gets round all the bases to home plate scores one run."
    if played.retires_side:
        stranded = any(run.start and run.end not in (OUT, HOME) for run in played.runners)
        left = " Runners left on base don't score." if stranded else ""
        yield (
            "That makes three outs, so the team's turn is over."
            if has_outs(game.rules)
            else "The bases are cleared."
        ) + left


def pitch(event: Pitch) -> str:
    return {
        "ball": "A ball is a pitch too far away to hit. Four of them, and the batter walks.",
        "strike": "A strike is a good pitch that isn't hit. Three of them, and the batter is out.",
    }.get(event.kind, "A foul is hit outside the lines. It is a strike, but never the third.")


def _less_than_rolled(played: Played) -> str:
    if played.walk_off and played.play.name in HITS:
        return "The game ended as the winning run scored, so the batter gets only that many bases."
    if played.play.name == "double play" and played.outs < 2:
        return "It wasn't a double play: that needs a runner to put out, and fewer than two outs."
    if played.play.name == "sacrifice fly":
        return "It wasn't a sacrifice fly: that needs a runner on third, and fewer than two outs."
    return ""


def _matters(played: Played, run: Run) -> bool:
    return run.end == OUT or not played.retires_side


def _is_forced(played: Played, run: Run) -> bool:
    """Whether this runner moved just far enough to stay ahead of someone who needed the base."""
    behind = [each for each in played.runners if each.start < run.start and each.end != OUT]
    reach = max((each.end for each in behind), default=BATTER)
    return run.end > run.start and reach >= run.start and run.end == min(reach + 1, HOME)


def _runner(played: Played, run: Run, name: str) -> str:
    base = BASE_NAMES[run.start]
    if run.end == OUT:
        if run.start == 1 and played.kind in ("double play", "fielder's choice"):
            return (
                f"{name} was forced to leave first for the batter, and the ball got there sooner."
            )
        return f"{name} was put out, running from {base}."
    if run.end != run.start:
        to = "home" if run.end == HOME else f"to {BASE_NAMES[run.end]}"
        how = "was forced" if _is_forced(played, run) else "had time to run"
        return f"{name} {how} from {base} {to}."
    if played.walk_off:
        return f"{name} stopped on {base}, because the game was already won."
    if played.outs:
        return f"{name} stayed on {base}: in this game, runners hold still on an out like that."
    return f"{name} stayed on {base}, because nobody behind needed that base. There was no force."
