"""A worksheet: the chart, a tally chart, questions at two levels, and a page of answers."""

from dicesports.core.rules import Rules
from dicesports.export.paper import reference
from dicesports.export.paper.printing import Json, Printed, typeset
from dicesports.export.paper.sheet import check_size
from dicesports.lesson.curve import curve_of, origin
from dicesports.lesson.opening import opening_of
from dicesports.lesson.questions import CLASS_SIZE, Questions
from dicesports.lesson.sport import lesson_of
from dicesports.text import percent
from dicesports.wording.charts import charts
from dicesports.wording.guide import guide

# The rows of the tally chart, and the share of scores that may lie beyond each end of it.
_ROWS, _TAIL = 10, 0.02


def _reference(rules: Rules) -> Json:
    """The chart and the short rules, as reference.typ draws them."""
    how, own, opening = guide(rules), lesson_of(rules).own, opening_of(rules)
    # One turn is played, so how a match is won doesn't come into it.
    short = [each for each in reference.short_rules(rules, how) if each[0] != "Winning"]
    if opening.table.name not in rules.tables:
        # A whole team's cards would bury the page, so it has those that the questions need.
        needed = dict.fromkeys(each.name for each in (opening.table, *opening.onward.values()))
        by_name = {each.name: each for each in charts(own)}
        how = how._replace(charts=[by_name[name] for name in needed], grids=[])
        short.append(("Cards", "These are for the first batter. Every player has a card."))
    tables = {"chart": reference.chart(own, how), "grids": reference.grids(own, how)}
    return tables | {"rules": short, "strategy": None}


def worksheet(rules: Rules, paper: str = "a4") -> Printed:
    check_size(rules)
    curve, lesson, questions = curve_of(rules), lesson_of(rules), Questions(rules)
    bars = curve.bars(_ROWS, _TAIL)
    levels = {"Starter": questions.starters(), "Challenge": questions.challenges(bars)}
    data = {
        "document": f"{rules.title}: a worksheet",
        "title": rules.title,
        "credit": f"Source: {rules.source[:140]}" if rules.source else "",
        **_reference(rules),
        "words": {"turn": lesson.turn, "a_turn": lesson.a_turn, "turns": lesson.turns},
        "tally": [
            {"runs": label, "chance": percent(chance), "expected": f"{chance * CLASS_SIZE:.1f}"}
            for label, chance in zip(bars.labels, bars.chances, strict=True)
        ],
        "class_size": CLASS_SIZE,
        "mean": f"The {curve.kind} mean is {curve.mean:,.{curve.places}f} runs.",
        "origin": origin(rules),
        "levels": [
            {"name": name, "questions": [each._asdict() for each in asked]}
            for name, asked in levels.items()
        ],
    }
    return typeset("worksheet.typ", rules.sport, data, paper, ())
