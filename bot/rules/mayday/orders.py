"""The commander's orders: stances, jumping away and surrender."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, get_args

from bot.rules.core import (
    SETUP,
    Action,
    Candidate,
    Command,
    Draft,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    listed,
    pick,
    stated,
)
from bot.rules.mayday.condition import screened, take_off_map
from bot.rules.mayday.groups import STANCE, Group, group_of, held_to_stance, may_screen, stance_turn, title
from bot.rules.mayday.space import jump_barrier, span, where
from bot.rules.mayday.tasks import astrogation_task, attempt
from bot.rules.mayday.units import (
    Ease,
    Extra,
    MaydayGame,
    MaydayPlay,
    OwnGroup,
    Piece,
    Ship,
    Stance,
    as_ship,
    flying,
    own_ship,
    own_ships,
    record,
    require_friend,
    require_on_map,
    ship_by_id,
)

STANCES: dict[str, Stance | None] = {**{stance: stance for stance in get_args(Stance)}, "none": None}
EFFECTS: dict[Stance | None, str] = {
    "aggressive": "Its beams roll one die fewer.",
    "evading": "Beams aimed at it roll one die more.",
    "screening": "Beams aimed at the screened ship roll one die more, and that ship may jump.",
    "fleeing": "It may jump, but beams aimed at it roll one die fewer.",
    None: "It has no modifiers.",
}


def stance_objection(group: Group, stance: Stance | None) -> Refusal | None:
    for ship in group:
        if stance == "screening" and not ship.design.escort:
            return Refusal(f"Only escorts can screen, and {ship.name} is not one. Choose another stance.", "M26")
        if stance in {"evading", "screening"} and not ship.g:
            return Refusal(f"{ship.name} needs a working drive for {stance}. Choose another stance.", "M22")
    return None


def wards(game: MaydayGame, escort: Ship) -> list[Ship]:
    """The ships that this escort could screen, prizes first."""
    near = (ship for ship in flying(game, escort.side) if ship.at == escort.at)
    return sorted((s for s in near if may_screen(escort, s)), key=lambda ship: not ship.prize)


def _ward(game: MaydayGame, escort: Ship, named: Piece | None) -> Ship:
    choices = wards(game, escort)
    if named is None and len(choices) == 1:
        return choices[0]
    if named is not None and (ward := require_friend(escort, named)) in choices:
        return ward
    advice = f"Give the screen option: {listed((s.name for s in choices[:8]), 'or')}." if choices else "There is none."
    raise Refusal(
        f"{escort.name} can screen a friend at {where(game, escort.at)} that is not screening it. {advice}",
        "M26",
    )


def order_stance(play: MaydayPlay, ship: Ship, stance: Stance | None, screen: Piece | None = None) -> None:
    """Set the stance of a ship's whole group. Escorts that already screen a ship keep to it, unless named."""
    group = group_of(play.game, ship)
    if refusal := stance_objection(group, stance):
        raise refusal
    ward = _ward(play.game, ship, screen) if stance == "screening" else None
    for each in group:
        if each.stance != stance:
            play.change(each, stance=stance, stance_turn=stance_turn(play.game), screens=None)
        if ward and may_screen(each, ward) and (each.id == ship.id or each.screens is None):
            play.change(each, screens=ward.id)


def _wards(draft: Draft[Piece, Extra]) -> Iterable[Candidate]:
    if draft.values.get("stance") != "screening" or not isinstance(draft.subject, Ship):
        return [Candidate(None)]
    return (Candidate(ward.name, unit=ward) for ward in wards(draft.game, draft.subject))


class OrderStance(Action, tag="mayday.stance"):
    """Give a group its stance, which lasts until it is changed."""

    command = Command("mayday stance", "Order a group's stance, which lasts until you change it")
    phases = (SETUP, "orders")

    group: OwnGroup
    stance: Annotated[
        str,
        Option(
            "aggressive hits more; evading is hit less; screening shields a ship; fleeing may jump",
            choices=tuple(STANCES),
        ),
    ]
    screen: Annotated[str | None, Option("The ship to screen, in the same band or hex", _wards, step=True)] = None

    def begin(self, play: MaydayPlay) -> None:
        ship = own_ship(play, self.group, *self.phases)
        if refusal := held_to_stance(play.game, group_of(play.game, ship)):
            raise refusal
        stance = pick(self.stance, STANCES, "stance")
        if self.screen is not None and stance != "screening":
            raise Refusal("The screen option goes only with the screening stance. Leave it out.", "M26")
        order_stance(play, ship, stance, None if self.screen is None else play.other(self.screen))
        ward, name = ship_by_id(play.game, ship.id).screens, title(group_of(play.game, ship))
        if ward is not None:
            play.headline(f"{ship.name} screens {play[ward].name}")
        else:
            play.headline(f"{name} is {stance}" if stance else f"{name} takes no stance")
        play.say(EFFECTS[stance])
        if stance == "fleeing" and _must_wait(play.game, ship_by_id(play.game, ship.id)):
            play.setting("jump_after_fleeing")
            play.say("In this battle, the jump must wait until next turn.")

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        changes = Outlook(EFFECTS[pick(self.stance, STANCES, "stance")], 0.01, rests_on=("stance",))
        return changes if play.touched else changes._replace(text=f"As now. {changes.text}", worth=0)


