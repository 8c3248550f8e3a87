"""A natural 1: Anti-Fighter, then Dodge, then the impact."""

from fractions import Fraction

from bot.rules.acta.attack import hull_check, past_dodge, roll_each, roll_hits
from bot.rules.acta.contact import destroy, make_contact
from bot.rules.acta.damage import land, outcome
from bot.rules.acta.explosions import aftermath
from bot.rules.acta.state import ActaPlay, by_sides, note, note_wreck
from bot.rules.acta.traits import Trait, WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import MAX_DICE, Weapon
from bot.rules.core import Ask, Check, Choice, Modifier, Question, Step, Steps, percent, plural


def anti_fighter_check(ship: Craft, flight: Craft, stated: tuple[Modifier, ...] = ()) -> Check:
    """What each Anti-Fighter die needs to kill a flight."""
    advanced = [Modifier(1, "Advanced Anti-Fighter")] if ship.has(Trait.ADVANCED_ANTI_FIGHTER) else []
    return hull_check(flight, (*advanced, *stated))


def kill_chance(ship: Craft, flight: Craft, dice: int, stated: tuple[Modifier, ...] = ()) -> Fraction:
    return 1 - (1 - anti_fighter_check(ship, flight, stated).chance) ** dice


def fire_anti_fighter(play: ActaPlay, ship: Craft, flight: Craft, dice: int, stated: tuple[Modifier, ...] = ()) -> bool:
    """Spend Anti-Fighter dice on a flight, and say whether they killed it."""
    note(play, ship, anti_fighter_fired=ship.turn.anti_fighter_fired + dice, anti_fighter_entry=play.context.serial)
    if killed := roll_each(play, "Anti-Fighter", dice, anti_fighter_check(ship, flight, stated)) > 0:
        destroy(play, flight)
    return killed


def impact_of(craft: Craft) -> Weapon:
    """The attack that a craft makes by crashing."""
    dice = min(craft.stats.damage.start, MAX_DICE) if craft.stats.damage else 1
    return Weapon(name="Crash", dice=dice, traits=(WeaponTrait.DOUBLE_DAMAGE,))


def fail(play: ActaPlay, craft: Craft, ship: Craft) -> None:
    """Leave a craft against a ship's hull, with no cover and no attack."""
    make_contact(play, craft, ship, "failed")
    play.say(
        f"{craft.name} stays in contact with {ship.name} and keeps its heading. It can be shot, and cannot fire "
        "this turn; its defences still work."
    )


class Crash(Question, tag="acta.crash"):
    """A craft is about to hit a ship, which may first shoot down a flight."""

    craft: int
    ship: int

    def ask(self, play: ActaPlay) -> Ask | None:
        craft, ship = play[self.craft], play[self.ship]
        if not craft.is_flight or not (dice := ship.anti_fighter_dice):
            return None
        kill = percent(kill_chance(ship, craft, dice))
        spent = plural(dice, "die", "dice")
        return Ask(
            party=ship.party,
            text=f"{craft.name} is about to crash into {ship.name}. Fire Anti-Fighter at it?",
            choices=(
                Choice(key="fire", label="Fire", risk=f"{kill} to shoot it down; spends {spent}, all it has this turn"),
                Choice(key="hold", label="Hold", risk=f"keeps {spent}; risks 1 AD with Double Damage"),
            ),
            cautious="fire",
            topic="anti-fighter",
            units=(craft.id, ship.id),
            subject=ship.id,
            usual="fire" if by_sides(play.game) else None,
        )

    def answered(self, play: ActaPlay, choice: str) -> Steps:
        craft, ship = play[self.craft], play[self.ship]
        if choice == "fire" and craft.in_play and fire_anti_fighter(play, ship, craft, ship.anti_fighter_dice):
            play.headline(f"{ship.name} shoots {craft.name} down before it hits", "failure", tells=[craft])
            return None
        return self.run(play)

    def run(self, play: ActaPlay) -> Steps:
        return [Impact(craft=self.craft, ship=self.ship)]


class Impact(Step, tag="acta.impact"):
    """The crash is dodged, or it destroys the craft and damages the ship."""

    craft: int
    ship: int

    def run(self, play: ActaPlay) -> Steps:
        craft, ship = play[self.craft], play[self.ship]
        if not craft.in_play or ship.is_gone:
            play.say(f"An explosion came first: {craft.name} never reaches {ship.name}.")
            return None
        play.section(f"{craft.name} crashes")
        if (hits := _hits_unless_dodged(play, craft, ship)) is None:
            fail(play, craft, ship)
            play.headline(f"{craft.name} narrowly misses {ship.name}: the crash is dodged", "failure")
            return None
        destroy(play, craft)
        note_wreck(play, craft, crashed=True)
        if ship.is_stricken:
            play.headline(
                f"{craft.name} crashes into the wreck of {ship.name} and is destroyed", "disaster", tells=[craft]
            )
            return None
        land(play, ship, impact_of(craft), hits)
        fate = outcome(ship, play[ship.id])
        play.headline(f"{craft.name} crashes and is destroyed; {ship.name} {fate}", "disaster", tells=[craft, ship])
        return aftermath(play, ship)


def _hits_unless_dodged(play: ActaPlay, craft: Craft, ship: Craft) -> int | None:
    """The hits that a crash scores, or None if it is dodged."""
    by_crasher = (craft.dodge or ship.dodge) and play.setting("crash_dodge_by") == "crasher"
    dodger = craft if by_crasher else ship
    per_hit = dodger.dodge and not ship.is_stricken and play.setting("crash_dodge") == "per-hit"
    if dodger.dodge and not per_hit:
        check = Check(1, dodger.dodge, basis=f"Dodge {dodger.dodge}+")
        if play.check(f"{dodger.name} dodges", check).passed:
            return None
    if ship.is_stricken:
        return 0
    impact = impact_of(craft)
    play.say(f"The impact is {impact.profile}. Stealth and Interceptors do not stop it.")
    hits = roll_hits(play, impact, ship)
    return (past_dodge(play, dodger, hits) or None) if per_hit and hits else hits
