"""Cricket on a screen: where play stops, its questions, its scoreboard and its menus."""

import re
from typing import ClassVar

from dicesports.core.events import Chosen, Event, TiebreakRoll
from dicesports.core.moves import KEEP
from dicesports.play.screen import Json, Manner, Screen, TerminalView
from dicesports.sports.cricket.engine.book import mark
from dicesports.sports.cricket.engine.events import Delivery
from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import (
    BAT_AGAIN,
    BOWLER_LIFE,
    DECLARATION,
    DECLARE,
    ENFORCING,
    FOLLOW_ON,
    LIFE,
    Situation,
    bowler_of,
    picked,
)
from dicesports.sports.cricket.sport import Cricket, CricketGame
from dicesports.sports.cricket.views.in_play import bowler, innings_book, meaning, rolled
from dicesports.sports.cricket.wording.terms import Taken, in_force, required_rate
from dicesports.text import plural
from dicesports.wording.scorer import rate

_CAPTAINS = {
    DECLARE: {"warning": "Declaring ends your innings now."},
    FOLLOW_ON: {"label": "Follow on", "note": "They bat again now"},
    BAT_AGAIN: {"note": "You bat next, as usual"},
}
_BALLS_SHOWN = 12
# The headline keeps a commentator's words, and the scoreboard has a child's.
_PLAINLY = {"setting a total,": "batting first,", "in hand": "left"}
_JARGON = re.compile(r"setting a total,|(?<=wicket )in hand|(?<=wickets )in hand")
# A rules file says nothing of where its fielders stand, so an option's name is the only clue.
_SETTINGS = {
    "close": {"close", "in", "up", "tight", "ring", "attack", "attacking", "catching", "slips"},
    "deep": {"deep", "out", "back", "spread", "defend", "defensive", "boundary", "saving"},
    "off": {"off", "offside"},
    "leg": {"leg", "legside", "on"},
}


