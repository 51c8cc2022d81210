"""Refusing rules under which an innings can't end."""

from collections.abc import Mapping

from dicesports import limits
from dicesports.core.linked_tables import settle
from dicesports.core.rules import Rules
from dicesports.rulefile.reading.nodes import Node
from dicesports.rulefile.reading.playable import TOO_LONG
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.rules import CricketRules


def report_unplayable(rules: Rules, places: Mapping[str, Node]) -> None:
    assert isinstance(rules, CricketRules)
    settled = settle(rules.tables)
    for name in dict.fromkeys(batter.table for batter in rules.batting_order):
        plays = [(p, c) for p, c in settled[name].plays.items() if isinstance(p, CricketPlay)]
        wickets = sum(chance * play.wickets for play, chance in plays)
        legal = sum(chance for play, chance in plays if play.legal)
        # The share of the innings that one delivery uses up, by whichever limit comes first.
        pace = max(wickets / rules.wickets, legal / rules.balls if rules.balls else 0)
        mend = 'Make a row "out"' + ("." if rules.overs else ", or set overs.")
        if not pace:
            why = "no ball counts" if rules.overs else "there is no limit on overs"
            places[name].fault(f"An innings can't end: nobody is ever out, and {why}.", mend)
        elif settled[name].rolls / pace > limits.ROLLS_AN_INNINGS:
            places[name].fault(f"A usual innings {TOO_LONG}.", mend)
