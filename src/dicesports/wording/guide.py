# mypy: ignore-errors
"""How to play, written from the rules themselves so that it is true of any house rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Play, RollAgain
from dicesports.core.tiebreak import follows_tables
from dicesports.sports.baseball.engine.half import has_outs
from dicesports.sports.baseball.engine.plays import HITS, OUT, PLAYS, BaseballPlay
from dicesports.sports.baseball.wording.terms import BASEBALL
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.wording.terms import CRICKET
from dicesports.text import listed, ordinal, plural, sentence
from dicesports.wording.charts import Chart, charts, own_play

_FREE_PASSES = {"walk": "a walk", "hit by pitch": "being hit by a pitch", "error": "an error"}


class Point(NamedTuple):
    text: str
    # Our choice, where the published rules are silent or can be read two ways.
    ruling: bool = False
    # Whether two people with a printed sheet can do without it.
    fine_print: bool = False


class Section(NamedTuple):
    title: str
    points: list[Point]


class Guide(NamedTuple):
    title: str
    about: str
    source: str
    charts: list[Chart]
    sections: list[Section]


def guide(rules: Rules) -> Guide:
    parts: dict[str, Iterable[Point]]
    if rules.sport == "cricket":
        parts = {
            "Aim": _cricket_aim(),
            "Batting": _batting(rules),
            "Lives": _lives(rules),
            "Bowling": _bowling(rules),
            "Winning": _cricket_result(rules),
        }
    else:
        parts = {
            "Aim": _baseball_aim(),
            "Batting": _at_bat(rules),
            "Running": _running(rules),
            "Winning": _baseball_result(rules),
        }
    parts["This game"] = [*_head_starts(rules), *(_ruling(text) for text in rules.rulings)]
    parts["Words"] = _cricket_words(rules) if rules.sport == "cricket" else _baseball_words(rules)
    sections = [Section(title, list(points)) for title, points in parts.items()]
    filled = [section for section in sections if section.points]
    return Guide(rules.title, rules.about, rules.source, charts(rules), filled)


def _ruling(text: str, fine_print: bool = True) -> Point:
    return Point(text, True, fine_print)


def _plays(rules: Rules) -> list[Play]:
    outcomes = (each for table in rules.tables.values() for each in table.outcomes)
    return list(dict.fromkeys(each.play for each in outcomes))


def _numbers(positions: Iterable[int]) -> str:
    """`1 and 2`, or `3 to 5`."""
    words = []
    for _, run in groupby(enumerate(sorted(positions)), lambda each: each[1] - each[0]):
        span = [str(position) for _, position in run]
        words += [f"{span[0]} to {span[-1]}"] if len(span) > 2 else span
    return listed(words)


def _head_starts(rules: Rules) -> Iterator[Point]:
    for side, runs in zip(("first", "second"), rules.head_start, strict=True):
        if runs:
            yield Point(f"The {side} side has a head start of {plural(runs, 'run')}.")


def _glossary(terms: dict[str, str], wanted: set[str]) -> list[Point]:
    return [Point(text, fine_print=True) for term, text in terms.items() if term in wanted]


def _cricket_aim() -> Iterator[Point]:
    yield Point("Score more runs than the other side.")
    yield Point("The sides take turns: one bats, and the other bowls and fields.", fine_print=True)


def _cricket_words(rules: Rules) -> list[Point]:
    wanted = {"run", "innings", "over", "strike"}
    for play in _plays(rules):
        if isinstance(play, RollAgain):
            wanted.add("appeal")
        elif isinstance(play, CricketPlay):
            wanted |= {play.name, play.how, f"{play.runs} runs"}
            wanted |= {"extra", play.extra} if play.extra else set()
    return _glossary(CRICKET, wanted)


def _batting(rules: Rules) -> Iterator[Point]:
    if rules.first == "toss":
        yield Point("Agree who bats first, or toss: each rolls a die, and the higher chooses.")
        yield _ruling("Level rolls in the toss go again.")
    else:
        yield Point(f"The {'home side bats' if rules.first == 'home' else 'visitors bat'} first.")
    fallen = f"{plural(rules.wickets, 'wicket has', 'wickets have')} fallen"
    if rules.overs:
        fallen += f", or for {plural(rules.overs, 'over')} of six balls"
    yield Point(f"The side batting rolls for each ball and adds up its runs, until {fallen}.")
    tables = defaultdict(list)
    for position, batter in enumerate(rules.batters[: rules.wickets + 1], 1):
        tables[batter.table].append(position)
    for name, positions in tables.items():
        if name != CHART:
            who = f"Batter{'s' * (len(positions) > 1)} {_numbers(positions)}"
            yield Point(f'{who} must use "{rules.tables[name].title}".')
    plays = [play for play in _plays(rules) if isinstance(play, CricketPlay)]
    ways = dict.fromkeys(play.how for play in plays if play.wickets and play.how != "out")
    yield Point(CRICKET["wicket"], fine_print=len(ways) > 1)
    if len(ways) > 1:
        yield Point(f"{sentence(listed(ways))} each put the batter out: a wicket.")
    extras = {play.extra for play in plays}
    if again := [extra for extra in ("wide", "no-ball") if extra in extras]:
        yield Point(f"A {listed(again, 'or')} adds to the total, and the ball is bowled again.")
    yield _ruling(
        "Two batters are in at once. Odd runs swap the strike, and so does the end of a six-ball"
        " over. A new batter takes the end of the one who is out.",
        fine_print=rules.batters_alike,
    )


def _lives(rules: Rules) -> Iterator[Point]:
    if not rules.has_decisions:
        return
    yield Point(CRICKET["life"])
    batters = {at: each.lives for at, each in enumerate(rules.batters[: rules.wickets + 1], 1)}
    bowlers = {each.position: each.lives for each in rules.bowlers}
    for job, lives in (("batting", batters), ("bowling", bowlers)):
        groups = []
        for count in sorted(set(lives.values()) - {0}, reverse=True):
            who = [position for position in lives if lives[position] == count]
            each = f"{'number' if len(who) == 1 else 'each of numbers'} {_numbers(who)}"
            groups.append(f"{plural(count, 'life', 'lives')} for {each}")
        if groups:
            yield Point(f"When {job}: {'; '.join(groups)}.")
    yield _ruling(
        "After any roll the striker may spend a life; if not, the bowler may. The new roll is open"
        " to both in the same way.",
        fine_print=False,
    )
    yield _ruling("A life belongs to its player and lasts the innings.")


def _bowling(rules: Rules) -> Iterator[Point]:
    if not rules.bowlers:
        return
    rota = [bowler.position for bowler in rules.bowlers]
    cap = f" at most {plural(rules.overs_each, 'over')} each" if rules.overs_each else ""
    yield Point(f"Numbers {listed(sorted(rota))} bowl{cap}, and never two overs running.")
    cover = ", but must leave somebody allowed to bowl every later over" if cap else ""
    yield _ruling(f"The fielding side picks each over's bowler{cover}.", fine_print=False)
    yield _ruling(f"With no pick, they come on in the order {', '.join(map(str, rota))}.")
    if cap:
        yield _ruling("Each may bowl an equal share of the overs, rounded up.")
    yield _ruling("A no-ball is charged to the bowler, and is a ball faced.")


def _cricket_result(rules: Rules) -> Iterator[Point]:
    if rules.innings == 1:
        yield Point("Then the other side bats, and wins the moment that it passes the first total.")
    else:
        yield Point(f"Each side has {rules.innings} innings in turn. The higher aggregate wins.")
        yield _ruling(
            "Only the last innings is a chase. A side that is ahead before it wins by an innings.",
            fine_print=False,
        )
    yield _ruling("The winning roll counts in full. The side batting may concede at any time.")
    if rules.tie_stands:
        yield Point("Level totals at the end are a tie.")
        return
    yield Point("Level totals at the end go to a tie-break: six rolls each, with no wickets.")
    tables = len(rules.tables) > 1 and follows_tables(rules)
    dice = "the tables, where a wicket" if tables else "the chart, where a wicket or an appeal"
    yield _ruling(
        f"A tie-break keeps the batting order and {dice}"
        " scores nothing. Both sides roll all six, and again until they differ. Its runs stay out"
        " of the totals."
    )


def _kinds(rules: Rules) -> set[str]:
    plays = [play for play in _plays(rules) if isinstance(play, BaseballPlay)]
    return {name for play in plays for name in (play.name, *(case.kind for case in play.cases))}


def _any_of(plays: list[str]) -> str:
    return sentence(listed((_FREE_PASSES[play] for play in plays), "or"))


def _baseball_aim() -> Iterator[Point]:
    yield Point("Score more runs than the other side.")
    yield Point(
        "The sides take turns: one bats, and the other pitches and fields. A batter who reaches"
        " a base becomes a runner.",
        fine_print=True,
    )
    yield Point(BASEBALL["run"])


def _baseball_words(rules: Rules) -> list[Point]:
    wanted = _kinds(rules) - {*HITS, "side out"}
    return _glossary(BASEBALL, {"inning", "out", *wanted})


def _at_bat(rules: Rules) -> Iterator[Point]:
    kinds = _kinds(rules)
    first = "home side bats" if rules.first == "home" else "visitors bat"
    ends = "it has three outs" if has_outs(rules) else "its turn ends"
    yield Point(f"The {first} first. A side rolls for each batter in turn until {ends}.")
    yield from (Point(BASEBALL[kind]) for kind in (*HITS, "side out") if kind in kinds)
    outs = [kind for kind, case in PLAYS.items() if kind in kinds and case[:2] == (kind, OUT)]
    if named := [kind for kind in outs if kind not in ("out", "side out")]:
        yield Point(f"A {listed(named, 'or')} is one out.")
    if kinds & {"strike", "ball", "foul"}:
        count = ["three strikes are an out"] * bool(kinds & {"strike", "foul"})
        count += ["four balls are a walk"] * ("ball" in kinds)
        count += ["a foul is a strike, but never the third"] * ("foul" in kinds)
        yield Point(f"Keep the count for each batter: {listed(count)}.")
    if free := [kind for kind in _FREE_PASSES if kind in kinds]:
        yield Point(f"{_any_of(free)} puts the batter on first, and is not a hit.")
    yield _ruling("A side has nine batters, and the order carries on from one inning to the next.")


def _running(rules: Rules) -> Iterator[Point]:
    plays = [play for play in _plays(rules) if isinstance(play, BaseballPlay)]
    own = {play.name: words for play in plays if (words := own_play(rules, play))}
    usual = {play.name for play in plays} - set(own)
    yield Point(BASEBALL["force"])
    if rules.settings["advance"] == "bases":
        yield Point("On a hit, every runner moves as many bases as the batter.")
    else:
        yield Point("A runner moves only when forced.")
        yield _ruling("On a hit, each runner goes just far enough to stay ahead of the one behind.")
    if has_outs(rules):
        unless = " unless the play says otherwise" if own or usual & set(_NOTES) else ""
        yield _ruling(f"Runners hold on an out{unless}. No run scores on the third out.", False)
    if forcing := [name for name in _FREE_PASSES if name in usual]:
        yield _ruling(f"{_any_of(forcing)} moves only the runners who are forced.", False)
    yield from (point for name, point in _NOTES.items() if name in usual)
    yield from map(Point, own.values())


_NOTES = {
    "double play": Point(
        "A double play needs a runner on first and fewer than two out, and removes that runner"
        " and the batter. Otherwise it is a ground out.",
        ruling=True,
    ),
    "fielder's choice": Point(
        "On a fielder's choice a runner on first is out and the batter is safe. With nobody on"
        " first it is a ground out."
    ),
    "sacrifice fly": Point("On a sacrifice fly the batter is out and a runner on third scores."),
    "sacrifice bunt": Point("On a sacrifice bunt the batter is out and every runner moves up one."),
    "wild pitch": Point("On a wild pitch every runner moves up one, and the batter rolls again."),
}


def _baseball_result(rules: Rules) -> Iterator[Point]:
    last = ordinal(rules.innings)
    yield Point(
        f"The side with more runs after {plural(rules.innings, 'inning')} wins. The side batting"
        f" second skips the bottom of the {last} if it leads."
    )
    yield Point("A level game goes on, an inning at a time.")
    yield _ruling(
        f"From the bottom of the {last} on, the game ends as the winning run scores. Only a home"
        " run counts runs beyond it.",
        fine_print=False,
    )
    if "error" in _kinds(rules):
        yield _ruling(
            "An error is charged to the fielding side. A run that it forces in is not one of the"
            " batter's runs batted in (RBI)."
        )
    if not has_outs(rules):
        yield Point(
            "Until a side gets its first hit, dot each of its innings. A whole game of dots, nine"
            " or more, is a no-hitter for the other side."
        )
