"""Random play at the referee, with all that goes on around the rules: edits, undos, absences and a GM who plays."""

from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from bot.battle import Battle, Preferences
from bot.fleets.enlisting import arrival_in
from bot.fleets.jobs import load_fleet
from bot.ledger.entry import Entry
from bot.referee import Call
from bot.referee.controls import Press, of_late, of_prompt, of_request, of_standing
from bot.referee.move import MoveContext
from bot.referee.moves.ending import Concede, End
from bot.referee.moves.fleets import LoadFleet
from bot.referee.moves.play import GmAction, PassFor, PlayAction
from bot.referee.moves.requests import Agree
from bot.referee.moves.seats import Join, Leave
from bot.referee.moves.start import Start
from bot.referee.moves.undo import GmUndo, Undo
from bot.referee.powers import NeedsGmPower
from bot.reminders.schedule import carried_out, due, plan
from bot.rules.core import Action, Actor, Context, Player, Refusal
from bot.rules.core.edits import Remove, Rename, SetField, SetPlayer
from bot.rules.core.legal import action_of, choices, chooser_for, playable
from bot.rules.core.options import steps_of
from bot.rules.core.phases import Done, ForceNext, JumpToPhase
from bot.rules.core.prompts import Answer
from tests.support.panel import Sitting
from tests.support.random_fleets import OWN_EDITS, musters
from tests.support.rules import RandomDice

GUILD = 1
ANN, BOB, CAT = PLAYERS = tuple(Player(id=number, name=name) for number, name in enumerate(("ann", "bob", "cat"), 1))
GM = Player(id=100, name="gm")
_NONCES = count(10**9)
# These use nothing up, or end the fight. A queue does what the commands do, by way of the same checks.
_NEVER_TYPED = ("standing", "surrender", "queue", "wait", "moved", "allot", "assault")


class Made(NamedTuple):
    """An accepted move. `outside` says whether whoever made it went outside the rules."""

    before: Battle
    after: Battle
    entry: Entry
    outside: bool


class _Ones:
    def roll(self, count, sides):
        return (1,) * count


def passes(battle):
    """The ways to pass for whoever is late. Nothing here would play a side that was handed to the computer."""
    return [control for control in of_late(battle) if isinstance(control.move, PassFor)]


def subject_of(action):
    return getattr(action, steps_of(type(action))[0].field)


