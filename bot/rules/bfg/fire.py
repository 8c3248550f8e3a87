"""Declaring fire: which guns bear, and the test to pass over a nearer enemy."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from bot.rules.bfg.gunnery import LONG_RANGE, SHORT_RANGE, is_locked_on, present_order, ready_guns
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.orders import COLLISION
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.table.space import AS_ONE, own_ship
from bot.rules.bfg.tables import ORDERS
from bot.rules.bfg.units import (
    MAX_DISTANCE,
    Fleets,
    GothicGame,
    GothicPlay,
    Ship,
    any_class,
    is_fighting,
    is_on_table,
    measured,
    require_in_play,
    require_on_table,
    squadron_of,
)
from bot.rules.bfg.volley import Volley, column_shifts, combined
from bot.rules.bfg.weapons import Arc, Kind
from bot.rules.core import (
    Action,
    Candidate,
    Check,
    Command,
    Draft,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    bonus,
    stated,
)

Selection = Literal["all", "batteries", "lances"]
FIRE = Command("bfg fire", "Fire batteries and lances.")


class PriorityTest(LeadershipTest, tag="bfg.priority-test"):
    """The test to shoot at anything but the nearest enemy. Failure spends no guns."""

    title = "target priority test"
    volley: Volley

    def check(self, game: GothicGame) -> Check:
        return leadership_test(2, max(ship.present_leadership for ship in squadron_of(game, game.units[self.ship])))

    def passed(self, play: GothicPlay) -> Steps:
        return self.volley.steps(play)

    def failed(self, play: GothicPlay) -> None:
        for ship in squadron_of(play.game, play[self.ship]):
            play.spend(play.change(ship, priority_failed=play.stamp()), _shot_at(self.volley.target))
        play.headline(f"{self.volley.firer} must fire at the nearest enemy", "failure")
        play.tell("No guns have been spent. Use /bfg fire again, on the nearest enemy.")


def _shot_at(target: int) -> str:
    """What a failed priority test uses up: the ship has said that this target is not its nearest."""
    return f"shot at {target}"


def _ranges(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    """The ranges at which something changes: the column, or which guns reach."""
    mates = squadron_of(draft.game, draft.subject) if draft.subject else []
    reaches = {gun.weapon.range for mate in mates for gun in ready_guns(draft.game, mate)}
    for distance in sorted({SHORT_RANGE, LONG_RANGE, *reaches}):
        yield Candidate(distance, label=f"Up to {distance} cm")


def chooses(weapons: str, kind: Kind) -> bool:
    return weapons in {"all", "lances" if kind == "lance" else "batteries"}


def together(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    if draft.subject and len(squadron_of(draft.game, draft.subject)) > 1:
        yield Candidate(True, label="Whole squadron")
    yield Candidate(False, label="Alone")


class Fire(Action, tag="bfg.fire"):
    """Fire every chosen gun that bears. The target lies in the ship's `arc`, and shows it its `facing`.

    With `squadron`, the ship's whole squadron combines its fire. `modifier` shifts the gunnery column left.
    """

    command, phases, where = FIRE, ("shooting",), "stated"

    ship: Annotated[str, Option("Your ship", Units("own", is_fighting, classes=any_class))]
    target: Annotated[str, Option("An enemy ship or hulk", Units("enemy", is_on_table, classes=any_class))]
    distance: Annotated[
        float, Option("Range in cm, stem to stem", _ranges, most=MAX_DISTANCE, units=("cm",), measured=True)
    ]
    arc: Annotated[Arc, Option("Which of your ship's arcs the target is in", measured=True)]
    facing: Annotated[
        Facing, Option("What the target shows you: front (closing), side (abeam) or rear (moving away)", measured=True)
    ]
    weapons: Annotated[Selection, Option("All that bear, by default")] = "all"
    squadron: Annotated[bool, Option("Does the whole squadron combine its fire?", together, step=True)] = False
    blast_markers: Annotated[bool, Option("Are there blast markers in the line of fire?")] = False
    stationary: Annotated[bool, Option("Did the target move less than 5 cm?")] = False
    nearest: Annotated[
        bool, Option("False if a nearer enemy is passed over, which takes a Leadership test", in_odds=False)
    ] = True
    modifier: Annotated[int, bonus("Further column shifts: 1 is one to the left, -1 one to the right")] = 0
    reason: Reason = None

    def begin(self, play: GothicPlay) -> Steps:
        ship = require_in_play(own_ship(play, self.ship, AS_ONE))
        play.require_phase(ship.side, *self.phases)
        if not any(ready_guns(play.game, mate) for mate in squadron_of(play.game, ship)):
            raise _no_guns(play.game, ship, "has no guns ready")
        target = require_on_table(play.other(self.target))
        if target.side == ship.side:
            raise Refusal(f"{target.name} is on your own side. Choose an enemy.", "BFG8")
        self._require_priority(play, ship, target)
        volley = self._aim(play, ship, target)
        play.tell(
            f"Stated: {target.name} is {volley.distance:g} cm off in the {self.arc} arc, showing its {self.facing}."
        )
        return volley.steps(play) if self.nearest else [PriorityTest(ship=ship.id, volley=volley)]

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        volley = last.volley if isinstance(last := steps[-1], PriorityTest) else last
        damage = volley.hull_lost(play[volley.target]) if isinstance(volley, Volley) else 0
        return Outlook(f"about {damage:.1f} damage", damage, rests_on=("distance", "arc", "facing"))

    def _require_priority(self, play: GothicPlay, ship: Ship, target: Ship) -> None:
        message = f"{ship.name} failed its target priority test this turn. Fire at the nearest enemy."
        play.require_unspent(ship, _shot_at(target.id), f"{target.name} is not the nearest, and {message}", "BFG8")
        if self.nearest:
            return
        if failed := play.game.this_turn(ship.priority_failed):
            raise Refusal(message, "BFG8", entry=failed.entry)
        for mate in squadron_of(play.game, ship):  # the test is theirs too, so they wait for any re-roll
            play.involve(mate)

    def _aim(self, play: GothicPlay, ship: Ship, target: Ship) -> Volley:
        game, distance = play.game, measured(self.distance)
        guns = [
            gun
            for mate in (squadron_of(game, ship) if self.squadron else [ship])
            for gun in ready_guns(game, mate)
            if gun.weapon.bears(self.arc, distance) and chooses(self.weapons, gun.weapon.kind)
        ]
        if not guns:
            which = "guns" if self.weapons == "all" else self.weapons
            raise _no_guns(game, ship, f"has no {which} ready that reach {self.distance:g} cm in its {self.arc} arc")
        firers = [play.involve(firer) for firer in {gun.ship.id: gun.ship for gun in guns}.values()]
        return Volley(
            firer=ship.squadron_title if len(firers) > 1 else firers[0].name,
            target=target.id,
            guns=tuple((gun.ship.id, gun.slot) for gun in guns),
            batteries=combined(game, guns),
            distance=distance,
            facing=self.facing,
            stationary=self.stationary,
            shifts=(*column_shifts(self.blast_markers, firers, target), *stated(self.modifier, self.reason)),
            locked_on=all(is_locked_on(game, firer) for firer in firers),
        )


def _no_guns(game: GothicGame, ship: Ship, lack: str) -> Refusal:
    if present_order(game, ship) is ORDERS[COLLISION]:
        return Refusal(f"{ship.name} tried a collision, so it has no weapons this turn. Use another ship.", "C10")
    ready = "; ".join(str(gun.weapon) for gun in ready_guns(game, ship))
    advice = f"Ready to fire: {ready}." if ready else "All its guns have fired or are damaged, if it has any."
    fired = game.this_turn(ship.last_fired)
    return Refusal(f"{ship.name} {lack}. {advice}", "BFG8", entry=fired.entry if fired else None)
