"""Puzzles: choices from seeded games at which one option is clearly best.

A seed first picks the answer, and games are then played until it comes up. Otherwise nearly every
answer would be the same. The games follow the seed alone, so they are alike on every platform.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from dicesports.analysis.best_play.computer import decide
from dicesports.analysis.winning import evaluator
from dicesports.core import match
from dicesports.core.choices import lasting
from dicesports.core.game import Game
from dicesports.core.rules import Rules
from dicesports.core.seeded_dice import draw, next_roll
from dicesports.errors import DiceSportsError
from dicesports.jobs import Steps
from dicesports.learn.course import Course
from dicesports.play.screen import Json, Screen
from dicesports.registry import SPORTS
from dicesports.rulefile.loading import with_settings
from dicesports.text import sentence
from dicesports.wording.how_to_play import table_risk

GAMES = {name: aims for sport in SPORTS for name, aims in Course.of(sport).puzzles.items()}
LEVELS = 5
# The best option's least lead, the range of its chance, and the steps in which leads are compared.
# They are odd figures, since at the round ones that dice give, a platform's rounding could tip one.
LEAD, _LEAST, _MOST, _GRAIN = 0.02003, 0.1503, 0.9703, 0.00197
# The games in which to look for positions to choose from, and for any at all.
_GAMES, _MOST_GAMES = 40, 1_000
_NO_REASON = "It wins more often, counting every way that the game can go from here."


class Puzzle(NamedTuple):
    game: Game
    # Each option's chance of winning, for the side that is to choose.
    chances: dict[str, float]

    @property
    def ranked(self) -> list[str]:
        return sorted(self.chances, key=lambda option: -round(self.chances[option], 5))

    @property
    def lead(self) -> float:
        return self.chances[self.ranked[0]] - self.chances[self.ranked[1]]

    @property
    def is_clear(self) -> bool:
        """Whether the game is in doubt, and one option is well ahead."""
        return _LEAST < max(self.chances.values()) < _MOST and self.lead >= LEAD

    def told(self) -> Json:
        """An option's `why` says how the best beats it. The best's own is about the runner-up."""
        game, (best, second, *_), options = self.game, self.ranked, []
        course, screen = Course.of(game.rules.sport), Screen.of(game.rules.sport)
        for option, chance in self.chances.items():
            # A sport's reasons are true of its own charts, and may not be of a house rule's.
            other = second if option == best else option
            why = game.rules.name in GAMES and course.reason(game, best, other)
            # A mistake from a real game may have more than one good answer.
            good = self.chances[best] - chance < LEAD
            about = {"chance": chance, "good": good, "why": why or _NO_REASON}
            options.append(screen.option(game, option) | about | {"risk": _risk(game, option)})
        prompt = f"{course.scene(game)} {sentence(screen.question(game))}"
        return {"prompt": prompt, "best": best, "options": options}


def _risk(game: Game, option: str) -> str:
    """The table's own words for the roll that this option leads to, if it leads straight to one."""
    after, events = match.step(game.rules, game.position, option)
    if after.choice or after.result or any(map(Screen.of(game.rules.sport).play, events)):
        return ""
    return table_risk(game.rules.for_side(after.batting), after.situation.table, after.situation)


def of_the_day() -> tuple[str, int]:
    """Its game and its seed. The day changes at one moment everywhere, in any time zone."""
    day = datetime.now(UTC)
    return [*GAMES][day.toordinal() % len(GAMES)], int(f"{day:%Y%m%d}")


def weighing(game: Game) -> Steps[Puzzle]:
    """The choice that is due, as a puzzle."""
    if not game.rules.has_decisions:
        raise DiceSportsError(f"{game.rules.title} has no choices. Try {', '.join(GAMES)}.")
    yield from (chances := evaluator(game.rules)).solving()
    if why := chances.status(wait=True).too_big:
        raise DiceSportsError(f"A puzzle needs exact best play. {why}")
    return Puzzle(game, chances.options(game.position) if game.options else {})


def finding(rules: Rules, seed: int, level: int = 0, as_given: bool = False) -> Steps[Puzzle]:
    """A higher level has more kinds of answer, and closer calls. Level 0 takes the first found."""
    answer, found = "", list[Puzzle]()
    if not as_given and (aims := GAMES.get(rules.name)):
        aims = aims[: level + 1] if level else aims
        answer, settings = aims[draw(str(seed), "aim", len(aims))]
        rules = with_settings(rules, settings)
    yield from weighing(Game(rules))
    for played in range(_MOST_GAMES):
        yield played / (played + _GAMES)
        found += _clear_choices(rules, f"{seed}/{played}", answer)
        if found and (played >= _GAMES or (answer and not level)):
            break
    else:
        raise DiceSportsError(f"{rules.title} has no puzzles: no option was clearly the best.")
    answers = sorted({each.ranked[0] for each in found})
    answer = answers[draw(str(seed), "answer", len(answers))]
    found = [each for each in found if each.ranked[0] == answer]
    if not level:
        return found[0]
    found.sort(key=lambda each: -int(each.lead / _GRAIN))
    return found[((level - 1) * len(found) + draw(str(seed), "place", len(found))) // LEVELS]


def _clear_choices(rules: Rules, seed: str, answer: str) -> list[Puzzle]:
    """Those of one game, the last first. A solver weighs them quickest in the order of play."""
    chances = evaluator(rules)
    met = [Puzzle(each, chances.options(each.position)) for each in _choices(rules, seed, answer)]
    return [each for each in reversed(met) if each.is_clear and answer in ("", each.ranked[0])]


def _choices(rules: Rules, seed: str, answer: str) -> Iterator[Game]:
    """A game at each choice that suits. It is played at the easy level, with a varied field."""
    game, course = Game(rules, keep_book=False), Course.of(rules.sport)
    while not game.finished:
        if not (choice := game.position.choice):
            game.play(next_roll(game, seed))
            continue
        if len(offered := game.options) > 1 and answer in ("", *offered) and course.suits(game):
            yield game.copy()
        if lasting(offered):
            game.play(offered[draw(seed, f"option {len(game.log)}", len(offered))])
        else:
            # The easy level takes the first option of a file's own choice. Asking it is slower.
            is_own = rules.choice_rule(choice.kind)
            game.play(offered[0] if is_own else decide(rules, game.position, "easy"))
