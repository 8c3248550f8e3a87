"""Designs from the Traveller5 shipyard: its YAML, and its ACS text, which is nearly but not always YAML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.rules.core import Refusal, fold, shown, tidy
from bot.rules.core.documents import Document, Records, Row, Text
from bot.rules.mayday.classes import is_escort_mission, read_qsp

_ACS = re.compile(r"(?<![^\r\n])[ \t]*ACS[ \t]*[0-9.]+[ \t]*:", re.IGNORECASE)
_YAML_KEY = re.compile(r"^(header|components):", re.MULTILINE)
# ACS has three layouts. A component's kind is in its first word, or in a code after its label, such as :WW1.
_WEAPON = re.compile(r"^- w| [:,]w[a-z]")
_HULL = re.compile(r"\b(cluster|braced|planetoid|unstreamlined|streamlined|airframe|lift)[a-z ]{0,9} hull")
_HULL_TONS = re.compile(r"- hull ([0-9]+) ")
_LAYERS = re.compile(r"(?:av=[0-9.]+?\. |armou?r: )([0-9]{1,2}) ")
_BEAMS = re.compile("laser|particle|fusion|plasma|meson|disruptor|slug|rail|hybrid")
_MISSILES = re.compile("missile|salvo|hybrid")
_DRIVES = {"g": "(?:maneuver|gravitic) drive", "jump": "jump drive"}
_LONGEST = 200


@dataclass(slots=True)
class _Design:
    """What matters of a design in either form. Its labels are in lower case."""

    header: dict[str, str]
    labels: list[str]
    weapons: list[str]
    layers: list[str]


def shipyard_rows(document: Document, notes: list[str]) -> list[Row] | None:
    designs = []
    if isinstance(document, Records):
        designs = [_from_yaml(item) for item in map(_lowered, document.items) if item.keys() & {"header", "qsp"}]
        if 0 < len(designs) < len(document.items):
            notes.append(f"Skipped, as not designs: {len(document.items) - len(designs)} of the file's documents.")
    elif isinstance(document, Text):
        designs = [_from_acs(part.splitlines()) for part in _ACS.split(document.text)[1:]]
        if not designs and set(_YAML_KEY.findall(document.text)) == {"header", "components"}:
            raise Refusal("That is a shipyard's YAML design. Upload it as a file whose name ends in .yml.")
    places = [f"Design {number + 1}" for number in range(len(designs))] if len(designs) > 1 else ["The design"]
    return list(map(_row, designs, places)) or None


def _lowered(item: Any) -> dict[str, Any]:
    return {fold(key[:_LONGEST]): value for key, value in item.items()} if isinstance(item, dict) else {}


def _words(item: dict[str, Any]) -> dict[str, str]:
    return {key: tidy(value[:_LONGEST]) for key, value in item.items() if isinstance(value, str)}


def _from_yaml(item: dict[str, Any]) -> _Design:
    listed = components if isinstance(components := item.get("components"), list) else []
    if "header" not in item:  # an ACS file under a .yml name
        lines = (f"- {line}" for line in listed if isinstance(line, str))
        return _from_acs([*(f"{key}: {value}" for key, value in _words(item).items()), *lines])
    header, parts = _words(_lowered(item["header"])), [_words(_lowered(part)) for part in listed]
    labels = [(fold(part.get("type", "")), (part.get("label") or part.get("name", "")).lower()) for part in parts]
    return _Design(
        header | {"name": header.get("shipname", ""), "class": header.get("missionlabel", "")},
        [label for _, label in labels],
        [label for kind, label in labels if kind == "weapon"],
        [part.get("range", "") for part in parts if fold(part.get("type", "")) in {"armor", "armour"}],
    )


def _from_acs(lines: list[str]) -> _Design:
    design = _Design({}, [], [], [])
    for line in (tidy(line[:_LONGEST]) for line in lines):
        if (part := line.lower()).startswith("- "):
            design.labels.append(part)
            design.layers += _LAYERS.findall(part)
            if _WEAPON.search(part):
                design.weapons.append(part)
            if hull := _HULL.search(part):
                design.header.setdefault("config", hull[1][0].upper())
            if tons := _HULL_TONS.match(part):
                design.header.setdefault("tons", tons[1])
        elif (pair := line.partition(":"))[1]:
            design.header.setdefault(fold(pair[0]), pair[2].strip())
    design.header["class"] = design.header.get("mission", "")
    return design


def _row(design: _Design, place: str) -> Row:
    """The header's tons and configuration outrank the QSP, since one QSP in thirteen breaks the pattern."""
    header, weapons = design.header, " ".join(design.weapons)
    if not design.labels:
        raise Refusal(f"{place} lists no components, so its armour and weapons are unknown. Export it again.")
    row = Row(place, {column: header.get(column, "") for column in ("name", "class", "tons", "config")})
    row.cells |= {"beams": shown(bool(_BEAMS.search(weapons))), "missiles": shown(bool(_MISSILES.search(weapons)))}
    row.cells |= _drives(design, row)
    for column in () if row["qsp"] else ("tons", "config"):
        row.need(column, str)
    # A coating has a letter where armour has its layers.
    layers = sum(int(found[1]) for text in design.layers if (found := re.fullmatch(r"([0-9]{1,2})(\.0+)?", text)))
    row.cells["armour"] = str(layers or 1)
    unarmed = (
        f"“{weapon.removeprefix('- ')[:40]}”"
        for weapon in design.weapons
        if not _BEAMS.search(weapon) and not _MISSILES.search(weapon)
    )
    row.assumed += [f"{weapon} is not a beam or a missile, and is not used" for weapon in unarmed]
    row.assumed.append("Only the hull, drives, armour and weapons are used, and no carried craft is added")
    if not layers:
        row.assumed.append("No armour is listed, so it has one layer")
    return row


def _drives(design: _Design, row: Row) -> Iterator[tuple[str, str]]:
    qsp = design.header.get("qsp", "")
    try:
        profile = read_qsp(qsp)
        yield "qsp", qsp
    except Refusal:
        profile = {}
        row.assumed.append(f"The QSP “{qsp[:20]}” is irregular, so G and jump come from the drives")
        yield "escort", shown(is_escort_mission(qsp.partition("-")[0].upper()))
    for stat, drive in _DRIVES.items():
        ratings = re.findall(rf"{drive}(?:-| \w+ \(r)([0-9]{{1,2}})", " ".join(design.labels))  # -4 (H), or H (R4)
        yield stat, str(profile.get(stat) or max(map(int, ratings), default=0))  # a QSP leaves out a gravitic drive
