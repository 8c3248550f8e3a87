"""Ordnance in contact: with a ship, or with other ordnance."""

from collections.abc import Iterator
from math import comb

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import strike
from bot.rules.bfg.expected import Pool, beyond, hit_chance, hull_lost
from bot.rules.bfg.ordnance import Ordnance
from bot.rules.bfg.stats import Facing
from bot.rules.bfg.table.arms import turrets_of
from bot.rules.bfg.table.explosions import KnockOut
from bot.rules.bfg.table.raids import raid, raid_check
from bot.rules.bfg.table.sights import weakest_facing
from bot.rules.bfg.table.space import afloat, in_contact, put_ordnance, remove_ordnance
from bot.rules.bfg.units import GothicPlay, Ship
from bot.rules.core import Step, Steps, plural
from bot.rules.core.table.geometry import offset

_MOST_MASSED = 3
_LOST_ON = 6  # among blast markers


def attacks(ordnance: Ordnance, ship: Ship) -> bool:
    """Whether it attacks this ship on touching it."""
    if ordnance.torpedoes and not ordnance.boarding:
        return ship.id not in ordnance.struck and ship.id not in ordnance.spares
    if ship.side == ordnance.side or ship.id in ordnance.struck or ordnance.host is not None:
        return False
    return bool(ordnance.torpedoes or ordnance.strikes) and (ship.in_play or ordnance.target == ship.id)


def clashes(one: Ordnance, other: Ordnance) -> bool:
    """Whether two pieces of ordnance fight on touching. One side's own never do (G32)."""
    hostile = one.side != other.side and other.host is None
    return hostile and (one.fights or other.fights or bool(one.torpedoes and other.torpedoes))


def survives_markers(play: GothicPlay, ordnance: Ordnance) -> bool:
    """One roll a move, however many it meets."""
    if ordnance.tested:
        return True
    lost = play.total(f"{ordnance.name} among blast markers", 1) >= _LOST_ON
    play.result("lost" if lost else "flies on")
    put_ordnance(play, ordnance.less(ordnance.strength if lost else 0).but(tested=True))
    return not lost


def clash(play: GothicPlay, one: Ordnance, other: Ordnance) -> int:
    """Fight it out, squadron by squadron. Gives how many of the first's Thunderhawks were saved."""
    play.section(f"{one.name} meets {other.name}")
    if one.torpedoes and other.torpedoes:
        one, other = one.less(one.strength), other.less(other.strength)
    when = play.game.when

    def saved(wave: Ordnance) -> int:
        return wave.saves[1] if wave.saves and wave.saves[0] == when else 0

    def after_a_round(each: Ordnance) -> Ordnance:
        fresh = each.craft[:1] == ("thunderhawks",) and saved(each) < each.craft.count("thunderhawks")
        if fresh and play.pool(f"{each.name}: Thunderhawk save", 1, 4, "save"):
            return each.but(saves=(when, saved(each) + 1))
        return each.less(each.torpedoes or 1)

    while one.strength and other.strength and (one.fights or other.fights):
        one, other = after_a_round(one), after_a_round(other)
    left = [f"{each.name} {f'has {each.contents} left' if each.strength else 'is destroyed'}" for each in (one, other)]
    play.tell(f"{'; '.join(left)}.")
    put_ordnance(play, one)
    put_ordnance(play, other)
    return saved(one)


def struck_facing(ordnance: Ordnance, ship: Ship) -> Facing:
    """G31: by the point of the salvo's line that is nearest the stem."""
    aside = min(max(offset(ordnance.at, ship.at)[1], -ordnance.half_width), ordnance.half_width)
    return weakest_facing(ship, ordnance.at.at.moved(ordnance.at.heading + 90, aside))


def expected_damage(ordnance: Ordnance, ship: Ship, facing: Facing) -> float:
    """The mean of its hits and of its raids that succeed, if the ship's own turrets fire and no others."""
    return beyond(0, [_pools(ordnance, ship, facing)])


def expected_loss(ordnance: Ordnance, ship: Ship, facing: Facing) -> float:
    """The same from its launch: after any markers on the base and Brace saves, and no more than the ship has left."""
    arrives = 1 - hit_chance(_LOST_ON) if ship.blast_markers else 1
    return arrives * hull_lost([ship], [_pools(ordnance, ship, facing)], shielded=False)


def has_raiders(ordnance: Ordnance) -> bool:
    return bool(_raiders(ordnance))


def _raiders(ordnance: Ordnance) -> int:
    craft = ordnance.craft
    return ordnance.torpedoes if ordnance.boarding else craft.count("assault boats") + craft.count("thunderhawks")


def _pools(ordnance: Ordnance, ship: Ship, facing: Facing) -> list[Pool]:
    """One for each number that the turrets may shoot down. A wave's many dice stand as one pool of the same mean."""
    turrets, pools = turrets_of(ship), []
    raiding = float(raid_check(ship, ordnance.marines).chance)
    for lost in range(turrets + 1):
        left, share = ordnance.less(lost), comb(turrets, lost) / 2**turrets
        if ordnance.torpedoes:
            chance = hit_chance(ship.stats.armour.on(facing)) * (raiding if left.boarding else 1)
            pools.append(Pool(left.torpedoes, chance, share=share))
            continue
        bombers, bommas = left.craft.count("bombers"), left.craft.count("fighta-bommas")
        runs = bombers * _mean_over(6, turrets) + min(ordnance.craft.count("fighters"), bombers)
        runs += bommas * (_mean_over(3, turrets) + 1)
        mean = runs * hit_chance(min(ship.stats.armour)) + _raiders(left) * raiding
        dice = 6 * (bombers + bommas) + _raiders(left)
        pools.append(Pool(dice, mean / (dice or 1), share=share))
    return pools


