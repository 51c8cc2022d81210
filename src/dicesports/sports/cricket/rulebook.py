"""What a rules file may say about cricket: its plays, its players, and what makes it unplayable."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar

from dicesports import limits
from dicesports.core.rules import Rules
from dicesports.core.settings import INNINGS, Value
from dicesports.core.tables import CHART, Play, RollAgain, settle
from dicesports.core.teams import CARDS
from dicesports.rulefile.choices import choice_place
from dicesports.rulefile.conditions import groups, numbers, own_table, players, role
from dicesports.rulefile.nodes import Node
from dicesports.rulefile.playable import TOO_LONG
from dicesports.rulefile.prose import same_play, same_rolls
from dicesports.rulefile.rulebook import AS_ROLLED, Rulebook
from dicesports.rulefile.tables import play_name
from dicesports.sports.cricket.engine.events import (
    DISMISSALS,
    EXTRAS,
    STANDARD_PLAYS,
    CricketPlay,
    scoring,
)
from dicesports.sports.cricket.engine.innings import CricketExplorer
from dicesports.sports.cricket.engine.rules import (
    MOST_LIVES,
    MOST_OVERS,
    MOST_TALLY,
    Batter,
    Bowler,
    CricketRules,
)
from dicesports.sports.cricket.engine.situation import (
    BAT_AGAIN,
    BAT_ON,
    DECLARATION,
    DECLARE,
    ENFORCING,
    FOLLOW_ON,
)
from dicesports.sports.cricket.sport import Cricket
from dicesports.text import quoted

_EXTRA_KEYS = {re.sub("[ -]", gap, extra): extra for extra in EXTRAS for gap in "- _"}
# Law 21 and Law 22: the ways of being out off a ball that is not legal.
_OUT_OFF = {"no-ball": ("run out",), "wide": ("run out", "stumped", "hit wicket")}

PLAYS = STANDARD_PLAYS | {AS_ROLLED: CricketPlay(AS_ROLLED)}
_ALSO = {
    "dot ball": "dot",
    "no run": "dot",
    "wicket": "out",
    "no ball": "no-ball",
    "noball": "no-ball",
    "runout": "run out",
    "leg before wicket": "lbw",
    "single": "1",
    "boundary": "4",
    **{
        word: str(runs)
        for runs, word in enumerate(["one", "two", "three", "four", "five", "six"], 1)
    },
}
_NUMBERED = {
    "over": range(1, MOST_OVERS + 1),
    "ball": range(1, Cricket.usual_settings["balls"].numbers.stop),
    "innings": INNINGS,
    "wickets": range(Cricket.players - 1),
}
_RUNS = re.compile(r"(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})(?: ?runs?)?")
_SIDE = Cricket.players


def _tail_is_bowled(rules: CricketRules, _: Rules) -> bool:
    tables = [rules.tables[batter.table] for batter in rules.batting_order[7:]]
    plays = [each.play for table in tables for each in table.outcomes]
    ends = {play.name for play in plays if not isinstance(play, CricketPlay) or play.wickets}
    return ends == {"bowled"}


class CricketRulebook(Rulebook):
    engine = Cricket
    explorer = CricketExplorer
    plays = PLAYS
    examples = ("4 runs",)
    sections = ("batters", "bowlers", CARDS)
    conditions = ("over", "overs", "ball", "innings", "wickets", "batter", "bowler")
    spans = ("ball", "over")
    choices = ("life", DECLARATION.kind, ENFORCING.kind)
    rulings: ClassVar = {
        "no limit on rolls": lambda rules, _: rules.overs is None,
        "double five": partial(same_rolls, play="double five"),
        "No umpire die": _tail_is_bowled,
        "run out": partial(same_play, play="run out"),
    }

    @staticmethod
    def usual(name: str) -> str:
        spaced = name if name in PLAYS or name.startswith("-") else name.replace("-", " ")
        spaced = _ALSO.get(spaced, spaced)
        if (runs := _runs(spaced)) is not None:
            return scoring(runs).name
        return spaced if spaced in PLAYS else name

    def read_play(self, name: str, node: Node) -> CricketPlay:
        cases = [
            (self._case(name, fields, node), in_force)
            for fields, _, in_force in self.cases(node, ("like", "runs", "extras", "wickets"))
        ]
        if fitting := [play for play, in_force in cases if in_force]:
            return fitting[0]
        node.fault(f"No case of {quoted(name)} fits.", "End with one that has no 'when'.")
        return scoring(0)

    def names(self) -> list[str]:
        runs = (scoring(runs).name for runs in range(7))
        return [*runs, *(name for name in PLAYS if name != AS_ROLLED)]

    def as_rolled(self, runs: int) -> CricketPlay:
        return scoring(runs)

    def read_sections(self, given: Mapping[str, Node], tables: Collection[str]) -> dict[str, Any]:
        batters = read_batters(given.get("batters"), tables)
        if CARDS in given:
            return {"batters": batters, **read_cards(given, batters)}
        return {"batters": batters, "bowlers": read_bowlers(given.get("bowlers"))}

    def card_engine(self) -> type[Rules]:
        from dicesports.sports.cricket.cards.rules import CardCricket

        return CardCricket

    def read_condition(
        self, name: str, node: Node, sections: Mapping[str, Any]
    ) -> tuple[str, Iterable[Value]]:
        if name == "batter":
            roles = {place: each.role for place, each in enumerate(sections["batters"], 1)}
            return name, players(node, roles, "batters")
        if name == "bowler":
            roles = {each.position: each.role for each in sections["bowlers"]}
            return name, players(node, roles, "bowlers")
        fact = "over" if name == "overs" else name
        return fact, numbers(node, _NUMBERED[fact])

    @staticmethod
    def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
        assert isinstance(rules, CricketRules)
        if rules.has_cards and not rules.overs:
            places[CHART].fault("Cards are for limited-overs cricket.", "Set overs to a number.")
        if rules.bowlers_card and rules.bowlers_card not in rules.tables:
            mend = 'Begin with extends = "cricket-cards".'
            places[CHART].fault(
                f"With [cards], there must be a [tables.{rules.bowlers_card}].", mend
            )
        settled = settle(rules.tables)
        begun_on = [
            *(batter.table for batter in rules.batting_order),
            *(switch.table for switch in rules.switches),
            *(case.then.table for case in rules.option_cases if isinstance(case.then, RollAgain)),
        ]
        limited = _most_balls(rules) is not None
        why = "no ball counts" if limited else "there is no limit on overs"
        for name in dict.fromkeys(begun_on):
            pace = _pace(rules, settled[name].plays)
            mend = 'Make a row "out"' + ("." if limited else ", or set overs.")
            if not pace:
                places[name].fault(f"An innings can't end: nobody is ever out, and {why}.", mend)
            elif settled[name].rolls / pace > limits.ROLLS_AN_INNINGS:
                places[name].fault(f"A usual innings {TOO_LONG}.", mend)
        for choice in rules.choices:
            for option in choice.options:
                if any(case.play and not _pace(rules, {case.play: 1.0}) for case in option.cases):
                    places[choice_place(choice.name)].fault(
                        f"A side could choose {quoted(option.name)} for ever: it is never out,"
                        f" and {why}.",
                        "Send it to a table that can take a wicket.",
                    )
        words = [BAT_ON, DECLARE] * bool(rules.match_balls)
        for word in rules.faces.intersection(
            words + [FOLLOW_ON, BAT_AGAIN] * bool(rules.follow_on)
        ):
            places[CHART].fault(
                f"With these settings {quoted(word)} is a captain's decision,"
                " so it can't be a face.",
                "Rename the face.",
            )

    def standard(self, name: str, node: Node, others: Iterable[str] = ()) -> Any:
        if (runs := _runs(self.usual(name))) is None:
            return super().standard(name, node, others)
        if runs <= limits.RUNS_A_BALL:
            return scoring(runs)
        node.fault(f"That is past the limit of {limits.RUNS_A_BALL:,} runs a ball.", "Use fewer.")
        return None

    def _case(self, name: str, fields: Mapping[str, Node], node: Node) -> CricketPlay:
        play = scoring(0)
        if name in PLAYS or _runs(name) is not None:
            play = self.standard(name, node) or play
        if like := fields.get("like"):
            play = self.standard(play_name(like.value), like) or play
            if play.name == AS_ROLLED:
                like.fault(f"A play can't be like '{AS_ROLLED}'.", "Give its runs.")
        if "runs" in fields:
            play = play._replace(runs=fields["runs"].number(0, limits.RUNS_A_BALL))
        if "wickets" in fields:
            play = play._replace(wickets=fields["wickets"].number(0, 2))
        if extras := fields.get("extras"):
            for kind, count in extras.fields(_EXTRA_KEYS).items():
                extra = _EXTRA_KEYS[kind]
                play = play._replace(extra=extra, extras=count.number(1, limits.RUNS_A_BALL))
            if isinstance(extras.value, dict) and len(extras.value) != 1:
                extras.fault("A ball has one kind of extra.", "Write extras = { wide = 1 }.")
        if play.runs and play.extra not in (None, "no-ball"):
            node.fault(f"The bat scores nothing off a {play.extra}.", "Count the runs as extras.")
        ways = _OUT_OFF.get(play.extra or "", DISMISSALS)
        if play.wickets and play.how not in ways:
            node.fault(f"Nobody is {play.how} off a {play.extra}.", 'Use like = "run out".')
        return play._replace(name=name)


def _runs(name: str) -> int | None:
    found = _RUNS.fullmatch(name)
    return int(found[1].replace(",", "")) if found else None


def read_batters(node: Node | None, tables: Collection[str]) -> tuple[Batter, ...]:
    batters = [Batter()] * _SIDE
    for place, fields in groups(node, _SIDE, ["lives", "table", "balls", "retires_at"]):
        balls, retires_at = (
            fields[key].number(1, MOST_TALLY) if key in fields else None
            for key in ("balls", "retires_at")
        )
        table = own_table(fields, tables)
        batters[place - 1] = Batter(role(fields), _lives(fields), table, balls, retires_at)
    return tuple(batters)


def read_bowlers(node: Node | None) -> tuple[Bowler, ...]:
    listed = groups(node, _SIDE, ["lives"])
    bowlers = tuple(Bowler(place, role(fields), _lives(fields)) for place, fields in listed)
    if node and len(bowlers) == 1:
        node.fault("One bowler can't bowl two overs running.", "Name at least two.")
    return bowlers


def read_cards(given: Mapping[str, Node], batters: tuple[Batter, ...]) -> dict[str, Any]:
    """The cards, and who may bowl with them. Only a game that has cards imports their code."""
    from dicesports.cards.section import read_sides
    from dicesports.sports.cricket.cards.elevens import read_eleven

    if node := given.get("bowlers"):
        node.fault("With [cards], each team has its own bowlers.", "Delete this section.")
    if any(each.lives or each.table != CHART for each in batters):
        given["batters"].fault("With [cards], a batter has no lives or table.", "Delete them.")
    return {
        CARDS: tuple(map(read_eleven, read_sides(given, Cricket.sport))),
        "bowlers": tuple(Bowler(position) for position in range(1, _SIDE + 1)),
    }


def _lives(fields: Mapping[str, Node]) -> int:
    return fields["lives"].number(0, MOST_LIVES) if "lives" in fields else 0


def _most_balls(rules: CricketRules) -> int | None:
    allowed = [batter.balls or 0 for batter in rules.batting_order]
    caps = (rules.balls, rules.match_balls, sum(allowed) if all(allowed) else None)
    return min(filter(None, caps), default=None)


def _pace(rules: CricketRules, chances: Mapping[Play, float]) -> float:
    """The share of the innings that one delivery uses up, by whichever limit comes first."""
    plays = [(play, chance) for play, chance in chances.items() if isinstance(play, CricketPlay)]
    wickets = sum(chance * play.wickets for play, chance in plays)
    legal = sum(chance for play, chance in plays if play.legal)
    balls = _most_balls(rules)
    return max(wickets / rules.wickets, legal / balls if balls else 0)