class CricketScreen(Screen):
    featured = ("cricket", "owzthat")
    quick_label = "5 overs"
    quick_settings: ClassVar = {"overs": 5}
    none_labels: ClassVar = {"follow_on": "No follow-on"}
    notes: ClassVar = {
        "follow_on": "It needs “Innings a side” to be 2.",
        "match_overs": "With a limit, a captain may declare.",
    }
    deciding_settings = ("follow_on", "match_overs")
    topics: ClassVar = {
        "bowler": "a bowler",
        "life": "whether to spend a life",
        DECLARATION.kind: "whether to bat on",
        ENFORCING.kind: "whether to enforce the follow-on",
    }
    late_labels: ClassVar = {LIFE: "Batter: roll\xa0again", BOWLER_LIFE: "Bowler: roll\xa0again"}

    def ends_over(self, event: Event) -> bool:
        return isinstance(event, Delivery) and event.ends_over

    def manner(self, rules: CricketRules, kind: str) -> Manner:
        if kind == DECLARATION.kind:
            return Manner("folded", quiet=True)
        if kind == "bowler":
            # Only a choice that comes alone can be put on the field.
            return Manner("folded" if rules.choices or rules.match_balls else "field")
        return Manner("outright") if kind in self.topics else super().manner(rules, kind)

    def question(self, game: CricketGame) -> str:
        choice, lead = game.position.choice, game.position.lead
        if choice == ENFORCING:
            return f"you lead by {lead}. Make them bat again now?"
        if choice == DECLARATION:
            standing = f"{plural(abs(lead), 'run')} {'ahead' if lead > 0 else 'behind'}"
            return f"stop batting and declare, {standing if lead else 'with the scores level'}?"
        if not (roll := rolled(game)):
            return "who bowls?" if choice and choice.kind == "bowler" else super().question(game)
        means = meaning(game, roll)
        what = "could be out" if means.startswith("roll again") else f"would be {means}"
        return f"that {what}. Use a life to roll again?"

    def title(self, game: CricketGame, kind: str) -> str:
        return "Declare" if kind == DECLARATION.kind else super().title(game, kind)

    def option(self, game: CricketGame, option: str) -> Json:
        plain = super().option(game, option)
        if place := picked(option):
            who, most = bowler(game, place), game.rules.overs_each
            left = f"{plural(most - who['overs'], 'over')} left" if most else ""
            return plain | {"label": who["name"], "note": left, "lives": who["lives"]}
        if option == KEEP:
            return plain | {"label": "Keep this roll"}
        if rolled(game):
            return plain | {"label": "Roll again", "lives": 1}
        if game.position.choice not in (DECLARATION, ENFORCING):
            return plain
        return plain | _CAPTAINS.get(option, {})

    def board(self, game: CricketGame, plain: Json) -> Json:
        plain |= field_of(game)
        plain["needed"] = _JARGON.sub(lambda found: _PLAINLY[found[0]], plain["needed"])
        if asking := required_rate(game):
            plain["needed"] += f" ({rate(asking)} an over)"
        plain["drawn"] = bool(game.position.result and game.position.result.by == "draw")
        side, now = game.position.batting, game.position.situation
        if plain["scores"][side] == "yet to bat" and not game.finished:
            plain["scores"][side] = "0/0"
        if game.position.tiebreak:
            return plain | {"batters": [], "bowler": None, "over": None}
        assert isinstance(now, Situation)
        innings, bowling = innings_book(game), bowler_of(game.rules, now)
        batters = [
            {
                "number": place,
                "name": game.teams[side].player(place),
                "figures": f"{figures.runs} ({figures.balls})",
                "lives": lives,
                "striker": place == now.striker,
            }
            for place, lives in ((now.striker, now.striker_lives), (now.partner, now.partner_lives))
            if place <= len(innings.batters) and (figures := innings.batters[place - 1]).batted
        ]
        of = f" of {game.rules.overs}" if game.rules.overs else ""
        over = innings.this_over[-_BALLS_SHOWN:]
        return plain | {
            "stage": f"Overs {innings.overs}{of}",
            "batters": batters,
            "wickets": innings.wickets,
            "wickets_left": innings.in_hand,
            "bowler": bowler(game, bowling) if bowling else None,
            "over": [{"mark": mark(ball), "legal": ball.play.legal} for ball in over],
            "to_come": innings.balls_an_over - sum(ball.play.legal for ball in innings.this_over),
        }

    def play(self, event: Event) -> Json | None:
        if isinstance(event, Delivery):
            play = event.play
            ran = play.runs + (play.extras if play.legal else 0)
            acted = {"runs": ran, "extra": play.extra, "out": play.how if event.out else None}
            rare = {"chosen": event.chosen, "retires": event.retires}
            return acted | {key: value for key, value in rare.items() if value}
        if isinstance(event, Chosen) and event[:2] == (DECLARATION.kind, DECLARE):
            return {"runs": 0, "extra": None, "out": None, "declared": True}
        if isinstance(event, TiebreakRoll):
            return {"runs": event.runs, "extra": None, "out": None}
        return None

    def score_kept(self, game: CricketGame, side: int) -> int:
        """Each innings is counted from nothing, but for the first, which has any head start."""
        *earlier, innings = game.book.innings_of(side)
        return innings.runs + (0 if earlier else game.rules.head_start[side])

    def level_words(self, rules: Cricket) -> tuple[str, str]:
        easy, medium = super().level_words(rules)
        if rules.has_lives:
            return "spends a life only when out or hit for six", "uses rules of thumb"
        if rules.choices or rules.bowlers_differ:
            return easy if rules.choices else "bowls by the rota", medium
        return "never declares", "declares once its lead looks safe"

    def picture(self, rules: Cricket) -> str:
        return "cricket/stumps.svg" if rules.chart.cup.numeric else "cricket/long-dice.svg"

    def terminal(self) -> TerminalView:
        from dicesports.sports.cricket.views.terminal import CricketTerminal

        return CricketTerminal()


def field_of(game: CricketGame) -> Json:
    position, now = game.position, game.position.situation
    assert isinstance(now, Situation)
    if position.tiebreak:
        return {"field": "usual", "in_force": [], "free_hit": False}
    bowled = game.book.innings[-1].this_over if position.begun else []
    last = bowled[-1].chosen if bowled else ()
    lasting = [each for each in in_force(game.rules, now.chosen) if each.choice.lasts]
    # Until the next over's field is set, the fielders stay where they were.
    placed = (*in_force(game.rules, now.chosen), *in_force(game.rules, last))
    return {
        "field": next(filter(None, map(_setting, placed)), "usual"),
        "fields": _fields(game),
        "in_force": [each.label for each in lasting],
        "free_hit": now.free_hit and not game.finished,
    }


def _fields(game: CricketGame) -> dict[str, str]:
    """The field that each option would set, so that a page can show it once it is selected."""
    every = (Taken(choice, option) for choice in game.rules.choices for option in choice.options)
    return {each.option.word: name for each in every if (name := _setting(each))}


def _setting(taken: Taken) -> str | None:
    """Which of the page's fields to draw, if this option sets one."""
    choice, option = taken
    if not choice.by_fielding:
        return None
    words = set(re.split(r"[\W_]+", option.name.casefold()))
    if named := next((name for name, clues in _SETTINGS.items() if words & clues), None):
        return named
    # Other fields look different from each other, without seeming closer or deeper.
    return ("usual", "off", "leg")[choice.options.index(option) % 3] if choice.lasts else None
