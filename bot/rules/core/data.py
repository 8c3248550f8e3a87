"""Reads the TOML under `data/`, and the shapes that every system's folder shares."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

from bot.rules.core.model import Model
from bot.rules.core.procedure import StoredAction
from bot.rules.core.state import UnitClass

M = TypeVar("M", bound=Model)
C = TypeVar("C", bound=UnitClass)


def load(folder: str, name: str, shape: type[M]) -> M:
    """Read and validate `data/<folder>/<name>.toml`."""
    return shape.model_validate(_read(folder, name))


def load_classes(folder: str, kind: type[C]) -> dict[str, C]:
    """Read and validate every table in `data/<folder>/ships.toml`, and give the classes by name."""
    classes = (kind.model_validate(row) for rows in _read(folder, "ships").values() for row in rows)
    return {each.name: each for each in classes}


def _read(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath(folder).joinpath(f"{name}.toml").read_text(encoding="utf-8-sig"))


class Topic(Model):
    """A rule or ruling, as `/rules` explains it. Where tables differ it has a `setting`, with its default first.

    `as_written` is the value that follows the house rule to the letter. `formerly` is how the bot played before it had
    the setting, if not by its default: a stored battle that lacks the setting gets that.
    """

    id: str
    title: str
    text: str
    setting: str | None = None
    values: tuple[str, ...] = ()
    as_written: str | None = None
    formerly: str | None = None
    keywords: tuple[str, ...] = ()  # words and phrases for which this is the first answer in its game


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
