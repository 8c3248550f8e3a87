"""A scenario's set-up: rolling the table, deploying in a zone, and who starts. Reserves enter here too."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from bot.rules.core.drafts import AnyDraft, Units
from bot.rules.core.options import Candidate, Command, Option, usually
from bot.rules.core.parties import Actor, Party
from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action, Offer, Outlook, Step, Steps
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import SETUP, AnyGame
from bot.rules.core.table.geometry import Pose
from bot.rules.core.table.placing import PlaceUnit, free_slots, line_up, point_on_table, require_present
from bot.rules.core.table.state import Sealed, Zone
from bot.rules.core.table.tabletop import Placed, Tabletop, alter_table, is_deploying, table_of, tabletop_of
from bot.rules.core.table_chart import TableChart
from bot.rules.core.words import listed

_MOST_SLOTS = 24  # to fit one menu
_COMPASS = ("north", "east", "south", "west")


class RollTable(Action, tag="roll-table"):
    """Roll a scenario's terrain and zones, which its first entry cannot. Any player may."""

    where = "table"

    def begin(self, play: AnyPlay) -> Steps:
        play.require_player()
        if not is_deploying(play.game) or table_of(play.game).rolled:
            raise Refusal("The table is already laid out. See it with /battle map.", tabletop_of(play).rule)
        return [_Rolling()]


class _Rolling(Step, tag="rolling-table"):
    def run(self, play: AnyPlay) -> None:
        play.section("The table")
        tabletop_of(play).roll(play)
        alter_table(play, rolled=True)
        line_up(play, play.game.units.values())
        play.headline("The table is laid out")
        play.tell("Each fleet stands in a suggested line. Press Play to deploy it otherwise, or to keep it.")
        play.shows_chart = True


class ChooseStart(Action, tag="choose-start"):
    """Say, with the deployment, whether the side would start if it won the roll-off."""

    where = "table"

    side: int
    first: bool

    def begin(self, play: AnyPlay) -> None:
        play.speak_for(Party(side=self.side))
        play.require_phase(self.side, SETUP)
        others = tuple(side for side in table_of(play.game).second if side != self.side)
        alter_table(play, second=others if self.first else (*others, self.side))
        play.headline(
            f"{play.game.sides[self.side]} will go {'first' if self.first else 'second'} if it wins the roll-off"
        )


def setup_offers(tabletop: Tabletop[Any, Any], game: AnyGame) -> Iterator[Offer]:
    if not is_deploying(game):
        return
    table = table_of(game)
    if not table.rolled:
        yield Offer(key="roll-table", label="Roll the table", action=RollTable())
    for side in game.playing if table.rolled and tabletop.has_roll_off(game) else ():
        first = side in table.second
        label = f"{game.sides[side]}: {'first' if first else 'second'} if we win the roll-off"
        yield Offer(key=f"start/{side}/{first:d}", label=label, action=ChooseStart(side=side, first=first))


def setup_ends(play: AnyPlay) -> Steps:
    if not is_deploying(play.game):
        return None
    return [*([] if table_of(play.game).rolled else [_Rolling()]), _Reveal()]


class _Reveal(Step, tag="reveal-deployment"):
    def run(self, play: AnyPlay) -> None:
        tabletop = tabletop_of(play)
        play.section("Deployment")
        for unit_id, sealed in table_of(play.game).sealed.items():
            if unit := play.game.units.get(unit_id):
                tabletop.put(play, unit, sealed.pose)
                play.say(f"{unit.name}: “{sealed.text(unit_id)}” has the hash {sealed.hash(unit_id)}.")
        alter_table(play, sealed={})
        line_up(play, (unit for unit in play.game.units.values() if unit.pose is None))  # any that has gained a zone
        play.update(first=tabletop.choose_first(play))
        starts = f": {play.game.sides[play.game.first]} to start" if play.system.takes_turns else ""
        play.headline(f"The fleets are deployed{starts}")
        play.shows_chart = True


