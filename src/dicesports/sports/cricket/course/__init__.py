"""The topics and puzzles of cricket's course. Its stages are the files beside this one.

The puzzles come from the end of a chase: a shot, a field, or a life.
"""

from random import Random
from typing import ClassVar, NamedTuple

from dicesports.core import match
from dicesports.core.events import InningsEnded, Step
from dicesports.core.moves import KEEP
from dicesports.learn.course import Course, Question, among, numbers
from dicesports.sports.cricket.engine.book import InningsBook, mark
from dicesports.sports.cricket.engine.events import STANDARD_PLAYS, Delivery, scoring
from dicesports.sports.cricket.engine.situation import BOWLER_LIFE, LIFE, picked
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.views.in_play import bowler, rolled
from dicesports.sports.cricket.wording import terms
from dicesports.text import plural, sentence

_OVER, _WICKETS = 6, 10
_ENDS = ("the starting end", "the far end")
_BATTERS = ("the same batter", "the other batter")
_WAYS_OUT = {
    "bowled": "The ball hits the stumps.",
    "caught": "A fielder holds it before it bounces.",
    "lbw": "A leg stops it hitting the stumps.",
    "run out": "A throw beats the batter to the line.",
    "stumped": "The batter steps out. The keeper is quick!",
}
_SIGNALS = {
    "wide": "both arms out",
    "no-ball": "one arm out",
    "bye": "an open hand up",
    "leg bye": "a hand on a raised knee",
    "four": "an arm waving across",
    "six": "both arms up",
    "wicket": "one finger up",
}
# For a right-handed batter, whose off side is at the top of the drawing.
_PLACES = {
    "wicketkeeper": (312, 148, "right behind the stumps"),
    "slip": (346, 116, "beside the wicketkeeper"),
    "point": (284, 86, "level with the batter, on the off side"),
    "cover": (205, 82, "between point and mid-off, on the off side"),
    "mid-off": (120, 88, "near the bowler, on the off side"),
    "mid-on": (130, 214, "near the bowler, on the leg side"),
    "midwicket": (208, 218, "between square leg and mid-on, on the leg side"),
    "square leg": (286, 212, "level with the batter, on the leg side"),
}
# The shots of a puzzle. The slowest and safest comes first.
_SHOTS = ("block", "push", "slog")
# Caution pays only when wickets are few. Five overs are solved in a moment, even on a phone.
_SHORT, _FEW_WICKETS = {"overs": 5}, {"overs": 5, "wickets": 3}
_PUZZLE_ANSWERS = ("slog", "block", "field=deep", "field=close", "push", "slog")
_MOST_BALLS = 18


class Ball(NamedTuple):
    game: CricketGame
    step: Step
    ball: Delivery
    # As it stands after the ball.
    innings: InningsBook
    rng: Random

    @property
    def goes_on(self) -> bool:
        return not self.step.event(InningsEnded)

    @property
    def is_plain(self) -> bool:
        """Whether it is runs off the bat or a dot ball, and nothing more."""
        play = self.ball.play
        return not (play.extra or play.wickets or self.ball.retires)


def runs_run(at: Ball) -> Question | None:
    if not at.is_plain or (runs := at.ball.play.runs) not in (1, 2, 3):
        return None
    instead = {str(each): (f"This is {plural(each, 'run')}.", {"runs": each}) for each in (1, 2, 3)}
    seen = f"The batters swap ends {plural(runs, 'time')}."
    why = f"{seen} That is {plural(runs, 'run')}."
    return Question(
        "How many runs?", list(instead), str(runs), why, seen, "watched", instead=instead
    )


def end_reached(at: Ball) -> Question | None:
    ball, runs = at.ball, at.ball.play.runs
    if not at.is_plain or runs not in (1, 2, 3) or ball.ends_over:
        return None
    end = _ENDS[ball.crease[0] != ball.striker]
    why = f"{sentence(', '.join(('there', 'back', 'there')[:runs]))}! The batter is at {end}."
    return Question(
        f"{plural(runs, 'run')}! Tap where the batter stops.", _ENDS, end, why, point=_ENDS[0]
    )


def boundary(at: Ball) -> Question | None:
    ways = {4: ("Four", "rolls to the rope"), 6: ("Six", "flies over the rope with no bounce")}
    if not at.is_plain or at.ball.play.runs not in ways:
        return None
    name, how = ways[at.ball.play.runs]
    instead = {
        each: (f"For {runs}, it {way}.", {"runs": runs}) for runs, (each, way) in ways.items()
    }
    seen = f"The ball {how}."
    return Question(
        "Four or six?", list(instead), name, f"{seen} {name}!", seen, "watched", instead=instead
    )


