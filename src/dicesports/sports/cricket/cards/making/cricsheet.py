"""A set of cards from a season of Cricsheet's matches, added up ball by ball."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from dicesports import limits
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.cards.sources import EVERY_SEASON, Source, which_season
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, part
from dicesports.sports.cricket.cards import replay
from dicesports.sports.cricket.cards.charts import BOWLED_AGAIN, RUNS
from dicesports.sports.cricket.cards.elevens import SIDE, USUAL_OVER, phase_of
from dicesports.sports.cricket.cards.making import players
from dicesports.sports.cricket.cards.making.players import BALLS, Record
from dicesports.sports.cricket.engine.rules import MOST_OVERS
from dicesports.text import clean_name, listed, plural, printable, quoted, sentence, some_of

Json = Mapping[str, Any]
_USUAL_OVERS = {"T20": 20, "IT20": 20, "ODI": 50, "ODM": 50}
_UNLIMITED = ("Test", "MDM")
# Cricsheet's other ways of being out are not the bowler's, and go on a card as run out.
_ROWS = {"bowled": "bowled", "hit wicket": "bowled", "lbw": "lbw", "stumped": "stumped"}
_ROWS |= {"caught": "caught", "caught and bowled": "caught"}
# Keys that Cricsheet's JSON, YAML and CSV files have. A file that is cut off still has the first.
_MARK = re.compile(rb'"(data_version|balls_per_over|deliveries)"\s*:|\sdata_version:|\sinfo,team,')
_FILES_TRIED = 20
_NOT_OUT = ("retired hurt", "retired not out")
_EXTRAS = {"wides": "wide", "noballs": "no-ball", "byes": "bye", "legbyes": "leg bye"}
_MOST_RUNS = 1_000
_ROW_OF = {runs: row for row, runs in RUNS.items()}
# The place of a player who was never needed to bat: one who bowled, and one who didn't.
_UNSEEN_BOWLER, _UNSEEN_BATTER = 10, 7
CREDIT = (
    "Contains information from Cricsheet (cricsheet.org), which withholds Afghanistan's matches."
)
LICENCE = "ODC Attribution License (ODC-By) 1.0 (opendatacommons.org/licenses/by/1-0)"
_SMALL_SAMPLES = (
    "A player with few balls is drawn towards the average for that place in the order, or for"
    " regular or occasional bowlers."
)
# The most that the league's scoring may be lifted or lowered, and the matches played to find out.
_MOST_LIFT, _TRIAL_MATCHES = 0.2, 6_000
_RECORD = ("games", "won", "lost", "runs_for", "runs_against")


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


class Season(NamedTuple):
    name: str
    # The competition, if most of the matches belong to one.
    event: str
    format: Format
    files: list[str]
    # Sentences on what was left out.
    notes: list[str]


class Person(NamedTuple):
    id: str
    name: str


class Match:
    """One match's JSON. Damage in it raises Python's own errors, for `_reporting_damage`."""

    def __init__(self, found: Json) -> None:
        info = found["info"]
        ids, named = info.get("registry", {}).get("people", {}), info.get("players", {})
        self.person = cache(lambda n: Person(clean_name(str(ids.get(n, n))), clean_name(n)))
        first, second = info["teams"]
        self.sides = {clean_name(t): [*map(self.person, named.get(t, ()))] for t in (first, second)}
        self.innings = [each for each in found.get("innings", ()) if not each.get("super_over")]
        if len(self.sides) != 2 or any(e["team"] not in (first, second) for e in self.innings):
            raise ValueError
        self.batting = [clean_name(each["team"]) for each in self.innings]
        outcome = info.get("outcome", {})
        winner = outcome.get("winner") or outcome.get("eliminator") or outcome.get("bowl_out")
        self.winner = winner and clean_name(winner)
        self.decided = (winner or outcome.get("result") == "tie") and "method" not in outcome

    def is_full(self, overs: int) -> bool:
        """Whether it was played to a result, with neither innings shortened."""
        if not (self.decided and len(set(self.batting)) == len(self.batting) == 2):
            return False
        first, second = self.innings
        if "overs" in (target := second.get("target", {})):
            return bool(target["overs"] == overs)
        gone = sum(len(_wickets(ball)) for _, ball in _balls(first))
        gone += len(first.get("absent_hurt", ()))
        side = min(len(self.sides[self.batting[0]]) or SIDE, SIDE)
        return len(first.get("overs", ())) >= overs or gone >= side - 1


def _balls(innings: Json) -> Iterator[tuple[int, Json]]:
    """Each with the number of its over."""
    for over in innings.get("overs", ()):
        yield from ((_count(over["over"]), ball) for ball in over["deliveries"])


def _wickets(ball: Json) -> list[Json]:
    return [each for each in ball.get("wickets", ()) if each["kind"] not in _NOT_OUT]


def _count(value: object) -> int:
    if type(value) is not int or not 0 <= value <= _MOST_RUNS:
        raise ValueError
    return value


class Totals:
    def __init__(self, overs: int) -> None:
        self.overs = overs
        self.players: dict[str, dict[str, Record]] = defaultdict(dict)
        self.teams: dict[str, Counter[str]] = defaultdict(Counter)
        # How often each team batted first against each other.
        self.fixtures: Counter[tuple[str, ...]] = Counter()
        # For each team, its matches: the ids of those who batted, in order, and of the others.
        self.orders: dict[str, list[tuple[list[str], list[str]]]] = defaultdict(list)

    def add(self, match: Match) -> None:
        took_part = {team: dict.fromkeys(people) for team, people in match.sides.items()}
        batted: dict[str, dict[Person, None]] = {team: {} for team in match.sides}
        for team, innings in zip(match.batting, match.innings, strict=True):
            (other,) = match.sides.keys() - {team}
            runs = sum(map(_count, innings.get("penalty_runs", {}).values()))
            for over, ball in _balls(innings):
                runs += _count(ball["runs"]["total"])
                out = (each["player_out"] for each in _wickets(ball))
                for name in (ball["batter"], ball["non_striker"], *out):
                    batted[team][match.person(name)] = None
                took_part[other][match.person(ball["bowler"])] = None
                self._add_ball(match, team, other, phase_of(over, self.overs), ball)
            self.teams[team]["runs_for"] += runs
            self.teams[other]["runs_against"] += runs
        for team, people in took_part.items():
            for person in people | batted[team]:
                figures = self.record(team, person).figures
                figures.update(matches=1, innings=int(person in batted[team]))
            waiting = [each.id for each in people if each not in batted[team]]
            self.orders[team].append(([each.id for each in batted[team]], waiting))
            lost = match.winner not in (None, team)
            self.teams[team].update(games=1, won=int(match.winner == team), lost=int(lost))
        if len(match.batting) == 2:
            self.fixtures[tuple(match.batting)] += 1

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

    def _add_ball(self, match: Match, team: str, other: str, phase: int, ball: Json) -> None:
        batter = self.record(team, match.person(ball["batter"]))
        bowler = self.record(other, match.person(ball["bowler"]))
        runs, given = _count(ball["runs"]["batter"]), ball.get("extras", {})
        extras = {row: _count(given[key]) for key, row in _EXTRAS.items() if key in given}
        fair = extras.keys().isdisjoint(BOWLED_AGAIN)
        batter.figures["balls"] += "wide" not in extras
        batter.figures["runs"] += runs
        if runs in (4, 6) and not ball["runs"].get("non_boundary"):
            batter.figures["fours" if runs == 4 else "sixes"] += 1
        bowler.figures["balls_bowled"] += fair
        bowler.figures["conceded"] += runs + extras.get("wide", 0) + extras.get("no-ball", 0)
        bowler.phases[phase] += fair
        for row in [BALLS] * fair + _rows_for(runs):
            batter.batting[row] += 1
            bowler.bowling[row] += 1
        # An extra on a card is always one run, so five wides count as five of them.
        for row, count in extras.items():
            bowler.bowling[row] += count
        for wicket in _wickets(ball):
            how = _ROWS.get(wicket["kind"], "run out")
            out = self.record(team, match.person(wicket["player_out"]))
            out.figures["outs"] += 1
            out.batting[how] += 1
            bowler.bowling[how] += 1
            bowler.figures["wickets"] += how != "run out"
            fielders = (each["name"] for each in wicket.get("fielders", ()) if "name" in each)
            for fielder in map(match.person, fielders):
                if how == "stumped" and fielder in match.sides[other]:
                    self.record(other, fielder).figures["stumpings"] += 1


def _rows_for(runs: int) -> list[str]:
    """Five runs count as a four and a single, since no card has a row for them."""
    rows = []
    while runs:
        scored = runs if runs in _ROW_OF else 6 if runs > 6 else 4
        rows.append(_ROW_OF[scored])
        runs -= scored
    return rows


def has_matches(source: Source) -> bool:
    """Whether it looks like one of Cricsheet's downloads, in any of its formats."""
    others = [*source.ending(".yaml", "_info.csv"), *source.files[: len(source.files) == 1]]
    some = [*source.ending(".json"), *others][:_FILES_TRIED]
    return any(_MARK.search(source.read(file).replace(b"\0", b"")) for file in some)


