"""The answer to "Why?", in a child's words."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from dicesports.core.dice import Cup, Roll
from dicesports.core.events import InningsEnded, Rolled, Step, TiebreakEnded, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.match import table_in_play
from dicesports.core.moves import KEEP
from dicesports.core.position import Result
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, Table, look_up
from dicesports.rulefile.rows import FACES, REST, TOTAL, Patterns
from dicesports.rulefile.rulebook import AS_ROLLED
from dicesports.text import listed, plural, sentence
from dicesports.wording.charts import face_words, key_parts, part_words, row_result
from dicesports.wording.guide import when_words
from dicesports.wording.narrator import Call, Narrator
from dicesports.wording.phrases import TIEBREAK_LENGTH

_COMPARED = {"higher": "higher than", "lower": "lower than", "level": "level with"}
# More rows than this are too many to read out.
_MOST_NAMED = 3


def why(game: Game, told: Call) -> list[str]:
    """Short paragraphs. `game` stands just after the step."""
    own, step, due = Narrator.about(game), told.step, told.step.after.choice
    rules, table = game.rules.for_side(step.before.batting), table_in_play(game.rules, step.before)
    if due and (roll := due.rolled):
        return [explain_roll(rules, table, roll), *own.explain_undecided(look_up(table, roll).play)]
    reasons = [explain_roll(rules, table, told.roll)] if step.move in (told.roll, KEEP) else []
    reasons += _why_that_table(rules, step)
    reasons += own.explain_play(step)
    for event in step.events:
        if isinstance(event, TiebreakRoll):
            how = f"In a tie-break each team has {TIEBREAK_LENGTH}, and more runs wins."
            reasons.append(f"{how} {own.tiebreak_sentence}".strip())
        elif isinstance(event, TiebreakEnded) and not game.finished:
            reasons.append("The teams are level again, so there is another tie-break.")
        elif isinstance(event, InningsEnded) and not game.finished:
            reasons += _change_over(own, step.before.batting)
    if step.after.result:
        reasons.append(_result(own, step.after.result))
    if real := next(own.in_a_real_game(step), None):
        reasons.append(f"In a real game, {real}")
    return list(dict.fromkeys(reasons))


def _why_that_table(rules: Rules, step: Step) -> Iterator[str]:
    rolled = step.event(Rolled)
    switches = [each for each in rules.switches if rolled and each.table == rolled.table]
    if not switches or step.before.tiebreak:
        return
    situation: Any = step.before.situation
    for table, when in switches:
        if when.holds(rules.facts(situation), situation.chosen) and (
            words := when_words(rules, when)
        ):
            yield f"“{rules.tables[table].title}” takes the place of the usual chart {words}."


def _change_over(own: Narrator[Game], batted: int) -> Iterator[str]:
    position, schedule = own.game.position, own.game.rules.schedule
    if position.tiebreak:
        how = f"{TIEBREAK_LENGTH} each{own.tiebreak_clause}"
        yield f"The scores are level, so there is a tie-break: {how}."
        return
    yield from own.explain_innings_over()
    if schedule.is_chase(position.turn - 1):
        sport = own.game.rules.sport
        yield f"The scores are level, and {sport} has no ties, so both teams get an extra inning."
    yield from own.explain_next_turn(batted)


def _result(own: Narrator[Game], result: Result) -> str:
    if result.by == "draw":
        return "Time ran out before the game was finished, so it is a draw, whoever is ahead."
    if result.winner is None:
        return "Both teams finished with the same number of runs, so it is a tie."
    winner, loser = own.game.teams[result.winner].name, own.game.teams[1 - result.winner].name
    if result.by == "concession":
        return f"{loser} chose to give up the game, which is called conceding."
    if result.by == "tiebreak":
        return f"{winner} scored {plural(result.amount or 0, 'run')} more in the tie-break."
    return own.explain_win(result, winner, loser)


class Fit(NamedTuple):
    """One comma-separated part of a row's key that fits a roll. The lowest rank wins."""

    rank: int
    row: int
    part: str


