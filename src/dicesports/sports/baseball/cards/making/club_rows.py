"""One row of a club's table as counting figures, with what it lacks worked out from the rest.

Each thing that had to be assumed is added to `said`, once.
"""

from dicesports.cards.reading.tables import Row
from dicesports.sports.baseball.cards.making.club_tables import Part

Figures = dict[str, float]
Said = dict[str, None]

_BATTING = (
    *("games", "plate_appearances", "at_bats", "hits", "doubles", "triples", "home_runs", "walks"),
    *("strikeouts", "hit_by_pitch", "stolen_bases", "caught_stealing", "double_plays"),
)
_PITCHING = {
    "games": "games_pitched",
    "appearances": "games_pitched",
    "hits": "hits_allowed",
    "home_runs": "home_runs_allowed",
    "walks": "walks_allowed",
    "strikeouts": "struck_out",
    "hit_by_pitch": "hit_batters",
} | {same: same for same in ("starts", "saves", "batters_faced", "earned_runs")}
# The usual walks, and times hit by a pitch, for each at-bat.
_WALKS, _HIT = 0.092, 0.012
_AT_BATS_A_GAME, _AT_BATS_UNKNOWN = 3, 100


def batting(part: Part, row: Row, said: Said) -> Figures:
    found: Figures = {key: n for key in _BATTING if (n := part.count(row, key)) is not None}
    if "hits" not in part.which and (singles := part.count(row, "singles")) is not None:
        found["hits"] = singles + sum(
            found.get(key, 0) for key in ("doubles", "triples", "home_runs")
        )
    average = part.rate(row, "average")
    if average is not None and average > 1:
        raise row.fault("A batting average can't be more than 1.000.")
    if not (found.get("at_bats") or found.get("plate_appearances") or found.get("hits") or average):
        return {"plate_appearances": 0}
    # In a column that others have filled in, an empty cell is none.
    blank = {*part.which} & {*_BATTING[4:], *["hits"] * (average is None)}
    blank |= {"hits"} if "singles" in part.which and average is None else set()
    found = dict.fromkeys(blank, 0) | found
    sacrifices = sum(part.count(row, key) or 0 for key in ("flies", "bunts"))
    if "at_bats" not in found:
        found["at_bats"] = _at_bats(row, found, average, sacrifices, said)
    at_bats = found["at_bats"]
    if "hits" not in found:
        if average is None:
            raise row.fault("A batter needs hits (H) or a batting average (AVG).")
        found["hits"] = round(average * at_bats)
        said["Hits are worked out from the batting average."] = None
    _walks(part, row, found, sacrifices, said)
    _extra_bases(part, row, found, said)
    others = found.get("walks", _WALKS * at_bats) + found.get("hit_by_pitch", _HIT * at_bats)
    least = at_bats + found.get("walks", 0) + found.get("hit_by_pitch", 0)
    if found.get("plate_appearances", 0) < least or "plate_appearances" not in found:
        found["plate_appearances"] = round(at_bats + others + sacrifices)
    if found["hits"] > at_bats:
        raise row.fault("There are more hits than at-bats.")
    if sum(found.get(key, 0) for key in ("doubles", "triples", "home_runs")) > found["hits"]:
        raise row.fault("There are more doubles, triples and home runs than hits.")
    if found.get("strikeouts", 0) > at_bats - found["hits"]:
        raise row.fault("There are more hits and strikeouts than at-bats.")
    return found


def _at_bats(row: Row, found: Figures, average: float | None, sacrifices: int, said: Said) -> float:
    hits = found.get("hits", 0)
    if hits and average:
        said["At-bats are worked out from hits and the batting average."] = None
        return round(hits / average)
    if turns := found.get("plate_appearances"):
        said["At-bats are worked out from plate appearances."] = None
        others = found.get("walks", turns * _WALKS / (1 + _WALKS)) + found.get("hit_by_pitch", 0)
        return max(round(turns - others - sacrifices), min(hits, turns))
    if games := found.get("games"):
        said[f"With no at-bats given, each game counts as {_AT_BATS_A_GAME}."] = None
        return max(_AT_BATS_A_GAME * games, hits + found.get("strikeouts", 0))
    if average is None:
        raise row.fault("Hits need at-bats (AB), plate appearances (PA) or an average beside them.")
    said[f"With no at-bats given, each average counts as {_AT_BATS_UNKNOWN}."] = None
    return _AT_BATS_UNKNOWN


