-- The computer's nonce is a person's with four more digits, which no integer column holds.
CREATE TABLE new_entries (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    kind TEXT NOT NULL,
    voided_by INTEGER,
    posted INTEGER NOT NULL DEFAULT 0,
    channel INTEGER,  -- where it was posted
    message INTEGER,
    by_computer INTEGER NOT NULL DEFAULT 0,
    line TEXT NOT NULL,
    undo BLOB,        -- the game and the changed units as they were before: JSON, compressed
    PRIMARY KEY (battle, seq),
    UNIQUE (battle, nonce)
);
INSERT INTO new_entries SELECT battle, seq, nonce, kind, voided_by, posted, channel, message, 0, line, undo FROM entries;
DROP TABLE entries;
ALTER TABLE new_entries RENAME TO entries;
CREATE INDEX outbox ON entries (battle, seq) WHERE NOT posted;
