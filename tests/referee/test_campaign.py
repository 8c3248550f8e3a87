"""What holds of results and of fleets over random play, in every game."""

from collections import Counter

import pytest

from bot.fleets.saved import repaired
from bot.fleets.saving import homecoming, merged, share
from bot.referee.moves.ending import GmEnd
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems
from tests.support.panel import referee_in
from tests.support.random_fleets import first_fleet
from tests.support.random_play import ANN, GUILD, PLAYERS, RandomPlay

WAYS = {"tap": 5, "fumble": 2, "answer": 1, "edit": 9, "force_next": 3, "undo": 2, "agree": 1}
every_system = pytest.mark.parametrize("system", systems().values(), ids=systems())


def result_of(battle):
    result = battle and (battle.result or battle.game.result)
    return result and (result.winner, result.score)


@every_system
async def test_once_decided_a_result_changes_only_by_an_undo_or_by_a_gm_in_public(tmp_path, system):
    seen, stood = Counter(), {}

    def check(before, after, entry, _):
        was, now = result_of(before), result_of(after)
        stood[entry.seq] = was
        if entry.voids:
            assert now == stood[min(entry.voids)], "an undo brings back the result that stood"
        if was and now == was:
            earned = system.earned(after.game)
            seen["stood against the units"] += (earned and (earned.winner, earned.score)) != was
        elif was and not entry.voids:
            assert entry.gm, entry.ruling.headline
            assert "A GM changed the result" in entry.ruling.model_dump_json()
            seen["changed by a GM"] += 1

    async with referee_in(tmp_path) as referee:
        await referee.store.fleets.put(GUILD, *(first_fleet(system, player) for player in PLAYERS))
        for seed in range(8):
            play = RandomPlay(referee, system, seed, three=seed % 2)
            await play.begin(strict=seed % 4 < 2, turns=1)
            await play.load_fleets()
            for ways in (WAYS | {"change_seats": 0.3, "capture": 0.3}, {"end": 1, "agree": 1}):
                async for _ in play.play(60, **ways):
                    pass
            seen["ended"] += not play.battle.live
            for made in play.made:
                check(*made)
    assert min(seen["stood against the units"], seen["changed by a GM"], seen["ended"]) > 0, seen


def damage_by_unit(manifest, rows):
    """By the name that each unit began with, which none may share."""
    found = {row["name"][:4]: {c: row[c] for c in manifest.of_role("damage") if c in row} for row in rows}
    assert len(found) == len(rows), "a unit is duplicated"
    return found


@every_system
@pytest.mark.parametrize("carry_over", ["yes", "no"])
@pytest.mark.parametrize("seed", range(2))
async def test_across_saves_loads_fights_and_repairs_nothing_is_lost_or_duplicated(tmp_path, system, carry_over, seed):
    manifest, harm = manifest_of(system), 0

    def on_the_table():
        sides = range(len(play.players))
        return damage_by_unit(manifest, [row for side in sides for row in manifest.of_side(play.battle.game, side)])

    async def at_home():
        return damage_by_unit(manifest, [row for fleet in await store.of(GUILD) for row in fleet.units])

    async def save(side, by_button=False):
        fleets, battle = await store.of(GUILD), play.battle
        if by_button:
            await store.put(GUILD, *homecoming(battle, fleets, play.players[side].id))
        else:
            await store.put(
                GUILD, merged(fleets[side], battle, share(battle, side, fleets[side], fleets), by_name=True)
            )

    async with referee_in(tmp_path) as referee:
        play, store = RandomPlay(referee, system, seed, three=seed % 2), referee.store.fleets
        await store.put(GUILD, *(first_fleet(system, player) for player in play.players))
        rng, expected = play.rng, await at_home()
        for _ in range(5):
            await play.begin(strict=rng.random() < 0.5, settings={"carry_over": carry_over})
            await play.load_fleets()
            last_seen = on_the_table()
            assert last_seen == {unit: damage for unit, damage in expected.items() if "lost" not in damage}
            async for _ in play.play(30, **WAYS):
                last_seen |= on_the_table()
                if rng.random() < 0.1:
                    await save(rng.randrange(len(play.players)))
            await play.attempt(ANN, GmEnd())
            for side in range(len(play.players)) if carry_over == "no" else ():
                await save(side, by_button=rng.random() < 0.5)
            expected |= last_seen
            assert await at_home() == expected
            harm += sum(map(bool, expected.values()))

            for fleet in await store.of(GUILD):
                unit = rng.choice([None, *(row["name"] for row in fleet.units)])
                await store.put(GUILD, repaired(fleet, unit))
                survivors = [row["name"] for row in fleet.units if "lost" not in row]
                expected |= {name[:4]: {} for name in ([unit] if unit else survivors)}
            assert await at_home() == expected
    assert harm
