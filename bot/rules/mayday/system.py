"""Mayday, as the rest of the bot sees it."""

from collections.abc import Iterable, Sequence

from bot.rules.core import SETUP, Chart, Fact, Field, Offer, Phase, System
from bot.rules.core.indexes import per_state
from bot.rules.mayday import beams, fields, movement, offers, turn, victory, views
from bot.rules.mayday.beams import Fire
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.classes import CLASSES, ShipClass
from bot.rules.mayday.craft import LaunchCraft, Recover
from bot.rules.mayday.groups import Join, Split
from bot.rules.mayday.gunnery import RETURN_FIRE
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import Boost
from bot.rules.mayday.muster import AddBody, AddShip
from bot.rules.mayday.odds import BeamOdds, MissileOdds
from bot.rules.mayday.orders import Jump, OrderStance, Surrender
from bot.rules.mayday.space import BANDS, HEXES
from bot.rules.mayday.standing import StandingOrder
from bot.rules.mayday.units import Extra, MaydayGame, MaydayPlay, Piece

_FATES = {"derelict": "a derelict", "destroyed": "destroyed", "surrendered": "surrendered"}


class Mayday(System[Piece, Extra]):
    """The first side is the Intruder, and the second the Native."""

    key = "mayday"
    title = "Traveller5: Mayday"
    game_model = MaydayGame
    extra_model = Extra
    default_sides = ("Intruder", "Native")
    takes_turns = True
    max_sides = 2
    maps = (BANDS, HEXES)
    classes = CLASSES
    actions = (
        Boost,
        Burn,
        Fire,
        LaunchMissile,
        LaunchCraft,
        Recover,
        Join,
        Split,
        Jump,
        OrderStance,
        Surrender,
        StandingOrder,
        AddShip,
        AddBody,
    )
    queries = (BeamOdds, MissileOdds)
    unit_noun = "Ship"
    phrases = {
        "at": "to {after}",
        "velocity": "moving {after}",
        "velocity=0": "at rest",
        "stance": "{after}",
        "stance=none": "no stance",
        "screens": "screening {after}",
        "screens=none": "no longer screening",
        "group": "with {after}",
        "group=none": "leads its own group",
        "carrier": "aboard {after}",
        "carrier=none": "",
        "config": "hull {before} → {after}",
        "maneuver=no": "drive disabled",
        "maneuver=yes": "drive working",
        "jump=no": "jump drive disabled",
        "jump=yes": "jump drive working",
        "weapons=no": "weapons disabled",
        "weapons=yes": "weapons working",
    }
    setup_examples = (
        "/mayday add name:Corsair class:Corsair at:0",
        "/mayday add name:Beowulf qsp:A-BS11 at:6",
    )
    phases = (
        Phase(
            "movement",
            "Burn to change each group's velocity; a boost first may add 1. Groups that you leave alone coast.",
            ends=turn.movement_ends,
        ),
        Phase(
            "beams",
            "Each group may fire once. The nearer the target, the fewer the dice, and low rolls hit.",
            begins=turn.beams_begin,
        ),
        Phase(
            RETURN_FIRE,
            "Groups that were shot at may fire back, or at a missile that has reached them. This shot is free.",
            reacts=True,
            begins=turn.return_fire_begins,
            skipped=beams.nobody_may_return_fire,
        ),
        Phase(
            "launch",
            "Launch missiles and craft, or regroup. Your missiles that have arrived attack as this phase ends.",
            ends=turn.launch_ends,
        ),
        Phase(
            "orders",
            "Change stances if you wish: aggressive to hit, evading to be missed, fleeing or screened to jump away.",
        ),
    )

    def __init__(self) -> None:
        self._remembered_offers = per_state(self._offers)

    def facts(self, game: MaydayGame, unit: Piece) -> dict[str, Fact]:
        return views.facts(game, unit)

    def fields(self, game: MaydayGame, unit: Piece) -> Iterable[Field]:
        return fields.fields(game, unit)

    def glance(self, game: MaydayGame, unit: Piece) -> str:
        return views.glance(game, unit)

    def sheet(self, game: MaydayGame, unit: Piece) -> Iterable[str]:
        return views.sheet(game, unit)

    def in_play(self, unit: Piece) -> bool:
        return unit.on_map or unit.status == "carried"

    def worth_listing(self, unit: Piece) -> bool:
        """Spent missiles would soon outnumber the ships."""
        return unit.on_map or unit.kind != "missile"

    def fate(self, unit: Piece) -> str:
        """A missile is meant to be spent, and a ship that jumps has got away."""
        return _FATES.get(unit.status, "") if unit.kind == "ship" else ""

    def class_glance(self, kind: ShipClass) -> str:
        return views.specification(kind)

    def situation(self, game: MaydayGame) -> Iterable[str]:
        return victory.situation(game)

    def chart(self, game: MaydayGame) -> Chart:
        return views.chart(game)

    def offers(self, game: MaydayGame) -> Iterable[Offer]:
        return self._remembered_offers(game)

    def _offers(self, game: MaydayGame) -> Sequence[Offer]:
        side = self.acting(game)
        return () if game.phase == SETUP or side is None else offers.offers(game, side)

    def turn_ends(self, play: MaydayPlay) -> None:
        movement.interphase(play)

    def forget(self, play: MaydayPlay, unit: Piece) -> None:
        fields.forget(play, unit)

    def decided(self, game: MaydayGame) -> str | None:
        return found.reason if game.units and (found := victory.verdict(game)) else None

    def winner(self, game: MaydayGame) -> int | None:
        return victory.winner(game)

    def summary(self, game: MaydayGame) -> Iterable[str]:
        return victory.summary(game)