def import_matches(source: Source, wanted: str) -> Steps[CardSet]:
    season = yield from part(_choose_season(source, wanted), 0, 0.15)
    # Cards are made from every match, and a replay is compared with the full-length ones only.
    every, full = Totals(season.format.overs), Totals(season.format.overs)
    # The files are read a second time, so that a large download is never in memory at once.
    for done, file in enumerate(season.files):
        yield 0.15 + 0.35 * done / len(season.files)
        found = source.json(file)
        with _reporting_damage(source, file):
            every.add(match := Match(found))
            if match.is_full(season.format.overs):
                full.add(match)
    squads = every.squads()
    if not any(each.figures["balls"] for squad in squads.values() for each in squad):
        raise DiceSportsError(f"No ball was bowled in the matches of {source.name}.")
    notes = [f"The cards use every ball of {_matches(len(season.files))}, but no super over."]
    if short := len(season.files) - full.fixtures.total():
        which = plural(short, "match that was", "matches that were")
        notes.append(f"A replay leaves out the {which} shortened or had no result.")
    notes += [*season.notes, *players.make_up_numbers(squads), _SMALL_SAMPLES]
    teams = []
    for team, squad in squads.items():
        yield 0.5
        _note_playing_time(squad, full, team)
        record, replayed = ({key: of.teams[team][key] for key in _RECORD} for of in (every, full))
        teams.append(CardTeam(team, team, (), record, details={"replayed": replayed}))

    event = " ".join(printable(season.event).split()) or sentence(f"{season.format} matches")
    title = f"{event[: limits.NAME - 21]} {season.name[:20]}".strip()
    fixtures = [[*pair, count] for pair, count in sorted(full.fixtures.items())]
    details = season.format._asdict() | {"fixtures": fixtures}
    bare = CardSet("", title, "cricket", season.name, tuple(teams), CREDIT, LICENCE, (), details)
    lift, card_set = 1.0, (yield from part(players.with_cards(bare, squads), 0.5, 0.6))
    real = sum(each["runs_for"] for each in full.teams.values())
    # The lift is corrected twice. The numbers are where each round begins on the progress bar.
    for start in (0.6, 0.8) if real else ():
        trial = replay.league_runs(card_set, _TRIAL_MATCHES)
        lift *= real / (yield from part(trial, start, start + 0.1))
        lift = round(min(max(lift, 1 - _MOST_LIFT), 1 + _MOST_LIFT), 3)
        card_set = yield from part(players.with_cards(bare, squads, lift), start + 0.1, start + 0.2)
    if lift != 1:
        moved = f"{'raised' if lift > 1 else 'lowered'} by {abs(lift - 1):.1%}"
        notes.append(f"Everybody's runs are {moved}, so that a replay scores as the league did.")
    return replace(card_set, notes=tuple(notes), details={**card_set.details, "lift": lift})


