"""Random sorties: no crash, no stuck prompt, and seats and bays that agree."""

import random

import pytest

from bot.rules.battlestations import SYSTEM
from bot.rules.battlestations.acting import PHASES
from bot.rules.battlestations.bay import Board, Disembark, Launch, Patch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue, Undock
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack, Incoming
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddMine, AddShip
from bot.rules.battlestations.places import occupants
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.battlestations.survey import survey_of
from bot.rules.battlestations.units import Crew, Fighter, Ship, every, status_at
from bot.rules.core import Actor, Chooser, Context, Player
from bot.rules.core.edits import Remove, Rename, SetField, SetSetting
from bot.rules.core.hexes import DIRECTIONS
from bot.rules.core.legal import first_legal
from bot.rules.core.phases import Done, ForceNext, JumpToPhase
from bot.rules.core.prompts import Answer
from tests.support.rules import RandomDice, Rules, any_settings

AIMS = {
    **dict.fromkeys((Board, Stow, Repair), "craft"),
    **dict.fromkeys((Dogfight, Attack), "target"),
    **dict.fromkeys((Land, Dock, Assault), "ship"),
    Rescue: "spacewalker",
}
KINDS = [*AIMS, Launch, Disembark, Patch, RepairBay, Undock, FighterMove]


def some(rng, game, kind):
    return rng.choice([unit.name for unit in every(game, kind)] or ["nobody"])


def edit(rng, game):
    unit = rng.choice(list(game.units.values()))
    field = rng.choice(list(SYSTEM.fields(game, unit)))
    return SetField(unit=unit.name, field=field.name, value=rng.choice(field.value.examples[:8]))


def anything(rng, game):
    name, at = f"_{rng.randrange(10**9)}_".ljust(40, "*"), rng.choice(["5,5", "5,4", "6,4"])
    ship, fighter, crew = (some(rng, game, kind) for kind in (Ship, Fighter, Crew))
    unit, topic = rng.choice(list(game.units.values())).name, rng.choice(list(SYSTEM.settings.values()))
    aimed = rng.choice(list(AIMS))
    player = rng.choice([None, Player(id=1, name="player1")])
    return rng.choice(
        [
            aimed(crew=crew, **{AIMS[aimed]: unit}),
            Fly(craft=fighter, direction=rng.choice(list(DIRECTIONS))),
            FighterMove(crew=crew, path="N S", modifier=3),
            Incoming(craft=fighter, weapon="cannon", success=rng.randrange(4)),
            UpdateShip(ship=ship, at=at, guns=4, bay=rng.choice(["whole", "broken", "slagged", None])),
            AddShip(name=name, at=at, side=rng.choice(game.sides), bays=rng.randrange(3), guns=4),
            AddCraft(name=name, ship=ship),
            AddCrew(name=name, ship=rng.choice([ship, fighter]), piloting=4, engineering=4, luck=2, player=player),
            AddMine(name=name, at=at),
            Rename(unit=unit, name=name),
            Remove(unit=unit) if len(game.units) > 6 else Done(),
            SetSetting(name=topic.setting, value=rng.choice(topic.values)),
            rng.choice([Done(), Done(to=rng.choice(PHASES)), JumpToPhase(to=rng.choice(PHASES))]),
        ]
    )


def propose(rng, game):
    if (draw := rng.random()) < 0.5:
        return edit(rng, game) if draw < 0.2 else anything(rng, game)
    anyone, ready = Chooser(SYSTEM, game, Context(Actor.for_all(0, game.sides))), survey_of(game).ready
    for kind in rng.sample(KINDS, len(KINDS)):
        if ready and (found := first_legal(anyone.draft(kind, crew=rng.choice(ready).name))):
            return found.action
    return ForceNext()


def consistent(game):
    for ship in every(game, Ship):
        held = sorted(bay.holds for bay in ship.bays if bay.holds is not None)
        assert held == [craft.id for craft in every(game, Fighter) if (craft.ship, craft.status) == (ship.id, "bay")]
        assert min(ship.speed, ship.ooc, ship.guns, ship.shields) >= 0
    for fighter in every(game, Fighter):
        assert sorted(fighter.seats) == [crew.id for crew in every(game, Crew) if crew.aboard == fighter.id]
        room = 0 if fighter.status in {"cargo", "destroyed"} else 2
        assert sum(crew.seats_needed for crew in occupants(game, fighter)) <= room
        assert (fighter.ship is None) == (fighter.status in {"flying", "destroyed"})
        assert fighter.damage >= 0
    for crew in every(game, Crew):
        assert crew.luck >= 0
        assert crew.status in {status_at(crew.hp), "dead"} or (crew.status == "unconscious" and crew.hp > 0)
    assert all(unit in game.units for prompt in game.prompts for unit in prompt.units)


def sortie(seed, steps, deep=True):
    rng = random.Random(seed)
    settings = any_settings(rng, SYSTEM)
    rules = Rules(SYSTEM, scenario=rng.choice(list(SYSTEM.scenarios)), settings=settings, strict=seed % 2 == 0)
    return rules, rules.fuzz(propose, seed, steps, consistent, deep=deep)


@pytest.mark.parametrize("seed", range(10))
def test_a_random_sortie_can_always_go_on(seed):
    rules, _ = sortie(seed, 120)
    for _ in range(20):
        if rules.game.prompts:
            rules.fuzz(lambda rng, game: ForceNext(), rules.serial, 5, until=lambda game: not game.prompts)
    before = rules.game.when
    rules.next()
    assert rules.game.when != before


def test_random_sorties_reach_every_action():
    reached = {tag for seed in range(10, 22) for tag in sortie(seed, 200, deep=False)[1]}
    assert reached >= {kind.tag for kind in (*KINDS, Fly, Incoming)}


@pytest.mark.parametrize("scenario", SYSTEM.scenarios)
def test_buttons_alone_play_a_scenario_and_are_never_refused(scenario):
    rules = Rules(SYSTEM, scenario=scenario)
    for seed in range(40):
        rng, prompts = random.Random(seed), rules.game.prompts
        answers = [Answer(prompt=prompt.id, choice=choice.key) for prompt in prompts for choice in prompt.ask.choices]
        buttons = [*answers, *(offer.action for offer in SYSTEM.offers(rules.game))]
        rules.play(rng.choice(buttons or [ForceNext()]), RandomDice(rng))
        consistent(rules.game)
