"""Queued actions: a character's orders for the rest of the round, so that nobody is waited for six times over."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, get_args

from bot.rules.battlestations.acting import (
    PHASES,
    CheckedAction,
    CrewAction,
    at_controls,
    find,
    require_round,
    spend_action,
    used_this_phase,
)
from bot.rules.battlestations.aims import BayDraft
from bot.rules.battlestations.attempts import Attempt, Result, StoredResult
from bot.rules.battlestations.bay import Board, Disembark, Launch, Patch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue, Undock
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FREE_HEX, FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.places import fighter_of
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Piece, Queued, Repeat, every, get, has_acted
from bot.rules.core import (
    Action,
    Candidate,
    Command,
    Option,
    Outlook,
    Refusal,
    Step,
    Steps,
    Units,
    percent,
    spelt,
    tidy,
)
from bot.rules.core.engine import begin_queued
from bot.rules.core.hexes import DIRECTIONS, parse_path
from bot.rules.core.legal import candidates
from bot.rules.core.options import options_of, steps_of
from bot.rules.core.phases import stop_passing

FLY, WAIT, CLEAR = "fly", "wait", "clear"
_KINDS: Mapping[str, type[CrewAction]] = {
    kind.tag.partition(".")[2]: kind
    for kind in (
        Attack,
        Dogfight,
        Launch,
        FighterMove,
        Board,
        Rescue,
        Patch,
        Repair,
        RepairBay,
        Land,
        Dock,
        Undock,
        Assault,
        Stow,
        Disembark,
    )
}
_HOSTILE, _FRIENDLY = ("attack", "dogfight", "assault"), ("board", "repair", "stow", "land")


def _aim_of(verb: str) -> Option | None:
    """The option that a queued action's target fills in."""
    return next(iter(steps_of(Fly if verb == FLY else _KINDS[verb])[1:]), None) if verb in (FLY, *_KINDS) else None


def _may_aim_at(crew: Piece, verb: str, unit: Piece) -> bool:
    source = aim.candidates if (aim := _aim_of(verb)) else None
    wrong_side = verb in (_HOSTILE if unit.side == crew.side else _FRIENDLY)
    return (
        isinstance(source, Units)
        and bool(source.fit(unit))
        and not wrong_side
        and unit.status != "destroyed"
        and unit.id != crew.id
    )


def _verbs(draft: BayDraft) -> Iterator[Candidate]:
    yield Candidate(FLY, "the fighter's free hex, besides that phase's action", "Free hex")
    yield from (
        Candidate(verb, kind.command.about, kind.command.title) for verb, kind in _KINDS.items() if kind.command
    )
    yield from (Candidate(WAIT, "let one phase go by", "Wait"), Candidate(CLEAR, "empty the queue", "Clear"))


def _targets(draft: BayDraft) -> Iterable[Candidate]:
    verb = draft.values.get("action", "")
    if draft.subject is None or (aim := _aim_of(verb)) is None:
        return [Candidate(None)]
    if not isinstance(aim.candidates, Units):
        return (Candidate(each.value) for each in candidates(draft, aim))  # where it will lead is not yet known
    return (
        Candidate(unit.name, unit=unit) for unit in draft.game.units.values() if _may_aim_at(draft.subject, verb, unit)
    )


def _repeats(draft: BayDraft) -> Iterator[Candidate]:
    notes = "one phase's action", "again each phase, until the check is passed", "for the rest of the round"
    return (
        Candidate(each, note, each.replace("-", " ").capitalize())
        for each, note in zip(get_args(Repeat), notes, strict=True)
    )


class Enqueue(Action, tag="battlestations.queue"):
    """Add to a character's queue. If that puts it first, and they can act, it is done at once."""

    command = Command("fighter queue", "Queue a character's actions for the rest of the round, one a phase.")
    phases = PHASES

    crew: Annotated[str, options_of(CrewAction)["crew"]]
    action: Annotated[
        str, Option("What they do next; clear empties the queue", _verbs, choices=(FLY, *_KINDS, WAIT, CLEAR))
    ]
    target: Annotated[str | None, Option("A unit, or the direction or path to fly", _targets, step=True, open=True)] = (
        None
    )
    repeat: Annotated[Repeat, Option("until-passed tries a failed check again each phase", _repeats, step=True)] = (
        "once"
    )

    def begin(self, play: BayPlay) -> Steps:
        play.command(crew := play.involve(find(play.game, self.crew, Crew)))
        require_round(play, crew.side)
        if self.action == CLEAR:
            return self._clear(play, crew)
        _require_room(play.game, crew, self.action)
        queued = Queued(verb=self.action, target=self._target(play.game, crew), repeat=self._repeat())
        if queued.target and (aim := _aim_of(self.action)) and isinstance(aim.candidates, Units):
            queued = queued.but(unit=play.game.find(queued.target).id)
        crew = play.change(crew, queue=(*crew.queue, queued))
        play.headline(f"{crew.name} will {queued}")
        play.tell(f"Queued for {crew.name}: {', '.join(map(str, crew.queue))}.")
        if crew.queue[1:] or _must_wait(play.game, crew):
            return None
        return _begin_next(play, crew)

    def outlook(self, play: BayPlay, steps: Sequence[Step]) -> Outlook:
        trial = next((step.trial for step in steps if isinstance(step, Attempt)), None)
        return Outlook(f"starts now, at {percent(trial.chance)}" if trial else "", -1, rests_on=("action",))

    def belongs(self, game: BayGame) -> bool:
        return False

    def _clear(self, play: BayPlay, crew: Crew) -> Steps:
        if not crew.queue:
            raise Refusal(f"{crew.name} has nothing queued. Choose an action to queue.", "BS9")
        if self.target is not None or self.repeat != "once":
            raise Refusal("Clearing a queue takes no target, and is done once. Leave those options out.", "BS9")
        play.change(crew, queue=())
        play.headline(f"{crew.name} has nothing queued now")
        return None

    def _target(self, game: BayGame, crew: Crew) -> str | None:
        if ((aim := _aim_of(self.action)) is None) != (self.target is None):
            advice = f"needs the target option: {aim.about.lower()}" if aim else "takes no target. Leave it out"
            raise Refusal(f"To {self.action} {advice}.", "BS9")
        if aim is None or self.target is None:
            return None
        if self.action == FLY:
            return spelt(self.target, DIRECTIONS, "direction")
        if not isinstance(aim.candidates, Units):
            if not parse_path(self.target):
                raise Refusal("That path goes nowhere. Give at least one hex, such as N or 2NE.", "F3")
            return tidy(self.target).upper()
        if not _may_aim_at(crew, self.action, unit := game.find(self.target)):
            raise Refusal(f"{crew.name} could never {self.action} {unit.name}. Choose from the list.", "BS9")
        return unit.name

    def _repeat(self) -> Repeat:
        kind = _KINDS.get(self.action)
        if self.repeat == "until-passed" and not (kind and issubclass(kind, CheckedAction) and kind is not Dogfight):
            raise Refusal(f"To {self.action} is no check that can be passed. Choose once or every-phase.", "BS9")
        if self.repeat != "once" and kind is Launch:
            raise Refusal("A fighter has one try at a launch in each round. Choose once.", "BS9")
        return self.repeat


