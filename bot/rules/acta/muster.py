"""Adding ships, stations and flights."""

from typing import Annotated, Any

from bot.rules.acta.classes import CraftClass, Kind, read_track, read_turns
from bot.rules.acta.state import ActaPlay
from bot.rules.acta.traits import Trait, amended_traits, rated
from bot.rules.acta.units import Craft
from bot.rules.acta.weapons import read_weapons
from bot.rules.core import Action, Classes, Command, Count, NewName, Option, Refusal, Side, listed, whole
from bot.rules.core.table.placing import line_up

CUSTOM = "Custom"
NUMBERS = {
    "hull": whole(1, 6),
    "cq": whole(1, 7),
    "speed": whole(0, 99),
    "troops": whole(0, 99),
    "dogfight": whole(-9, 9),
}


def enlist(play: ActaPlay, name: str, side: int, stats: CraftClass, altered: tuple[str, ...] = ()) -> Craft:
    """Put a fresh craft on the table."""
    craft = Craft(
        id=play.new_id(),
        name=name,
        side=side,
        stats=stats,
        altered=altered,
        cq=stats.cq,
        damage=stats.damage.start if stats.damage else None,
        crew=stats.crew.start if stats.crew else None,
    )
    return play.put(craft.but(shields=craft.score(Trait.SHIELDS)))


class Add(Action, tag="acta.add"):
    """Add craft of a named class, of a whole class given as `stats`, or of none. The other fields override it.

    `damage` and `crew` are typed as on a ship's card, such as `48/10`. `traits` amend those of the class.
    """

    command = Command("acta add", "Add ships, stations or flights.")
    edit = "muster"

    name: NewName
    ship_class: Annotated[str | None, Option("Its class; leave out to describe your own", Classes(), name="class")] = (
        None
    )
    stats: CraftClass | None = None
    side: Side = None
    cq: Annotated[
        int | None, Option("Crew Quality, bonuses included; 4 by default, and 5 for the three Stars", least=1, most=7)
    ] = None
    count: Count = 1
    kind: Annotated[Kind | None, Option("Ship, station or flight")] = None
    hull: Annotated[int | None, Option("The roll needed to hit it", least=1, most=6)] = None
    damage: Annotated[str | None, Option("Starting Damage and threshold, such as 48/10")] = None
    crew: Annotated[str | None, Option("Starting Crew and threshold, such as 62/14")] = None
    speed: Annotated[int | None, Option("In inches", most=99)] = None
    turns: Annotated[str | None, Option("Such as 2/45, or SM")] = None
    troops: Annotated[int | None, Option("Troops aboard", most=99)] = None
    dogfight: Annotated[int | None, Option("A flight's Dogfight score", least=-9, most=9)] = None
    traits: Annotated[
        str | None, Option("Traits to add, rescore or drop, such as: Dodge 4+, Interceptors 2, no Agile", most=1000)
    ] = None
    weapons: Annotated[
        str | None,
        Option("Name, arc, range, AD, traits; such as: Laser, fore, 18, 4, Beam; Pulse, port, 10, 8", most=2000),
    ] = None
    skin_dancer: Annotated[bool | None, Option("Whether it may skin dance")] = None

    def begin(self, play: ActaPlay) -> None:
        side = play.side_named(self.side)
        printed = self.stats or self._named_class(play)
        base = printed or self._blank()
        changes = self._overrides(base)
        stats = _complete(base.but(**changes))
        altered = tuple(key for key, value in changes.items() if printed and value != getattr(printed, key))
        names = play.new_names(self.name, self.count)
        added = [enlist(play, name, side, stats, altered) for name in names]
        if play.game.table:
            line_up(play, added)
            added = [play[craft.id] for craft in added]
        who = f"{names[0]} joins" if len(names) == 1 else f"{len(names)} {stats.kind}s join"
        play.headline(f"{who} {play.game.sides[side]}")
        if len(names) > 1:
            play.say(listed(names) if len(names) <= 6 else f"{names[0]} to {names[-1]}")
        for line in play.system.sheet(play.game, added[0]):
            play.say(line)

    def _named_class(self, play: ActaPlay) -> CraftClass | None:
        """The class that was given or, with no Hull to describe another, the one that it is named for."""
        typed = self.ship_class or (self.name if self.hull is None and play.names_a_class(self.name) else None)
        return play.unit_class(typed, CraftClass) if typed else None

    def _blank(self) -> CraftClass:
        if self.hull is None:
            raise Refusal(
                "Choose a class, or describe your own: at least hull and damage (such as 28/6) for a ship, "
                "or hull and kind:flight for fighters."
            )
        return CraftClass(name=CUSTOM, hull=1, kind="ship" if self.dogfight is None or self.damage else "flight")

    def _overrides(self, base: CraftClass) -> dict[str, Any]:
        readers = {
            **{key: value.read for key, value in NUMBERS.items()},
            "damage": lambda typed: read_track(typed, base.damage),
            "crew": lambda typed: read_track(typed, base.crew),
            "turns": read_turns,
            "traits": lambda typed: amended_traits(base.traits, typed),
            "weapons": read_weapons,
        }
        read = {key: read(str(given)) for key, read in readers.items() if (given := getattr(self, key)) is not None}
        return read | self.model_dump(include={"kind", "skin_dancer"}, exclude_none=True)


def _complete(stats: CraftClass) -> CraftClass:
    """The class with its kind and its tracks in agreement."""
    traits = {rated(trait).name for trait in stats.traits}
    if stats.kind == "flight" or ("Fighter" in traits and stats.damage is None):
        return stats.but(kind="flight", damage=None, crew=None)
    if stats.damage is None:
        raise Refusal("A ship or station needs damage, such as 28/6. For fighters, give kind:flight.")
    return stats.but(kind="station") if Trait.SPACE_STATION in traits else stats
