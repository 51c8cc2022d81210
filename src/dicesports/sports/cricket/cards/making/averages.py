"""A club's averages as a set of cards: their headings, and assuming whatever they don't say."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from dicesports.cards.averages import Club, Member
from dicesports.cards.cells import BadCell, count, number
from dicesports.cards.columns import Assumed, Given, Meaning, TablePart, Vocabulary, in_words
from dicesports.cards.sets import CardSet, CardTeam
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps, part
from dicesports.sports.cricket.cards.charts import (
    BOWLED_AGAIN,
    BOWLERS_WICKETS,
    BYES,
    RUNS,
    WICKETS,
)
from dicesports.sports.cricket.cards.elevens import SIDE, USUAL_OVER
from dicesports.sports.cricket.cards.making import players
from dicesports.sports.cricket.cards.making.players import BALLS, TYPICAL, Record, runs_of
from dicesports.text import listed, plural, quoted

Figures = dict[str, float]

# What is assumed of club cricket where a table is silent.
_USUAL_AVERAGE, _OUT_IN_AN_INNINGS, _INNINGS_A_MATCH = 20, 0.85, 0.8
# A batter's strike rate is assumed to follow this power of their average, beside the club's.
_PACE_WITH_AVERAGE = 0.3
# Faster than this, the balls were counted in only some innings. A short record is allowed more.
_MOST_RUNS_A_BALL, _SLACK = 2.5, 30
# A bowler's balls in the opening, middle and last overs, for the two busiest and for the others.
_OPENING, _CHANGE = (0.55, 0.2, 0.25), (0.1, 0.72, 0.18)
_SHOWN = ("matches", "innings", "outs", "runs", "balls", "fours", "sixes", "stumpings")
_SHOWN_BOWLING = ("balls_bowled", "conceded", "wickets")
_EXTRAS = {"wide": "wides", "no-ball": "no-balls"}
_NOT_OUT = re.compile(
    r"(?i)not ?out|no|n\.?o\.?|n|false|\*|ret(ired|d)?\.?( (hurt|not out|n\.?o\.?))?"
)
_DID_NOT_BAT = re.compile(r"(?i)t?dnb|did not bat|absent.*")


def from_averages(club: Club) -> Steps[CardSet]:
    bowled = ("wickets", "conceded")
    if not any(_scored(each) or any(map(each.figures.get, bowled)) for each in club.members):
        raise DiceSportsError(f"The figures for {club.title} have no runs or wickets.")
    guess = _Guesses(club.members)
    squads: dict[str, list[Record]] = defaultdict(list)
    ids: Counter[tuple[str, str]] = Counter()
    for done, member in enumerate(club.members):
        yield 0.3 * done / len(club.members)
        key = re.sub(r"\W+", "-", member.name.casefold()).strip("-")[:100] or "player"
        ids[member.team, key] += 1
        number = ids[member.team, key]
        squads[member.team].append(guess.record(member, key if number == 1 else f"{key}#{number}"))
    for squad in squads.values():
        _give_places(squad)
        _give_phases(squad)
    notes = (*club.notes, *guess.notes(), *players.make_up_numbers(squads))
    teams = tuple(CardTeam(team, team, ()) for team in squads)
    bare = CardSet("", club.title, "cricket", club.season, teams, notes=notes)
    return (yield from part(players.with_cards(bare, squads), 0.3, 1))


def _scored(member: Member) -> float:
    return member.figures.get("runs") or member.figures.get("average") or 0


def _has_balls(counts: Figures) -> bool:
    """Whether the balls faced are given, and can be believed."""
    balls, runs = counts.get("balls", 0), counts.get("runs", 0)
    enough = runs <= min(_MOST_RUNS_A_BALL * balls + _SLACK, 6 * balls)
    return bool(balls) and enough and "runs" in counts and balls >= counts.get("outs", 0)


def _ratio(rows: Sequence[Figures], top: str, bottom: str, usual: float) -> float:
    """Over all the rows that have both."""
    both = [each for each in rows if top in each and each.get(bottom)]
    above, below = (sum(each[key] for each in both) for key in (top, bottom))
    return above / below if above else usual


class _Guesses:
    """Fills the gaps in each player's figures from the whole club's, and keeps a list of them."""

    def __init__(self, everyone: Sequence[Member]) -> None:
        rows = [each.figures for each in everyone]
        self.assumed: dict[str, list[str]] = defaultdict(list)
        usual = runs_of(TYPICAL)
        self.extras = {
            row: _ratio(rows, key, "balls_bowled", TYPICAL[row]) for row, key in _EXTRAS.items()
        }
        unfair = sum(self.extras.values())
        self.conceded = _ratio(rows, "conceded", "balls_bowled", usual + unfair)
        self.wickets = _ratio(
            rows, "wickets", "balls_bowled", sum(TYPICAL[row] for row in BOWLERS_WICKETS)
        )
        # A club's batters are taken to score as fast as its bowlers let their opponents.
        self.pace = _ratio(
            [*filter(_has_balls, rows)], "runs", "balls", max(self.conceded - unfair, 0.2)
        )
        self.average = _ratio(rows, "runs", "outs", _USUAL_AVERAGE)
        self.hitting = {key for key in ("fours", "sixes") if any(each.get(key) for each in rows)}
        turns = [each["runs"] / self.average for each in rows if each.get("runs")]
        self.usual_outs = max(round(sum(turns) / len(turns)), 1) if turns else 10

    def record(self, member: Member, player_id: str) -> Record:
        """Its place is 0 unless the table gives one."""
        counts = member.figures
        record = Record(player_id, member.name, place=counts.get("batting position", 0))
        record.figures.update(
            {k: int(counts[k]) for k in (*_SHOWN, *_SHOWN_BOWLING) if k in counts}
        )
        if "balls" in counts and not _has_balls(counts):
            del record.figures["balls"]
        record.batting |= self._batting(member)
        record.bowling |= self._bowling(member)
        return record

    def notes(self) -> list[str]:
        notes = []
        for what, names in self.assumed.items():
            who = listed(names) if len(names) <= 5 else plural(len(names), "player")
            notes.append(f"Assumed for {who}: {what}.")
        return [
            *notes,
            "Singles, twos and threes, the ways of being out, byes, and any boundaries, wides or"
            " no-balls that have no column are assumed to be in a typical club's proportions.",
            "A player with a short record is drawn towards the club's average for that place in the"
            " order, or for regular or occasional bowlers. Anyone with none has that average.",
        ]

    def _assume(self, member: Member, what: str, value: float) -> float:
        self.assumed[what].append(member.name)
        return value

    def _outs(self, member: Member) -> float:
        counts = member.figures
        if "outs" in counts:
            return counts["outs"]
        if "innings" in counts:
            what = f"out in {_OUT_IN_AN_INNINGS:.0%} of innings"
            return self._assume(member, what, counts["innings"] * _OUT_IN_AN_INNINGS)
        if "matches" in counts:
            share = _INNINGS_A_MATCH * _OUT_IN_AN_INNINGS
            return self._assume(member, f"out in {share:.0%} of matches", counts["matches"] * share)
        return self._assume(member, f"out {plural(self.usual_outs, 'time')}", self.usual_outs)

    def _batting(self, member: Member) -> Figures:
        counts = member.figures
        if not (_scored(member) or counts.get("outs") or _has_balls(counts)):
            return {}
        outs = self._outs(member)
        runs = counts.get("runs", counts.get("average", 0) * outs)
        if _has_balls(counts):
            balls = counts["balls"]
        else:
            average = (runs + self.average) / (outs + 1)
            pace = self.pace * (average / self.average) ** _PACE_WITH_AVERAGE
            why = "too few to believe, and so " if counts.get("balls") else ""
            what = (
                f"balls faced, {why}from a strike rate of {100 * self.pace:.0f} for an average"
                " batter, and more for a better one"
            )
            # Even a duck takes a ball or two.
            balls = self._assume(member, what, max(runs / pace, 2 * outs, 1))
        hits = {
            row: counts.get(key)
            for key, row in (("fours", "4 runs"), ("sixes", "6 runs"))
            if key in self.hitting
        }
        known = {row: count for row, count in hits.items() if count is not None}
        return _shots(balls, runs, known) | _ways_out(outs, WICKETS)

    def _bowling(self, member: Member) -> Figures:
        counts = member.figures
        balls, runs, wickets = (counts.get(key) for key in _SHOWN_BOWLING)
        if not (balls or runs or wickets):
            return {}
        if not balls:
            guessed = runs / self.conceded if runs else (wickets or 0) / self.wickets
            balls = self._assume(member, "balls bowled, from the runs or the wickets", guessed)
        if runs is None:
            what = f"{6 * self.conceded:.1f} runs an over conceded"
            runs = self._assume(member, what, balls * self.conceded)
        if wickets is None:
            what = f"a wicket every {1 / self.wickets:.0f} balls"
            wickets = self._assume(member, what, balls * self.wickets)
        extras = {row: counts.get(_EXTRAS[row], balls * self.extras[row]) for row in BOWLED_AGAIN}
        off_the_bat = max(runs - sum(extras.values()), 0)
        others = {row: balls * TYPICAL[row] for row in (*BYES, "run out")}
        return (
            _shots(balls, off_the_bat, {}) | _ways_out(wickets, BOWLERS_WICKETS) | extras | others
        )


def _shots(balls: float, runs: float, known: Figures) -> Figures:
    """The known boundaries, and the other runs made up as they typically are at this pace."""
    typical = players.scoring_at(TYPICAL, runs / balls)
    rest = {row: typical[row] for row in RUNS if row not in known}
    scale = max(runs - runs_of(known), 0) / (runs_of(rest) or 1)
    return {BALLS: balls, **known} | {row: scale * rate for row, rate in rest.items()}


def _ways_out(count: float, rows: Sequence[str]) -> Figures:
    return {row: count * TYPICAL[row] / sum(TYPICAL[each] for each in rows) for row in rows}


def _give_places(records: Sequence[Record]) -> None:
    """Without a column of positions, better batters go higher, and each place has equal innings."""
    outs = [sum(each.batting[row] for row in WICKETS) for each in records]
    runs = [runs_of(each.batting) for each in records]
    innings = [each.figures["innings"] or out for each, out in zip(records, outs, strict=True)]
    # A short record is drawn towards a modest average, and a lower one for those who seldom bat.
    modest, regular = 0.6 * sum(runs) / (sum(outs) or 1), max(innings) / 2 or 1
    merit = [
        (own + 3 * modest * min(batted / regular, 1)) / (out + 3)
        for own, out, batted in zip(runs, outs, innings, strict=True)
    ]
    places, total, above = min(len(records), SIDE), sum(outs) + len(outs), 0.0
    anyone_batted = any(merit)
    for at in sorted(range(len(records)), key=lambda at: (-merit[at], records[at].bowling[BALLS])):
        place = 0.5 + places * (above + (outs[at] + 1) / 2) / total
        if anyone_batted and not merit[at]:
            # A player who never batted is taken for a tail-ender.
            place = SIDE - 1
        records[at].place = min(max(records[at].place or place, 1), SIDE)
        above += outs[at] + 1


def _give_phases(records: Sequence[Record]) -> None:
    for rank, record in enumerate(sorted(records, key=lambda each: -each.bowling[BALLS])):
        shares = _OPENING if rank < 2 else _CHANGE
        record.phases = [record.bowling[BALLS] * share for share in shares]


def _balls_in_overs(cell: str) -> int | None:
    """10.4 overs are ten overs and four balls. A decimal such as 10.67 is a true fraction."""
    if (overs := number(cell)) is None:
        return None
    whole, tenths = divmod(round(overs * 10, 3), 10)
    if tenths in range(USUAL_OVER):
        return round(whole * USUAL_OVER + tenths)
    if abs(overs * USUAL_OVER - round(overs * USUAL_OVER)) > 0.07:
        raise BadCell(f"has {quoted(cell)}, but an over has {USUAL_OVER} balls.")
    return round(overs * USUAL_OVER)


def _place(cell: str) -> float | None:
    """A position may be a word, such as opener."""
    return number(cell) if re.fullmatch(r"\d\d?([.,]\d+)?", cell) else None


def _best_score(cell: str) -> int | None:
    """It may have a mark or the opponents after it."""
    return int(found[0]) if (found := re.match(r"\d{1,3}\b", cell)) else None


def _not_outs(cell: str) -> int | None:
    """The row of one innings may say yes or no."""
    words = {"*": 1, "y": 1, "yes": 1, "true": 1, "n": 0, "no": 0, "false": 0}
    return words[cell.casefold()] if cell.casefold() in words else count(cell)


def _batting(given: Given, _assumed: Assumed) -> Given:
    innings, outs, runs = given.get("innings"), given.get("times out"), given.get("runs scored")
    balls, fours, sixes = given.get("balls faced"), given.get("fours"), given.get("sixes")
    average, rate = given.get("batting average"), given.get("batting strike rate")
    if innings is not None and "not outs" in given:
        outs = innings - (given["not outs"] or 0)
        if outs < 0:
            raise DiceSportsError("There are more not outs than innings.")
    if innings is not None and (outs or 0) > innings:
        raise DiceSportsError("The batter is out more times than there are innings.")
    if innings == 0 and runs:
        raise DiceSportsError("There are runs, but no innings.")
    if runs is not None and (given.get("best score") or 0) > runs:
        raise DiceSportsError("The best score is more than all the runs.")
    if outs is None and average and runs:
        outs = min(max(round(runs / average), 1), innings or math.inf)
    if runs is None and average is not None and (times := outs or innings):
        runs = round(average * times)
    if runs is None and rate is not None and balls:
        runs = round(rate * balls / 100)
    if not balls and rate and runs:
        balls = round(100 * runs / rate)
    if runs is not None and 4 * (fours or 0) + 6 * (sixes or 0) > runs:
        raise DiceSportsError("The fours and sixes come to more than the runs.")
    found = {"innings": innings, "outs": outs, "runs": runs, "balls": balls}
    found |= {"fours": fours, "sixes": sixes, "batting position": given.get("batting position")}
    return found | {"average": average if runs is None else None}


def _balls_bowled(given: Given) -> float | None:
    overs, balls = given.get("overs"), given.get("balls bowled")
    # Beside whole overs, Balls may hold only those left over.
    if overs is not None and (balls or 0) < USUAL_OVER and overs % USUAL_OVER == 0:
        return overs + (balls or 0)
    return balls or overs


def _bowling(given: Given, _assumed: Assumed) -> Given:
    balls, runs, wickets = _balls_bowled(given), given.get("runs conceded"), given.get("wickets")
    average, rate = given.get("bowling average"), given.get("bowling strike rate")
    economy = given.get("economy")
    if wickets is None and average and runs:
        wickets = round(runs / average)
    if wickets is None and "wickets" in given and (balls or runs):
        wickets = 0
    if runs is None and average and wickets:
        runs = round(average * wickets)
    if not balls and rate and wickets:
        balls = round(rate * wickets)
    if not balls and economy and runs:
        balls = round(USUAL_OVER * runs / economy)
    if runs is None and economy is not None and balls:
        runs = round(economy * balls / USUAL_OVER)
    if balls is not None and (wickets or 0) > balls:
        raise DiceSportsError("There are more wickets than balls bowled.")
    if balls and (runs or 0) > 6 * (balls + USUAL_OVER):
        raise DiceSportsError("There are more than six runs conceded for every ball bowled.")
    if (wickets or 0) > (SIDE - 1) * (given.get("innings bowled") or math.inf):
        raise DiceSportsError(f"There are more than {SIDE - 1} wickets for every innings.")
    extras = {key: given.get(key) for key in ("wides", "no-balls")}
    return {"balls_bowled": balls, "conceded": runs, "wickets": wickets} | extras


def _agreements(given: Given) -> dict[str, bool | None]:
    def agrees(rate: str, top: float | None, bottom: float | None, scale: int = 1) -> bool | None:
        if not (top and bottom and (stated := given.get(rate))):
            return None
        return math.isclose(stated, scale * top / bottom, rel_tol=0.03, abs_tol=0.06)

    scored, conceded = given.get("runs scored"), given.get("runs conceded")
    balls, wickets, outs = _balls_bowled(given), given.get("wickets"), given.get("times out")
    if "not outs" in given:
        outs = (given.get("innings") or 0) - (given["not outs"] or 0)
    return {
        "batting average": agrees("batting average", scored, outs),
        "batting strike rate": agrees("batting strike rate", scored, given.get("balls faced"), 100),
        "bowling average": agrees("bowling average", conceded, wickets),
        "bowling strike rate": agrees("bowling strike rate", balls, wickets),
        "economy": agrees("economy", conceded, balls, USUAL_OVER),
        "overs": agrees("overs", balls, 1) if given.get("balls bowled") else None,
    }


def _one_game(given: Given, cells: Mapping[str, str]) -> None:
    """In such a row, Inns may say which innings of the match it was."""
    given["matches"], how = 1, cells.get("how out", "")
    given.pop("innings bowled", None)
    if "runs scored" not in given:
        return
    batted = given["runs scored"] is not None and not _DID_NOT_BAT.fullmatch(how)
    not_out = cells["runs scored"].endswith("*") or _NOT_OUT.fullmatch(how) or given.get("not outs")
    not_out = not_out or given.get("times out") == 0
    given.pop("times out", None)
    given |= {"innings": int(batted), "not outs": int(batted and bool(not_out))}


_INNINGS, _RUNS, _BALLS = "i in inn inns innings", "r run runs", "b ball balls"
_AVERAGE, _RATE = "avg ave av aver average", "sr s/r strikerate strrate srate"
_BATTING = {
    "innings": Meaning(f"{_INNINGS} inningsbatted"),
    "not outs": Meaning("no n/o nos notout notouts timesnotout", _not_outs, after=("innings",)),
    "times out": Meaning("outs out dismissed timesout"),
    "how out": Meaning("howout dismissal dismissaltype modeofdismissal out?", in_words),
    "runs scored": Meaning(f"{_RUNS} runsscored scored score runsmade aggregate agg"),
    "balls faced": Meaning(f"{_BALLS} bf ballfaced ballsfaced faced ballsreceived"),
    "fours": Meaning("4s fours 4"),
    "sixes": Meaning("6s sixes 6"),
    "batting average": Meaning(_AVERAGE, number, adds=False),
    "batting strike rate": Meaning(f"{_RATE} scoringrate", number, adds=False),
    "batting position": Meaning("pos position order", _place, adds=False),
    "best score": Meaning(
        "hs highscore highest highestscore highestrun topscore bestscore", _best_score, adds=False
    ),
    "milestones": Meaning("50 50s fifties 100 100s hundreds centuries ducks 0 0s mins", None),
}
_BOWLING = {
    "innings bowled": Meaning("i? in? inn? inns? innings?"),
    "overs": Meaning("o ov ovs ovrs over overs", _balls_in_overs),
    "balls bowled": Meaning(f"{_BALLS} deliveries"),
    "runs conceded": Meaning(
        f"{_RUNS} conceded runsgiven rc", after=("overs", "balls bowled", "economy")
    ),
    "wickets": Meaning("w wkt wkts wk wicket wickets wicketstaken"),
    "economy": Meaning(
        "econ eco ecn economy economyrate econrate er e/r rpo runsperover", number, adds=False
    ),
    "bowling average": Meaning(_AVERAGE, number, adds=False),
    "bowling strike rate": Meaning(_RATE, number, adds=False),
    "wides": Meaning("wd wds wide wides"),
    "no-balls": Meaning("nb nbs noball noballs"),
    "maidens": Meaning("m md mdn mdns mds maiden maidens", None, after=("overs", "balls bowled")),
    "best figures": Meaning("bb bbi bbm bbf bestbowling bestfigures highestwicket", None),
    "hauls": Meaning("4 5 10 3w 4w 5w 5wi 10w 5wickethaul 5wickethauls hattrick", None),
    "balls by kind": Meaning("dots dotballs 0s 4s? 6s? fours? sixes?", None),
}
_FIELDING = {
    "stumpings": Meaning("st stumping stumpings stumped stmp stumps wkstumpings"),
    "catches": Meaning("c ct catches caught dis dismissals runouts ro victims", None),
    "innings fielded": Meaning("inns? innings? md?", None),
}
_MATCHES = "m? mt mts mat mats match matches games gms played pld p apps appearances matchesplayed"

VOCABULARY = Vocabulary(
    {
        "": TablePart("", {"matches": Meaning(_MATCHES)}),
        "batting": TablePart(
            "bat batting batters batsmen",
            _BATTING,
            ("runs scored", "batting average"),
            _batting,
        ),
        "bowling": TablePart(
            "bowl bowling bowlers bowled conceded against",
            _BOWLING,
            ("wickets", "overs", "balls bowled"),
            _bowling,
        ),
        "fielding": TablePart("fielding fielders keeping wicketkeeping", _FIELDING),
    },
    _agreements,
    _one_game,
    guest_teams=("ICC", "World", "Asia", "Afr"),
    summaries=("matches", "best score", "batting average", "bowling average"),
)
