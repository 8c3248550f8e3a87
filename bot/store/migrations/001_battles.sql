CREATE TABLE battles (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    live INTEGER NOT NULL,
    seq INTEGER NOT NULL,  -- the number of entries in its log
    remind_at REAL,        -- its reminder timer
    card TEXT NOT NULL,
    game TEXT NOT NULL
);
CREATE UNIQUE INDEX one_live_battle ON battles (channel) WHERE live;
CREATE INDEX battles_by_guild ON battles (guild, channel);
CREATE INDEX timers ON battles (remind_at) WHERE remind_at IS NOT NULL;

-- Whoever reads this table knows the seeds to come.
CREATE TABLE chains (
    battle INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    checkpoints BLOB NOT NULL
);

CREATE TABLE units (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    id INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (battle, id)
);

CREATE TABLE entries (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    nonce INTEGER NOT NULL,
    kind TEXT NOT NULL,
    voided_by INTEGER,
    posted INTEGER NOT NULL DEFAULT 0,
    channel INTEGER,  -- where it was posted
    message INTEGER,
    line TEXT NOT NULL,
    undo BLOB,        -- the game and the changed units as they were before: JSON, compressed
    PRIMARY KEY (battle, seq),
    UNIQUE (battle, nonce)
);
CREATE INDEX outbox ON entries (battle, seq) WHERE NOT posted;

CREATE TABLE boards (
    battle INTEGER PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    seq INTEGER NOT NULL  -- the length of the log that it shows
);

CREATE TABLE servers (guild INTEGER PRIMARY KEY, state TEXT NOT NULL);

CREATE TABLE members (
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (guild, user)
);

CREATE TABLE classes (
    guild INTEGER NOT NULL,
    system TEXT NOT NULL,
    key TEXT NOT NULL,  -- the name, folded
    state TEXT NOT NULL,
    PRIMARY KEY (guild, system, key)
);

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
