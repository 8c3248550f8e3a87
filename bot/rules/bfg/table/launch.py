"""Launching torpedoes and attack craft."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.bfg.expected import about
from bot.rules.bfg.ordnance import TORPEDO_SPEED, Craft, Ordnance
from bot.rules.bfg.table.arms import armed, craft_carried, launch_strength, stands_down
from bot.rules.bfg.table.chart import chart
from bot.rules.bfg.table.flight import TakeOff
from bot.rules.bfg.table.missions import in_order, read_craft, sent_after
from bot.rules.bfg.table.sights import arcs_to
from bot.rules.bfg.table.space import (
    AS_ONE,
    Target,
    afloat,
    cm,
    enemies,
    free_name,
    in_contact,
    nearest_first,
    put_ordnance,
    target_named,
    terrain,
)
from bot.rules.bfg.table.strikes import attacks, expected_loss, has_raiders, struck_facing
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.units import LARGE_BASE, Fleets, GothicGame, GothicPlay, HalfSalvo, Ship, is_fighting, squadron_of
from bot.rules.bfg.volley import spend
from bot.rules.bfg.weapons import Kind
from bot.rules.core import (
    Action,
    Candidate,
    Command,
    Draft,
    Option,
    Outlook,
    Refusal,
    Step,
    TableChart,
    Units,
    fold,
    listed,
    plural,
)
from bot.rules.core.table.geometry import Pose, distance, off_the_bow, offset, run_to_contact, swing
from bot.rules.core.table.placing import point_on_table
from bot.rules.core.table.reading import as_point

_WIDEST_LAUNCH = 42  # degrees off the heading
_LEAST_TO_SPLIT, _LEAST_SALVO = 7, 3
_MOST_TRIED = 3
_TORPEDOES = {"torpedoes": False, "torpedo": False, "torps": False, "boardingtorpedoes": True, "boardingtorpedo": True}


def loaded(game: GothicGame, ship: Ship, kind: Kind) -> int:
    """The torpedoes, or the squadrons, that it could launch now."""
    if kind == "torpedoes" and game.this_turn(ship.last_fired) and ship.half_salvo:
        return ship.half_salvo.left
    return 0 if kind in ship.emptied else launch_strength(ship, kind)


def can_launch(game: GothicGame, ship: Ship) -> bool:
    return ship.pose is not None and bool(loaded(game, ship, "torpedoes") or loaded(game, ship, "bays"))


def room_in_flight(game: GothicGame, side: int) -> int:
    """A fleet has no more squadrons in flight than it has working bays."""
    bays = sum(launch_strength(ship.but(braced_until=None), "bays") for ship in game.of_side(side) if ship.in_play)
    return bays - sum(len(wave.craft) for wave in game.extra.ordnance.values() if wave.side == side)


def _kinds(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    yield Candidate("torpedoes", label="Torpedoes")
    if ship := draft.subject:
        yield from [Candidate("boarding torpedoes", label="Boarding torpedoes")] if ship.has("marines") else ()
        yield from (Candidate(kind, label=kind.capitalize()) for kind in craft_carried(ship))
        if (bays := loaded(draft.game, ship, "bays")) > 2 and "bombers" in craft_carried(ship):
            yield Candidate(f"{bays - 1} bombers, 1 fighter", label="Bombers with an escort")


def _targets(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    if (ship := draft.subject) and ship.pose:
        ships = sorted(nearest_first(afloat(draft.game), ship.at), key=lambda each: each.side == ship.side)
        near: list[Target] = [*ships, *draft.game.extra.ordnance.values()]
        yield from (Candidate(each.name, cm(distance(ship.at, each.at))) for each in near)
    yield Candidate(None, label="No target")


class Launch(Action, tag="bfg.launch"):
    """Put ordnance on the ship's stem. It flies as the Ordnance phase ends."""

    command = Command("bfg launch", "On a table: launch torpedoes or attack craft.", odds="launch bfg")
    phases, where, shortcut = ("shooting",), "table", True

    ship: Annotated[str, Option("Your ship", Units("own", is_fighting, ready=can_launch))]
    ordnance: Annotated[str, Option("torpedoes, a kind of craft, or a mix: 3 bombers, 1 fighter", _kinds, open=True)]
    target: Annotated[
        str | None, Option("What to aim at or send them after, or a point", _targets, step=True, open=True)
    ] = None
    heading: Annotated[int | None, Option("The torpedoes' course, in degrees from north", most=360)] = None
    strength: Annotated[int | None, Option("How many; all by default", least=1, most=99)] = None
    squadron: Annotated[bool, Option("Do squadron-mates whose bases touch launch as one?")] = False

    def begin(self, play: GothicPlay) -> None:
        words, launched = self.launch(play)
        play.headline(words)
        if launched.torpedoes:
            play.tell(f"On heading {launched.at.heading}°. It flies {TORPEDO_SPEED} cm as each Ordnance phase ends.")

    def launch(self, play: GothicPlay) -> tuple[str, Ordnance]:
        """Put it on the table, and say so."""
        ship = armed(play, self.ship, *self.phases, advice=AS_ONE)
        boarding = _TORPEDOES.get(fold(self.ordnance).replace("-", ""))
        launched = self._wave(play, ship) if boarding is None else self._salvo(play, ship, boarding)
        target, place = self._aim(play.game)
        way = {"patrol": "to guard", "go": "for"}.get(launched.mission or "", "at")
        aim = f" {way} {target.name if target else place.at}" if place else ""
        return f"{ship.name} launches {launched.name} ({launched.contents}){aim}", put_ordnance(play, launched)

    def foreseen(self, play: GothicPlay) -> list[Step]:
        target = play.game.named(self.target or "")
        return [TakeOff(ordnance=play.game.last_id), Tally.from_now(play, [target.id] if target else [])]

    def assumes(self, play: GothicPlay) -> Iterator[str]:
        launched, target = play.game.extra.ordnance[play.game.last_id], play.game.named(self.target or "")
        yield f"This covers the first flight only, of {cm(launched.speed)}."
        if target and (gap := distance(launched.at, target.at)) - target.base > launched.speed:
            yield f"{target.name} is {cm(gap)} off, and is reached {_arrival(gap - target.base, launched)}."

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        launched, target = play.game.extra.ordnance[play.game.last_id], play.game.named(self.target or "")
        if launched.torpedoes:
            return _salvo_outlook(play.game, launched)
        if target is None or launched.mission != "strike":
            return Outlook(launched.mission or "waits for a mission", 0.1)
        damage, gap = expected_loss(launched, target, "side"), distance(launched.at, target.at)
        words = f"{about(damage, raids=has_raiders(launched))}, {_arrival(gap - target.base, launched)}"
        return Outlook(words, damage / (1 + gap / 30))

    def picture(self, play: GothicPlay, steps: Sequence[Step]) -> TableChart:
        return chart(play.game)

    def _launchers(self, play: GothicPlay, ship: Ship, kind: Kind) -> list[Ship]:
        game, what = play.game, "tubes" if kind == "torpedoes" else "bays"
        if not loaded(game, ship, kind):
            state = (
                "are empty. Fill them with Reload Ordnance"
                if launch_strength(ship, kind)
                else "are damaged, if it has any"
            )
            raise Refusal(f"The {what} of {ship.name} {state}.", "G28")
        ships = [ship]
        mates = [
            mate for mate in squadron_of(game, ship)[1:] if loaded(game, mate, kind) and not stands_down(game, mate)
        ]
        for _ in mates if self.squadron else ():
            ships += [mate for mate in mates if mate not in ships and any(in_contact(mate, each) for each in ships)]
        if self.squadron and (len(ships) == 1 or (kind == "torpedoes" and ship.has("ork"))):
            why = "That takes loaded squadron-mates whose bases touch, and Orks never merge salvoes."
            raise Refusal(f"{ship.name} can launch only by itself. {why}", "G28")
        for each in ships:
            play.command(play.involve(each))
        return ships

    def _aim(self, game: GothicGame) -> tuple[Target | None, Pose | None]:
        if self.target is None:
            return None, None
        if not game.named(self.target) and as_point(self.target):
            return None, Pose(*point_on_table(game, self.target))
        return (target := target_named(game, self.target)), target.at

    def _salvo(self, play: GothicPlay, ship: Ship, boarding: bool) -> Ordnance:
        if boarding and not ship.has("marines"):
            raise Refusal("Only Space Marines carry boarding torpedoes. Launch torpedoes.", "G29")
        game, ships = play.game, self._launchers(play, ship, "torpedoes")
        target, place = self._aim(game)
        if target and target.side == ship.side:
            raise Refusal(f"{target.name} is on your own side. Choose an enemy, or give a heading.", "G29")
        heading = self._course(ships, place)
        strength = self._salvo_strength(play, ships, heading, target)
        return salvo_from(game, ships, heading).but(
            id=play.new_id(),
            name=free_name(game, "torpedoes"),
            torpedoes=strength,
            boarding=boarding,
            marines=ship.has("marines"),
            target=target.id if target else None,
        )

    def _course(self, ships: list[Ship], place: Pose | None) -> int:
        at = ships[0].at
        if place and self.heading is not None:
            raise Refusal("Torpedoes are aimed at a target or on a heading. Give only one.", "G29")
        turn = (
            off_the_bow(at, place)
            if place
            else round(swing(at.heading, at.heading if self.heading is None else self.heading))
        )
        heading = course_to(at, place) if place and "front" in arcs_to(at, place) else at.turned(turn).heading
        for ship in ships:
            if (off := abs(swing(ship.at.heading, heading))) > _WIDEST_LAUNCH:
                legal = " to ".join(str(ship.at.turned(way * _WIDEST_LAUNCH).heading) for way in (-1, 1))
                raise Refusal(f"That is {off:g}° off the bow of {ship.name}. It can launch on headings {legal}.", "G29")
        return heading

    def _salvo_strength(self, play: GothicPlay, ships: list[Ship], heading: int, target: Target | None) -> int:
        """Empty the tubes. A big salvo keeps back what is not launched, for a second course."""
        whole, first = sum(loaded(play.game, ship, "torpedoes") for ship in ships), ships[0]
        if (strength := self.strength or whole) > whole:
            raise Refusal(f"{first.name} can launch a strength of {whole}. Give that much, or less.", "G28")
        earlier = first.half_salvo if play.game.this_turn(first.last_fired) else None
        if earlier and (
            heading == earlier.heading or (target and target.id == earlier.target) or strength < _LEAST_SALVO
        ):
            raise Refusal(f"The second salvo needs another course and target, and a strength of {_LEAST_SALVO}.", "G29")
        splits = (
            len(ships) == 1
            and not earlier
            and whole >= _LEAST_TO_SPLIT
            and min(strength, whole - strength) >= _LEAST_SALVO
        )
        kept = HalfSalvo(whole - strength, heading, target.id if target else None) if splits else None
        for ship in ships:
            play.change(_emptied(play, ship, "torpedoes"), half_salvo=kept)
        return strength

    def _wave(self, play: GothicPlay, ship: Ship) -> Ordnance:
        wanted, game = read_craft(self.ordnance), play.game
        ships = self._launchers(play, ship, "bays")
        if self.heading is not None:
            raise Refusal("Attack craft take a target or a point, and no heading. Leave it out.", "G33")
        if lacking := [kind for _, kind in wanted if kind not in craft_carried(ship)]:
            raise Refusal(f"{ship.name} carries no {lacking[0]}. Launch {listed(craft_carried(ship), 'or')}.", "G34")
        craft = self._squadrons(
            wanted, min(sum(loaded(game, each, "bays") for each in ships), room_in_flight(game, ship.side))
        )
        for each in ships:
            _emptied(play, each, "bays")
        name, marines = free_name(game, craft[-1]), ship.has("marines")
        wave = Ordnance(id=play.new_id(), name=name, side=ship.side, at=ship.at, craft=craft, marines=marines)
        target, place = self._aim(game)
        return sent_after(wave, target) if target else wave.but(mission="go", via=(place.at,)) if place else wave

    def _squadrons(self, wanted: list[tuple[int | None, Craft]], most: int) -> tuple[Craft, ...]:
        if most <= 0:
            raise Refusal(
                "The fleet has as many squadrons in flight as it has bays. Recall some with /bfg mission.", "G34"
            )
        counted = [number for number, _ in wanted if number]
        if len(counted) < len(wanted) > 1 or (counted and self.strength not in (None, sum(counted))):
            raise Refusal("Number each kind in a mixed wave, and leave strength out: 3 bombers, 1 fighter.", "G34")
        craft = [kind for number, kind in wanted for _ in range(number or self.strength or most)]
        if len(craft) > most:
            raise Refusal(f"There are bays and room for {plural(most, 'squadron')}. Launch that many, or fewer.", "G34")
        return in_order(craft)


