"""Boarding actions and teleport attacks: declared before the ship fires, and fought in the End phase."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.catastrophe import wreck
from bot.rules.bfg.damage import lose_hits, suffer_critical
from bot.rules.bfg.gunnery import present_order
from bot.rules.bfg.impact import evades
from bot.rules.bfg.orders import LOCK_ON, RELOAD
from bot.rules.bfg.table.arms import armed, turrets_of
from bot.rules.bfg.table.explosions import KnockOut
from bot.rules.bfg.table.raids import raid, raid_check
from bot.rules.bfg.table.space import cm, enemies, in_contact, require_afloat
from bot.rules.bfg.table.tally import Tally
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, fighting, is_fighting, require_in_play
from bot.rules.core import (
    Action,
    AnyDraft,
    Command,
    Modifier,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    Units,
    listed,
    signed,
)
from bot.rules.core.table.geometry import distance, range_between

TELEPORT_RANGE = 10
_CRITICAL_ON = {1: (5, 5), 2: (4, 5), 3: (3, 6), 4: (2, 6), 5: (1, 7)}  # by margin: for the loser, and the winner


def _close_by(draft: AnyDraft, ship: Ship) -> list[Ship]:
    return enemies(draft.game, ship.side, ship.at, TELEPORT_RANGE + 1) if ship.pose else []


def _has_not_fired(game: GothicGame, ship: Ship) -> bool:
    return ship.pose is not None and not game.this_turn(ship.last_fired)


class _Declaring(Action):
    phases, where = ("movement", "shooting"), "table"

    ship: Annotated[str, Option("Your ship", Units("own", is_fighting, ready=_has_not_fired))]
    target: Annotated[str, Option("An enemy ship", Units("enemy", is_fighting, near=_close_by))]

    def belongs(self, game: GothicGame) -> bool:
        return game.phase == "shooting"

    def ships(self, play: GothicPlay, rule: str) -> tuple[Ship, Ship]:
        ship = armed(play, self.ship, *self.phases)
        if fired := play.game.this_turn(ship.last_fired):
            raise Refusal(f"{ship.name} has fired or launched this turn. Declare that first.", rule, entry=fired.entry)
        if play.game.phase == "movement" and not play.game.this_turn(ship.last_move) and not ship.stats.is_fixed:
            raise Refusal(f"{ship.name} has yet to move. Move it first.", rule)
        if ship.teleporting is not None:
            raise Refusal(f"{ship.name} has declared a teleport attack this turn. Use another ship.", "G36")
        if (target := require_afloat(require_in_play(play.other(self.target)))).side == ship.side:
            raise Refusal(f"{target.name} is on your own side. Choose an enemy.", rule)
        return ship, target


class Board(_Declaring, tag="bfg.board"):
    """Give up shooting and launching, to board an enemy whose base the ship touches."""

    command = Command("bfg board", "On a table: board an enemy that your ship touches.", odds="board bfg")

    def begin(self, play: GothicPlay) -> None:
        ship, target = self.ships(play, "G35")
        if not in_contact(ship, target):
            gap = cm(distance(ship.at, target.at) - ship.base - target.base)
            raise Refusal(f"The bases are {gap} apart. To board {target.name}, end a move touching it.", "G35")
        play.change(ship, boarding=target.id)
        play.headline(f"{ship.name} boards {target.name}")
        play.tell("It gives up its fire. The fight is in the End phase.")

    def foreseen(self, play: GothicPlay) -> list[Step]:
        return [Melee(target=play.game.find(self.target).id), Tally.from_now(play)]

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        target = play.game.find(self.target)
        ours, theirs = (
            sum(each.amount for each in side) for side in modifiers(play.game, _boarders(play.game, target), target)
        )
        return Outlook(f"D6 {signed(ours)} against D6 {signed(theirs)}", ours - theirs)


class Teleport(_Declaring, tag="bfg.teleport"):
    """One hit-and-run attack, if by the End phase the target's shields are down."""

    command = Command("bfg teleport", "On a table: raid a nearby enemy once its shields are down.", odds="teleport")

    def begin(self, play: GothicPlay) -> None:
        ship, target = self.ships(play, "G36")
        if fault := _teleporter_fault(play.game, ship, target):
            raise Refusal(f"{ship.name} cannot teleport: {fault}. Choose another attack.", "G36")
        play.change(ship, teleporting=target.id)
        play.headline(f"{ship.name} readies a teleport attack on {target.name}")
        play.tell(f"It is made in the End phase, if {target.name} then has no shields up and no more hits left.")

    def foreseen(self, play: GothicPlay) -> list[Step]:
        return [Beam(ship=play.game.find(self.ship).id), Tally.from_now(play, [play.game.find(self.target).id])]

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        fault = _target_fault(play.game.find(self.ship), play.game.find(self.target))
        return Outlook(f"as things stand it fails: {fault}" if fault else "one hit-and-run attack", 0 if fault else 1)