def add_on(at: Ball) -> Question | None:
    now, runs = at.innings.runs, at.ball.play.total
    if not 0 < runs < now or any(at.game.rules.head_start):
        return None
    prompt = f"{now - runs} and {runs} more. How many runs now?"
    return Question(
        prompt, *numbers(now, at.rng), f"{now - runs} + {runs} = {now}.", when="watched"
    )


def way_out(at: Ball) -> Question | None:
    if not at.ball.out or (how := at.ball.play.how) not in _WAYS_OUT:
        return None
    instead = {way: (f"{sentence(way)}? {words}", {"out": way}) for way, words in _WAYS_OUT.items()}
    options, why = among(how, _WAYS_OUT, at.rng), f"{_WAYS_OUT[how]} That is {how}."
    return Question("Out! How?", options, how, why, _WAYS_OUT[how], "watched", instead=instead)


def wickets_left(at: Ball) -> Question | None:
    down, left = at.innings.wickets, at.innings.in_hand
    if not (at.ball.out and at.goes_on) or down + left != _WICKETS:
        return None
    prompt, why = (
        f"{down} out. How many more until all out?",
        f"{down} + {left} = 10. Ten is all out.",
    )
    row = ["player-out"] * down + ["player"] * left
    return Question(prompt, *numbers(left, at.rng, left + 1), why, when="after", picture=row)


def left_in_over(at: Ball) -> Question | None:
    if not (bowled := at.innings.balls % _OVER) or not at.goes_on:
        return None
    left, seen = _OVER - bowled, f"This over has had {plural(bowled, 'fair ball')}."
    why = f"An over is 6 balls. {bowled} + {left} = 6."
    return Question(
        "How many balls are left in this over?", *numbers(left, at.rng), why, seen, "after"
    )


def balls_bowled(at: Ball) -> Question | None:
    whole, part = divmod(balls := at.innings.balls, _OVER)
    if not (0 < whole < 10 and part and at.goes_on):
        return None
    prompt = f"The board says {at.innings.overs} overs. How many balls is that?"
    why = f"That is {plural(whole, 'over')} of 6 balls, and {part} more: {balls}."
    instead = {str(tens := 10 * whole + part): ("An over is 6 balls, and not 10.", None)}
    return Question(prompt, *numbers(balls, at.rng, tens), why, when="after", instead=instead)


def on_strike(at: Ball) -> Question | None:
    ball, runs = at.ball, at.ball.play.runs
    if not (at.is_plain and at.goes_on):
        return None
    why = f"After {plural(runs, 'run')} they " + (
        "have changed ends." if runs % 2 else "are where they began."
    )
    why += " Then the bowling changes ends." * ball.ends_over
    last = ", off the last ball of the over" * ball.ends_over
    prompt = f"This batter scores {plural(runs, 'run')}{last}. Tap who faces next."
    who = _BATTERS[ball.crease[0] != ball.striker]
    return Question(prompt, _BATTERS, who, f"{why} So it is {who}.", point=_BATTERS[0])


def signal(at: Ball) -> Question | None:
    play = at.ball.play
    name = play.extra or ("wicket" if at.ball.out else {4: "four", 6: "six"}.get(play.runs))
    if not name:
        return None
    pose, why = _SIGNALS[name], f"The signal for a {name} is {_SIGNALS[name]}."
    if at.rng.randrange(2):
        instead = {each: (f"That means a {other}.", None) for other, each in _SIGNALS.items()}
        options = among(pose, instead, at.rng)
        return Question(f"A {name}! Tap the umpire's signal.", options, pose, why, instead=instead)
    options, seen = among(name, _SIGNALS, at.rng), f"The umpire has {pose}."
    shown = {each: (f"A {each} looks like this.", _picture(each)) for each in _SIGNALS}
    prompt = "What is the umpire signalling?"
    return Question(prompt, options, name, why, seen, picture=_picture(name), instead=shown)


def _picture(signal: str) -> str:
    return f"signal-{signal.replace(' ', '-')}"


