"""Who may bowl the next over."""

from collections.abc import Sequence

from dicesports.sports.cricket.engine.rules import CricketRules
from dicesports.sports.cricket.engine.situation import Attack


def refusal(rules: CricketRules, attack: Attack, bowler: int) -> str | None:
    """Why `rules.bowlers[bowler]` can't bowl the next over, or None if they can."""
    return barred(attack.overs, attack.on, bowler, rules.overs_each, rules.overs)


def barred(
    bowled: Sequence[int], last: int | None, bowler: int, cap: int | None, overs: int | None
) -> str | None:
    """The same, given the overs that each has bowled, who bowled the last, and the limits."""
    if bowler == last:
        return "nobody bowls two overs running"
    if cap is None or overs is None:
        return None
    if bowled[bowler] >= cap:
        return f"they have bowled their {cap}"
    # Of n overs in a row anyone can take every other one, but this bowler not the first.
    after = overs - sum(bowled) - 1
    cover = sum(
        min(cap - own - 1, after // 2) if other == bowler else min(cap - own, (after + 1) // 2)
        for other, own in enumerate(bowled)
    )
    return None if cover >= after else "it would leave a later over with nobody allowed to bowl it"


def available(rules: CricketRules, attack: Attack) -> list[int]:
    """The legal picks as indexes into `rules.bowlers`, the next on the rota first."""
    count = len(rules.bowlers)
    start = 0 if attack.on is None else attack.on + 1
    rota = [(start + ahead) % count for ahead in range(count)]
    return [bowler for bowler in rota if refusal(rules, attack, bowler) is None]
