"""What a rules file may say about baseball: its plays, its players, and what is unplayable."""

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, ClassVar

from dicesports import limits
from dicesports.core.rules import Rules
from dicesports.core.settings import Setting, Value
from dicesports.core.tables import CHART, Settled, settle
from dicesports.core.teams import CARDS
from dicesports.rulefile.conditions import groups, numbers, own_table, parts, players, role
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.playable import report_endless_options
from dicesports.rulefile.prose import same_rolls
from dicesports.rulefile.rulebook import Rulebook
from dicesports.rulefile.tables import play_name
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.half import BaseballExplorer
from dicesports.sports.baseball.engine.plays import (
    BASE_SETS,
    BASES,
    HITS,
    HOME,
    MOST_OUTS,
    OUT,
    OUTS_A_HALF,
    PITCHES,
    PLAYERS,
    PLAYS,
    BaseballPlay,
    Case,
    Played,
)
from dicesports.sports.baseball.engine.rules import (
    LAST_INNING,
    MOST_PITCHERS,
    SHIPPED_CARDS,
    BaseballRules,
    Batter,
    Pitcher,
)
from dicesports.sports.baseball.engine.situation import Matchup, Situation
from dicesports.sports.baseball.sport import Baseball
from dicesports.text import quoted

_ALSO = {
    "homer": "home run",
    "homerun": "home run",
    "strike out": "strikeout",
    "groundout": "ground out",
    "flyout": "fly out",
    "base on balls": "walk",
    "base on error": "error",
    "hit batter": "hit by pitch",
    "foul ball": "foul",
    "popout": "pop out",
    "pop up": "pop out",
    "lineout": "line out",
    "fielders choice": "fielder's choice",
    "sac fly": "sacrifice fly",
    "sac bunt": "sacrifice bunt",
}
# What a scorer may call a play, besides the names that a chart may give.
_KINDS = (*PLAYS, "triple play")
# For each situation, the chance of each next one, by whether a run scores on the way.
Graph = dict[Situation, dict[tuple[Situation, int], float]]
_LONGEST_HALF = 500
_RAREST_RUN = 1e-4
_RETIRED = Situation(outs=MOST_OUTS)
# The standard plays where runners move only when forced, and where they move with the hit.
_FORCING = {name: BaseballPlay(name, (case,)) for name, case in PLAYS.items()}
_WITH_THE_HIT = _FORCING | {
    hit: BaseballPlay(hit, (Case(hit, bases, (bases, bases, bases)),))
    for hit, bases in HITS.items()
}


