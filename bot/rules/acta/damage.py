"""From hits to lost Damage and Crew, and on to crippled and stricken ships."""

from collections.abc import Sequence

from bot.rules.acta.contact import destroy, settle
from bot.rules.acta.criticals import Loss, inflict, roll_critical
from bot.rules.acta.records import Critical
from bot.rules.acta.state import INITIATIVE, ActaPlay, note_wreck
from bot.rules.acta.tables import TABLES, Effect
from bot.rules.acta.ties import dancers_on
from bot.rules.acta.traits import Trait, WeaponTrait
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import Weapon
from bot.rules.core import SETUP, Modifier, listed, plural

BULKHEAD, CRITICAL = 1, 6
BLAST_DOORS_SAVE = 5
TRAIT_LOST_ON, STATION_LOSES_ON = 4, 6
UNHARMED = "is unharmed"


def land(play: ActaPlay, target: Craft, weapon: Weapon, hits: int) -> None:
    """Apply hits that were neither dodged nor intercepted."""
    if (hits := _past_shields(play, target, weapon, hits)) == 0:
        return
    if target.is_flight:
        play.say(f"{target.name} is destroyed.")
        destroy(play, target)
        return
    plain, critical_hits = _attack_table(play, weapon, hits)
    criticals, extra = [], Loss()
    for _ in range(critical_hits):
        critical, more = roll_critical(play)
        criticals.append(critical)
        extra = extra.plus(more)
    suffer(play, target, _after_armour(play, play[target.id], weapon, plain, extra), criticals)


def suffer(play: ActaPlay, ship: Craft, loss: Loss, criticals: Sequence[Critical] = ()) -> None:
    """Take a final loss off a ship's tracks, with all that follows short of an explosion."""
    before = play[ship.id]
    left = (before.damage or 0) - loss.damage
    crew = None if before.crew is None else max(before.crew - loss.crew, 0)
    ship = play.change(before, damage=max(left, 0), crew=crew)
    play.say(f"{ship.name} loses {loss if crew is not None else Loss(loss.damage)}.")
    if left <= 0:
        _stricken(play, ship, -left)
    else:
        for critical in criticals:
            inflict(play, ship, critical)
        _pass_thresholds(play, before)
    settle(play, ship)


def light_fuse(play: ActaPlay, ship: Craft) -> None:
    """Set a ship to explode as the next movement phase ends."""
    fuse = play.game.turn + (play.game.phase not in (SETUP, INITIATIVE))
    note_wreck(play, ship, fuse=fuse, danced=tuple(dancer.id for dancer in dancers_on(play.game, ship)))


def outcome(before: Craft, after: Craft) -> str:
    """What became of a craft, as it reads after its name."""
    if after.is_stricken or (after.crew == 0 and before.crew != 0):
        return "explodes" if after.fate == "destroyed" and not after.is_flight else f"is {after.condition}"
    loss = Loss((before.damage or 0) - (after.damage or 0), (before.crew or 0) - (after.crew or 0))
    if loss == Loss():
        return UNHARMED
    return f"loses {loss}{', and is crippled' if after.crippled and not before.crippled else ''}"


