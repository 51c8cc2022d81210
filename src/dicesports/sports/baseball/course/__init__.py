"""The topics and puzzles of baseball's course. Its stages are the files beside this one.

The puzzles come from late in a close game: pitch or walk, and swing, steal or bunt.
"""

from random import Random
from typing import ClassVar, NamedTuple, cast

from dicesports.core.events import Step
from dicesports.learn.course import YES_OR_NO, Course, Question, among, numbers
from dicesports.sports.baseball.engine.fielders import LETTERS, fielding, mark
from dicesports.sports.baseball.engine.half import counts_outs
from dicesports.sports.baseball.engine.half_book import Entry
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    HIT_OF,
    HITS,
    HOME,
    OUT,
    OUTS_A_HALF,
    Pitch,
    Played,
    Run,
    occupied,
    resolve_play,
)
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import BaseballGame
from dicesports.sports.baseball.wording.terms import FIELDERS, inning_name, outs_words
from dicesports.text import listed, ordinal, plural, sentence
from dicesports.wording.phrases import counted

_BASES = ("the batter", "first base", "second base", "third base", "home plate")
_FIELDERS = [f"the {name}" for name in FIELDERS.values()]
_PLACES = (
    *((200, 180), (214, 274), (280, 138), (248, 108), (120, 138), (152, 108)),
    *((84, 76), (200, 46), (316, 76)),
)
_WAYS_OUT = {
    "strikeout": ("Three strikes", "Swing and miss, three times."),
    "fly out": ("Caught", "Caught before it bounces."),
    "ground out": ("Ball to first", "The throw gets to first base first."),
}
_PITCHES = {"ball": ("too high", "too low", "wide"), "strike": ("in the zone", "on the corner")}
# With three outs, no steal, bunt or walk is ever two points better than playing on. So that the
# first option is not always the answer, some puzzles have a house rule under which a bunt can be.
_AIMS = (("swing", 3), ("pitch", 3), ("bunt", 5), ("swing", 5), ("bunt", 5), ("swing", 3))


class Play(NamedTuple):
    game: BaseballGame
    step: Step
    before: Situation
    played: Played
    rng: Random

    @property
    def on(self) -> str:
        """The runners, in words."""
        bases = [_BASES[base] for base in occupied(self.before.bases)]
        return f"Runners: {listed(bases)}." if bases else "Nobody is on base."

    def instead(self, name: str) -> Played:
        """The engine's account of another play from the same start."""
        return resolve_play(self.game.rules.named_plays[name], self.before.bases, self.before.outs)

    @property
    def forced(self) -> list[int]:
        """Those who must run when the batter does are those whom a walk would move."""
        return [run.start for run in self.instead("walk").runners if run.end != run.start]

    @property
    def entry(self) -> Entry:
        return self.game.book.sides[self.step.before.batting].halves[-1].entries[-1]

    @property
    def runners(self) -> list[Run]:
        return [run for run in self.played.runners if run.start != BATTER]


def next_base(at: Play) -> Question | None:
    if not (moved := [run for run in at.played.runners if run.end == run.start + 1]):
        return None
    start, end = at.rng.choice(moved)
    why = f"After {_BASES[start]} comes {_BASES[end]}." if start else "Run to first base first."
    why += " That is a run!" * (end == HOME)
    seen = f"The runner is on {_BASES[start]}." if start else "The batter has hit the ball."
    return Question(
        "Where next? Tap the base.", _BASES[1:], _BASES[end], why, seen, point=_BASES[start]
    )


def runs_scored(at: Play) -> Question | None:
    if at.played.kind != "home run":
        return None
    runs = at.played.runs
    why = f"The batter and {plural(runs - 1, 'runner')} get home: {plural(runs, 'run')}."
    why = why if at.runners else "Only the batter runs round: 1 run."
    return Question("Home run! How many runs?", ("1", "2", "3", "4"), str(runs), why, at.on)


def way_out(at: Play) -> Question | None:
    if at.played.kind not in _WAYS_OUT:
        return None
    way, seen = _WAYS_OUT[at.played.kind]
    options = [each for each, _ in _WAYS_OUT.values()]
    instead = {
        other: ("That would look like this.", {"kind": kind, "runners": [(BATTER, OUT)]})
        for kind, (other, _) in _WAYS_OUT.items()
    }
    why = f"{seen} That is a {at.played.kind}."
    return Question("Out! How?", options, way, why, seen, "watched", instead=instead)


