-- A game has one rematch, so that everyone who played it goes on to the same one.
CREATE TABLE rematches (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    rematch_id INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE
);

-- The token of the pass that this one continues into a rematch. A replacement's has none.
ALTER TABLE passes ADD COLUMN follows TEXT;
CREATE INDEX passes_by_follows ON passes (follows);

-- Every guest who has opened a seat's link, so that their Home and History lead back to it.
CREATE TABLE pass_holders (
    guest TEXT NOT NULL,
    token TEXT NOT NULL REFERENCES passes ON DELETE CASCADE,
    PRIMARY KEY (guest, token)
) WITHOUT ROWID;
CREATE INDEX pass_holders_by_token ON pass_holders (token);
INSERT INTO pass_holders SELECT holder, token FROM passes WHERE holder IS NOT NULL;

-- SQLite's DROP COLUMN trips over the comments in the table's definition, so `holder` stays, unused.
UPDATE passes SET holder = NULL;
