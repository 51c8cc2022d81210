"""Ducks, fifties and centuries: the innings explored again, following one batter's own score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dicesports.analysis.exact.markov_chain import END, Branch, Chain, Place, branches, grow
from dicesports.analysis.exact.runs import Runs
from dicesports.sports.cricket.analysis.explorer import CricketExplorer
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Situation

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
    chain = _follow(rules)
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
            sum(float(table.at(Place(start))[least:].sum()) for start in starts)
            for table, least in ((ducks, 1), (scores, 50), (scores, 100))
        )
        return Milestones(duck, fifty, century)

    return Batters(milestones(0), milestones(0, 1, 2))


def _follow(rules: CricketRules) -> Chain:
    """Edges carry the followed batter's runs, and end when that batter's innings does."""
    explorer = CricketExplorer(rules)

    def plain(situation: Situation) -> Situation:
        # The ball of the over always matters here, since the strike changes after the last.
        kept = situation._replace(striker_lives=0, partner_lives=0)
        essence = explorer.essence(kept)
        if rules.last_change:
            # Some overs have tables of their own, so the essence has kept count of the balls.
            return essence
        return essence._replace(balls=situation.balls % rules.balls_an_over)

    def following(watch: _Watch) -> Iterator[Branch]:
        # A partner's life can't be spent, so it serves as a marker to show who changed ends.
        marked = watch.situation._replace(partner_lives=1)
        for chance, after, _, event in branches(explorer.rules, marked):
            gone = runs = 0
            if isinstance(event, Delivery):
                gone = len(event.out) + event.retires
                runs = event.play.runs * (watch.end == _STRIKER)
            if after is None or (watch.end is not None and watch.end < gone):
                yield Branch(chance * (watch.end is not None), None, runs, event)
                continue
            crossed, after = after.striker_lives, plain(after)
            if watch.end is None:
                for end in (None, *(end ^ crossed for end in range(gone))):
                    yield Branch(chance, _Watch(after, end), 0, event)
            else:
                yield Branch(chance, _Watch(after, watch.end ^ crossed), runs, event)

    firsts = [_Watch(plain(rules.opening()), end) for end in (_STRIKER, _PARTNER, None)]
    return grow(explorer, firsts, following, lambda watch: watch.situation.balls)