def swap(at: Play) -> Question | None:
    if not at.played.outs or at.step.after.result:
        return None
    outs, swaps = at.before.outs + at.played.outs, at.played.retires_side
    why = f"That makes {plural(outs, 'out')}. The teams swap at 3."
    seen = f"{at.before.outs} out, and now {at.played.outs} more."
    options, gone = ("Swap", "Bat on"), ["player-out"] * outs + ["player"] * (OUTS_A_HALF - outs)
    return Question("Out! What now?", options, options[not swaps], why, seen, "watched", "", gone)


def batter_stops(at: Play) -> Question | None:
    if (kind := at.played.kind) not in (*HITS, "walk") or at.played.walk_off:
        return None
    end = at.played.runners[-1].end
    instead = {
        _BASES[base]: (f"That is a {hit}.", {"kind": hit, "runners": at.instead(hit).runners})
        for base, hit in HIT_OF.items()
    }
    why = f"A {kind} is {plural(end, 'base')}, to {_BASES[end]}."
    prompt = f"A {kind}! Tap where the batter stops."
    return Question(prompt, _BASES[1:], _BASES[end], why, point=_BASES[BATTER], instead=instead)


def runner_stops(at: Play) -> Question | None:
    played = at.played
    if played.kind not in ("single", "double", "walk") or played.walk_off or played.outs:
        return None
    gains = set(played.play.case(at.before.bases, at.before.outs).runners)
    # Dice that hold a runner still on a hit would teach the wrong thing.
    if not at.runners or len(gains) > 1 or (played.kind == "walk") == any(gains):
        return None
    (start, end), gain = at.rng.choice(at.runners), gains.pop()
    rule = f"Runners get {plural(gain, 'base')}." if gain else "Only forced runners move."
    why = f"From {_BASES[start]} to {_BASES[end]}." if end > start else "Not forced, so stay."
    prompt = f"A {played.kind}! {rule} Tap where this one stops."
    seen = f"{at.on} Watch the one on {_BASES[start]}."
    return Question(prompt, _BASES[1:], _BASES[end], why, seen, point=_BASES[start])


def is_forced(at: Play) -> Question | None:
    if at.played.kind not in ("ground out", "fielder's choice", "double play") or not at.runners:
        return None
    start, end = at.rng.choice(at.runners)
    if (forced := start in at.forced) == (end == start):
        return None
    why = "The batter and every runner behind need room, so this runner must go."
    words = "Staying is no use. The ball gets to the next base. Out!"
    if not forced:
        why = "There is an empty base behind, so this runner may stay."
        words = "Nobody forced this runner off the base. Tagged out!"
    runs = [(start, OUT), *((each, each + 1) for each in at.forced if each != start)]
    options, play = _BASES[start : start + 2], {"kind": "ground out", "runners": runs}
    instead = {options[not forced]: (words, play | {"throws": [start + 1]})}
    seen = f"{at.on} Watch the one on {_BASES[start]}."
    prompt = "Ground ball! If this runner is forced, tap the next base. If not, tap their own."
    return Question(prompt, options, options[forced], why, seen, point=options[0], instead=instead)


def best_force(at: Play) -> Question | None:
    lead, kinds = at.forced[0], ("ground out", "fielder's choice", "double play")
    if at.played.kind not in kinds or Run(lead, OUT) not in at.played.runners or at.before.outs > 1:
        return None
    instead = {}
    for base in range(1, HOME + 1):
        runs = [(start, OUT if start + 1 == base else start + 1) for start in at.forced]
        words = "That is an out too, but the runner in front gets nearer home."
        if base - 1 not in at.forced:
            words = f"Nobody has to run to {_BASES[base]}. Everyone is safe!"
        instead[_BASES[base]] = (words, {"kind": "ground out", "runners": runs, "throws": [base]})
    who = f"The runner on {_BASES[lead]} is the front one" if lead else "The batter is the only one"
    why = f"{who} who must run, so throw to {_BASES[lead + 1]}."
    prompt = "Ground ball! Tap the force out that stops the runner nearest to scoring."
    return Question(prompt, _BASES[1:], _BASES[lead + 1], why, at.on, instead=instead)


def call_the_pitch(at: Play) -> Question | None:
    if (kind := at.played.kind) not in _PITCHES:
        return None
    where = at.rng.choice(_PITCHES[kind])
    why = f"The pitch was {where}, so it is a {kind}."
    seen, picture = f"The pitch is {where}.", f"zone-{where.split()[-1]}"
    prompt = "No swing. You are the umpire!"
    instead = {
        "Ball": ("A ball misses the zone, like this.", "zone-wide"),
        "Strike": ("A strike is in the zone, like this.", "zone-zone"),
    }
    answer = sentence(kind)
    return Question(prompt, list(instead), answer, why, seen, picture=picture, instead=instead)


