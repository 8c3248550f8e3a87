"""Special Actions. What each does to fire, defence and repair is where those are; to a move, in `table/limits.py`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, NamedTuple

from bot.rules.acta.contact import require_enemy, require_in_play, require_ship
from bot.rules.acta.crew import CloseBlastDoors, require_special_action, require_unmoved
from bot.rules.acta.records import Special
from bot.rules.acta.scouts import Scout
from bot.rules.acta.state import ATTACK, MOVEMENT, ActaGame, ActaPlay, Extra, by_sides, note
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.units import Craft, OwnShip
from bot.rules.core import (
    Action,
    Candidate,
    Check,
    Command,
    Draft,
    Modifier,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    fold,
    percent,
)
from bot.rules.core.names import unknown


class Terms(NamedTuple):
    """A Special Action's name, what its check needs if it has one, and what it does."""

    title: str
    need: int | None
    effect: str


SPECIALS: dict[Special, Terms] = {
    "all-power": Terms("All Power to Engines", None, "up to half as far again, with no turns"),
    "all-stop": Terms("All Stop", None, "from nothing to half its Speed, with no turns"),
    "pivot": Terms("All Stop and Pivot", None, "stays put, pivots up to twice its angle, and fires one weapon"),
    "come-about": Terms("Come About", 9, "one more turn unless it is Lumbering, or 45° more on one"),
    "all-hands": Terms("All Hands on Deck", None, "+2 to damage control, on every critical, and fires one weapon"),
    "concentrate": Terms("Concentrate All Firepower", 8, "shoots only that target, and re-rolls most weapons' misses"),
    "intensify": Terms("Intensify Defensive Fire", 8, "doubles Interceptors and Anti-Fighter, and halves its weapons"),
    "run-silent": Terms("Run Silent", 8, "gains Stealth; pass or fail, it goes slowly, straight, and holds fire"),
    "scramble": Terms("Scramble", 7, "launches two flights"),
    "track": Terms("Track That Target", 9, "its boresights reach that target anywhere in their arcs"),
}
Choice = Literal[Special, "blast-doors", "scout"]
_TITLES: dict[Choice, str] = {
    **{key: terms.title for key, terms in SPECIALS.items()},
    "blast-doors": "Close Blast Doors",
    "scout": "Scout",
}
_NAMES = {name: key for key, title in _TITLES.items() for name in (title, key, key.replace("-", " "))}
_TARGETED = {fold(name) for name, key in _NAMES.items() if key in ("concentrate", "track", "scout")}


def special_check(game: ActaGame, ship: Craft, action: Special) -> Check | None:
    """AT4: where whole sides move in turn, the one that moves first tracks without a roll."""
    need, winner = SPECIALS[action].need, game.extra.initiative.winner
    if need is None or (action == "track" and by_sides(game) and winner not in (None, ship.side)):
        return None
    dust = [Modifier(+2, "hidden by dust")] if action == "run-silent" and "cloud" in ship.inside else []
    return Check(1, need, (*ship.crew_modifiers, *dust))


def _actions(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    return (Candidate(title) for title in _TITLES.values())


def _action_named(typed: str) -> Choice:
    """By the book's name, or the short one that the board shows."""
    if known := next((key for name, key in _NAMES.items() if fold(name) == fold(typed)), None):
        return known
    raise unknown(typed, _TITLES.values(), "Special Action")


def _targets(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    if fold(draft.values.get("action") or "") not in _TARGETED:
        yield Candidate(None, label="No target")
    elif ship := draft.subject:
        hostile = (each for each in draft.game.units.values() if each.side != ship.side and each.in_play)
        yield from (Candidate(each.name, unit=each) for each in hostile)


class TakeAction(Action, tag="acta.action"):
    """Take a Special Action. Blast doors and scouting also have commands of their own."""

    command = Command("acta action", "Take a Special Action, before the ship moves.", "Special Action")
    phases, sealable = (MOVEMENT, ATTACK), True

    ship: OwnShip
    action: Annotated[str, Option("Which one, such as Come About", _actions)]
    target: Annotated[str | None, Option("To concentrate on, track or scout: an enemy", _targets, step=True)] = None

    def begin(self, play: ActaPlay) -> Steps:
        ship = require_ship(play.own(self.ship))
        play.require_phase(ship.side, *self.phases)
        require_special_action(play.game, ship)
        action = _action_named(self.action)
        if action != "scout":
            play.require_phase(ship.side, MOVEMENT)
            require_unmoved(play, ship)
        if (self.target is None) == (action in _TARGETED):
            advice = "takes no target. Leave it out." if self.target else "needs a target. Name one."
            raise Refusal(f"{_TITLES[action]} {advice}", "AT21")
        target = require_in_play(play.other(self.target)) if self.target else None
        if action == "blast-doors":
            return CloseBlastDoors(ship=self.ship).start(play)
        if action == "scout":
            aid: Literal["lock", "re-roll"] = "lock" if target and target.stealth else "re-roll"
            return Scout(ship=self.ship, target=self.target or "", aid=aid).start(play)
        if target:
            require_enemy(ship, target)
        _require_use(play.game, ship, action)
        return [Try(ship=ship.id, action=action, target=target.id if target else None)]

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        if not (steps and isinstance(step := steps[0], Try)):
            return Outlook()
        check = special_check(play.game, play[step.ship], step.action)
        return Outlook(f"{f'{percent(check.chance)}: ' if check else ''}{SPECIALS[step.action].effect}")

    def belongs(self, game: ActaGame) -> bool:
        """Nobody is waited for to take one."""
        return False


def _require_use(game: ActaGame, ship: Craft, action: Special) -> None:
    bores = any("boresight" in weapon.arc for weapon in ship.stats.weapons)
    faults = (
        (sits_out(game, ship), "only the runner acts in turn 1"),
        (ship.turn.fire_entry is not None, "it has fired this turn"),
        (action == "pivot" and not ship.halted, "it neither stopped nor stood still last turn"),
        (action == "track" and not bores, "it has no boresight"),
        (action == "scramble" and not ship.stats.carries, "it carries no flights"),
    )
    if why := next((text for applies, text in faults if applies), None):
        raise Refusal(f"{ship.name} cannot take {SPECIALS[action].title}, because {why}.", "AT21")


class Try(Step, tag="acta.try-action"):
    """Roll for a Special Action, if it has a check. It is spent either way."""

    ship: int
    action: Special
    target: int | None = None

    def run(self, play: ActaPlay) -> None:
        ship, (title, _, effect) = play[self.ship], SPECIALS[self.action]
        check = special_check(play.game, ship, self.action)
        passed = check is None or play.check(title, check).passed
        note(play, ship, action=self.action, action_failed=not passed, named=self.target)
        on = "" if self.target is None else f" on {play[self.target].name}"
        play.headline(f"{ship.name}{':' if passed else ' fails at'} {title}{on}", "success" if passed else "failure")
        if passed or self.action == "run-silent":
            play.tell(f"{title}: {effect}.")
