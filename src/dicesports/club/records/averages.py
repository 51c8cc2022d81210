"""Players' and teams' figures, for a season or a career."""

from typing import NamedTuple

from dicesports.club import reports
from dicesports.club.records import figures
from dicesports.club.reports import PLAYER, TEAM, Column, Report, Row, one_place, per, three_places
from dicesports.club.storage.store import Store
from dicesports.sports.baseball.engine.book import innings_pitched
from dicesports.sports.cricket.engine.book import overs
from dicesports.wording.scorecard import rate


class Scope(NamedTuple):
    """The finished games to count. None is all of them."""

    sport: str
    competition_id: int | None = None
    # The name of their rules.
    game: str | None = None
    team_id: int | None = None

    def clause(self) -> str:
        """For a query that is given this scope's fields by name."""
        columns = {"competition_id": "season", "game": "game", "team_id": "team_id"}
        asked = [f"{c} = :{key}" for key, c in columns.items() if getattr(self, key) is not None]
        return " AND ".join(asked) or "1"

    def among(self) -> Row:
        asked = {"season": self.competition_id, "game": self.game}
        return {key: value for key, value in asked.items() if value is not None}


_GAMES = Column("games", "G", "games")
BATTING = {
    "cricket": (
        Column("innings", "Inns", "innings"),
        Column("not_outs", "NO", "not outs"),
        Column("runs", "Runs", "runs"),
        Column("highest", "HS", "highest score"),
        Column("average", "Avg", "runs per dismissal", rate),
        Column("strike_rate", "SR", "runs per 100 balls", one_place),
        Column("fifties", "50", "fifties"),
        Column("hundreds", "100", "centuries"),
        Column("fours", "4s", "fours"),
        Column("sixes", "6s", "sixes"),
    ),
    "baseball": (
        _GAMES,
        Column("at_bats", "AB", "at-bats"),
        Column("runs", "R", "runs"),
        Column("hits", "H", "hits"),
        Column("doubles", "2B", "doubles"),
        Column("triples", "3B", "triples"),
        Column("home_runs", "HR", "home runs"),
        Column("rbi", "RBI", "runs batted in"),
        Column("walks", "BB", "walks"),
        Column("strikeouts", "K", "strikeouts"),
        Column("average", "AVG", "batting average", three_places),
        Column("on_base", "OBP", "on-base percentage", three_places),
        Column("slugging", "SLG", "slugging percentage", three_places),
    ),
}
BOWLING = (
    Column("bowled", "O", "overs", overs),
    Column("maidens", "M", "maidens"),
    Column("conceded", "R", "runs conceded"),
    Column("wickets", "W", "wickets"),
    Column("best_bowling", "Best", "best bowling"),
    Column("bowling_average", "Avg", "runs per wicket", rate),
    Column("economy", "Econ", "runs an over", rate),
)
_INNINGS_PITCHED = Column("outs_pitched", "IP", "innings pitched", innings_pitched)
_ERA = Column("earned_run_average", "ERA", "earned runs per nine innings", rate)
_PITCHING = (
    _GAMES,
    _INNINGS_PITCHED,
    Column("hits", "H", "hits allowed"),
    Column("home_runs", "HR", "home runs allowed"),
    Column("earned_runs", "ER", "earned runs allowed"),
    _ERA,
)
_TEAM_FIGURES = {
    "cricket": (
        reports.TIED,
        *reports.RUNS,
        Column("wickets_lost", "Lost", "wickets lost"),
        Column("wickets_taken", "Taken", "wickets taken"),
        Column("run_rate", "RR", "runs an over, batting", rate),
        Column("economy", "Econ", "runs an over, bowling", rate),
    ),
    "baseball": (
        reports.PERCENTAGE,
        *reports.RUNS,
        Column("hits", "H", "hits"),
        Column("home_runs", "HR", "home runs"),
        Column("errors", "E", "errors"),
        Column("average", "AVG", "batting average", three_places),
        _INNINGS_PITCHED,
        _ERA,
    ),
}
_PLAYER_SUMS = ", ".join(
    [*(f"sum({c}) AS {c}" for c in figures.SUMS), *(f"max({c}) AS {c}" for c in figures.BESTS)]
)
_TEAM_SUMS = ", ".join(["count(*) AS played", *(f"sum({c}) AS {c}" for c in figures.TEAM)])


def players(store: Store, scope: Scope) -> list[Row]:
    with store.database.reading() as db:
        rows = db.execute(
            "SELECT player_id, players.name AS player, team_id, teams.name AS team, colour,"
            f" {_PLAYER_SUMS} FROM totals JOIN players ON players.id = player_id"
            f" JOIN teams ON teams.id = team_id WHERE sport = :sport AND {scope.clause()}"
            " GROUP BY player_id",
            scope._asdict(),
        )
        return [_with_rates(dict(row), scope.sport) for row in rows]


