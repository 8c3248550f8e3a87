"""The odds of a fighter's checks, and of a dogfight."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import CheckedAction, at_controls, find
from bot.rules.battlestations.attempts import DODGE, SPEND, Attempt, Result, StoredResult
from bot.rules.battlestations.bay import Launch, Patch, Repair, RepairBay, Stow
from bot.rules.battlestations.checks import Trial
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue
from bot.rules.battlestations.dogfight import Dogfight, Engage
from bot.rules.battlestations.fields import level
from bot.rules.battlestations.flight import FighterMove
from bot.rules.battlestations.gunnery import Attack, Incoming
from bot.rules.battlestations.places import fighter_of, pilots
from bot.rules.battlestations.units import MOST_SKILL, Bay, BayPlay, Crew, Fighter, Piece, Profession, Ship, get
from bot.rules.core import Command, Hex, Option, Party, Refusal, Steps, Units, bonus, signed, stated
from bot.rules.core.odds import Ending, Query, Reading, Study
from bot.rules.core.options import steps_of

Deed = Literal[
    "launch", "move", "attack", "dodge", "land", "dock", "rescue", "assault", "patch", "repair", "repair-bay", "stow"
]
_ACTIONS: dict[Deed, type[CheckedAction]] = {
    "launch": Launch,
    "move": FighterMove,
    "attack": Attack,
    "land": Land,
    "dock": Dock,
    "rescue": Rescue,
    "assault": Assault,
    "patch": Patch,
    "repair": Repair,
    "repair-bay": RepairBay,
    "stow": Stow,
}
_IN_THE_BAY = ("repair", "repair-bay", "stow")
PASSES, FAILS, DODGED = "It passes", "It fails", "It passes, but is dodged"
OWN_DAMAGED, OWN_LOST = "Own fighter takes a level", "Own fighter is destroyed"
TARGET_DAMAGED, TARGET_LOST, DRAW = "Target takes a level", "Target is destroyed", "A draw"
_PASSED = "Passed"
_LUCK = "Everyone spends whatever Luck could still help."


def _is_in_sight(unit: Piece) -> bool:
    return unit.aboard is None if isinstance(unit, Crew) else unit.kind != "mine"


def _aim_of(deed: Deed) -> str | None:
    """The field with which a deed's action names a second unit."""
    steps = steps_of(_ACTIONS[deed])[1:] if deed in _ACTIONS else ()
    return next((step.field for step in steps if isinstance(step.candidates, Units)), None)


class Flier(Query):
    """A character of the battle or, with no `crew`, one who is made up from the other fields."""

    crew: Annotated[
        str | None,
        Option(
            "A character of this battle; leave it out to make one up", Units("any", lambda unit: unit.kind == "crew")
        ),
    ] = None
    target: Annotated[
        str | None, Option("The starship, fighter or spacewalker that it is tried on", Units("any", _is_in_sight))
    ] = None
    skill: Annotated[int | None, Option("The skill that is used, instead of their own", most=MOST_SKILL)] = None
    luck: Annotated[int | None, level("Luck that they will spend, instead of all they have")] = None
    profession: Annotated[Profession | None, Option("Instead of their own")] = None
    modifier: Annotated[int, bonus("A modifier from the table")] = 0

    def _character(self, play: BayPlay, where: Ship | Fighter | None = None) -> Crew:
        crew = _seated(play, "Crew", where) if where else find(play.game, self.crew or "", Crew)
        skills = dict.fromkeys(("piloting", "combat", "engineering"), self.skill)
        given = {**skills, "luck": self.luck, "profession": self.profession}
        return play.change(crew, **{field: value for field, value in given.items() if value is not None})

    def _require_made_up(self) -> None:
        if self.target is not None:
            raise Refusal("Name the crew as well, or leave the target out to have both made up.")

    def _aim(self, play: BayPlay) -> Piece:
        if self.target is None:
            raise Refusal("That needs something to aim at. Name it with the target option.")
        return play.game.find(self.target)


