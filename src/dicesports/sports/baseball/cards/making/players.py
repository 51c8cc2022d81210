"""A league's cards, from how each player's turns at bat go.

A small sample is drawn towards players of the same kind.

Part of every turn is settled on the pitcher's card. So a batter's own rows hold what is left of the
batter's rates once an average pitcher's card has given its part, and the other way about.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicesports.analysis.arrays import Floats, Ints
from dicesports.cards.charts import WAYS, card_of
from dicesports.cards.sets import BATTING, Player
from dicesports.jobs import Steps
from dicesports.sports.baseball.analysis.base_out import base_out_table, mean_runs
from dicesports.sports.baseball.cards import charts
from dicesports.sports.baseball.cards.batch import CAUGHT, STOLEN, can_steal, chances, plays_in
from dicesports.sports.baseball.cards.charts import STEAL_NUMBERS, steal_chance
from dicesports.sports.baseball.cards.making.records import League, Record
from dicesports.sports.baseball.cards.rules import without_teams

# The ways that a turn can go. `GROUNDER` is a double play when there is a runner to force.
HOMER, TRIPLE, DOUBLE, SINGLE, WALK, HIT_BATTER, ERROR, STRIKEOUT, GROUNDER, OUT = range(10)
HITS = slice(HOMER, SINGLE + 1)
# The major leagues in 2024, for whatever a source doesn't count at all.
USUAL = np.array([0.030, 0.004, 0.043, 0.142, 0.082, 0.011, 0.007, 0.226, 0.095, 0.360])
# A player with no turns is given this many of an average player's. Fewer are added to more turns,
# and none once the player has the league's `enough`.
ADDED = 70
# The share of turns on which a double play is possible.
_FORCE = 0.19
# The shares of all errors that put a batter on base, and of double plays that are grounded into.
_REACHING, _GROUNDED = 0.55, 0.75
# The share of a batter's double plays, beyond the usual, that is put down to who was on base.
_NOT_THE_BATTERS = 0.6
# The share of a pitcher's extra earned runs, and of those saved, that goes to doubles. The rest
# goes to double plays. A card has more room to add either than to take it away.
_MORE_DOUBLES, _FEWER_DOUBLES = 0.75, 0.2
# About the runs that an error costs.
_AN_ERROR = 1.1
# About the earned runs that each way costs beside a plain out.
_EARNED = np.array([1.55, 1.2, 0.96, 0.68, 0.54, 0.54, 0, 0, -0.08, 0])
# The throws that usually send a turn to the pitcher's card, and the fewest that ever do.
TO_PITCHER, FEWEST_TO_PITCHER = 90, 42
# How much of each way comes from an average pitcher's card.
_PITCHERS_PART = np.array([0.42, 0, 0.4, 0.4, 0.5, 0.4, 1, 0.5, 0.5, 0])
# Rows are rounded as running totals within each group, so that their errors don't add up.
_GROUPS = (slice(HOMER, ERROR + 1), slice(STRIKEOUT, STRIKEOUT + 1), slice(GROUNDER, GROUNDER + 1))
_EXTRA_BASES = slice(HOMER, DOUBLE + 1)
# The half-innings that a team bats in a game, with extra innings and unplayed ninths.
_INNINGS_A_GAME = 9.05
# How boldly runners go, from 0 to 1, where there is no league total to fit it to.
_USUAL_RUNNING = 0.5
# Steals succeeded about this often in the years before failures were always counted. A club's are
# taken to do as well as today's major leaguers.
_OLD_SUCCESS, _CLUB_SUCCESS = 0.57, 0.78
# The innings of a usual start and a usual relief outing, which divide those of a pitcher with both.
_START, _RELIEF = 6.0, 1.7
# The figures that cards are made from, but that nothing shows.
_UNSHOWN = ("double_plays", "hit_batters", "runs_allowed", "sacrifices", "runs")


class Rates(NamedTuple):
    turns: Floats
    # By [player, way]. Each row adds up to 1.
    shares: Floats

    @property
    def mean(self) -> Floats:
        return mean(self.shares, self.turns)


def mean(rows: Floats | Ints, turns: Floats) -> Floats:
    return np.asarray(np.average(rows, axis=0, weights=turns + 1e-9))


def batting_rates(league: League, batters: list[Record]) -> Rates:
    turns = _column(batters, "plate_appearances", 0)
    counts = np.full((len(batters), len(USUAL)), np.nan)
    named = {HOMER: "home_runs", TRIPLE: "triples", DOUBLE: "doubles", WALK: "walks"}
    named |= {HIT_BATTER: "hit_by_pitch", STRIKEOUT: "strikeouts", GROUNDER: "double_plays"}
    for way, figure in named.items():
        counts[:, way] = _column(batters, figure)
    counts[:, GROUNDER] /= _FORCE
    if (known := ~np.isnan(counts[:, GROUNDER])).any():
        counts[known, GROUNDER] -= (
            _NOT_THE_BATTERS * _beyond_usual(counts[:, GROUNDER], turns)[known]
        )
    _split_hits(counts, _column(batters, "hits"), USUAL)

    usual, all_turns = USUAL.copy(), max(turns.sum(), 1)
    faced = sum(each["batters_faced"] for each in league.records if "struck_out" in each.figures)
    if faced and league.closed:
        usual[STRIKEOUT] = sum(each["struck_out"] for each in league.records) / faced
    if league.errors:
        usual[ERROR] = _REACHING * league.errors / all_turns
    if league.double_plays:
        usual[GROUNDER] = _GROUNDED * league.double_plays / _FORCE / all_turns
    # Pitchers bat far worse than others, so their small samples are drawn towards each other's.
    kinds = [each.is_pitcher and league.closed for each in batters]
    return Rates(turns, _smoothed(batters, counts, turns, usual, kinds, league.enough[0]))


def pitching_rates(league: League, pitchers: list[Record], batting: Floats) -> Rates:
    """`batting` is the league's average. It gives whatever a pitcher's figures don't."""
    turns = _column(pitchers, "batters_faced", 0)
    counts = np.full((len(pitchers), len(USUAL)), np.nan)
    named = {HOMER: "home_runs_allowed", WALK: "walks_allowed"}
    for way, figure in (named | {HIT_BATTER: "hit_batters", STRIKEOUT: "struck_out"}).items():
        counts[:, way] = _column(pitchers, figure)
    _split_hits(counts, _column(pitchers, "hits_allowed"), batting)
    earned = _column(pitchers, "earned_runs")
    # Nobody counts a pitcher's doubles, double plays or errors behind them, so those are judged by
    # the pitcher's own runs. Hits, home runs, walks and strikeouts stay as they were.
    unearned = _beyond_usual(_column(pitchers, "runs_allowed") - earned, turns)
    counts[:, ERROR] = batting[ERROR] * turns + unearned / _AN_ERROR
    over = _beyond_usual(earned - np.nan_to_num(counts) @ _EARNED, turns)
    by_doubles = over * np.where(over > 0, _MORE_DOUBLES, _FEWER_DOUBLES)
    counts[:, GROUNDER] = batting[GROUNDER] * turns + (over - by_doubles) / _EARNED[GROUNDER]
    doubles = by_doubles / (_EARNED[DOUBLE] - _EARNED[SINGLE])
    doubles = np.clip(doubles, -counts[:, DOUBLE], counts[:, SINGLE])
    counts[:, DOUBLE] += doubles
    counts[:, SINGLE] -= doubles
    kinds = [each.is_pitcher for each in pitchers]
    return Rates(turns, _smoothed(pitchers, counts, turns, batting, kinds, league.enough[1]))


