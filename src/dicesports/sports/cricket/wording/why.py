# mypy: ignore-errors
"""Cricket, explained to a child."""

from collections.abc import Iterator

from dicesports.core.events import Referred, TiebreakRoll
from dicesports.core.game import Game
from dicesports.core.tables import Play
from dicesports.sports.cricket.engine.book import CricketBook
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.innings import is_appeal
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.sports.cricket.wording.terms import CRICKET
from dicesports.text import listed, plural


def delivery(game: Game, side: int, ball: Delivery, goes_on: bool) -> Iterator[str]:
    team, play = game.teams[side], ball.play
    if play.extra:
        again = (
            "" if play.legal else " It isn't one of the over's six balls, so it is bowled again."
        )
        yield f"{CRICKET[play.extra]} {CRICKET['extra']} This ball gives {play.extras}.{again}"
    if play.runs in (4, 6):
        yield CRICKET[f"{play.runs} runs"]
    elif play.runs and not ball.out:
        ends = (
            "an odd number, so they have changed ends"
            if play.runs % 2
            else "an even number, so they are back where they began"
        )
        yield f"{CRICKET['run']} {play.runs} is {ends}."
    elif not (play.total or ball.out):
        yield CRICKET["not out" if play.name == "not out" else "dot"]
    if ball.out:
        gone = f"{listed(map(team.player, ball.out))} {'are' if len(ball.out) > 1 else 'is'} out."
        yield f"{gone} {CRICKET.get(play.how, '')}".strip()
        yield CRICKET["wicket"]
    if not goes_on:
        return
    if ball.out:
        yield "The next batter in the order comes in, at the same end."
    if ball.ends_over:
        yield (
            f"{CRICKET['over']} The next over is bowled from the other end, so the batter"
            f" standing at the far end faces it. That is {team.player(ball.crease[0])}."
        )
    elif ball.crease[0] != ball.striker:
        yield f"{team.player(ball.crease[0])} faces the next ball."


def between_balls(
    game: Game, side: int, event: Referred | LifeSpent | BowlerPicked | TiebreakRoll
) -> str:
    if isinstance(event, Referred):
        appeal = is_appeal(game.rules.tables[event.table])
        return CRICKET["appeal"] if appeal else "Another roll settles this ball."
    if isinstance(event, TiebreakRoll):
        return (
            "In a tie-break each team has six rolls, and more runs wins. Nobody can be out, so a"
            " wicket or an appeal just scores nothing."
        )
    if isinstance(event, LifeSpent):
        name = game.teams[side if event.by is Actor.STRIKER else 1 - side].player(event.position)
        left = plural(event.left, "life", "lives") if event.left else "no lives"
        return f"{CRICKET['life']} {name} has {left} left."
    most = game.rules.overs_each
    limit = f", or more than {plural(most, 'over')} in all" if most else ""
    return f"{CRICKET['over']} Nobody may bowl two overs in a row{limit}."


def awaiting_life(game: Game, now: Situation, play: Play) -> Iterator[str]:
    """A roll that the striker or the bowler may still undo."""
    if isinstance(play, CricketPlay) and (meaning := CRICKET.get(play.extra or play.how)):
        yield meaning
    side, bowler = game.position.mover, bowler_of(game.rules, now)
    if now.actor is Actor.BOWLER and bowler:
        who = f"the bowler, {game.teams[side].player(bowler)},"
    else:
        who = game.teams[side].player(now.striker)
    yield f"The roll doesn't count yet, because {who} may spend a life or let it stand."
    yield CRICKET["life"]


def innings_over(game: Game) -> str:
    assert isinstance(game.book, CricketBook)
    if game.book.innings[-1].all_out:
        lost = f"That makes {plural(game.rules.wickets, 'wicket')}."
        return f"{lost} Batters bat in pairs, and only one is left, so the team is all out."
    return "All the overs have been bowled, so the innings is over."
