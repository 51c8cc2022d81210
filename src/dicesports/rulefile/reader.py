"""Turning a chain of rules files, and any changed settings, into `Rules`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, get_args

from dicesports import limits
from dicesports.core.dice import Die, face_of, spelling
from dicesports.core.rules import FORMAT, First, Rules
from dicesports.core.settings import Setting, Value
from dicesports.core.tables import CHART
from dicesports.core.teams import CARDS
from dicesports.registry import SPORTS
from dicesports.rulefile.catalogue import shipped_games
from dicesports.rulefile.choices import ChoiceReader, choice_place
from dicesports.rulefile.extends import (
    SHARED_KEYS,
    Chain,
    follow,
    misplaced,
    open_file,
    sports_sections,
)
from dicesports.rulefile.nodes import Node, Problems, Source
from dicesports.rulefile.playable import report_loops, setting_place
from dicesports.rulefile.prose import TUNED, parsed, still_true, without_head_starts
from dicesports.rulefile.rulebook import Rulebook
from dicesports.rulefile.tables import TableDraft, TableReader, play_name, read_aliases, read_die
from dicesports.text import printable, quoted, suggestion

# Rules whose tables are whole, and where to report what else is wrong with them.
Reading = tuple[Rules, Mapping[str, Node]]


def read(root: Node, chain: Chain, name: str, changes: Mapping[str, object]) -> Reading:
    """Read as far as possible, noting problems. Raises if there are no rules to return."""
    rules, places = _as_written(root, chain, name, changes)
    # Every command loads a game, so one that is as it ships reads no other file.
    path = shipped_games().get(name)
    unchanged = path and not changes and root.value == parsed(path)
    return rules if unchanged else still_true(rules, _shipped), places


@cache
def _shipped(name: str) -> Rules:
    path = shipped_games()[name]
    root = open_file(path, Problems())
    return _as_written(root, follow(root, path), name, {})[0]


def _as_written(root: Node, chain: Chain, name: str, changes: Mapping[str, object]) -> Reading:
    problems = root.source.problems
    latest = {key: node for fields in chain for key, node in fields.items()}
    sport = _sport(root, chain)
    options = _merged(chain, "options", limits.OPTIONS)
    usual = sport.usual_settings.items()
    offered = {key: each for key, each in usual if not (each.rare and key in options)}
    offered |= {key: _option(key, node, sport) for key, node in options.items()}
    written = list(_merged(chain, "settings", limits.PLAYS).values())
    changed = [Node(v, (key,), Source("settings", {}, problems)) for key, v in changes.items()]
    settings = _settings(offered, [*written, *changed])

    dice = {
        key: read_die(key, node) for key, node in _merged(chain, "dice", limits.NAMED_DICE).items()
    }
    spoken = Rulebook.class_for(sport.sport)
    plays = _merged(chain, "plays", limits.PLAYS, lambda key: spoken.usual(play_name(key)))
    drafts = _drafts(root, chain, dice)
    vocabulary = spoken(plays, offered, settings)
    reader = TableReader(drafts, dice, vocabulary)
    reader.read()

    for key, node in latest.items():
        if key not in (*SHARED_KEYS, *vocabulary.sections):
            owner = sports_sections()[key]
            node.fault(f"Only {owner} has {key} of its own.", "Delete this section.")
    own_fields = vocabulary.read_sections(latest, drafts)
    aliases = read_aliases(_merged(chain, "aliases", limits.ALIASES), dice)
    choice_nodes = _merged(chain, "choices", limits.CHOICES, spelling)
    faces = {face for die in dice.values() for face in die.faces} | set(aliases)
    choosing = ChoiceReader(reader, own_fields, faces)
    choices, switches = choosing.read(choice_nodes), choosing.switches()
    heading = _heading(chain, latest, name, sport)
    if heading["about"].startswith(TUNED) and not problems.found:
        tuned_for = _settings(offered, written)
        if without_head_starts(settings) != without_head_starts(tuned_for):
            heading["about"] = ""
    places = {key: draft.node for key, draft in drafts.items()}
    looping = report_loops(reader.tables, places)
    places |= {choice_place(key): node for key, node in choice_nodes.items()}
    # A stored game's settings have no lines, and are left as they are so that it opens.
    typed = [*(node for node in written if node.line), *changed]
    places |= {setting_place(_setting_name(node)): node for node in typed}
    if looping or len(reader.tables) < len(drafts):
        problems.stop_if_any()

    sections: dict[str, Any] = {
        "settings": {
            key: value
            for key, value in settings.items()
            if not (offered[key].rare and value == offered[key].default)
        },
        "options": {key: node.value for key, node in options.items()},
        "dice": {key: list(die.faces) for key, die in dice.items()},
        "aliases": aliases,
        CHART: reader.documents.pop(CHART),
        "tables": reader.documents,
        "plays": {key: node.value for key, node in plays.items()},
        "choices": {key: node.value for key, node in choice_nodes.items()},
        **{key: latest[key].value for key in vocabulary.sections if key in latest},
    }
    document = {key: value for key, value in (heading | sections).items() if value}
    rules = (vocabulary.card_engine() if CARDS in own_fields else sport)(
        **{key: heading[key] for key in ("name", "title", "about", "source", "first")},
        rulings=tuple(heading["rulings"]),
        settings=settings,
        offered=offered,
        tables=reader.tables,
        aliases=aliases,
        choices=choices,
        switches=switches,
        document=document,
        **own_fields,
    )
    return rules, places


def _merged(
    chain: Chain, section: str, most: int, spelt: Callable[[str], str] = str
) -> dict[str, Node]:
    """A section's keys, those of each file replacing those of the file it extends."""
    merged: dict[str, Node] = {}
    for node in (fields[section] for fields in chain if section in fields):
        own: dict[str, Node] = {}
        for key, value in node.fields().items():
            if own.setdefault(spelt(key), value) is not value:
                value.fault(f"{quoted(spelt(key))} is given twice.", "Delete one of them.")
        merged |= own
        if len(merged) > most:
            node.fault(f"[{section}] passes the limit of {most} entries.", "Delete some.")
            raise node.source.problems.error()
    return merged


