"""The public Python API. Its names are a promise; everything that it wraps may change."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from dicesports.core import notation, seeded_dice
from dicesports.core.dice import Roll
from dicesports.core.game import Game as _Match
from dicesports.core.moves import CONCEDE
from dicesports.core.teams import Team
from dicesports.errors import IllegalMove
from dicesports.rulefile.catalogue import own_games, shipped_games
from dicesports.rulefile.loading import load
from dicesports.wording.result import headline


def games() -> list[str]:
    """The names that `Game` takes: those that ship, then the user's saved house rules."""
    return list(shipped_games() | own_games())


class Game:
    """One game, in memory. Sides are 0 and 1 in batting order, and there is no toss."""

    def __init__(
        self,
        rules: str | PathLike[str],
        *,
        settings: Mapping[str, int | str] | None = None,
        teams: Sequence[Team | str] = (),
        seed: int | None = None,
    ) -> None:
        """`rules` is a game's name or the path of a rules file."""
        loaded = load(rules if isinstance(rules, str) else Path(rules), settings)
        self._match = _Match(loaded, teams)
        self._seed = seeded_dice.fresh_seed() if seed is None else str(seed)

    def __repr__(self) -> str:
        return f"<Game {self._match.rules.name}: {self.result}>"

    @property
    def finished(self) -> bool:
        return self._match.finished

    @property
    def winner(self) -> int | None:
        """None in a tie or an unfinished game."""
        result = self._match.position.result
        return result.winner if result else None

    @property
    def totals(self) -> tuple[int, int]:
        return self._match.position.totals

    @property
    def result(self) -> str:
        """The result in a scorer's words or, until there is one, how the game stands."""
        return headline(self._match)

    @property
    def options(self) -> tuple[str, ...]:
        """The decisions open now, the default first. Empty when a roll is due."""
        return self._match.options

    @property
    def log(self) -> str:
        """Every roll and decision. Entering it into a new game replays this one."""
        return self._match.log_text

    def roll(self) -> Roll:
        """Roll the game's dice and give their faces. An open decision first takes its default."""
        match = self._match
        for _ in notation.make_way(match, None):
            pass
        faces = seeded_dice.next_roll(match, self._seed)
        match.play(faces)
        return faces

    def decide(self, option: str) -> None:
        """Take one of `options`, or "concede" for the side batting."""
        if option not in (*self.options, CONCEDE):
            raise IllegalMove(f"{option!r} is not one of the options, which are {self.options}.")
        self._match.play(option)

    def enter(self, rolls: str) -> None:
        """Play rolls in the rolls notation, as `dicesports score` does. A fault plays none."""
        moves = len(self._match.log)
        try:
            notation.enter(self._match, rolls)
        except BaseException:
            self._match = self._match.rewound(moves)
            raise

    def play_out(self, level: str = "medium") -> None:
        """Let the computer finish the game for both sides: easy, medium or perfect."""
        from dicesports.analysis.best_play.computer import check_level, decide

        check_level(level)
        while not self.finished:
            if self.options:
                self.decide(decide(self._match.rules, self._match.position, level))
            else:
                self.roll()

    def scorebook(self) -> dict[str, Any]:
        """The same as `dicesports score --json`."""
        from dicesports.wording.scorebook import scorebook

        return scorebook(self._match)

    def chances(self) -> tuple[float, float]:
        """Each side's chance of winning from here, as `dicesports odds` gives it."""
        from dicesports.analysis.winning import wait_for_chance

        found = wait_for_chance(self._match.rules, self._match.position)
        return found.of(0), found.of(1)
