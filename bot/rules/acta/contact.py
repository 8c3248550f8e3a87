"""Making and breaking the ties between craft: contact, close escort and dogfights."""

from bot.rules.acta.state import ActaGame, ActaPlay, note
from bot.rules.acta.ties import touching
from bot.rules.acta.units import Craft, Dance
from bot.rules.core import Refusal


def make_contact(play: ActaPlay, craft: Craft, ship: Craft, dance: Dance) -> None:
    play.remember(contacts=play.game.extra.contacts + 1)
    play.change(craft, dance=dance, contact=ship.id, contact_order=play.game.extra.contacts)


def end_dance(play: ActaPlay, dancer: Craft) -> None:
    """End a dance early. The one ship that the dancer could attack is out of its reach, so it has no attack left."""
    play.change(dancer, dance="none", contact=None)
    note(play, dancer, attack_lost=True)


def lock(play: ActaPlay, flight: Craft, enemy: Craft) -> None:
    """Put two flights in a dogfight."""
    for one, other in ((flight, enemy), (enemy, flight)):
        if other.id not in play[one.id].foes:
            play.change(one, foes=(*play[one.id].foes, other.id))


def unlock(play: ActaPlay, flight: Craft) -> None:
    """Take a flight out of all its dogfights."""
    for foe in play[flight.id].foes:
        play.change(play[foe], foes=tuple(other for other in play[foe].foes if other != flight.id))
    play.change(flight, foes=())


def leave_behind(play: ActaPlay, ship: Craft) -> None:
    """Free whatever touches a ship that is no longer there."""
    for craft in touching(play.game, ship):
        if craft.dance == "dancing":
            end_dance(play, craft)
            play.say(f"{craft.name} is no longer skin dancing, and has no target left this turn.")
        else:
            play.change(craft, contact=None)


def cut_ties(play: ActaPlay, craft: Craft) -> None:
    """Drop every tie to and from a craft that leaves the table."""
    leave_behind(play, craft)
    unlock(play, craft)
    for other in list(play.game.units.values()):
        if other.escorting == craft.id:
            play.change(other, escorting=None)
    play.change(craft, dance="none", contact=None, escorting=None)


def destroy(play: ActaPlay, craft: Craft) -> None:
    cut_ties(play, craft)
    play.change(craft, fate="destroyed")


def settle(play: ActaPlay, craft: Craft) -> None:
    """A ship that has become barred from Special Actions loses the good of its own at once.

    One that has withdrawn loses its ties.
    """
    if (craft := play[craft.id]).fate == "withdrawn":
        cut_ties(play, craft)
        return
    if (why := craft.barred) is None:
        return
    if craft.dance == "dancing":
        play.change(craft, dance="failed")
        play.say(f"{craft.name} drops out of its dance because {why}. It counts as having failed (S52).")
    if craft.turn.blast_doors:
        note(play, craft, blast_doors=False)


def require_in_play(craft: Craft) -> Craft:
    if not craft.in_play:
        raise Refusal(f"{craft.name} is {craft.condition}, and out of the fight. Choose another unit.", "ACTA10")
    return craft


def require_flight(craft: Craft) -> Craft:
    if not craft.is_flight:
        raise Refusal(f"{craft.name} is a {craft.stats.kind}. Name a flight of fighters.", "ACTA13")
    return require_in_play(craft)


def require_ship(craft: Craft) -> Craft:
    if craft.is_flight:
        raise Refusal(f"{craft.name} is a flight. Name a ship or a station.", "ACTA13")
    return craft


def require_enemy(craft: Craft, other: Craft, rule: str = "ACTA3") -> None:
    if craft.side == other.side:
        raise Refusal(f"{other.name} is on the same side as {craft.name}. Choose an enemy.", rule)


def require_unlocked(game: ActaGame, flight: Craft) -> None:
    if flight.foes:
        foe = game.units[flight.foes[0]].name
        raise Refusal(f"{flight.name} is in a dogfight with {foe}. Settle that first, with /acta dogfight.", "ACTA13")


def split_names(play: ActaPlay, typed: str) -> list[str]:
    """One unit's name, which may itself hold a comma, or several with commas between them."""
    if play.game.named(typed):
        return [typed]
    names = [play.game.find(part).name for part in typed.split(",") if part.strip()]
    return list(dict.fromkeys(names)) or [typed]
