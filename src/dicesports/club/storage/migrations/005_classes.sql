-- A class pools its pupils' scores in one game, whose rules never change.
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    uid TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    rules_id INTEGER NOT NULL REFERENCES rules,
    -- The secret in the link that pupils join by.
    code TEXT NOT NULL UNIQUE,
    closed INTEGER NOT NULL DEFAULT 0,
    -- Goes up by one with every change.
    revision INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The name as it is compared.
    key TEXT NOT NULL,
    -- The device that joined. NULL for a name that the teacher typed.
    guest TEXT,
    UNIQUE (class_id, key),
    UNIQUE (class_id, guest)
);

CREATE TABLE class_scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- NULL for a score that the teacher typed with no name.
    pupil_id INTEGER REFERENCES pupils ON DELETE CASCADE,
    runs INTEGER NOT NULL,
    -- 'rolled' or 'typed' on a pupil's device, or typed by the 'teacher'.
    source TEXT NOT NULL,
    created TEXT NOT NULL,
    -- A score that is sent twice has the same uid, and so is kept once.
    uid TEXT NOT NULL,
    UNIQUE (class_id, uid)
);

CREATE INDEX class_scores_by_pupil ON class_scores (pupil_id);
