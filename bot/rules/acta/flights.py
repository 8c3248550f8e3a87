"""Fighters: close escort, Anti-Fighter fire, dogfights, and going in after a dancer."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from bot.rules.acta.contact import (
    destroy,
    end_dance,
    lock,
    require_enemy,
    require_flight,
    require_in_play,
    require_ship,
    require_unlocked,
)
from bot.rules.acta.crash import Crash, fail, fire_anti_fighter, kill_chance
from bot.rules.acta.dance import FLIGHT_NEEDS, risky_check, roll_risk
from bot.rules.acta.gunnery import require_attack
from bot.rules.acta.state import ATTACK, END, INITIATIVE, MOVEMENT, ActaGame, ActaPlay, note
from bot.rules.acta.table.orders import Mission
from bot.rules.acta.table.space import put, require_touching, require_within
from bot.rules.acta.tables import TABLES
from bot.rules.acta.ties import escorts_of, free_escorts, host_of
from bot.rules.acta.traits import Trait
from bot.rules.acta.units import Craft, Ease, is_fighting, is_flying, is_hull
from bot.rules.acta.weapons import MAX_DICE
from bot.rules.core import (
    SETUP,
    Action,
    Check,
    Command,
    Modifier,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    plural,
    stated,
    usually,
)

OwnFlight = Annotated[str, Option("Your flight", Units("own", is_flying, classes=lambda kind: kind.kind == "flight"))]
_ENEMY_FLIGHTS = Units("enemy", is_flying, classes=lambda kind: kind.kind == "flight")
FLAK_REACH = 2
_FEW = usually(0, 1, 2, 3, 4)


def assign_escort(play: ActaPlay, flight: Craft, ship: Craft) -> None:
    """Put a flight on close escort, or refuse."""
    require_unlocked(play.game, require_flight(flight))
    require_in_play(require_ship(ship))
    if ship.side != flight.side:
        raise Refusal(f"{ship.name} is an enemy of {flight.name}. Choose a ship on its own side.", "S18")
    if flight.dance != "none":
        raise Refusal(f"{flight.name} has gone in close this turn. It can escort from next turn.", "S18")
    if sum(other.id != flight.id for other in escorts_of(play.game, ship)) >= (most := TABLES.most_close_escorts):
        raise Refusal(f"{ship.name} already has {most} close escorts, the most allowed. Take one off first.", "S18")
    play.change(flight, escorting=ship.id)
    if ship.pose:
        put(play, play.change(flight, mission=Mission(task="escort", target=ship.id)), ship.pose)


class Escort(Action, tag="acta.escort"):
    """Put a flight on close escort or, with no ship, take it off."""

    command = Command("acta escort", "Put a flight on close escort, or take it off.")
    phases = (SETUP, INITIATIVE, MOVEMENT, END)

    flight: OwnFlight
    ship: Annotated[
        str | None,
        Option(
            "The ship to escort; leave out to take the flight off", Units("friend", is_hull, or_else="None"), step=True
        ),
    ] = None

    def begin(self, play: ActaPlay) -> None:
        flight = require_flight(play.own(self.flight))
        play.require_phase(flight.side, *self.phases)
        if self.ship is not None:
            assign_escort(play, flight, ship := play.other(self.ship))
            if play.game.phase != SETUP or not play.game.strict:
                require_touching(play.game, flight, ship, "AT14")
            play.headline(f"{flight.name} is on close escort to {ship.name}")
            play.say("It dogfights one flight a turn that attacks or dances on the ship, and gives dancing ships −1.")
        elif flight.escorting is None:
            raise Refusal(f"{flight.name} is not on close escort. Name a ship to put it on.", "S18")
        else:
            play.change(flight, escorting=None, mission=None)
            play.headline(f"{flight.name} leaves {play[flight.escorting].name}'s close escort")

    def belongs(self, game: ActaGame) -> bool:
        """It can always be changed, so it would hold up every phase that allows it."""
        return game.phase in (SETUP, MOVEMENT) and not game.table


class AntiFighter(Action, tag="acta.antifighter"):
    """Fire some Anti-Fighter dice, by default all that are left, at a flight."""

    command = Command("acta antifighter", "Fire Anti-Fighter dice at a flight.", "Anti-Fighter", odds="antifighter")
    phases = (MOVEMENT, ATTACK)

    ship: Annotated[str, Option("Your ship", Units("own", is_fighting))]
    flight: Annotated[str, Option("An enemy flight within 2″", _ENEMY_FLIGHTS)]
    dice: Annotated[
        int | None, Option("All that are left by default", usually(1, 2, 3, 4, 5), least=1, most=MAX_DICE)
    ] = None
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        ship = require_in_play(play.own(self.ship))
        play.require_phase(ship.side, *self.phases)
        dice, flight = self._dice(ship), require_flight(play.other(self.flight))
        require_enemy(ship, flight)
        if ship.dance == "dancing":
            raise Refusal(f"{ship.name} is skin dancing, so it may attack only its host. Use /acta fire.", "S48")
        if host := host_of(play.game, flight):
            raise Refusal(
                f"{flight.name} is skin dancing on {host.name}, where no Anti-Fighter fire can reach it. "
                "Send a flight in with /acta engage.",
                "S44",
            )
        require_unlocked(play.game, flight)
        if play.game.table:
            require_within(ship, flight, FLAK_REACH, "AT16")
        return [Flak(ship=ship.id, flight=flight.id, dice=dice, extra=stated(self.modifier, self.reason))]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        flak = next(step for step in steps if isinstance(step, Flak))
        return Outlook.of(kill_chance(play[flak.ship], play[flak.flight], flak.dice, flak.extra), "to shoot it down")

    def belongs(self, game: ActaGame) -> bool:
        return super().belongs(game) and not game.table

    def _dice(self, ship: Craft) -> int:
        if not (left := ship.anti_fighter_dice):
            lacks = "no Anti-Fighter dice left this turn" if ship.turn.anti_fighter_fired else "no working Anti-Fighter"
            raise Refusal(f"{ship.name} has {lacks}. Try /acta fire.", "ACTA12", entry=ship.turn.anti_fighter_entry)
        if self.dice is not None and not 1 <= self.dice <= left:
            dice = plural(left, "Anti-Fighter die", "Anti-Fighter dice")
            raise Refusal(f"{ship.name} has {dice} left this turn. Fire from 1 to {left}.", "ACTA12")
        return self.dice or left


class Flak(Step, tag="acta.flak"):
    """Roll Anti-Fighter dice."""

    ship: int
    flight: int
    dice: int
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> None:
        ship, flight = play[self.ship], play[self.flight]
        if fire_anti_fighter(play, ship, flight, self.dice, self.extra):
            play.headline(f"{ship.name} shoots down {flight.name}", "success", tells=[flight])
        else:
            play.headline(f"{flight.name} survives {ship.name}'s Anti-Fighter fire", "failure")


def dogfight_modifiers(game: ActaGame, flight: Craft, support: int = 0) -> tuple[Modifier, ...]:
    """What a flight adds to its die in a dogfight."""
    carrier = any(ship.in_play and ship.has(Trait.FLEET_CARRIER) for ship in game.of_side(flight.side))
    modifiers = (
        Modifier(flight.stats.dogfight, "Dogfight"),
        Modifier(support, "supporting flights" if game.table else "stated: supporting flights"),
        Modifier(int(carrier), "Fleet Carrier"),
    )
    return tuple(modifier for modifier in modifiers if modifier.amount)


def require_dogfight(game: ActaGame, flight: Craft, enemy: Craft) -> None:
    """Refuse unless this flight may fight that one now."""
    require_enemy(flight, enemy)
    if host := host_of(game, enemy):
        raise Refusal(f"{enemy.name} is skin dancing on {host.name}. First pass /acta engage, on a 5+.", "S53")
    if host := host_of(game, flight):
        raise Refusal(f"{flight.name} is skin dancing, so it may attack only {host.name}.", "S48")
    if flight.turn.dogfight_entry is not None or enemy.id in flight.turn.fought:
        entry = flight.turn.dogfight_entry or enemy.turn.dogfight_entry
        raise Refusal(f"{flight.name} has had its dogfight this turn. It can fight next turn.", "ACTA13", entry=entry)
    if enemy.id not in flight.foes and not owes_dogfight(flight):
        if flight.dance == "failed":
            raise Refusal(f"{flight.name} failed its approach. It fights only if an enemy flight attacks it.", "S39")
        require_attack(game, flight)
        _require_unfired(flight)


def owes_dogfight(flight: Craft) -> bool:
    """Whether it was blocked by an escort that was only stated, and has yet to meet it."""
    return flight.dance == "blocked" and flight.turn.met_stated_escort and not (flight.foes or flight.turn.fought)


def _require_unfired(flight: Craft) -> None:
    if flight.turn.fire_entry is not None:
        raise Refusal(f"{flight.name} has fired this turn, and a flight attacks once. Use another flight.", "ACTA13")


class Dogfight(Action, tag="acta.dogfight"):
    """Two flights in contact fight. `support` and `enemy_support` count each one's friends in contact."""

    command = Command("acta dogfight", "Fight an enemy flight. The loser is destroyed.")
    phases = (ATTACK,)

    flight: OwnFlight
    enemy: Annotated[str, Option("The enemy flight that it touches", _ENEMY_FLIGHTS)]
    support: Annotated[int, Option("Your other flights in contact", _FEW, most=20)] = 0
    enemy_support: Annotated[int, Option("The enemy's other flights in contact", _FEW, most=20)] = 0
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        flight = require_flight(play.own(self.flight))
        play.require_phase(flight.side, *self.phases)
        enemy = require_flight(play.other(self.enemy))
        require_dogfight(play.game, flight, enemy)
        support, against = self._support(play.game, flight, enemy)
        ours = (*dogfight_modifiers(play.game, flight, support), *stated(self.modifier, self.reason))
        theirs = dogfight_modifiers(play.game, enemy, against)
        return [Duel(flight=flight.id, enemy=enemy.id, ours=ours, theirs=theirs)]

    def belongs(self, game: ActaGame) -> bool:
        return super().belongs(game) and not game.table

    def _support(self, game: ActaGame, flight: Craft, enemy: Craft) -> tuple[int, int]:
        if not game.table:
            return self.support, self.enemy_support
        if self.support or self.enemy_support:
            raise Refusal("I hold the table in this battle, and count supporting flights. Leave those out.", "T14")
        if enemy.id not in flight.foes:
            require_touching(game, flight, enemy, "AT15")
        return len(set(enemy.foes) - {flight.id}), len(set(flight.foes) - {enemy.id})

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        duel = next(step for step in steps if isinstance(step, Duel))
        return Outlook.of(win_chance(duel.ours, duel.theirs), "to win")


