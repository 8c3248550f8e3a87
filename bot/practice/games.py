"""The games that the practice table can set up, each as the script that does it."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.practice import script
from bot.practice.script import Command, no_such
from bot.practice.server import MANAGER, PLAYERS
from bot.rules.core import Model, Scenario
from bot.rules.registry import systems


class Featured(Model):
    """A game against the computer, from `games.toml`."""

    system: str
    scenario: str
    pitch: str
    briefing: str
    set_up: tuple[str, ...] = ()
    opener: str
    taps: tuple[str, ...]

    @property
    def title(self) -> str:
        return find_scenario(self.system, self.scenario).title

    @property
    def lines(self) -> list[str]:
        """The computer is seated last, so that both fleets keep their suggested places."""
        yours, theirs = find_scenario(self.system, self.scenario).sides
        return [
            f"{MANAGER}> /battle start system:{self.system} scenario:{self.scenario} phases:strict",
            f"{PLAYERS[0]}> /battle join side:{yours}",
            *self.set_up,
            f"{PLAYERS[0]}> /battle next",
            f"{MANAGER}> /battle next",
            f"{MANAGER}> /battle computer side:{theirs}",
        ]


@cache
def featured() -> list[Featured]:
    text = files(__package__).joinpath("games.toml").read_text("utf-8")
    return [Featured(**game) for game in tomllib.loads(text)["game"]]


def find_scenario(system: str, scenario: str | None) -> Scenario:
    """The scenario with that id, or the system's first."""
    if system not in systems():
        raise no_such(system, systems(), "system")
    scenarios = systems()[system].scenarios
    if scenario is not None and scenario not in scenarios:
        raise no_such(scenario, scenarios, "scenario")
    return scenarios[scenario or next(iter(scenarios))]


def loose_lines(system: str, scenario: Scenario) -> list[str]:
    """A loose battle, with its first two sides taken."""
    seats = (f"{player}> /battle join side:{side}" for player, side in zip(PLAYERS, scenario.sides, strict=False))
    return [f"{MANAGER}> /battle start system:{system} scenario:{scenario.id} phases:loose", *seats]


def first_command(scenario: Scenario) -> str:
    """A scenario's hint, without the name of who is to type it."""
    move = script.parse(scenario.hint, PLAYERS[0])
    return f"/{move.text}" if isinstance(move, Command) else scenario.hint
