"""Leadership tests, command checks, and the fleet commander's re-rolls."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from pydantic import PlainSerializer, PlainValidator

from bot.rules.bfg.units import (
    MAX_LEADERSHIP,
    GothicGame,
    GothicPlay,
    Ship,
    fighting,
    is_fighting,
    require_in_play,
    squadron_of,
)
from bot.rules.core import (
    Action,
    Ask,
    Check,
    Choice,
    Command,
    Modifier,
    Option,
    Preset,
    Question,
    Refusal,
    Side,
    Step,
    Steps,
    Units,
    always,
    percent,
    plural,
)

MAX_REROLLS = 20


def leadership_test(dice: int, leadership: int, modifiers: Iterable[Modifier] = ()) -> Check:
    """Dice against Leadership, which no bonus lifts above 10."""
    applied = list(modifiers)
    if (excess := leadership + sum(modifier.amount for modifier in applied) - MAX_LEADERSHIP) > 0:
        applied.append(Modifier(-excess, f"capped at {MAX_LEADERSHIP}"))
    return Check(dice, leadership, tuple(applied), under=True, basis=f"Leadership {leadership}")


def command_check(game: GothicGame, ship: Ship, modifiers: Iterable[Modifier] = ()) -> Check:
    """The check for a special order. A squadron makes one, on its best Leadership."""
    squadron = squadron_of(game, ship)
    best = max(mate.present_leadership for mate in squadron)
    return leadership_test(2, best, [*_command_modifiers(game, squadron), *modifiers])


def _command_modifiers(game: GothicGame, squadron: list[Ship]) -> Iterator[Modifier]:
    side = squadron[0].side
    if any((ship.order or ship.braced) and ship.side != side and ship.in_play for ship in game.units.values()):
        yield Modifier(+1, "enemy on special orders")
    if any(ship.blast_markers for ship in squadron):
        yield Modifier(-1, "touching a blast marker")


def halt_orders(play: GothicPlay, side: int) -> None:
    play.remember(failed_check=play.game.extra.failed_check | {side: play.stamp()})
    play.tell(f"{play.game.sides[side]} can give no more special orders this turn, except Brace.")


def rerolls_left(game: GothicGame, side: int) -> int:
    """A side's re-rolls. They go with the flagship, or with its bridge."""
    left = game.extra.rerolls.get(side, 0)
    lost = left and any(ship.flagship and (ship.bridge_penalty or not ship.in_play) for ship in game.of_side(side))
    return 0 if lost else left


def is_out_of_turn(game: GothicGame, ship: Ship) -> bool:
    """G6: on a table, a side is not waited for in the other's turn."""
    return game.table is not None and game.active not in (None, ship.side)


class LeadershipTest(Step):
    """A test that a commander may have rolled again. Each kind says what is rolled, and what follows."""

    title: ClassVar[str]
    ship: int

    def check(self, game: GothicGame) -> Check:
        raise NotImplementedError

    def passed(self, play: GothicPlay) -> Steps:
        raise NotImplementedError

    def failed(self, play: GothicPlay) -> Steps:
        raise NotImplementedError

    def run(self, play: GothicPlay) -> Steps:
        if play.check(f"{play[self.ship].name}: {self.title}", self.check(play.game)).passed:
            return self.passed(play)
        play.headline(f"{play[self.ship].name} fails its {self.title}", "failure")
        return [Reroll(test=self)]


class Reroll(Question, tag="bfg.reroll"):
    """After a failed test, a side with a commander re-roll may spend it."""

    test: Annotated[LeadershipTest, PlainValidator(LeadershipTest.unpack), PlainSerializer(LeadershipTest.pack)]

    def ask(self, play: GothicPlay) -> Ask | None:
        ship = play[self.test.ship]
        if not (left := rerolls_left(play.game, ship.side)) or not (chance := self.test.check(play.game).chance):
            return None
        choices = (
            Choice(key="reroll", label="Re-roll", risk=f"{percent(chance)} to pass, and {left - 1} left after."),
            Choice(key="accept", label="Let it stand", risk=f"It fails, and you keep {plural(left, 're-roll')}."),
        )
        even = Preset(choice="reroll", label="Re-roll at 50% or better", threshold=0.5, otherwise="accept")
        return Ask(
            party=ship.party,
            text=f"{ship.name} failed its {self.test.title}. Spend a commander re-roll?",
            choices=choices,
            cautious="accept",
            topic="re-roll",
            units=(ship.id,),
            subject=ship.id,
            stake=float(chance),
            presets=(*always(*choices), even),
            usual="accept" if is_out_of_turn(play.game, ship) else None,
        )

    def run(self, play: GothicPlay) -> Steps:
        return self.test.failed(play)

    def answered(self, play: GothicPlay, choice: str) -> Steps:
        ship = play[self.test.ship]
        if choice != "reroll" or not fighting(play, ship.id):
            return self.test.failed(play)
        if not (left := rerolls_left(play.game, ship.side)):
            play.say("The last re-roll has gone in the meantime, so the failure stands.")
            return self.test.failed(play)
        play.remember(rerolls=play.game.extra.rerolls | {ship.side: left - 1})
        play.say(f"Commander re-rolls: {left} → {left - 1}.")
        again = play.check(f"{ship.name}: {self.test.title}, re-rolled", self.test.check(play.game))
        return self.test.passed(play) if again.passed else self.test.failed(play)


class SetCommander(Action, tag="bfg.commander"):
    """Give a side its commander's re-rolls and, if it likes, name the flagship."""

    command = Command("bfg commander", "Give a fleet its commander's re-rolls.")
    edit = "muster"

    rerolls: Annotated[int, Option("How many re-rolls the fleet has", most=MAX_REROLLS)]
    flagship: Annotated[str | None, Option("The ship whose loss, or bridge, ends them", Units("own", is_fighting))] = (
        None
    )
    side: Side = None

    def begin(self, play: GothicPlay) -> None:
        flagship = None if self.flagship is None else require_in_play(play.own(self.flagship))
        side = flagship.side if flagship and self.side is None else play.side_named(self.side)
        name = play.game.sides[side]
        if flagship and flagship.side != side:
            raise Refusal(f"{flagship.name} is not a ship of {name}. Choose one that is.", "BFG4")
        if not 0 <= self.rerolls <= MAX_REROLLS:
            raise Refusal(f"Give from 0 to {MAX_REROLLS} re-rolls.", "BFG4")
        play.say(f"Commander re-rolls: {rerolls_left(play.game, side)} → {self.rerolls}.")
        play.remember(rerolls=play.game.extra.rerolls | {side: self.rerolls})
        if flagship:
            _hoist_flag(play, flagship)
        if rerolls_left(play.game, side) != self.rerolls:
            raise Refusal("That fleet's flagship is lost, or its bridge is smashed. Name another flagship.", "BFG4")
        play.headline(f"{plural(self.rerolls, 'commander re-roll')} for {name}")


def _hoist_flag(play: GothicPlay, flagship: Ship) -> None:
    for ship in [ship for ship in play.game.of_side(flagship.side) if ship.flagship]:
        play.change(ship, flagship=False)
    play.change(flagship, flagship=True)
    play.say(f"They are lost if the flagship, {flagship.name}, is lost or has its bridge smashed.")
