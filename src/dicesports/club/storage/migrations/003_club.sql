-- Every name that the owner's games were played under, saved as a team or not.
CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- NULL while the team is no more than a name.
    uid TEXT UNIQUE,
    sport TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The name in folded case, which new games are matched on. NULL once another team took it.
    key TEXT,
    colour TEXT NOT NULL,
    saved INTEGER NOT NULL,
    UNIQUE (sport, key)
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- In the batting order, from 1. NULL for someone who played, and is not in the squad.
    place INTEGER
);

CREATE INDEX players_by_team ON players (team_id);

-- Who played a game. The game itself keeps the names that they had on the day.
CREATE TABLE line_ups (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The side's name in the game, which stays with it whoever wins the toss.
    name TEXT NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams,
    -- A JSON list of ids, in batting order.
    players TEXT NOT NULL,
    PRIMARY KEY (game_id, name)
) WITHOUT ROWID;

CREATE INDEX line_ups_by_team ON line_ups (team_id);

CREATE TABLE competitions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    -- The fixtures follow from these four and the number of entrants: see schedule.py.
    kind TEXT NOT NULL,
    legs INTEGER NOT NULL,
    best_of INTEGER NOT NULL,
    play_offs INTEGER NOT NULL
);

CREATE TABLE entrants (
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    team_id INTEGER NOT NULL REFERENCES teams,
    PRIMARY KEY (competition_id, seed)
) WITHOUT ROWID;

-- The games begun as fixtures. One counts only while its two seeds are those due to play.
CREATE TABLE bookings (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    number INTEGER NOT NULL,
    home INTEGER NOT NULL,
    away INTEGER NOT NULL,
    UNIQUE (competition_id, number, home, away)
);

-- All that follows is derived from finished games, in the transaction that changes them.
-- `season` is the competition that a game counts in, or 0, and `game` is its rules' name.

CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL,
    season INTEGER NOT NULL,
    sport TEXT NOT NULL,
    game TEXT NOT NULL,
    team_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    runs_for INTEGER NOT NULL,
    runs_against INTEGER NOT NULL,
    -- What a table divides those runs by: balls, or wickets where overs are unlimited.
    charged_for INTEGER NOT NULL,
    charged_against INTEGER NOT NULL,
    -- In cricket, the runs without any head start.
    scored INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    balls_faced INTEGER NOT NULL,
    balls_bowled INTEGER NOT NULL,
    wickets_lost INTEGER NOT NULL,
    wickets_taken INTEGER NOT NULL,
    at_bats INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    home_runs INTEGER NOT NULL,
    errors INTEGER NOT NULL,
    outs_pitched INTEGER NOT NULL,
    earned_against INTEGER NOT NULL,
    PRIMARY KEY (game_id, side)
) WITHOUT ROWID;

CREATE INDEX results_by_season ON results (season);
CREATE INDEX results_by_team ON results (team_id, game_id);

-- A player's part in one innings of cricket, or one game of baseball.
CREATE TABLE lines (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    side INTEGER NOT NULL,
    position INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    season INTEGER NOT NULL,
    game TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    innings INTEGER NOT NULL,
    outs INTEGER NOT NULL,
    balls INTEGER NOT NULL,
    fours INTEGER NOT NULL,
    sixes INTEGER NOT NULL,
    fifties INTEGER NOT NULL,
    hundreds INTEGER NOT NULL,
    bowled INTEGER NOT NULL,
    maidens INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    wickets INTEGER NOT NULL,
    plate_appearances INTEGER NOT NULL,
    at_bats INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    doubles INTEGER NOT NULL,
    triples INTEGER NOT NULL,
    home_runs INTEGER NOT NULL,
    rbi INTEGER NOT NULL,
    walks INTEGER NOT NULL,
    strikeouts INTEGER NOT NULL,
    hit_by_pitch INTEGER NOT NULL,
    sacrifice_flies INTEGER NOT NULL,
    -- A score and a bowling analysis, each packed so that the better is the larger.
    high INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (game_id, side, position, turn)
) WITHOUT ROWID;

CREATE INDEX lines_by_player ON lines (player_id, season);

-- The lines added up, so that a leader board doesn't grow with the number of games.
CREATE TABLE totals (
    season INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    games INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    innings INTEGER NOT NULL,
    outs INTEGER NOT NULL,
    balls INTEGER NOT NULL,
    fours INTEGER NOT NULL,
    sixes INTEGER NOT NULL,
    fifties INTEGER NOT NULL,
    hundreds INTEGER NOT NULL,
    bowled INTEGER NOT NULL,
    maidens INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    wickets INTEGER NOT NULL,
    plate_appearances INTEGER NOT NULL,
    at_bats INTEGER NOT NULL,
    hits INTEGER NOT NULL,
    doubles INTEGER NOT NULL,
    triples INTEGER NOT NULL,
    home_runs INTEGER NOT NULL,
    rbi INTEGER NOT NULL,
    walks INTEGER NOT NULL,
    strikeouts INTEGER NOT NULL,
    hit_by_pitch INTEGER NOT NULL,
    sacrifice_flies INTEGER NOT NULL,
    high INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (season, player_id, game)
) WITHOUT ROWID;

-- Each game's candidates for the record book.
CREATE TABLE feats (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    side INTEGER NOT NULL,
    -- The player's place in the order, or 0 for a team's feat.
    position INTEGER NOT NULL,
    season INTEGER NOT NULL,
    sport TEXT NOT NULL,
    game TEXT NOT NULL,
    team_id INTEGER NOT NULL,
    -- Higher is better.
    merit REAL NOT NULL,
    figure TEXT NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (game_id, kind, number)
) WITHOUT ROWID;

CREATE INDEX feats_by_merit ON feats (sport, kind, merit DESC, game_id, season, game, team_id);

-- Wins whose comeback is still to be measured. That needs NumPy, and sometimes the solver.
CREATE TABLE unmeasured (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rules_id INTEGER NOT NULL
);

CREATE INDEX unmeasured_by_rules ON unmeasured (rules_id);

-- Simulations kept for speed. Each is used only while `basis`, a digest of its inputs, matches.
CREATE TABLE simulations (
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    kind TEXT NOT NULL,
    basis TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (competition_id, kind)
);
