"""A Call to Arms, as the rest of the bot sees it."""

from collections.abc import Iterable, Sequence

from bot.rules.acta import initiative, turn, victory, views
from bot.rules.acta.classes import CLASSES, CraftClass
from bot.rules.acta.contact import cut_ties
from bot.rules.acta.crew import CloseBlastDoors, Repair
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.explosions import Blast
from bot.rules.acta.fields import fields
from bot.rules.acta.fire import Fire
from bot.rules.acta.flights import AntiFighter, Dogfight, Engage, Escort
from bot.rules.acta.initiative import SetBonus
from bot.rules.acta.muster import Add
from bot.rules.acta.odds import DanceOdds, DogfightOdds, FireOdds
from bot.rules.acta.offers import offers
from bot.rules.acta.reports import Damage, Moved
from bot.rules.acta.scouts import Scout
from bot.rules.acta.stations import Allot
from bot.rules.acta.units import ATTACK, END, INITIATIVE, MOVEMENT, ActaGame, ActaPlay, Craft, Extra
from bot.rules.core import Fact, Field, Offer, Party, Phase, System


class ACallToArms(System[Craft, Extra]):
    """All sides play each phase together, and alternate within it."""

    key = "acta"
    title = "A Call to Arms"
    game_model = ActaGame
    extra_model = Extra
    default_sides = ("ISA", "Earth")
    takes_turns = False
    classes = CLASSES
    actions = (
        SkinDance,
        Fire,
        Dogfight,
        Engage,
        AntiFighter,
        Repair,
        Escort,
        CloseBlastDoors,
        Scout,
        Allot,
        Moved,
        Blast,
        Damage,
        Add,
        SetBonus,
        initiative.ChooseFirst,
    )
    queries = (DanceOdds, FireOdds, DogfightOdds)
    unit_noun = "Craft"
    quiet_facts = frozenset({"kind", "weapons"})
    phrases = {
        "dance=dancing": "skin dancing",
        "dance=failed": "failed its approach",
        "dance=blocked": "blocked",
        "dance=none": "approach over",
        "contact": "touching {after}",
        "contact=none": "",
        "escorting": "escorting {after}",
        "escorting=none": "off escort",
        "locked_with": "in a dogfight with {after}",
        "locked_with=none": "out of its dogfight",
        "blast_doors=yes": "blast doors closed",
        "blast_doors=no": "blast doors open",
        "skeleton_crew=no": "crew back to strength",
        "criticals": "criticals: {after}",
        "lost_traits": "has lost {after}",
        "lost_traits=none": "has all its traits",
    }
    pickup_examples = ("/skindance dancer:White Star target:Omega escorts:1",)
    setup_examples = (
        "/acta add name:Alpha class:White Star",
        "/acta add name:Fury class:Aurora Starfury count:4",
        "/acta initiative bonus:2",
    )
    phases = (
        Phase(
            INITIATIVE,
            "The winner chooses who moves first.",
            begins=initiative.roll_initiative,
        ),
        Phase(
            MOVEMENT,
            "Move ships in turn, then flights, then fire Anti-Fighter. A dancer rolls on making contact.",
            begins=initiative.begin_movement,
            ends=turn.end_movement,
        ),
        Phase(
            ATTACK,
            "Flights attack and dogfight, then ships fire in turn.",
            begins=initiative.begin_attack,
            stops_pass=turn.unfired_dancer,
        ),
        Phase(
            END,
            "Move ships that are adrift, try damage control, and launch fighters.",
            begins=turn.begin_end,
            ends=turn.finish_end,
        ),
    )

    def facts(self, game: ActaGame, unit: Craft) -> dict[str, Fact]:
        return views.facts(game, unit)

    def fields(self, game: ActaGame, unit: Craft) -> Iterable[Field]:
        return fields(game, unit)

    def glance(self, game: ActaGame, unit: Craft) -> str:
        return views.glance(game, unit)

    def sheet(self, game: ActaGame, unit: Craft) -> Iterable[str]:
        return views.sheet(game, unit)

    def in_play(self, unit: Craft) -> bool:
        return unit.in_play

    def fate(self, unit: Craft) -> str:
        return unit.condition if not unit.in_play else "crippled" if unit.crippled else ""

    def class_glance(self, kind: CraftClass) -> str:
        return f"{kind.kind}, Hull {kind.hull}{f', Damage {kind.damage}' if kind.damage else ''}"

    def situation(self, game: ActaGame) -> Iterable[str]:
        return [*initiative.initiative_lines(game), *views.situation(game)]

    def offers(self, game: ActaGame) -> Iterable[Offer]:
        return offers(game)

    def due(self, game: ActaGame) -> Sequence[Party]:
        return self.waiting(game) if (side := initiative.whose_go(game)) is None else [Party(side=side)]

    def turn_ends(self, play: ActaPlay) -> None:
        turn.end_turn(play)

    def forget(self, play: ActaPlay, unit: Craft) -> None:
        cut_ties(play, unit)

    def points(self, unit: Craft) -> int | None:
        return unit.stats.points

    def score(self, game: ActaGame) -> Sequence[int]:
        return self.score_for_losses(game, victory.given_away, victory.FOR_HOLDING_THE_TABLE)
