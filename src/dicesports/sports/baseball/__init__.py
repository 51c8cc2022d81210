"""Baseball."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from dicesports.sports import Sport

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


def _rulebook() -> type[Rulebook]:
    from dicesports.sports.baseball.rulebook import BaseballRulebook

    return BaseballRulebook


def _guide() -> type[Guide[Any]]:
    from dicesports.sports.baseball.wording.guide import BaseballGuide

    return BaseballGuide


def _narrator() -> type[Narrator[Any]]:
    from dicesports.sports.baseball.wording.narrator import BaseballNarrator

    return BaseballNarrator


def _scorer() -> type[Scorer[Any]]:
    from dicesports.sports.baseball.wording.scorer import BaseballScorer

    return BaseballScorer


def _screen() -> type[Screen]:
    from dicesports.sports.baseball.views.screen import BaseballScreen

    return BaseballScreen


def _book() -> type[WrittenBook[Any]]:
    from dicesports.sports.baseball.wording.book import BaseballPages

    return BaseballPages


def _statistician() -> type[Statistician[Any]]:
    from dicesports.sports.baseball.statistician import BaseballStatistician

    return BaseballStatistician


def _exporter() -> type[Exporter]:
    from dicesports.sports.baseball.export.exporter import BaseballExporter

    return BaseballExporter


def _analysis() -> type[Analysis]:
    from dicesports.sports.baseball.analysis import BaseballAnalysis

    return BaseballAnalysis


def _cards() -> type[Cards]:
    from dicesports.sports.baseball.cards.sport import BaseballCards

    return BaseballCards


def _course() -> type[Course]:
    from dicesports.sports.baseball.course import BaseballCourse

    return BaseballCourse


SPORT = Sport(
    rulebook=_rulebook,
    guide=_guide,
    narrator=_narrator,
    scorer=_scorer,
    screen=_screen,
    book=_book,
    statistician=_statistician,
    exporter=_exporter,
    analysis=_analysis,
    cards=_cards,
    course=_course,
)
