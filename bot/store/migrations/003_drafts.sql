-- Places in the panel that are too long for a component's id.
CREATE TABLE drafts (
    key TEXT PRIMARY KEY,
    guild INTEGER NOT NULL,
    kept REAL NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX drafts_by_age ON drafts (kept);