def read_score(at: Ball) -> Question | None:
    runs, wickets = at.innings.runs, at.innings.wickets
    if not at.goes_on or runs == wickets or any(at.game.rules.head_start):
        return None
    what, answer = at.rng.choice([("runs have they scored", runs), ("batters are out", wickets)])
    why = f"Runs come first, then wickets: {plural(runs, 'run')}, and {wickets} out."
    prompt = f"The board says {at.innings.score}. How many {what}?"
    return Question(prompt, *numbers(answer, at.rng, runs, wickets), why, when="after")


def to_win(at: Ball) -> Question | None:
    (first, second), need = at.step.after.totals, at.step.after.need
    if not (need and at.goes_on) or need > 12 or at.game.rules.innings > 1:
        return None
    prompt = f"The first team made {first}. These batters have {second}. How many more to win?"
    why = f"To win they must get past {first}, to {first + 1}. {second} + {need} = {first + 1}."
    instead = {str(need - 1): (f"That makes {first}, which is only a tie.", None)}
    return Question(prompt, *numbers(need, at.rng, need - 1), why, when="after", instead=instead)


def balls_left(at: Ball) -> Question | None:
    most, balls = at.game.rules.overs, at.innings.balls
    if not (most and at.goes_on) or (left := most * _OVER - balls) > 3 * _OVER:
        return None
    prompt = f"They have had {at.innings.overs} of their {most} overs. How many balls are left?"
    why = f"That is {balls} balls out of {most * _OVER}, which leaves {left}."
    return Question(prompt, *numbers(left, at.rng, left + 4), why, when="after")


def place(at: Ball) -> Question:
    name = at.rng.choice(list(_PLACES))
    options, why = among(name, _PLACES, at.rng, 5), f"{sentence(name)} is {_PLACES[name][2]}."
    return Question(f"Place your fielder. Tap {name}.", options, name, why, when="after")


def write_mark(at: Ball) -> Question | None:
    plays = {f"A {name}": STANDARD_PLAYS[name] for name in ("wide", "no-ball", "bye", "leg bye")}
    plays |= {plural(runs, "run"): scoring(runs) for runs in (0, 1, 4)}
    marks = {mark(at.ball._replace(play=play, out=())): name for name, play in plays.items()}
    marks[mark(at.ball._replace(play=STANDARD_PLAYS["out"], out=(1,)))] = "A wicket"
    if (written := mark(at.ball)) not in marks:
        return None
    instead = {each: (f"{each} means {name.lower()}.", None) for each, name in marks.items()}
    options, why = (
        among(written, marks, at.rng, 4),
        f"For {marks[written].lower()}, write {written}",
    )
    return Question(
        f"{marks[written]}! What goes in the book?", options, written, why, instead=instead
    )


def over_total(at: Ball) -> Question | None:
    if not (at.ball.ends_over and at.goes_on) or len(at.innings.this_over) > _OVER + 1:
        return None
    runs = [each.play.total for each in at.innings.this_over]
    seen = f"The book says: {' '.join(map(mark, at.innings.this_over))}"
    why = f"{' + '.join(map(str, runs))} = {sum(runs)}. Extras count too."
    prompt = "Add up the marks. How many runs came from this over?"
    return Question(prompt, *numbers(sum(runs), at.rng), why, seen, "after")


