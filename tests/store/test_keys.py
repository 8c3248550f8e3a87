"""An earlier release kept characters that draw as a gap in the keys of fleets and classes."""

import sqlite3
from contextlib import closing

import pytest

from bot.battle.fleet import Fleet
from bot.rules.core import Player
from bot.rules.registry import systems
from bot.store import Store, schema
from bot.store.database import Database

BFG = systems()["bfg"]
GAP = "\N{OBJECT REPLACEMENT CHARACTER}"


@pytest.fixture
async def released(tmp_path):
    """Opens a database of the first two migrations, which has a fleet and a class of each name."""
    store = Store(Database(tmp_path / "old.db"))

    async def holding(*names):
        with closing(sqlite3.connect(store.database.path)) as old, old:
            old.executescript("".join(schema.migrations()[:2]))
            old.executescript(f"PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = 2")
            for name in names:
                fleet = Fleet(name=name, owner=Player(id=2, name="ann"), system_key="bfg", battle="", saved=0, units=())
                kind = BFG.classes["Lunar"].but(name=name)
                old.execute("INSERT INTO fleets VALUES (1, 2, ?, ?)", (name.lower(), fleet.model_dump_json()))
                old.execute("INSERT INTO classes VALUES (1, 'bfg', ?, ?)", (name.lower(), kind.model_dump_json()))
        await store.database.open()
        return store

    yield holding
    await store.database.close()


@pytest.mark.parametrize(
    ("stored", "opened"),
    [
        ([f"Home{GAP}"], [f"Home{GAP}"]),
        (["Home", f"Home{GAP}", f"{GAP}Home"], ["Home", f"Home{GAP} (2)", f"{GAP}Home (3)"]),
    ],
    ids=["alone", "now alike"],
)
async def test_each_is_kept_and_can_be_changed_and_deleted(released, stored, opened):
    store = await released(*stored)
    await store.fleets.put(1, *await store.fleets.of(1))
    await store.servers.change_classes(1, BFG, list((await store.servers.classes(1, BFG)).values()), ())
    fleets, classes = await store.fleets.of(1), await store.servers.classes(1, BFG)
    assert [fleet.name for fleet in fleets] == list(classes) == opened
    for fleet in fleets:
        await store.fleets.delete(1, fleet)
    await store.servers.change_classes(1, BFG, (), opened)
    assert (await store.fleets.of(1), await store.servers.classes(1, BFG)) == ([], {})