class BaseballRulebook(Rulebook):
    engine = Baseball
    explorer = BaseballExplorer
    plays = _FORCING
    sections = ("batters", "pitchers", CARDS)
    conditions = (
        "inning",
        "innings",
        "outs",
        "on",
        "empty",
        "runners",
        "after",
        "batter",
        "pitcher",
    )
    spans = ("roll", "inning")
    rulings: ClassVar = {"odd roll": partial(same_rolls, play="side out")}

    @staticmethod
    def usual(name: str) -> str:
        spaced = name.replace("-", " ")
        spaced = _ALSO.get(spaced, spaced)
        return spaced if spaced in PLAYS else name

    def __init__(
        self, own: Mapping[str, Node], offered: Mapping[str, Setting], settings: Mapping[str, Value]
    ) -> None:
        self.plays = _WITH_THE_HIT if settings["advance"] == "bases" else _FORCING
        # A file's own option may be called `outs`, and then it is not the setting.
        self.outs = int(settings["outs"]) if offered["outs"].rare else OUTS_A_HALF
        super().__init__(own, offered, settings)

    def read_play(self, name: str, node: Node) -> BaseballPlay:
        found = self.cases(node, ("like", "runners"), ("on", "empty", "outs"))
        read = [(self._case(name, fields, when, node), fits) for fields, when, fits in found]
        cases = tuple(case for case, fits in read if fits)
        if not all(
            any(case.applies(bases, outs) for case in cases)
            for bases in BASE_SETS
            for outs in range(self.outs)
        ):
            node.fault(
                f"{quoted(name)} doesn't say what happens in every situation.",
                "End with a case that has no 'when'.",
            )
            cases += (PLAYS["out"],)
        return BaseballPlay(name, cases)

    def read_sections(self, given: Mapping[str, Node], tables: Collection[str]) -> dict[str, Any]:
        sections: dict[str, Any] = {
            "batters": read_batters(given.get("batters"), tables),
            "pitchers": read_pitchers(given.get("pitchers")),
            "named_plays": self.plays | self.own,
        }
        if CARDS not in given:
            return sections
        from dicesports.sports.baseball.cards.squads import read_squads

        return sections | {CARDS: read_squads(given, (*PLAYS, *self.own))}

    def card_engine(self) -> type[Rules]:
        from dicesports.sports.baseball.cards.rules import CardBaseball

        return CardBaseball

    def read_condition(
        self, name: str, node: Node, sections: Mapping[str, Any]
    ) -> tuple[str, Iterable[Value]]:
        if name in ("batter", "pitcher"):
            roles = {at: each.role for at, each in enumerate(sections[f"{name}s"], 1)}
            return name, players(node, roles, f"{name}s")
        if name in ("on", "empty"):
            named = _bases(node)
            return "bases", [each for each in BASE_SETS if each & named == named * (name == "on")]
        if name == "runners":
            counts = numbers(node, range(len(BASES) + 1))
            return "bases", [each for each in BASE_SETS if each.bit_count() in counts]
        if name == "after":
            named_plays = (node._replace(value=self.usual(play_name(part))) for part in parts(node))
            return name, [each.word(_KINDS) or "" for each in named_plays]
        if name == "outs":
            return name, numbers(node, range(MOST_OUTS))
        return "inning", numbers(node, range(1, LAST_INNING + 1))

    @staticmethod
    def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
        assert isinstance(rules, BaseballRules)
        if rules.features >= SHIPPED_CARDS:
            # The cards were checked as they were read.
            return
        if rules.has_cards:
            # Only the file's own tables are checked, so it needn't be done for each batter's card.
            shared = dataclasses.fields(Baseball)
            rules = Baseball(**{each.name: getattr(rules, each.name) for each in shared})
        settled = settle(rules.tables)
        # The game must come to an end in extra innings, by when the last pitcher may be on.
        last = Matchup(pitcher=max(1, len(rules.pitchers)))
        extra = rules.next_innings(Situation(waiting=last), 2 * LAST_INNING, 0)
        turns = (
            2 * inning - 2 for inning in (*set(rules.innings_like.values()), rules.innings + 1)
        )
        others = (rules.next_innings(Situation(), turn, 0) for turn in turns)
        for opening in dict.fromkeys((extra, *others)):
            if fault := _fault(rules, settled, opening, breaks_ties=opening == extra):
                places[CHART].fault(*fault)
                return
            report_endless_options(rules, opening, places, must_score=opening == extra)

    def _case(
        self, name: str, fields: Mapping[str, Node], when: Mapping[str, Node], node: Node
    ) -> Case:
        like = fields.get("like")
        if like is None and name not in PLAYS:
            node.fault(f"{quoted(name)} needs a kind.", 'Add a line such as like = "ground out".')
            return PLAYS["out"]
        model = self.standard(play_name(like.value) if like else name, like or node)
        case = model.cases[0] if model else PLAYS["out"]
        if "runners" in fields:
            case = _with_runners(case, fields["runners"])
        if "outs" in when:
            outs = {item.number(0, max(self.outs, OUTS_A_HALF) - 1) for item in when["outs"].each()}
            case = case._replace(outs=tuple(sorted(outs)))
        return case._replace(on=_bases(when.get("on")), empty=_bases(when.get("empty")))


def _with_runners(case: Case, node: Node) -> Case:
    moves, lead_out = list(case.runners), False
    if isinstance(node.value, dict):
        fields = node.fields([*BASES, "lead", "all"])
        if "all" in fields:
            moves = [_move(fields["all"])] * 3
        moves = [_move(fields[b]) if b in fields else moves[at] for at, b in enumerate(BASES)]
        lead_out = "lead" in fields and fields["lead"].word(["out"]) is not None
    else:
        moves = [_move(node)] * 3
    if case.kind in (*PITCHES, "side out") and (any(moves) or lead_out):
        node.fault(f"Runners can't move on a {case.kind}.", 'Try like = "wild pitch".')
    if case.kind == "home run" and (OUT in moves or lead_out):
        node.fault("Every runner scores on a home run.", "Delete this line.")
    return case._replace(runners=(moves[0], moves[1], moves[2]), lead_out=lead_out)


def _move(node: Node) -> int:
    if isinstance(node.value, str):
        words = {"hold": 0, "forced": 0, "score": HOME, "out": OUT}
        return words[node.word(words) or "hold"]
    return node.number(0, HOME)


def _bases(node: Node | None) -> int:
    names = [item.word(BASES) for item in node.each()] if node else []
    return sum(1 << place for place, base in enumerate(BASES) if base in names)


def read_batters(node: Node | None, tables: Collection[str]) -> tuple[Batter, ...]:
    batters = [Batter()] * PLAYERS
    for place, fields in groups(node, PLAYERS, ["table"]):
        batters[place - 1] = Batter(role(fields), own_table(fields, tables))
    return tuple(batters)


