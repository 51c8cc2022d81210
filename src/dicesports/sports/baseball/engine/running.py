"""Where the batter and the runners end up on a play."""

from collections.abc import Iterable
from functools import lru_cache

from dicesports.sports.baseball.engine.events import Played, Run
from dicesports.sports.baseball.engine.plays import (
    BATTER,
    EXTRA_BASES,
    FLIES,
    HITS,
    HOME,
    OUT,
    OUTS_A_HALF,
    STEALS,
    BaseballPlay,
    Case,
)

_HIT_OF = {bases: hit for hit, bases in HITS.items()}


def occupied(bases: int) -> list[int]:
    """The bases in a set whose bits 1, 2 and 4 stand for first, second and third."""
    return [base for base in (1, 2, 3) if bases >> (base - 1) & 1]


def base_set(bases: Iterable[int]) -> int:
    """The opposite of `occupied`."""
    return sum(1 << (base - 1) for base in bases)


@lru_cache(maxsize=4_096)
def resolve_play(
    play: BaseballPlay, bases: int, outs: int, need: int | None = None, all_outs: int = OUTS_A_HALF
) -> Played:
    """Make a play with these runners on.

    `need` is the runs that would end the game, and `all_outs` the outs that end a half-inning.
    """
    starts = occupied(bases)
    case = _with_its_runner(play.case(bases, outs), starts)
    kind, batter = case.kind, case.batter
    doomed = [base for base in starts if case.runners[base - 1] == OUT]
    if case.lead_out and starts and starts[-1] not in doomed:
        doomed.append(starts[-1])
    if kind == "fielder's choice" and not doomed:
        kind, batter = "ground out", OUT
    doomed = doomed[::-1][: all_outs - outs - (batter == OUT)]
    made = len(doomed) + (batter == OUT)
    retires_side = outs + made == all_outs or kind == "side out"

    runners = [] if batter == BATTER else [Run(BATTER, batter)]
    behind = max(batter, 0)
    for base in starts:
        if base in doomed:
            runners.append(Run(base, OUT))
            continue
        # Each runner goes at least far enough to stay ahead of the one behind.
        # Rule 5.08(a): no run scores on the last out, so nobody is moved.
        gained = max(case.runners[base - 1], 0)
        behind = base if retires_side else min(HOME, max(base + gained, behind + 1))
        runners.append(Run(base, behind))
    runners.reverse()

    played = Played(kind, play, tuple(runners), outs, retires_side)
    played = played._replace(kind=_scorers_name(played))
    return _walk_off(played, need) if need is not None and played.runs >= need else played


def _with_its_runner(case: Case, starts: list[int]) -> Case:
    """The lead runner goes. But nobody steals home while another has an empty base ahead."""
    if case.kind not in (*STEALS, *EXTRA_BASES) or any(case.runners) or case.lead_out or not starts:
        return case
    free = [base for base in starts if base < 3 and base + 1 not in starts]
    runner = (free if free and case.kind in STEALS else starts)[-1]
    move = 1 if case.kind in (STEALS[0], EXTRA_BASES[0]) else OUT
    first, second, third = (move * (base == runner) for base in (1, 2, 3))
    return case._replace(runners=(first, second, third))


def _scorers_name(played: Played) -> str:
    if played.outs > 1 and played.kind in ("ground out", "out", *FLIES):
        return "double play" if played.outs == 2 else "triple play"
    # Rule 9.08: a sacrifice needs a run on a fly, or a runner moved up and none out on a bunt.
    if played.kind in FLIES and played.runs:
        return "sacrifice fly"
    if played.kind == "sacrifice bunt":
        moved_up = any(BATTER < run.start < run.end for run in played.runners)
        return played.kind if moved_up and played.outs == 1 else "ground out"
    return played.kind


def _walk_off(played: Played, need: int) -> Played:
    """Rule 9.06(f), (g): short of a home run, nobody goes further than the winning runner did."""
    if played.kind == "home run":
        return played._replace(walk_off=True)
    winner = [run for run in played.runners if run.end == HOME][need - 1]
    gained = HOME - winner.start
    runners = tuple(
        run if run.start >= winner.start else Run(run.start, min(run.end, run.start + gained))
        for run in played.runners
    )
    kind = _HIT_OF[runners[-1].end] if played.kind in HITS else played.kind
    return played._replace(kind=kind, runners=runners, walk_off=True)