class FighterOdds(Flier):
    """One check. `speed`, `distance` and `shields` describe a made-up starship; `success` is a shot's, to dodge."""

    command = Command("fighter", "Battlestations: the odds of a fighter's check.")

    check: Annotated[Deed, Option("What is tried")]
    path: Annotated[str, Option("For a move, such as 2NE N")] = "N"
    speed: Annotated[int, level("A made-up starship's speed")] = 0
    distance: Annotated[int, level("Hexes to a made-up starship, for an attack")] = 0
    shields: Annotated[int, level("A made-up starship's Shields")] = 0
    success: Annotated[int, level("For a dodge: how far the shot passed by")] = 0

    def study(self, play: BayPlay) -> Study:
        crew, aim = self._made_up(play) if self.crew is None else self._named(play)
        fighter = fighter_of(play.game, crew)
        trial, steps = self._dodge(play, crew) if self.check == "dodge" else self._attempt(play, crew, aim)
        crew = get(play.game, trial.roller, Crew)

        def read(ending: Ending) -> Reading:
            after = ending.game.units[aim.id] if aim else None
            hull = after.hull_damage - aim.hull_damage if isinstance(aim, Ship) and after else 0
            return Reading(self._outcome(ending, fighter, aim), (hull,))

        return Study(
            title=trial.label,
            steps=steps,
            outcomes=(PASSES, TARGET_DAMAGED, TARGET_LOST, DODGED, FAILS, OWN_DAMAGED, OWN_LOST),
            read=read,
            measures=("Hull damage done",),
            checks=dict(_chances(trial, crew.luck)),
            lists=(),
            assumptions=[_sum(trial), _LUCK, *(["The target dodges if it can."] if self._evadable(aim) else [])],
            answers=_answer,
        )

    def _evadable(self, aim: Piece | None) -> bool:
        return self.check in ("dock", "rescue") or (self.check == "attack" and isinstance(aim, Fighter))

    def _outcome(self, ending: Ending, fighter: Fighter | None, aim: Piece | None) -> str:
        passed, units = _PASSED in ending.events, ending.game.units
        if harm := _harm(ending, fighter, OWN_DAMAGED, OWN_LOST) if self.check != "assault" or not passed else None:
            return harm
        if not passed:
            return PASSES if self.check == "dodge" else FAILS
        if self.check == "attack" and isinstance(aim, Fighter):
            return _harm(ending, aim, TARGET_DAMAGED, TARGET_LOST) or DODGED
        if fighter and aim and self.check in ("dock", "rescue"):
            after = units[fighter.id]
            return PASSES if after.ship == aim.id or aim.id in after.seats else DODGED
        return PASSES

    def _attempt(self, play: BayPlay, crew: Crew, aim: Piece | None) -> tuple[Trial, Steps]:
        kind = _ACTIONS[self.check]
        options = ({"path": self.path} if kind is FighterMove else {}) | (
            {field: aim.name} if aim and (field := _aim_of(self.check)) else {}
        )
        match list(kind.model_validate({"crew": crew.name, "modifier": self.modifier, **options}).begin(play) or ()):
            case [Attempt() as attempt]:
                return attempt.trial, [attempt.but(then=_Noted(then=attempt.then))]
        raise Refusal("That needs no roll, so it has no odds. Go ahead with /fighter.")

    def _dodge(self, play: BayPlay, crew: Crew) -> tuple[Trial, Steps]:
        fighter = at_controls(play.game, crew)
        trial = checks.dodge_incoming(play.game, next(iter(pilots(play.game, fighter)), crew), self.success)
        shot = Incoming(craft=fighter.name, weapon="cannon", success=self.success, modifier=self.modifier)
        return trial.plus(*stated(self.modifier, None)), shot.begin(play)

    def _named(self, play: BayPlay) -> tuple[Crew, Piece | None]:
        return self._character(play), self._aim(play) if _aim_of(self.check) else None

    def _made_up(self, play: BayPlay) -> tuple[Crew, Piece | None]:
        self._require_made_up()
        play.update(units={})
        side, at = int(self.check in ("attack", "assault")), Hex(self.distance if self.check == "attack" else 0, 0)
        ship = Ship(id=play.new_id(), name="Starship", side=side, at=at, speed=self.speed, guns=2, shields=self.shields)
        fighter = _fighter(play, "Fighter", 0).but(damage=int(self.check in ("patch", "repair")))
        if self.check in ("launch", *_IN_THE_BAY):
            bay = Bay(state="broken" if self.check == "repair-bay" else "whole", holds=fighter.id)
            ship, fighter = ship.but(bays=(bay,)), fighter.but(status="bay", ship=ship.id)
        play.put(ship)
        play.put(fighter)
        crew = self._character(play, ship if self.check in _IN_THE_BAY else fighter)
        if self.check == "rescue":
            return crew, play.put(Crew(id=play.new_id(), name="Spacewalker", side=0, at=fighter.at))
        aim = fighter if self.check in _IN_THE_BAY else ship
        return crew, aim if _aim_of(self.check) else None


