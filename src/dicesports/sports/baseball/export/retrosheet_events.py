"""A play in Retrosheet's notation."""

from dicesports.sports.baseball.engine.book import Entry, HalfBook
from dicesports.sports.baseball.engine.events import Played, Run
from dicesports.sports.baseball.engine.plays import BATTER, FLIES, HOME, OUT
from dicesports.sports.baseball.engine.running import base_set

# Retrosheet's mark for an out by unknown fielders. An error has no such mark, so needs a culprit.
_UNKNOWN = "99"
_BASES = "B123H"
_PLAYS = {
    "single": "S",
    "double": "D",
    "triple": "T",
    "home run": "HR",
    "walk": "W",
    "hit by pitch": "HP",
    "error": "E6",
    "strikeout": "K",
    "wild pitch": "WP",
    "fielder's choice": "FC",
    "out": _UNKNOWN,
    "ground out": f"{_UNKNOWN}/G",
    "fly out": f"{_UNKNOWN}/F",
    "pop out": f"{_UNKNOWN}/P",
    "line out": f"{_UNKNOWN}/L",
    "foul out": f"{_UNKNOWN}/FL",
    "sacrifice fly": f"{_UNKNOWN}/SF",
    "sacrifice bunt": f"{_UNKNOWN}/SH",
}


def event(entry: Entry, half: HalfBook) -> str:
    played = entry.played
    kind = _contact(played)
    forced = _forced_out(played) if kind in ("ground out", "fielder's choice") else []
    advances = []
    for run, runner in zip(played.runners, entry.runners, strict=True):
        if run.end == HOME and (run.start != BATTER or not half.is_earned(runner)):
            marks = ("" if half.is_earned(runner) else "(UR)") + ("" if entry.rbi else "(NR)")
            advances.append(f"{_BASES[run.start]}-H{marks}")
        elif run.start == BATTER:
            advances += ["B-1"] if kind == "fielder's choice" else []
        elif run.end == OUT and run not in forced:
            # After a catch the runner is doubled off; otherwise they were going for the next base.
            base = run.start if kind in FLIES else run.start + 1
            advances.append(f"{run.start}X{_BASES[base]}({_UNKNOWN})")
        elif run.end not in (OUT, run.start):
            advances.append(f"{run.start}-{run.end}")
    return _primary(played, kind, forced) + (f".{';'.join(advances)}" if advances else "")


def _contact(played: Played) -> str:
    """What the batter did. The book's `double play` doesn't say whether the ball was caught."""
    if played.kind not in ("double play", "triple play"):
        return played.kind
    bases = base_set(run.start for run in played.runners if run.start != BATTER)
    kind = played.play.case(bases, played.outs_before).kind
    return kind if kind in ("out", *FLIES) else "ground out"


def _forced_out(played: Played) -> list[Run]:
    starts = {run.start for run in played.runners}
    return [
        run
        for run in played.runners
        if run.end == OUT and run.start != BATTER and starts.issuperset(range(run.start))
    ]


def _primary(played: Played, kind: str, forced: list[Run]) -> str:
    several = {2: "DP", 3: "TP"}.get(played.outs)
    if not forced:
        return f"{_PLAYS[kind]}/{several}" if several else _PLAYS[kind]
    outs = "".join(f"{_UNKNOWN}({run.start})" for run in forced)
    if kind == "fielder's choice":
        return f"{outs}/FO/G/{several}" if several else f"{outs}/FO/G"
    return f"{outs}{_UNKNOWN}/G{several}"
