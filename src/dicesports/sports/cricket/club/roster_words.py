"""The words found round the names on a cricket team sheet."""

from dicesports.lists.name_lists import RosterWords


class CricketWords(RosterWords):
    roles = (r"(?i:w/?k|wkt|(?:wicket[ -]?)?keeper|batsman|bowler|all[ -]?rounder|12th man)",)
    summaries = (r"extras( ?[:(].*)?",)
    headings = ("batsm[ae]n", "bowlers?", "all[ -]?rounders", "(wicket[ -]?)?keepers?")
    batting_heads = ("batsman", "batsmen", "cricketer")
    fielding_heads = ("bowler", "bowlers")
