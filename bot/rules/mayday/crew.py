"""Crew, typed as a target number or as a UPP with skills."""

import re
from typing import Literal

from bot.rules.core import Model, Refusal, fold, tidy
from bot.rules.mayday.classes import EHEX

Role = Literal["pilot", "gunner", "engineer", "astrogator"]
ROLES: tuple[Role, ...] = ("pilot", "gunner", "engineer", "astrogator")
STAND_IN_CHARACTERISTIC, STAND_IN_SKILL = 7, 3
MAX_SKILL, MAX_TARGET = 15, 48
_DEX, _INT = 1, 3  # places in a UPP
_CHARACTERISTIC = {"pilot": _DEX, "gunner": _DEX, "engineer": _INT, "astrogator": _INT}
_SPELLINGS = {
    "pilot": ("pilot",),
    "gunner": ("gun",),
    "engineer": ("eng",),
    "astrogator": ("astro", "nav"),
    "tactics": ("fleettactics",),
    "jack": ("jack", "jot", "joat"),
}
_SKILL = r"([a-z][a-z'()/-]*?)[-:=]?([0-9]{1,2})[,;.]?"
_CHARACTER = re.compile(rf"([0-9a-hj-np-z]{{6}})[-+,;:/]?(?:([0-9]{{1,2}})|((?:{_SKILL})*+))")


class Hand(Model):
    """Whoever does one task aboard. `skill` matters only where This Is Hard! is played."""

    target: int = STAND_IN_CHARACTERISTIC + STAND_IN_SKILL
    skill: int = STAND_IN_SKILL


def read_hand(typed: str, role: Role) -> Hand:
    """Read `11`, `998C7B Pilot-2 Gunner-1`, or `998C7B-2`. A UPP with no skills at all has the stand-in skill."""
    text = fold(typed)
    if re.fullmatch(r"[0-9]{1,2}", text) and 1 <= int(text) <= MAX_TARGET:
        return Hand(target=int(text), skill=max(int(text) - STAND_IN_CHARACTERISTIC, 0))
    if not (found := _CHARACTER.fullmatch(text)) or not re.search("[0-9]|^[a-f]+$", found[1]):
        raise _unreadable(typed, role)
    upp, bare, skills = found[1], found[2], found[3] or ""
    level = int(bare) if bare else _level(skills, role) if skills else STAND_IN_SKILL
    if level > MAX_SKILL:
        raise Refusal(f"Skills stop at {MAX_SKILL}, and that {role} has {level}. Lower it.", "M10")
    characteristic = EHEX.index(upp[_CHARACTERISTIC[role]].upper())
    return Hand(target=characteristic + level, skill=level + _level(skills, "jack"))


def read_tactics(typed: str) -> int:
    """The Fleet Tactics among a character's skills, if any."""
    found = _CHARACTER.fullmatch(fold(typed))
    return min(_level(found[3] or "", "tactics"), MAX_SKILL) if found else 0


def _level(skills: str, wanted: str) -> int:
    levels = (int(level) for name, level in re.findall(_SKILL, skills) if name.startswith(_SPELLINGS[wanted]))
    return max(levels, default=0)


def _unreadable(typed: str, role: Role) -> Refusal:
    return Refusal(
        f"“{tidy(typed)[:40]}” will not do for the {role}. Type a target number from 1 to {MAX_TARGET}, such as 10, "
        f"or a UPP with skills, such as 998C7B {role.title()}-2.",
        "M10",
    )
