"""No sequence of commands does a once-a-turn thing twice.

Players, one of them a GM, do whatever the referee lets them, and keep coming back to what they have just done. What
each command uses up is worked out from the command and its ruling, not from the marks that the rules leave on units.
"""

from collections import Counter
from contextlib import suppress
from itertools import count, islice

import pytest

from bot.referee import Call
from bot.referee.moves.play import GmAction, PlayAction
from bot.referee.moves.requests import Agree
from bot.referee.moves.start import Start
from bot.referee.moves.undo import GmUndo, Undo
from bot.rules.battlestations.acting import CrewAction
from bot.rules.battlestations.places import fighter_of
from bot.rules.core import Action, Actor, Context, Player, Refusal
from bot.rules.core.legal import action_of, choices, chooser_for, playable
from bot.rules.core.options import steps_of
from bot.rules.core.phases import Done, ForceNext
from bot.rules.core.prompts import Answer
from bot.rules.mayday.beams import battery_of
from bot.rules.mayday.groups import group_of
from bot.rules.registry import systems
from tests.support.panel import Sitting, referee_in
from tests.support.rules import any_settings

GM, *_ = PLAYERS = tuple(Player(id=number, name=name) for number, name in enumerate(("ann", "bob", "cat"), 1))
GAMES, STEPS = 6, 160
# These use nothing up, or end the fight. A queue does what the commands do, by way of the same checks.
NOT_PLAYED = ("standing", "surrender", "queue", "wait", "moved", "allot", "assault")
NONCES = count(10**6)

# Each side's fleet, as a tag and its fields. A `#` stands for the side's name.
FLEETS = {
    "bfg": [
        ("add", {"name": "# Lunar", "ship_class": "Lunar", "leadership": 6, "side": "#"}),
        ("add", {"name": "# Sword", "ship_class": "Sword", "leadership": 6, "count": 2, "squadron": "#", "side": "#"}),
        ("commander", {"rerolls": 1, "side": "#"}),
    ],
    "acta": [
        ("add", {"name": "# Star", "ship_class": "White Star", "side": "#"}),
        ("add", {"name": "# Sharlin", "ship_class": "Sharlin", "side": "#"}),
        ("add", {"name": "# Nial", "ship_class": "Nial", "count": 2, "side": "#"}),
    ],
    "mayday": [
        ("add", {"name": "# Trader", "qsp": "A-BS11", "at": "0", "count": 2, "astrogator": "7", "side": "#"}),
        ("add", {"name": "# Escort", "class_name": "Corvette", "at": "0", "tactics": 3, "side": "#"}),
        ("add", {"name": "# Fighter", "class_name": "Fighter", "carrier": "# Escort", "side": "#"}),
    ],
    "battlestations": [
        ("add-ship", {"name": "# Ship", "at": "5,5", "bays": 3, "guns": 20, "side": "#"}),
        ("add-craft", {"name": "# Wasp", "ship": "# Ship"}),
        ("add-craft", {"name": "# Spare", "ship": "# Ship"}),
        ("add-crew", {"name": "# Pilot", "ship": "# Wasp", "piloting": 6, "combat": 4, "luck": 2, "hp": 30}),
        ("add-crew", {"name": "# Hand", "ship": "# Ship", "piloting": 4, "engineering": 6, "hp": 30}),
    ],
}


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
    actor = getattr(action, steps_of(type(action))[0].field)
    if verb in ("skindance", "doors", "scout", "engage"):
        yield used(actor, "special action")
    elif verb in ("repair", "dogfight", "antifighter"):
        yield used(actor, verb)
    elif verb == "fire":
        yield from (used(actor, "lock", action.target) for roll in ruling.rolls if roll.label == "Stealth lock")
        weapons = {weapon.label for weapon in game.find(actor).stats.weapons}
        yield from (used(actor, "weapon", section.title) for section in ruling.sections if section.title in weapons)


def mayday_claims(game, verb, action, ruling):
    ship = game.find(getattr(action, steps_of(type(action))[0].field))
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
MUST_COME_UP = {
    "bfg": {"order", "barred target", "guns", "priority test"},
    "acta": {"special action", "dogfight", "antifighter", "lock", "weapon"},
    "mayday": {"move", "boost", "fire", "missile", "stance"},
    "battlestations": {"fly", "action", "launch", "cargo", "dogfight"},
}