class DogfightOdds(Flier):
    """One dogfight. A made-up enemy has Piloting `enemy_skill`."""

    command = Command("dogfight battlestations", "Battlestations: the odds of a dogfight.")

    target: Annotated[str | None, Option("The enemy fighter", Units("enemy", lambda unit: unit.status == "flying"))] = (
        None
    )
    enemy_skill: Annotated[int, Option("A made-up enemy's Piloting", most=MOST_SKILL)] = 0

    def study(self, play: BayPlay) -> Study:
        crew, target = self._made_up(play) if self.crew is None else (self._character(play), self._aim(play))
        fighter = at_controls(play.game, crew)
        if isinstance(target, Fighter):  # the odds are wanted before closing in
            target = play.change(target, at=fighter.at)
        steps = list(Dogfight(crew=crew.name, target=target.name, modifier=self.modifier).begin(play) or ())
        duels = [step.duel for step in steps if isinstance(step, Engage)]

        def read(ending: Ending) -> Reading:
            won = _harm(ending, target, TARGET_DAMAGED, TARGET_LOST)
            return Reading(won or _harm(ending, fighter, OWN_DAMAGED, OWN_LOST) or DRAW)

        labels = ("To win, without Luck", "To tie", "To lose")
        return Study(
            title=f"{fighter.name} dogfights {target.name}",
            steps=steps,
            outcomes=(TARGET_DAMAGED, TARGET_LOST, DRAW, OWN_DAMAGED, OWN_LOST),
            read=read,
            checks=dict(zip(labels, duels[0].odds(play.game), strict=True)) if duels else {},
            lists=(),
            assumptions=[*(_sum(trial) for duel in duels for trial in duel.trials), "They are in one hex.", _LUCK],
            answers=_answer,
        )

    def _made_up(self, play: BayPlay) -> tuple[Crew, Piece]:
        self._require_made_up()
        play.update(units={})
        enemy = _fighter(play, "Bandit", 1)
        play.change(_seated(play, "Enemy pilot", enemy), piloting=self.enemy_skill)
        return self._character(play, _fighter(play, "Fighter", 0)), play[enemy.id]


class _Noted(Result):
    """Marks a pass, and goes on to the real result. It is never stored."""

    then: StoredResult

    def run(self, play: BayPlay) -> Steps:
        if self.success is not None:
            play.events.add(_PASSED)
        return [self.then.but(success=self.success)]


def _answer(party: Party, topic: str) -> str:
    return SPEND if topic == "luck" else DODGE


def _fighter(play: BayPlay, name: str, side: int) -> Fighter:
    return play.put(Fighter(id=play.new_id(), name=name, side=side, at=Hex()))


def _seated(play: BayPlay, name: str, where: Ship | Fighter) -> Crew:
    crew = play.put(Crew(id=play.new_id(), name=name, side=where.side, at=where.at, aboard=where.id))
    if isinstance(where, Fighter):
        play.change(where, seats=(crew.id,))
    return crew


def _harm(ending: Ending, fighter: Piece | None, damaged: str, lost: str) -> str | None:
    if not isinstance(fighter, Fighter):
        return None
    after = ending.game.units[fighter.id]
    return lost if after.status == "destroyed" else damaged if after.damage > fighter.damage else None


def _chances(trial: Trial, luck: int) -> Iterator[tuple[str, Fraction]]:
    yield f"{trial.check.on_dice}+ on 2D6", trial.check.chance
    if trial.free_reroll:
        yield "With the profession's re-roll", trial.chance
    if luck:
        yield f"With up to {luck} Luck", trial.chance_with(luck)


def _sum(trial: Trial) -> str:
    modifiers = "".join(f" {signed(amount)} ({reason})" for amount, reason in trial.modifiers)
    against = f" against {trial.need}{f' ({trial.basis})' if trial.basis else ''}" if trial.need else ""
    return f"{trial.label}: 2D6{modifiers}{against}."