def roll_off(play: AnyPlay) -> int:
    """The side that starts, as the winner of a roll-off between the first two said that it would choose."""
    names, margin = play.game.sides, 0
    while not margin:
        margin = play.total(f"Roll-off: {names[0]}", 1) - play.total(f"Roll-off: {names[1]}", 1)
    winner = int(margin < 0)
    second = winner in table_of(play.game).second
    play.tell(f"{names[winner]} wins the roll-off, and goes {'second' if second else 'first'}.")
    return 1 - winner if second else winner


def _awaits_placing(game: AnyGame, unit: Placed) -> bool:
    return game.table is not None and game.scenario is not None and (game.phase == SETUP or unit.pose is None)


def is_secret(tabletop: Tabletop[Any, Any], game: AnyGame) -> bool:
    """Whether a placing now is sealed. Under loose phases set-up need never end, so nothing would reveal it."""
    return is_deploying(game) and game.strict and tabletop.is_sealed(game)


def _known_places(game: AnyGame, actor: Actor, unit: Placed) -> dict[int, Pose]:
    """The sealed places of a unit's side, for its own players. A GM knows them only where it has none."""
    if unit.side is None or (actor.seats[unit.side] and unit.side not in actor.sides):
        return {}
    sealed = table_of(game).sealed
    return {each.id: sealed[each.id].pose for each in game.of_side(unit.side) if each.id in sealed}