def read_pitchers(node: Node | None) -> tuple[Pitcher, ...]:
    listed = node.each() if node else []
    if node and len(listed) > MOST_PITCHERS:
        node.fault(f"This passes the limit of {MOST_PITCHERS} pitchers.", "Delete some.")
        return ()
    pitchers = []
    for number, each in enumerate(listed, 1):
        fields = each.fields(["role", "innings"])
        limit = fields.get("innings")
        if limit and number == len(listed):
            limit.fault(
                "The last pitcher must be able to finish the game.",
                "Delete this line, or add a pitcher with no limit.",
            )
            limit = None
        pitchers.append(Pitcher(role(fields), limit.number(1, limits.INNINGS) if limit else None))
    return tuple(pitchers)


def _fault(
    rules: BaseballRules, settled: Mapping[str, Settled], opening: Situation, breaks_ties: bool
) -> tuple[str, str] | None:
    """What is wrong with this half-inning, if both sides always take their first options."""
    graph = _explore(rules, settled, opening)
    totals = _possible_totals(graph)
    if not all(totals.values()):
        return "A half-inning can't always end: the outs may never come.", "Add an out."
    if breaks_ties and len(totals[opening]) == 1:
        return (
            "A tie can't be broken: every half-inning scores the same.",
            "Add a hit or a walk, so that runs can score.",
        )
    alive, scoreless = _play_out(graph, opening)
    rolls = max(settled[situation.table].rolls for situation in graph)
    if alive > 0.5 or rolls * _LONGEST_HALF > 10 * limits.ROLLS_AN_INNINGS:
        return (
            f"A usual half-inning would run past the limit of {_LONGEST_HALF} plays,"
            " or a play would take hundreds of rolls.",
            "Add more outs.",
        )
    if breaks_ties and scoreless > 1 - _RAREST_RUN:
        return (
            "A tie can hardly be broken: a run scores less than once in 10,000 innings.",
            "Add more hits.",
        )
    return None


def _explore(rules: BaseballRules, settled: Mapping[str, Settled], opening: Situation) -> Graph:
    graph: Graph = {}
    waiting = [opening]
    while waiting:
        situation = waiting.pop()
        if situation in graph or situation == _RETIRED:
            continue
        graph[situation] = defaultdict(float)
        for chance, (after, events) in _by_default(rules, settled, situation):
            after = _RETIRED if half.is_over(rules, after) else after
            runs = events[-1].runs if isinstance(events[-1], Played) else 0
            graph[situation][after, runs] += chance
            waiting.append(after)
    return graph


def _by_default(
    rules: BaseballRules, settled: Mapping[str, Settled], situation: Situation
) -> Iterator[tuple[float, half.Stepped]]:
    if situation.choice:
        yield 1.0, half.step(rules, situation, half.options(rules, situation)[0])
        return
    for play, chance in settled[situation.table].plays.items():
        assert isinstance(play, BaseballPlay)
        yield chance, half.make_play(rules, situation, play)


def _possible_totals(graph: Graph) -> dict[Situation, set[int]]:
    """Up to two totals that could still be scored from each situation; none if it can't end."""
    totals: dict[Situation, set[int]] = {situation: set() for situation in graph}
    totals[_RETIRED] = {0}
    growing = True
    while growing:
        growing = False
        for situation, moves in reversed(graph.items()):
            if len(totals[situation]) < 2:
                found = {runs + more for after, runs in moves for more in totals[after]}
                growing |= len(found) > len(totals[situation])
                totals[situation] = set(sorted(found)[:2])
    return totals


def _play_out(graph: Graph, opening: Situation) -> tuple[float, float]:
    """The chances that a half-inning is still going, and that it has ended with no run.

    It stops as soon as both are known to be acceptable.
    """
    chances = {(opening, False): 1.0}
    alive, scoreless = 1.0, 0.0
    for _ in range(_LONGEST_HALF):
        following: dict[tuple[Situation, bool], float] = defaultdict(float)
        for (situation, scored), chance in chances.items():
            for (after, runs), share in graph.get(situation, {(situation, 0): 1.0}).items():
                following[after, scored or runs > 0] += chance * share
        chances = following
        scoreless = chances[_RETIRED, False]
        alive = 1 - scoreless - chances[_RETIRED, True]
        with_runs = sum(chance for (_, scored), chance in chances.items() if scored)
        if alive <= 0.5 and (with_runs >= _RAREST_RUN or scoreless > 1 - _RAREST_RUN):
            break
    return alive, scoreless
