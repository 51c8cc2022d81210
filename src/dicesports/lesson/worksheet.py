"""A worksheet: the chart, a tally chart, questions at two levels, and a page of answers."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise

from dicesports.analysis.describing import percentile
from dicesports.analysis.sport import measures_of
from dicesports.core import seeded_dice
from dicesports.core.match import options, start, step, table_in_play
from dicesports.core.moves import KEEP
from dicesports.core.position import Position
from dicesports.core.rules import Rules
from dicesports.core.tables import Play, RollAgain, Table, look_up
from dicesports.export.paper import sheet
from dicesports.export.paper.printing import Json, Printed, typeset
from dicesports.export.paper.sheet import check_size, roll_row
from dicesports.lesson.curve import Bars, curve_of, in_first_turn, origin, runs_so_far
from dicesports.text import listed, percent, plural, sentence
from dicesports.wording.charts import charts, face_words, result_words
from dicesports.wording.guide import lesson_of
from dicesports.wording.how_to_play import guide
from dicesports.wording.lesson import Question, decimal, fraction

# The turns that a class is supposed to play.
CLASS_SIZE = 30
_ROLLS_TO_SCORE = 6
_ROLLS_TO_LIST = 8
# The rows of the tally chart, and the share of scores that may lie beyond each end of it.
_ROWS, _TAIL = 10, 0.02


def to_a_roll(rules: Rules, position: Position, taken: list[str]) -> Position:
    """Take the first option of each choice that is due, and note any that a reader must be told."""
    while position.choice and in_first_turn(position):
        option = options(rules, position)[0]
        if option == KEEP or rules.choice_rule(position.choice.kind):
            taken.append(option)
        position = step(rules, position, option)[0]
    return position


def _opening(rules: Rules) -> tuple[Table, dict[str, Table]]:
    """The table that a turn begins on, and where each "roll again" leads, such as to a card."""
    positions = [to_a_roll(rules, start(rules), [])]
    onward: dict[str, Table] = {}
    for position in positions:
        for roll, _, play in table_in_play(rules, position).outcomes:
            if isinstance(play, RollAgain) and play.table not in onward:
                positions.append(to_a_roll(rules, step(rules, position, roll)[0], []))
                onward[play.table] = table_in_play(rules, positions[-1])
    return table_in_play(rules, positions[0]), onward


class Questions:
    """A worksheet's questions are made from the game's rules, each with its answer and working."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.lesson, self.curve = rules, lesson_of(rules), curve_of(rules)
        self.table, self.onward = _opening(rules)
        self.named = f"“{self.table.title}”" if len(self.lesson.own.tables) > 1 else "the chart"
        self.ways = self.table.cup.ways
        # Several questions are about one result, which so many of the ways give.
        self.result, self.hits = self._result_to_ask_about()

    def starters(self) -> Iterator[Question]:
        result, hits, ways, dice = self.result, self.hits, self.ways, self.table.cup.dice
        if len(dice) > 1:
            yield Question(
                f"Imagine that the {len(dice)} dice are different colours."
                " In how many different ways can they land?",
                f"{ways:,}",
                f"{' × '.join(str(len(die.faces)) for die in dice)} = {ways:,}.",
            )
        yield Question(
            f"Look at {self.named}. What is the chance that one roll gives {result}?"
            " Write it as a fraction.",
            fraction(hits, ways),
            f"{hits:,} of the {ways:,} equally likely ways{self._which_rolls()}.",
        )
        rolls = ways * 10
        yield Question(
            f"In {rolls:,} rolls, about how many would you expect to give {result}?",
            f"{hits * 10:,}",
            f"{rolls:,} ÷ {ways:,} × {hits:,} = {hits * 10:,}. Real dice will give a few more or"
            " a few less.",
        )
        yield from self._scoring()
        yield self._averaging()

    def challenges(self, bars: Bars) -> Iterator[Question]:
        chance = Fraction(self.hits, self.ways)
        # Bigger fractions would be drudgery.
        if 1 < chance.denominator <= 36:
            yield Question(
                f"You roll twice on {self.named}. What is the chance that both rolls give"
                f" {self.result}? What is the chance that neither does?",
                f"{chance**2} and {(1 - chance) ** 2}",
                f"{chance} × {chance}, and {1 - chance} × {1 - chance}. Dice have no memory, so"
                " the chances multiply.",
            )
        yield from self.lesson.challenges(self.table, self.named, self.onward)
        yield from self._expecting(bars)
        if self.curve.spread > 1e-6:
            yield self._comparing()

    def _words(self, play: Play) -> str:
        if isinstance(play, RollAgain):
            return f"another roll, on “{self.onward[play.table].title}”"
        return result_words(self.lesson.own, play)

    def _quoted(self, play: Play) -> str:
        return self._words(play) if isinstance(play, RollAgain) else f"“{self._words(play)}”"

    def _result_to_ask_about(self) -> tuple[str, int]:
        """The likeliest way to be out or else to roll again, if a child can't mistake its row."""
        weights: Counter[str] = Counter()
        ranks, tone = {}, measures_of(self.rules).tone
        for _, weight, play in self.table.outcomes:
            weights[words := self._quoted(play)] += weight
            ranks[words] = 1 if isinstance(play, RollAgain) else 2 * (tone(play) == "out")

        def fitness(words: str) -> tuple[bool, int, int]:
            rows = sum(words.strip("“”") in other for other in weights)
            return rows == 1, ranks[words], weights[words]

        best = max(weights, key=fitness)
        return best, weights[best]

    def _which_rolls(self) -> str:
        """By their totals if those settle it, as the printed chart has them."""
        cup, cells = self.table.cup, self.table.cells
        giving = {roll for roll in cells if self._quoted(cells[roll].play) == self.result}
        totals = {cup.value(roll) for roll in giving}
        added = len(cup.dice) > 1 and cup.read == "sum" and cup.numeric
        added = added and all(roll in giving for roll in cells if cup.value(roll) in totals)
        ways: Counter[str] = Counter()
        for roll in filter(giving.__contains__, cells):
            words = (
                f"a total of {cup.value(roll)}" if added else " with ".join(map(face_words, roll))
            )
            ways[words] += cells[roll].weight
        if len(ways) > _ROLLS_TO_LIST:
            return ""
        each = (words + f" ({count} ways)" * (count > 1) for words, count in ways.items())
        return f": rolling {listed(each)}"

    def _scoring(self) -> Iterator[Question]:
        """Of some seeded beginnings, the most varied one that scores twice, or else once."""
        found = [each for seed in range(60) if (each := self._beginning(str(seed)))]
        if found:
            yield max(found, key=lambda each: each[0])[1]

    def _beginning(self, seed: str) -> tuple[tuple[int, int], Question] | None:
        """A question on a few rolls, and how good a question it makes."""
        taken: list[str] = []
        position, table = to_a_roll(self.rules, start(self.rules), taken), self.table
        rolls, totals, said, referred = [], [0], [], False
        for number in range(_ROLLS_TO_SCORE):
            # A child is told of one table, and follows it to any other.
            if not in_first_turn(position) or table_in_play(self.rules, position) is not table:
                break
            roll = seeded_dice.roll(table.cup, seed, number)
            play = look_up(table, roll).play
            position, events = step(self.rules, position, roll)
            position = to_a_roll(self.rules, position, taken)
            rolls.append(roll_row(self.lesson.own, table.cup, roll, play))
            said.append(next(filter(None, map(self.lesson.outcome, events)), self._words(play)))
            totals.append(runs_so_far(position))
            table = self.onward[play.table] if isinstance(play, RollAgain) else self.table
            referred |= table is not self.table
        if not totals[-1] or table is not self.table:
            return None
        scored = [now - before for before, now in pairwise(totals)]
        words = [
            face_words(each).replace("=", " ") for each in dict.fromkeys(taken) if each != KEEP
        ]
        text = f"{sentence(self.lesson.a_turn)} begins with these rolls on {self.named}."
        text += " If a roll leads to another table, the next is on that one." * referred
        text += " Every roll stands." * (KEEP in taken)
        text += f" The players choose {listed(words)}." * bool(words)
        question = Question(
            f"{text} How many runs do they score?",
            plural(totals[-1], "run"),
            f"{sentence('; '.join(said))}. The score goes {', '.join(map(str, totals[1:]))}.",
            tuple(rolls),
        )
        return (min(sum(map(bool, scored)), 2), len(set(said))), question

    def _averaging(self) -> Question:
        shares = (0.5, 0.97, 0.1, 0.88, 0.3)
        scores = [percentile(self.curve.distribution, share) for share in shares]
        total, highest, lowest = sum(scores), max(scores), min(scores)
        mean = decimal(Fraction(total, len(scores)))
        return Question(
            f"Five friends each play {self.lesson.a_turn}. They score {listed(scores)}."
            " What is their mean score? What is the range?",
            f"mean {mean}, range {highest - lowest:,}",
            f"The total is {total:,}, and {total:,} ÷ 5 = {mean}."
            f" The range is {highest:,} − {lowest:,}.",
        )

    def _expecting(self, bars: Bars) -> Iterator[Question]:
        """It asks about the top rows of the tally chart that hold nearest to a fifth of scores."""
        tails = list(accumulate(reversed(bars.chances)))[::-1]
        at = min(range(1, len(tails)), key=lambda at: abs(tails[at] - 0.2), default=0)
        if 0 < (share := round(100 * tails[at])) < 100:
            runs, expected = bars.low + at * bars.width, Fraction(share * CLASS_SIZE, 100)
            yield Question(
                f"In the long run, about {share}% of {self.lesson.turns} score {runs:,} or more."
                f" How many would you expect in {self.lesson.counted(CLASS_SIZE)}?"
                " Compare that with your tally chart.",
                f"about {int(expected + Fraction(1, 2))}",
                f"{share}% of {CLASS_SIZE} is {decimal(expected)}.",
            )

    def _comparing(self) -> Question:
        curve = self.curve
        # Two standard errors either side hold about 95% of means.
        few, many = (2 * curve.spread / turns**0.5 for turns in (CLASS_SIZE, 10_000))
        places = curve.places
        return Question(
            f"Sam finds the mean score of {self.lesson.counted(CLASS_SIZE)}. A computer finds the"
            " mean of 10,000. Whose is likely to be nearer the true mean, and why?",
            "the computer's",
            f"Good and bad luck even out over many {self.lesson.turns}. The mean of {CLASS_SIZE} is"
            f" usually within about {few:,.{places - 1}f} runs of the true mean, and the mean of"
            f" 10,000 within about {many:,.{places}f}.",
        )


def _reference(rules: Rules, first: Table, onward: dict[str, Table]) -> Json:
    """The chart and the short rules, as reference.typ draws them."""
    how, own = guide(rules), lesson_of(rules).own
    # One turn is played, so how a match is won doesn't come into it.
    short = [each for each in sheet.short_rules(rules, how) if each[0] != "Winning"]
    if first.name not in rules.tables:
        # A whole team's cards would bury the page, so it has those that the questions need.
        needed = dict.fromkeys(each.name for each in (first, *onward.values()))
        by_name = {each.name: each for each in charts(own)}
        how = how._replace(charts=[by_name[name] for name in needed], grids=[])
        short.append(("Cards", "These are for the first batter. Every player has a card."))
    tables = {"chart": sheet.chart(own, how), "grids": sheet.grids(own, how)}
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
        **_reference(rules, questions.table, questions.onward),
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
