-- An unguessable link to one seat at one game, or to watching it.
CREATE TABLE passes (
    token TEXT PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The player as named, 0 or 1; NULL for a spectator.
    player INTEGER,
    -- The guest who last opened a seat's link, so that their home page leads back to it.
    holder TEXT
);

CREATE INDEX passes_by_game ON passes (game_id);
