"""Baseball on a screen: where play stops, its questions, its scoreboard and its menus."""

from typing import ClassVar

from dicesports.core.events import Event
from dicesports.core.moves import Choice
from dicesports.play.screen import Json, Manner, Screen, TerminalView
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.fielders import fielding
from dicesports.sports.baseball.engine.half import PICK, PICKING, PINCH_HITTING, counts_outs
from dicesports.sports.baseball.engine.plays import Pitch, Played
from dicesports.sports.baseball.engine.situation import Situation
from dicesports.sports.baseball.sport import Baseball, BaseballGame
from dicesports.sports.baseball.wording.scorer import line_score
from dicesports.sports.baseball.wording.terms import batting_team, pitcher_name, staff
from dicesports.text import plural, sentence


class BaseballScreen(Screen):
    featured = ("baseball", "baseball-even-odd")
    value_labels: ClassVar = {"force": "When forced", "bases": "As the batter"}
    none_labels: ClassVar = {"mercy": "No mercy rule"}
    topics: ClassVar = {PICKING.kind: "a pitcher", PINCH_HITTING.kind: "a batter"}

    def manner(self, rules: Baseball, kind: str) -> Manner:
        # With cards these come before every batter, and mostly nothing changes.
        if any(kind == choice.kind for choice in rules.substitutions):
            return Manner("folded", quiet=True)
        return Manner("folded") if kind == PICKING.kind else super().manner(rules, kind)

    def question(self, game: BaseballGame) -> str:
        if self._is_pinch_hit(game, game.position.choice):
            return "who bats?"
        return "who pitches?" if game.position.choice == PICKING else super().question(game)

    @staticmethod
    def _is_pinch_hit(game: BaseballGame, choice: Choice | None) -> bool:
        """A file's own choice may have the same name."""
        return choice == PINCH_HITTING and choice in game.rules.substitutions

    def title(self, game: BaseballGame, kind: str) -> str:
        pinch = self._is_pinch_hit(game, Choice(kind))
        return "Pinch hitter" if pinch else super().title(game, kind)

    def option(self, game: BaseballGame, option: str) -> Json:
        plain, now = super().option(game, option), game.position.situation
        if game.position.choice in game.rules.substitutions:
            from dicesports.sports.baseball.cards.manager import offer

            return plain | offer(game, int(option.partition("=")[2]))
        if game.position.choice != PICKING:
            return plain
        assert isinstance(now, Situation)
        number = int(option.removeprefix(PICK))
        pitcher = game.rules.for_side(game.position.batting).pitchers[number - 1]
        pitched = now.matchup.pitched if number == now.matchup.pitcher else 0
        left = f"{plural(pitcher.innings - pitched, 'inning')} left" if pitcher.innings else ""
        return plain | {"label": sentence(pitcher.role) or f"Pitcher {number}", "note": left}

    def board(self, game: BaseballGame, plain: Json) -> Json:
        position, now = game.position, game.position.situation
        assert isinstance(now, Situation)
        side, all_outs = position.batting, game.rules.outs
        team, batting = batting_team(game, side), game.book.sides[side]
        on_base = batting.halves[-1].on_base if position.begun else {}
        if now.bases and not position.begun:
            on_base = {2: batting.extra_runner(len(batting.halves) + 1)}
        due = batting.at_bat
        pitching = staff(game, 1 - side) and not game.finished
        line = line_score(game, game.book)
        batter = {
            "number": due.position,
            "name": team.player(due.position),
            "figures": f"{due.hits} for {due.at_bats}",
        }
        return plain | {
            "batter": None if game.finished else batter,
            "pitcher": pitcher_name(game, 1 - side, batting.pitcher) if pitching else None,
            "runners": [
                {"base": base, "number": runner.position, "name": team.player(runner.position)}
                for base, runner in sorted(on_base.items())
                if base
            ],
            "outs": now.outs if half.counts_outs(game.rules) else None,
            "outs_left": all_outs - min(now.outs, all_outs),
            "extra_runner": bool(on_base) and not position.begun,
            **_latest_play(game),
            "count": f"{now.balls}-{now.strikes}" if now.balls or now.strikes else "",
            "line": [row[1:-1] for row in (line.head, *line.cells)],
        }

    def play(self, event: Event) -> Json | None:
        if isinstance(event, Played | Pitch):
            return {"kind": event.kind, "runners": getattr(event, "runners", [])}
        return None

    def level_words(self, rules: Baseball) -> tuple[str, str]:
        if rules.choices:
            return super().level_words(rules)
        return "keeps each pitcher on for as long as it may", "does the same"

    def picture(self, rules: Baseball) -> str:
        return "baseball/diamond.svg" if counts_outs(rules) else "baseball/even-odd.svg"

    def terminal(self) -> TerminalView:
        from dicesports.sports.baseball.views.terminal import BaseballTerminal

        return BaseballTerminal()


def _latest_play(game: BaseballGame) -> Json:
    """What its event alone doesn't say: whether it was a bunt, and where the ball went."""
    halves = game.book.sides[(len(game.book.turn_runs) - 1) % 2].halves
    if not (halves and halves[-1].entries):
        return {"bunted": False, "fielded": None}
    made = fielding(entry := halves[-1].entries[-1])
    throws = [(out.base, out.fielders[-1]) for out in made.outs if out.base]
    fielded = {"kind": entry.played.kind, "contact": made.contact, "by": made.fielder}
    return {"bunted": entry.bunt, "fielded": fielded | {"throws": throws}}
