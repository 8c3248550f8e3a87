"""Battlefleet Gothic, as the rest of the bot sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.rules.bfg import fields, turn, victory, views
from bot.rules.bfg.blast import ResolveBlast, blast_offers
from bot.rules.bfg.brace import BraceStanding
from bot.rules.bfg.catastrophe import forget_blast
from bot.rules.bfg.damage import TakeDamage
from bot.rules.bfg.fire import Fire
from bot.rules.bfg.leadership import SetCommander, rerolls_left
from bot.rules.bfg.muster import AddShips
from bot.rules.bfg.odds import FireOdds, RamOdds, TableFireOdds, TableRamOdds
from bot.rules.bfg.orders import GiveOrder
from bot.rules.bfg.ram import Ram
from bot.rules.bfg.stats import ShipClass
from bot.rules.bfg.table import views as table_views
from bot.rules.bfg.table.arrivals import note_old_damage
from bot.rules.bfg.table.boarding import Board, Teleport
from bot.rules.bfg.table.broadsides import shooting_offers
from bot.rules.bfg.table.chart import chart
from bot.rules.bfg.table.clearing import NameMarker
from bot.rules.bfg.table.explosions import explosions
from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.flight import ordnance_flies
from bot.rules.bfg.table.launch import Launch
from bot.rules.bfg.table.missions import SetMission
from bot.rules.bfg.table.move import MoveShip
from bot.rules.bfg.table.ramming import TableRam
from bot.rules.bfg.table.scenarios import scenario_of
from bot.rules.bfg.table.space import put_at
from bot.rules.bfg.table.tabletop import GothicTable
from bot.rules.bfg.tables import CLASSES
from bot.rules.bfg.units import Fleets, GothicGame, GothicPlay, Ship
from bot.rules.core import Fact, Field, Offer, Phase, Steps, System, TableChart, plural
from bot.rules.core.table.deployment import Deploy, setup_ends, setup_offers


class Gothic(System[Ship, Fleets]):
    """Each side plays its four phases in turn."""

    key = "bfg"
    title = "Battlefleet Gothic"
    game_model = GothicGame
    extra_model = Fleets
    default_sides = ("Imperium", "Chaos")
    takes_turns = True
    classes = CLASSES
    tabletop = GothicTable()
    actions = (
        *(GiveOrder, Ram, Fire, ResolveBlast),
        *(MoveShip, TableRam, TableFire, Launch, SetMission, Board, Teleport, Deploy, NameMarker),
        *(BraceStanding, TakeDamage, AddShips, SetCommander),
    )
    queries = (RamOdds, FireOdds, TableRamOdds, TableFireOdds)
    unit_noun = "Ship"
    quiet_facts = frozenset({"moved", "pushed", "order", "x", "y", "heading"})  # a ruling says these in its own words
    phrases = {
        "criticals": "critical damage: {after}",
        "criticals=none": "no critical damage",
        "shields_down=0": "shields up",
        "shields_down": "shields down: {after}",
    }
    pickup_examples = ("/ram rammer:Lunar target:Murder distance:22 facing:side",)
    setup_examples = (
        "/bfg add name:Agrippa class:Lunar",
        "/bfg add name:Viper class:Cobra count:3 squadron:Vipers",
        "/bfg commander rerolls:2",
    )
    phases = (
        Phase(
            "movement",
            "Move your ships. Give special orders first, or collide or ram.",
            begins=turn.movement_begins,
            ends=turn.movement_ends,
        ),
        Phase(
            "shooting",
            "Fire batteries and lances.",
        ),
        Phase(
            "ordnance",
            "Move torpedoes and attack craft on the table. Owners record their damage with /bfg damage.",
            ends=ordnance_flies,
        ),
        Phase(
            "end",
            "Settle boarding actions, and clear D6 blast markers that touch no base.",
            begins=turn.end_begins,
            ends=turn.end_ends,
        ),
    )

    def facts(self, game: GothicGame, unit: Ship) -> dict[str, Fact]:
        return views.facts(unit) | table_views.facts(unit) if game.table else views.facts(unit)

    def fields(self, game: GothicGame, unit: Ship) -> Iterable[Field]:
        return table_views.fields(unit, fields.fields(unit)) if game.table else fields.fields(unit)

    def glance(self, game: GothicGame, unit: Ship) -> str:
        return " · ".join([views.glance(unit), *table_views.notes(unit)]) if game.table else views.glance(unit)

    def sheet(self, game: GothicGame, unit: Ship) -> Iterable[str]:
        return [*views.sheet(unit), *([f"At {unit.at.at}, heading {unit.at.heading}°."] if unit.pose else [])]

    def in_play(self, unit: Ship) -> bool:
        return unit.in_play

    def fate(self, unit: Ship) -> str:
        return "" if unit.status == "active" else unit.condition

    def class_glance(self, kind: ShipClass) -> str:
        return views.class_line(kind)

    def situation(self, game: GothicGame) -> Iterator[str]:
        for side, name in enumerate(game.sides):
            if left := rerolls_left(game, side):
                yield f"{name}: {plural(left, 'commander re-roll')}."
            if game.this_turn(game.extra.failed_check.get(side)):
                yield f"{name} failed a command check this turn."
        for blast in game.extra.blasts.values():
            if blast.turn == game.turn:
                yield f"{game.units[blast.source].name} exploded: strength {blast.strength}, radius {blast.radius} cm."
        yield from table_views.in_flight(game)

    def offers(self, game: GothicGame) -> Iterable[Offer]:
        return [*setup_offers(self.tabletop, game), *shooting_offers(game)] if game.table else blast_offers(game)

    def chart(self, game: GothicGame) -> TableChart | None:
        return chart(game) if game.table else None

    def about_phase(self, game: GothicGame) -> str:
        return (game.table and table_views.about_phase(game)) or super().about_phase(game)

    def setup_ends(self, play: GothicPlay) -> Steps:
        note_old_damage(play)
        return setup_ends(play)

    def interrupts(self, play: GothicPlay) -> Steps:
        return explosions(play) if play.game.extra.exploding else None

    def turn_ends(self, play: GothicPlay) -> None:
        turn.forget_old_blasts(play)

    def forget(self, play: GothicPlay, unit: Ship) -> None:
        forget_blast(play, unit)
        if unit.pose:
            put_at(play, unit, None)
        if unit.flagship and not rerolls_left(play.game, unit.side):  # removing the wreck must not bring them back
            play.remember(rerolls=play.game.extra.rerolls | {unit.side: 0})

    def points(self, unit: Ship) -> int | None:
        return unit.stats.points

    def decided(self, game: GothicGame) -> str | None:
        """A table with no scenario is played until its players end it."""
        return None if game.table and not game.scenario else super().decided(game)

    def winner(self, game: GothicGame) -> int | None:
        """A table's scenario is won on points, whoever is left."""
        return self.leader(game) if scenario_of(game) else super().winner(game)

    def score(self, game: GothicGame) -> Sequence[int]:
        if scenario := scenario_of(game):
            return scenario.score(game) if self.joined(game) else ()
        return self.score_for_losses(game, partial(victory.given_away, game), victory.salvage(game))

    def summary(self, game: GothicGame) -> Iterator[str]:
        for side, name in enumerate(game.sides):
            ships = list(game.of_side(side))
            lost = sum(not ship.hits for ship in ships)
            crippled = sum(ship.crippled for ship in ships) - lost
            yield f"{name}: {lost} lost and {crippled} crippled, of {plural(len(ships), 'ship')}."
