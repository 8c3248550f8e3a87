"""Bracing for impact."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from bot.rules.bfg.expected import about
from bot.rules.bfg.leadership import LeadershipTest, command_check, halt_orders
from bot.rules.bfg.units import GothicGame, GothicPlay, Ship, fighting, is_fighting, require_in_play, squadron_of
from bot.rules.core import (
    Action,
    AnyDraft,
    Ask,
    Candidate,
    Check,
    Choice,
    Command,
    Modifier,
    Option,
    Party,
    Preset,
    Question,
    Refusal,
    Side,
    Steps,
    Units,
    fold,
    listed,
    percent,
)
from bot.rules.core.prompts import leave_standing
from bot.rules.core.standing import ASK

BRACE_TOPIC = "brace"
USUAL_THRESHOLD = 2
ALWAYS, NEVER = Preset(choice="brace", label="Always brace"), Preset(choice="take", label="Always take it")
_WORDS = {"always": ALWAYS, "never": NEVER, "ask": None}


def from_damage(least: float) -> Preset:
    return Preset(choice="brace", label=f"Brace at {least:g}+ damage", threshold=least, otherwise="take")


def brace(play: GothicPlay, ships: Iterable[Ship]) -> None:
    """Brace these ships until the end of their next turn, which may be later in this game turn."""
    game = play.game
    active = game.first if game.active is None else game.active
    for ship in ships:
        has_had_turn = not game.plays_after(ship.side, active) or game.this_turn(ship.ordered)
        play.change(ship, braced_until=game.turn + 1 if has_had_turn else game.turn)


def _in_own_turn(game: GothicGame, ship: Ship, moving: bool) -> bool:
    return moving or game.active == ship.side


class BraceTest(LeadershipTest, tag="bfg.brace-test"):
    """The command check to brace. A ship that is `moving` is in its own turn, whatever the phase."""

    title = "command check to brace"
    moving: bool = False
    modifiers: tuple[Modifier, ...] = ()

    def check(self, game: GothicGame) -> Check:
        return replace(command_check(game, game.units[self.ship], self.modifiers), tag=BRACE_TOPIC)

    def passed(self, play: GothicPlay) -> None:
        if fighting(play, self.ship):
            ships = squadron_of(play.game, play[self.ship])
            brace(play, ships)
            play.headline(f"{ships[0].name} braces for impact", "success")
            play.say(
                f"Braced: {listed(ship.name for ship in ships)}. Each point of damage is saved on 4+. "
                "Guns are halved, and no other order can be given, until the end of its next turn."
            )

    def failed(self, play: GothicPlay) -> None:
        ship = play.change(play[self.ship], brace_failed=(play.game.phase_id, play.context.serial))
        play.headline(f"{ship.name} fails to brace", "failure")
        if _in_own_turn(play.game, ship, self.moving):
            halt_orders(play, ship.side)


class OfferBrace(Question, tag="bfg.offer-brace"):
    """Ask whether a ship braces against `threat`, unless it already has.

    `expected` is the mean hull damage, overkill included, with a point for each critical from any `raids`.
    """

    ship: int
    threat: str
    expected: float | None = None
    moving: bool = False
    raids: bool = False

    def ask(self, play: GothicPlay) -> Ask | None:
        if not fighting(play, self.ship) or (ship := play[self.ship]).braced:
            return None
        who = "Its squadron then has" if len(squadron_of(play.game, ship)) > 1 else "Then"
        chance = percent(command_check(play.game, ship).chance)
        gain = f"{chance} to get 4+ saves. {who} half guns and no orders next turn."
        if _in_own_turn(play.game, ship, self.moving):
            gain += " Failing ends the fleet's orders this turn."
        mean = "" if self.expected is None else f": {about(self.expected, raids=self.raids)}"
        return Ask(
            party=ship.party,
            text=f"{ship.name} ({ship.hits}/{ship.stats.hits} hits) faces {self.threat}{mean}.",
            choices=(
                Choice(key="brace", label="Brace", risk=gain),
                Choice(key="take", label="Take it", risk="No saves, no cost."),
            ),
            cautious="brace",
            topic=BRACE_TOPIC,
            units=(ship.id,),
            subject=ship.id,
            stake=self.expected,
            presets=(from_damage(USUAL_THRESHOLD), ALWAYS, NEVER),
            usual=self.usual(ship) if ship.pose else None,
        )

    def usual(self, ship: Ship) -> str:
        """G5: on a table, nobody is waited for unless they ask to be."""
        return "brace" if (self.expected or 0) >= min(USUAL_THRESHOLD, ship.hits / 2) else "take"

    def answered(self, play: GothicPlay, choice: str) -> Steps:
        if choice != "brace":
            play.headline(f"{play[self.ship].name} does not brace")
        elif not play[self.ship].braced:  # its squadron may have braced while it waited
            return [BraceTest(ship=self.ship, moving=self.moving)]
        return None


def _usual_answers(draft: AnyDraft) -> Iterator[Candidate]:
    yield from (
        Candidate(str(least), f"brace when {least} or more damage is expected", f"At {least}+ damage")
        for least in (2, 1, 3)
    )
    yield from (Candidate("always", "brace whenever hit"), Candidate("never", "take it"), Candidate("ask", "be asked"))


class BraceStanding(Action, tag="bfg.standing"):
    """Say ahead of time when a side, or one ship, tries to brace."""

    command = Command("bfg standing", "Say when to brace, so that nobody waits for you.", "When to brace")

    brace: Annotated[
        str, Option("never, always, ask, or the expected hull damage from which to try", _usual_answers, open=True)
    ]
    ship: Annotated[str | None, Option("One of your ships; all of them by default", Units("own", is_fighting))] = None
    side: Side = None

    def begin(self, play: GothicPlay) -> Steps:
        ship = None if self.ship is None else require_in_play(play.game.find(self.ship))
        party = ship.party if ship else Party(side=play.side_named(self.side))
        if ship and self.side is not None and play.game.find_side(self.side) != ship.side:
            raise Refusal(f"{ship.name} is not on that side. Leave the side option out.", "BFG5")
        asking = Preset(choice=ASK, label="Ask each time") if play.game.table else None
        return leave_standing(play, party, BRACE_TOPIC, self._preset() or asking, ship)

    def _preset(self) -> Preset | None:
        if (word := fold(self.brace)) in _WORDS:
            return _WORDS[word]
        if not (number := re.fullmatch(r"([0-9]{1,2}(?:[.,][0-9]{1,2})?)\+?", word)):
            advice = "Type never, always, ask, or the expected hull damage from which to try, such as 2."
            raise Refusal(f"“{self.brace[:40]}” will not do. {advice}", "BFG5")
        return from_damage(float(number[1].replace(",", ".")))
