"""The Collision! house rule, from the move to the push."""

from bot.rules.bfg.chain import Chain
from bot.rules.bfg.impact import Approach, brace_offers, evades, miss, ram_bonuses, report_impact, trade_blows
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.orders import COLLISION, CommandTest, needs_check, put_on_order
from bot.rules.bfg.thrust import Thrust, move_sum, thrust_of
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, clear_base, fighting
from bot.rules.core import Check, Modifier, Step, Steps, fold, plural

_ROUNDING = {"down": (0, "rounded down"), "nearest": (5, "to the nearest"), "up": (9, "rounded up")}


def collision_test(rammer: Ship, target: Ship, modifiers: tuple[Modifier, ...] = ()) -> Check:
    """3D6, and one more for each size step between the ships, either way."""
    dice = 3 + abs(rammer.size_step - target.size_step)
    return leadership_test(dice, rammer.present_leadership, [*ram_bonuses(rammer), *modifiers])


def collision_thrust(play: GothicPlay, rammer: Ship) -> Thrust:
    """The dice that the house rule names or, at some tables, the rammer's own."""
    own = thrust_of([rammer])
    flat = Thrust(5 if any(name in fold(rammer.stats.name) for name in ("dauntless", "slaughter")) else 4)
    return own if own == flat or play.setting("collision_thrust") == "own" else flat


def automatic_hits(play: GothicPlay, move: int) -> tuple[int, str]:
    """A tenth of the move, with the working."""
    nudge, how = _ROUNDING[play.setting("collision_rounding")] if move % 10 else (0, "")
    hits = (move + nudge) // 10
    return hits, f"{move} cm move ÷ 10{f', {how}' if how else ''} = {hits}"


def begin_collision(play: GothicPlay, run: Approach) -> list[Step]:
    if play.setting("collision_command_check") == "yes" and needs_check(play, play[run.rammer], COLLISION):
        return [CollisionOrderTest(ship=run.rammer, approach=run)]
    return [Charge(approach=run)]


def _spent(rammer: Ship) -> str:
    return f"{rammer.name} can neither fire nor turn this turn."


class CollisionOrderTest(CommandTest, tag="bfg.collision-order-test"):
    """The command check that some tables ask for first."""

    approach: Approach

    def passed(self, play: GothicPlay) -> Steps:
        return [Charge(approach=self.approach)]


class Charge(Step, tag="bfg.charge"):
    """Roll the move. The test is taken only if the bases touch."""

    approach: Approach

    def run(self, play: GothicPlay) -> Steps:
        (rammer, target), run = self.approach.ships(play), self.approach
        put_on_order(play, rammer, COLLISION)
        play.section("Move")
        thrust = collision_thrust(play, rammer).roll(play)
        run = run.but(move=rammer.speed(run.blast_markers) + thrust)
        play.say(f"Move: {move_sum(rammer, thrust, run.blast_markers)}, with {run.distance:g} cm to go.")
        if run.move < run.distance:
            short = run.distance - run.move
            miss(play, run, f"{rammer.name} falls {short:g} cm short of {target.name}", _spent(rammer))
            return None
        play.change(clear_base(play, rammer), moved=run.distance, pushed=0)
        play.section("Test")
        if steps := abs(rammer.size_step - target.size_step):
            sizes = f"{rammer.stats.size} and {target.stats.size}"
            play.say(f"3D6, +{steps}D6 for {plural(steps, 'size step')} between {sizes}.")
        return [CollisionTest(ship=rammer.id, approach=run)]


class CollisionTest(LeadershipTest, tag="bfg.collision-test"):
    """Whether the crew goes through with it."""

    title = "collision test"
    approach: Approach

    def check(self, game: GothicGame) -> Check:
        run = self.approach
        return collision_test(game.units[run.rammer], game.units[run.target], run.modifiers)

    def failed(self, play: GothicPlay) -> None:
        rammer, target = self.approach.ships(play)
        miss(play, self.approach, f"{rammer.name} fails the test and sweeps past {target.name}", _spent(rammer))

    def passed(self, play: GothicPlay) -> Steps:
        (rammer, target), run = self.approach.ships(play), self.approach
        if evades(play, target):
            miss(play, run, f"Holofields save {target.name} from {rammer.name}", _spent(rammer))
            return None
        play.headline(f"{rammer.name} is going to collide with {target.name}", "success")
        may_brace = play.setting("collision_brace") == "yes"
        offers = brace_offers(play, run, automatic_hits(play, run.move)[0]) if may_brace else []
        return [*offers, Collide(approach=run, saves=may_brace)]


class Collide(Step, tag="bfg.collide"):
    """The impact, the push and any catastrophes. Nobody has a choice from here on."""

    approach: Approach
    saves: bool

    def run(self, play: GothicPlay) -> None:
        run = self.approach
        if not fighting(play, run.rammer, run.target):
            play.headline("No collision: one of the ships was lost first")
            return
        rammer, target = run.ships(play)
        play.section("Impact")
        automatic, working = automatic_hits(play, run.move)
        play.tell(f"Automatic hits on each ship: {automatic}.")
        play.say(f"{working}.")
        if not self.saves and (rammer.braced or target.braced):
            play.setting("collision_brace")
            play.say("Brace gives no saves in a collision at this table.")
        damage = trade_blows(play, run, automatic, self.saves)
        push = _push(play, run, rammer, target, damage)
        chain = Chain(play, rammer, target, damage)
        chain.resolve()
        _place_models(play, run, push)
        chain.warn_bystanders()
        report_impact(play, run, "collides with", damage)


def _push(play: GothicPlay, run: Approach, rammer: Ship, target: Ship, damage: dict[int, int]) -> float:
    """How far both ships slide. `rammer` and `target` are as they were before the impact."""
    play.section("Push")
    if target.stats.is_fixed:
        play.say(f"{target.name} is a fixed defence, and is not pushed.")
        return 0
    which = play.setting("push_hits")
    ours, theirs = (ship.stats.hits if which == "starting" else ship.hits for ship in (rammer, target))
    weight = max(ours - theirs, 1)
    play.say(f"Difference in {which} hits: {ours} − {theirs}" + (f" = {weight}." if ours > theirs else " counts as 1."))
    both = play.setting("push_damage") == "both"
    caused = sum(damage.values()) if both else damage[target.id]
    play.say(f"{weight} × {caused} damage to {'both ships' if both else target.name} = {weight * caused} cm.")
    return _capped(play, run, weight * caused)


def _capped(play: GothicPlay, run: Approach, push: int) -> float:
    unused = round(run.move - run.distance, 1)
    if push <= unused:
        return push
    if play.setting("push_cap") == "unused":
        play.say(f"Capped at the unused move: {run.move} − {run.distance:g} = {unused:g} cm.")
        return unused
    if push > run.move:
        play.say(f"Capped at the whole move: {run.move} cm.")
    return min(push, run.move)


def _place_models(play: GothicPlay, run: Approach, push: float) -> None:
    rammer, target = run.ships(play)
    play.change(rammer, moved=round(run.distance + push, 1), pushed=push)
    play.change(target, moved=push, pushed=push)
    play.section("On the table")
    onward = f", then both ships {push:g} cm straight on" if push else ", and leave both there"
    play.tell(f"Move {rammer.name} {run.distance:g} cm into contact{onward}.")
    if rammer.in_play:
        play.say(_spent(rammer))
