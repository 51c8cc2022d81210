-- Games under the same rules share one copy of them.
CREATE TABLE rules (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    sport TEXT NOT NULL,
    document TEXT NOT NULL
);

-- AUTOINCREMENT, so that a deleted game's number never names another.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    -- Empty for this computer's user; otherwise the guest who began it.
    owner TEXT NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    -- Goes up by one with every change. A writer names the revision that it read.
    revision INTEGER NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    -- These two follow from the log. They let the history be listed without replaying it.
    finished INTEGER NOT NULL,
    summary TEXT NOT NULL,
    seed TEXT NOT NULL,
    setup TEXT NOT NULL,
    log TEXT NOT NULL
);

CREATE INDEX games_by_owner ON games (owner, finished, updated);
