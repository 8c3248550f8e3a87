-- What is still to be done on Discord about an entry that has been posted.
CREATE TABLE follow_ups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- 'mark' it as void or answered, or post the 'report' that follows it
    channel INTEGER NOT NULL
);
