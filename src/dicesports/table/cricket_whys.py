"""Cricket, explained to a child."""

from collections.abc import Iterator

from dicesports.cricket.events import Appeal, BowlerPicked, Delivery, LifeSpent
from dicesports.match.book import CricketBook
from dicesports.match.events import TiebreakRoll
from dicesports.match.game import Game
from dicesports.rules.moves import Actor
from dicesports.words import listed, plural

_WAYS_OUT = {
    "bowled": "Bowled means that the ball got past the bat and hit the stumps.",
    "caught": "Caught means that a fielder held the ball before it bounced.",
    "lbw": "LBW is leg before wicket: a leg stopped the ball from hitting the stumps.",
    "stumped": "Stumped means that the batter stepped out and missed, and the wicket-keeper"
    " knocked the bails off.",
    "run out": "Run out means that a fielder hit the stumps before the batter got there.",
    "hit wicket": "Hit wicket means that the batter knocked over their own stumps.",
}
_EXTRAS = {
    "wide": "A wide is too far away to hit.",
    "no-ball": "A no-ball is an unfair ball, as when the bowler steps over the line.",
    "bye": "Byes are runs taken when the ball misses the bat and everything else.",
    "leg bye": "Leg byes are runs taken when the ball bounces off the batter and not the bat.",
}


def delivery(game: Game, side: int, ball: Delivery, goes_on: bool) -> Iterator[str]:
    team, play = game.teams[side], ball.play
    if play.extra:
        again = (
            "" if play.legal else " It isn't one of the over's six balls, so it is bowled again."
        )
        extras = plural(play.extras, "extra")
        yield f"{_EXTRAS[play.extra]} The team gets {extras}: runs that no batter scored.{again}"
    if play.runs == 4:
        yield "A ball that reaches the rope round the field is worth four, with no running."
    elif play.runs == 6:
        yield "A ball that flies over the rope without bouncing is worth six, with no running."
    elif play.runs and not ball.out:
        ends = (
            "an odd number, so they have changed ends"
            if play.runs % 2
            else ("an even number, so they are back where they began")
        )
        yield f"For each run, the two batters run to the other end. {play.runs} is {ends}."
    elif not (play.total or ball.out):
        yield "Nobody scored and nobody is out. The scorer writes a dot, so it is a dot ball."
    if ball.out:
        names = listed(map(team.player, ball.out))
        gone = "are out, and their turns are" if len(ball.out) > 1 else "is out, and that turn is"
        how = _WAYS_OUT.get(play.how, "")
        yield f"{names} {gone} over. That is called losing a wicket. {how}".strip()
    if not goes_on:
        return
    if ball.out:
        yield "The next batter in the order comes in, at the same end."
    if ball.ends_over:
        yield (
            "Six balls make an over. The next over is bowled from the other end, so the batter"
            f" standing at the far end faces it. That is {team.player(ball.crease[0])}."
        )
    elif ball.crease[0] != ball.striker:
        yield f"{team.player(ball.crease[0])} faces the next ball."


def between_balls(
    game: Game, side: int, event: Appeal | LifeSpent | BowlerPicked | TiebreakRoll
) -> str:
    if isinstance(event, Appeal):
        return "The fielders appeal to the umpire: “How's that?” Another roll gives the answer."
    if isinstance(event, TiebreakRoll):
        return "In a tie-break each team has six rolls and nobody can be out. More runs wins."
    if isinstance(event, LifeSpent):
        name = game.teams[side if event.by is Actor.STRIKER else 1 - side].player(event.position)
        return (
            f"A life lets a player roll the same die again, and the old roll doesn't count. {name}"
            f" has {plural(event.left, 'life', 'lives') if event.left else 'no lives'} left."
        )
    most = game.rules.overs_each
    limit = f", or more than {plural(most, 'over')} in all" if most else ""
    return f"An over is six balls from one bowler. Nobody may bowl two overs in a row{limit}."


def innings_over(game: Game) -> str:
    assert isinstance(game.book, CricketBook)
    if game.book.innings[-1].all_out:
        return "Batters bat in pairs, and only one is left, so the team is all out."
    return "All the overs have been bowled, so the innings is over."
