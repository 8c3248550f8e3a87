"""What happens by itself as the phases pass: delayed explosions, drift, self-repair and the end of each dance."""

from bot.rules.acta.crew import repairable
from bot.rules.acta.explosions import Explode, is_fresh_wreck
from bot.rules.acta.fire import Fire
from bot.rules.acta.records import ThisTurn
from bot.rules.acta.state import ActaPlay, Initiative, note_wreck
from bot.rules.acta.table.fire import TableFire
from bot.rules.acta.ties import dancers_on
from bot.rules.acta.traits import Trait
from bot.rules.acta.units import Craft
from bot.rules.core import Party, Steps, listed
from bot.rules.core.idle import choosers_of
from bot.rules.core.legal import legal_actions


def end_movement(play: ActaPlay) -> Steps:
    """Delayed explosions."""
    due = [ship for ship in play.game.units.values() if ship.fate == "exploding" and ship.wreck.fuse <= play.game.turn]
    return [Explode(ship=ship.id, rolled=bool(play.game.table) or play.upkeep) for ship in due]


def unfired_dancer(play: ActaPlay, party: Party) -> str | None:
    """A dancer has risked a crash for its shot."""
    for craft in play.game.of_side(party.side):
        if craft.dance == "dancing":
            kind = TableFire if play.game.table else Fire
            drafts = (chooser.draft(kind, attacker=craft.name) for chooser in choosers_of(play, party))
            shots = (shot for draft in drafts for shot in legal_actions(draft))
            if any(shot.action.belongs(play.game) for shot in shots):
                return f"{craft.name} is skin dancing, and has yet to fire."
    return None


def begin_end(play: ActaPlay) -> None:
    """Remind the table of compulsory moves and of damage control."""
    game = play.game
    for ship in (craft for craft in game.units.values() if craft.is_adrift):
        riders = listed(dancer.name for dancer in dancers_on(game, ship))
        play.tell(f"{ship.name} drifts straight ahead at half speed{f', carrying {riders}' if riders else ''}.")
    if damaged := listed(ship.name for ship in game.units.values() if repairable(game, ship)):
        play.say(f"Damage control, with /acta repair: {damaged}.")


def finish_end(play: ActaPlay) -> None:
    """Shields and self-repair."""
    for ship in [craft for craft in play.game.units.values() if craft.in_play]:
        if (shields := ship.working(Trait.SHIELDS)) and ship.shields < shields.score:
            play.change(ship, shields=min(ship.shields + shields.regained, shields.score))
        _self_repair(play, ship)


def _self_repair(play: ActaPlay, ship: Craft) -> None:
    trait, track = ship.working(Trait.SELF_REPAIRING), ship.stats.damage
    if trait is None or track is None or ship.damage is None or ship.damage >= track.start:
        return
    if trait.rolled and not play.upkeep:
        play.tell(f"Roll {trait} for {ship.name} at the table.")
        return
    points = play.total(f"{ship.name}: self-repair", trait.score) if trait.rolled else trait.score
    mended = min(points, track.start - ship.damage)
    play.change(ship, damage=ship.damage + mended)
    play.say(f"{ship.name} repairs itself by {mended} Damage.")


def end_turn(play: ActaPlay) -> None:
    """Every dance ends, and everything that is used once a turn is ready again."""
    fresh = ThisTurn()
    if dancers := listed(craft.name for craft in play.game.units.values() if craft.dance == "dancing"):
        play.say(f"The dance is over for {dancers}. Staying close takes a new roll.")
    for craft in list(play.game.units.values()):
        if craft.turn != fresh or craft.dance != "none" or craft.contact is not None:
            play.change(craft, turn=fresh, dance="none", contact=None)
        if craft.halted != (halted := craft.turn.stationary or craft.turn.action == "all-stop"):
            play.change(craft, halted=halted)
        if is_fresh_wreck(craft):
            note_wreck(play, craft, turns_ended=craft.wreck.turns_ended + 1)
    play.remember(initiative=Initiative(bonuses=play.game.extra.initiative.bonuses), orders=(), revealed=False)
