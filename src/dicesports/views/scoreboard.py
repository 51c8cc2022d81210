# mypy: ignore-errors
"""The scoreboard and the field at one moment."""

from typing import Any

from dicesports.core.game import Game
from dicesports.core.schedule import TIEBREAK_ROLLS
from dicesports.sports.baseball.engine import half
from dicesports.sports.baseball.engine.book import BaseballBook, Runner
from dicesports.sports.baseball.wording.result import inning_name
from dicesports.sports.baseball.wording.scorecard import line_score
from dicesports.sports.cricket.engine import situation as cricket
from dicesports.sports.cricket.engine.book import Bowling, CricketBook, InningsBook, mark, overs
from dicesports.sports.cricket.wording.result import required_rate
from dicesports.text import sentence
from dicesports.wording.result import headline, score_line, tiebreak_scores
from dicesports.wording.scorecard import rate

Json = dict[str, Any]


def board(game: Game) -> Json:
    position, book = game.position, game.book
    needed = headline(game)
    if asking := required_rate(game):
        needed += f" ({rate(asking)} an over)"
    scores = [score_line(game, side) for side in (0, 1)]
    if scores[position.batting] == "yet to bat" and not game.finished:
        scores[position.batting] = "0/0"
    common = {"scores": scores, "needed": needed, "batting": position.batting}
    if isinstance(position.situation, half.Situation):
        assert isinstance(book, BaseballBook)
        return common | _diamond(game, book, position.situation)
    assert isinstance(book, CricketBook)
    if position.tiebreak:
        made = position.tiebreak.rolls % TIEBREAK_ROLLS
        stage = "Tie-break" if game.finished else f"Tie-break, roll {made + 1} of {TIEBREAK_ROLLS}"
        runs = [tiebreak_scores(game, side)[-1] for side in (0, 1)]
        empty: Json = {"batters": [], "bowler": None, "over": None}
        return common | empty | {"stage": stage, "tiebreak": runs}
    return common | _ground(game, book, position.situation)


def _ground(game: Game, book: CricketBook, now: cricket.Situation) -> Json:
    side, rules = game.position.batting, game.rules
    begun = game.position.begun
    innings = book.innings[-1] if begun else InningsBook.opened(side, None, rules.wickets)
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
    bowler = None
    if (place := cricket.bowler_of(rules, now) or 0) and now.attack and now.attack.on is not None:
        spell = innings.bowlers.get(place, Bowling(place))
        bowler = {
            "number": place,
            "name": game.teams[1 - side].player(place),
            "figures": f"{spell.wickets}/{spell.runs}",
            "lives": now.attack.lives[now.attack.on],
        }
    of = f" of {rules.overs}" if rules.overs else ""
    return {
        "stage": f"Overs {overs(innings.balls)}{of}",
        "batters": batters,
        "bowler": bowler,
        "over": [
            {"mark": mark(ball), "legal": ball.play.legal} for ball in innings.this_over[-12:]
        ],
    }


def _diamond(game: Game, book: BaseballBook, now: half.Situation) -> Json:
    position = game.position
    team, batting = game.teams[position.batting], book.sides[position.batting]
    on_base: dict[int, Runner] = batting.halves[-1].on_base if position.begun else {}
    due = batting.batters[batting.due_up - 1]
    line = line_score(game, book)
    batter = {
        "number": due.position,
        "name": team.player(due.position),
        "figures": f"{due.hits} for {due.at_bats}",
    }
    return {
        "stage": sentence(inning_name(position.turn)),
        "batter": None if game.finished else batter,
        "runners": [
            {"base": base, "number": runner.position, "name": team.player(runner.position)}
            for base, runner in sorted(on_base.items())
            if base
        ],
        "outs": now.outs if half.has_outs(game.rules) else None,
        "count": f"{now.balls}-{now.strikes}" if now.balls or now.strikes else "",
        "line": [row[1:-1] for row in (line.head, *line.rows)],
    }
