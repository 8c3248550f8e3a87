CREATE TABLE fleets (
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,  -- the name, folded
    state TEXT NOT NULL,
    PRIMARY KEY (guild, owner, key)
);
