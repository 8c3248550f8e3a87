"""Reads the TOML under `data/`, and the shapes that every system's folder shares."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from bot.rules.core.model import Model
from bot.rules.core.procedure import StoredAction

M = TypeVar("M", bound=Model)


def load(folder: str, name: str, shape: type[M]) -> M:
    """Read and validate `data/<folder>/<name>.toml`."""
    text = files("data").joinpath(folder).joinpath(f"{name}.toml").read_text(encoding="utf-8-sig")
    return shape.model_validate(tomllib.loads(text))


class Topic(Model):
    """A rule or ruling, as `/rules` explains it. Where tables differ it has a `setting`, with its default first."""

    id: str
    title: str
    text: str
    setting: str | None = None
    values: tuple[str, ...] = ()


class Rulebook(Model):
    """`rules.toml`."""

    topic: tuple[Topic, ...]


class Scenario(Model):
    """A ready-made game. Its `actions` are done in set-up, as by a GM, and roll no dice.

    `hint` is a first command for the first side to try once set-up has ended.
    """

    id: str
    title: str
    briefing: str
    hint: str
    sides: tuple[str, ...]
    actions: tuple[StoredAction, ...]
    turns: int | None = None
    map: str | None = None
    settings: dict[str, str] = {}


class Scenarios(Model):
    """`scenarios.toml`."""

    scenario: tuple[Scenario, ...]