def _walks(part: Part, row: Row, found: Figures, sacrifices: int, said: Said) -> None:
    if "walks" in found:
        return
    at_bats, on_base = found["at_bats"], part.rate(row, "on_base")
    if "plate_appearances" in found and "at_bats" in part.which:
        reached = found["plate_appearances"] - at_bats - sacrifices
        said["Walks are the plate appearances that weren't at-bats."] = None
    elif on_base is not None and on_base < 1:
        reached = round((on_base * at_bats - found["hits"]) / (1 - on_base))
        said["Walks are worked out from the on-base percentage."] = None
    else:
        return
    found["walks"] = max(reached - found.setdefault("hit_by_pitch", 0), 0)


def _extra_bases(part: Part, row: Row, found: Figures, said: Said) -> None:
    """Share the bases beyond first among the kinds of hit that have no column."""
    worth = {"home_runs": 3, "triples": 2, "doubles": 1}
    missing = [key for key in worth if key not in found]
    bases, slugging = part.count(row, "total_bases"), part.rate(row, "slugging")
    if bases is None and slugging is not None:
        bases = round(slugging * found["at_bats"])
    if not missing or bases is None:
        return
    said["Extra-base hits that have no column are worked out from total bases or slugging."] = None
    left = max(bases - found["hits"] - sum(worth[key] * found.get(key, 0) for key in worth), 0)
    usual = {"home_runs": 0.25, "triples": 0.1, "doubles": 0.65}
    room = found["hits"] - sum(found.get(key, 0) for key in worth)
    for at, key in enumerate(missing):
        share = usual[key] / sum(usual[each] * worth[each] for each in missing[at:])
        found[key] = max(min(round(left * share), room), 0)
        left, room = left - worth[key] * found[key], room - found[key]


def pitching(part: Part, row: Row, said: Said) -> Figures | None:
    """None for a player who didn't pitch."""
    outs = part.outs(row)
    if not (outs or part.count(row, "batters_faced")):
        return None
    found: Figures = {
        figure: part.count(row, key) or 0 for key, figure in _PITCHING.items() if key in part.which
    }
    reached = sum(found.get(key, 0) for key in ("hits_allowed", "walks_allowed", "hit_batters"))
    outs = found["outs"] = (
        outs if outs is not None else int(max(found["batters_faced"] - reached, 0))
    )
    era, whip = part.number(row, "era"), part.number(row, "whip")
    if "earned_runs" not in found and era is not None:
        found["earned_runs"] = round(era * outs / 27)
        said["ERA is taken to be for nine innings."] = None
    walks = found.get("walks_allowed", 0.12 * outs)
    if "hits_allowed" not in found:
        if whip is not None:
            hits, origin = whip * outs / 3 - walks, "WHIP"
        elif "earned_runs" in found:
            # In the major leagues, each earned run more comes with about one hit more.
            hits, origin = 0.15 * outs + found["earned_runs"] - (walks - 0.12 * outs) / 2, "ERA"
        else:
            hits, origin = 0.31 * outs, "innings, at the major leagues' rate"
        found["hits_allowed"] = max(round(hits), 0)
        said[f"Hits allowed are worked out from {origin}."] = None
    if found.get("home_runs_allowed", 0) > found["hits_allowed"]:
        raise row.fault("There are more home runs than hits.")
    likely = outs + found["hits_allowed"] + walks + found.get("hit_batters", 0)
    if not found.get("batters_faced"):
        found["batters_faced"] = round(likely)
        said["Batters faced are worked out from innings, hits and walks."] = None
    return found