def count(at: Play) -> Question | None:
    balls, strikes, kind = at.before.balls, at.before.strikes, at.played.kind
    if pitch := at.step.event(Pitch):
        answer = f"{pitch.balls} and {pitch.strikes}"
        why = f"That is {plural(pitch.balls, 'ball')} and {plural(pitch.strikes, 'strike')}."
        why += " A foul like this is a strike, but not the third." * (kind == "foul")
    elif (kind, balls) == ("walk", 3):
        kind, answer, why = "ball", "Walk", "Four balls make a walk."
    elif (kind, strikes) == ("strikeout", 2):
        kind, answer, why = "strike", "Strikeout", "Three strikes make a strikeout."
    else:
        return None
    options = [
        f"{balls} and {strikes}",
        "Walk" if balls == 3 else f"{balls + 1} and {strikes}",
        "Strikeout" if strikes == 2 else f"{balls} and {strikes + 1}",
    ]
    prompt = f"The count is {balls} and {strikes}. Here comes a {kind}! What is it now?"
    return Question(prompt, options, answer, why)


def fielder(at: Play) -> Question | None:
    if not at.played.outs:
        return None
    number = fielding(at.entry).fielder
    name = _FIELDERS[number - 1]
    prompt = f"The ball goes to {at.rng.choice((name, f'fielder number {number}'))}. Tap there."
    return Question(prompt, _FIELDERS, name, f"{sentence(name)} is number {number}.")


def run_counts(at: Play) -> Question | None:
    case = at.played.play.case(at.before.bases, at.before.outs)
    if at.played.kind != "ground out" or 3 not in occupied(at.before.bases) or case.runners[2] < 1:
        return None
    counts = bool(at.played.runs)
    why = "No run counts when the batter makes the third out before reaching first base."
    why = "That was not the third out, so the run counts." if counts else why
    outs = plural(at.before.outs, "out")
    prompt = f"{outs} so far. This runner gets home, then the batter is out at first. Is it a run?"
    return Question(prompt, YES_OR_NO, YES_OR_NO[not counts], why, point=_BASES[3])


def line_score(at: Play) -> Question | None:
    side = at.rng.randrange(2)
    book, name = at.game.book.sides[side], at.game.teams[side].name
    runs = [half.runs for half in book.halves]
    if not 1 < len(runs) < 10 or any(at.game.rules.head_start):
        return None
    inning = at.rng.randint(1, len(runs))
    what, column, answer = at.rng.choice(
        [
            (f"runs in the {ordinal(inning)} inning", inning, runs[inning - 1]),
            ("runs in all", "R", sum(runs)),
            ("hits", "H", book.hits),
        ]
    )
    seen = (
        f"The row for {name} has innings of {listed(runs)}, then R {sum(runs)} and H {book.hits}."
    )
    why = f"Look along the {('top', 'bottom')[side]} row, under {column}: it says {answer}."
    prompt = f"Read the board. How many {what} for {name}?"
    return Question(prompt, *numbers(answer, at.rng, sum(runs), book.hits), why, seen, "after")


def game_ends(at: Play) -> Question | None:
    (inning, bottom), rules = divmod(at.step.before.turn, 2), at.game.rules
    if inning + 1 < rules.innings or not at.played.retires_side or rules.schedule.mercy:
        return None
    (visitors, home), over = at.step.after.totals, at.game.finished
    whys = {
        (0, True): "The home team is ahead already, so it need not bat.",
        (0, False): "The home team is not ahead, so it gets its turn.",
        (1, True): "Both teams have had their turns, and one has more runs.",
        (1, False): "The score is tied, so they play an extra inning.",
    }
    prompt = (
        f"Third out in the {('top', 'bottom')[bottom]} of the last inning."
        f" Visitors {visitors}, home team {home}. Is the game over?"
    )
    return Question(prompt, YES_OR_NO, YES_OR_NO[not over], whys[bottom, over], when="watched")


def write_mark(at: Play) -> Question | None:
    kind, plain = at.played.kind, (*HITS, "walk", "strikeout")
    if kind not in (*plain, "fly out", "ground out", "double play"):
        return None
    written, route = mark(at.entry), fielding(at.entry).route
    said, others = f"A {kind}!", [LETTERS[each] for each in plain]
    why = f"The mark for a {kind} is {written}."
    if kind not in plain:
        said += f" The ball goes to {', then '.join(_FIELDERS[each - 1] for each in route)}."
        why = f"{sentence(_FIELDERS[route[0] - 1])} is number {route[0]}. The mark is {written}."
        others = [
            written.replace(str(route[0]), str(each), 1) for each in FIELDERS if each not in route
        ]
    return Question(f"{said} What goes on the card?", among(written, others, at.rng), written, why)


