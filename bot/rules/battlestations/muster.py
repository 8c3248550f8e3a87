"""Adding starships, fighters, characters and mines."""

from typing import Any

from bot.rules.battlestations.acting import find, require_present
from bot.rules.battlestations.fields import given, put_aboard
from bot.rules.battlestations.places import berth
from bot.rules.battlestations.units import Bay, BayPlay, Crew, Fighter, Mine, Piece, Profession, Ship, ShipClass
from bot.rules.core import Action, Actor, Hex, Player, Refusal


class AddShip(Action, tag="battlestations.add-ship"):
    """Add a starship. What is not given comes from `ship_class`, a class or its name, or else from the defaults."""

    name: str
    at: str
    side: str | None = None
    ship_class: ShipClass | str | None = None
    size: int | None = None
    speed: int = 0
    ooc: int = 0
    guns: int = 0
    shields: int = 0
    bays: int | None = None
    helm: int | None = None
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

    name: str
    ship: str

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

    name: str
    ship: str
    piloting: int = 0
    combat: int = 0
    engineering: int = 0
    athletics: int = 0
    hp: int = 8
    luck: int = 0
    profession: Profession | None = None
    power_armour: bool = False
    player: Player | None = None

    def begin(self, play: BayPlay) -> None:
        named = play.game.named(self.ship)
        place = named if isinstance(named, Fighter) else find(play.game, self.ship, Ship)
        play.command(place)
        require_present(play.game, place)
        if self.player and set(Actor(self.player.id, seats=play.actor.seats).sides) - {place.side}:
            raise Refusal(f"{self.player.name} plays on another side. Choose someone else, or leave player out.", "T1")
        if self.hp < 1:
            raise Refusal("A new character needs at least 1 hit point. Record wounds afterwards, with /unit set.")
        crew = Crew(
            **_identity(play, self.name),
            **given(self, "piloting", "combat", "engineering", "athletics", "hp", "luck"),
            side=place.side,
            at=place.at,
            max_hp=self.hp,
            profession=self.profession,
            power_armour=self.power_armour,
            player=self.player,
        )
        put_aboard(play, play.put(crew), place.name)
        _announce(play, play[crew.id])


class AddMine(Action, tag="battlestations.add-mine"):
    """Lay a mine. It attacks fighters of any side."""

    name: str
    at: str

    def begin(self, play: BayPlay) -> None:
        play.require_player()
        _announce(play, Mine(**_identity(play, self.name), side=None, at=Hex.parse(self.at)))


def _identity(play: BayPlay, typed: str) -> dict[str, Any]:
    play.require_muster()
    (name,) = play.new_names(typed)
    return {"id": play.new_id(), "name": name}


def _announce(play: BayPlay, unit: Piece) -> None:
    play.put(unit)
    joins = f"is laid at {unit.at}" if unit.side is None else f"joins {play.game.sides[unit.side]}"
    play.headline(f"{unit.name} {joins}")
    for line in play.system.sheet(play.game, unit):
        play.say(line)