def course_to(at: Pose, place: Pose) -> int:
    """G29: something in the last few degrees of the front arc is aimed at as nearly as can be."""
    return at.turned(min(max(off_the_bow(at, place), -_WIDEST_LAUNCH), _WIDEST_LAUNCH)).heading


def salvo_from(game: GothicGame, ships: list[Ship], heading: int) -> Ordnance:
    """An unnamed salvo on the rearmost stem, with the ships that it spares at first (G30)."""
    side, rearmost = ships[0].side, min(ships, key=lambda each: offset(Pose(0, 0, heading), each.at)[0])
    near = [each for each in afloat(game) if distance(each.at, rearmost.at) <= TORPEDO_SPEED + 2 * LARGE_BASE]
    beside = [each.id for each in near if each.side == side and any(in_contact(each, own) for own in ships)]
    astern = [each.id for each in near if "front" not in arcs_to(rearmost.at, each.at)]
    return Ordnance(id=0, name="", side=side, at=Pose(*rearmost.at.at, heading), torpedoes=1, spares=(*beside, *astern))


def usual_launches(game: GothicGame, ship: Ship) -> Iterator[Launch]:
    """Torpedoes at the nearest enemy that they would reach in two flights, friends clear; bombers at the nearest."""
    if not ship.in_play or ship.pose is None or stands_down(game, ship):
        return
    if "torpedoes" not in ship.emptied and loaded(game, ship, "torpedoes"):
        near = enemies(game, ship.side, ship.at, 2 * TORPEDO_SPEED)
        for enemy in [each for each in near if "front" in arcs_to(ship.at, each.at)][:_MOST_TRIED]:
            met = first_met(game, salvo_from(game, [ship], course_to(ship.at, enemy.at)))
            if met and met[1].id == enemy.id:
                yield Launch(ship=ship.name, ordnance="torpedoes", target=enemy.name)
                break
    if loaded(game, ship, "bays") and room_in_flight(game, ship.side) > 0:
        for enemy in enemies(game, ship.side, ship.at)[:1]:
            yield Launch(ship=ship.name, ordnance=craft_carried(ship)[0], target=enemy.name)


