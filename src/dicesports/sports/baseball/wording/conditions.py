"""Baseball's conditions in words."""

from collections.abc import Collection, Iterator

from dicesports.sports.baseball.engine.plays import BASES
from dicesports.sports.baseball.engine.rules import LAST_INNING, BaseballRules
from dicesports.text import listed
from dicesports.wording.conditions import Asked, ConditionWords, numbers, player_words
from dicesports.wording.phrases import spelt

_BASE_SETS = range(1 << len(BASES))


class BaseballConditions(ConditionWords[BaseballRules]):
    def phrases(self, asked: Asked) -> Iterator[str]:
        rules = self.rules
        if innings := asked.get("inning"):
            yield f"in inning{'s' * (len(innings) > 1)} {numbers(innings, last=LAST_INNING)}"
        if plays := asked.get("after"):
            kinds = listed(sorted(plays), "or")
            yield f"after {'an' if kinds[0] in 'aeiou' else 'a'} {kinds}"
        yield from (f"with {words}" for words in _bases(asked.get("bases", _BASE_SETS)))
        if outs := asked.get("outs"):
            yield f"with {outs_words({each for each in outs if each < rules.outs} or outs)}"
        batter = pitcher = ""
        if "batter" in asked:
            roles = {at: each.role for at, each in enumerate(rules.batters, 1)}
            batter = player_words(asked["batter"], roles, "batter")
        if "pitcher" in asked:
            roles = {at: each.role for at, each in enumerate(rules.pitchers, 1)}
            pitcher = player_words(asked["pitcher"], roles, "pitcher")
        if batter:
            yield f"when {batter} {f'faces {pitcher}' if pitcher else 'is up'}"
        elif pitcher:
            yield f"when {pitcher} is pitching"

    def moment(self, each: str) -> str:
        return f"before each {'half-inning' if each == 'inning' else each}"


def outs_words(outs: Collection[int]) -> str:
    if len(outs) > 1 and set(outs) == set(range(len(outs))):
        return f"fewer than {spelt(len(outs))} out"
    return f"{listed((spelt(each) if each else 'nobody' for each in sorted(outs)), 'or')} out"


def _bases(allowed: Collection[int]) -> Iterator[str]:
    """They are whatever `on`, `empty` and `runners` leave between them."""
    on = [at for at in range(len(BASES)) if all(each >> at & 1 for each in allowed)]
    empty = [at for at in range(len(BASES)) if not any(each >> at & 1 for each in allowed)]
    if len(BASES) in (len(on), len(empty)):
        yield f"the bases {'loaded' if on else 'empty'}"
        return
    runners = f"{'runners' if len(on) > 1 else 'a runner'} on {listed(BASES[at] for at in on)}"
    if len(on) + len(empty) == len(BASES):
        yield f"{runners} only"
        return
    if on:
        yield runners
    counts = {each.bit_count() for each in allowed}
    possible = set(range(len(on), len(BASES) - len(empty) + 1))
    if counts == possible - {0} != possible:
        yield "someone on base"
    elif counts != possible:
        many = listed(map(spelt, sorted(counts)), "or")
        yield f"{many} runner{'s' * (counts != {1})} on base"
    if empty:
        yield f"{listed(BASES[at] for at in empty)} base empty"
