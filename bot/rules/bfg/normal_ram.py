"""The rulebook's ram: All Ahead Full, a test before the move is rolled, and no push."""

from bot.rules.bfg.blast import blast_steps
from bot.rules.bfg.catastrophe import knock_out, warn_bystanders
from bot.rules.bfg.impact import (
    Approach,
    brace_offers,
    evades,
    falls_short,
    lost_on_the_way,
    miss,
    ram_bonuses,
    report_impact,
    thrust_ahead,
    trade_blows,
)
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.orders import ALL_AHEAD, CommandTest, needs_check, put_on_order
from bot.rules.bfg.table.markers import first_marker, reach
from bot.rules.bfg.table.space import cm
from bot.rules.bfg.table.travel import straight
from bot.rules.bfg.thrust import thrust_of
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, clear_base, fighting
from bot.rules.core import Check, Modifier, Step, Steps, listed
from bot.rules.core.table.geometry import tenths


def ram_test(rammer: Ship, target: Ship, modifiers: tuple[Modifier, ...] = ()) -> Check:
    """1D6 against a larger ship, 2D6 against one of the same size, 3D6 against a smaller."""
    dice = 2 + (target.size_step < rammer.size_step) - (target.size_step > rammer.size_step)
    return leadership_test(dice, rammer.present_leadership, [*ram_bonuses(rammer), *modifiers])


def shared_thrust(game: GothicGame, ship: Ship) -> int | None:
    """The thrust that a squadron-mate rolled for its own ram this turn, if this ship has yet to use it."""
    return ship.shared_thrust if game.this_turn(ship.ordered) else None


def begin_ram(play: GothicPlay, run: Approach) -> Steps:
    rammer = play[run.rammer]
    if (thrust := shared_thrust(play.game, rammer)) is not None:
        play.change(rammer, shared_thrust=None, ordered=play.stamp())
        play.say(f"Its squadron is already All Ahead Full, with a thrust of {thrust} cm.")
        return [RamTest(ship=rammer.id, approach=run, thrust=thrust)]
    order = RamOrderTest(ship=rammer.id, approach=run)
    return [order] if needs_check(play, rammer, ALL_AHEAD) else order.passed(play)


def _spent(rammer: Ship) -> str:
    return f"{rammer.name} is All Ahead Full: no turns, and half guns."


class RamOrderTest(CommandTest, tag="bfg.ram-order-test"):
    """The command check to go All Ahead Full."""

    approach: Approach

    def passed(self, play: GothicPlay) -> Steps:
        ships = put_on_order(play, play[self.ship], ALL_AHEAD)
        play.involved.update(ship.id for ship in ships if ship.pose)  # they cannot move until the thrust is known
        return [RamTest(ship=self.ship, approach=self.approach, mates=tuple(ship.id for ship in ships[1:]))]


class RamTest(LeadershipTest, tag="bfg.ram-test"):
    """The test to ram, then the move. `mates` share the order; `thrust` is given if the squadron has rolled it."""

    title = "ram test"
    approach: Approach
    mates: tuple[int, ...] = ()
    thrust: int | None = None

    def check(self, game: GothicGame) -> Check:
        run = self.approach
        return ram_test(game.units[run.rammer], game.units[run.target], run.modifiers)

    def failed(self, play: GothicPlay) -> Steps:
        rammer, target = self.approach.ships(play)
        return miss(play, self._move(play), f"{rammer.name} fails the test and misses {target.name}", _spent(rammer))

    def passed(self, play: GothicPlay) -> Steps:
        if (run := self._move(play)).reach < run.distance:
            return falls_short(play, run, _spent(play[self.ship]))
        return [*run.closing(), RamContact(approach=run)]

    def _move(self, play: GothicPlay) -> Approach:
        rammer, run = play[self.ship], self.approach
        mates = [play[mate] for mate in self.mates if fighting(play, mate)]
        play.section("Move")
        thrust = thrust_of([rammer, *mates]).roll(play) if self.thrust is None else self.thrust
        run = thrust_ahead(play, run, thrust)
        if mates:
            names = listed(play.change(mate, shared_thrust=thrust, thrust_rolled=thrust).name for mate in mates)
            play.tell(f"Also All Ahead Full on that thrust, and free to try a normal ram: {names}.")
        return run


class RamContact(Step, tag="bfg.ram-contact"):
    """The bases touch."""

    approach: Approach

    def run(self, play: GothicPlay) -> Steps:
        (rammer, target), run = self.approach.ships(play), self.approach
        if not fighting(play, rammer.id, target.id):
            return lost_on_the_way(play, run, "ram")
        if evades(play, target, rammer.pose):
            return miss(play, run, f"Holofields save {target.name} from {rammer.name}", _spent(rammer))
        clear_base(play, rammer)
        play.headline(f"{rammer.name} is going to ram {target.name}", "success")
        return [*brace_offers(play, run), RamImpact(approach=run)]


class RamImpact(Step, tag="bfg.ram-impact"):
    """The impact. If either ship blows up, the other is inside the radius whatever that is."""

    approach: Approach

    def run(self, play: GothicPlay) -> Steps:
        run = self.approach
        if not fighting(play, run.rammer, run.target):
            return lost_on_the_way(play, run, "ram")
        play.section("Impact")
        damage = trade_blows(play, run)
        shots: list[Step] = []
        for ship, other in (run.target, run.rammer), (run.rammer, run.target):
            play.section(f"{play[ship].name} is lost")
            if not play[ship].hits and (blast := knock_out(play, play[ship])):
                warn_bystanders(play, blast)
                shots += [] if run.start else blast_steps(play, blast, other)
        report_impact(play, run, "rams", damage)
        return [*shots, FinishRam(approach=run)]


class FinishRam(Step, tag="bfg.finish-ram"):
    """A rammer that survives finishes its move, slowed by the blast markers of a wreck."""

    approach: Approach

    def run(self, play: GothicPlay) -> Steps:
        (rammer, target), run = self.approach.ships(play), self.approach
        play.section("On the table")
        if not rammer.in_play:
            play.change(rammer, moved=tenths(run.distance), pushed=0)
            play.tell(f"{rammer.name} ends in contact, after {cm(run.distance)}.")
            return None
        moved = self._whole_move(play)
        play.change(rammer, moved=tenths(moved), pushed=0)
        slowed = moved < run.reach if run.start else not target.in_play and not run.blast_markers
        note = f" ({run.move}, less up to 5 for the wreck's blast markers)" if slowed else ""
        lead = f"{rammer.name} goes" if run.start else f"Move {rammer.name}"
        play.tell(f"{lead} {cm(moved)} straight ahead{note}. {target.name} is not pushed.")
        play.say(_spent(rammer))
        return run.onward(play, moved)

    def _whole_move(self, play: GothicPlay) -> float:
        run = self.approach
        if run.blast_markers:
            return run.reach
        if run.start is None:
            return reach(run.move, None if play[run.target].in_play else run.distance)
        route = straight(run.start, run.allowance)
        return reach(run.allowance, first_marker(play.game, route, play[run.rammer].base, run.distance))
