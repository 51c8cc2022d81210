"""Cricket."""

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
    from dicesports.sports.cricket.rulebook import CricketRulebook

    return CricketRulebook


def _guide() -> type[Guide[Any]]:
    from dicesports.sports.cricket.wording.guide import CricketGuide

    return CricketGuide


def _narrator() -> type[Narrator[Any]]:
    from dicesports.sports.cricket.wording.narrator import CricketNarrator

    return CricketNarrator


def _scorer() -> type[Scorer[Any]]:
    from dicesports.sports.cricket.wording.scorer import CricketScorer

    return CricketScorer


def _screen() -> type[Screen]:
    from dicesports.sports.cricket.views.screen import CricketScreen

    return CricketScreen


def _book() -> type[WrittenBook[Any]]:
    from dicesports.sports.cricket.wording.book import CricketPages

    return CricketPages


def _statistician() -> type[Statistician[Any]]:
    from dicesports.sports.cricket.statistician import CricketStatistician

    return CricketStatistician


def _exporter() -> type[Exporter]:
    from dicesports.sports.cricket.export.exporter import CricketExporter

    return CricketExporter


def _analysis() -> type[Analysis]:
    from dicesports.sports.cricket.analysis import CricketAnalysis

    return CricketAnalysis


def _cards() -> type[Cards]:
    from dicesports.sports.cricket.cards.sport import CricketCards

    return CricketCards


def _course() -> type[Course]:
    from dicesports.sports.cricket.course import CricketCourse

    return CricketCourse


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
