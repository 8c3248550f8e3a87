"""Random play at the referee, with all that goes on around the rules: edits, undos, absences and a GM who plays."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from bot.battle import Battle, Preferences
from bot.ledger.entry import Entry
from bot.referee import Call
from bot.referee.controls import Press, of_late, of_prompt, of_request, of_standing
from bot.referee.move import MoveContext
from bot.referee.moves.ending import Concede
from bot.referee.moves.play import GmAction, PlayAction
from bot.referee.moves.seats import Join, Leave
from bot.referee.moves.start import Start
from bot.referee.moves.undo import GmUndo, Undo
from bot.referee.powers import NeedsGmPower
from bot.reminders.schedule import carried_out, due, plan
from bot.rules.core import Action, Player, Refusal
from bot.rules.core.edits import Remove, Rename, SetField, SetPlayer
from bot.rules.core.phases import Done, ForceNext, JumpToPhase
from tests.support.panel import PLAYERS, Sitting
from tests.support.rules import RandomDice

ANN, BOB = PLAYERS
CAT, GM = Player(id=3, name="cat"), Player(id=100, name="gm")
_NONCES = count(10**9)

# Each game's own edits by hand, but for adding units. They are listed here, and not read from their declarations.
OWN_EDITS = {
    "acta": lambda unit: [
        {"tag": "acta.initiative", "bonus": 3},
        {"tag": "acta.damage", "ship": unit, "damage": 2},
    ],
    "battlestations": lambda unit: [
        {"tag": "battlestations.update-ship", "ship": unit, "shields": 20},
        {"tag": "battlestations.incoming", "craft": unit, "weapon": "cannon", "success": 0},
    ],
    "bfg": lambda unit: [{"tag": "bfg.commander", "rerolls": 3}, {"tag": "bfg.damage", "ship": unit, "points": 1}],
    "mayday": lambda unit: [{"tag": "mayday.body", "name": f"By {unit}", "kind": "asteroid", "at": "3"}],
}


class Made(NamedTuple):
    """An accepted move. `outside` says whether whoever made it went outside the rules."""

    before: Battle
    after: Battle
    entry: Entry
    outside: bool


def _changed_more_than_the_game(made):
    changed = (made.before.standing, made.before.seats) != (made.after.standing, made.after.seats)
    return changed and made.entry.kind in ("command", "answer")


class Melee(Sitting):
    """ann plays and is a GM; gm does not play."""

    def __init__(self, referee, seed):
        super().__init__(referee, seed)
        self.made, self.now, self.asked, self.outside = [], 0, 0, False

    async def open(self, system, scenario, *, strict, three):
        """A scenario's fleets and, for a third side, a copy of both."""
        self.scenario = system.scenarios[scenario]
        sides = [*self.scenario.sides, *["Third"] * three]
        seats = tuple((player,) for player in (ANN, BOB, CAT)[: len(sides)])
        grid = self.scenario.map
        start = Start(system=system.key, sides=",".join(sides), strict=strict, seats=seats, map=grid)
        await self.make(self.rng.choice([ANN, BOB, GM]), start)
        for action in self.scenario.actions:
            await self.make(GM, PlayAction(action=action))
        for action in self.scenario.actions * three:
            await self.attempt(GM, PlayAction(action=self.copied(action, " B", side="Third")))
        if system.key == "bfg":
            await self.leave_answers_to_replace()
        await self.make(GM, GmAction(action=ForceNext()))
        self.opened = self.battle.head.seq
        self.made.clear()

    async def leave_answers_to_replace(self):
        """Each ship asks despite its side's answer, so that Always, on a prompt, takes the place of both."""
        for ship in self.battle.game.units.values():
            for answer in (
                {"brace": "never", "side": self.battle.sides[ship.side]},
                {"brace": "ask", "ship": ship.name},
            ):
                await self.make(GM, PlayAction(action=Action.unpack({"tag": "bfg.standing", **answer})))

    def copied(self, action, suffix, **changes):
        names = [getattr(each, "name", None) for each in self.scenario.actions]
        packed = {key: value + suffix if value and value in names else value for key, value in action.pack().items()}
        return Action.unpack(packed | {key: value for key, value in changes.items() if key in packed})

    def call(self, player):
        return Call(next(_NONCES), 1, self.channel, player, player in (ANN, GM), self.now)

    async def make(self, player, move):
        before = self.battle
        self.battle, stored = await self.referee.rule(self.call(player), move)
        self.referee.unposted_seals.clear()
        shown = tuple((roll.sides, face) for roll in stored.entry.ruling.rolls for face in roll.faces)
        assert shown == stored.entry.dice, "the checkers would call this ruling forged"
        self.made.append(Made(before, self.battle, stored.entry, self.outside))
        return stored.entry

    async def attempt(self, player, move):
        """Make a move that may be refused. A GM who is asked first says yes."""
        try:
            await self.make(player, move)
        except Refusal:
            return
        except NeedsGmPower as need:
            assert await self.referee.battle(self.channel) is self.battle, "asking changed something"
            self.asked, self.outside = self.asked + 1, True
            await self.make(player, type(need.confirmed).model_validate_json(need.confirmed.model_dump_json()))
        else:
            seated = self.made[-1].before.side_of(player.id) is not None
            assert not (seated and self.made[-1].entry.gm) or move.gm_only, "a GM who plays was not asked first"

    async def accepts(self, player, button, *, gm):
        """Whether a press would be accepted. Nothing is written."""
        store, call = self.referee.store, replace(self.call(player), gm=gm)
        context = MoveContext(call, self.battle, RandomDice(self.rng), store, await store.servers.get(1))
        with suppress(Refusal):
            return bool(await Press(id=button.id).decide(context))
        return False

    def ignored(self, battle):
        """A battle in which every reminder has gone unanswered, and the time by then."""
        now = self.now
        while (at := battle.remind_at) is not None:
            now = max(now, at)
            for wait, nudges in due(battle, now):
                anyone = {nudge.player: Preferences() for nudge in nudges}
                battle = carried_out(battle, plan(wait, nudges, anyone, now), now)
        return battle, now

    async def play(self, steps):
        """Yields after each attempt at a move."""
        ways = {self.tap: 10, self.finish: 3, self.edit: 5, self.add: 2, self.undo: 3, self.steer: 1}
        ways |= {self.press: 5, self.stay_away: 1, self.change_seats: 1, self.hand_over: 1}
        for _ in range(steps):
            if not self.battle.live:
                return
            self.outside = False
            (way,) = self.rng.choices(list(ways), list(ways.values()))
            await way()
            yield
            if self.made and _changed_more_than_the_game(self.made[-1]) and self.rng.random() < 0.6:
                self.outside = False
                await self.undo()

    def anyone(self):
        return self.rng.choice([player for players in self.battle.seats for player in players] or [BOB])

    async def tap(self):
        if self.due and not self.battle.game.verdict:
            await self.tap_at_random()
        if self.battle.game.prompts and self.rng.random() < 0.5:
            await self.press()

    async def finish(self):
        to = self.rng.choice([None, self.battle.system.phases[0].name])
        await self.attempt(self.anyone(), PlayAction(action=Done(to=to)))

    async def edit(self):
        battle, rng, self.outside = self.battle, self.rng, True
        unit = rng.choice(list(battle.game.units.values()))
        field = rng.choice(list(battle.system.fields(battle.game, unit)))
        edits = [
            SetField(unit=unit.name, field=field.name, value=rng.choice(field.value.examples or ["1"])),
            Rename(unit=unit.name, name=f"N{battle.head.seq}"),
            *map(Action.unpack, OWN_EDITS[battle.system_key](unit.name)),
            *[Remove(unit=unit.name)] * (len(battle.game.units) > 5),
        ]
        owners = battle.seats[unit.side or 0]
        await self.attempt(rng.choice([*owners, *owners, ANN]), PlayAction(action=rng.choice(edits)))

    async def add(self):
        """A late arrival which, where a unit can have its own player, brings one."""
        seq, self.outside = self.battle.head.seq, True
        packed = self.rng.choice([each for each in self.scenario.actions if hasattr(each, "name")]).pack()
        changes = {"name": f"Late {seq}", "player": {"id": 1000 + seq, "name": f"p{seq}"}}
        action = Action.unpack(packed | {key: value for key, value in changes.items() if key in packed})
        await self.attempt(self.rng.choice([ANN, self.anyone()]), PlayAction(action=action))

    async def hand_over(self):
        unit, seq, self.outside = self.rng.choice(list(self.battle.game.units.values())), self.battle.head.seq, True
        await self.attempt(GM, GmAction(action=SetPlayer(unit=unit.name, player=Player(id=1000 + seq, name=f"p{seq}"))))

    async def undo(self):
        player, move = self.rng.choice([(self.anyone(), Undo()), (GM, GmUndo(steps=self.rng.randint(1, 3)))])
        steps = await self.referee.store.log.undoable(self.battle, 3)
        if all(entry.seq >= self.opened for entry, _ in steps):
            await self.attempt(player, move)

    async def steer(self):
        self.outside, phase = True, self.rng.choice(self.battle.system.phases).name
        await self.attempt(ANN, GmAction(action=self.rng.choice([ForceNext(), JumpToPhase(to=phase)])))

    async def press(self):
        battle = self.battle
        controls = [
            *(control for prompt in battle.game.prompts for control in of_prompt(battle, prompt)),
            *(control for request in battle.requests for control in of_request(battle, request)),
            *of_standing(battle),
        ]
        if controls:
            await self.attempt(self.anyone(), Press(id=self.rng.choice(controls).button.id))

    async def stay_away(self):
        late, self.now = self.ignored(self.battle)
        self.battle, self.outside = await self.referee.amend(self.channel, late.id, lambda _: late), True
        await self.attempt(self.anyone(), Press(id=self.rng.choice(list(of_late(late))).button.id))

    async def change_seats(self):
        battle, player = self.battle, self.rng.choice([BOB, CAT])
        if battle.side_of(player.id) is None:
            await self.attempt(player, Join(side=self.rng.choice(battle.sides)))
        else:
            await self.attempt(player, Concede() if len(battle.game.playing) > 2 else Leave())
