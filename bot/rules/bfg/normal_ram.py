"""The rulebook's ram: All Ahead Full, a test before the move is rolled, and no push."""

from bot.rules.bfg.blast import blast_steps
from bot.rules.bfg.catastrophe import knock_out, warn_bystanders
from bot.rules.bfg.impact import Approach, brace_offers, evades, miss, ram_bonuses, report_impact, trade_blows
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.orders import ALL_AHEAD, CommandTest, needs_check, put_on_order
from bot.rules.bfg.thrust import move_sum, thrust_of
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, clear_base, fighting
from bot.rules.core import Check, Modifier, Step, Steps, listed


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

    def failed(self, play: GothicPlay) -> None:
        rammer, target = self.approach.ships(play)
        miss(play, self._move(play), f"{rammer.name} fails the test and misses {target.name}", _spent(rammer))

    def passed(self, play: GothicPlay) -> Steps:
        (rammer, target), run = self.approach.ships(play), self._move(play)
        if run.move < run.distance:
            miss(
                play, run, f"{rammer.name} falls {run.distance - run.move:g} cm short of {target.name}", _spent(rammer)
            )
        elif evades(play, target):
            miss(play, run, f"Holofields save {target.name} from {rammer.name}", _spent(rammer))
        else:
            clear_base(play, rammer)
            play.headline(f"{rammer.name} is going to ram {target.name}", "success")
            return [*brace_offers(play, run), RamImpact(approach=run)]
        return None

    def _move(self, play: GothicPlay) -> Approach:
        rammer, run = play[self.ship], self.approach
        mates = [play[mate] for mate in self.mates if fighting(play, mate)]
        play.section("Move")
        thrust = thrust_of([rammer, *mates]).roll(play) if self.thrust is None else self.thrust
        play.say(f"Move: {move_sum(rammer, thrust, run.blast_markers)}, with {run.distance:g} cm to go.")
        if mates:
            names = listed(play.change(mate, shared_thrust=thrust).name for mate in mates)
            play.tell(f"Also All Ahead Full on that thrust, and free to try a normal ram: {names}.")
        return run.but(move=rammer.speed(run.blast_markers) + thrust)


class RamImpact(Step, tag="bfg.ram-impact"):
    """The impact. If either ship blows up, the other is inside the radius whatever that is."""

    approach: Approach

    def run(self, play: GothicPlay) -> Steps:
        run = self.approach
        if not fighting(play, run.rammer, run.target):
            play.headline("No ram: one of the ships was lost first")
            return None
        play.section("Impact")
        damage = trade_blows(play, run)
        shots: list[Step] = []
        for ship, other in (run.target, run.rammer), (run.rammer, run.target):
            play.section(f"{play[ship].name} is lost")
            if not play[ship].hits and (blast := knock_out(play, play[ship])):
                warn_bystanders(play, blast)
                shots += blast_steps(play, blast, other)
        report_impact(play, run, "rams", damage)
        return [*shots, FinishRam(approach=run)]


class FinishRam(Step, tag="bfg.finish-ram"):
    """A rammer that survives finishes its move, slowed by the blast markers of a wreck."""

    approach: Approach

    def run(self, play: GothicPlay) -> None:
        (rammer, target), run = self.approach.ships(play), self.approach
        play.section("On the table")
        if not rammer.in_play:
            play.change(rammer, moved=run.distance, pushed=0)
            play.tell(f"{rammer.name} ends in contact, after {run.distance:g} cm.")
            return
        slowed = not target.in_play and not run.blast_markers
        moved = max(run.move - 5, run.distance) if slowed else run.move
        play.change(rammer, moved=moved, pushed=0)
        note = f" ({run.move}, less up to 5 for the wreck's blast markers)" if slowed else ""
        play.tell(f"Move {rammer.name} {moved:g} cm straight ahead{note}. {target.name} is not pushed.")
        play.say(_spent(rammer))
