"""Baseball, explained to a child."""

from collections.abc import Iterator

from dicesports.core.events import Step
from dicesports.sports.baseball.engine.events import Pitch, Played, Run
from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.engine.plays import BATTER, HITS, HOME, OUT, OUTS_A_HALF, PLAYS
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.play_by_play import BASE_NAMES
from dicesports.sports.baseball.wording.terms import BASEBALL
from dicesports.wording.phrases import spelt
from dicesports.wording.why import Reasons


class BaseballReasons(Reasons[BaseballGame]):
    def play(self, step: Step) -> Iterator[str]:
        for event in step.events:
            if isinstance(event, Played):
                yield from _played(self.game, step.before.batting)
            elif isinstance(event, Pitch):
                yield BASEBALL[event.kind]


def _played(game: BaseballGame, side: int) -> Iterator[str]:
    entry = game.book.sides[side].halves[-1].entries[-1]
    played = entry.played
    yield BASEBALL[played.kind]
    if played.kind != played.play.name and (short := _less_than_rolled(played)):
        yield short
    if played.kind != "home run":
        names = [game.teams[side].player(runner.position) for runner in entry.runners]
        runners = [pair for pair in zip(played.runners, names, strict=True) if pair[0].start]
        if any(_is_forced(played, run) for run, _ in runners):
            yield BASEBALL["force"]
        yield from (_runner(played, run, name) for run, name in runners if _matters(played, run))
    if played.runs:
        yield BASEBALL["run"]
    if played.retires_side:
        stranded = any(run.start and run.end not in (OUT, HOME) for run in played.runners)
        left = " Runners left on base don't score." if stranded else ""
        over = f"That makes {spelt(OUTS_A_HALF)} outs, so the team's turn is over."
        yield (over if counts_outs(game.rules) else "The bases are cleared.") + left


def _less_than_rolled(played: Played) -> str:
    if played.walk_off and played.play.name in HITS:
        return "The game ended as the winning run scored, so the batter gets only that many bases."
    if played.play.name == "double play" and played.outs < 2:
        usual = played.play.cases == (PLAYS["double play"],)
        runner = "on first, forced to run" if usual else "to put out"
        return f"It wasn't a double play: that needs a runner {runner}, and fewer than two outs."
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
