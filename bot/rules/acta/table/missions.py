"""Giving a flight its mission."""

from collections.abc import Iterator, Sequence
from typing import Annotated, get_args

from bot.rules.acta.contact import require_enemy, require_flight, require_in_play, require_ship
from bot.rules.acta.dance import require_host
from bot.rules.acta.state import MOVE, MOVEMENT, ActaGame, ActaPlay, Extra
from bot.rules.acta.table.hangars import require_berth
from bot.rules.acta.table.orders import Mission, Task
from bot.rules.acta.table.scenarios import sits_out
from bot.rules.acta.table.space import afloat, inches, is_afloat, range_of, require_afloat
from bot.rules.acta.ties import host_of
from bot.rules.acta.units import Craft, is_flying
from bot.rules.core import SETUP, Action, Candidate, Command, Draft, Option, Outlook, Party, Refusal, Step, Units, fold
from bot.rules.core.names import unknown
from bot.rules.core.table.geometry import distance
from bot.rules.core.table.placing import point_on_table

BRIEFED = "mission"  # what a flight uses up by being given one, though it can be given another
_MOST_POINTS, _MOST_OFFERED = 4, 8
_FRIENDLY: tuple[Task, ...] = ("escort", "land")
_WORTH: dict[Task, int] = {"engage": 6, "dance": 5, "strike": 4, "dogfight": 3, "escort": 2}
_WORDS: dict[Task, str] = {task: task for task in get_args(Task)} | {
    "dance": "dance on",
    "land": "land on",
    "go-to": "go to",
}
_TASKS = {fold(name): task for task, words in _WORDS.items() for name in (task, words, words.split()[0])}


def described(game: ActaGame, mission: Mission) -> str:
    target = game.units.get(mission.target or 0)
    whither = target.name if target else str(mission.via[-1]) if mission.via else ""
    return f"{_WORDS[mission.task]} {whither}".strip()


def assign(play: ActaPlay, flight: Craft, mission: Mission) -> None:
    play.change(play.spend(flight, BRIEFED), mission=mission)
    play.headline(f"{flight.name}'s mission: {described(play.game, mission)}")
    if play.game.spent(flight, MOVE):
        play.tell("It has had this turn's move, so it can fly off only next turn.")
    play.say("It flies as each Movement phase ends, until it is given another.")


def _tasks(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    return map(Candidate, _WORDS.values())


def _targets(draft: Draft[Craft, Extra]) -> Iterator[Candidate]:
    flight, task = draft.subject, _TASKS.get(fold(draft.values.get("mission") or ""))
    if task == "hold":
        yield Candidate(None, label="Where it is")
    elif flight and is_afloat(flight):
        fitting = (each for each in afloat(draft.game) if each.in_play and each.id != flight.id)
        sided = (each for each in fitting if task == "go-to" or (each.side == flight.side) == (task in _FRIENDLY))
        kinds = (each for each in sided if task == "engage" or each.is_flight == (task == "dogfight"))
        near = sorted(
            kinds, key=lambda each: (task == "engage" and each.dance != "dancing", distance(flight.at, each.at))
        )
        yield from (Candidate(each.name, unit=each) for each in (near if draft.typed else near[:_MOST_OFFERED]))


class SetMission(Action, tag="acta.mission"):
    """Say what a flight does from now on."""

    command = Command("acta mission", "On a table: give a flight a mission, which it keeps until it has another.")
    phases, where, shortcut = (SETUP, MOVEMENT), "table", True

    flight: Annotated[str, Option("Your flight", Units("own", is_flying))]
    mission: Annotated[str, Option("What it is to do, such as strike or escort", _tasks)]
    target: Annotated[str | None, Option("A craft; or for go to, a point", _targets, step=True, open=True)] = None
    via: Annotated[str | None, Option("Points to fly by first, such as 30,20; 40,25")] = None

    def begin(self, play: ActaPlay) -> None:
        flight = require_afloat(require_flight(play.own(self.flight)))
        play.require_phase(flight.side, *self.phases)
        if (task := _TASKS.get(fold(self.mission))) is None:
            raise unknown(self.mission, _WORDS.values(), "mission")
        typed = [each for each in (self.via or "").split(";") if each.strip()]
        if len(typed) > _MOST_POINTS:
            raise Refusal(f"A flight goes by up to {_MOST_POINTS} points. Give fewer.", "AT12")
        via = tuple(point_on_table(play.game, each) for each in typed)
        if task == "hold":
            if self.target or via:
                raise Refusal("A flight that holds stays where it is. Leave target and via out.", "AT12")
            assign(play, flight, Mission(task=task))
        elif self.target is None:
            raise Refusal(f"The mission “{_WORDS[task]}” needs a target. Name one.", "AT12")
        elif task == "go-to":
            named = play.game.named(self.target)
            end = require_afloat(named).at.at if named else point_on_table(play.game, self.target)
            assign(play, flight, Mission(task=task, via=(*via, end)))
        else:
            _require_fit(
                play.game, flight, task, target := require_afloat(require_in_play(play.game.find(self.target)))
            )
            assign(play, flight, Mission(task=task, target=target.id, via=via))

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        flight, target = play.game.find(self.flight), play.game.named(self.target or "")
        gap = range_of(flight, target) if target else 0
        text = f"{inches(gap)} off, at Speed {flight.speed:g}" if target else ""
        return Outlook(text, _WORTH.get(_TASKS[fold(self.mission)], 0) - gap / 100)

    def belongs(self, game: ActaGame) -> bool:
        """The phase waits for a flight until it has been briefed this turn."""
        flight = game.find(self.flight)
        return game.phase == MOVEMENT and not (game.spent(flight, BRIEFED) or flight.foes or sits_out(game, flight))


def _require_fit(game: ActaGame, flight: Craft, task: Task, target: Craft) -> None:
    if task in _FRIENDLY:
        if require_ship(target).side != flight.side:
            raise Refusal(f"{target.name} is an enemy of {flight.name}. Choose a ship on its own side.", "AT12")
        if task == "land":
            require_berth(flight, target)
        return
    require_enemy(flight, target)
    if task == "dance":
        if not flight.stats.skin_dancer:
            raise Refusal(f"{flight.name} cannot skin dance. Choose another mission.", "S1")
        require_host(game, target)
    elif task == "dogfight":
        require_flight(target)
    elif task == "engage" and not host_of(game, target):
        raise Refusal(f"{target.name} is not skin dancing. Choose strike or dogfight instead.", "AT30")


class FlightsLast(Action, tag="acta.flights-last"):
    """The winner of the initiative says whether its flights fly after the others'."""

    phases, where = (MOVEMENT,), "table"

    last: bool

    def begin(self, play: ActaPlay) -> None:
        if (winner := (initiative := play.game.extra.initiative).winner) is None:
            raise Refusal("Nobody has won the initiative yet, so that choice is not open.", "AT3")
        play.speak_for(Party(side=winner), "That choice")
        play.require_phase(winner, *self.phases)
        play.remember(initiative=initiative.but(flights_last=self.last))
        play.headline(f"The flights of {play.game.sides[winner]} will fly {'last' if self.last else 'first'}")
