"""Reading one of Cricsheet's matches, in its JSON format."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from dicesports.sports.cricket.cards.elevens import SIDE, USUAL_OVER
from dicesports.sports.cricket.engine.rules import MOST_OVERS
from dicesports.text import clean_name

Json = Mapping[str, Any]
_USUAL_OVERS = {"T20": 20, "IT20": 20, "ODI": 50, "ODM": 50}
_UNLIMITED = ("Test", "MDM")
# Cricsheet's other ways of being out are not the bowler's, and go on a card as run out.
_ROWS = {"bowled": "bowled", "hit wicket": "bowled", "lbw": "lbw", "stumped": "stumped"}
_ROWS |= {"caught": "caught", "caught and bowled": "caught"}
_NOT_OUT = ("retired hurt", "retired not out")
_EXTRAS = {"wides": "wide", "noballs": "no-ball", "byes": "bye", "legbyes": "leg bye"}
_MOST_RUNS = 1_000


class Format(NamedTuple):
    overs: int
    balls: int
    gender: str

    def __str__(self) -> str:
        whose = {"male": "men's ", "female": "women's "}.get(self.gender, "")
        usual = self.balls == USUAL_OVER
        return f"{whose}{self.overs}-over" if usual else f"{whose}{self.overs * self.balls}-ball"


class Heading(NamedTuple):
    season: str
    year: str
    event: str
    # None for a match with no limit on overs.
    format: Format | None


class Person(NamedTuple):
    id: str
    name: str


class Ball(NamedTuple):
    over: int
    batter: Person
    partner: Person
    bowler: Person
    runs: int
    boundary: bool
    total: int
    # The runs of each kind of extra, by the name of its row on a card.
    extras: dict[str, int]
    # Who was out, the row that says how, and the fielders.
    wickets: list[tuple[Person, str, list[Person]]]

    @property
    def fair(self) -> bool:
        return "wide" not in self.extras and "no-ball" not in self.extras


class Innings(NamedTuple):
    team: str
    balls: list[Ball]
    runs: int


class Match(NamedTuple):
    players: dict[str, list[Person]]
    # Super overs are left out.
    innings: list[Innings]
    winner: str | None
    # Whether it was played to a result, with neither innings shortened.
    full: bool


def is_match(found: object) -> bool:
    return isinstance(found, dict) and isinstance(found.get("info"), dict)


def heading(found: Json) -> Heading:
    """Damage makes this and `read` raise LookupError, TypeError, ValueError or AttributeError."""
    info = found["info"]
    year = str(next(iter(info.get("dates", ())), ""))[:4]
    event = info.get("event", {})
    named = event.get("name", "") if isinstance(event, dict) else event
    return Heading(str(info.get("season", year)), year, str(named), _format(info))


def read(found: Json, form: Format) -> Match:
    info = found["info"]
    ids = info.get("registry", {}).get("people", {})
    people: dict[str, Person] = {}

    def person(name: str) -> Person:
        if name not in people:
            people[name] = Person(clean_name(str(ids.get(name, name))), clean_name(name))
        return people[name]

    first, second = info["teams"]
    if clean_name(first) == clean_name(second):
        raise ValueError
    listed = info.get("players", {})
    players = {clean_name(team): [*map(person, listed.get(team, ()))] for team in (first, second)}
    played = [each for each in found.get("innings", ()) if not each.get("super_over")]
    innings = []
    for each in played:
        if each["team"] not in (first, second):
            raise ValueError
        balls = list(_balls(each, person))
        penalties = sum(map(_count, each.get("penalty_runs", {}).values()))
        runs = penalties + sum(ball.total for ball in balls)
        innings.append(Innings(clean_name(each["team"]), balls, runs))
    outcome = info.get("outcome", {})
    winner = outcome.get("winner") or outcome.get("eliminator") or outcome.get("bowl_out")
    decided = (winner or outcome.get("result") == "tie") and "method" not in outcome
    both = len({each.team for each in innings}) == len(innings) == 2
    full = bool(decided and both and _unshortened(played, innings[0], players, form))
    return Match(players, innings, winner and clean_name(winner), full)


def _format(info: Json) -> Format | None:
    kind = info.get("match_type")
    usual = _USUAL_OVERS.get(kind or "")
    overs = info.get("overs", usual)
    if kind in _UNLIMITED or overs is None:
        return None
    balls = _count(info.get("balls_per_over", USUAL_OVER))
    if not (1 <= _count(overs) <= MOST_OVERS and 4 <= balls <= 10):
        raise ValueError
    return Format(min(overs, 20) if usual == 20 else overs, balls, str(info.get("gender", "")))


def _unshortened(
    played: list[Json], first: Innings, players: Mapping[str, list[Person]], form: Format
) -> bool:
    if "overs" in (target := played[1].get("target", {})):
        return bool(target["overs"] == form.overs)
    gone = sum(len(ball.wickets) for ball in first.balls) + len(played[0].get("absent_hurt", ()))
    side = min(len(players[first.team]) or SIDE, SIDE)
    return len(played[0].get("overs", ())) >= form.overs or gone >= side - 1


def _balls(innings: Json, person: Any) -> Iterator[Ball]:
    for over in innings.get("overs", ()):
        for each in over["deliveries"]:
            runs, extras = each["runs"], each.get("extras", {})
            wickets = [
                (
                    person(wicket["player_out"]),
                    _ROWS.get(wicket["kind"], "run out"),
                    [person(one["name"]) for one in wicket.get("fielders", ()) if "name" in one],
                )
                for wicket in each.get("wickets", ())
                if wicket["kind"] not in _NOT_OUT
            ]
            yield Ball(
                _count(over["over"]),
                person(each["batter"]),
                person(each["non_striker"]),
                person(each["bowler"]),
                _count(runs["batter"]),
                not runs.get("non_boundary"),
                _count(runs["total"]),
                {row: _count(extras[key]) for key, row in _EXTRAS.items() if key in extras},
                wickets,
            )


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value <= _MOST_RUNS:
        raise ValueError
    return value
