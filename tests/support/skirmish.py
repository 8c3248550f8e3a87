"""Random positions in which the fleets are already within reach, so that every kind of action soon comes up."""

import random
from dataclasses import replace
from itertools import islice

from bot.rules.core import Action
from bot.rules.core.engine import judge
from bot.rules.core.legal import action_of, choices, playable
from bot.rules.core.phases import ForceNext
from bot.rules.core.prompts import Answer
from bot.rules.core.standing import ASK
from bot.rules.core.table.placing import PlaceUnit
from bot.rules.core.table.scenery import AddTerrain
from tests.support.random_fleets import musters
from tests.support.rules import GM, RandomDice, Rules, any_settings

_SPREAD = {"bfg": (4, 12, 25), "acta": (1.5, 4, 10)}  # how far from the middle of the table a unit may stand
_NEVER = ("standing", "surrender", "disembark", "wait")
# What the rarer actions need to have gone before. None lets the turn end.
_OPENINGS = {
    "acta": [
        {"tag": "acta.fire", "attacker": "Red Star", "target": "Blue Sharlin", "dice": 8, "traits": "Precise, Beam"},
        {"tag": "acta.fire", "attacker": "Blue Star", "target": "Red Sharlin", "dice": 8, "traits": "Precise, Beam"},
        None,
        None,
        {"tag": "acta.skindance", "dancer": "Red Star", "target": "Blue Sharlin", "modifier": 3},
        {"tag": "acta.skindance", "dancer": "Blue Star", "target": "Red Sharlin", "modifier": 3},
    ],
    "mayday": [
        *({"tag": "mayday.stance", "group": f"{side} Trader 1", "stance": "fleeing"} for side in ("Red", "Blue")),
        None,
        None,
    ],
}


class Skirmish(Rules):
    """A loose battle under any settings, on a table for an odd seed, in which every ship is asked about Brace."""

    def __init__(self, system, seed):
        self.rng = rng = random.Random(seed)
        table = {"map": "table"} if system.tabletop and seed % 2 else {}
        super().__init__(system, settings=any_settings(rng, system), **table)
        self.standing = {(side, "brace"): ASK for side in (0, 1)}
        for side in self.game.sides:
            for action in (*musters(system, side), *self._strangers(side)):
                self.roll(action)
        if table:
            self._scatter(rng.choice(_SPREAD[system.key]))
        elif seed % 4:
            self._open()

    def roll(self, action, by=GM):
        self.play(action, RandomDice(self.rng), by)

    def options(self, order):
        """One way of taking each of the first few kinds of action, in that order, that a side can take now."""
        self.player = self.rng.choice((1, 2))
        chooser = replace(self.chooser(by=self.player), counts=True)
        kinds = [kind for kind in playable(self.system, "") if kind.tag.partition(".")[2] not in _NEVER]
        self.rng.shuffle(kinds)
        found = (self._finished(chooser.draft(kind)) for kind in sorted(kinds, key=order) if kind.suits(self.game))
        return [] if self.game.prompts else list(islice(filter(None, found), 3))

    def go_on(self, actions):
        """Answer a prompt, take one of these actions, or let a phase go by."""
        if prompts := self.game.prompts:
            self.roll(Answer(prompt=prompts[0].id, choice=self.rng.choice(prompts[0].ask.choices).key))
        elif actions and self.rng.random() < 0.8:
            self.roll(self.rng.choice(actions), self.player)
        else:
            self.roll(ForceNext())

    def _finished(self, draft):
        while option := draft.next_step:
            if not (found := list(islice(choices(draft, option.field), self.rng.randint(1, 4)))):
                return None
            draft = draft.filled(option.field, found[-1].value)
        action = action_of(draft)
        rash = action.but(disengage=True) if "disengage" in type(action).model_fields else action
        return (
            rash
            if self.rng.random() < 0.2 and not judge(self.system, self.game, rash, draft.chooser.context)
            else action
        )

    def _open(self):
        for each in _OPENINGS.get(self.system.key, ()):
            turn = self.game.turn
            while each is None and self.game.turn == turn:
                self.go_on([])
            if each and not judge(self.system, self.game, action := Action.unpack(each), self.context()):
                self.roll(action)

    def _strangers(self, side):
        for number, name in enumerate(self.rng.sample(list(self.system.classes), 2) if self.system.tabletop else ()):
            fields = {"name": f"{side} {number}", "ship_class": name, "side": side}
            yield Action.unpack({"tag": f"{self.system.key}.add", **fields})

    def _scatter(self, spread):
        rng, box = self.rng, self.game.table.box

        def anywhere():
            return ",".join(f"{middle / 2 + rng.uniform(-spread, spread):.1f}" for middle in (box.east, box.north))

        for unit in list(self.game.units.values()):
            self.roll(PlaceUnit(unit=unit.name, at=anywhere(), heading=rng.randrange(360)))
        if rng.random() < 0.3:
            self.roll(AddTerrain(kind="asteroids", at=anywhere(), width=6))