def _teleporter_fault(game: GothicGame, ship: Ship, target: Ship) -> str | None:
    if ship.stats.size == "escort" or ship.crippled:
        return "that takes a capital ship that is not crippled"
    if ship.braced or (present_order(game, ship) and ship.order not in (LOCK_ON, RELOAD)):
        return "it is on an order other than Lock On or Reload Ordnance"
    if (gap := range_between(ship.at, target.at)) > TELEPORT_RANGE:
        return f"{target.name} is {cm(gap)} off, and the range is {TELEPORT_RANGE} cm"
    return None


def _target_fault(ship: Ship, target: Ship) -> str | None:
    if target.shields_up:
        return f"{target.name} has shields up"
    return f"{target.name} has more hits left" if target.hits > ship.hits else None


def close_quarters(play: GothicPlay) -> Steps:
    """G36: the teleport attacks, and then each boarding action."""
    ships = play.game.units.values()
    steps: list[Step] = [Beam(ship=ship.id) for ship in ships if ship.teleporting is not None]
    steps += [Melee(target=target) for target in dict.fromkeys(s.boarding for s in ships if s.boarding is not None)]
    return [*steps, Tally.from_now(play, cause="boarding")] if steps else None


class Beam(Step, tag="bfg.beam"):
    """A teleport attack, once its target has had the chance to brace."""

    ship: int
    target: int | None = None

    def run(self, play: GothicPlay) -> Steps:
        if self.target is not None:
            raid(play, self.target, play[self.ship].has("marines"))
            return [KnockOut(ship=self.target)]
        if (ship := play.game.units.get(self.ship)) is None or (target_id := ship.teleporting) is None:
            return None
        play.change(ship, teleporting=None)
        if not fighting(play, ship.id, target_id):
            return None
        play.section(f"{ship.name} teleports to {(target := play[target_id]).name}", f"Teleport to {target.name}")
        if fault := _teleporter_fault(play.game, ship, target) or _target_fault(ship, target):
            play.tell(f"The teleport attack of {ship.name} is off: {fault}.")
            return None
        play.involved.add(ship.id)
        chance = float(raid_check(target, ship.has("marines")).chance)
        offer = OfferBrace(ship=target.id, threat=f"a teleport attack from {ship.name}", expected=chance, raids=True)
        return [offer, self.but(target=target.id)]


def _boarders(game: GothicGame, target: Ship) -> list[Ship]:
    return [
        s for s in game.units.values() if s.boarding == target.id and s.in_play and s.pose and in_contact(s, target)
    ]


def modifiers(game: GothicGame, boarders: list[Ship], target: Ship) -> tuple[list[Modifier], list[Modifier]]:
    """The boarders' and the defender's."""
    ours, theirs = sum(ship.hits for ship in boarders), target.hits + turrets_of(target)
    repels = [Modifier(1, "built to repel boarders")] if target.has("repel-boarders") else []
    return list(_modifiers(boarders, [target], ours, theirs)), [*_modifiers([target], boarders, theirs, ours), *repels]


