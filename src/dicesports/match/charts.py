"""A game's dice and charts in plain words."""

from collections import Counter
from typing import NamedTuple

from dicesports.baseball.running import occupied
from dicesports.rules.baseball_plays import BASES, PLAYS
from dicesports.rules.dice import Cup, Die, Face, ordinary
from dicesports.rules.model import Rules, Table
from dicesports.rules.plays import HOME, OUT, BaseballPlay, Case, CricketPlay, Play, RollAgain
from dicesports.rules.tables import AS_ROLLED
from dicesports.words import listed, plural, sentence

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_ROLLS = {
    "rest": "anything else",
    "higher": "first die higher",
    "lower": "second die higher",
}
_READINGS = {
    "sum": "add them up",
    "low-first": "read the low die first",
    "in-order": "read them in order",
    "against": "set the first against the second",
}


class ChartRow(NamedTuple):
    rolls: str
    result: str
    # The throws that land here, out of the chart's `ways`.
    weight: int


class Chart(NamedTuple):
    """One of the rules' tables. Its rows are numbered as in a `Rolled` event."""

    name: str
    title: str
    how: str
    ways: int
    rows: list[ChartRow]


def charts(rules: Rules) -> list[Chart]:
    return [_chart(rules, table) for table in rules.tables.values()]


def how_to_roll(cup: Cup) -> str:
    kinds = Counter(cup.dice)
    thrown = listed(_dice(die, count) for die, count in kinds.items())
    if len(cup.dice) == 1:
        return f"Roll {thrown}."
    how = f"Roll {thrown} and {_READINGS[cup.read]}."
    return f"{how} Use dice that you can tell apart." if cup.ordered else how


def face_words(face: Face) -> str:
    """A face as it is printed on the die."""
    return str(face).replace("-", " ")


def _dice(die: Die, count: int) -> str:
    noun = "die" if count == 1 else "dice"
    if die != ordinary(len(die.faces)):
        faces = f" ({listed(map(face_words, die.faces), 'or')})" if len(die.faces) <= 12 else ""
        plain = die.faces == ordinary(6).faces
        return (
            f"{'the' if count == 1 else _COUNTS[count]} {die.name} {noun}{'' if plain else faces}"
        )
    return f"{_COUNTS[count]} {'' if len(die.faces) == 6 else f'{len(die.faces)}-sided '}{noun}"


def _chart(rules: Rules, table: Table) -> Chart:
    plays = {cell.row: cell.play for cell in table.cells.values()}
    rows = []
    for at, row in enumerate(table.rows):
        rolls = _ROLLS.get(row.rolls, row.rolls.replace("*", "any"))
        if row.result == AS_ROLLED:
            result = _as_rolled(table.cup)
        else:
            result = result_words(rules, plays[at]) if at in plays else row.result
        rows.append(ChartRow(rolls, result, row.weight))
    return Chart(table.name, table.title, how_to_roll(table.cup), table.cup.ways, rows)


def _as_rolled(cup: Cup) -> str:
    if len(cup.dice) == 1:
        return "that many runs"
    return "the first die in runs" if cup.read == "against" else "the total in runs"


def result_words(rules: Rules, play: Play) -> str:
    if isinstance(play, RollAgain):
        return f"roll again: {rules.tables[play.table].title}"
    if isinstance(play, BaseballPlay):
        return play.name
    return _cricket_words(play)


def _cricket_words(play: CricketPlay) -> str:
    parts = [plural(play.runs, "run")] if play.runs else []
    if play.extra:
        parts.append(f"{play.extra} ({plural(play.extras, 'extra')})")
    if play.wickets:
        parts.append("both batters out" if play.wickets > 1 else play.how)
    return listed(parts) or ("not out" if play.name == "not out" else "no run")


def own_play(rules: Rules, play: BaseballPlay) -> str | None:
    """What a play does, unless it is the usual play of that name."""
    own = {name.casefold() for name in rules.document.get("plays", ())}
    if play.name not in own and play.name in PLAYS:
        return None
    return f"{sentence(play.name)}: {'; otherwise '.join(map(_case_words, play.cases))}."


def _case_words(case: Case) -> str:
    when = [f"a runner on {BASES[base - 1]}" for base in occupied(case.on)]
    when += [f"{BASES[base - 1]} empty" for base in occupied(case.empty)]
    if len(case.outs) < 3:
        when.append(f"{listed(case.outs, 'or')} out")
    batter = {OUT: "is out", 0: "stays at the plate", HOME: "scores"}.get(case.batter)
    parts = [f"the batter {batter or f'goes to {BASES[case.batter - 1]}'}"]
    if case.lead_out:
        parts.append("the lead runner is out")
    if len(set(case.runners)) == 1 and case.runners[0]:
        parts.append(f"every {'other ' * case.lead_out}runner {_move_words(case.runners[0])}")
    else:
        moves = zip(BASES, case.runners, strict=True)
        parts += [f"a runner on {base} {_move_words(move)}" for base, move in moves if move]
    return f"with {listed(when)}, {listed(parts)}" if when else listed(parts)


def _move_words(move: int) -> str:
    return {OUT: "is out", HOME: "scores"}.get(move, f"moves up {plural(move, 'base')}")
