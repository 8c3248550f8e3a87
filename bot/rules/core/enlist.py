"""The actions that make up an import's batch."""

from bot.rules.core.model import Model
from bot.rules.core.play import AnyPlay, Play
from bot.rules.core.procedure import Action, Step, Steps, StoredAction
from bot.rules.core.refusal import Refusal


class Carried(Model):
    """What is set once a unit is added, such as damage: a field's value, and the cell that gave it."""

    field: str
    value: str
    place: str


class Enlist(Action, tag="enlist"):
    """Add one row's unit, with its damage. A refusal names the row."""

    edit = "muster"

    place: str
    side: str
    add: StoredAction
    carried: tuple[Carried, ...] = ()

    def begin(self, play: AnyPlay) -> Steps:
        play.side_named(self.side)
        # Adding a unit prints its whole sheet. That is written aside and dropped, for the roll call's single line.
        aside, place = Play(play.system, play.game, play.context), self.place
        try:
            steps = self.add.start(aside)
            for carried in self.carried:
                place = carried.place
                _carry(aside, carried)
        except Refusal as refusal:
            raise Refusal(f"{place}: {refusal.message}", refusal.rule) from None
        play.game = aside.game
        play.touched |= aside.touched
        play.acted_for |= aside.acted_for
        play.by_gm_power |= aside.by_gm_power
        play.shows_chart |= aside.shows_chart
        return steps


def _carry(play: AnyPlay, carried: Carried) -> None:
    unit = play[play.game.last_id]
    field = play.field_named(unit, carried.field)
    field.put(play, unit, field.value.read(carried.value))


class RollCall(Action, tag="roll-call"):
    """List the units that have just been added, once any dice are rolled, and what was assumed."""

    units: tuple[str, ...]
    assumed: tuple[str, ...] = ()

    def begin(self, play: AnyPlay) -> Steps:
        return [_Listing(call=self)]


class _Listing(Step):
    """Runs at once, so it is never stored."""

    call: RollCall

    def run(self, play: AnyPlay) -> None:
        names = set(self.call.units)
        play.section("Read")
        for unit in play.game.units.values():
            if unit.name in names:
                play.tell(f"{unit.name}: {play.system.glance(play.game, unit)}")
        play.section("Assumed")
        for line in self.call.assumed:
            play.tell(line)
