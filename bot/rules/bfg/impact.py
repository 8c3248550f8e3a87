"""What a collision and a normal ram share: the approach, holofields, Brace, and the ram dice."""

from collections.abc import Iterator

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import outcome, wound
from bot.rules.bfg.expected import hit_chance
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.table.markers import mark_base, reach
from bot.rules.bfg.table.space import cm
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.table.travel import Travel, set_out, straight
from bot.rules.bfg.thrust import move_sum
from bot.rules.bfg.units import GothicPlay, Ship, clear_base, fighting, half
from bot.rules.core import Check, Model, Modifier, Step, Steps, plural
from bot.rules.core.table.geometry import Place, Pose, distance, tenths

IMPACT = "impact"
HOLOFIELD_SAVE = Check(1, 2, basis="holofields")


class Approach(Model):
    """A ram as it was declared and, once that is rolled, the rammer's whole `move`.

    On a table it is made from a `start`. The first `marker` on the way may cut its `allowance` short.
    """

    rammer: int
    target: int
    distance: float
    facing: Facing
    blast_markers: bool = False
    modifiers: tuple[Modifier, ...] = ()
    move: int = 0
    start: Pose | None = None
    marker: float | None = None
    allowance: int = 0

    @property
    def reach(self) -> float:
        """How far the rammer gets. Only on a table can that differ from the move that gives automatic hits (G43)."""
        return self.move if self.start is None else reach(self.allowance, self.marker)

    def with_thrust(self, rammer: Ship, thrust: int) -> "Approach":
        return self.but(move=rammer.speed(self.blast_markers) + thrust, allowance=rammer.speed() + thrust)

    def closing(self) -> list[Step]:
        """On a table: the way to contact, with its hazards."""
        return [Travel(ship=self.rammer, route=straight(self.start, self.distance), firm=True)] if self.start else []

    def onward(self, play: GothicPlay, total: float) -> list[Step]:
        """On a table: the rest of a move of that length, under the headline so far."""
        if self.start is None:
            return []
        gone = min(distance(self.start, play[self.rammer].at), total)
        return [Travel(ship=self.rammer, route=straight(self.start, total), since=gone), Tally.from_now(play)]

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


def evades(play: GothicPlay, target: Ship, source: Place | None = None) -> bool:
    """Holofields have one save against the whole attempt. On a table, that leaves a marker on the base."""
    saved = target.has("holofields") and play.check(f"{target.name}: holofield save", HOLOFIELD_SAVE).passed
    if saved and target.pose:
        mark_base(play, target, 1, source)
    return saved


def thrust_ahead(play: GothicPlay, run: Approach, thrust: int) -> Approach:
    """Settle the rammer's move, once its thrust is known."""
    rammer = play[run.rammer]
    if run.start:
        set_out(play, rammer)
    play.say(f"Move: {move_sum(rammer, thrust, run.blast_markers)}, with {cm(run.distance)} to go.")
    return run.with_thrust(rammer, thrust)


def miss(play: GothicPlay, run: Approach, headline: str, afterwards: str) -> Steps:
    """The rammer makes its whole move and touches nothing."""
    rammer = play.change(clear_base(play, play[run.rammer]), moved=tenths(run.reach), pushed=0)
    play.headline(headline, "failure")
    play.section("On the table")
    lead = f"{rammer.name} goes" if run.start else f"Move {rammer.name}"
    play.tell(f"{lead} the whole {cm(run.reach)} straight ahead.{'' if run.start else ' No damage is done.'}")
    play.say(afterwards)
    return run.onward(play, run.reach)


def falls_short(play: GothicPlay, run: Approach, afterwards: str) -> Steps:
    rammer, target = run.ships(play)
    return miss(play, run, f"{rammer.name} falls {cm(run.distance - run.reach)} short of {target.name}", afterwards)


def lost_on_the_way(play: GothicPlay, run: Approach, what: str) -> Steps:
    """With no target left, a rammer on a table still makes its move."""
    play.headline(f"No {what}: one of the ships was lost first")
    return run.onward(play, run.reach) if fighting(play, run.rammer) else None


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
