"""Shooting: a fighter's guns, and fire from starships that was rolled at the table."""

from typing import Annotated, Literal

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import (
    CheckedAction,
    find,
    in_flight,
    involve_fighter,
    require_enemy,
    require_exposed,
    require_present,
    require_round,
    require_status,
)
from bot.rules.battlestations.aims import TARGETS
from bot.rules.battlestations.attempts import Result
from bot.rules.battlestations.fields import falls_at, level, set_hull_damage, within
from bot.rules.battlestations.harm import Dodged, Threat
from bot.rules.battlestations.places import position
from bot.rules.battlestations.units import BayPlay, Crew, Fighter, Ship, get
from bot.rules.core import Action, Command, Option, Reason, Refusal, Steps, Units, bonus, stated
from bot.rules.core.hexes import as_path

Facing = Literal["front", "rear", "port", "starboard"]
Weapon = Literal["cannon", "missile"]


class Attack(CheckedAction, tag="battlestations.attack"):
    """Fire a fighter's guns at a starship, or at a fighter in another hex."""

    command = Command("fighter attack", "Fire the guns: Combat against the target's speed + 2 × distance.")
    title = "Fighter Attack"

    target: Annotated[str, Option("An enemy starship, or a fighter in another hex", TARGETS)]
    direction: Annotated[Facing | None, Option("The side to strike, in a starship's own hex")] = None

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter, target = in_flight(play.game, crew), play.other(self.target)
        if not isinstance(target, Ship | Fighter):
            raise Refusal(f"{target.name} is a {target.noun}. Choose a starship or a fighter.", "F18")
        require_enemy(crew, target)
        require_present(play.game, target)
        if isinstance(target, Fighter):
            involve_fighter(play, target)
            require_exposed(play, target, "F23")
            if position(play.game, target) == fighter.at:
                raise Refusal(f"{target.name} is in the same hex, too close for guns. Use /fighter dogfight.", "F23")
        if self.direction and position(play.game, target) != fighter.at:
            raise Refusal("You choose the direction only in a starship's own hex. Leave it out, or fly closer.", "F20")
        shot = Shot(fighter=fighter.id, target=target.id, direction=self.direction)
        return self.attempt(checks.attack(play.game, crew, target), shot, "Get closer first.")


class Shot(Result, tag="battlestations.shot"):
    """A fighter's guns hit, or miss."""

    fighter: int
    target: int
    direction: Facing | None = None

    def passed(self, play: BayPlay, success: int) -> Steps:
        fighter, target = get(play.game, self.fighter, Fighter), play[self.target]
        if not isinstance(target, Ship):
            hit = Dodged(fighter=target.id, source=f"{fighter.name}'s guns")
            return [Threat(hit=hit, success=success) if play.setting("dodge_fighter_guns") == "yes" else hit]
        play.section("Damage")
        damage = self._point_blank(play, target) if fighter.at == target.at else _at_range(play, fighter, target)
        set_hull_damage(play, target, target.hull_damage + damage)
        if not (limit := falls_at(play.game, target)):
            play.tell("Roll where it strikes, and any hull check, at the table.")
        elif play[target.id].status == "active":
            play.tell(f"Roll where it strikes at the table. It falls at {limit} hull damage.")
        play.headline(f"{fighter.name} hits {target.name} for {damage} hull damage", "success")
        return None

    def failed(self, play: BayPlay) -> None:
        play.headline(f"{play[self.fighter].name} misses {play[self.target].name}", "failure")

    def _point_blank(self, play: BayPlay, ship: Ship) -> int:
        damage = play.total("Same hex, so shields are ignored" if ship.shields else "Guns", 1)
        play.result(f"{damage} hull damage")
        play.say(f"Direction of attack: {self.direction or 'whichever the gunner chooses'}.")
        return damage


def damage_dice(ship: Ship, distance: int) -> int:
    """How many a hit rolls, of which the lowest counts."""
    return 1 + ship.shields if distance else 1


def _at_range(play: BayPlay, fighter: Fighter, ship: Ship) -> int:
    label = f"Through Shields {ship.shields}, keeping the lowest" if ship.shields else "Guns"
    damage = min(play.faces(label, damage_dice(ship, fighter.at.distance(ship.at))))
    play.result(f"{damage} hull damage")
    play.say(f"The map gives the direction: {fighter.name} is {as_path(fighter.at.minus(ship.at))} of {ship.name}.")
    return damage


class Incoming(Action, tag="battlestations.incoming"):
    """Record a cannon or missile hit on a fighter, with how far the to-hit roll passed by. Any player may."""

    command = Command("fighter incoming", "Record a hit rolled at the table. The pilot dodges at 11 + its success.")
    edit = "record"

    craft: Annotated[
        str, Option("The fighter that was hit", Units("any", lambda unit: unit.status in ("flying", "docked")))
    ]
    weapon: Annotated[Weapon, Option("What hit it")]
    success: Annotated[int, level("How far the to-hit roll beat its difficulty; 0 if it just hit")]
    modifier: Annotated[int, bonus("A bonus or penalty to the dodge")] = 0
    reason: Reason = None

    def begin(self, play: BayPlay) -> Steps:
        play.require_player()
        play.acted_for.update(play.actor.sides)
        fighter = involve_fighter(play, find(play.game, self.craft, Fighter))
        require_round(play, None)
        require_present(play.game, fighter)
        advice = "Choose one in space, or record a hit on a bay with /fighter ship."
        require_status(fighter, "flying", "docked", advice=advice, rule="F41")
        play.tell(f"Stated: a {self.weapon} hits {fighter.name}, with success {within('success', self.success)}.")
        hit = Dodged(fighter=fighter.id, source="cannon fire" if self.weapon == "cannon" else "a missile")
        return [Threat(hit=hit, success=self.success, modifiers=stated(self.modifier, self.reason))]