def _past_shields(play: ActaPlay, target: Craft, weapon: Weapon, hits: int) -> int:
    target = play[target.id]
    if not hits or not target.shields or not target.has(Trait.SHIELDS):
        return hits
    absorbed = min(hits, -(-target.shields // weapon.multiplier))
    play.change(target, shields=max(target.shields - absorbed * weapon.multiplier, 0))
    play.say(f"Shields absorb {plural(absorbed, 'hit')}.")
    return hits - absorbed


def _attack_table(play: ActaPlay, weapon: Weapon, hits: int) -> tuple[Loss, int]:
    """The multiplied loss from the hits themselves, and how many are criticals."""
    precise = weapon.has(WeaponTrait.PRECISE)
    scores = [face + precise for face in play.faces("Attack table, +1 Precise" if precise else "Attack table", hits)]
    bulkheads = scores.count(BULKHEAD)
    criticals = 0 if weapon.has(WeaponTrait.ENERGY_MINE) else sum(score >= CRITICAL for score in scores)
    counts = ((bulkheads, "bulkhead"), (hits - bulkheads - criticals, "solid hit"), (criticals, "critical"))
    play.result(listed(plural(count, noun) for count, noun in counts if count))
    solid = (hits - bulkheads) * weapon.multiplier
    return Loss(solid + bulkheads * (weapon.multiplier // 2), solid), criticals


def _after_armour(play: ActaPlay, ship: Craft, weapon: Weapon, plain: Loss, critical: Loss) -> Loss:
    critical = critical.times(weapon.multiplier)
    loss = plain.plus(critical)
    if loss == Loss():
        return loss
    _show_working(play, weapon, plain, critical)
    if grid := ship.score(Trait.GEG):
        loss = Loss(*(max(points - grid, 0) for points in plain)).plus(critical)
        play.say(f"GEG {grid} leaves {loss}.")
    if ship.has(Trait.ADAPTIVE_ARMOUR):
        play.say(f"Adaptive Armour halves {loss}, to no less than 1.")
        loss = Loss(*(max(points // 2, 1) if points else 0 for points in loss))
    if ship.turn.blast_doors:
        damage = play.pool("Blast doors: Damage", loss.damage, BLAST_DOORS_SAVE, "save")
        crew = play.pool("Blast doors: Crew", 0 if ship.crew is None else loss.crew, BLAST_DOORS_SAVE, "save")
        loss = Loss(loss.damage - damage, loss.crew - crew)
    return loss


def _show_working(play: ActaPlay, weapon: Weapon, plain: Loss, critical: Loss) -> None:
    if weapon.multiplier == 1 and critical == Loss():
        return
    times = f" (×{weapon.multiplier})" if weapon.multiplier > 1 else ""
    bulkheads = f", with {weapon.multiplier // 2} Damage a bulkhead" if plain.damage > plain.crew else ""
    play.say(f"The hits cost {plain}{times}{bulkheads}.")
    if critical != Loss():
        play.say(f"Criticals add {critical}{times}.")


def _pass_thresholds(play: ActaPlay, before: Craft) -> None:
    ship = play[before.id]
    if not ship.crippled and ship.stats.damage and (ship.damage or 0) <= ship.stats.damage.threshold:
        _cripple(play, ship)
    if ship.is_station:
        for passed in range(before.thresholds_passed, play[ship.id].thresholds_passed):
            _batter(play, play[ship.id], passed + 1)
    if ship.crew == 0 and before.crew != 0:
        play.say(f"{ship.name} has no crew left. It is adrift for good, and counts as destroyed.")
    elif ship.skeleton_crew and not before.skeleton_crew:
        cost = "no Special Actions, one weapon a turn" if play[ship.id].short_handed else "its Flight Computer copes"
        play.say(f"{ship.name} is down to a skeleton crew: {cost}.")


def _cripple(play: ActaPlay, ship: Craft) -> None:
    play.change(ship, crippled=True)
    if not ship.is_station:
        play.say(f"{ship.name} is crippled: half speed, one weapon an arc, no Interceptors or Shields.")
        play.change(ship, lost_traits=(*ship.lost_traits, *_lost(play, "Traits", ship.losable_traits, TRAIT_LOST_ON)))


def _batter(play: ActaPlay, station: Craft, thresholds: int) -> None:
    """What a station suffers at each of its thresholds, in place of a ship's crippling."""
    full = station.score(Trait.INTERCEPTORS)
    left = f": its Interceptors are down to {full >> thresholds}" if full else ""
    play.tell(f"{station.name} passes a Damage threshold{left}.")
    working = [weapon.label for weapon in station.stats.weapons if weapon.label not in station.weapons_out]
    if out := _lost(play, "Weapons", working, STATION_LOSES_ON):
        effect = Effect(weapon_out=True)
        wrecked = Critical(name="Weapon wrecked", turn=play.game.turn, effect=effect, permanent=True, weapons=out)
        play.change(station, criticals=(*station.criticals, wrecked))
    traits = [trait for trait in station.losable_traits if trait != Trait.INTERCEPTORS]
    play.change(station, lost_traits=(*station.lost_traits, *_lost(play, "Traits", traits, STATION_LOSES_ON)))


def _lost(play: ActaPlay, what: str, names: Sequence[str], lost_on: int) -> tuple[str, ...]:
    """Roll a die for each, and give those that are lost."""
    if not names:
        return ()
    faces = play.faces(f"{what}, each lost on {lost_on}+ ({', '.join(names)})", len(names))
    lost = tuple(name for name, face in zip(names, faces, strict=True) if face >= lost_on)
    play.result(f"loses {listed(lost)}" if lost else "keeps them all")
    return lost


def _stricken(play: ActaPlay, ship: Craft, below: int) -> None:
    """A ship that explodes at once keeps its contacts here, so that the explosion can find them."""
    if ship.is_station:
        play.change(ship, fate="hulk", crippled=True)
        play.say(f"{ship.name} is inoperable. A station never explodes.")
        return
    fate = TABLES.fate(play.total(f"{ship.name} is stricken", 1, [Modifier(below, "points below 0")] if below else []))
    play.result(fate.text)
    play.change(ship, fate=fate.status, crippled=True)
    if fate.status == "exploding":
        light_fuse(play, ship)
