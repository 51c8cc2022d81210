"""A folder for each sport, whose `SPORT` names its parts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dicesports.analysis.sport import Analysis
    from dicesports.cards.sport import Cards
    from dicesports.club.statistician import Statistician
    from dicesports.export.exporter import Exporter
    from dicesports.learn.course import Course
    from dicesports.play.screen import Screen
    from dicesports.rulefile.rulebook import Rulebook
    from dicesports.wording.book import WrittenBook
    from dicesports.wording.guide import Guide
    from dicesports.wording.narrator import Narrator
    from dicesports.wording.scorer import Scorer


@dataclass(frozen=True)
class Sport:
    """Each part is a function that imports a class, so a command loads only the parts that it uses.

    A part that is left out gets the plain answers of its base class. The first five must load
    without NumPy, for the phone's first roll.
    """

    # The engine, and the plays that a rules file may name. It is the only part required.
    rulebook: Callable[[], type[Rulebook]]
    # How to play, the words for plays and conditions, and the lesson on chance.
    guide: Callable[[], type[Guide[Any]]] | None = None
    # Results, commentary, "Why?" and a review's words.
    narrator: Callable[[], type[Narrator[Any]]] | None = None
    # The scorecard, and the scorebook as JSON.
    scorer: Callable[[], type[Scorer[Any]]] | None = None
    # Pauses, questions, the scoreboard, menus and the terminal's pictures.
    screen: Callable[[], type[Screen]] | None = None
    # The traditional scorebook, and the questions for a child who keeps it.
    book: Callable[[], type[WrittenBook[Any]]] | None = None
    # Players' figures, averages, records and standings.
    statistician: Callable[[], type[Statistician[Any]]] | None = None
    # CSV, paper and outside formats.
    exporter: Callable[[], type[Exporter]] | None = None
    # Best play, simulators, rates and tuning.
    analysis: Callable[[], type[Analysis]] | None = None
    # Real players as cards.
    cards: Callable[[], type[Cards]] | None = None
    # The questions of the course that teaches the sport.
    course: Callable[[], type[Course]] | None = None