def read_mark(at: Play) -> Question | None:
    if at.played.kind not in ("fly out", "pop out", "ground out", "double play", "error"):
        return None
    number = fielding(at.entry).fielder
    name = _FIELDERS[number - 1]
    prompt = f"The card says {mark(at.entry)}. Tap the fielder who had the ball first."
    return Question(prompt, _FIELDERS, name, f"The first number is {number}, which is {name}.")


def winning_run(at: Play) -> Question | None:
    need, bases = at.step.after.need, occupied(at.played.bases_after)
    if not (need and bases) or need > len(bases) + 1 or at.played.retires_side:
        return None
    order = [_BASES[start] for start in (*bases[::-1], BATTER)]
    why = f"It takes {plural(need, 'run')} to win. The runner nearest home scores first."
    score = f"the home team is {plural(need - 1, 'run')} behind" if need > 1 else "it is tied"
    prompt = f"Bottom of the last inning, and {score}. Tap who would be the winning run."
    return Question(prompt, order, order[need - 1], why, f"Runners: {listed(order[:-1])}.", "after")


class BaseballCourse(Course):
    topics = (
        *(next_base, runs_scored, way_out, swap, batter_stops, runner_stops, is_forced, best_force),
        *(call_the_pitch, count, fielder, run_counts, line_score, game_ends),
        *(write_mark, read_mark, winning_run),
    )
    spots: ClassVar = {
        "the batter": (178, 250, "Batter"),
        "first base": (292, 180, "1st"),
        "second base": (200, 106, "2nd"),
        "third base": (108, 180, "3rd"),
        "home plate": (200, 260, "Home"),
        **{name: (*_PLACES[at], str(at + 1)) for at, name in enumerate(_FIELDERS)},
    }
    pictures: ClassVar = {
        "Three strikes": "missed",
        "Caught": "glove-out",
        "Ball to first": "thrown-out",
        "Swap": "arrow",
        "Bat on": "strike",
        "Visitors": "bus",
        "Home team": "house",
        "Tag the runner": "tagged",
        "Step on the base": "thrown-out",
        "Run at once": "running",
        "Wait on the base": "base-2",
    }
    scoring_play = "home run"
    settings: ClassVar = {"innings": 1, "advance": "bases"}
    puzzles: ClassVar = {"baseball-manager": [(answer, {"outs": outs}) for answer, outs in _AIMS]}

    def read(self, game: BaseballGame, step: Step, rng: Random) -> Play | None:
        before, rules = step.before.situation, game.rules
        assert isinstance(before, Situation)
        played = step.event(Played)
        if pitch := step.event(Pitch):
            played = resolve_play(rules.named_plays[pitch.kind], before.bases, before.outs)
        # House rules that count outs another way would teach the wrong thing.
        usual = rules.outs == OUTS_A_HALF and counts_outs(rules)
        return Play(game, step, before, played, rng) if played and usual else None

    def suits(self, game: BaseballGame) -> bool:
        return game.position.turn // 2 >= game.rules.innings - 3

    def scene(self, game: BaseballGame) -> str:
        position, outs = game.position, game.rules.outs
        now = cast(Situation, position.situation)
        lead = position.lead if position.mover == position.batting else -position.lead
        rule = f"House rule: {counted(outs, 'out')} a turn. " * (outs != OUTS_A_HALF)
        when = f"{sentence(inning_name(position.turn))}, {outs_words([now.outs])}."
        score = f"You {'lead' if lead > 0 else 'trail'} by {abs(lead)}" if lead else "It's tied"
        on = [ordinal(base) for base in occupied(now.bases)]
        runners = f", with {'runners' if on[1:] else 'a runner'} on {listed(on)}" if on else ""
        return f"{rule}{when} {score}{runners}."

    def reason(self, game: BaseballGame, best: str, other: str) -> str:
        now, behind = cast(Situation, game.position.situation), -game.position.lead
        on, left = len(occupied(now.bases)), f"{counted(game.rules.outs - now.outs, 'out')} left"
        if best == "pitch":
            ahead = "the winning run" if game.position.need else "the go-ahead run"
            runner = {on + 1: "the tying run", on: ahead}.get(behind, "another runner")
            return f"A walk puts {runner} on base for free. Pitch, and most batters make an out."
        if other == "bunt":
            many = f", and need {behind} runs just to tie" * (behind > 1)
            return f"A bunt usually costs an out, and can't score a run. You have {left}{many}."
        if (best, other) == ("swing", "steal"):
            gain = "Even if that runner scores, you trail" if behind > on else "It gains little"
            return f"A steal risks an out, and you have {left}. {gain}."
        aim = "One run wins. " * (game.position.need == 1) + f"With {left}, you can risk one."
        return f"{aim} A {best} moves a runner up more often than a swing." * (other == "swing")