def run_rate(at: Ball) -> Question | None:
    runs, count, words = at.innings.runs, at.innings.balls // _OVER, "They have scored"
    if at.step.after.need and at.game.rules.overs:
        runs, count, words = at.step.after.need, at.game.rules.overs - count, "They need"
    if not (at.ball.ends_over and at.goes_on) or count < 2 or runs % count or runs > 40:
        return None
    prompt = f"{words} {plural(runs, 'run')} in {count} overs. How many is that an over?"
    why = f"{runs} shared among {count} overs is {runs // count}."
    return Question(prompt, *numbers(runs // count, at.rng), why, when="after")


def _standing(game: CricketGame) -> tuple[int, str, str]:
    """The balls left, and in words the batters' task and their wickets."""
    now, need = terms.situation_at(game.position), game.position.need
    balls, wickets = terms.balls_left(game.rules, now) or 0, terms.wickets_in_hand(game.rules, now)
    task = str(need or "a big score") + f" from {plural(balls, 'ball')}" * bool(balls)
    return balls, task, f"{plural(wickets, 'wicket')} left"


class CricketCourse(Course):
    topics = (
        *(runs_run, end_reached, boundary, add_on, way_out, wickets_left, left_in_over),
        *(balls_bowled, on_strike, signal, read_score, to_win, balls_left, place),
        *(write_mark, over_total, run_rate),
    )
    spots: ClassVar = {
        **dict.fromkeys((_ENDS[0], _BATTERS[0]), (258, 140, "")),
        **dict.fromkeys((_ENDS[1], _BATTERS[1]), (142, 154, "")),
        "past the line": (274, 150, ""),
        "the middle": (200, 150, ""),
        "the same end": (72, 134, ""),
        "the other end": (340, 150, ""),
        "the other side": (346, 184, "Slip"),
        "close": (230, 104, "Close"),
        "deep": (200, 48, "Deep"),
        **{name: (x, y, sentence(name)) for name, (x, y, _) in _PLACES.items()},
    }
    pictures: ClassVar = {
        **{way: way.replace(" ", "-") for way in _WAYS_OUT},
        "bowled": "wicket",
        "Four": "four",
        "Six": "six",
        "Run": "running",
        "Stay": "player",
        **{pose: _picture(name) for name, pose in _SIGNALS.items()},
    }
    scoring_play = "1 run"
    settings: ClassVar = {"overs": 2}
    puzzles: ClassVar = {
        "cricket-captain": [(answer, _FEW_WICKETS) for answer in _PUZZLE_ANSWERS],
        "owzthat": [(answer, _SHORT) for answer in (KEEP, LIFE, BOWLER_LIFE, KEEP)],
    }

    def read(self, game: CricketGame, step: Step, rng: Random) -> Ball | None:
        # House rules with overs of another length would teach the wrong thing.
        if not (ball := step.event(Delivery)) or game.rules.balls_an_over != _OVER:
            return None
        return Ball(game, step, ball, game.book.innings[-1], rng)

    def suits(self, game: CricketGame) -> bool:
        if not game.position.need or _standing(game)[0] > _MOST_BALLS:
            return False
        if not (roll := rolled(game)):
            return bool(terms.situation_at(game.position).asked)
        # The roll must tempt its side to spend the life, and the other side has none to reply with.
        tempting = (3, 4, 6) if BOWLER_LIFE in game.options else (1, 2, 3, "owzthat")
        reply = match.step(game.rules, game.position, KEEP)[0].choice
        return roll[0] in tempting and not (reply and reply.rolled)

    def scene(self, game: CricketGame) -> str:
        position, (_, task, wickets) = game.position, _standing(game)
        taken = terms.in_force(game.rules, terms.situation_at(position).chosen)
        field = "".join(f" The {choice.name} is {option.name}." for choice, option in taken)
        who = "You" if position.mover == position.batting else "They"
        ask = " Set your field." * ("field=deep" in game.options)
        return f"{who} need {task}, with {wickets}.{field}{ask}"

    def reason(self, game: CricketGame, best: str, other: str) -> str:
        (balls, task, wickets), (face, *_) = _standing(game), rolled(game) or [0]
        if best in _SHOTS and _SHOTS.index(best) < _SHOTS.index(other):
            return f"With {wickets}, a {other} is too risky. A {best} is safer, and there is time."
        if best == "slog" and game.position.need in (5, 6):
            return "Only a slog can hit the six that wins the game with this ball."
        if best in _SHOTS:
            return f"A {other} is too slow for {task}. A {best} scores faster, so take the risk."
        if best == KEEP and face in (1, 2, 3, 4):
            # A bowler's life may be gone when the over ends.
            last = (balls % game.rules.balls_an_over if other == BOWLER_LIFE else balls) == 1
            gain = "It could be worse." if last else "Save the life for a roll that hurts more."
            return f"A new roll averages under 3 runs, so you gain little or nothing. {gain}"
        if (place := picked(best)) and bowler(game, place)["lives"]:
            return "That bowler has a life, which can undo a big hit."
        if best == LIFE and face not in (1, 2, 3, 4, "not-out", "no-ball"):
            return "That roll scores nothing, and can cost your wicket. A new roll is much safer."
        return {
            "field=deep": f"They need {task}, so save runs first. Deep fielders stop more fours.",
            "field=close": f"They have {wickets}, so try to get them out. Close fielders make a"
            " block or a push twice as risky.",
            KEEP: "A new roll is not likely to help you enough to be worth a life.",
            LIFE: f"You need {task}, and that roll is not enough. Use the life to get more.",
            BOWLER_LIFE: f"They need {task}, and that roll helps them too much. Use the life.",
        }.get(best, "")
