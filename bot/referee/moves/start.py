"""Starting a battle."""

from typing import Any, Literal

from bot.battle import Battle
from bot.ledger.chain import Chain
from bot.referee.move import Decision, Move, MoveContext
from bot.referee.moves.computer import fleets_wanted, with_computer
from bot.rules.core import (
    Actor,
    AnyGame,
    AnySystem,
    Context,
    Player,
    Refusal,
    Ruling,
    Scenario,
    fold,
    listed,
    pick,
    plural,
    valid_name,
)
from bot.rules.core.engine import deploy, new_game
from bot.rules.core.table.state import TABLE
from bot.rules.core.tactics import Level
from bot.rules.registry import systems


def new_battle(ctx: MoveContext, system: AnySystem, game: AnyGame, name: str, **more: Any) -> Battle:
    """A battle in the caller's channel, with a chain of its own."""
    call = ctx.call
    if ctx.found and not ctx.found.pickup:
        raise Refusal(f"{ctx.found.name} is still being fought here. Use /battle end first, or start in a thread.")
    return Battle(
        id=call.nonce,
        guild=call.guild,
        channel=call.channel,
        name=name,
        system_key=system.key,
        sides=game.sides,
        starter=call.user,
        started=call.now,
        game=game,
        chain=Chain.forge(),
        **{"seats": ((),) * len(game.sides), **more},
    )


class Start(Move, tag="start"):
    """Start a battle. What is not given comes from the scenario, and then from the server's defaults.

    `settings` stand in for the system's own defaults. `computer` names a side for the computer to play at `level`.
    """

    system: str
    name: str | None = None
    sides: str | None = None
    scenario: str | None = None
    strict: bool | None = None
    pace: Literal["post", "live"] | None = None
    turns: int | None = None
    map: str | None = None
    settings: dict[str, str] = {}
    seats: tuple[tuple[Player, ...], ...] | None = None
    computer: str | None = None
    level: Level = "captain"

    async def decide(self, ctx: MoveContext) -> Decision:
        system, server = systems()[self.system], ctx.server
        scenario = self._scenario(system)
        game = new_game(
            system,
            self._sides(system, scenario),
            self.settings | server.rulings.get(system.key, {}) | (scenario.settings if scenario else {}),
            strict=server.strict or bool(self.computer) if self.strict is None else self.strict,
            turn_limit=self.turns or (scenario and scenario.turns),
            map=self._map(system, scenario),
        )
        if scenario:
            game = deploy(
                system,
                game,
                scenario,
                Context(Actor.for_all(ctx.call.user.id, game.sides), classes=await ctx.classes(system)),
            )
        name = valid_name(self.name) if self.name else scenario.title if scenario else _default_name(game)
        pace = self.pace or ("live" if server.live_pace else "post")
        battle = new_battle(ctx, system, game, name, pace=pace, interval=server.interval)
        battle = battle.but(seats=self.seats or battle.seats)
        if self.computer is not None:
            battle = with_computer(battle, game.find_side(self.computer), self.level)
        return Decision(battle, _opening(battle, scenario), "start", asks=tuple(game.playing))

    def side_names(self) -> tuple[str, ...]:
        system = systems()[self.system]
        return self._sides(system, self._scenario(system))

    def _scenario(self, system: AnySystem) -> Scenario | None:
        if self.scenario is None:
            return None
        titled = [scenario for scenario in system.scenarios.values() if fold(scenario.title) == fold(self.scenario)]
        return titled[0] if titled else pick(self.scenario, system.scenarios, f"{system.title} scenario")

    def _sides(self, system: AnySystem, scenario: Scenario | None) -> tuple[str, ...]:
        if self.sides is None:
            return scenario.sides if scenario else system.default_sides
        sides = tuple(valid_name(name) for name in self.sides.replace("，", ",").split(",") if name.strip())
        least, most = (len(scenario.sides),) * 2 if scenario else (2, system.max_sides)
        if not least <= len(sides) <= most:
            count = str(most) if least == most else f"from {least} to {most}"
            raise Refusal(f"Name {count} sides, separated by commas, such as Navy, Raiders.", "T8")
        if len(set(map(fold, sides))) < len(sides):
            raise Refusal("Two of those sides have the same name. Give each its own.")
        return sides

    def _map(self, system: AnySystem, scenario: Scenario | None) -> str | None:
        if self.map is not None and self.map not in system.map_choices:
            choice = f"Choose {listed(system.map_choices, 'or')}, or leave" if system.map_choices else "Leave"
            lacks = f"no map of {self.map}" if system.map_choices else "no choice of map"
            raise Refusal(f"{system.title} has {lacks}. {choice} that option out.")
        laid_out = scenario and (scenario.map or next(iter(system.maps), None))
        if scenario and self.map not in (None, laid_out):
            raise Refusal(f"{scenario.title} is laid out on {laid_out or 'your own table'}. Leave the map option out.")
        if self.computer and system.tabletop and not scenario:
            return self.map or TABLE
        return self.map or laid_out or None


def _default_name(game: AnyGame) -> str:
    name = " v ".join(game.sides)
    return name if len(name) <= 40 else f"{name[:39]}…"


def _opening(battle: Battle, scenario: Scenario | None) -> Ruling:
    game, system = battle.game, battle.system
    terms = ["strict phases" if game.strict else "loose phases"]
    terms += ["played live, with no pings"] if battle.pace == "live" else []
    terms += [plural(game.turn_limit, "turn")] if game.turn_limit else []
    terms += ["on a table that I hold" if game.table else f"on {game.map}"] if game.map else []
    steps = [] if all(battle.seats) else ["Take a side with the buttons below."]
    steps += [] if scenario else [f"Add your units, such as: {example}" for example in system.setup_examples[:1]]
    steps += fleets_wanted(battle)
    steps += ["When your side is ready, press Play." if game.strict else "You can play at once: press Play."]
    players = (listed(player.name for player in seated) for seated in battle.seats)
    sides = (f"{side} ({names})" if names else side for side, names in zip(game.sides, players, strict=True))
    changed = {name: value for name, value in game.settings.items() if value != system.defaults[name]}
    ruling = Ruling.saying(f"{battle.name} begins", f"{system.title}: {listed(terms)}.", f"Sides: {listed(sides)}.")
    ruling = ruling.adding("Briefing", scenario.briefing if scenario else "").adding("Next", *steps)
    return ruling.but(settings=changed)