class RandomPlay(Sitting):
    """ann plays and is a GM; gm does not play. `made` has every move since the fleets arrived."""

    def __init__(self, referee, system, seed, *, three):
        super().__init__(referee, seed)
        self.system, self.players = system, PLAYERS[: min(2 + three, system.max_sides)]
        self.made, self.typed, self.now, self.outside, self.opened = [], [], 0, False, 0

    async def begin(self, **options):
        sides, self.battle = ",".join(player.name.title() for player in self.players), None
        seats = tuple((player,) for player in self.players)
        await self.make(
            self.rng.choice([ANN, BOB, GM]), Start(system=self.system.key, sides=sides, seats=seats, **options)
        )

    async def add_units(self):
        for player, side in zip(self.players, self.battle.sides, strict=True):
            for action in musters(self.system, side):
                await self.make(player, PlayAction(action=action))
        self._open()

    async def load_fleets(self):
        """Each player brings whatever is left of their one saved fleet."""
        for player in self.players:
            (fleet,) = await self.referee.store.fleets.of(GUILD, player.id)
            if any("lost" not in unit for unit in fleet.units):
                arrival = arrival_in(self.system, self.battle.game, Actor(player.id, seats=self.battle.seats), None)
                await self.make(player, LoadFleet(fleet=fleet, batch=load_fleet(fleet, {}, arrival, fleet.name)))
        self._open()

    async def end_set_up(self):
        """Gothic's ships ask despite their side's answer, so that Always, on a prompt, takes the place of both."""
        for ship in self.battle.game.units.values() if self.system.key == "bfg" else ():
            for answer in (
                {"brace": "never", "side": self.battle.sides[ship.side]},
                {"brace": "ask", "ship": ship.name},
            ):
                await self.make(GM, PlayAction(action=Action.unpack({"tag": "bfg.standing", **answer})))
        await self.make(GM, GmAction(action=ForceNext()))
        self._open()

    def _open(self):
        self.opened = self.battle.head.seq
        self.made.clear()

    async def play(self, steps, **ways):
        """`ways` gives the weights of the methods below, by name. Yields after each attempt at a move."""
        for _ in range(steps):
            if not self.battle.live:
                return
            self.outside = False
            (way,) = self.rng.choices(list(ways), list(ways.values()))
            await getattr(self, way)()
            yield

    def call(self, player):
        return Call(next(_NONCES), GUILD, self.channel, player, player in (ANN, GM), self.now)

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
            self.outside = True
            await self.make(player, type(need.confirmed).model_validate_json(need.confirmed.model_dump_json()))
        else:
            seated = self.made[-1].before.side_of(player.id) is not None
            assert not (seated and self.made[-1].entry.gm) or move.gm_only, "a GM who plays was not asked first"

    async def accepts(self, player, button, *, gm):
        """Whether a press would be accepted. Nothing is written."""
        store, call = self.referee.store, replace(self.call(player), gm=gm)
        context = MoveContext(call, self.battle, RandomDice(self.rng), store, await store.servers.get(GUILD))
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

    def anyone(self):
        return self.rng.choice([player for players in self.battle.seats for player in players] or [BOB])

    async def tap(self):
        if self.due and not self.battle.game.verdict:
            await self.tap_at_random()
        if self.battle.game.prompts and self.rng.random() < 0.5:
            await self.press()

    async def type_command(self):
        """Without waiting for one's turn, try something new or, as often, something just done with other options."""
        rng, player, subject = self.rng, self.anyone(), None
        kinds = [kind for kind in playable(self.system, "") if kind.tag.partition(".")[2] not in _NEVER_TYPED]
        rng.shuffle(kinds)
        if self.typed and rng.random() < 0.5:
            player, again = rng.choice(self.typed[-3:])
            subject, kinds = subject_of(again), [type(again), *kinds] if rng.random() < 0.6 else kinds
        if action := next(filter(None, (self._any_action(player, kind, subject) for kind in kinds)), None):
            self.typed.append((player, action))
            await self.attempt(rng.choice([player, player, ANN]), PlayAction(action=action))

    async def fumble(self):
        """A command whose dice are all 1s, which brings on the rarer prompts."""
        fair, self.referee.load_dice = self.referee.load_dice, lambda _: _Ones()
        await self.type_command()
        self.referee.load_dice = fair

    def _any_action(self, player, kind, subject):
        context = Context(Actor(player.id, seats=self.battle.seats), standing=self.battle.standing)
        first = {steps_of(kind)[0].field: subject} if subject else {}
        draft = chooser_for(self.system, self.battle.game, context).draft(kind, **first)
        while option := draft.next_step:
            if not (found := list(islice(choices(draft, option.field), 5))):
                return None
            draft = draft.filled(option.field, self.rng.choice(found).value)
        action = action_of(draft)
        return action.but(nearest=self.rng.random() < 0.5) if kind.tag == "bfg.fire" else action

    async def answer(self):
        if prompts := self.battle.game.prompts:
            prompt = self.rng.choice(prompts)
            answer = Answer(prompt=prompt.id, choice=self.rng.choice(prompt.ask.choices).key)
            await self.attempt(
                self.rng.choice([ANN, *prompt.ask.party.among(self.battle.seats)]), PlayAction(action=answer)
            )

    async def finish(self):
        to = self.rng.choice([None, self.system.phases[0].name])
        await self.attempt(self.anyone(), PlayAction(action=Done(to=to)))

    async def edit(self):
        battle, rng, self.outside = self.battle, self.rng, True
        if not (units := [unit for unit in battle.game.units.values() if unit.side is not None]):
            return
        unit = rng.choice(units)
        fields = [field for field in self.system.fields(battle.game, unit) if field.name != "side"]
        fields = [rng.choice(fields), rng.choice(fields), *(field for field in fields if field.name == "status")]
        edits = [
            *(
                SetField(unit=unit.name, field=each.name, value=rng.choice(each.value.examples or ["1"]))
                for each in fields
            ),
            *map(Action.unpack, OWN_EDITS[self.system.key](unit.name)),
            Remove(unit=unit.name) if rng.random() < 0.3 else Rename(unit=unit.name, name=f"{unit.name}x"),
        ]
        player = rng.choice([*battle.seats[unit.side] * 2, ANN])
        move = GmAction if player == ANN and rng.random() < 0.5 else PlayAction
        await self.attempt(player, move(action=rng.choice(edits)))

    async def add(self):
        """A late arrival which, where a unit can have its own player, brings one."""
        seq, self.outside = self.battle.head.seq, True
        actions = musters(self.system, self.rng.choice(self.battle.sides))
        packed = self.rng.choice([each for each in actions if hasattr(each, "name")]).pack()
        changes = {"name": f"Late {seq}", "player": {"id": 1000 + seq, "name": f"p{seq}"}}
        action = Action.unpack(packed | {key: value for key, value in changes.items() if key in packed})
        await self.attempt(self.rng.choice([ANN, self.anyone()]), PlayAction(action=action))

    async def hand_over(self):
        unit, seq, self.outside = self.rng.choice(list(self.battle.game.units.values())), self.battle.head.seq, True
        await self.attempt(GM, GmAction(action=SetPlayer(unit=unit.name, player=Player(id=1000 + seq, name=f"p{seq}"))))

    async def capture(self):
        game, self.outside = self.battle.game, True
        prizes = [
            unit for unit in game.units.values() for each in self.system.fields(game, unit) if each.name == "side"
        ]
        if prizes:
            edit = SetField(unit=self.rng.choice(prizes).name, field="side", value=self.rng.choice(game.sides))
            await self.attempt(ANN, GmAction(action=edit))

    async def undo(self):
        player, move = self.rng.choice([(self.anyone(), Undo()), (GM, GmUndo(steps=self.rng.randint(1, 3)))])
        steps = await self.referee.store.log.undoable(self.battle, 3)
        if all(entry.seq >= self.opened for entry, _ in steps):
            await self.attempt(player, move)

    async def regret(self):
        """Bring on a prompt if a few commands will, press one of its buttons, and undo."""
        for _ in range(5):
            if not self.battle.game.prompts:
                await self.rng.choice([self.type_command, self.fumble])()
        for prompt in self.battle.game.prompts[:1]:
            controls = list(of_prompt(self.battle, prompt))
            for player in prompt.ask.party.among(self.battle.seats)[:1]:
                await self.attempt(player, Press(id=self.rng.choice(controls).button.id))
            await self.attempt(GM, GmUndo())

    async def agree(self):
        """Everyone agrees to whatever has been asked."""
        for player in self.players:
            for request in self.battle.requests if self.battle.live else ():
                await self.attempt(player, Agree(request=request.id))

    async def force_next(self):
        self.outside = True
        await self.attempt(ANN, GmAction(action=ForceNext()))

    async def jump(self):
        self.outside = True
        await self.attempt(ANN, GmAction(action=JumpToPhase(to=self.rng.choice(self.system.phases).name)))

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
        await self.attempt(self.anyone(), Press(id=self.rng.choice(passes(late)).button.id))

    async def change_seats(self):
        battle, player = self.battle, self.rng.choice([BOB, CAT])
        if battle.side_of(player.id) is None:
            await self.attempt(player, Join(side=self.rng.choice(battle.sides)))
        else:
            await self.attempt(player, Concede() if len(battle.game.playing) > 2 else Leave())

    async def end(self):
        winner = self.rng.choice([None, *self.battle.sides])
        await self.attempt(self.anyone(), self.rng.choice([Concede(), End(winner=winner)]))
