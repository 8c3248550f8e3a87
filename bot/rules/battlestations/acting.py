"""What every character's action must satisfy: who, when, where, and only once."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from bot.rules.battlestations.attempts import Attempt, Result
from bot.rules.battlestations.checks import Trial
from bot.rules.battlestations.places import fighter_of, is_exposed, occupants, outermost, position, ship_around
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Fighter, P, Piece, Ship, Use, every, get, has_acted
from bot.rules.core import (
    SETUP,
    Action,
    Option,
    Outlook,
    Reason,
    Refusal,
    Step,
    Steps,
    Units,
    bonus,
    listed,
    signed,
    stated,
)
from bot.rules.core.names import unknown

PHASES = ("1", "2", "3", "4", "5", "6")
NEXT_PHASE = "Finish the phase with /battle next."
WHERE = {"bay": "in a bay", "cargo": "in cargo", "flying": "in flight", "docked": "docked", "destroyed": "destroyed"}


class CrewAction(Action):
    """A character's one action of the phase."""

    title: ClassVar[str]
    usefulness: ClassVar[float] = 1  # how much a success is usually wanted, to put the panel in order
    phases = PHASES

    crew: Annotated[
        str, Option("Who does it", Units("own", lambda unit: unit.kind == "crew" and unit.status == "active"))
    ]

    def begin(self, play: BayPlay) -> Steps:
        crew = find(play.game, self.crew, Crew)
        play.command(play.involve(crew))
        require_round(play, crew.side)
        _require_able(play.game, crew)
        if fighter := fighter_of(play.game, crew):
            involve_fighter(play, fighter)
            if self.is_exclusive(play, fighter):
                self._claim(play, fighter)
        return self.act(play, spend_action(play, crew))

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        raise NotImplementedError

    def is_exclusive(self, play: BayPlay, fighter: Fighter) -> bool:
        """Whether only one of the two in this fighter can do it in a phase."""
        return True

    def outlook(self, play: BayPlay, steps: Sequence[Step]) -> Outlook:
        trial = next((step.trial for step in steps if isinstance(step, Attempt)), None)
        text, chance, _ = Outlook.of(trial.chance) if trial else Outlook("no roll", 1)
        return Outlook(text, chance * self.usefulness)

    def _claim(self, play: BayPlay, fighter: Fighter) -> None:
        if use := used_this_phase(play.game, fighter, self.tag):
            message = f"{self.title} has been tried in {fighter.name} this phase. Choose a different action."
            raise Refusal(message, "F37", entry=use.entry)
        mark(play, fighter, self.tag)


class CheckedAction(CrewAction):
    """An action with a roll, which the table may modify."""

    modifier: Annotated[int, bonus("A bonus or penalty from the table, such as an assist")] = 0
    reason: Reason = None

    def modified(self, trial: Trial) -> Trial:
        return trial.plus(*stated(self.modifier, self.reason))

    def attempt(self, trial: Trial, then: Result, advice: str = "Choose another action, or someone better.") -> Steps:
        """Roll for it, unless no dice could pass."""
        if not (trial := self.modified(trial)).chance:
            check = trial.check
            basis = f" ({check.basis})" if check.basis else ""
            best = f"double 6 {signed(check.bonus)} makes only {12 + check.bonus}"
            raise Refusal(f"{trial.label} cannot pass: it needs {check.need}{basis}, and {best}. {advice}", "F44")
        return [Attempt(trial=trial, then=then)]


def find(game: BayGame, typed: str, kind: type[P]) -> P:
    """The unit of that kind with that name, or a refusal that lists the candidates."""
    if isinstance(unit := game.named(typed), kind):
        return unit
    raise unknown(typed, (other.name for other in every(game, kind)), kind.noun)


def involve_fighter(play: BayPlay, fighter: Fighter) -> Fighter:
    """Bring a fighter into this action, with all who are in it."""
    play.involve(fighter)
    for crew in occupants(play.game, fighter):
        play.involve(crew)
    return fighter


def involve_all(play: BayPlay, units: Iterable[Piece]) -> None:
    for unit in units:
        if isinstance(unit, Fighter):
            involve_fighter(play, unit)
        else:
            play.involve(unit)