class RunQueue(Step, tag="battlestations.run-queue"):
    """Do what a character has queued, as far as this phase allows. What is now illegal stops it."""

    crew: int

    def run(self, play: BayPlay) -> Steps:
        crew = play.game.units.get(self.crew)
        if not isinstance(crew, Crew) or not crew.queue or _must_wait(play.game, crew):
            return None
        play.involved.clear()  # a prompt holds only the units of its own action
        try:
            return [*_begin_next(play, crew), _Recount(), self]
        except Refusal as refusal:
            play.change(crew, queue=())
            stop_passing(play, crew.party)
            play.tell(f"{crew.name} cannot {crew.queue[0]}, so the queue stops. {refusal.message}")
            return None


class _Recount(Step, tag="battlestations.recount"):
    """One ruling can hold a whole round, so each action's headline is kept as a line."""

    def run(self, play: BayPlay) -> None:
        play.tell(f"{play.title}.")


class _Retried(Result, tag="battlestations.retried"):
    """A check that stays at the head of its queue until it passes."""

    crew: int
    then: StoredResult

    def run(self, play: BayPlay) -> Steps:
        if self.success is not None:
            crew = get(play.game, self.crew, Crew)
            play.change(crew, queue=crew.queue[1:])
        return [self.then.but(success=self.success)]


def run_queues(play: BayPlay) -> list[Step]:
    return [RunQueue(crew=crew.id) for crew in every(play.game, Crew) if crew.queue]


def drop_queues(play: BayPlay) -> None:
    """As the round ends."""
    for crew in [crew for crew in every(play.game, Crew) if crew.queue]:
        play.change(crew, queue=())


def _begin_next(play: BayPlay, crew: Crew) -> list[Step]:
    """Begin the first thing in the queue, or refuse."""
    queued, steps = crew.queue[0], []
    if queued.verb == WAIT:
        play.headline(f"{spend_action(play, crew).name} waits")
    else:
        steps = begin_queued(play, _action(play.game, crew, queued))
    if queued.repeat == "once":
        play.change(crew, queue=crew.queue[1:])
    if queued.repeat != "until-passed":
        return steps
    return [
        step.but(then=_Retried(crew=crew.id, then=step.then)) if isinstance(step, Attempt) else step for step in steps
    ]


def _action(game: BayGame, crew: Crew, queued: Queued) -> Action:
    target = game.units[queued.unit].name if queued.unit in game.units else queued.target
    aimed = {aim.field: target} if (aim := _aim_of(queued.verb)) else {}
    if queued.verb == FLY:
        return Fly.model_validate({"craft": at_controls(game, crew).name, **aimed})
    return _KINDS[queued.verb].model_validate({"crew": crew.name, **aimed})


def _must_wait(game: BayGame, crew: Crew) -> bool:
    """Whether this phase's action, or its free hex, has gone on something else."""
    if crew.queue[0].verb != FLY:
        return has_acted(game, crew)
    fighter = fighter_of(game, crew)
    return bool(fighter and used_this_phase(game, fighter, FREE_HEX))


def _require_room(game: BayGame, crew: Crew, verb: str) -> None:
    if crew.status != "active":
        raise Refusal(f"{crew.name} is {crew.status}. Record any healing with /unit set.", "F46")
    if crew.queue and crew.queue[-1].repeat == "every-phase":
        raise Refusal(f"{crew.name} will {crew.queue[-1]}, so nothing can follow. Clear the queue first.", "BS9")
    phases_left = len(PHASES) - (PHASES.index(game.phase) if game.phase in PHASES else 0)
    taken = sum((queued.verb == FLY) == (verb == FLY) for queued in crew.queue)
    if taken + _must_wait(game, crew.but(queue=(Queued(verb=verb),))) >= phases_left:
        raise Refusal(f"{crew.name} has no phase left for that in this round. Queue it in the next.", "BS9")