class Scramble(Sitting):
    """A battle in which nobody waits their turn. `claimed` has the entry that used each thing up."""

    def __init__(self, referee, seed, system, seen):
        super().__init__(referee, seed)
        self.system, self.seen, self.claimed, self.latest = system, seen, {}, []
        self.players = PLAYERS[: min(system.max_sides, 2 + seed % 2)]
        self.kinds = [kind for kind in playable(system, "") if kind.tag.partition(".")[2] not in NOT_PLAYED]

    async def make(self, player, move):
        call = Call(next(NONCES), 1, self.channel, player, player is GM, 0)
        self.battle, stored = await self.referee.rule(call, move)
        self.referee.unposted_seals.clear()
        self.seen[stored.entry.kind] += 1
        self.claimed = {key: seq for key, seq in self.claimed.items() if seq not in stored.entry.voids}
        return stored.entry

    async def muster(self, strict):
        key, sides = self.system.key, [player.name.title() for player in self.players]
        settings, seats = any_settings(self.rng, self.system), tuple((player,) for player in self.players)
        await self.make(GM, Start(system=key, sides=",".join(sides), seats=seats, strict=strict, settings=settings))
        for player, side in zip(self.players, sides, strict=True):
            for verb, fields in FLEETS[key]:
                named = {
                    name: text.replace("#", side) if isinstance(text, str) else text for name, text in fields.items()
                }
                await self.make(player, PlayAction(action=Action.unpack({"tag": f"{key}.{verb}", **named})))

    async def step(self):
        rng, game = self.rng, self.battle.game
        player, draw = rng.choice(self.players), rng.random()
        if draw < 0.03:
            await self.make(GM, GmUndo(steps=rng.randint(1, 2)))
        elif draw < 0.06:
            await self.make(player, Undo())
            for request in self.battle.requests:
                for side in request.needs:
                    if request.id in [each.id for each in self.battle.requests]:
                        await self.make(self.players[side], Agree(request=request.id))
        elif game.prompts and draw < 0.6:
            prompt = rng.choice(game.prompts)
            answer = Answer(prompt=prompt.id, choice=rng.choice(prompt.ask.choices).key)
            await self.make(rng.choice([GM, self.players[prompt.ask.party.side]]), PlayAction(action=answer))
        elif draw > (0.85 if game.strict else 0.96):
            await self.make(*rng.choice([(player, PlayAction(action=Done())), (GM, GmAction(action=ForceNext()))]))
        else:
            await self.act(player)

    async def act(self, player):
        """Try something new or, as often, something just done, with its later options chosen afresh."""
        game, kinds, subject = self.battle.game, self.rng.sample(self.kinds, len(self.kinds)), None
        if self.latest and self.rng.random() < 0.5:
            player, again = self.rng.choice(self.latest[-3:])
            subject = getattr(again, steps_of(type(again))[0].field)
            kinds = [type(again), *kinds] if self.rng.random() < 0.6 else kinds
        if (action := next(filter(None, (self.any_action(player, kind, subject) for kind in kinds)), None)) is None:
            return
        entry = await self.make(self.rng.choice([player, player, GM]), PlayAction(action=action))
        self.latest.append((player, action))
        for key, uses in CLAIMS[self.system.key](game, action.tag.partition(".")[2], action, entry.ruling):
            assert (game.turn, key) not in self.claimed, f"{key} again in {game.when}: {action!r}"
            if uses:
                self.claimed[game.turn, key] = entry.seq
                self.seen[key[1]] += 1

    def any_action(self, player, kind, subject):
        context = Context(Actor(player.id, seats=self.battle.seats), standing=self.battle.standing)
        first = {steps_of(kind)[0].field: subject} if subject else {}
        draft = chooser_for(self.system, self.battle.game, context).draft(kind, **first)
        while option := draft.next_step:
            if not (found := list(islice(choices(draft, option.field), 5))):
                return None
            draft = draft.filled(option.field, self.rng.choice(found).value)
        action = action_of(draft)
        return action.but(nearest=self.rng.random() < 0.5) if kind.tag == "bfg.fire" else action


@pytest.mark.parametrize("key", systems())
async def test_no_sequence_of_commands_does_a_once_a_turn_thing_twice(tmp_path, key):
    seen = Counter()
    async with referee_in(tmp_path) as referee:
        for seed in range(GAMES):
            scramble = Scramble(referee, seed, systems()[key], seen)
            await scramble.muster(strict=seed % 3 == 2)
            for _ in range(STEPS):
                with suppress(Refusal):
                    await scramble.step()
    assert MUST_COME_UP[key] | {"undo"} <= set(seen), seen
    assert seen["answer"] or key == "mayday", "Mayday alone has no prompts"
