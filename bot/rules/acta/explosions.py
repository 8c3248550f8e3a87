"""Exploding ships, and whoever is too close to them."""

from typing import Annotated

from bot.rules.acta.attack import strike
from bot.rules.acta.contact import destroy, require_ship
from bot.rules.acta.damage import outcome
from bot.rules.acta.state import ActaPlay, note_wreck
from bot.rules.acta.table.space import caught_by
from bot.rules.acta.tables import TABLES
from bot.rules.acta.ties import dancers_on, escorts_of, host_of, touching
from bot.rules.acta.units import Craft, is_hull, is_whole
from bot.rules.acta.weapons import Weapon
from bot.rules.core import Action, Command, Option, Refusal, Step, Steps, Units, listed

BLAST_REACH = 4


def explosion_dice(ship: Craft) -> int:
    return min(ship.stats.damage.start // 2, TABLES.most_explosion_dice) if ship.stats.damage else 0


def is_fresh_wreck(craft: Craft) -> bool:
    return craft.fate == "destroyed" and is_hull(craft) and craft.wreck.is_fresh


def aftermath(play: ActaPlay, craft: Craft) -> list[Step]:
    """The explosion, if the damage that a craft has just taken blew it up."""
    return [Explode(ship=craft.id)] if play[craft.id].fate == "destroyed" and not craft.is_flight else []


class Explode(Step, tag="acta.explode"):
    """A ship blows up, and attacks each craft in contact with it unless the table will roll for them."""

    ship: int
    rolled: bool = True

    def run(self, play: ActaPlay) -> Steps:
        ship, game = play[self.ship], play.game
        play.section(f"{ship.name} explodes")
        contacts = [(craft.contact_order, craft.id) for craft in touching(game, ship)]
        if ship.contact is not None:
            contacts.append((ship.contact_order, ship.contact))
        caught = list(dict.fromkeys(craft for _, craft in sorted(contacts))) if self.rolled else []
        note_wreck(play, ship, close=tuple(dancer.id for dancer in dancers_on(game, ship)))
        if game.table:
            return self._measured(play, ship, caught)
        others = "anything else" if caught else "anything"
        play.tell(f"It attacks with {explosion_dice(ship)} AD. Use /acta blast for {others} within 4″.")
        if escorts := listed(flight.name for flight in escorts_of(game, ship)):
            play.say(f"That includes its close escort: {escorts}.")
        return [*(Blasted(ship=ship.id, target=craft) for craft in caught), Vanish(ship=ship.id)]

    def _measured(self, play: ActaPlay, ship: Craft, touched: list[int]) -> Steps:
        near = caught_by(play, ship.at, BLAST_REACH) if ship.pose else []
        caught = [each for each in dict.fromkeys((*touched, *(each.id for each in near))) if play[each].can_be_attacked]
        names = listed(play[each].name for each in caught) or "nothing"
        play.tell(f"It attacks with {explosion_dice(ship)} AD, and catches {names} within {BLAST_REACH}″.")
        blasts = (Blasted(ship=ship.id, target=each, chains=False) for each in caught)
        return [*blasts, Vanish(ship=ship.id), Chain(caught=tuple(caught))]


class Chain(Step, tag="acta.chain"):
    """Those that a blast has blown up explode in their turn."""

    caught: tuple[int, ...]

    def run(self, play: ActaPlay) -> Steps:
        return [step for each in self.caught for step in aftermath(play, play[each])]


class Vanish(Step, tag="acta.vanish"):
    """Take an exploded ship off the table."""

    ship: int

    def run(self, play: ActaPlay) -> None:
        destroy(play, play[self.ship])


class Blasted(Step, tag="acta.blasted"):
    """One craft takes an explosion's attack. If that is the whole ruling, it `leads` with the headline."""

    ship: int
    target: int
    leads: bool = False
    chains: bool = True

    def run(self, play: ActaPlay) -> Steps:
        ship, target = play[self.ship], play[self.target]
        if not target.can_be_attacked:
            return None
        note_wreck(play, ship, blasted=(*ship.wreck.blasted, target.id))
        play.section(f"The blast reaches {target.name}", f"Blast on {target.name}")
        dice = explosion_dice(ship)
        if _too_close(play, ship, target):
            extra = play.total("Extra AD for skin dancing", 1)
            play.result(f"{dice} + {extra} = {dice + extra} AD")
            dice += extra
        if dice:
            strike(play, Weapon(name="Explosion", dice=dice), target)
        if self.leads:
            play.headline(
                f"{target.name} {outcome(target, play[target.id])} in the blast from {ship.name}", tells=[target]
            )
        return aftermath(play, target) if self.chains else None


class Blast(Action, tag="acta.blast"):
    """Resolve an explosion against a bystander within 4"."""

    command = Command("acta blast", "Resolve an explosion against a bystander.", odds="blast acta")
    where = "stated"

    source: Annotated[str, Option("The ship that exploded", Units("any", is_fresh_wreck))]
    target: Annotated[str, Option("A craft within 4″ of it", Units("any", is_whole))]

    def begin(self, play: ActaPlay) -> Steps:
        play.require_player()
        _require_exploded(ship := require_ship(play.other(self.source)))
        target = play.other(self.target)
        if not target.can_be_attacked:
            raise Refusal(f"{target.name} is {target.condition}, and cannot be attacked. Choose another.", "ACTA10")
        if target.id in ship.wreck.blasted:
            raise Refusal(f"{target.name} has already taken that blast. See /battle log.", "ACTA11")
        if (host := host_of(play.game, target)) and play.setting("area_effects_hit_dancer") == "no":
            raise Refusal(f"{target.name} is sheltered by {host.name}: here, blasts do not reach a dancer.", "S47")
        play.tell(f"Stated: {target.name} is within 4″ of {ship.name}.")
        return [Blasted(ship=ship.id, target=target.id, leads=True)]


def _require_exploded(ship: Craft) -> None:
    if ship.wreck.crashed:
        raise Refusal(f"{ship.name} crashed, and a crashed ship does not explode. Its impact was the attack.", "S33")
    if ship.fate == "exploding":
        raise Refusal(f"{ship.name} explodes as turn {ship.wreck.fuse}'s movement phase ends. Try then.", "ACTA11")
    if ship.fate != "destroyed":
        raise Refusal(
            f"{ship.name} has not exploded. If it did at the table, set its status to destroyed with /unit set.",
            "ACTA11",
        )
    if not ship.wreck.is_fresh:
        raise Refusal(f"{ship.name} did not explode this turn or last. Record any damage with /acta damage.", "ACTA11")


def _too_close(play: ActaPlay, ship: Craft, target: Craft) -> bool:
    if target.id in ship.wreck.close:
        return True
    return target.id in ship.wreck.danced and play.setting("delayed_blast_bonus") == "yes"
