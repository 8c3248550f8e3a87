"""What holds of results and of fleets over random play, in every game."""

from collections import Counter

import pytest

from bot.fleets.saved import repaired
from bot.fleets.saving import homecoming, merged, share
from bot.referee.moves.ending import Concede, End, GmEnd
from bot.referee.moves.requests import Agree
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems
from tests.support.melee import ANN, GUILD, PLAYERS, Melee, first_fleet
from tests.support.panel import referee_in

every_system = pytest.mark.parametrize("system", systems().values(), ids=systems())


def result_of(battle):
    result = battle and (battle.result or battle.game.result)
    return result and (result.winner, result.score)


@every_system
async def test_once_decided_a_result_changes_only_by_an_undo_or_by_a_gm_in_public(tmp_path, system):
    seen, stood = Counter(), {}

    def watch(before, entry):
        was, now = result_of(before), result_of(melee.battle)
        stood[entry.seq] = was
        if entry.voids:
            assert now == stood[min(entry.voids)], "an undo brings back the result that stood"
        if was and now == was:
            earned = system.earned(melee.battle.game)
            seen["stood against the units"] += (earned and (earned.winner, earned.score)) != was
        elif was and not entry.voids:
            assert entry.gm, entry.ruling.headline
            assert "A GM changed the result" in entry.ruling.model_dump_json()
            seen["changed by a GM"] += 1

    async with referee_in(tmp_path) as referee:
        await referee.store.fleets.put(GUILD, *(first_fleet(system, player) for player in PLAYERS))
        for seed in range(8):
            melee = Melee(referee, system, seed, watch)
            await melee.begin(strict=seed % 4 < 2, turns=1)
            for _ in range(60):
                await melee.anything()
            while melee.battle.live:
                terms = {"winner": melee.rng.choice([None, *melee.battle.sides])}
                requests = [Agree(request=request.id) for request in melee.battle.requests]
                await melee.attempt(
                    melee.rng.choice(melee.players), melee.rng.choice([Concede(), End(**terms), *requests])
                )
    assert min(seen["stood against the units"], seen["changed by a GM"]) > 0, seen


def damage_by_unit(manifest, rows):
    """By the name that each unit began with, which none may share."""
    found = {row["name"][:4]: {c: row[c] for c in manifest.of_role("damage") if c in row} for row in rows}
    assert len(found) == len(rows), "a unit is duplicated"
    return found


@every_system
@pytest.mark.parametrize("carry_over", ["yes", "no"])
@pytest.mark.parametrize("seed", range(2))
async def test_across_saves_loads_fights_and_repairs_nothing_is_lost_or_duplicated(tmp_path, system, carry_over, seed):
    manifest, last_seen, harm = manifest_of(system), {}, 0

    def on_the_table():
        sides = range(len(melee.players))
        return damage_by_unit(manifest, [row for side in sides for row in manifest.of_side(melee.battle.game, side)])

    async def at_home():
        return damage_by_unit(manifest, [row for fleet in await store.of(GUILD) for row in fleet.units])

    async def save(side, by_button=False):
        fleets, battle = await store.of(GUILD), melee.battle
        if by_button:
            await store.put(GUILD, *homecoming(battle, fleets, melee.players[side].id))
        else:
            await store.put(
                GUILD, merged(fleets[side], battle, share(battle, side, fleets[side], fleets), by_name=True)
            )

    async with referee_in(tmp_path) as referee:
        melee, store = Melee(referee, system, seed, lambda *_: last_seen.update(on_the_table())), referee.store.fleets
        await store.put(GUILD, *(first_fleet(system, player) for player in melee.players))
        rng, expected = melee.rng, await at_home()
        for _ in range(5):
            last_seen.clear()
            await melee.begin(strict=rng.random() < 0.5, settings={"carry_over": carry_over})
            assert on_the_table() == {unit: damage for unit, damage in expected.items() if "lost" not in damage}
            for _ in range(30):
                await melee.anything()
                if rng.random() < 0.1:
                    await save(rng.randrange(len(melee.players)))
            await melee.attempt(ANN, GmEnd())
            for side in range(len(melee.players)) if carry_over == "no" else ():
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
