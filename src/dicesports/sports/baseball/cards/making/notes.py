"""Saying what a set was made from, and what had to be assumed."""

from collections.abc import Sequence

from dicesports.cards.reading.sources import Source
from dicesports.sports.baseball.cards.making.records import Record
from dicesports.text import listed, plural

SMALL_SAMPLES = (
    "A player with few turns is drawn towards the average of players of the same kind, and the more"
    " so the fewer they are."
)
# For each figure that old seasons lack: who would have it, its name, and what stands in for it.
_ASSUMED = {
    "strikeouts": ("at_bats", "Strikeouts", "an average rate is used"),
    "hit_by_pitch": ("at_bats", "Times hit by a pitch", "an average rate is used"),
    "caught_stealing": ("at_bats", "Times caught stealing", "a usual share of steals fail"),
    "double_plays": ("at_bats", "Double plays grounded into", "an average rate is used"),
    "stolen_bases": ("at_bats", "Stolen bases", "they don't run"),
    "walks": ("at_bats", "Walks", "an average rate is used"),
    "home_runs": ("at_bats", "Home runs", "a usual share of their hits is used"),
    "doubles": ("at_bats", "Doubles", "a usual share of their hits is used"),
    "triples": ("at_bats", "Triples", "a usual share of their hits is used"),
    "batters_faced": ("outs", "Batters faced", "they are worked out from outs, hits and walks"),
    "struck_out": ("outs", "Strikeouts", "an average rate is used"),
    "walks_allowed": ("outs", "Walks", "an average rate is used"),
    "home_runs_allowed": ("outs", "Home runs", "a usual share of their hits is used"),
}


def of_lahman(source: Source, records: Sequence[Record]) -> list[str]:
    said = [
        "Batters' cards come from AB, H, 2B, 3B, HR, BB, HBP, SO, SH, SF, GIDP, SB and CS, and"
        " pitchers' from BFP, IPouts, H, HR, BB, HBP, SO, ER and R."
        " G, GS and SV say how they were used.",
        "Each league's totals set its errors, and how far its runners go on hits and outs."
        " No team's runs or wins go into a card.",
        SMALL_SAMPLES,
        *assumed(records),
    ]
    if not (source.find("People.csv") or source.find("Master.csv")):
        said.append("There is no People.csv, so players are known by their ids.")
    if not any(each.positions for each in records):
        said.append("No fielding positions were found, so each team's busiest batters start.")
    return said


def assumed(records: Sequence[Record]) -> list[str]:
    """A sentence for each thing that stands in for missing figures."""
    lacking: dict[tuple[str, str], list[str]] = {}
    for figure, (having, name, instead) in _ASSUMED.items():
        among = [each for each in records if each[having]]
        if count := sum(figure not in each.figures for each in among):
            noun = "batter" if having == "at_bats" else "pitcher"
            who = f"every {noun}" if count == len(among) else plural(count, noun)
            lacking.setdefault((who, instead), []).append(name.lower())
    return [
        f"There are no figures of {listed(names, 'or')} for {who}, so {instead}.".replace(
            "for every", "for any"
        )
        for (who, instead), names in lacking.items()
    ]
