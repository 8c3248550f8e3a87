"""Earlier releases kept nonces as integers, which the computer's outgrow."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from bot.store import schema
from tests.released.keep import KEPT

ROWS = "SELECT battle, seq, CAST(nonce AS TEXT), kind, voided_by, posted, channel, message, line, undo FROM entries"
ADD = "INSERT INTO entries (battle, seq, nonce, kind, line) VALUES (?, ?, ?, 'command', '{}')"


def test_a_released_log_is_kept_whole_and_then_takes_the_computers_nonces(tmp_path):
    (path := tmp_path / "old.db").write_bytes(gzip.decompress((KEPT / "format-1/starmarshal.db.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as old:
        before = sorted(old.execute(ROWS))
    schema.migrate(path, tmp_path)

    with closing(sqlite3.connect(path)) as new:
        assert sorted(new.execute(ROWS)) == before
        battle, _, nonce, *_ = before[0]
        nonces = [f"{nonce}0001", f"{nonce}0002"]  # as integers, these would be rounded to one
        new.executemany(ADD, [(battle, seq, each) for seq, each in enumerate(nonces, 1000)])
        assert [each for (each,) in new.execute("SELECT nonce FROM entries WHERE seq >= 1000 ORDER BY seq")] == nonces
        with pytest.raises(sqlite3.IntegrityError, match="nonce"):
            new.execute(ADD, (battle, 1002, nonce))
        new.commit()
        new.execute("PRAGMA foreign_keys = ON")
        new.execute("DELETE FROM battles")
        assert not new.execute(ROWS).fetchall()