def _sport(root: Node, chain: Chain) -> type[Rules]:
    given = [fields["sport"] for fields in chain if "sport" in fields]
    named = [node.word(SPORTS) for node in given]
    if not given:
        first, second, *_ = SPORTS
        root.fault(
            "It doesn't say which sport it is.",
            f'Begin with a line such as extends = "{first}" or sport = "{second}".',
        )
    elif None not in named and len(set(named)) > 1:
        given[-1].fault(f"It extends a game of {named[0]}.", "Delete this line.")
    elif None not in named:
        return Rulebook.class_for(str(named[0])).engine
    raise root.source.problems.error()


def _heading(
    chain: Chain, latest: Mapping[str, Node], name: str, sport: type[Rules]
) -> dict[str, Any]:
    """A file's name, title and description are its own; its credit and rulings are inherited."""
    own = chain[-1]
    name = own["name"].text(limits.NAME) if "name" in own else name
    name = " ".join(printable(name).split())[: limits.NAME].strip() or "house-rules"
    first = latest["first"].word(get_args(First)) if "first" in latest else None
    rulings = latest["rulings"].each() if "rulings" in latest else []
    if len(rulings) > limits.RULINGS:
        latest["rulings"].fault(f"This passes the limit of {limits.RULINGS} rulings.", "Join some.")
    return {
        "format": FORMAT,
        "name": name,
        "title": (own["title"].text(limits.NAME) if "title" in own else "") or name,
        "sport": sport.sport,
        "about": own["about"].text() if "about" in own else "",
        "source": latest["source"].text() if "source" in latest else "",
        "rulings": [ruling.text() for ruling in rulings],
        "first": first or sport.usual_first,
    }


def _option(name: str, node: Node, sport: type[Rules]) -> Setting:
    taken = name in sport.usual_settings and not sport.usual_settings[name].rare
    if taken or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        node.fault(f"{quoted(name)} can't be an option.", "Use a new name, in a to z and _.")
        return sport.usual_settings.get(name, Setting("", 0))
    fields = node.fields(["about", "values"])
    items = fields["values"].each() if "values" in fields else []
    if not 2 <= len(items) <= 20:
        node.fault("An option has from 2 to 20 values.", "Write, say, values = [1, 2].")
        return Setting("", 0)
    values = tuple(
        face_of(item.text(limits.NAME).casefold())
        if isinstance(item.value, str)
        else item.number(0, 1_000)
        for item in items
    )
    return Setting(fields["about"].text() if "about" in fields else name, values[0], choices=values)


def _settings(offered: Mapping[str, Setting], given: Iterable[Node]) -> dict[str, Value]:
    """Of two values for one setting, the later stands."""
    settings = {name: setting.default for name, setting in offered.items()}
    for node in given:
        name = _setting_name(node)
        if not (setting := offered.get(name)):
            mend = (misplaced(name) if node.line else "") or suggestion(name, offered)
            node.fault(f"This game has no setting {quoted(node.key)}.", mend or "Delete it.")
        elif (value := setting.read(node.value)) is None:
            near = suggestion(node.value, setting.choices)
            limit = "The limit is" if setting.numbers else "Use"
            mend = near if near.startswith("Did") else f"{limit} {setting.allowed}."
            node.fault(f"{name} can't be {quoted(node.value)}.", mend)
        else:
            settings[name] = value
    return settings


def _setting_name(node: Node) -> str:
    return node.key.strip().casefold().replace("-", "_")


def _drafts(root: Node, chain: Chain, dice: Mapping[str, Die]) -> dict[str, TableDraft]:
    drafts: dict[str, TableDraft] = {}
    for fields in chain:
        nodes = {CHART: fields[CHART]} if CHART in fields else {}
        for name, node in _merged([fields], "tables", limits.TABLES, play_name).items():
            if name in (CHART, "again") or not re.fullmatch(r"[\w' -]{1,60}", name):
                node.fault(f"{quoted(name)} can't be the name of a table.", "Choose another.")
            else:
                nodes[name] = node
        for name, node in nodes.items():
            drafts.setdefault(name, TableDraft(node)).add(node, dice)
            if len(drafts) > limits.TABLES:
                node.fault(f"This passes the limit of {limits.TABLES} tables.", "Delete some.")
                root.source.problems.stop_if_any()
    if CHART not in drafts:
        root.fault("It has no [chart].", "Add one, or extend a game that has one.")
        root.source.problems.stop_if_any()
    return {CHART: drafts[CHART]} | drafts
