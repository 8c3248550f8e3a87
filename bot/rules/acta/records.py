"""What a craft keeps a record of: its criticals, this turn, and its end."""

from typing import Literal

from bot.rules.acta.tables import Effect
from bot.rules.core import Model

Aid = Literal["lock", "re-roll"]
Special = Literal[
    "all-power",
    "all-stop",
    "pivot",
    "come-about",
    "all-hands",
    "concentrate",
    "intensify",
    "run-silent",
    "scramble",
    "track",
]


class Critical(Model):
    """A critical hit that a ship carries, with the traits and weapons that it put out of action."""

    name: str
    turn: int
    effect: Effect
    permanent: bool = False
    traits: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()


class Lock(Model):
    """An attacker that has got past a craft's Stealth, which helps its allies to. A mine's lock is not `rolled`."""

    attacker: int
    side: int | None
    rolled: bool = True


class Screen(Model):
    """Some Interceptor `dice`, how many have `failed`, and how many hits they have tried to stop."""

    dice: int
    failed: int = 0
    tries: int = 0


class Sighting(Model):
    """The help that a side's Scout gives against a craft. A re-roll is `used` by one weapon."""

    side: int | None
    aid: Aid
    used: bool = False


class ThisTurn(Model):
    """All that a craft forgets when the turn ends. Fields named `…_entry` point at the roll that used something up.

    `screens` are the Interceptor dice that a station has given to each attacker. `hindered_for` is the ship for
    which an escort has given a dancer −1. `named` is the target of its Special `action`, and `unmended` are the
    criticals that it has failed to repair. `beamed` has each Beam's targets.
    """

    attempt_entry: int | None = None
    fire_entry: int | None = None
    dogfight_entry: int | None = None
    anti_fighter_entry: int | None = None
    repair_entry: int | None = None
    dice_fired: dict[str, int] = {}
    anti_fighter_fired: int = 0
    interceptors_failed: int = 0
    interceptions: int = 0
    screens: dict[int, Screen] = {}
    locks: tuple[Lock, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    engaged: int | None = None
    fought: tuple[int, ...] = ()
    attack_lost: bool = False
    met_stated_escort: bool = False
    escort_spent: bool = False
    hindered_for: int | None = None
    blast_doors: bool = False
    stationary: bool = False
    action: Special | None = None
    action_failed: bool = False
    named: int | None = None
    unmended: tuple[Critical, ...] = ()
    beamed: dict[str, tuple[int, ...]] = {}
    launches: int = 0


class Wreck(Model):
    """What is known of a ship's end.

    `fuse` is the turn in which a delayed explosion comes. `danced` were dancing on it when it was stricken, and `close`
    when it blew up. `blasted` have taken its blast, which can no longer be resolved once `turns_ended` is 2.
    """

    crashed: bool = False
    fuse: int = 0
    danced: tuple[int, ...] = ()
    close: tuple[int, ...] = ()
    blasted: tuple[int, ...] = ()
    turns_ended: int = 0

    @property
    def is_fresh(self) -> bool:
        return self.turns_ended < 2
