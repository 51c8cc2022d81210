"""Adding up a season's matches, ball by ball, into its players' and teams' totals."""

from collections import Counter, defaultdict

from dicesports.sports.cricket.cards.charts import RUNS
from dicesports.sports.cricket.cards.elevens import SIDE, phase_of
from dicesports.sports.cricket.cards.making.matches import Ball, Match, Person
from dicesports.sports.cricket.cards.making.rates import BALLS
from dicesports.sports.cricket.cards.making.squads import Record

_ROW_OF = {runs: row for row, runs in RUNS.items()}
# The place of a player who was never needed to bat: one who bowled, and one who didn't.
_UNSEEN_BOWLER, _UNSEEN_BATTER = 10, 7


class Totals:
    def __init__(self, overs: int) -> None:
        self.overs = overs
        self.players: dict[str, dict[str, Record]] = defaultdict(dict)
        self.teams: dict[str, Counter[str]] = defaultdict(Counter)
        # How often each team batted first against each other.
        self.fixtures: Counter[tuple[str, str]] = Counter()
        # For each team, its matches: the ids of those who batted, in order, and of the others.
        self.orders: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)

    def add(self, match: Match) -> None:
        took_part = {team: dict.fromkeys(people) for team, people in match.players.items()}
        batted: dict[str, dict[Person, None]] = {team: {} for team in match.players}
        for team, balls, runs in match.innings:
            (other,) = match.players.keys() - {team}
            self.teams[team]["runs_for"] += runs
            self.teams[other]["runs_against"] += runs
            for ball in balls:
                batted[team] |= {ball.batter: None, ball.partner: None}
                batted[team] |= {out: None for out, _, _ in ball.wickets}
                took_part[other][ball.bowler] = None
                self._batting(team, ball)
                self._bowling(other, ball, match.players[other])
        for team, people in took_part.items():
            for person in people | batted[team]:
                figures = self.record(team, person).figures
                figures.update(matches=1, innings=int(person in batted[team]))
            waiting = [each.id for each in people if each not in batted[team]]
            self.orders[team].append(([each.id for each in batted[team]], waiting))
            lost = match.winner not in (None, team)
            self.teams[team].update(games=1, won=int(match.winner == team), lost=int(lost))
        if len(match.innings) == 2:
            self.fixtures[match.innings[0].team, match.innings[1].team] += 1

    def record(self, team: str, person: Person) -> Record:
        squad = self.players[team]
        return squad.get(person.id) or squad.setdefault(person.id, Record(*person))

    def squads(self) -> dict[str, list[Record]]:
        """Each team's players, with their usual places in the order."""
        for team, squad in self.players.items():
            places = defaultdict(list)
            for batted, _ in self.orders[team]:
                for place, batter in enumerate(batted, 1):
                    places[batter].append(min(place, SIDE))
            for each in squad.values():
                unseen = _UNSEEN_BOWLER if each.bowling[BALLS] else _UNSEEN_BATTER
                own = places[each.id] or [unseen]
                each.place = sum(own) / len(own)
        return {team: list(squad.values()) for team, squad in sorted(self.players.items())}

    def _batting(self, team: str, ball: Ball) -> None:
        batter = self.record(team, ball.batter)
        batter.figures["balls"] += "wide" not in ball.extras
        batter.figures["runs"] += ball.runs
        if ball.boundary and ball.runs in (4, 6):
            batter.figures["fours" if ball.runs == 4 else "sixes"] += 1
        _tally(batter.batting, ball)
        for person, how, _ in ball.wickets:
            out = self.record(team, person)
            out.figures["outs"] += 1
            out.batting[how] += 1

    def _bowling(self, team: str, ball: Ball, side: list[Person]) -> None:
        bowler = self.record(team, ball.bowler)
        bowler.figures["balls_bowled"] += ball.fair
        unfair = ball.extras.get("wide", 0) + ball.extras.get("no-ball", 0)
        bowler.figures["conceded"] += ball.runs + unfair
        bowler.phases[phase_of(ball.over, self.overs)] += ball.fair
        _tally(bowler.bowling, ball)
        # An extra on a card is always one run, so five wides count as five of them.
        for row, runs in ball.extras.items():
            bowler.bowling[row] += runs
        for _, how, fielders in ball.wickets:
            bowler.bowling[how] += 1
            bowler.figures["wickets"] += how != "run out"
            for keeper in fielders if how == "stumped" else ():
                if keeper in side:
                    self.record(team, keeper).figures["stumpings"] += 1


def _tally(tally: dict[str, float], ball: Ball) -> None:
    """Five runs count as a four and a single, since no card has a row for them."""
    tally[BALLS] += ball.fair
    left = ball.runs
    while left:
        runs = left if left in _ROW_OF else 6 if left > 6 else 4
        tally[_ROW_OF[runs]] += 1
        left -= runs
