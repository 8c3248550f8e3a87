"""Weapons, and the one-line notation in which players type them."""

import re
from typing import Literal

from bot.rules.core import Model, Refusal, tidy

Kind = Literal["battery", "heavy", "bombardment", "lance", "torpedoes", "nova", "bays"]
Mount = Literal["prow", "port", "starboard", "dorsal", "keel"]
Arc = Literal["front", "left", "right", "rear"]

MAX_WEAPONS = 16
GUNS: tuple[Kind, ...] = ("battery", "heavy", "bombardment", "lance")
ARCS: dict[Arc, str] = {"left": "L", "front": "F", "right": "R", "rear": "A"}
_USUAL_ARCS: dict[Mount, str] = {"prow": "F", "port": "L", "starboard": "R", "dorsal": "LFR", "keel": "LFRA"}
_MOUNTS: dict[str, tuple[Mount, ...]] = {
    "sides?|broadsides?": ("port", "starboard"),
    "prow": ("prow",),
    "port": ("port",),
    "starboard|stbd": ("starboard",),
    "dorsal": ("dorsal",),
    "keel|ventral": ("keel",),
}
_KINDS: dict[str, Kind] = {
    r"heavy(?: gun[sz])?": "heavy",
    r"bombardment(?: cannons?)?": "bombardment",
    r"lances?(?: batter(?:y|ies))?|l": "lance",
    r"(?:weapons? )?batter(?:y|ies)|wb|gun[sz](?: battery)?": "battery",
    r"torp(?:edo)?e?s?|t": "torpedoes",
    r"nova(?: cannon)?": "nova",
    r"(?:launch )?bays?": "bays",
}
_NOTATION = re.compile(
    rf"(?:(?P<mount>{'|'.join(_MOUNTS)}) )?(?:(?P<count>[0-9]{{1,2}}) ?)?(?P<kind>{'|'.join(_KINDS)}) ?"
    r"(?:(?P<dice>[1-9]?)d6(?: ?\+ ?(?P<plus>[0-9]{1,2}))?|(?P<strength>[0-9]{1,2}))?"
    r"(?: ?@ ?(?P<range>[0-9]{1,3}) ?(?:cm)?)?(?: (?P<arcs>all|[lfra/]{1,7}))?"
)
_NEXT_ON_MOUNT = re.compile(r"\+(?! ?[0-9]+ ?@)")  # but not the plus in D6+2@45


class Weapon(Model):
    """One weapon. Its strength is `strength` plus `dice` D6. `arcs` has letters from LFRA, A being astern."""

    kind: Kind
    mount: Mount
    strength: int
    dice: int = 0
    range: int = 0
    arcs: str = "F"

    def bears(self, arc: Arc, distance: float) -> bool:
        return ARCS[arc] in self.arcs and distance <= self.range

    def __str__(self) -> str:
        strength = "" if self.kind == "nova" else write_strength(self.strength, self.dice)
        reach = f"@{self.range}" if self.range else ""
        arcs = "" if self.arcs == _USUAL_ARCS[self.mount] else self.arcs
        return tidy(f"{self.mount} {self.kind} {strength}{reach} {arcs}")


def write_strength(strength: int, dice: int) -> str:
    """Such as `6`, `D6` or `2D6+2`."""
    rolled = f"{dice if dice > 1 else ''}D6" if dice else ""
    return "+".join(filter(None, (rolled, str(strength or ""))))


def parse_weapons(typed: str) -> tuple[Weapon, ...]:
    """Read such as `side battery 6@30 + lance 2@30; prow torpedoes 6`, or its short form `side WB6@30 + L2@30; T6`."""
    text = tidy(typed).lower()
    weapons: list[Weapon] = []
    for group in re.split("[;,]", "" if text in {"none", "-"} else text):
        mounts: tuple[Mount, ...] = ()
        for part in filter(None, map(str.strip, _NEXT_ON_MOUNT.split(group))):
            if not (found := _NOTATION.fullmatch(part)):
                raise _unreadable(part)
            if found["mount"]:
                mounts = next(named for word, named in _MOUNTS.items() if re.fullmatch(word, found["mount"]))
            weapons += _mounted(found, mounts)
    if len(weapons) > MAX_WEAPONS:
        raise Refusal(f"A ship can have {MAX_WEAPONS} weapons, and that is {len(weapons)}. Combine some.")
    return tuple(weapons)


def write_weapons(weapons: tuple[Weapon, ...]) -> str:
    """The text that `parse_weapons` reads back as these weapons."""
    return "; ".join(map(str, weapons))


def _mounted(found: re.Match[str], mounts: tuple[Mount, ...]) -> list[Weapon]:
    kind = next(kind for word, kind in _KINDS.items() if re.fullmatch(word, found["kind"]))
    dice = 0 if found["dice"] is None else int(found["dice"] or 1)
    strength = 1 if kind == "nova" else int(found["strength"] or found["plus"] or found["count"] or 0)
    reach = int(found["range"] or 0)
    if not strength + dice or (kind in GUNS and not reach):
        raise _unreadable(found[0])
    letters = "LFRA" if found["arcs"] == "all" else (found["arcs"] or "").upper()
    arcs = "".join(letter for letter in ARCS.values() if letter in letters)
    usual: Mount = "dorsal" if kind in GUNS else "prow"
    return [
        Weapon(kind=kind, mount=mount, strength=strength, dice=dice, range=reach, arcs=arcs or _USUAL_ARCS[mount])
        for mount in mounts or (usual,)
    ]


def _unreadable(part: str) -> Refusal:
    return Refusal(
        f"“{part[:40]}” is not a weapon. Give its place, kind and strength@range, such as: "
        "side battery 6@30; dorsal lance 2@60; prow torpedoes 6.",
        "BFG13",
    )