def _beyond_usual(counts: Floats, turns: Floats) -> Floats:
    """Each player's, less the league's for as many turns. It is 0 where they aren't known."""
    known = ~np.isnan(counts)
    return np.where(known, counts - turns * np.nansum(counts) / max(turns[known].sum(), 1), 0)


def _column(records: Sequence[Record], figure: str, missing: float = np.nan) -> Floats:
    return np.array([each.figures.get(figure, missing) for each in records], float)


def _split_hits(counts: Floats, hits: Floats, usual: Floats) -> None:
    """Share the hits of no known kind among the kinds that weren't counted, singles included."""
    kinds = counts[:, HITS]
    unknown = np.isnan(kinds) * (usual[HITS] + 1e-9)
    left = np.maximum(hits - np.nansum(kinds, axis=1), 0)
    guessed = left[:, None] * unknown / unknown.sum(axis=1, keepdims=True)
    counts[:, HITS] = np.where(np.isnan(kinds), guessed, kinds)


def _smoothed(
    records: Sequence[Record],
    counts: Floats,
    turns: Floats,
    usual: Floats,
    kinds: Sequence[bool],
    enough: float,
) -> Floats:
    """Shares from counts, in which NaN is a figure that wasn't kept."""
    seen = ~np.isnan(counts) * turns[:, None]
    # A figure that few players have was kept in few of their games.
    seen[:, seen.sum(axis=0) < turns.sum() / 2] = 0
    counts = np.where(seen, np.nan_to_num(counts), 0)

    def pooled(among: Sequence[int] | Floats, prior: Floats, weight: float) -> Floats:
        rows = np.asarray(among, np.intp)
        return np.asarray((counts[rows].sum(0) + weight * prior) / (seen[rows].sum(0) + weight))

    league = pooled(range(len(records)), usual, ADDED)
    stints = defaultdict(list)
    for at, record in enumerate(records):
        stints[record.id].append(at)
    groups = defaultdict(list)
    # A player's group is those of the same kind whose seasons were also short, or also long.
    keys = [
        (kind, turns[stints[each.id]].sum() < enough)
        for each, kind in zip(records, kinds, strict=True)
    ]
    for at, key in enumerate(keys):
        groups[key].append(at)
    averages = {key: pooled(rows, league, ADDED) for key, rows in groups.items()}

    shares = np.empty_like(counts)
    for at, record in enumerate(records):
        prior = averages[keys[at]]
        if elsewhere := [other for other in stints[record.id] if other != at]:
            prior = pooled(elsewhere, prior, ADDED)
        shares[at] = pooled([at], prior, max(ADDED * (1 - turns[at] / enough), 1e-6))
    return _adding_to_one(shares)


