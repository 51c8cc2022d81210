"""Baseball."""

from dicesports.sports import Sport

SPORT = Sport(
    rulebook="dicesports.sports.baseball.rulebook:BaseballRulebook",
    guide="dicesports.sports.baseball.wording.guide:BaseballGuide",
    narrator="dicesports.sports.baseball.wording.narrator:BaseballNarrator",
    scorer="dicesports.sports.baseball.wording.scorer:BaseballScorer",
    screen="dicesports.sports.baseball.views.screen:BaseballScreen",
    book="dicesports.sports.baseball.wording.book:BaseballPages",
    statistician="dicesports.sports.baseball.statistician:BaseballStatistician",
    exporter="dicesports.sports.baseball.export.exporter:BaseballExporter",
    analysis="dicesports.sports.baseball.analysis:BaseballAnalysis",
    cards="dicesports.sports.baseball.cards.sport:BaseballCards",
    course="dicesports.sports.baseball.course:BaseballCourse",
)
