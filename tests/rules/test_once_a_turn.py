"""No sequence of commands does a once-a-turn thing twice.

Players, one of them a GM, do whatever the referee lets them, and keep coming back to what they have just done. What
each command uses up is worked out from the command and its ruling, not from the marks that the rules leave on units.
"""

from collections import Counter

import pytest

from bot.rules.battlestations.acting import CrewAction
from bot.rules.battlestations.places import fighter_of
from bot.rules.core import Action
from bot.rules.mayday.beams import battery_of
from bot.rules.mayday.groups import group_of
from bot.rules.registry import systems
from tests.support.panel import referee_in
from tests.support.random_play import ANN, RandomPlay, subject_of
from tests.support.rules import any_settings

GAMES, MOST_GAMES, STEPS = 4, 20, 160
WAYS = {"type_command": 40, "fumble": 10, "answer": 15, "undo": 3, "agree": 3}


def used(*key):
    return key, True


def needed(*key):
    """Something that must not have been used up, though this command leaves it."""
    return key, False


def bfg_claims(game, verb, action, ruling):
    if verb == "ram":
        yield used(action.rammer, "order")
    elif verb == "order" and action.order != "brace-for-impact":
        yield used(action.ship, "order")
    elif verb == "fire":
        failed = ruling.headline.endswith("must fire at the nearest enemy")
        yield (used if failed else needed)(action.ship, "barred target", action.target)
        if action.nearest:
            yield used(action.ship, "guns", action.arc, action.distance, action.squadron)
        else:
            yield (used if failed else needed)(action.ship, "priority test")


def acta_claims(game, verb, action, ruling):
    actor = subject_of(action)
    if verb in ("skindance", "doors", "scout", "engage"):
        yield used(actor, "special action")
    elif verb in ("repair", "dogfight", "antifighter"):
        yield used(actor, verb)
    elif verb == "fire":
        yield from (used(actor, "lock", action.target) for roll in ruling.rolls if roll.label == "Stealth lock")
        weapons = {weapon.label for weapon in game.find(actor).stats.weapons}
        yield from (used(actor, "weapon", section.title) for section in ruling.sections if section.title in weapons)


def mayday_claims(game, verb, action, ruling):
    ship = game.find(subject_of(action))
    if verb in ("move", "boost"):
        yield from (used(each.name, verb) for each in group_of(game, ship))
    elif verb == "fire":
        yield from (
            used(each.name, verb, game.active != ship.side and game.phase == "return-fire")
            for each in battery_of(game, ship).ships
        )
    elif verb == "missile":
        yield used(ship.name, verb)
    elif verb == "stance":
        for each in group_of(game, ship):
            yield from (needed(each.name, "stance", jumper.name) for jumper in game.of_side(ship.side))
    elif verb == "jump":
        escorts = (each for each in game.of_side(ship.side) if each.kind == "ship" and each.screens == ship.id)
        yield from (used(each.name, "stance", ship.name) for each in (ship, *escorts))


def battlestations_claims(game, verb, action, ruling):
    if verb == "fly":
        yield used(action.craft, verb, game.phase)
    elif isinstance(action, CrewAction):
        yield used(action.crew, "action", game.phase)
        if (fighter := fighter_of(game, game.find(action.crew))) and verb != "disembark":
            yield used(fighter.name, verb, None if verb == "launch" else game.phase)
        if verb == "stow":
            yield used(action.craft, "cargo")


CLAIMS = {"bfg": bfg_claims, "acta": acta_claims, "mayday": mayday_claims, "battlestations": battlestations_claims}
MUST_COME_UP = {  # Mayday alone has no prompts to answer
    "bfg": {"order", "barred target", "guns", "priority test", "answer"},
    "acta": {"special action", "dogfight", "antifighter", "lock", "weapon", "answer"},
    "mayday": {"move", "boost", "fire", "missile", "stance"},
    "battlestations": {"fly", "action", "launch", "cargo", "dogfight", "answer"},
}


def claims_in(key, moves):
    """Yields the kind of each thing that is used up, having checked that no standing entry had used it that turn."""
    claimed = {}
    for before, _, entry, _ in moves:
        claimed = {claim: seq for claim, seq in claimed.items() if seq not in entry.voids}
        system, _, verb = entry.action["tag"].partition(".")
        if system != key:
            continue
        game, action = before.game, Action.unpack(entry.action)
        for claim, uses in CLAIMS[key](game, verb, action, entry.ruling):
            assert (game.turn, claim) not in claimed, f"{claim} again in {game.when}: {action!r}"
            if uses:
                claimed[game.turn, claim] = entry.seq
                yield claim[1]


@pytest.mark.parametrize("key", systems())
async def test_no_sequence_of_commands_does_a_once_a_turn_thing_twice(tmp_path, key):
    seen, system = Counter(), systems()[key]
    wanted = MUST_COME_UP[key] | {"undo", "a GM who plays"}
    async with referee_in(tmp_path) as referee:
        for seed in range(MOST_GAMES):
            if seed >= GAMES and wanted <= set(seen):
                break
            play, strict = RandomPlay(referee, system, seed, three=seed % 2), seed % 3 == 2
            await play.begin(strict=strict, settings=any_settings(play.rng, system))
            await play.add_units()
            pace = 6 if strict else 1
            async for _ in play.play(STEPS, finish=pace, force_next=pace, **WAYS):
                pass
            seen.update(claims_in(key, play.made))
            seen.update(made.entry.kind for made in play.made)
            seen.update("a GM who plays" for made in play.made if made.entry.gm and made.entry.by.id == ANN.id)
    assert wanted <= set(seen), seen
