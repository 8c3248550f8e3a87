"""Adding ships and bodies."""

from typing import Annotated, Any, get_args

from bot.rules.core import Action, Classes, Command, Count, NewName, Option, Refusal, Side, listed, spelt, whole
from bot.rules.mayday.classes import MAX_ARMOUR, ShipClass, read_qsp
from bot.rules.mayday.craft import carrier_for
from bot.rules.mayday.crew import MAX_SKILL, ROLES, read_hand, read_tactics
from bot.rules.mayday.space import read_place, read_vector, span, vector, where
from bot.rules.mayday.units import Body, BodyKind, MaydayPlay, Ship, own_ships
from bot.rules.mayday.views import crew_line, design_line

MAX_JUMP_LIMIT = 999


_AT = "A band such as 3, or a hex such as 5,3"
_Velocity = Annotated[str, Option("Bands a turn such as +2, or a path such as 2NE N; default 0")]


def _post(skill: str) -> Option:
    return Option(f"Target number (default 10), or a UPP with skills such as 998C7B {skill}-2", most=300)


class AddShip(Action, tag="mayday.add"):
    """Add ships from a whole class (`design`), a class's name or a QSP. What else is given overrides that.

    `crew` is one target number or character for every task that is not given its own.
    """

    command = Command("mayday add", "Add a ship or small craft, from a class or just a QSP")
    edit = "muster"

    name: NewName
    at: Annotated[str | None, Option(_AT, required=True)] = None
    design: ShipClass | None = None
    class_name: Annotated[str | None, Option("A standard ship, or one of this server's", Classes(), name="class")] = (
        None
    )
    qsp: Annotated[str | None, Option("A Quick Ship Profile, such as A2-BS12")] = None
    side: Side = None
    velocity: _Velocity = "0"
    armour: Annotated[int | None, Option("Layers of armour", least=1, most=MAX_ARMOUR)] = None
    beams: Annotated[bool | None, Option("Whether it has beams")] = None
    missiles: Annotated[bool | None, Option("Whether it has missiles")] = None
    escort: Annotated[bool | None, Option("Whether it may screen other ships")] = None
    pilot: Annotated[str | None, _post("Pilot")] = None
    gunner: Annotated[str | None, _post("Gunner")] = None
    engineer: Annotated[str | None, _post("Engineer")] = None
    astrogator: Annotated[str | None, _post("Astrogator")] = None
    tactics: Annotated[int | None, Option("Fleet Tactics: how many ships its group can hold", most=MAX_SKILL)] = None
    carrier: Annotated[
        str | None, Option("The ship that this craft starts aboard", own_ships(lambda ship: not ship.design.small))
    ] = None
    crew: Annotated[
        str | None, Option("One target number, or one UPP with skills, for every post not given its own", most=300)
    ] = None
    prize: Annotated[bool, Option("The other side wins by crippling most of your prizes")] = False
    count: Count = 1

    def begin(self, play: MaydayPlay) -> None:
        side = play.side_named(self.side)
        names, printed = play.new_names(self.name, self.count), self._printed(play)
        design = self._refitted(printed)
        ship = Ship(
            id=0,
            name=names[0],
            side=side,
            at=read_place(play.game, self._place(play)),
            velocity=read_vector(play.game, self.velocity),
            design=design,
            printed=None if design == printed else printed,
            config=design.config,
            prize=self.prize,
            **self._crew(),
        )
        if self.carrier is not None:
            ship = ship.but(status="carried", carrier=carrier_for(ship, play.other(self.carrier)).id)
        for name in names:
            play.put(ship.but(id=play.new_id(), name=name))
        self._announce(play, ship, names)

    def _place(self, play: MaydayPlay) -> str:
        if self.at is None and self.carrier is None:
            raise Refusal("Say where the ship starts, with the at option.", "M2")
        return self.at if self.at is not None and self.carrier is None else "0000"

    def _printed(self, play: MaydayPlay) -> ShipClass:
        if self.design is not None:
            return self.design
        if self.class_name is not None:
            return play.unit_class(self.class_name, ShipClass)
        if self.qsp is not None:
            return ShipClass.from_qsp(self.qsp)
        raise Refusal("Say what the ship is: give a class, such as Scout, or a qsp, such as S-AL22.", "MD2")

    def _refitted(self, printed: ShipClass) -> ShipClass:
        changes: dict[str, Any] = {} if self.qsp is None else read_qsp(self.qsp)
        if self.armour is not None:
            changes["armour"] = whole(1, MAX_ARMOUR).read(str(self.armour))
        changes |= {key: value for key in ("beams", "missiles", "escort") if (value := getattr(self, key)) is not None}
        return printed.but(**changes)

    def _crew(self) -> dict[str, Any]:
        typed = {role: getattr(self, role) or self.crew for role in ROLES}
        known = max(read_tactics(text or "") for text in (self.crew, *typed.values()))
        tactics = known if self.tactics is None else whole(0, MAX_SKILL).read(str(self.tactics))
        return {"tactics": tactics} | {role: read_hand(text, role) for role, text in typed.items() if text}

    def _announce(self, play: MaydayPlay, ship: Ship, names: list[str]) -> None:
        game = play.game
        who = f"{names[0]} joins" if len(names) == 1 else f"{len(names)} ships join"
        spot = f"at {where(game, ship.at)}" if ship.carrier is None else f"aboard {play[ship.carrier].name}"
        play.headline(f"{who} {game.sides[ship.side]} {spot}")
        if len(names) > 1:
            play.say(f"{listed(names)}.")
        play.say(design_line(ship))
        play.say(crew_line(ship))
        if ship.carrier is None and ship.velocity.length:
            play.say(f"Velocity {vector(game, ship.velocity)}.")


class AddBody(Action, tag="mayday.body"):
    """Add an asteroid, a planet or a derelict that belongs to nobody."""

    command = Command("mayday body", "Add an asteroid, a planet or a derelict")
    edit = "muster"

    name: NewName
    kind: Annotated[str, Option("What it is", choices=get_args(BodyKind))]
    at: Annotated[str, Option(_AT)]
    velocity: _Velocity = "0"
    jump_limit: Annotated[int | None, Option("No ship can jump from this distance or nearer", most=MAX_JUMP_LIMIT)] = (
        None
    )

    def begin(self, play: MaydayPlay) -> None:
        play.require_player()
        game, (name,) = play.game, play.new_names(self.name)
        kind: BodyKind = spelt(self.kind, get_args(BodyKind), "kind")
        body = Body(
            id=play.new_id(),
            name=name,
            side=None,
            kind=kind,
            status="derelict" if kind == "derelict" else "active",
            at=read_place(game, self.at),
            velocity=read_vector(game, self.velocity),
            jump_limit=None if self.jump_limit is None else whole(0, MAX_JUMP_LIMIT).read(str(self.jump_limit)),
        )
        play.put(body)
        play.headline(f"The {kind} {name} is at {where(game, body.at)}")
        moves = f"It moves {vector(game, body.velocity)} after both sides' turns."
        play.say(moves if body.velocity.length else "It stays where it is.")
        if body.jump_limit is not None:
            play.say(f"No ship can jump within {span(game, body.jump_limit)} of it.")
