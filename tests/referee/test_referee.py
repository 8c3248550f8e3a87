"""The one path, with no Discord."""

import asyncio
from itertools import count

import pytest

from bot.ledger.chain import LINKS
from bot.ledger.verify import verify
from bot.referee import Call, Referee
from bot.referee.entries import Unsealed
from bot.referee.moves.play import RollDice
from bot.referee.moves.seats import Join
from bot.referee.moves.start import Start
from bot.referee.referee import Expired
from bot.rules.core import Player, Refusal
from bot.store import Store
from bot.store.database import Database

NONCES = count(1)
ROLL = RollDice(dice="d6")


def call(channel=1, **more):
    return Call(next(NONCES), 1, channel, Player(id=1, name="ann"), False, 0, **more)


@pytest.fixture
async def referee(tmp_path):
    await (database := Database(tmp_path / "test.db")).open()
    yield Referee(Store(database))
    await database.close()


async def started(referee, channel=1):
    battle, _ = await referee.rule(call(channel), Start(system="bfg", scenario="line-of-battle"))
    referee.unposted_seals.clear()
    return battle


async def test_the_last_link_brings_a_new_seal_which_must_be_posted_before_the_next_roll(referee):
    battle = await started(referee)
    for _ in range(LINKS):
        entry = (await referee.rule(call(), ROLL))[1].entry
    assert entry.seal not in (None, battle.chain.seal)
    with pytest.raises(Unsealed):
        await referee.rule(call(), ROLL)
    await referee.rule(call(), Join(side="Chaos"))
    await Referee(referee.store).rule(call(), ROLL)  # as after a restart: the new chain is read from disk
    verdict = verify(await referee.store.log.lines(battle.id))
    assert (verdict.fault, verdict.dice, len(verdict.seals)) == (None, LINKS + 1, 2)


async def test_a_refusal_an_expiry_and_a_repeat_spend_no_seed(referee):
    battle = await started(referee)
    await referee.rule(first := call(), ROLL)
    for attempt, move, error in (
        (call(), RollDice(dice="d0"), Refusal),
        (call(expired=lambda: True), ROLL, Expired),
        (first, ROLL, Refusal),
    ):
        with pytest.raises(error):
            await referee.rule(attempt, move)
    assert (await referee.rule(call(), ROLL))[1].entry.seed == battle.chain.seed(1).hex()


async def test_battles_that_outgrow_the_cache_play_on_from_disk(referee, monkeypatch):
    monkeypatch.setattr("bot.referee.referee.CACHED_UNITS", 25)
    small = Referee(referee.store)
    battles = [await started(small, channel) for channel in range(1, 7)]
    await asyncio.gather(*(small.rule(call(battle.channel), ROLL) for battle in battles * 5))
    for battle in battles:
        verdict = verify(await referee.store.log.lines(battle.id))
        assert (verdict.fault, verdict.dice) == (None, 5)
