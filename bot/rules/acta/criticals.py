"""Critical hits: rolling them, and what they put out of action."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules.acta.records import Critical
from bot.rules.acta.state import ActaPlay
from bot.rules.acta.tables import TABLES, CriticalRow, Effect, ShipSystem
from bot.rules.acta.units import Craft
from bot.rules.core import listed, plural


class Loss(NamedTuple):
    """Points of Damage and Crew."""

    damage: int = 0
    crew: int = 0

    def __str__(self) -> str:
        return f"{self.damage} Damage and {self.crew} Crew" if self.crew else f"{self.damage} Damage"

    def plus(self, other: "Loss") -> "Loss":
        return Loss(self.damage + other.damage, self.crew + other.crew)

    def times(self, multiplier: int) -> "Loss":
        return Loss(self.damage * multiplier, self.crew * multiplier)


def critical_of(system: ShipSystem, row: CriticalRow, turn: int) -> Critical:
    return Critical(name=row.name, turn=turn, effect=row.effect, permanent=system.permanent)


def roll_critical(play: ActaPlay) -> tuple[Critical, Loss]:
    """One critical, and the extra losses that come with it."""
    system = TABLES.struck(play.faces("Critical hit", 1)[0])
    play.result(system.name)
    row = system.row(play.faces(system.name, 1)[0])
    losses = [f"+{points} {track}" for points, track in ((row.damage, "Damage"), (row.crew, "Crew")) if points]
    play.result(", ".join([row.name, *losses, *_penalties(row.effect), *_chances(row.effect)]))
    damage = play.total("Extra Damage", row.damage_dice) if row.damage_dice else 0
    crew = play.total("Extra Crew", row.crew_dice) if row.crew_dice else 0
    return critical_of(system, row, play.game.turn), Loss(row.damage + damage, row.crew + crew)


def inflict(play: ActaPlay, ship: Craft, critical: Critical) -> None:
    """Record a critical, and roll for whatever it knocks out at random. One with no lasting effect leaves no record."""
    ship, effect = play[ship.id], critical.effect
    if effect == Effect():
        return
    traits: list[str] = []
    for _ in range(effect.traits):
        traits += _at_random(play, "Trait lost", [name for name in ship.losable_traits if name not in traits])
    working = [weapon for weapon in ship.stats.weapons if weapon.label not in ship.weapons_out]
    out: list[str] = []
    if effect.arc_out or effect.weapon_out:
        label = "Arc out" if effect.arc_out else "Arc hit"
        arcs = _at_random(play, label, list(dict.fromkeys(weapon.arc for weapon in working)))
        out = [weapon.label for weapon in working if weapon.arc in arcs]
    if effect.weapon_out:
        out = _at_random(play, "Weapon out", out)
    play.change(ship, criticals=(*ship.criticals, critical.but(traits=tuple(traits), weapons=tuple(out))))


def describe(critical: Critical) -> str:
    """Such as `Thrusters hit (speed −2)`."""
    out = [f"{listed(names)} out" for names in (critical.traits, critical.weapons) if names]
    notes = [*_penalties(critical.effect), *out, *(["permanent"] if critical.permanent else [])]
    return f"{critical.name} ({', '.join(notes)})" if notes else critical.name


def _at_random(play: ActaPlay, label: str, options: Sequence[str]) -> list[str]:
    if len(options) < 2:
        for option in options:
            play.say(f"{label}: {option}.")
        return list(options)
    chosen = options[play.faces(label, 1, len(options))[0] - 1]
    play.result(chosen)
    return [chosen]


def _penalties(effect: Effect) -> Iterator[str]:
    wording = (
        (effect.speed, f"speed −{effect.speed}"),
        (effect.adrift, "adrift"),
        (effect.attack_dice, f"all weapons −{effect.attack_dice} AD"),
        (effect.unreliable, "weapons fire on 4+"),
        (effect.no_actions, "no Special Actions"),
        (effect.troops, f"Troops −{effect.troops}"),
        (effect.repair, f"damage control −{effect.repair}"),
        (effect.no_repair, "no damage control"),
        (effect.no_repair_this_turn, "no damage control that turn"),
    )
    return (text for applies, text in wording if applies)


def _chances(effect: Effect) -> Iterator[str]:
    wording = (
        (effect.traits, f"{plural(effect.traits, 'trait')} lost"),
        (effect.weapon_out, "one weapon out"),
        (effect.arc_out, "one arc out"),
    )
    return (text for applies, text in wording if applies)