def _emptied(play: GothicPlay, ship: Ship, kind: Kind) -> Ship:
    return play.change(spend(play, ship.id, ()), emptied=tuple(dict.fromkeys((*ship.emptied, kind))))


def _arrival(gap: float, ordnance: Ordnance) -> str:
    flights = int(max(gap, 0) // ordnance.speed) + 1
    return "this turn" if flights == 1 else f"after {flights} Ordnance phases if it stays put"


def first_met(game: GothicGame, salvo: Ordnance) -> tuple[float, Ship] | None:
    """The first base on its course, whoever's that is, and how far off; unless terrain comes first."""
    runs = ((run_to_contact(salvo.at, s.at, s.base, salvo.half_width), s) for s in afloat(game) if attacks(salvo, s))
    met = min(((run, ship) for run, ship in runs if run is not None), key=lambda found: found[0], default=None)
    solid = terrain(game, "asteroids", "planet")
    return met if met and not any(each.crosses(salvo.at, salvo.at.ahead(met[0])) for each in solid) else None


def _salvo_outlook(game: GothicGame, salvo: Ordnance) -> Outlook:
    if (met := first_met(game, salvo)) is None:
        return Outlook("it would reach no ship on that course")
    run, ship = met
    damage = expected_loss(salvo, ship, struck_facing(salvo.but(at=salvo.at.ahead(run)), ship))
    whose, sign = ("your own ", -1) if ship.side == salvo.side else ("", 1)
    worth = sign * damage / (1 + run // salvo.speed) ** 2
    return Outlook(f"{about(damage, raids=salvo.boarding)} to {whose}{ship.name}, {_arrival(run, salvo)}", worth)
