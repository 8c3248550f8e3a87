"""Settings, from the environment or else from `.env` in the working directory."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator

from bot.text import decode

ENV_FILE = Path(".env")
_DOUBLE_QUOTED = r"""^([^=]*=\s*)["“]([^"”']*)["”]"""


class SettingsError(Exception):
    """A setting cannot be used. The message is one line for the host."""


class Settings(BaseModel, frozen=True):
    """Each is read from its own name in capitals."""

    discord_token: SecretStr | None = None
    database_path: Path = Path("starmarshal.db")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    backup_path: Path | None = None
    backup_hours: float = Field(24, ge=0, le=24 * 365)
    backups_kept: int = Field(7, ge=1)

    @property
    def backups(self) -> Path:
        return self.backup_path or self.database_path.parent / "backups"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, pasted: str) -> str:
        token = pasted.strip("\"'‘’“”<> ").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("it holds a space or a character that no token has; copy it again")
        return token

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, value: str) -> str:
        return value.lower()

    @field_validator("database_path", "backup_path")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()


def load(file: Path = ENV_FILE, environment: Mapping[str, str] = os.environ) -> Settings:
    found = _read(file)
    found |= {name: value for name in Settings.model_fields if (value := environment.get(name.upper(), "").strip())}
    try:
        return Settings.model_validate(found)
    except ValidationError as error:
        fault = error.errors()[0]
        raise SettingsError(
            f"{str(fault['loc'][0]).upper()} cannot be used: {fault['msg'].removeprefix('Value error, ')}."
        ) from None


def _read(file: Path) -> dict[str, str]:
    """The file's settings. A line that cannot be read is an error, or a mistyped token would pass for no token."""
    try:
        text, _ = decode(file.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SettingsError(f"Cannot read {file}: {error.strerror}.") from None
    if "\0" in text:
        raise SettingsError(f"{file} is not plain text. Save it as UTF-8.")
    # dotenv's own parser, but not through `dotenv_values`, which skips a bad line with only a warning, keeps curly
    # quotes, and reads the \b of "C:\bots" as a backspace. Between single quotes, a backslash stays a path's.
    lines = (re.sub(_DOUBLE_QUOTED, r"\1'\2'", line.strip()) for line in text.splitlines())
    settings = {}
    for number, line in enumerate(lines, 1):
        for binding in parse_stream(StringIO(line)):
            if binding.error or (binding.key and binding.value is None):
                raise SettingsError(f"Line {number} of {file} cannot be read. Write it as NAME=value.")
            if binding.key and binding.value and binding.value.strip():
                settings[binding.key.lower()] = binding.value.strip()
    return settings