def _must_wait(game: MaydayGame, fleeing: Ship) -> bool:
    return fleeing.stance_turn >= game.turn and game.settings["jump_after_fleeing"] == "next-turn"


def jump_objection(game: MaydayGame, ship: Ship, screens: Collection[int | None]) -> Refusal | None:
    if not ship.can_jump:
        why = "has had its jump drive disabled" if ship.design.jumps else "has no jump drive"
        return Refusal(f"{ship.name} {why}. It can fight on, run or surrender.", "M49")
    if tried := game.this_turn(ship.jump_try):
        return Refusal(f"{ship.name} has tried to jump this turn. Try again next turn.", "M49", entry=tried.entry)
    if ship.id not in screens:
        if ship.stance != "fleeing":
            return Refusal(f"{ship.name} must be fleeing or screened to jump. Use /mayday stance first.", "M49")
        if _must_wait(game, ship):
            return Refusal(f"{ship.name} has only begun to flee. In this battle it can jump from next turn.", "M50")
    if body := jump_barrier(game, ship.at):
        return Refusal(
            f"No ship can jump within {span(game, body.jump_limit or 0)} of {body.name}, "
            f"and {ship.name} is {body.at.distance(ship.at)} from it. Get further away.",
            "M52",
        )
    return None


class Jump(Action, tag="mayday.jump"):
    """Try to jump out of the battle."""

    command = Command("mayday jump", "Roll Astrogation to jump away, if fleeing or screened", odds="jump")
    phases = ("orders",)

    ship: Annotated[str, Option("The ship that jumps", own_ships())]
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: MaydayPlay) -> Steps:
        ship = own_ship(play, self.ship, *self.phases)
        if refusal := jump_objection(play.game, ship, screened(play.game)):
            raise refusal
        return [RollJump(ship=ship.id, modifier=self.modifier, reason=self.reason)]

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        ship = as_ship(play.game.find(self.ship))
        return Outlook.of(astrogation_task(play.game.settings, ship, stated(self.modifier, self.reason)).check.chance)


class RollJump(Step, tag="mayday.roll-jump"):
    """The Astrogation task."""

    ship: int
    modifier: int = 0
    reason: str | None = None

    def run(self, play: MaydayPlay) -> None:
        ship = ship_by_id(play.game, self.ship)
        if ship.stance == "fleeing" and ship.stance_turn >= play.game.turn and ship.id not in screened(play.game):
            play.setting("jump_after_fleeing")
        task = astrogation_task(play.game.settings, ship, stated(self.modifier, self.reason))
        passed = attempt(play, task, "away", "no jump")
        play.change(ship, jump_try=record(play, passed))
        _hold_stances(play, ship)
        if passed:
            take_off_map(play, ship, "jumped")
            play.headline(f"{ship.name} jumps away", "success")
        else:
            play.headline(f"{ship.name} fails to jump", "failure")
            play.say("It can try again next turn.")


def _hold_stances(play: MaydayPlay, jumper: Ship) -> None:
    """A group has one stance a turn. The jumper's group has now had the good of its own, and so have its escorts'."""
    escorts = [ship for ship in flying(play.game, jumper.side) if ship.screens == jumper.id]
    for ship in (member for each in (jumper, *escorts) for member in group_of(play.game, each)):
        play.spend(ship, STANCE)


class Surrender(Action, tag="mayday.surrender"):
    """Give up one ship, at any time."""

    command = Command("mayday surrender", "Give up one ship, at any time")

    ship: Annotated[str, Option("The ship that surrenders", own_ships())]

    def begin(self, play: MaydayPlay) -> None:
        ship = as_ship(play.own(self.ship))
        require_on_map(ship)
        take_off_map(play, ship, "surrendered")
        play.headline(f"{ship.name} surrenders", tells=[ship])
        play.say("It takes no further part, and cannot be fired on.")

    def outlook(self, play: MaydayPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook(worth=-1)