def _with_rates(row: Row, sport: str) -> Row:
    high, best = row.pop("high"), row.pop("best")
    if sport == "cricket":
        return {key: value for key, value in row.items() if key not in figures.BASEBALL_ONLY} | {
            "not_outs": row["innings"] - row["outs"],
            "highest": figures.score_text(high),
            "average": per(row["runs"], row["outs"]),
            "strike_rate": per(row["runs"], row["balls"], 100),
            "best_bowling": figures.bowling_text(best),
            "bowling_average": per(row["conceded"], row["wickets"]),
            "economy": per(row["conceded"], row["bowled"], 6),
        }
    free = row["walks"] + row["hit_by_pitch"]
    bases = row["hits"] + row["doubles"] + 2 * row["triples"] + 3 * row["home_runs"]
    return {key: value for key, value in row.items() if key not in figures.CRICKET_ONLY} | {
        "average": per(row["hits"], row["at_bats"]),
        "on_base": per(row["hits"] + free, row["at_bats"] + free + row["sacrifice_flies"]),
        "slugging": per(bases, row["at_bats"]),
    }


def batting(scope: Scope, rows: list[Row]) -> Report:
    cricket = scope.sport == "cricket"
    batted = [row for row in rows if row["innings" if cricket else "plate_appearances"]]
    batted.sort(key=lambda row: (-row["runs" if cricket else "hits"], -(row["average"] or 0)))
    return Report("Batting", [*_who(scope), *BATTING[scope.sport]], batted)


def bowling(scope: Scope, rows: list[Row]) -> Report:
    bowled = [row for row in rows if row.get("best_bowling")]
    bowled.sort(key=lambda row: (-row["wickets"], row["conceded"]))
    return Report("Bowling", [*_who(scope), *BOWLING], bowled)


def pitching(store: Store, scope: Scope) -> Report:
    with store.database.reading() as db:
        found = db.execute(
            "SELECT team_id, name AS team, colour, count(*) AS games,"
            " sum(outs_pitched) AS outs_pitched, sum(earned_against) AS earned_runs,"
            " sum(faced.hits) AS hits, sum(faced.home_runs) AS home_runs"
            " FROM results JOIN teams ON id = team_id"
            " JOIN (SELECT game_id, 1 - side AS side, hits, home_runs FROM results) faced"
            f" USING (game_id, side) WHERE results.sport = :sport AND {scope.clause()}"
            " GROUP BY team_id HAVING sum(outs_pitched) ORDER BY name",
            scope._asdict(),
        )
        rows = [
            {**row, _ERA.key: per(row["earned_runs"], row["outs_pitched"], 27)} for row in found
        ]
    rows.sort(key=lambda row: row[_ERA.key])
    notes = ["Dice baseball names no pitchers, so these figures are by team."]
    return Report("Pitching", [TEAM, *_PITCHING], rows, notes)


def _who(scope: Scope) -> list[Column]:
    return [PLAYER] if scope.team_id else [PLAYER, TEAM]


def career(store: Store, sport: str, player_id: int) -> list[Report]:
    """A row for each competition, one for all other games, and the total."""
    with store.database.reading() as db:
        rows = db.execute(
            f"SELECT coalesce(c.name, 'Other games') AS season, {_PLAYER_SUMS} FROM totals"
            " LEFT JOIN competitions c ON c.id = totals.season WHERE player_id = ?1 GROUP BY c.id"
            f" UNION ALL SELECT 'Career', {_PLAYER_SUMS} FROM totals WHERE player_id = ?1"
            " GROUP BY player_id",
            (player_id,),
        )
        seasons = [_with_rates(dict(row), sport) for row in rows]
    name = Column("season", "Season")
    spells = [row for row in seasons if row.get("best_bowling")]
    found = [Report("Batting", [name, *BATTING[sport]], seasons)]
    return found + [Report("Bowling", [name, *BOWLING], spells)] * bool(spells)


def team_figures(store: Store, scope: Scope, by_opponent: bool = False) -> Report:
    """Each team's or, `by_opponent`, those of the scope's team against each other one."""
    key = "opponent_id" if by_opponent else "team_id"
    with store.database.reading() as db:
        found = db.execute(
            "SELECT name AS team, colour, added.* FROM teams JOIN"
            f" (SELECT {key} AS team_id, {_TEAM_SUMS} FROM results"
            f" WHERE sport = :sport AND {scope.clause()} GROUP BY results.{key}) added"
            " ON id = team_id ORDER BY won DESC, lost, name",
            scope._asdict(),
        )
        rows = [_team_rates(dict(row)) for row in found]
    first = TEAM._replace(head="Against") if by_opponent else TEAM
    columns = [first, reports.PLAYED, reports.WON, reports.LOST, *_TEAM_FIGURES[scope.sport]]
    keys = ("team_id", "colour", "tied", *(column.key for column in columns))
    rows = [{key: row[key] for key in keys} for row in rows]
    return Report("Head to head" if by_opponent else "Teams", columns, rows)


def _team_rates(row: Row) -> Row:
    return row | {
        "tied": row["played"] - row["won"] - row["lost"],
        "percentage": per(row["won"], row["won"] + row["lost"]),
        "run_rate": per(row["scored"], row["balls_faced"], 6),
        "economy": per(row["conceded"], row["balls_bowled"], 6),
        "average": per(row["hits"], row["at_bats"]),
        "earned_run_average": per(row["earned_against"], row["outs_pitched"], 27),
    }