def _mean_over(sides: int, turrets: int) -> float:
    return sum(max(face - turrets, 0) for face in range(1, sides + 1)) / sides


def _runs(play: GothicPlay, label: str, squadrons: int, sides: int, turrets: int, extra: int) -> int:
    """The attacks that some squadrons make: a die each, less the turrets, and then the `extra`."""
    if not squadrons:
        return 0
    runs = sum(max(face - turrets, 0) for face in play.faces(label, squadrons, sides)) + extra
    play.result(plural(runs, "attack"))
    play.say(f"Each die loses {turrets} for turrets, and {extra} more attacks are added.")
    return runs


class Assault(Step, tag="bfg.assault"):
    """A salvo or wave has touched a ship: its patrols, its markers, and its chance to brace come first."""

    ordnance: int
    ship: int
    moving: bool = False

    def run(self, play: GothicPlay) -> Iterator[Step]:
        ship, flying = play[self.ship], play.game.extra.ordnance
        play.involved.add(ship.id)
        for patrol in [wave for wave in flying.values() if wave.host == ship.id and wave.fights]:
            if (ordnance := play.game.extra.ordnance.get(self.ordnance)) and ordnance.side != patrol.side:
                clash(play, ordnance, patrol)
        if (ordnance := play.game.extra.ordnance.get(self.ordnance)) is None or not attacks(ordnance, ship):
            return
        play.section(f"{ordnance.name} reaches {ship.name}", f"{ordnance.name} on {ship.name}")
        if ship.blast_markers and not survives_markers(play, ordnance):
            return
        facing = struck_facing(ordnance, ship)
        threat, expected = f"{ordnance.name} ({ordnance.contents})", expected_damage(ordnance, ship, facing)
        yield OfferBrace(
            ship=ship.id, threat=threat, expected=expected, moving=self.moving, raids=has_raiders(ordnance)
        )
        yield Impact(ordnance=ordnance.id, ship=ship.id, facing=facing, moving=self.moving)


class Impact(Step, tag="bfg.ordnance-impact"):
    """Turrets, and then the attack. Shields are no help."""

    ordnance: int
    ship: int
    facing: Facing
    moving: bool

    def run(self, play: GothicPlay) -> Steps:
        if (sent := play.game.extra.ordnance.get(self.ordnance)) is None or not play[self.ship].on_table:
            return None
        left = sent.less(self._turrets(play, sent))
        if sent.torpedoes:
            self._torpedoes(play, left)
        else:
            remove_ordnance(play, sent)
            self._craft(play, left, sent.craft.count("fighters"))
        return [KnockOut(ship=self.ship)]

    def _turrets(self, play: GothicPlay, ordnance: Ordnance) -> int:
        """G27: the first attack of a phase settles whether they fire at torpedoes or at craft."""
        ship, choice = play[self.ship], (play.game.when, "torpedoes" if ordnance.torpedoes else "craft")

        def is_free(each: Ship) -> bool:
            taken = each.turrets_on and each.turrets_on[0] == choice[0] and each.turrets_on != choice
            return turrets_of(each) > 0 and not taken and each.turrets_for in (None, choice[1])

        if not is_free(ship):
            return 0
        near = () if self.moving else (each for each in afloat(play.game) if in_contact(each, ship))
        friends = [each for each in near if each.side == ship.side and each.id != ship.id and not each.crippled]
        massed = list(filter(is_free, friends))[:_MOST_MASSED]
        for each in (ship, *massed):
            play.change(each, turrets_on=choice)
        return play.pool("Turrets, massed" if massed else "Turrets", turrets_of(ship) + len(massed), 4, "kill")

    def _torpedoes(self, play: GothicPlay, salvo: Ordnance) -> None:
        armour = play[self.ship].stats.armour.on(self.facing)
        hits = play.pool("Torpedoes to hit", salvo.torpedoes, armour, basis=f"{self.facing} armour")
        put_ordnance(play, salvo.less(hits).but(struck=(*salvo.struck, self.ship)))
        if salvo.boarding:
            for _ in range(hits):
                raid(play, self.ship, salvo.marines)
        elif hits:
            strike(play, self.ship, hits)

    def _craft(self, play: GothicPlay, wave: Ordnance, escorts: int) -> None:
        ship, count = play[self.ship], wave.craft.count
        turrets, bombers, bommas = turrets_of(ship), count("bombers"), count("fighta-bommas")
        runs = _runs(play, "Bombers", bombers, 6, turrets, min(escorts, bombers))
        runs += _runs(play, "Fighta-bommas", bommas, 3, turrets, bommas)
        if hits := play.pool("Attack runs", runs, min(ship.stats.armour), basis="lowest armour"):
            strike(play, ship.id, hits)
        for _ in range(_raiders(wave)):
            raid(play, ship.id, wave.marines)
