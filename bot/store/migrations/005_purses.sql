CREATE TABLE purses (
    guild INTEGER NOT NULL,
    owner INTEGER NOT NULL,
    points INTEGER NOT NULL CHECK (points >= 0),  -- to spend on repairs
    PRIMARY KEY (guild, owner)
);
