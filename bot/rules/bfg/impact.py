"""What a collision and a normal ram share: the approach, holofields, Brace, and the ram dice."""

from collections.abc import Iterator

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import outcome, wound
from bot.rules.bfg.expected import hit_chance
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.units import GothicPlay, Ship, clear_base, half
from bot.rules.core import Check, Model, Modifier, Step, plural

IMPACT = "impact"
HOLOFIELD_SAVE = Check(1, 2, basis="holofields")


class Approach(Model):
    """A ram as it was declared and, once that is rolled, the rammer's whole `move`."""

    rammer: int
    target: int
    distance: float
    facing: Facing
    blast_markers: bool = False
    modifiers: tuple[Modifier, ...] = ()
    move: int = 0

    def ships(self, play: GothicPlay) -> tuple[Ship, Ship]:
        return play[self.rammer], play[self.target]


def ram_bonuses(rammer: Ship) -> Iterator[Modifier]:
    """Bonuses to the Leadership test to ram or collide."""
    if rammer.has("goffs"):
        yield Modifier(+1, "Goffs")
    if rammer.has("prow-ram"):
        yield Modifier(+1, "prow ram")


def ram_upgrades(rammer: Ship) -> Iterator[Modifier]:
    """Damage that the rammer's prow adds."""
    if rammer.has("power-ram"):
        yield Modifier(1, "power ram")
    if rammer.has("prow-ram"):
        yield Modifier(1, "prow ram")


def ram_dice(rammer: Ship) -> int:
    return rammer.stats.ram_dice or rammer.stats.hits


def reply_dice(target: Ship, facing: Facing) -> int:
    return target.stats.hits if facing == "front" or target.is_defence else half(target.stats.hits)


def evades(play: GothicPlay, target: Ship) -> bool:
    """Holofields have one save against the whole attempt."""
    return target.has("holofields") and play.check(f"{target.name}: holofield save", HOLOFIELD_SAVE).passed


def miss(play: GothicPlay, run: Approach, headline: str, afterwards: str) -> None:
    """The rammer makes its whole move and touches nothing."""
    rammer = play.change(clear_base(play, play[run.rammer]), moved=run.move, pushed=0)
    play.headline(headline, "failure")
    play.section("On the table")
    play.tell(f"Move {rammer.name} the whole {run.move} cm straight ahead. No damage is done.")
    play.say(afterwards)


def brace_offers(play: GothicPlay, run: Approach, automatic: int = 0) -> list[Step]:
    """Each ship's chance to brace, starting with the one that is struck."""
    rammer, target = run.ships(play)
    certain = automatic + sum(upgrade.amount for upgrade in ram_upgrades(rammer))
    blow = _offer(target, certain, ram_dice(rammer), target.stats.armour.on(run.facing))
    reply = _offer(rammer, automatic, reply_dice(target, run.facing), rammer.stats.armour.front)
    return [blow, reply.but(moving=True)]


def _offer(ship: Ship, automatic: int, dice: int, armour: int) -> OfferBrace:
    rolled = f"{plural(dice, 'ram die', 'ram dice')} hitting on {armour}+"
    threat = f"{plural(automatic, 'automatic hit')} and {rolled}" if automatic else rolled
    return OfferBrace(ship=ship.id, threat=threat, expected=automatic + dice * hit_chance(armour))


def trade_blows(play: GothicPlay, run: Approach, automatic: int = 0, saves: bool = True) -> dict[int, int]:
    """Roll both ships' ram dice, then damage the target and the rammer. Gives the damage that each took, by id."""
    rammer, target = run.ships(play)
    play.events.add(IMPACT)
    armour, front = target.stats.armour.on(run.facing), rammer.stats.armour.front
    whose = "its ram dice" if rammer.stats.ram_dice else "its starting hits"
    share = "all" if run.facing == "front" or target.is_defence else "half"
    play.say(f"{rammer.name} rolls {whose}, and {target.name} {share} its starting hits.")
    blow = play.pool(f"{rammer.name} rams", ram_dice(rammer), armour, basis=f"{run.facing} armour")
    label = f"{target.name} strikes back"
    reply = play.pool(label, reply_dice(target, run.facing), front, basis="front armour")
    shared = [Modifier(automatic, "automatic")] if automatic else []
    return {
        target.id: _suffer(play, target, [Modifier(blow, "from ram dice"), *shared, *ram_upgrades(rammer)], saves),
        rammer.id: _suffer(play, rammer, [Modifier(reply, "from ram dice"), *shared], saves),
    }


def _suffer(play: GothicPlay, ship: Ship, parts: list[Modifier], saves: bool) -> int:
    points = sum(part.amount for part in parts)
    play.section(f"Damage to {ship.name}", ship.name)
    if len(parts) > 1:
        play.say(f"{' + '.join(f'{amount} {source}' for amount, source in parts)} = {points}.")
    return wound(play, ship.id, points, saves)


def report_impact(play: GothicPlay, run: Approach, verb: str, damage: dict[int, int]) -> None:
    rammer, target = run.ships(play)
    if rammer.status == target.status in {"crippled", "destroyed"}:
        result = f"both are {rammer.status}"
    else:
        result = f"{outcome(target, damage[target.id])}; {outcome(rammer, damage[rammer.id])}"
    both_fight_on = rammer.in_play and target.in_play
    play.headline(
        f"{rammer.name} {verb} {target.name}: {result}",
        "success" if both_fight_on else "disaster",
        tells=[rammer, target],
    )
