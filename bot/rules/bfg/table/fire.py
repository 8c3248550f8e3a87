"""Declaring fire on a table: at a target, at each weapon's best, or with the whole side."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Annotated, Literal

from bot.rules.bfg.fire import FIRE, chooses, together
from bot.rules.bfg.gunnery import Gun, halvings
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.table.aiming import Aim, aim, expected
from bot.rules.bfg.table.arms import armed, can_shoot, halve, ready_nova, unspent
from bot.rules.bfg.table.barrage import Barrage, Flak, Shooting, shooting
from bot.rules.bfg.table.nova import fire_nova, nova_fault, nova_loss
from bot.rules.bfg.table.sights import Lookout, arcs_to
from bot.rules.bfg.table.space import AS_ONE, Target, afloat, cm, enemies, nearest_first, nearest_member, target_named
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.units import Fleets, GothicGame, GothicPlay, Ship, fighting, is_fighting, squadron_of
from bot.rules.core import (
    Action,
    Candidate,
    Check,
    Draft,
    Modifier,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    bonus,
    listed,
    stated,
)
from bot.rules.core.table.geometry import distance, range_between
from bot.rules.core.table.placing import point_on_table
from bot.rules.core.table.reading import as_point

Selection = Literal["all", "batteries", "lances", "nova"]
_NOVA_CLEARANCE = 10  # cm between the aim and any friend, for a shot that nobody chose


def _chosen(game: GothicGame, ship: Ship, weapons: Selection) -> list[Gun]:
    return [gun for gun in unspent(game, ship) if chooses(weapons, gun.weapon.kind)]


def _aims(look: Lookout, guns: dict[int, list[Gun]], target: Target, *, freely: bool) -> list[Aim]:
    """Each ship's aim: with all its guns or else, not `freely`, with those for which this is the nearest enemy."""
    found = []
    for ship_id, own in guns.items():
        ship = look.game.units[ship_id]
        best = aim(look, ship, own, target)
        if best and not freely and len(kept := _unopposed(look, best, target)) < len(best.guns):
            best = best._replace(guns=kept) if kept else None
        found += [best] if best else []
    return found


def _unopposed(look: Lookout, aimed: Aim, target: Target) -> tuple[Gun, ...]:
    return tuple(gun for gun in aimed.guns if not look.nearer(aimed.ship, gun.weapon, target))


def next_shot(game: GothicGame, ships: Sequence[Ship], weapons: Selection) -> tuple[Ship, list[Aim]] | None:
    """The nearest enemy that a gun can fire on with no test; or once that is passed, the one it would hurt most."""
    if not (guns := {ship.id: own for ship in ships if (own := _chosen(game, ship, weapons))}):
        return None
    look, lead, freely = Lookout(game), game.units[next(iter(guns))], bool(game.this_turn(ships[0].priority_passed))
    furthest = max(gun.weapon.range + distance(lead.at, gun.ship.at) for own in guns.values() for gun in own) + 1
    targets = enemies(game, lead.side, lead.at, furthest)
    if freely:
        targets.sort(key=lambda each: each.shields_up - (expected(game, lead, guns[lead.id], each) or 0))
    return next(((each, aims) for each in targets if (aims := _aims(look, guns, each, freely=freely))), None)


def nova_target(game: GothicGame, ship: Ship) -> Ship | None:
    """The nearest enemy that its nova cannon can be aimed at, clear of its friends."""
    if not ready_nova(game, ship):
        return None
    look, friends = Lookout(game), [each for each in afloat(game) if each.side == ship.side and each.in_play]
    for enemy in enemies(game, ship.side, ship.at):
        clear = all(distance(friend.at, enemy.at) > _NOVA_CLEARANCE for friend in friends)
        if clear and not nova_fault(look, ship, enemy.at, enemy.id):
            return enemy
    return None