def win_chance(ours: Iterable[Modifier], theirs: Iterable[Modifier]) -> Fraction:
    lead = sum(each.amount for each in ours) - sum(each.amount for each in theirs)
    return Check(2, 8 - lead).chance  # one D6 less another falls as 2D6 − 7 does


class Duel(Step, tag="acta.duel"):
    """Roll a dogfight, the attacker's die first."""

    flight: int
    enemy: int
    ours: tuple[Modifier, ...]
    theirs: tuple[Modifier, ...]

    def run(self, play: ActaPlay) -> None:
        flight, enemy = play[self.flight], play[self.enemy]
        note(play, flight, dogfight_entry=play.context.serial, escort_spent=True)
        note(play, enemy, fought=(*enemy.turn.fought, flight.id))
        lead = play.total(flight.name, 1, self.ours) - play.total(enemy.name, 1, self.theirs)
        if lead == 0:
            lock(play, flight, enemy)
            if play.game.table and enemy.escorting is not None:
                play.change(enemy, escorting=None)
            play.headline(f"{flight.name} and {enemy.name} stay locked in their dogfight")
            play.say("Neither can move, fire or be shot. They fight again next turn.")
            return
        winner, loser = (flight, enemy) if lead > 0 else (enemy, flight)
        destroy(play, loser)
        play.headline(
            f"{winner.name} destroys {loser.name} in a dogfight", "success" if lead > 0 else "failure", tells=[loser]
        )