def _adding_to_one(shares: Floats) -> Floats:
    """With plain outs taking what is left. Some turns are always outs."""
    shares = np.maximum(shares, 0)
    shares[:, :STRIKEOUT] /= np.maximum(shares[:, :STRIKEOUT].sum(axis=1, keepdims=True) / 0.8, 1)
    for way, most in ((STRIKEOUT, 0.95), (GROUNDER, 0.7), (OUT, 1.0)):
        left = most * (1 - shares[:, :way].sum(axis=1))
        shares[:, way] = left if way == OUT else np.minimum(shares[:, way], left)
    return shares


class Throws(NamedTuple):
    """By [player, way], before singles and outs are told apart by how the runners move."""

    # A batter's extra-base hits are all under `DOUBLE`, and `drives` shares them out.
    batters: Ints
    drives: Ints
    pitchers: Ints

    @property
    def to_pitcher(self) -> Ints:
        return np.asarray(WAYS - self.batters.sum(axis=1))


def throws(batting: Rates, pitching: Rates, closed: bool) -> Throws:
    """`closed` says whether these batters and pitchers faced each other."""
    league = batting.mean
    # An average pitcher's card, as the share of it that each way takes.
    average = league * _PITCHERS_PART
    average[OUT] = max(TO_PITCHER / WAYS - average.sum(), 0.02)
    average /= average.sum()

    # A batter who hardly ever strikes out or walks must see less of the pitcher's card.
    telling = [SINGLE, WALK, STRIKEOUT]
    room = (batting.shares[:, telling] / np.maximum(average[telling], 1e-9)).min(axis=1)
    sent = np.clip(np.floor(WAYS * room / 6) * 6, FEWEST_TO_PITCHER, TO_PITCHER)
    wanted = _possible(WAYS * batting.shares - sent[:, None] * average, [ERROR])
    homers, triples = wanted[:, HOMER].copy(), wanted[:, TRIPLE].copy()
    wanted[:, DOUBLE] = wanted[:, _EXTRA_BASES].sum(axis=1)
    wanted[:, :DOUBLE] = 0
    batters = _rounded(wanted, WAYS - sent)

    long = np.maximum(batters[:, DOUBLE], 1)
    ends = np.minimum(np.rint(WAYS * np.stack([homers, homers + triples, long]) / long), WAYS)
    drives = np.diff(ends.T, prepend=0).astype(np.intp)

    own = batters / WAYS
    own[:, _EXTRA_BASES] = own[:, [DOUBLE]] * drives / WAYS
    own_mean = mean(own, batting.turns)
    share = 1 - own_mean.sum()
    # In a league, batters' and pitchers' totals differ only by games against other leagues.
    target = league if closed else pitching.mean
    spread = pitching.shares - pitching.mean + target - own_mean
    # Rows can't have fewer than no throws, so the others give up what that adds.
    shift = np.zeros(len(league))
    for _ in range(4):
        wanted = _possible(WAYS * (spread + shift) / share, [TRIPLE])
        shift += target - own_mean - mean(wanted, pitching.turns) * share / WAYS
    return Throws(batters, drives, _rounded(wanted, np.full(len(wanted), WAYS)))


