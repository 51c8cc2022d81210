-- A competition between real teams keeps the cards that it began with, whatever becomes of the set.
CREATE TABLE entrant_cards (
    competition_id INTEGER NOT NULL REFERENCES competitions ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    -- The set as its file has it, unpacked, and cut down to this one team.
    cards TEXT NOT NULL,
    PRIMARY KEY (competition_id, seed)
);