def _modifiers(own: list[Ship], foes: list[Ship], value: int, against: int) -> Iterator[Modifier]:
    if value > against:
        yield Modifier(min(value // max(against, 1), 4), f"boarding value {value} against {against}")
    if any(foe.blast_markers for foe in foes):
        yield Modifier(1, "enemy touches a blast marker")
    if any(foe.crippled for foe in foes):
        yield Modifier(2, "enemy crippled")
    if any(foe.order or foe.braced for foe in foes):
        yield Modifier(1, "enemy on special orders")
    if any(ship.has("marines") for ship in own):
        yield Modifier(2, "Space Marines")
    elif any(ship.has("ork") or ship.has("chaos") for ship in own):
        yield Modifier(1, "Orks or Chaos")


class Melee(Step, tag="bfg.melee"):
    """One round aboard a ship, against all who are boarding it. A draw locks them until one side is at 0."""

    target: int

    def run(self, play: GothicPlay) -> Steps:
        target = play.game.units.get(self.target)
        boarders = _boarders(play.game, target) if target and target.in_play and target.pose else []
        if target and boarders:
            play.section(f"Boarding {target.name}", f"Boarding {target.name}")
            if _are_locked(boarders) or not evades(play, target):
                self._fight(play, boarders, target)
        for ship in play.game.units.values():
            if ship.boarding == self.target and not ship.grappled:
                play.change(ship, boarding=None)
        let_go(play)
        return [KnockOut(ship=ship.id) for ship in (*boarders, target) if ship]

    def _fight(self, play: GothicPlay, boarders: list[Ship], target: Ship) -> None:
        ours, theirs = modifiers(play.game, boarders, target)
        margin = play.total(listed(ship.name for ship in boarders), 1, ours) - play.total(target.name, 1, theirs)
        if not margin or _are_locked(boarders):
            for ship in (*boarders, target):
                play.change(ship, grappled=True, travelled=0)
        if not margin:
            play.tell("A draw: the ships are locked together, and fight on in every End phase.")
            return
        losers, winners = ([target], boarders) if margin > 0 else (boarders, [target])
        play.tell(f"Beaten by {abs(margin)}: {listed(ship.name for ship in losers)}.")
        _share_out(play, losers, abs(margin))
        for ships, need in zip((losers, winners), _CRITICAL_ON[min(abs(margin), 5)], strict=True):
            for ship in (play[each.id] for each in ships if play[each.id].hits and need <= 6):
                if need == 1 or play.pool(f"Critical check: {ship.name}", 1, need, "critical"):
                    suffer_critical(play, ship)


def _share_out(play: GothicPlay, ships: list[Ship], points: int) -> None:
    """G35: each point goes to the ship with most hits. One that is overrun is a hulk, with no roll."""
    lost: dict[int, int] = defaultdict(int)
    for _ in range(points):
        lost[max(ships, key=lambda ship: ship.hits - lost[ship.id]).id] += 1
    for ship in (ship for ship in ships if lost[ship.id]):
        lose_hits(play, ship.id, lost[ship.id])
        if not play[ship.id].hits and ship.stats.size != "escort":
            wreck(play, ship, "drifting-hulk")


def _are_locked(boarders: list[Ship]) -> bool:
    """Whether this fight has been drawn. Its target may be locked in another."""
    return any(ship.grappled for ship in boarders)


def let_go(play: GothicPlay) -> None:
    """Free every ship that is no longer locked with a living enemy."""
    locked = [ship for ship in play.game.units.values() if ship.grappled]
    targets = (ship for ship in locked if ship.in_play and ship.hits and ship.pose)
    holds = {s.id: each.id for each in targets for s in _boarders(play.game, each) if s.grappled and s.hits}
    for ship in locked:
        if ship.id not in holds:
            play.change(ship, boarding=None, grappled=ship.id in holds.values())
