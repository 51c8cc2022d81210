"""The answer to "Why?", in a child's words."""

from collections.abc import Iterator

from dicesports.baseball.events import Pitch, Played, Referred
from dicesports.cricket.events import Appeal, BowlerPicked, Delivery, LifeSpent
from dicesports.match.book import BaseballBook
from dicesports.match.charts import face_words, result_words
from dicesports.match.events import InningsEnded, TiebreakRoll
from dicesports.match.game import Game
from dicesports.match.position import Result, need, table_in_play
from dicesports.rules.dice import Roll
from dicesports.rules.moves import look_up
from dicesports.table import baseball_whys, cricket_whys
from dicesports.table.commentary import Call
from dicesports.words import listed, plural


def why(game: Game, told: Call) -> list[str]:
    """Short paragraphs. `game` stands just after the step."""
    step = told.step
    side = step.before.batting
    reasons = []
    for event in step.events:
        if isinstance(event, Delivery | Appeal | Played | Pitch | Referred | TiebreakRoll):
            reasons.append(_reading(game, told))
        if isinstance(event, Delivery):
            goes_on = not any(isinstance(each, InningsEnded) for each in step.events)
            reasons += cricket_whys.delivery(game, side, event, goes_on)
        elif isinstance(event, Appeal | LifeSpent | BowlerPicked | TiebreakRoll):
            reasons.append(cricket_whys.between_balls(game, side, event))
        elif isinstance(event, Played) and isinstance(game.book, BaseballBook):
            reasons += baseball_whys.play(game, side, game.book.sides[side].halves[-1].entries[-1])
        elif isinstance(event, Pitch):
            reasons.append(baseball_whys.pitch(event))
        elif isinstance(event, InningsEnded) and not game.finished:
            reasons += _change_over(game)
    if step.after.result:
        reasons.append(_result(game, step.after.result))
    return list(dict.fromkeys(reasons))


def _reading(game: Game, told: Call) -> str:
    table = table_in_play(game.rules, told.step.before)
    roll: Roll = told.roll
    shown = f"The {'die shows' if len(roll) == 1 else 'dice show'} {listed(map(face_words, roll))}"
    if len(roll) > 1 and table.cup.read == "sum" and table.cup.numeric:
        shown += f", which make {table.cup.value(roll)}"
    return f"{shown}. The chart says: {result_words(game.rules, look_up(table, roll).play)}."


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
    yield f"Now the teams swap, and {name} bat."
    if wanted := need(rules, position):
        yield f"They need {plural(wanted, 'run')}: to win, they must get one more than level."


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
            f"{winner} have passed the score of {loser}, so the game stops at once. They could"
            f" have lost {plural(amount, 'more wicket')}, and that is what they win by."
        )
    if result.winner == 1 and not game.position.batting:
        return f"{winner} are ahead and {loser} have no turns left, so there is no need to bat."
    if result.winner == 1:
        return f"{winner} are ahead and {loser} have no turns left, so everyone walks off at once."
    return f"{winner} scored {high} and {loser} scored {low}. {high} take away {low} is {amount}."