def require_round(play: BayPlay, side: int | None) -> None:
    if play.game.strict and play.game.phase == SETUP:
        due = listed(map(play.game.name_of, play.system.waiting(play.game)))
        raise Refusal(f"That is done in phases 1 to 6. It is still setup, waiting for {due}. {NEXT_PHASE}", "T2")
    play.require_phase(side, *PHASES)


def require_present(game: BayGame, unit: Piece) -> None:
    """Refuse a starship that has left the battle, or anything that went with it."""
    if isinstance(ship := outermost(game, unit), Ship) and ship.status != "active":
        fate = "is destroyed" if ship.status == "destroyed" else "has warped away"
        raise Refusal(f"{ship.name} {fate}. If that is wrong, change its status with /unit set.", "F41")


def require_status(fighter: Fighter, *statuses: str, advice: str, rule: str) -> None:
    if fighter.status not in statuses:
        raise Refusal(f"{fighter.name} is {WHERE[fighter.status]}. {advice}", rule)


def require_exposed(play: BayPlay, fighter: Fighter, rule: str) -> None:
    if fighter.status == "docked":
        play.setting("docked_targets")
    if not is_exposed(play.game, fighter):
        raise Refusal(f"{fighter.name} is {WHERE[fighter.status]}, out of reach. Choose another target.", rule)
    require_present(play.game, fighter)


def require_same_hex(game: BayGame, fighter: Fighter, other: Piece, rule: str) -> None:
    if (there := position(game, other)) != fighter.at:
        where = f"{fighter.name} is at {fighter.at} and {other.name} at {there}"
        raise Refusal(f"{where}. Get into the same hex with /fighter fly or /fighter move.", rule)


def require_enemy(crew: Crew, target: Piece) -> None:
    if target.side == crew.side:
        raise Refusal(f"{target.name} is on {crew.name}'s own side. Choose an enemy.", "BS5")


def at_controls(game: BayGame, crew: Crew) -> Fighter:
    """The fighter that a character is in, and may work."""
    if (fighter := fighter_of(game, crew)) is None:
        raise Refusal(f"{crew.name} is not in a fighter. Get into one with /fighter board.", "F8")
    if fighter.side != crew.side:
        raise Refusal(f"{crew.name} is a captive in {fighter.name}, and can only disembark once it is down.", "BS5")
    return fighter


def in_flight(game: BayGame, crew: Crew) -> Fighter:
    """The flying fighter that a character is working."""
    fighter = at_controls(game, crew)
    require_flying(fighter)
    return fighter


def require_flying(fighter: Fighter) -> None:
    advice = {
        "bay": "Take off with /fighter launch.",
        "cargo": "Bring it to a bay with /fighter stow.",
        "docked": "Cast off with /fighter undock.",
    }
    require_status(fighter, "flying", advice=advice.get(fighter.status, "Choose another fighter."), rule="BS4")


def inside_ship(game: BayGame, crew: Crew) -> Ship:
    if (ship := ship_around(game, crew)) is None:
        raise Refusal(f"That is done inside a starship, and {crew.name} is not in one. Land, or disembark.", "F39")
    return ship


def used_this_phase(game: BayGame, fighter: Fighter, what: str) -> Use | None:
    use = fighter.used.get(what)
    return use if use and use.is_this_phase(game) else None


def mark(play: BayPlay, fighter: Fighter, what: str) -> None:
    """Note that something allowed once a phase has been done in this fighter."""
    used = get(play.game, fighter.id, Fighter).used
    still = {name: use for name, use in used.items() if use.is_this_phase(play.game)}
    play.change(fighter, used=still | {what: _now(play)})


def spend_action(play: BayPlay, crew: Crew) -> Crew:
    return play.change(crew, acted=_now(play))


def _now(play: BayPlay) -> Use:
    return Use(when=play.game.phase_id, entry=play.context.serial, phase=play.game.phase)


def _require_able(game: BayGame, crew: Crew) -> None:
    if crew.status != "active":
        raise Refusal(f"{crew.name} is {crew.status}. Record any healing with /unit set.", "F46")
    require_present(game, crew)
    if crew.acted and has_acted(game, crew):
        raise Refusal(f"{crew.name} has had this phase's one action. {NEXT_PHASE}", "BS2", entry=crew.acted.entry)
