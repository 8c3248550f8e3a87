"""Adding ships and bodies."""

from typing import Any, get_args

from bot.rules.core import Action, Refusal, listed, spelt, whole
from bot.rules.mayday.classes import MAX_ARMOUR, ShipClass, read_qsp
from bot.rules.mayday.craft import carrier_for
from bot.rules.mayday.crew import MAX_SKILL, ROLES, read_hand, read_tactics
from bot.rules.mayday.space import read_place, read_vector, span, vector, where
from bot.rules.mayday.units import Body, BodyKind, MaydayPlay, Ship
from bot.rules.mayday.views import crew_line, design_line

MAX_JUMP_LIMIT = 999


class AddShip(Action, tag="mayday.add"):
    """Add ships from a whole class (`design`), a class's name or a QSP. What else is given overrides that.

    `crew` is one target number or character for every task that is not given its own.
    """

    name: str
    at: str | None = None
    design: ShipClass | None = None
    class_name: str | None = None
    qsp: str | None = None
    side: str | None = None
    velocity: str = "0"
    armour: int | None = None
    beams: bool | None = None
    missiles: bool | None = None
    escort: bool | None = None
    pilot: str | None = None
    gunner: str | None = None
    engineer: str | None = None
    astrogator: str | None = None
    crew: str | None = None
    tactics: int | None = None
    carrier: str | None = None
    prize: bool = False
    count: int = 1

    def begin(self, play: MaydayPlay) -> None:
        side = play.side_named(self.side)
        play.require_muster()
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

    name: str
    kind: str
    at: str
    velocity: str = "0"
    jump_limit: int | None = None

    def begin(self, play: MaydayPlay) -> None:
        play.require_player()
        play.require_muster()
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