def _note_playing_time(squad: Sequence[Record], full: Totals, team: str) -> None:
    """Keep what a replay needs of the full matches: who batted where, and who bowled when."""
    usual = {each.id: each.place for each in squad}
    places: Counter[tuple[str, int]] = Counter()
    for batted, waiting in full.orders[team]:
        # Where substitutes made twelve, the last in the order would not have batted.
        order = dict.fromkeys((*batted, *sorted(waiting, key=usual.__getitem__), *usual))
        places.update(zip(order, range(SIDE), strict=False))
    for each in squad:
        own = [places[each.id, place] for place in range(SIDE)]
        real = full.players[team].get(each.id)
        if any(own):
            each.details["places"] = own
        if real and any(real.phases):
            each.details["phases"] = [int(balls) for balls in real.phases]
        figures = {key: real.figures[key] if real else 0 for key in replay.PLAYERS_FIGURES}
        if changed := {key: n for key, n in figures.items() if n != each.figures[key]}:
            each.details["replayed"] = changed


def _choose_season(source: Source, wanted: str) -> Steps[Season]:
    headings, notes = yield from _headings(source)
    limited = {file: each for file, each in headings.items() if each.format}
    if not headings:
        raise DiceSportsError(
            f"{source.name} has no matches in JSON. Download Cricsheet's JSON, not its YAML or CSV."
        )
    if not limited:
        raise DiceSportsError(
            f"{source.name} has only Tests or other matches with no limit on overs. Cards are made"
            " from limited-overs matches, such as T20s, one-day matches or the Hundred."
        )
    if tests := len(headings) - len(limited):
        notes.append(f"Left out: {_matches(tests)} with no limit on overs, such as Tests.")
    seasons = _seasons(source, limited, wanted.strip())
    chosen = {file: each for file, each in limited.items() if each.season in seasons}
    (form, _), *others = Counter(each.format for each in chosen.values()).most_common()
    assert form
    if others:
        kinds = listed(_matches(count, f"{other} ") for other, count in others)
        notes.append(f"A set holds one kind of cricket, here {form}. Left out: {kinds}.")
    files = [file for file, each in chosen.items() if each.format == form]
    event, count = Counter(chosen[file].event for file in files).most_common(1)[0]
    name = " to ".join(dict.fromkeys((seasons[0], seasons[-1])))
    return Season(printable(name), event if 2 * count > len(files) else "", form, files, notes)


