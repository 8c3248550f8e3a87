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
from bot.rules.acta.odds import DanceOdds, DogfightOdds, FireOdds, TableDanceOdds, TableFireOdds
from bot.rules.acta.offers import offers
from bot.rules.acta.reports import Damage, Moved
from bot.rules.acta.scouts import Scout
from bot.rules.acta.specials import TakeAction
from bot.rules.acta.state import ATTACK, END, INITIATIVE, MOVEMENT, ActaGame, ActaPlay, Extra
from bot.rules.acta.stations import Allot
from bot.rules.acta.table import turn as table_turn
from bot.rules.acta.table import views as table_views
from bot.rules.acta.table.chart import chart
from bot.rules.acta.table.dancing import TableDance
from bot.rules.acta.table.filing import TakeBack, is_filing, orders_of, reveal
from bot.rules.acta.table.fire import TableFire
from bot.rules.acta.table.hangars import Launch
from bot.rules.acta.table.missions import SetMission
from bot.rules.acta.table.move import Move
from bot.rules.acta.table.scenarios import has_ships, scenario_of
from bot.rules.acta.table.space import survey
from bot.rules.acta.table.tabletop import ActaTable
from bot.rules.acta.units import Craft
from bot.rules.core import SETUP, Fact, Field, Offer, Party, Phase, Steps, System, TableChart
from bot.rules.core.table.deployment import Deploy, setup_ends, setup_offers
from bot.rules.core.table.placing import pose_facts, pose_fields


class ACallToArms(System[Craft, Extra]):
    """All sides play each phase together, and alternate within it."""

    key = "acta"
    title = "A Call to Arms"
    game_model = ActaGame
    extra_model = Extra
    default_sides = ("ISA", "Earth")
    takes_turns = False
    classes = CLASSES
    tabletop = ActaTable()
    actions = (
        SkinDance,
        Fire,
        *(Move, TableDance, TableFire, SetMission, Launch, TakeBack, Deploy),
        Dogfight,
        Engage,
        AntiFighter,
        Repair,
        Escort,
        TakeAction,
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
    queries = (DanceOdds, FireOdds, DogfightOdds, TableDanceOdds, TableFireOdds)
    unit_noun = "Craft"
    quiet_facts = frozenset({"kind", "weapons", "x", "y", "heading"})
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
            begins=table_turn.begin_movement,
            ends=table_turn.end_movement,
            hands_on=table_turn.hand_on_movement,
            stops_pass=table_turn.coasting_off,
        ),
        Phase(
            ATTACK,
            "Flights attack and dogfight, then ships fire in turn.",
            begins=table_turn.begin_attack,
            ends=table_turn.end_attack,
            stops_pass=turn.unfired_dancer,
        ),
        Phase(
            END,
            "Move ships that are adrift, try damage control, and launch fighters.",
            begins=table_turn.begin_end,
            ends=turn.finish_end,
        ),
    )

    def facts(self, game: ActaGame, unit: Craft) -> dict[str, Fact]:
        return views.facts(game, unit) | pose_facts(unit) if game.table else views.facts(game, unit)

    def fields(self, game: ActaGame, unit: Craft) -> Iterable[Field]:
        return [*fields(game, unit), *pose_fields(unit)]

    def glance(self, game: ActaGame, unit: Craft) -> str:
        return " · ".join([views.glance(game, unit), *table_views.notes(game, unit)])

    def sheet(self, game: ActaGame, unit: Craft) -> Iterable[str]:
        return [*views.sheet(game, unit), *([f"At {unit.at.at}, heading {unit.at.heading}°."] if unit.pose else [])]

    def in_play(self, unit: Craft) -> bool:
        return unit.in_play

    def worth_listing(self, unit: Craft) -> bool:
        return unit.aboard is None

    def fate(self, unit: Craft) -> str:
        if unit.aboard is not None:
            return ""
        return unit.condition if not unit.in_play else "crippled" if unit.crippled else ""

    def class_glance(self, kind: CraftClass) -> str:
        return f"{kind.kind}, Hull {kind.hull}{f', Damage {kind.damage}' if kind.damage else ''}"

    def situation(self, game: ActaGame) -> Iterable[str]:
        return [*initiative.initiative_lines(game), *views.situation(game)]

    def offers(self, game: ActaGame) -> Iterable[Offer]:
        if not game.table:
            return offers(game)
        return [*setup_offers(self.tabletop, game), *table_views.offers(game), *offers(game)]

    def chart(self, game: ActaGame) -> TableChart | None:
        return chart(game) if game.table else None

    def about_phase(self, game: ActaGame) -> str:
        return (game.table and table_views.about_phase(game)) or super().about_phase(game)

    def seals(self, game: ActaGame) -> bool:
        return is_filing(game)

    def known_to(self, game: ActaGame, side: int) -> ActaGame:
        orders = game.extra.orders if game.extra.revealed else tuple(orders_of(game, side))
        return super().known_to(game, side).but(extra=game.extra.but(orders=orders))

    def setup_ends(self, play: ActaPlay) -> Steps:
        return setup_ends(play)

    def acting(self, game: ActaGame) -> int | None:
        return None if game.phase == SETUP else initiative.in_turn(game)

    def parties(self, game: ActaGame) -> Sequence[Party]:
        """On a table, a side is not asked before its go, when it would seem to have nothing to do."""
        up, everyone = initiative.in_turn(game), [Party(side=side) for side in game.playing]
        return [party for party in everyone if up in (None, party.side) or party.key in game.done]

    def due(self, game: ActaGame) -> Sequence[Party]:
        return self.waiting(game) if (side := initiative.whose_go(game)) is None else [Party(side=side)]

    def turn_ends(self, play: ActaPlay) -> None:
        if play.game.extra.orders and not play.game.extra.revealed:
            reveal(play)
            play.tell("The attack phase never ended, so its sealed orders were not carried out.")
        turn.end_turn(play)
        if play.game.table:
            survey(play)

    def forget(self, play: ActaPlay, unit: Craft) -> None:
        cut_ties(play, unit)

    def points(self, unit: Craft) -> int | None:
        return unit.stats.points

    def standing(self, game: ActaGame) -> list[int]:
        """In a table's scenario, flights alone do not keep a side in the fight."""
        return [side for side in super().standing(game) if not scenario_of(game) or has_ships(game, side)]

    def decided(self, game: ActaGame) -> str | None:
        """A table with no scenario is played until its players end it."""
        return None if game.table and not game.scenario else super().decided(game)

    def winner(self, game: ActaGame) -> int | None:
        return self.leader(game) if scenario_of(game) else super().winner(game)

    def score(self, game: ActaGame) -> Sequence[int]:
        if scenario := scenario_of(game):
            return scenario.score(game) if self.joined(game) else ()
        return self.score_for_losses(game, victory.given_away, victory.FOR_HOLDING_THE_TABLE)
