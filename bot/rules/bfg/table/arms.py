"""What a ship can still fire or launch on a table."""

from functools import reduce

from bot.rules.bfg.gunnery import Gun, halvings, present_order, ready_guns, working
from bot.rules.bfg.ordnance import Craft
from bot.rules.bfg.table.space import own_ship, require_afloat
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, half, require_in_play
from bot.rules.bfg.weapons import Kind, Weapon
from bot.rules.core import Refusal


def guns_of(ship: Ship) -> list[Weapon]:
    return [gun.weapon for gun in working(ship)]


def stands_down(game: GothicGame, ship: Ship) -> Refusal | None:
    """Why a ship can neither fire nor launch this turn, if it cannot."""
    if (order := present_order(game, ship)) and order.guns == "none":
        return Refusal(f"{ship.name} tried a collision, so it has no weapons this turn. Use another ship.", "C10")
    if stayed := game.this_turn(ship.stayed):
        message = f"{ship.name} failed to disengage, so it cannot attack this turn. Use another ship."
        return Refusal(message, "G13", entry=stayed.entry)
    if ship.boarding is not None or ship.grappled:
        return Refusal(f"{ship.name} is in a boarding action, so it cannot attack otherwise. Use another ship.", "G35")
    return None


def armed(play: GothicPlay, typed: str, *phases: str, advice: str = "") -> Ship:
    """The actor's ship of that name, if it may attack now."""
    ship = require_afloat(require_in_play(own_ship(play, typed, advice)))
    play.require_phase(ship.side, *phases)
    if refusal := stands_down(play.game, ship):
        raise refusal
    return ship


def unspent(game: GothicGame, ship: Ship) -> list[Gun]:
    """Its guns that have not fired this turn, and what is left of those that fired in part."""
    if not ship.in_play or ship.pose is None or stands_down(game, ship):
        return []
    if not (spare := ship.spare if game.this_turn(ship.last_fired) else {}):
        return ready_guns(game, ship)
    left = [gun._replace(weapon=gun.weapon.but(strength=spare[gun.slot])) for gun in working(ship) if gun.slot in spare]
    return [*ready_guns(game, ship), *(gun._replace(halved=True) for gun in left)]


def ready_nova(game: GothicGame, ship: Ship) -> Gun | None:
    """Whatever would halve its guns silences a nova cannon."""
    if not (cannon := working(ship, "nova")) or not ship.in_play or ship.pose is None:
        return None
    if halvings(game, ship) or stands_down(game, ship):
        return None
    fired = ship.fired if game.this_turn(ship.last_fired) else ()
    return next((gun for gun in cannon if gun.slot not in fired), None)


def can_shoot(game: GothicGame, ship: Ship) -> bool:
    return game.table is not None and bool(unspent(game, ship) or ready_nova(game, ship))


def halve(strength: int, times: int) -> int:
    return reduce(lambda left, _: half(left), range(times), strength)


def launch_strength(ship: Ship, kind: Kind) -> int:
    """G28: all its tubes, or all its bays, halved together."""
    return halve(sum(gun.weapon.strength for gun in working(ship, kind)), ship.crippled + ship.braced)


def craft_carried(ship: Ship) -> tuple[Craft, ...]:
    """What its bays hold, which goes by its fleet."""
    if ship.has("marines"):
        return ("thunderhawks",)
    if ship.has("ork"):
        return "fighta-bommas", "assault boats"
    return ("bombers", "fighters", "assault boats") if ship.has("chaos") else ("bombers", "fighters")


def turrets_of(ship: Ship) -> int:
    return halve(ship.stats.turrets, ship.crippled + ("reactors" in ship.criticals)) if ship.in_play else 0
