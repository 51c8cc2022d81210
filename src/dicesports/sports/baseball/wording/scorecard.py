from dicesports.wording.scorebook import pitching as pitching
from dicesports.wording.scorecard import line_score as line_score
