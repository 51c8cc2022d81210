"""Getting a chart ready to tune: its dice, its locks, and the share of play on other tables."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dicesports import limits
from dicesports.analysis.describing import medium_innings
from dicesports.core.dice import Roll, face_of
from dicesports.core.rules import Rules
from dicesports.core.tables import CHART, RollAgain, Table, look_up
from dicesports.errors import DiceSportsError, RulesError
from dicesports.rulefile.editing import Document, Slot, locked, slots, slots_covered
from dicesports.rulefile.revising import Draft, revised
from dicesports.rulefile.rows import PatternError, Patterns, TooManyPatterns
from dicesports.text import listed, quoted


def prepared(
    draft: Draft, dice: str | None, read: str | None, locks: Iterable[str], filler: str
) -> tuple[Draft, set[Roll]]:
    """The draft to search from, and the rolls that must keep their plays."""
    original, saved = draft.rules, locked(draft.text, draft.rules)
    pairs = [lock.partition("=")[::2] for lock in locks]
    draft = _on_dice(draft, dice, read, filler)
    chart = draft.rules.chart
    kept = [rolls for rolls, play in pairs if not play]
    if kept and chart.cup != original.chart.cup:
        raise DiceSportsError(
            f"On other dice there is no row {quoted(kept[0])} to keep."
            " Give the lock a play, as in 6=out."
        )
    fixed = _locked(chart, [rolls for rolls, _ in pairs])
    plays = {rolls: play for rolls, play in pairs if play}
    carried: dict[Roll, Slot] = {}
    for slot in saved:
        # A lock given now overrules a saved one. Other dice with the same roll are given its play.
        rolls = _carried(slot, chart) - fixed
        if others := [carried[roll] for roll in rolls if carried.get(roll, slot).play != slot.play]:
            raise DiceSportsError(
                f"The rolls {quoted(others[0].key)} and {quoted(slot.key)} are locked to different"
                " plays, and these dice read them as one. Unlock one in the workshop."
            )
        if rolls - carried.keys() and chart.cup != original.chart.cup:
            plays[Patterns(chart.cup).spell(sorted(rolls, key=str))] = slot.play.name
        carried |= dict.fromkeys(rolls, slot)
    return with_keys(draft, {CHART: plays} if plays else {}), fixed | carried.keys()


def _carried(slot: Slot, chart: Table) -> set[Roll]:
    """The rolls of this chart that a lock from the workshop covers."""
    if not (covered := slots_covered(slot.key, chart)):
        raise DiceSportsError(
            f"The roll {quoted(slot.key)} is locked, and these dice can't give it."
            " Tap it in the workshop and unlock it, or choose other dice."
        )
    return {roll for each in covered for roll in each.rolls}


def with_keys(draft: Draft, changes: Document) -> Draft:
    try:
        return revised(draft, changes) if changes else draft
    except RulesError as error:
        # They are about what was asked for, not about a line of any file.
        raise DiceSportsError(
            "\n".join(f"{each.message} {each.mend}" for each in error.problems)
        ) from None


def _on_dice(draft: Draft, dice: str | None, read: str | None, filler: str) -> Draft:
    """The draft with these dice. If they are new, every roll gives the filler for now."""
    chart = draft.rules.chart
    if dice or read:
        changes: dict[str, object] = {"read": read or "in-order", "rest": filler}
        if dice:
            names = dice.replace("+", ",").split(",")
            changes = {"dice": names if len(names) > 1 else face_of(names[0].strip())} | changes
        moved = with_keys(draft, {CHART: changes})
        cup = moved.rules.chart.cup
        same_dice = [die.faces for die in cup.dice] == [die.faces for die in chart.cup.dice]
        if not same_dice or (read and len(cup.dice) > 1 and cup.read != chart.cup.read):
            draft = moved
    if (count := len(slots(draft.rules.chart))) > limits.CELLS_TO_TUNE:
        raise DiceSportsError(
            f"This chart has {count:,} cells, past the limit of {limits.CELLS_TO_TUNE:,} for"
            " tuning. Use fewer dice, or add them up."
        )
    return draft


def _locked(chart: Table, keys: Sequence[str]) -> set[Roll]:
    patterns, rows = Patterns(chart.cup), [row.rolls for row in chart.rows]
    found: set[Roll] = set()
    for key in (key.strip().casefold() for key in keys):
        try:
            if key in rows:
                found |= {roll for roll, cell in chart.cells.items() if rows[cell.row] == key}
            else:
                found |= {roll for _, rolls in patterns.match(key) for roll in rolls}
        except PatternError as error:
            raise DiceSportsError(f"Can't lock {quoted(key)}. {' '.join(error.args)}") from None
        except TooManyPatterns:
            raise DiceSportsError("There are too many locks.") from None
    return found


_ROLLS = 3_000
# With less of the game than this, a chart would have to be absurd to make up for the rest.
_LEAST_ON_CHART = 1 / 3


def other_tables(rules: Rules) -> dict[str, float]:
    """The share of plays that begin on each such table. One that is `like` the chart follows it."""
    if not (rules.switches or rules.choices):
        return {}
    begun, sections = _begun(rules), rules.document.get("tables", {})
    shares = {
        name: count / begun.total()
        for name, count in begun.items()
        if name != CHART and str(sections.get(name, {}).get("like")).casefold() != CHART
    }
    if sum(shares.values()) > 1 - _LEAST_ON_CHART:
        raise DiceSportsError(
            f"Tuning changes only the chart, and this game is mostly rolled on other tables:"
            f" {listed(map(quoted, sorted(shares)))}. Change those by hand in the workshop."
        )
    return shares


def _begun(rules: Rules) -> Counter[str]:
    """Counted over some whole innings, with choices made as they are for the game's figures."""
    tables, begun, played = rules.for_side(0).tables, Counter[str](), medium_innings(rules)
    while begun.total() < _ROLLS:
        referred = False
        for situation, move, _ in next(played):
            if not isinstance(move, str):
                begun[situation.table] += not referred
                referred = isinstance(look_up(tables[situation.table], move).play, RollAgain)
        # An innings in which nothing is rolled would be repeated for ever.
        if not begun.total():
            raise DiceSportsError("No dice are rolled in this game, so there is nothing to tune.")
    return +begun
