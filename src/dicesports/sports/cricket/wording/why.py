"""Cricket, explained to a child."""

from collections.abc import Iterator

from dicesports.core.events import InningsEnded, Referred, Step
from dicesports.core.position import Result
from dicesports.core.tables import Play
from dicesports.core.teams import Team
from dicesports.sports.cricket.engine.choices import Actor
from dicesports.sports.cricket.engine.events import BowlerPicked, Delivery, LifeSpent
from dicesports.sports.cricket.engine.innings import is_appeal
from dicesports.sports.cricket.engine.plays import CricketPlay
from dicesports.sports.cricket.engine.situation import Situation, bowler_of
from dicesports.sports.cricket.sport import CricketGame
from dicesports.sports.cricket.wording.terms import CRICKET, OVER_LENGTH
from dicesports.text import listed, plural
from dicesports.wording.why import Reasons


class CricketReasons(Reasons[CricketGame]):
    tiebreak_clause = ", with nobody out"
    tiebreak_sentence = "Nobody can be out, so a wicket or an appeal just scores nothing."

    def play(self, step: Step) -> Iterator[str]:
        rules, teams = self.game.rules, self.game.teams
        for event in step.events:
            if isinstance(event, Delivery):
                goes_on = not step.event(InningsEnded)
                yield from _delivery(teams[step.before.batting], event, goes_on)
            elif isinstance(event, Referred):
                appeal = is_appeal(rules.tables[event.table])
                yield CRICKET["appeal"] if appeal else "Another roll settles this ball."
            elif isinstance(event, LifeSpent):
                name = teams[step.before.mover].player(event.position)
                left = plural(event.left, "life", "lives") if event.left else "no lives"
                yield f"{CRICKET['life']} {name} has {left} left."
            elif isinstance(event, BowlerPicked):
                most = rules.overs_each
                limit = f", or more than {plural(most, 'over')} in all" if most else ""
                yield f"{CRICKET['over']} Nobody may bowl two overs in a row{limit}."

    def undecided(self, play: Play) -> Iterator[str]:
        now, team = self.game.position.situation, self.game.teams[self.game.position.mover]
        assert isinstance(now, Situation)
        if isinstance(play, CricketPlay) and (meaning := CRICKET.get(play.extra or play.how)):
            yield meaning
        bowler = now.actor is Actor.BOWLER and bowler_of(self.game.rules, now)
        who = f"the bowler, {team.player(bowler)}," if bowler else team.player(now.striker)
        yield f"The roll doesn't count yet, because {who} may spend a life or let it stand."
        yield CRICKET["life"]

    def innings_over(self) -> Iterator[str]:
        if self.game.book.innings[-1].all_out:
            lost = f"That makes {plural(self.game.rules.wickets, 'wicket')}."
            yield f"{lost} Batters bat in pairs, and only one is left, so the team is all out."
        else:
            yield "All the overs have been bowled, so the innings is over."

    def win(self, result: Result, winner: str, loser: str) -> str:
        if result.by != "wickets":
            return super().win(result, winner, loser)
        return (
            f"{winner} passed the score of {loser}, so the game stops at once. {winner} still had"
            f" {plural(result.amount or 0, 'wicket')} left, and that is the size of the win."
        )


def _delivery(team: Team, ball: Delivery, goes_on: bool) -> Iterator[str]:
    play = ball.play
    if play.extra:
        means = f"{CRICKET[play.extra]} {CRICKET['extra']} This ball gives {play.extras}."
        again = f"It isn't one of the over's {OVER_LENGTH}, so it is bowled again."
        yield means if play.legal else f"{means} {again}"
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
