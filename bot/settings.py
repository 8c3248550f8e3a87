"""Settings, from the environment or else from `.env` in the working directory."""

import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator

ENV_FILE = Path(".env")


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
    found = {key.lower(): value.strip() for key, value in _read(file).items() if value and value.strip()}
    found |= {name: value for name in Settings.model_fields if (value := environment.get(name.upper(), "").strip())}
    try:
        return Settings.model_validate(found)
    except ValidationError as error:
        fault = error.errors()[0]
        raise SettingsError(
            f"{str(fault['loc'][0]).upper()} cannot be used: {fault['msg'].removeprefix('Value error, ')}."
        ) from None


def _read(file: Path) -> dict[str, str | None]:
    try:
        text = file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {file}: {error}.") from None
    return dict(dotenv_values(stream=StringIO(text), interpolate=False))
