"""The Fighter Bay, as the rest of the bot sees it."""

from collections.abc import Iterable, Sequence
from functools import partial

from bot.rules.battlestations import fields, offers, turn, victory, views
from bot.rules.battlestations.acting import PHASES
from bot.rules.battlestations.bay import Board, Disembark, Launch, Patch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue, Undock
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.flight import FighterMove, Fly
from bot.rules.battlestations.gunnery import Attack, Incoming
from bot.rules.battlestations.muster import AddCraft, AddCrew, AddMine, AddShip
from bot.rules.battlestations.odds import DogfightOdds, FighterOdds
from bot.rules.battlestations.places import occupants
from bot.rules.battlestations.queue import Enqueue
from bot.rules.battlestations.reports import UpdateShip
from bot.rules.battlestations.units import BayGame, BayPlay, Extra, Piece, ShipClass
from bot.rules.core import Chart, Fact, Field, Offer, Party, Phase, System, listed, load_classes
from bot.rules.core.indexes import per_state

_ABOUT = "Each character has one action, and each flying fighter a free hex."


class Battlestations(System[Piece, Extra]):
    """Fighters and their crews, around starships that are played at the table."""

    key = "battlestations"
    title = "Battlestations: Fighter Bay"
    game_model = BayGame
    extra_model = Extra
    phases = tuple(Phase(name, _ABOUT, begins=turn.begin_phase, ends=turn.end_phase) for name in PHASES)
    setup_examples = (
        "/fighter add ship name:Valiant at:5,5 guns:4",
        "/fighter add craft name:Wasp ship:Valiant",
        "/fighter add crew name:Vega ship:Valiant piloting:3 profession:pilot",
    )
    default_sides = ("Heroes", "Enemy")
    takes_turns = False
    actions = (
        *(
            Dogfight,
            Attack,
            Launch,
            Board,
            Rescue,
            Fly,
            FighterMove,
            Patch,
            Repair,
            RepairBay,
            Land,
            Dock,
            Undock,
            Assault,
        ),
        *(Enqueue, Stow, Disembark, turn.Wait, Incoming, UpdateShip, AddShip, AddCraft, AddCrew, AddMine),
    )
    queries = (FighterOdds, DogfightOdds)
    phrases = {
        "at": "to {after}",
        "aboard": "aboard {after}",
        "aboard=none": "spacewalking",
        "status=bay": "in the bay",
        "status=cargo": "in cargo",
        "ooc": "OOC {before} → {after}",
    }
    classes = load_classes(key, ShipClass)

    def __init__(self) -> None:
        self._offers = per_state(partial(offers.offers, self))

    def facts(self, game: BayGame, unit: Piece) -> dict[str, Fact]:
        return views.facts(game, unit)

    def fields(self, game: BayGame, unit: Piece) -> Iterable[Field]:
        return fields.fields(game, unit)

    def glance(self, game: BayGame, unit: Piece) -> str:
        return views.glance(game, unit)

    def sheet(self, game: BayGame, unit: Piece) -> Iterable[str]:
        return views.sheet(game, unit)

    def in_play(self, unit: Piece) -> bool:
        return unit.status not in {"destroyed", "warped", "dead", "gone"}

    def fate(self, unit: Piece) -> str:
        return unit.status if unit.status in ("destroyed", "dead", "unconscious") else ""

    def class_glance(self, kind: ShipClass) -> str:
        return f"size {kind.size}"

    def situation(self, game: BayGame) -> Iterable[str]:
        yield from victory.aim(game)
        if asking := listed(map(game.name_of, game.extra.waited_for)):
            yield f"Asking to be waited for: {asking}"

    def chart(self, game: BayGame) -> Chart:
        return views.chart(game)

    def offers(self, game: BayGame) -> Iterable[Offer]:
        return self._offers(game)

    def parties(self, game: BayGame) -> Sequence[Party]:
        return turn.parties(game)

    def turn_ends(self, play: BayPlay) -> None:
        turn.end_round(play)

    def manning(self, game: BayGame, unit: Piece) -> Sequence[Piece]:
        return [crew for crew in occupants(game, unit) if crew.side == unit.side] if unit.kind == "fighter" else ()

    def forget(self, play: BayPlay, unit: Piece) -> None:
        fields.forget(play, unit)

    def decided(self, game: BayGame) -> str | None:
        return found.reason if (found := victory.verdict(game)) else None

    def winner(self, game: BayGame) -> int | None:
        if found := victory.verdict(game):
            return found.winner
        return self.leader(game) if game.extra.goal == "raid" else victory.winner_on_time(game)

    def score(self, game: BayGame) -> Sequence[int]:
        return victory.score(game)
