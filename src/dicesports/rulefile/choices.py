"""Reading a rules file's [choices], and the `when` of an option or a table."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from dicesports import limits
from dicesports.core.choices import ALWAYS, ChoiceRule, Option, OptionCase, Switch, When
from dicesports.core.dice import Face, spelling
from dicesports.core.moves import CONCEDE, KEEP
from dicesports.core.tables import CHART
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.rulebook import AS_ROLLED, MOST_CASES
from dicesports.rulefile.tables import TableReader
from dicesports.text import quoted, sentence

_KEYS = ("by", "each", "title")
_WORD = re.compile(r"(?=.{1,30}$)[^\W\d_][^\W_]*(-[^\W_]+)*")
_A_WORD = "Use a word or two of up to 30 letters, beginning with a letter."
# What a game can be waiting for besides a choice in play, and what a person types to go back.
_WAITS = ("roll", "toss", "undo")


def choice_place(name: str) -> str:
    """Its key among the places where a file's faults are reported. No table has such a name."""
    return f"choices.{name}"


class ChoiceReader:
    def __init__(
        self, tables: TableReader, sections: Mapping[str, Any], faces: Collection[Face]
    ) -> None:
        """`sections` is what the sport's own sections were read as."""
        self.tables, self.vocabulary, self.sections = tables, tables.vocabulary, sections
        # The choices read so far, which are the ones that a `when` may name.
        self.choices: dict[str, ChoiceRule] = {}
        sport = self.vocabulary.engine
        own = (word.rstrip("=") for word in (*sport.decision_words, *sport.rare_words))
        # Written rolls must have one reading, so no two of these may be the same.
        self.words = {*faces, *own, KEEP, CONCEDE, *_WAITS}

    def read(self, nodes: Mapping[str, Node]) -> tuple[ChoiceRule, ...]:
        vocabulary = self.vocabulary
        taken = (*vocabulary.conditions, *vocabulary.choices, *vocabulary.offered, *_WAITS)
        for name, node in nodes.items():
            if not vocabulary.spans:
                node.fault("This sport's files can't describe choices.", "Delete this section.")
            elif not _WORD.fullmatch(name):
                node.fault(f"{quoted(name)} can't be the name of a choice.", _A_WORD)
            elif name in taken:
                mend = "Rename the choice."
                node.fault(f"{quoted(name)} already means something else here.", mend)
            else:
                self.choices[name] = self._choice(name, node)
        # Settings may have left a choice with nothing to offer.
        read = (c for c in self.choices.values() if any(o.cases for o in c.options))
        return tuple(sorted(read, key=lambda each: not each.follows_play))

    def _choice(self, name: str, node: Node) -> ChoiceRule:
        fields, spans = node.fields(), self.vocabulary.spans
        keys = {key: fields.pop(key) for key in _KEYS if key in fields}
        by = keys["by"].word(("batting", "fielding")) if "by" in keys else None
        each = (keys["each"].word(spans) if "each" in keys else None) or spans[0]
        title = keys["title"].text(limits.NAME) if "title" in keys else ""
        title = title or sentence(name.replace("-", " "))
        choice = ChoiceRule(name, title, by == "fielding", each, each != spans[0], ())
        if when := fields.pop("when", None):
            when.fault("A choice has no 'when' of its own.", "Give one to each option instead.")
        if not 2 <= len(fields) <= limits.OPTIONS_A_CHOICE:
            node.fault(
                f"A choice has from 2 options to the limit of {limits.OPTIONS_A_CHOICE}.",
                'Write each on a line, such as risky = "roll risky" or usual = {}.',
            )
            return choice
        options = tuple(self._option(choice, spelling(key), value) for key, value in fields.items())
        asked = {fact for option in options for case in option.cases for fact, _ in case.when.facts}
        return choice._replace(options=options, follows_play="after" in asked)

    def _option(self, choice: ChoiceRule, name: str, node: Node) -> Option:
        word = f"{choice.name}={name}" if choice.lasts else name
        if not _WORD.fullmatch(name):
            node.fault(f"{quoted(name)} can't be the name of an option.", _A_WORD)
        elif word in self.words:
            node.fault(
                f"In written rolls, {quoted(word)} already means something else.",
                "Rename the option.",
            )
        self.words.add(word)
        if not 1 <= len(node.each()) <= MOST_CASES:
            node.fault(f"An option has from 1 to {MOST_CASES} cases.", "Write {} for no change.")
            return Option(name, word, "", ())
        about, cases = "", []
        for item in node.each():
            whole = isinstance(item.value, dict)
            fields = item.fields(["about", "when", "then"]) if whole else {"then": item}
            about = about or (fields["about"].text() if "about" in fields else "")
            when = self._when(fields["when"]) if "when" in fields else ALWAYS
            then = fields.get("then")
            case = OptionCase(when or ALWAYS, self.tables.play(then, CHART) if then else None)
            if then and case.play and (choice.lasts or case.play.name == AS_ROLLED):
                why = f"lasts a whole {choice.each}" if choice.lasts else "has no roll"
                then.fault(
                    f"{quoted(name)} {why}, so it can't be {quoted(case.play.name)}.",
                    'Send it to a table, as in then = "roll NAME".',
                )
            elif when is not None:
                cases.append(case)
        return Option(name, word, about, tuple(cases))

    def _when(self, node: Node) -> When | None:
        """None if it asks for settings that these rules don't have."""
        about = self.vocabulary.conditions
        if isinstance(node.value, str):
            example = f"when = {{ {next(iter(about), 'NAME')} = 1 }}"
            node.fault(
                f"A 'when' can't be {quoted(node.value)}.",
                f"Write its conditions in braces, as in {example}.",
            )
            return None
        facts, chosen, fits = [], [], True
        for name, value in node.fields([*about, *self.choices, *self.vocabulary.offered]).items():
            if name in about:
                fact, values = self.vocabulary.read_condition(name, value, self.sections)
                facts.append((fact, frozenset(values)))
            elif name in self.choices:
                words = {option.name: option.word for option in self.choices[name].options}
                named = (item.word(words) for item in value.each())
                chosen.append(frozenset(words[option] for option in named if option))
            else:
                fits &= self.vocabulary.is_set(name, value)
            if value.value == []:
                value.fault(f"{quoted(name)} lists nothing, so it never fits.", "Give a value.")
        return When(tuple(facts), tuple(chosen)) if fits else None

    def switches(self) -> tuple[Switch, ...]:
        """A table's `when` may be a list, of which any one will do."""
        found = []
        for name, draft in self.tables.drafts.items():
            if not (node := draft.keys.get("when")):
                continue
            if name == CHART:
                node.fault(
                    "The chart is rolled when no other table fits, so it has no 'when'.",
                    "Move these rows to a table of their own, under [tables.NAME].",
                )
            elif len(node.each()) > MOST_CASES:
                node.fault(f"A 'when' lists at most {MOST_CASES} cases.", "Join some.")
            else:
                whens = map(self._when, node.each())
                found += [Switch(name, when) for when in whens if when is not None]
        return tuple(found)