def interception(play: ActaPlay, attacker: Craft, ship: Craft) -> Duel | None:
    """The dogfight that takes the place of a flight's attack on an escorted ship. A dancer is already past them."""
    game = play.game
    if not attacker.is_flight or attacker.dance == "dancing" or attacker.side == ship.side:
        return None
    if (escort := max(free_escorts(game, ship), key=lambda flight: flight.stats.dogfight, default=None)) is None:
        return None
    note(play, play.involve(escort), escort_spent=True)
    play.tell(f"{escort.name}, on close escort to {ship.name}, dogfights {attacker.name}, whose attack is lost.")
    ours, theirs = dogfight_modifiers(game, attacker), dogfight_modifiers(game, escort)
    return Duel(flight=attacker.id, enemy=escort.id, ours=ours, theirs=theirs)


def engage_check(setting: Callable[[str], str], extra: tuple[Modifier, ...] = ()) -> Check:
    """The roll to go in after a dancer. The host's traits do not modify it."""
    return risky_check(FLIGHT_NEEDS, extra, setting)


class Engage(Action, tag="acta.engage"):
    """Send a flight in after a dancer."""

    command = Command(
        "acta engage", "Send a flight in after a dancer. It needs 5+, and a 1 crashes it into the host.", odds="engage"
    )
    phases = (MOVEMENT, ATTACK)

    flight: OwnFlight
    dancer: Annotated[
        str, Option("An enemy that is skin dancing", Units("enemy", lambda craft: craft.dance == "dancing"))
    ]
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        flight = require_flight(play.own(self.flight))
        play.require_phase(flight.side, *self.phases)
        require_enemy(flight, dancer := play.other(self.dancer))
        if (host := host_of(play.game, dancer)) is None:
            how = "/acta dogfight" if dancer.is_flight else "/acta fire"
            raise Refusal(f"{dancer.name} is not skin dancing, so no roll is needed. Attack it with {how}.", "S53")
        if flight.turn.attempt_entry is not None or flight.dance != "none":
            message = f"{flight.name} has had its one try this turn. Send another flight."
            raise Refusal(message, "S55", entry=flight.turn.attempt_entry)
        require_attack(play.game, flight)
        _require_unfired(flight)
        if flight.escorting != host.id:
            require_touching(play.game, flight, dancer, "AT30")
        play.involve(host)
        return [Pursuit(flight=flight.id, dancer=dancer.id, host=host.id, extra=stated(self.modifier, self.reason))]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook.of(engage_check(play.setting, stated(self.modifier, self.reason)).chance)

    def belongs(self, game: ActaGame) -> bool:
        return super().belongs(game) and not game.table


class Pursuit(Step, tag="acta.pursuit"):
    """Roll to engage a dancer."""

    flight: int
    dancer: int
    host: int
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> Steps:
        flight, dancer, host = play[self.flight], play[self.dancer], play[self.host]
        note(play, flight, attempt_entry=play.context.serial, escort_spent=True)
        passed = roll_risk(play, "Engage", engage_check(play.setting, self.extra))
        if passed is None:
            play.headline(f"{flight.name} misses {dancer.name} and is about to crash into {host.name}", "disaster")
            return [Crash(craft=flight.id, ship=host.id)]
        if not passed:
            fail(play, flight, host)
            play.headline(f"{flight.name} fails to engage {dancer.name}", "failure")
            return None
        note(play, flight, engaged=dancer.id)
        play.headline(f"{flight.name} engages {dancer.name}", "success")
        if dancer.is_flight:
            end_dance(play, dancer)
            lock(play, flight, dancer)
            how = f"They fight in the {ATTACK} phase" if play.game.table else "Fight it with /acta dogfight"
            play.say(f"{dancer.name} is no longer skin dancing, and loses its attack. {how}.")
        else:
            play.say(f"{flight.name} may attack {dancer.name} as normal this turn. {dancer.name} keeps dancing.")
        return None