def _possible(wanted: Floats, without: list[int]) -> Floats:
    """With no row below nothing. A hit that can't be taken away is paid for with a lesser one."""
    wanted = wanted.copy()
    wanted[:, without] = 0
    hits = [HOMER, DOUBLE, SINGLE]
    totals = np.maximum.accumulate(np.maximum(np.cumsum(wanted[:, hits], axis=1), 0), axis=1)
    wanted[:, hits] = np.diff(totals, prepend=0)
    wanted[:, WALK] += np.minimum(wanted[:, HIT_BATTER], 0)
    return np.maximum(wanted, 0)


def _rounded(wanted: Floats, size: Floats) -> Ints:
    """Whole throws that add up to each card's size. Plain outs take what is left."""
    rounded = np.zeros_like(wanted)
    for group in _GROUPS:
        rounded[:, group] = np.diff(np.rint(np.cumsum(wanted[:, group], axis=1)), prepend=0)
    # Every card keeps at least a few outs, so that an inning always ends.
    totals = np.minimum(np.cumsum(rounded, axis=1), size[:, None])
    totals[:, :STRIKEOUT] = np.minimum(totals[:, :STRIKEOUT], np.floor(0.9 * size[:, None]))
    totals[:, OUT] = size
    return np.asarray(np.diff(totals, prepend=0), np.intp)


def players(league: League) -> Steps[dict[str, list[Player]]]:
    """By team."""
    records = league.records
    batters = [
        each
        for each in records
        if each["plate_appearances"] or not (each.pitches and league.designated_hitter)
    ]
    pitchers = [each for each in records if each.pitches or "games_pitched" in each.figures]
    batting = batting_rates(league, batters)
    yield 0.1
    pitching = pitching_rates(league, pitchers, batting.mean)
    made = throws(batting, pitching, league.closed)
    yield 0.2
    steals, steal_rates = _stealing(batters, _OLD_SUCCESS if league.closed else _CLUB_SUCCESS)
    yield 0.3
    running = _fit_running(league, made, batting.turns, pitching.turns, steals, steal_rates)
    batting_rows, pitching_rows = (each.tolist() for each in _rows(made, running))

    for at, record in enumerate(batters):
        yield 0.4 + 0.4 * at / len(batters)
        drive = tuple(made.drives[at].tolist())
        record.cards[BATTING] = charts.batting_card(batting_rows[at], drive, int(steals[at]))
        record.details |= {"runs": int(steal_rates[at]), "plays": _positions(record)}
    for at, record in enumerate(pitchers):
        yield 0.8 + 0.2 * at / len(pitchers)
        record.cards[charts.PITCHING] = card_of(charts.PITCHING_ROWS, pitching_rows[at])
    teams: dict[str, list[Player]] = {}
    for record in sorted(records, key=_listed_by):
        figures = {key: round(n) for key, n in record.figures.items() if key not in _UNSHOWN}
        outings = {key: innings for key, innings in _outings(record).items() if innings}
        own = {key: value for key, value in record.details.items() if value}
        role = _role(record, league)
        player = Player(record.id, record.name, figures | outings, record.cards, role, own)
        teams.setdefault(record.team, []).append(player)
    return teams


def _listed_by(record: Record) -> tuple[bool, float, str]:
    turns = record["batters_faced" if record.is_pitcher else "plate_appearances"]
    return record.is_pitcher, -turns, record.id


def _positions(record: Record) -> dict[str, int]:
    return {place: games for place, games in record.positions.most_common(4) if games}


def _role(record: Record, league: League) -> str:
    # A club's pitchers are often among its best batters.
    if record.is_pitcher and (league.closed or not record["plate_appearances"]):
        return "SP" if 2 * record["starts"] >= record["games_pitched"] > 0 else "RP"
    return next(iter(_positions(record)), "")


