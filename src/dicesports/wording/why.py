"""The answer to "Why?", in a child's words."""

from collections.abc import Iterator

from dicesports.core.events import InningsEnded, Referred, TiebreakEnded, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.position import Result, table_in_play
from dicesports.core.tables import look_up
from dicesports.sports.baseball.engine.book import BaseballBook
from dicesports.sports.baseball.engine.events import Pitch, Played
from dicesports.sports.baseball.wording import why as baseball_whys
from dicesports.sports.baseball.wording.terms import BASEBALL
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.situation import Situation
from dicesports.sports.cricket.wording import why as cricket_whys
from dicesports.text import plural
from dicesports.wording import why_row
from dicesports.wording.commentary import Call


def why(game: Game, told: Call) -> list[str]:
    """Short paragraphs. `game` stands just after the step."""
    step = told.step
    side, table = step.before.batting, table_in_play(game.rules, step.before)
    now = step.after.situation
    if isinstance(now, Situation) and now.rolled and not step.after.result:
        waiting = cricket_whys.awaiting_life(game, now, look_up(table, now.rolled).play)
        return [why_row.reading(game.rules, table, now.rolled), *waiting]
    reasons = []
    for event in step.events:
        if isinstance(event, Delivery | Played | Pitch | Referred | TiebreakRoll):
            reasons.append(why_row.reading(game.rules, table, told.roll))
        if isinstance(event, Delivery):
            goes_on = not any(isinstance(each, InningsEnded) for each in step.events)
            reasons += cricket_whys.delivery(game, side, event, goes_on)
        elif isinstance(game.book, BaseballBook) and isinstance(event, Referred):
            pass
        elif isinstance(event, Referred | LifeSpent | BowlerPicked | TiebreakRoll):
            reasons.append(cricket_whys.between_balls(game, side, event))
        elif isinstance(event, Played) and isinstance(game.book, BaseballBook):
            reasons += baseball_whys.play(game, side, game.book.sides[side].halves[-1].entries[-1])
        elif isinstance(event, Pitch):
            reasons.append(BASEBALL[event.kind])
        elif isinstance(event, TiebreakEnded) and not game.finished:
            reasons.append("The teams are level again, so there is another tie-break.")
        elif isinstance(event, InningsEnded) and not game.finished:
            reasons += _change_over(game)
    if step.after.result:
        reasons.append(_result(game, step.after.result))
    return list(dict.fromkeys(reasons))


def _change_over(game: Game) -> Iterator[str]:
    position, rules = game.position, game.rules
    name = game.teams[position.batting].name
    if position.tiebreak:
        yield "The scores are level, so there is a tie-break: six rolls each, with nobody out."
        return
    if rules.sport == "cricket":
        yield cricket_whys.innings_over(game)
    elif position.turn >= 2 * rules.innings and not position.batting:
        yield "The scores are level, and baseball has no ties, so both teams get an extra inning."
    yield f"Now the teams swap, and it is the turn of {name} to bat."
    if wanted := position.need:
        yield f"{name} must score {plural(wanted, 'run')} to win: one more than would draw level."


def _result(game: Game, result: Result) -> str:
    if result.winner is None:
        return "Both teams finished with the same number of runs, so it is a tie."
    winner, loser = game.teams[result.winner].name, game.teams[1 - result.winner].name
    amount = result.amount or 0
    high, low = sorted(game.position.totals, reverse=True)
    if result.by == "concession":
        return f"{loser} chose to give up the game, which is called conceding."
    if result.by == "tiebreak":
        return f"{winner} scored {plural(amount, 'run')} more in the tie-break."
    if result.by == "wickets":
        return (
            f"{winner} passed the score of {loser}, so the game stops at once. {winner} still had"
            f" {plural(amount, 'wicket')} left, and that is the size of the win."
        )
    if result.winner == 1:
        ending = "everyone walks off at once" if game.position.batting else "the game ends here"
        return f"With {winner} ahead and no turns left for {loser}, {ending}."
    totals = f"{winner} finished with {high} and {loser} with {low}."
    return f"{totals} {high} take away {low} is {amount}."
