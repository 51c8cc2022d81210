"""Cricket."""

from dicesports.sports import Sport

SPORT = Sport(
    rulebook="dicesports.sports.cricket.rulebook:CricketRulebook",
    guide="dicesports.sports.cricket.wording.guide:CricketGuide",
    narrator="dicesports.sports.cricket.wording.narrator:CricketNarrator",
    scorer="dicesports.sports.cricket.wording.scorer:CricketScorer",
    screen="dicesports.sports.cricket.views.screen:CricketScreen",
    book="dicesports.sports.cricket.wording.book:CricketPages",
    statistician="dicesports.sports.cricket.statistician:CricketStatistician",
    exporter="dicesports.sports.cricket.export.exporter:CricketExporter",
    analysis="dicesports.sports.cricket.analysis:CricketAnalysis",
    cards="dicesports.sports.cricket.cards.sport:CricketCards",
    course="dicesports.sports.cricket.course:CricketCourse",
)
