"""What `odds` adds for cricket: being all out, and ducks, fifties and centuries.

For those three the innings is explored again, following one batter's own score.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, cast

from dicesports.analysis.budget import OverBudget, too_big
from dicesports.analysis.exact.chances import Exact
from dicesports.analysis.exact.runs import END, Chain, Runs, as_chain, edge_counts
from dicesports.analysis.graph import Edge, Graph
from dicesports.analysis.measures import OddsFigures, how_often, one_in
from dicesports.core.game import Game
from dicesports.reports import Report
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.innings import CricketExplorer, first_situation
from dicesports.sports.cricket.engine.rules import WITHIN_AN_INNINGS, CricketRules
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.text import listed

_STRIKER, _PARTNER = 0, 1


class Milestones(NamedTuple):
    duck: float
    # Fifty or more.
    fifty: float
    century: float


class Batters(NamedTuple):
    # The chances for the batter who faces the first ball.
    opener: Milestones
    # How many there are in an innings, on average.
    an_innings: Milestones


class _Watch(NamedTuple):
    situation: Situation
    # The end of the batter being followed. With None, each new batter is followed in turn.
    end: int | None


def batters(rules: CricketRules, held: int = 0) -> Batters:
    """For a whole innings with no target. Raises OverBudget, counting `held` cells as spent."""
    if not rules.uses_only(WITHIN_AN_INNINGS):
        raise too_big("its batters can't be followed")
    chain = as_chain(_WatchedInnings(rules))
    scores = Runs(chain, held=held)
    # Keep only the ways that score nothing and end with the batter out.
    ends = [watch.end for watch in chain.numbers]
    is_out = [
        isinstance(event, Delivery) and end is not None and end < len(event.out)
        for event, end in zip(
            chain.events, (ends[source] for source in chain.source.tolist()), strict=True
        )
    ]
    kept = (chain.runs == 0) & ((chain.target != END) | is_out)
    # Batting to the last ball ends an innings too, so a duck is marked by a run.
    ducks = Runs(replace(chain, chance=chain.chance * kept, runs=(chain.target == END) * 1))

    def milestones(*starts: int) -> Milestones:
        duck, fifty, century = (
            sum(float(table.at(start)[least:].sum()) for start in starts)
            for table, least in ((ducks, 1), (scores, 50), (scores, 100))
        )
        return Milestones(duck, fifty, century)

    return Batters(milestones(0), milestones(0, 1, 2))


class _WatchedInnings(Graph):
    """Edges carry the followed batter's runs, and end when that batter's innings does."""

    def __init__(self, rules: CricketRules) -> None:
        super().__init__(CricketExplorer(rules), keep_events=True)
        self._rules = rules
        for end in (_STRIKER, _PARTNER, None):
            self.add(_Watch(self._canonical(first_situation(rules)), end))

    def clock(self, watch: _Watch) -> int:
        return watch.situation.balls if self.explorer.limit else 0

    def edges_from(self, watch: _Watch) -> list[Edge]:
        edges, explorer, followed = [], self.explorer, watch.end
        # A partner's life can't be spent, so it serves as a marker to show who changed ends.
        marked = watch.situation._replace(partner_lives=1)
        for roll, chance in self.moves(marked):
            after, _, over, (event,) = explorer.rules.step(marked, roll)
            gone = runs = 0
            plays = isinstance(event, Delivery)
            if isinstance(event, Delivery):
                gone = len(event.out) + event.retires
                runs = event.play.runs if followed == _STRIKER else 0
            if over or (followed is not None and followed < gone):
                counted = 0.0 if followed is None else chance
                edges.append(Edge(counted, END, runs, False, plays, event))
                continue
            assert isinstance(after, Situation)
            crossed, after = after.striker_lives, self._canonical(after)
            ticks = bool(explorer.limit) and explorer.ticks(event)
            if followed is None:
                ends = [None, *(end ^ crossed for end in range(gone))]
            else:
                ends = [followed ^ crossed]
            for end in ends:
                edges.append(Edge(chance, self.add(_Watch(after, end)), runs, ticks, plays, event))
        return edges

    def _canonical(self, situation: Situation) -> Situation:
        unmarked = situation._replace(striker_lives=0, partner_lives=0)
        found = cast(Situation, self.explorer.canonical(unmarked))
        if self._rules.last_change:
            # Some overs have tables of their own, so the balls have been counted already.
            return found
        # The ball of the over always matters here, since the strike changes after the last.
        return found._replace(balls=situation.balls % self._rules.balls_an_over)


_MILESTONES = ("duck", "ducks"), ("fifty", "fifties"), ("century", "centuries")
_OPENER = (
    "The opener is out for a duck",
    "The opener makes 50 or more",
    "The opener makes a century",
)


class CricketFigures(OddsFigures):
    def __init__(self, solved: Exact | None) -> None:
        self._all_out: float | None = None
        self._batters: Batters | None = None
        if solved and isinstance(solved.rules, CricketRules) and solved.rules.innings_alike:
            chain = solved.chains[0]
            self._all_out = float(edge_counts(chain)[_takes_last_wicket(chain, solved.rules)].sum())
            self._side = {"A side makes 100 or more": float(solved.innings[100:].sum())}
            if solved.rules.overs:
                self._side["A side is all out"] = self._all_out
            # Following one batter takes many times the situations, so it alone can be too big.
            with suppress(OverBudget):
                self._batters = batters(solved.rules, solved.cells)

    def as_json(self) -> dict[str, Any]:
        return {
            "all_out": self._all_out,
            "opener": self._batters and self._batters.opener._asdict(),
            "batters_an_innings": self._batters and self._batters.an_innings._asdict(),
        }

    def sections(self, game: Game) -> Iterator[Report]:
        if game.log or self._all_out is None:
            return
        opener = {}
        note = (
            "Following each batter's own score is too big to solve, so those chances are left out."
        )
        if self._batters:
            opener = dict(zip(_OPENER, self._batters.opener, strict=True))
            rates = map(_rate, self._batters.an_innings, _MILESTONES)
            note = f"Over the whole side, expect {listed(list(rates))}."
        yield how_often("an innings", opener | self._side, note)


def _takes_last_wicket(chain: Chain, rules: CricketRules) -> list[bool]:
    """For each edge. An innings can also end with its overs, or with a batter who retires."""
    down = [situation.wickets for situation in chain.numbers]
    return [
        isinstance(event, Delivery) and down[source] + len(event.out) == rules.wickets
        for event, source in zip(chain.events, chain.source.tolist(), strict=True)
    ]


def _rate(mean: float, names: tuple[str, str]) -> str:
    one, many = names
    if mean < 1e-12:
        return f"no {many}"
    if mean >= 0.5:
        return f"{mean:.1f} {many} an innings"
    return f"a {one} every {one_in(mean).removeprefix('1 in ')} innings"