class FireAtWill(Step, tag="bfg.fire-at-will"):
    """Fire on one target and come back for the next, so that each volley sees the markers of the last."""

    ships: tuple[int, ...]
    weapons: Selection = "all"
    stated: tuple[Modifier, ...] = ()

    def run(self, play: GothicPlay) -> Steps:
        game, ships = play.game, [play[ship] for ship in self.ships if fighting(play, ship)]
        if shot := next_shot(game, ships, self.weapons):
            return [*shooting(Lookout(game), shot[1], shot[0], self.stated, {}).steps(play), self]
        for ship in ships if self.weapons in ("all", "nova") else ():
            if (enemy := nova_target(game, ship)) and (gun := ready_nova(game, ship)):
                return [*fire_nova(play, gun, enemy.at, enemy.name), self]
        return None

    def first(self, play: GothicPlay) -> tuple[Ship, float] | None:
        """Its first target, and the damage to expect there."""
        ships = [play[ship] for ship in self.ships]
        if shot := next_shot(play.game, ships, self.weapons):
            return shot[0], shooting(Lookout(play.game), shot[1], shot[0], self.stated, {}).hull_lost(play)
        novas = ((ship, nova_target(play.game, ship)) for ship in ships if self.weapons in ("all", "nova"))
        return next(((enemy, nova_loss(enemy, ship)) for ship, enemy in novas if enemy), None)

    def has_target(self, game: GothicGame) -> bool:
        ships = [game.units[ship] for ship in self.ships]
        novas = (nova_target(game, ship) for ship in ships if self.weapons in ("all", "nova"))
        return bool(next_shot(game, ships, self.weapons)) or any(novas)


class Priority(LeadershipTest, tag="bfg.table-priority-test"):
    """G16: one test covers the ship or squadron for the phase. Failure spends no guns."""

    title = "target priority test"
    shot: Barrage | Flak
    nearer: str
    tally: Tally | None

    def check(self, game: GothicGame) -> Check:
        return leadership_test(2, max(ship.present_leadership for ship in squadron_of(game, game.units[self.ship])))

    def passed(self, play: GothicPlay) -> Steps:
        for ship in squadron_of(play.game, play[self.ship]):
            play.change(ship, priority_passed=play.stamp())
        return [*self.shot.steps(play), *filter(None, [self.tally])]

    def failed(self, play: GothicPlay) -> None:
        for ship in squadron_of(play.game, play[self.ship]):
            play.change(ship, priority_failed=play.stamp())
        play.headline(f"{play[self.ship].name} must fire at the nearest enemy, {self.nearer}", "failure")
        play.tell("No guns have been spent.")