def _headings(source: Source) -> Steps[tuple[dict[str, Heading], list[str]]]:
    headings, seen, others, copies = {}, set(), [], 0
    # A file that is given by itself may have any name.
    alone = len(source.files) == 1 and not source.ending(".yaml", ".csv")
    for done, file in enumerate(files := source.files if alone else source.ending(".json")):
        yield done / len(files)
        found = source.json(file)
        if not (isinstance(found, dict) and isinstance(found.get("info"), dict)):
            others.append(quoted(file))
        elif (mark := sha256(source.read(file)).digest()) in seen:
            copies += 1
        else:
            seen.add(mark)
            with _reporting_damage(source, file):
                headings[file] = _heading(found["info"])
    notes = []
    if others:
        notes.append(f"Left out, as not Cricsheet's matches: {some_of(others, most=3)}.")
    if copies:
        notes.append(f"Left out: {plural(copies, 'second copy', 'second copies')} of a match.")
    return headings, notes


def _heading(info: Json) -> Heading:
    year = str(next(iter(info.get("dates", ())), ""))[:4]
    event = info.get("event", {})
    named = event.get("name", "") if isinstance(event, dict) else event
    return Heading(str(info.get("season", year)), year, str(named), _format(info))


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


def _seasons(source: Source, headings: Mapping[str, Heading], wanted: str) -> list[str]:
    """A year also finds a season such as 2022/23, if no other has matches in that year."""
    every = sorted({each.season for each in headings.values()})
    if wanted.casefold() == EVERY_SEASON or (not wanted and len(every) == 1):
        return every
    spelt = re.sub(r"^(\d{4}) ?[-–/] ?(?:\d\d)?(\d\d)$", r"\1/\2", wanted)
    in_year = sorted({each.season for each in headings.values() if each.year == wanted})
    begun = [each for each in every if wanted and each.partition("/")[0] == wanted]
    fitting = [spelt] if spelt in every else in_year or begun
    if len(fitting) == 1:
        return fitting
    fault = f"{len(fitting or every)} seasons" + (f" in {wanted}" if wanted else "")
    if wanted and not fitting:
        fault = f"no season {quoted(wanted)}"
    raise which_season(source.name, fault, fitting or every)


def _matches(count: int, kind: str = "") -> str:
    return plural(count, f"{kind}match", f"{kind}matches")


@contextmanager
def _reporting_damage(source: Source, file: str) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        lacks = f" It lacks {quoted(error.args[0])}." if isinstance(error, KeyError) else ""
        raise DiceSportsError(
            f"{source.place(file)} is not a match as Cricsheet writes one.{lacks}"
            " Download it again, or take it out."
        ) from None
    except DiceSportsError as error:
        raise DiceSportsError(f"{source.place(file)}: {error}") from None