def _places(draft: AnyDraft) -> Iterator[Candidate]:
    """Free places, with those beside its companions first."""
    game, tabletop, unit = draft.game, draft.chooser.system.tabletop, draft.subject
    if not (tabletop and unit and game.table):
        return
    own = _known_places(game, draft.chooser.context.actor, unit)
    poses = {each.id: own.get(each.id, each.pose) for each in game.units.values() if each.pose and each is not unit}
    beside = [poses[each.id] for each in tabletop.companions(game, unit) if each.id in poses]
    for zone in (zones := tabletop.zones(game, unit)):
        free = free_slots(game, zone, tabletop.spacing, {pose.at for pose in poses.values()}, beside)
        yield from (Candidate(str(pose.at), _whereabouts(zone, pose)) for pose in free[: _MOST_SLOTS // len(zones)])


def _in_reserve_with(tabletop: Tabletop[Any, Any], game: AnyGame, unit: Placed) -> list[Placed]:
    return [each for each in tabletop.companions(game, unit) if each.pose is None]


def _company(draft: AnyDraft) -> Iterator[Candidate]:
    if (tabletop := draft.chooser.system.tabletop) and _in_reserve_with(tabletop, draft.game, draft.subject):
        yield Candidate(True, label="Whole squadron")
    yield Candidate(False, label="Alone")


def _whereabouts(zone: Zone, pose: Pose) -> str:
    east, north = pose.x - zone.box.centre.x, pose.y - zone.box.centre.y
    ways = (f"{abs(gap):g} {_COMPASS[way + 2 * (gap < 0)]}" for gap, way in ((east, 1), (north, 0)) if round(gap))
    return f"{said} of the zone's middle" if (said := listed(ways)) else "the middle of the zone"


class Deploy(Action, tag="deploy"):
    """Put a unit down in its zone: in set-up, or from reserve in its side's first phase."""

    command = Command("unit place", "Put a unit down in its zone.", "Deploy", shared=True)
    phases, where, shortcut = ("movement",), "table", True

    unit: Annotated[str, Option("Your unit", Units("own", ready=_awaits_placing))]
    at: Annotated[str, Option("Where: how far east, and how far north, such as 50,20", _places, open=True)]
    heading: Annotated[int | None, Option("Degrees from north", usually(*range(0, 360, 45), unit="°"), most=360)] = None
    squadron: Annotated[bool, Option("Does its squadron come on beside it?", _company, step=True)] = False

    def begin(self, play: AnyPlay) -> None:
        unit, tabletop = play.own(self.unit), tabletop_of(play)
        zones = self._zones(play, unit)
        pose = self._pose(play, unit, zones)
        if not is_secret(tabletop, play.game):
            play.headline(f"{unit.name} {'deploys' if unit.pose else 'arrives'} at {pose.at}, heading {pose.heading}°")
            tabletop.put(play, unit, pose)
            if self.squadron and (rest := _in_reserve_with(tabletop, play.game, unit)):
                line_up(play, rest, next(zone for zone in zones if zone.box.holds(pose)))
                play.tell(f"Beside it: {listed(each.name for each in rest)}.")
            return
        sealed = Sealed(pose=pose, salt=play.context.salt)
        alter_table(play, sealed=table_of(play.game).sealed | {unit.id: sealed})
        play.logged_as = {"tag": self.tag, "unit": unit.name, "hash": sealed.hash(unit.id)}
        play.headline(f"{unit.name} is deployed in secret")
        play.tell(f"It is shown when set-up ends. Its hash is {sealed.hash(unit.id)}.")

    def belongs(self, game: AnyGame) -> bool:
        return game.phase in (SETUP, *self.phases)

    def outlook(self, play: AnyPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook(worth=1)

    def picture(self, play: AnyPlay, steps: Sequence[Step]) -> TableChart:
        """The side's own sealed places are shown, to it alone."""
        tabletop, unit = tabletop_of(play), play.game.find(self.unit)
        shown = _known_places(play.game, play.actor, unit)
        if sealed := table_of(play.game).sealed.get(unit.id):  # this very placing
            shown[unit.id] = sealed.pose
        for unit_id, pose in shown.items():
            tabletop.put(play, play[unit_id], pose)
        return tabletop.chart(play.game)

    def _zones(self, play: AnyPlay, unit: Placed) -> Sequence[Zone]:
        game, rule = play.game, tabletop_of(play).rule
        require_present(play, unit)
        if not _awaits_placing(game, unit):
            raise Refusal(f"{unit.name} is already on the table. Give it a move instead.", rule)
        if unit.trail and not game.strict:  # where play can begin while set-up is still open
            raise Refusal(f"{unit.name} has moved. To place it by hand, first end set-up with /battle next.", rule)
        if game.phase != SETUP:
            play.require_phase(unit.side, *self.phases)
        elif not table_of(game).rolled:
            raise Refusal("The zones are not rolled yet. Press Roll the table first: it is under /play.", rule)
        elif game.strict and Party(side=unit.party.side).key in game.done:
            raise Refusal(
                f"{game.sides[unit.party.side]} has finished deploying. To change that, use /battle undo.", rule
            )
        if not (zones := tabletop_of(play).zones(game, unit)):
            raise Refusal(f"{unit.name} is in reserve. Place it in one of its side's Movement phases.", rule)
        return zones

    def _pose(self, play: AnyPlay, unit: Placed, zones: Sequence[Zone]) -> Pose:
        point, rule = point_on_table(play.game, self.at), tabletop_of(play).rule
        if (zone := next((zone for zone in zones if zone.box.holds(point)), None)) is None:
            where = "; or ".join(str(zone.box) for zone in zones)
            raise Refusal(f"{point} is outside the zone of {unit.name}. Place it at {where}.", rule)
        kept = unit.pose.heading if unit.pose else zone.heading
        heading = kept if self.heading is None else self.heading % 360
        if zone.fixed and heading != zone.heading:
            raise Refusal(f"In this scenario {unit.name} starts on heading {zone.heading}. Leave heading out.", rule)
        return Pose(*point, heading)


def placing(game: AnyGame, unit: str, at: str, heading: int | None) -> Action:
    """What /unit place means now: deploying, or an edit by hand."""
    found = game.named(unit)
    kind = Deploy if isinstance(found, Placed) and _awaits_placing(game, found) else PlaceUnit
    return kind(unit=unit, at=at, heading=heading)
