"""Adding starships, fighters, characters and mines."""

from typing import Annotated, Any

from bot.rules.battlestations.acting import find, require_present
from bot.rules.battlestations.aims import OWN_SHIPS
from bot.rules.battlestations.fields import given, level, put_aboard
from bot.rules.battlestations.places import berth, has_room, seat
from bot.rules.battlestations.units import (
    MOST_BAYS,
    MOST_HP,
    MOST_SKILL,
    SEATS,
    Bay,
    BayPlay,
    Crew,
    Fighter,
    Mine,
    Piece,
    Profession,
    Ship,
    ShipClass,
    every,
)
from bot.rules.core import Action, Actor, Classes, Command, Hex, NewName, Option, Player, Refusal, Side, Units

_At = Annotated[str, Option("Its hex, as column,row, such as 5,3")]


def _has_a_place(unit: Piece) -> bool:
    if isinstance(unit, Fighter):
        return unit.status not in ("cargo", "destroyed") and len(unit.seats) < SEATS
    return isinstance(unit, Ship) and unit.status == "active"


def _skill(about: str) -> Option:
    return Option(about, most=MOST_SKILL)


class AddShip(Action, tag="battlestations.add-ship"):
    """Add a starship. What is not given comes from `ship_class`, a class or its name, or else from the defaults."""

    command = Command("fighter add ship", "Add a starship.")
    edit = "muster"

    name: NewName
    at: _At
    side: Side = None
    size: Annotated[int | None, level("5 if left out", least=1)] = None
    speed: Annotated[int, level("0 if left out")] = 0
    ooc: Annotated[int, level("How far out of control it is")] = 0
    guns: Annotated[int, level("Its Guns power; a launch takes 2")] = 0
    shields: Annotated[int, level("Its Shields power")] = 0
    bays: Annotated[int | None, Option("How many Fighter Bays; 1 if left out", most=MOST_BAYS)] = None
    helm: Annotated[int | None, _skill("The Piloting skill with which it dodges a docking")] = None
    ship_class: Annotated[
        ShipClass | str | None, Option("A class to take size, bays and helm from", Classes(), name="class")
    ] = None
    hull_damage: int = 0

    def begin(self, play: BayPlay) -> None:
        side = play.side_named(self.side)
        stats = play.unit_class(self.ship_class, ShipClass) if isinstance(self.ship_class, str) else self.ship_class
        numbers = (stats or ShipClass(name="")).model_dump(exclude={"name"})
        numbers |= given(self, "size", "speed", "ooc", "guns", "shields", "bays", "helm", "hull_damage")
        numbers["bays"] = (Bay(),) * numbers["bays"]
        _announce(play, Ship(**_identity(play, self.name), side=side, at=Hex.parse(self.at), stats=stats, **numbers))


class AddCraft(Action, tag="battlestations.add-craft"):
    """Add a fighter to a starship: in a free bay, or else in cargo."""

    command = Command("fighter add craft", "Add a fighter, in a free bay or else in cargo.")
    edit = "muster"

    name: NewName
    ship: Annotated[str, Option("The starship that carries it", OWN_SHIPS)]

    def begin(self, play: BayPlay) -> None:
        ship = find(play.game, self.ship, Ship)
        play.command(play.involve(ship))
        require_present(play.game, ship)
        fighter = play.put(Fighter(**_identity(play, self.name), side=ship.side, at=ship.at))
        free = ship.free_bays()
        berth(play, fighter, "bay" if free else "cargo", ship, free[0] if free else 0)
        _announce(play, play[fighter.id])


class AddCrew(Action, tag="battlestations.add-crew"):
    """Add a character aboard a starship, or already seated in a fighter, on that unit's side."""

    command = Command("fighter add crew", "Add a character.")
    edit = "muster"

    name: NewName
    ship: Annotated[str, Option("Their starship, or a fighter to start seated in", Units("own", _has_a_place))]
    piloting: Annotated[int, _skill("For flying, dogfights and dodges")] = 0
    combat: Annotated[int, _skill("For a fighter's guns")] = 0
    engineering: Annotated[int, _skill("For repairs and stowing")] = 0
    athletics: Annotated[int, _skill("For escaping capture in space")] = 0
    hp: Annotated[int, Option("Hit points; 8 if left out", least=1, most=MOST_HP)] = 8
    luck: Annotated[int, level("Each point re-rolls one die")] = 0
    profession: Annotated[Profession | None, Option("Gives a free re-roll in its skill")] = None
    power_armour: Annotated[bool, Option("Takes both seats, and −3 on checks")] = False
    player: Annotated[Player | None, Option("The one person who plays them; otherwise the whole side does")] = None

    def begin(self, play: BayPlay) -> None:
        named = play.game.named(self.ship)
        place = named if isinstance(named, Fighter) else find(play.game, self.ship, Ship)
        play.command(place)
        require_present(play.game, place)
        if self.player and set(Actor(self.player.id, seats=play.actor.seats).sides) - {place.side}:
            raise Refusal(f"{self.player.name} plays on another side. Choose someone else, or leave player out.", "T1")
        crew = self.character(play, place.side, place.at)
        put_aboard(play, play.put(crew), place.name)
        _announce(play, play[crew.id])

    def character(self, play: BayPlay, side: int | None, at: Hex) -> Crew:
        if self.hp < 1:
            raise Refusal("A new character needs at least 1 hit point. Record wounds afterwards, with /unit set.")
        return Crew(
            **_identity(play, self.name),
            **given(self, "piloting", "combat", "engineering", "athletics", "hp", "luck"),
            side=side,
            at=at,
            max_hp=self.hp,
            max_luck=self.luck,
            profession=self.profession,
            power_armour=self.power_armour,
            player=self.player,
        )


class AddStrayCraft(AddCraft, tag="battlestations.add-stray-craft"):
    """Add a fighter whose fleet has no starship: it starts in flight."""

    side: str
    at: str

    def begin(self, play: BayPlay) -> None:
        _announce(play, Fighter(**_identity(play, self.name), side=play.side_named(self.side), at=Hex.parse(self.at)))


class AddStrayCrew(AddCrew, tag="battlestations.add-stray-crew"):
    """Add a character whose fleet has no starship: in one of its fighters if there is a seat, or else spacewalking."""

    side: str
    at: str

    def begin(self, play: BayPlay) -> None:
        crew = play.put(self.character(play, play.side_named(self.side), Hex.parse(self.at)))
        near = (f for f in every(play.game, Fighter) if (f.side, f.at, f.status) == (crew.side, crew.at, "flying"))
        seat(play, crew, next((fighter for fighter in near if has_room(play.game, fighter, crew)), None))
        _announce(play, play[crew.id])


class AddMine(Action, tag="battlestations.add-mine"):
    """Lay a mine. It attacks fighters of any side."""

    command = Command("fighter add mine", "Lay a mine, which attacks any fighter that enters its hex.")
    edit = "muster"

    name: NewName
    at: _At

    def begin(self, play: BayPlay) -> None:
        play.require_player()
        _announce(play, Mine(**_identity(play, self.name), side=None, at=Hex.parse(self.at)))


def _identity(play: BayPlay, typed: str) -> dict[str, Any]:
    (name,) = play.new_names(typed)
    return {"id": play.new_id(), "name": name}


def _announce(play: BayPlay, unit: Piece) -> None:
    play.put(unit)
    joins = f"is laid at {unit.at}" if unit.side is None else f"joins {play.game.sides[unit.side]}"
    play.headline(f"{unit.name} {joins}")
    for line in play.system.sheet(play.game, unit):
        play.say(line)
