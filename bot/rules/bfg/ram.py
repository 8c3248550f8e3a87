"""Declaring a ram of either kind: what is legal, what the odds are, and the pickup ruling."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Literal

from bot.rules.bfg.collision import begin_collision, collision_test, collision_thrust
from bot.rules.bfg.impact import HOLOFIELD_SAVE, Approach
from bot.rules.bfg.leadership import command_check
from bot.rules.bfg.muster import launch
from bot.rules.bfg.normal_ram import RamTest, begin_ram, ram_test, shared_thrust
from bot.rules.bfg.orders import ALL_AHEAD, COLLISION, followers, order_refusal, require_no_open_check
from bot.rules.bfg.stats import Facing, ShipClass
from bot.rules.bfg.table.space import cm, own_ship
from bot.rules.bfg.thrust import Thrust, thrust_of
from bot.rules.bfg.units import (
    MAX_DISTANCE,
    GothicGame,
    GothicPlay,
    Ship,
    any_class,
    is_fighting,
    measured,
    require_in_play,
)
from bot.rules.core import (
    Action,
    AnyDraft,
    Candidate,
    Command,
    FormField,
    Option,
    Outlook,
    PickupAction,
    Reason,
    Refusal,
    Staged,
    Step,
    Steps,
    Units,
    bonus,
    percent,
    pickup_names,
    stated,
    usually,
)

Manoeuvre = Literal["collision", "normal"]
PICKUP_LEADERSHIP = 8
COMMAND_STAGE = "Command check"
RAM_TEST_BONUS = bonus("Added to Leadership for the test to collide or ram")


def ram_refusal(game: GothicGame, rammer: Ship, manoeuvre: Manoeuvre) -> Refusal | None:
    """Why a ship in the fight cannot try this manoeuvre now, if it cannot."""
    if manoeuvre == "normal":
        return None if shared_thrust(game, rammer) is not None else _normal_ram_refusal(game, rammer)
    if game.this_turn(rammer.last_fired):
        return Refusal(f"{rammer.name} has fired this turn, and a collision allows no weapons. Try next turn.", "C10")
    return order_refusal(game, rammer, COLLISION)


def _normal_ram_refusal(game: GothicGame, rammer: Ship) -> Refusal | None:
    if rammer.order == ALL_AHEAD and (given := game.this_turn(rammer.ordered)):
        return Refusal(
            f"{rammer.name} has already gone All Ahead Full this turn. A ram is declared before the move is rolled: "
            "next turn use /ram alone, which takes the command check itself.",
            "BFG9",
            entry=given.entry,
        )
    return order_refusal(game, rammer, ALL_AHEAD)


def target_refusal(enemy: Ship) -> Refusal | None:
    """Why an enemy cannot be rammed, if it cannot."""
    if not enemy.in_play:
        return Refusal(f"{enemy.name} is {enemy.condition}. Choose an enemy that is still in the fight.", "C9")
    if enemy.has("spectral"):
        return Refusal(f"{enemy.name} is spectral, and cannot be rammed. Choose another target.", "C9")
    return None


def _manoeuvres(draft: AnyDraft) -> Iterator[Candidate]:
    yield Candidate("collision", "the house rule: automatic hits on both ships, and a push", "Collision")
    yield Candidate("normal", "the rulebook's ram, on All Ahead Full", "Normal ram")


class Ramming(Action):
    """A ram, whoever measures it."""

    command = Command("ram", "Battlefleet Gothic: collide with an enemy ship, or ram it.")
    phases = ("movement",)

    rammer: Annotated[
        str,
        Option(
            "Your ship or, with no battle here, its class",
            Units("own", is_fighting, classes=lambda kind: kind.can_thrust),
        ),
    ]
    manoeuvre: Annotated[
        Manoeuvre, Option("collision (the default), or normal for the rulebook's ram", _manoeuvres, step=True)
    ] = "collision"
    target: Annotated[
        str,
        Option(
            "The enemy dead ahead or, with no battle here, its class", Units("enemy", is_fighting, classes=any_class)
        ),
    ]

    def begin(self, play: GothicPlay) -> Steps:
        rammer = self._able(play, own_ship(play, self.rammer))
        run = self._declare(play, rammer, play.other(self.target))
        play.say(f"Chance of impact, before any dice: {percent(prod(self.chances(play, run).values()))}.")
        return begin_collision(play, run) if self.manoeuvre == "collision" else begin_ram(play, run)

    def chances(self, play: GothicPlay, run: Approach, shared: int | None = None) -> dict[str, Fraction]:
        """The exact chance of getting past each stage before the impact, with no commander re-roll."""
        (rammer, target), collides = run.ships(play), self.manoeuvre == "collision"
        thrust = self._thrust(play, run) if shared is None else Thrust(0, rolled=shared)
        speed, chances = rammer.speed(run.blast_markers), {}
        checked = play.game.settings["collision_command_check"] == "yes" if collides else thrust.dice
        if checked and not rammer.has("ork"):
            chances[COMMAND_STAGE] = command_check(play.game, rammer).chance
        chances[f"Reaching it, on {speed} + {thrust} cm"] = thrust.chance(run.distance - speed)
        test = (collision_test if collides else ram_test)(rammer, target, run.modifiers)
        chances[f"The test, {test.on_dice} or less on {test.count}D6"] = test.chance
        if target.has("holofields"):
            chances["Getting past holofields"] = 1 - HOLOFIELD_SAVE.chance
        return chances

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        run = self.approach(play.game, play.game.find(self.rammer), play.game.find(self.target))
        shared = next((step.thrust for step in steps if isinstance(step, RamTest)), None)  # beginning has used it up
        chance = prod(map(float, self.chances(play, run, shared).values()))
        return Outlook.of(chance, "to strike")._replace(rests_on=("distance",))

    def approach(self, game: GothicGame, rammer: Ship, target: Ship) -> Approach:
        """What lies between the ships; or a refusal."""
        raise NotImplementedError

    def described(self, play: GothicPlay, run: Approach) -> str:
        rammer, target = run.ships(play)
        aspect = "head-on" if run.facing == "front" else f"heading into its {run.facing}"
        markers = ", through blast markers" if run.blast_markers else ""
        return f"{rammer.name} is {cm(run.distance)} from {target.name}, {aspect}{markers}."

    def _able(self, play: GothicPlay, rammer: Ship) -> Ship:
        """Refuse a ship that can ram nothing now."""
        play.require_phase(rammer.side, *self.phases)
        if refusal := ram_refusal(play.game, require_in_play(rammer), self.manoeuvre):
            raise refusal
        require_no_open_check(play, rammer)
        return rammer

    def _declare(self, play: GothicPlay, rammer: Ship, target: Ship) -> Approach:
        """Refuse an illegal ram, or say what was stated."""
        if target.side == rammer.side:
            raise Refusal(f"{target.name} is on the rammer's own side. Choose an enemy.", "C9")
        if refusal := target_refusal(target):
            raise refusal
        run = self.approach(play.game, rammer, target)
        self._require_reach(play, run)
        verb = "collide with" if self.manoeuvre == "collision" else "ram"
        play.headline(f"{rammer.name} tries to {verb} {target.name}")
        play.tell(f"{'Measured' if run.start else 'Stated'}: {self.described(play, run)}")
        if run.blast_markers and not rammer.shields and not run.start:
            play.tell("It has no shields: roll a D6 for the blast markers, and on a 6 record 1 point with /bfg damage.")
        return run

    def _require_reach(self, play: GothicPlay, run: Approach) -> None:
        rammer, thrust = play[run.rammer], self._thrust(play, run)
        best = run.with_thrust(rammer, thrust.best).reach
        if best < run.distance:
            raise Refusal(
                f"{rammer.name} can move {cm(best)} at best, and the target is {cm(run.distance)} away. "
                "Get closer first, or choose a nearer target.",
                "C2",
            )

    def _thrust(self, play: GothicPlay, run: Approach) -> Thrust:
        rammer = play[run.rammer]
        if self.manoeuvre == "collision":
            return collision_thrust(play, rammer)
        if (rolled := shared_thrust(play.game, rammer)) is not None:
            return Thrust(0, rolled=rolled)
        return thrust_of(followers(play.game, rammer, ALL_AHEAD))


class Ram(Ramming, PickupAction, tag="bfg.ram"):
    """Ram an enemy whose base is `distance` cm dead ahead. `modifier` applies to the test to collide or ram."""

    where = "stated"

    distance: Annotated[
        float,
        Option(
            "Centimetres to base contact",
            usually(*range(5, 61, 5), unit=" cm"),
            most=MAX_DISTANCE,
            units=("cm",),
            measured=True,
        ),
    ]
    facing: Annotated[Facing, Option("Where the target is struck; front is head-on", measured=True)]
    blast_markers: Annotated[bool, Option("Does the rammer pass through blast markers? They cost 5 cm")] = False
    modifier: Annotated[int, RAM_TEST_BONUS] = 0
    reason: Reason = None

    def stage(self, play: GothicPlay) -> Staged:
        classes = play.unit_class(self.rammer, ShipClass), play.unit_class(self.target, ShipClass)
        names = pickup_names(classes[0].name, classes[1].name)
        rammer, target = (launch(play, names[side], side, classes[side], PICKUP_LEADERSHIP) for side in (0, 1))
        boxes = (
            ("rammer", rammer, "hits", "hits left"),
            ("target", target, "hits", "hits left"),
            ("rammer", rammer, "leadership", "Leadership"),
            ("target", target, "leadership", "Leadership"),
            ("target", target, "traits", "traits, such as holofields"),
        )
        form = tuple(FormField.of(*box) for box in boxes)
        return Staged(action=self.but(rammer=rammer.name, target=target.name), form=form)

    def preview(self, play: GothicPlay) -> None:
        run = self._declare(play, self._able(play, play.game.find(self.rammer)), play.game.find(self.target))
        play.section("Odds")
        chances = self.chances(play, run)
        for stage, chance in chances.items():
            play.say(f"{stage}: {percent(chance)}")
        play.say(f"Impact: {percent(prod(chances.values()))}")

    def approach(self, game: GothicGame, rammer: Ship, target: Ship) -> Approach:
        return Approach(
            rammer=rammer.id,
            target=target.id,
            distance=measured(self.distance),
            facing=self.facing,
            blast_markers=self.blast_markers or rammer.blast_markers > 0,
            modifiers=stated(self.modifier, self.reason),
        )