def _targets(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    yield Candidate(None, label="Each weapon's best target")
    game, ship = draft.game, draft.subject
    if not (ship and ship.pose):
        return
    look, firers = (
        Lookout(game),
        [(mate, [gun.weapon for gun in unspent(game, mate)]) for mate in squadron_of(game, ship)],
    )
    reach = max((gun.range + distance(ship.at, mate.at) for mate, guns in firers for gun in guns), default=0)
    reach = inf if (nova := ready_nova(game, ship)) else reach + 1
    ships = (each for each in afloat(game) if each.side != ship.side and distance(ship.at, each.at) <= reach)
    near: list[Target] = [*nearest_first(ships, ship.at), *game.extra.ordnance.values()]
    for each in near:
        if each.side != ship.side and (nova or any(look.bears(mate, guns, each) for mate, guns in firers)):
            yield Candidate(each.name, cm(distance(ship.at, each.at)))


class TableFire(Action, tag="bfg.table-fire"):
    """Fire every chosen gun that bears on the target or, with none named, each at its own best."""

    command, phases, where, shortcut = FIRE, ("shooting",), "table", True

    ship: Annotated[str, Option("Your ship", Units("own", is_fighting, ready=can_shoot))]
    target: Annotated[
        str | None, Option("An enemy, or for a nova cannon a point", _targets, step=True, open=True, ranked=True)
    ] = None
    weapons: Annotated[Selection, Option("All that bear, by default")] = "all"
    strength: Annotated[
        int | None, Option("On a table: fire only this much, and keep the rest for another target", least=1, most=99)
    ] = None
    squadron: Annotated[bool, Option("Does the whole squadron combine its fire?", together, step=True)] = False
    modifier: Annotated[int, bonus("Further column shifts: 1 is one to the left, -1 one to the right")] = 0
    reason: Reason = None

    def begin(self, play: GothicPlay) -> Steps:
        ship = armed(play, self.ship, *self.phases, advice=AS_ONE)
        if not any(can_shoot(play.game, mate) for mate in squadron_of(play.game, ship)):
            raise self._nothing(play.game, ship, "has no guns ready")
        if self.target is None:
            return self._at_will(play, ship)
        if not play.game.named(self.target) and as_point(self.target):
            return self._nova(play, ship, None)
        if (target := target_named(play.game, self.target, ship)).side == ship.side:
            raise Refusal(f"{target.name} is on your own side. Choose an enemy.", "BFG8")
        if isinstance(target, Ship):
            play.involve(target)
        return self._nova(play, ship, target) if self.weapons == "nova" else self._guns(play, ship, target)

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        first, target = steps[0], self._aimed_at(play.game)
        if isinstance(first, FireAtWill) and (found := first.first(play)):
            return Outlook(f"about {found[1]:.1f} damage to {found[0].name}", found[1] + 0.01)
        test = first if isinstance(first, Priority) else None
        shot = test.shot if test else next((step for step in steps if isinstance(step, Shooting)), None)
        if isinstance(shot, Flak) or target is None:
            return Outlook("one hit destroys it" if shot else "")
        damage = shot.hull_lost(play) if shot else nova_loss(target, play.game.find(self.ship))
        chance = test.check(play.game).chance if test else 1
        passing = f", if it passes a test ({Outlook.of(chance).text})" if test else ""
        return Outlook(f"about {damage:.1f} damage{passing}", damage * float(chance))

    def first_target(self, play: GothicPlay, steps: Sequence[Step]) -> Ship:
        found = steps[0].first(play) if isinstance(steps[0], FireAtWill) else None
        return found[0] if found else self._aimed_at(play.game) or play.game.find(self.target or "")

    def _aimed_at(self, game: GothicGame) -> Ship | None:
        return game.named(self.target or "") or nearest_member(game, self.target or "", game.find(self.ship))

    def _firers(self, play: GothicPlay, ship: Ship) -> list[Ship]:
        ships = [play.involve(mate) for mate in squadron_of(play.game, ship)] if self.squadron else [ship]
        play.headline(f"{ship.squadron_title if len(ships) > 1 else ship.name} fires")
        return ships

    def _at_will(self, play: GothicPlay, ship: Ship) -> Steps:
        if self.strength is not None:
            raise Refusal("To fire part of a weapon's strength, name its target.", "G17")
        ships = tuple(each.id for each in self._firers(play, ship))
        fire = FireAtWill(ships=ships, weapons=self.weapons, stated=stated(self.modifier, self.reason))
        if not fire.has_target(play.game):
            nearest = "".join(f": {whereabouts(ship, each)}" for each in enemies(play.game, ship.side, ship.at)[:1])
            raise self._nothing(play.game, ship, f"has no enemy that its guns bear on{nearest}")
        play.require_no_prompt()
        return [fire, Tally.from_now(play, otherwise="no damage")]

    def _nova(self, play: GothicPlay, ship: Ship, target: Target | None) -> Steps:
        place = target.at if target else point_on_table(play.game, self.target or "")
        if self.weapons not in ("all", "nova") or self.strength is not None:
            raise Refusal("Only a nova cannon is aimed at a point, and it has no strength to split.", "G23")
        if self.modifier:
            raise Refusal("A nova cannon has no gunnery column to shift. Leave modifier out.", "G23")
        if (gun := ready_nova(play.game, ship)) is None:
            why = "It fires once a turn, and never when the ship is crippled or its guns are halved."
            raise Refusal(f"{ship.name} has no nova cannon ready. {why}", "G23")
        if fault := nova_fault(Lookout(play.game), ship, place, target.id if target else None):
            raise Refusal(f"The nova cannon of {ship.name} cannot fire there: {fault}. Choose another target.", "G23")
        play.headline(f"{ship.name} fires its nova cannon")
        tally = Tally.from_now(play, [target.id] if isinstance(target, Ship) else [])
        return [*fire_nova(play, gun, place, target.name if target else str(place)), tally]

    def _guns(self, play: GothicPlay, ship: Ship, target: Target) -> Steps:
        game, look = play.game, Lookout(play.game)
        guns = {each.id: _chosen(game, each, self.weapons) for each in self._firers(play, ship)}
        if not (aims := _aims(look, guns, target, freely=True)):
            if self.weapons == "all" and ready_nova(game, ship) and not nova_fault(look, ship, target.at, target.id):
                return self._nova(play, ship, target)
            blocked = look.blocker(ship, target.at, target.id)
            raise self._nothing(
                game, ship, f"cannot fire: {whereabouts(ship, target)}{f', and {blocked}' if blocked else ''}"
            )
        passed_over = (look.nearer(each.ship, gun.weapon, target) for each in aims for gun in each.guns)
        nearer = None if game.this_turn(ship.priority_passed) else next(filter(None, passed_over), None)
        if nearer and (failed := game.this_turn(ship.priority_failed)):
            if not (aims := _aims(look, guns, target, freely=False)):
                message = f"{ship.name} failed its target priority test, and {whereabouts(ship, nearer)}. Fire at that."
                raise Refusal(message, "G16", entry=failed.entry)
            nearer = None
        aims, spare = (aims, {}) if self.strength is None else _split(game, aims, self.strength)
        shot = shooting(look, aims, target, stated(self.modifier, self.reason), spare)
        tally = Tally.from_now(play, [target.id]) if isinstance(target, Ship) else None
        if nearer and isinstance(shot, Barrage | Flak):
            for victim in shot.victims if isinstance(shot, Barrage) else ():
                play.involve(play[victim.ship])  # the shot may wait on a re-roll
            play.tell(f"It passes over a nearer enemy: {whereabouts(ship, nearer)}.")
            return [Priority(ship=ship.id, shot=shot, nearer=nearer.name, tally=tally)]
        return [*shot.steps(play), *filter(None, [tally])]

    def _nothing(self, game: GothicGame, ship: Ship, lack: str) -> Refusal:
        ready = "; ".join(str(gun.weapon) for gun in _chosen(game, ship, self.weapons))
        advice = f"Ready to fire: {ready}." if ready else "Those guns have fired or are damaged, if it has any."
        fired = game.this_turn(ship.last_fired)
        again = " One kind of gun fires only once at each target." if fired and ready else ""
        return Refusal(f"{ship.name} {lack}. {advice}{again}", "G15", entry=fired.entry if fired else None)


def whereabouts(ship: Ship, target: Target) -> str:
    arcs = listed(arcs_to(ship.at, target.at)[:2], "or")
    return f"{target.name} is {cm(range_between(ship.at, target.at))} off in its {arcs} arc"


def _split(game: GothicGame, aims: list[Aim], strength: int) -> tuple[list[Aim], dict[int, int]]:
    """G17: halve first, and then fire this much. What is kept stays with the longest guns."""
    (ship, guns, *_), *others = aims
    if others or len({gun.weapon.kind for gun in guns}) > 1 or any(gun.weapon.dice for gun in guns):
        advice = "Give weapons:batteries or weapons:lances, for a ship firing alone."
        raise Refusal(f"Only one ship's guns of one kind, and of a fixed strength, can be split. {advice}", "G17")
    times = len(halvings(game, ship))
    whole = halve(sum(gun.weapon.strength for gun in guns if not gun.halved), times)
    whole += sum(gun.weapon.strength for gun in guns if gun.halved)
    if strength > whole:
        raise Refusal(f"{ship.name} can bring a strength of {whole} to bear there. Give that much, or less.", "G17")
    left, spare = whole - strength, {}
    for gun in sorted(guns, key=lambda gun: -gun.weapon.range):
        if kept := min(left, halve(gun.weapon.strength, 0 if gun.halved else times)):
            spare[gun.slot], left = kept, left - kept
    parts = (strength, *[0] * len(guns))
    fired = (
        gun._replace(weapon=gun.weapon.but(strength=part), halved=True) for gun, part in zip(guns, parts, strict=False)
    )
    return [aims[0]._replace(guns=tuple(fired))], spare