def explain_roll(rules: Rules, table: Table, roll: Roll) -> str:
    return " ".join(_sentences(rules, table, roll))


def _sentences(rules: Rules, table: Table, roll: Roll) -> Iterator[str]:
    cup, cell = table.cup, look_up(table, roll)
    fits = sorted(_fits(table)[cup.reading(roll)])
    used = next(fit for fit in fits if fit.row == cell.row)
    chart = "the chart" if table.title.casefold() == CHART else f"the chart “{table.title}”"
    result = row_result(rules, table, cell.row, cell.play)

    yield f"The {'die shows' if len(roll) == 1 else 'dice show'} {listed(map(face_words, roll))}."
    if _covers_anything(used.part):
        yield f"{_no_other_row(table, cell.row)}, so {chart} says: {result}."
    elif "*" in used.part:
        outcome = "is out" if result == "out" else f"means: {result}"
        yield f"{sentence(chart)} says that {part_words(cup, used.part)} {outcome}."
    elif rule := _rule(cup, roll, used):
        yield f"{rule}, so {chart} says: {result}."
    else:
        yield f"{sentence(chart)} says: {result}."
    if table.rows[cell.row].result == AS_ROLLED:
        yield f"That is {cell.play.name if cup.value(roll) else 'no run'}."
    results = [row.result for row in table.rows]
    beaten = (each for each in fits if each.rank < REST and results[each.row] != results[used.row])
    if other := next(beaten, None):
        yield f"That rule comes before the one for “{part_words(cup, other.part)}”."


@lru_cache(maxsize=32)
def _fits(table: Table) -> dict[Roll, list[Fit]]:
    patterns, found = Patterns(table.cup), defaultdict(list)
    for at, row in enumerate(table.rows):
        for part in key_parts(row.rolls):
            for rank, rolls in patterns.match(part, strict=False):
                fit = Fit(rank, at, part)
                for roll in rolls:
                    found[roll].append(fit)
    return found


def _covers_anything(part: str) -> bool:
    return part == "rest" or set(part) <= set("*/")


def _no_other_row(table: Table, row: int) -> str:
    keys = [each.rolls for at, each in enumerate(table.rows) if at != row]
    if not keys:
        return "Every roll is alike here"
    if len(keys) <= _MOST_NAMED >= len(parts := key_parts(",".join(keys))):
        named = (f"“{part_words(table.cup, part)}”" for part in parts)
        return f"That doesn't fit {listed(named, 'or')}"
    return "That has no row of its own"


def _rule(cup: Cup, roll: Roll, used: Fit) -> str:
    """What is true of the roll that puts it in its row. Empty for one die's own face."""
    part, value = used.part, cup.value(roll)
    if part == "doubles":
        return f"{'Both' if len(roll) == 2 else 'All the'} dice are the same"
    if part in _COMPARED:
        return f"The first die is {_COMPARED[part]} the second"
    counted = "The first die counts" if cup.read == "against" else f"They add up to {value}"
    if part in ("even", "odd"):
        return f"{counted}, and {value} is {part}" if len(roll) > 1 else f"{value} is {part}"
    if used.rank == TOTAL:
        return counted if part.isdecimal() else f"{counted}, which is in the row for {part}"
    assert used.rank == FACES
    # The roll is written as its row is, which on a card has no strokes.
    read = ("/" * ("/" in part)).join(map(face_words, cup.reading(roll)))
    ranged = any(piece[:1].isdecimal() and not piece.isdecimal() for piece in part.split("/"))
    if cup.ordered and len(roll) > 1:
        read = f"In order, that is {read}"
    elif cup.numeric and cup.reading(roll) != roll:
        read = f"With the low die first, that is {read}"
    else:
        return f"That is in the row for {part}" if ranged else ""
    return f"{read}, which is in the row for {part}" if ranged else read