def _outings(record: Record) -> dict[str, float]:
    """The innings of the pitcher's usual start and usual relief outing."""
    starts, innings = record["starts"], record["outs"] / 3
    reliefs = max(record["games_pitched"] - starts, 0)
    if not innings or not starts + reliefs:
        return {}
    scale = innings / (_START * starts + _RELIEF * reliefs)
    start = min(_START * scale, 9) if starts else 0
    relief = (innings - start * starts) / reliefs if reliefs else 0
    relief = max(relief, 1) if reliefs else 0
    return {"innings_a_start": round(start, 2), "innings_in_relief": round(relief, 2)}


def _stealing(batters: list[Record], assumed: float) -> tuple[Ints, Ints]:
    """Each batter's steal number, and how often they run in a hundred chances."""
    counted = [each for each in batters if "caught_stealing" in each.figures]
    stolen, caught = (sum(each[k] for each in counted) for k in ("stolen_bases", "caught_stealing"))
    kept = caught and 2 * stolen > sum(each["stolen_bases"] for each in batters)
    usual = min(stolen / (stolen + caught), 0.9) if kept else assumed
    chance = {number: steal_chance(number) for number in STEAL_NUMBERS}
    numbers, steal_rates = [], []
    for each in batters:
        safe = each["stolen_bases"]
        known = kept and "caught_stealing" in each.figures
        tries = safe + each["caught_stealing"] if known else safe / max(usual, 0.1)
        # Those who seldom run are slower than the average of those who do.
        success = (safe + 6 * (usual - 0.15)) / (tries + 6) if tries < 6 else safe / tries
        success = (tries * success + 8 * usual) / (tries + 8) if tries >= 6 else success
        number = min(chance, key=lambda at: abs(chance[at] - success))
        on_first = each["hits"] + each["walks"] + each["hit_by_pitch"]
        on_first -= each["doubles"] + each["triples"] + each["home_runs"]
        numbers.append(number)
        steal_rates.append(min(round(100 * safe / chance[number] / (on_first + 2)), 90))
    return np.array(numbers), np.array(steal_rates)


def _split(made: Throws, running: float) -> tuple[Floats, Floats]:
    """The rows of each batter's and each pitcher's card, before they are rounded."""
    own, theirs = made.batters.T, made.pitchers.T
    long, moving = running * own[SINGLE], running * own[OUT]
    batting = [own[DOUBLE], long, own[SINGLE] - long]
    batting += [own[way] for way in (WALK, HIT_BATTER, STRIKEOUT, GROUNDER)]
    batting += [0.5 * moving, 0.5 * moving, own[OUT] - moving, made.to_pitcher]
    moving = 0.7 * running * theirs[OUT]
    pitching = [theirs[HOMER], *theirs[DOUBLE:OUT]]
    pitching += [moving, theirs[OUT] - moving]
    return np.array(batting, float).T, np.array(pitching, float).T


def _rows(made: Throws, running: float) -> list[Ints]:
    totals = (np.rint(np.cumsum(each, axis=1)) for each in _split(made, running))
    return [np.diff(each, prepend=0).astype(np.intp) for each in totals]


def _fit_running(
    league: League, made: Throws, turns: Floats, faced: Floats, steals: Ints, steal_rates: Ints
) -> float:
    """How boldly runners must go for the league's average cards to score the league's runs."""
    if not league.runs_a_game:
        return _USUAL_RUNNING
    drive = mean(made.drives, turns * made.batters[:, DOUBLE])
    tries = turns * steal_rates / 100
    safe = float(mean(np.array([steal_chance(each) for each in steals]), tries))
    table = base_out_table(plays_in(without_teams()), without_teams().outs)
    # By [play, state], with every batter alike.
    weights = np.zeros(table.after.shape)
    stealing = tries.sum() / turns.sum() * can_steal(np.arange(table.states))
    weights[STOLEN], weights[CAUGHT] = stealing * safe, stealing * (1 - safe)
    low, high = 0.0, 1.0
    for _ in range(10):
        middle = (low + high) / 2
        batting, pitching = _split(made, middle)
        average = chances(mean(batting, turns), drive, mean(pitching, faced))
        weights[: len(average)] = average[:, None] * (1 - stealing)
        too_few = mean_runs(table, weights) * _INNINGS_A_GAME < league.runs_a_game
        low, high = (middle, high) if too_few else (low, middle)
    return (low + high) / 2
