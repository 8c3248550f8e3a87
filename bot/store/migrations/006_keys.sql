-- `fold` now drops characters that draw as a gap. A name that this makes the same as another gets a number.
UPDATE OR IGNORE fleets SET key = fold(key) WHERE key != fold(key);
UPDATE OR IGNORE fleets SET
    key = printf('%s(%d)', fold(key), rowid),
    state = json_set(state, '$.name', printf('%s (%d)', json_extract(state, '$.name'), rowid))
WHERE key != fold(key) AND json_valid(state);

UPDATE OR IGNORE classes SET key = fold(key) WHERE key != fold(key);
UPDATE OR IGNORE classes SET
    key = printf('%s(%d)', fold(key), rowid),
    state = json_set(state, '$.name', printf('%s (%d)', json_extract(state, '$.name'), rowid))
WHERE key != fold(key) AND json_valid(state);
