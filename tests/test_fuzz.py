"""Whatever is typed or uploaded, each parser of ours gives a result or a refusal, and never another exception."""

import os
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.battle.server import zone_info
from bot.fleets.jobs import Upload, import_classes
from bot.reminders import typed, zones
from bot.rules.acta.weapons import read_weapons
from bot.rules.bfg.stats import parse_armour
from bot.rules.bfg.weapons import parse_weapons, write_weapons
from bot.rules.core import Hex, Refusal
from bot.rules.core.hexes import MAX_PATH, parse_path
from bot.rules.core.notation import MAX_DICE, Expression
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems
from tests.support.files import STATS, as_json, as_xml, catalogue, chosen, gun, profile, roster, workbook
from tests.support.fleets import Importer
from tests.support.rules import RandomDice

# FUZZ=5000 searches for longer.
fuzz = settings(derandomize=True, database=None, deadline=None, max_examples=int(os.environ.get("FUZZ", "60")))
NUMBERS = ["0", "1", "2", "5", "6", "8", "30", "66", "-1", "1.5", "²", "٣", "9" * 12]
MARKS = [*"+-/,;:()[]\"'#@*=<>x", " - ", "☐", "\uffff", "\u3164", "🚀"]
WEAPONS = ["side", "prow", "battery", "lance", "nova", "bays", "d6", "@30", "LFR", "fore", "Beam", "Left", "none"]
GAMES = sorted(systems())


def made_of(*words, most=8):
    """Text that is mostly a parser's own words, since random letters never get past its first check."""
    part = st.one_of(
        *[st.sampled_from(words)] * 3, st.sampled_from(NUMBERS), st.sampled_from(MARKS), st.text(max_size=2)
    )
    return st.lists(st.tuples(part, st.sampled_from(["", " "])).map("".join), max_size=most).map("".join)


def cells_of(key):
    manifest = manifest_of(systems()[key])
    classes = list(systems()[key].classes.values())[:3]
    known = [text for row in (*manifest.examples, *map(manifest.class_cells, classes)) for text in row.values()]
    words = sorted({*known, *(each.name for each in classes), *NUMBERS})
    return st.sampled_from(words) | made_of(*words, *WEAPONS, "Class", "Cruiser", most=3)


def imports_whole_or_not_at_all(key, data, name):
    game = Importer(key)
    try:
        assert game.read(data, name).names
    except Refusal as refusal:
        assert refusal.message  # noqa: PT017  # either outcome will do
        assert not game.names
    with suppress(Refusal):
        assert import_classes(Upload(name, data, key)).classes


@fuzz
@given(
    st.sampled_from(["", "d6", "2d6", "3D", "d66", "flux"]),
    made_of("d6", "d", "kh", "k", "+1", ">=", "<=", "4+", "each", "total", "or less", "needs", "fire", most=5),
)
def test_dice(start, rest):
    with suppress(Refusal):
        ruling = Expression.parse(f"{start} {rest}").roll(RandomDice(random.Random(1)), None)
        assert 1 <= sum(len(roll.faces) for roll in ruling.rolls) <= MAX_DICE


@fuzz
@given(made_of("N", "NE", "se", "S", "5,3", "0503", most=4))
def test_paths_and_hexes(text):
    with suppress(Refusal):
        assert len(steps := parse_path(text)) <= MAX_PATH
        assert all(step.length == 1 for step in steps)
    with suppress(Refusal):
        assert Hex.parse(str(found := Hex.parse(text))) == found


@fuzz
@given(st.sampled_from(["", "side battery 6@30", "T6", "Laser, fore, 18, 4"]), made_of(*WEAPONS, most=5))
def test_weapons(start, rest):
    with suppress(Refusal):
        written = write_weapons(weapons := parse_weapons(start + rest))
        assert (
            Importer("bfg").read(f'class,weapons\nLunar,"{written or "none"}"').game.units[1].stats.weapons == weapons
        )
    with suppress(Refusal):
        assert all(weapon.dice for weapon in read_weapons(start + rest))


@fuzz
@given(made_of("5+", "6+", "prow", "F", "rear", "/", "(", ")"))
def test_armour(text):
    with suppress(Refusal):
        assert set(parse_armour(text)) <= {2, 3, 4, 5, 6}


@fuzz
@given(
    made_of("h", "days", "a", "half", "and", "two", "pm", "am", "to", "UTC", "EST", ":30", "11", "2027-01-10", most=5)
)
def test_times(text):
    with suppress(Refusal):
        assert typed.SHORTEST <= (typed.interval(text) or typed.SHORTEST) <= typed.LONGEST
    with suppress(Refusal):
        assert len(set(typed.quiet_hours(text) or "ab")) == 2
    with suppress(Refusal):
        assert zone_info(zones.read_zone(text))


@pytest.mark.parametrize("key", GAMES)
@fuzz
@given(st.data())
def test_lists(key, data):
    labels = st.sampled_from(["", "", "", *(f"{name} " for name in manifest_of(systems()[key]).column)])
    first = st.sampled_from(["", *list(systems()[key].classes)[:2]])
    line = st.tuples(first, made_of("Class", "x2", "(3)", "Ace", "and", "Ld 8", "180 pts", most=4)).map(" ".join)
    items = st.lists(st.tuples(labels, cells_of(key)).map("".join), max_size=2)
    lines = data.draw(st.lists(st.tuples(line, items), min_size=1, max_size=2))
    text = "\n".join(", ".join([start, *rest]) for start, rest in lines)
    imports_whole_or_not_at_all(key, text.encode(errors="replace"), "list.txt")


@pytest.mark.parametrize("key", GAMES)
@fuzz
@given(st.data())
def test_sheets(key, data):
    manifest, name = manifest_of(systems()[key]), next(iter(systems()[key].classes))
    lines = []
    for columns in filter(None, (manifest.columns, data.draw(st.sampled_from([(), manifest.weapon_columns])))):
        titles = st.sampled_from([*(column.name for column in columns), "Type", "Model"])
        header = data.draw(st.lists(titles, max_size=5, unique=True))
        row = st.lists(cells_of(key), min_size=len(header), max_size=len(header))
        lines += [["class", *header], *([name, *cells] for cells in data.draw(st.lists(row, min_size=1, max_size=2)))]
    text = "\n".join("\t".join(line) for line in lines)
    imports_whole_or_not_at_all(key, text.encode(errors="replace"), "fleet.csv")


VALUES = made_of("Cruiser", "Escort/1", "5+", "30cm", "Holofields", "Left", "D6+2", most=2)
NAMES = made_of("Lunar", "Squadron", "Ldr 8", "Prow Lance", "Launch Bay", "Power Ram", "Ork", most=2)
HULLS = st.tuples(*(st.just(usual) | st.just(usual) | VALUES for usual in ("Cruiser", "8", "20", "45", "2", "5+", "2")))
PROFILES = HULLS.map(lambda values: profile("P", "Unit", STATS, values)) | st.builds(
    lambda name, values: gun(name, ";".join(value.replace(";", "") for value in values)),
    NAMES,
    st.tuples(*[VALUES] * 3),
)
SELECTIONS = st.recursive(
    st.just([]),
    lambda under: st.lists(
        st.builds(
            lambda name, profiles, children, more: chosen(
                name, *profiles, under=children, selectionEntries=children, **more
            ),
            NAMES,
            st.lists(PROFILES, max_size=2),
            under,
            st.dictionaries(
                st.sampled_from(["number", "customName", "rules", "id", "type"]), VALUES | st.none(), max_size=2
            ),
        ),
        min_size=1,
        max_size=2,
    ),
    max_leaves=4,
)


@fuzz
@given(st.sampled_from([roster, catalogue]), SELECTIONS)
def test_rosters_and_catalogues(kind, selections):
    imports_whole_or_not_at_all("bfg", as_json(kind(*selections)), "fleet.json")


FILES = {
    "a.ros": (
        "bfg",
        as_xml(roster(chosen("Odd", profile("P", "Unit", STATS, ["Escort", "1", "25", "90", "1", "5+", "2"])))),
    ),
    "a.xlsx": ("bfg", workbook(Fleet=[["name", "class"], ["A", "Lunar"]])),
    "a.yml": ("mayday", b"header: {shipName: A, qsp: S-AL22}\ncomponents:\n- {type: Armor, label: x, range: 2}"),
    "a.acs": ("mayday", b"ACS1.0:\nname: A\nqsp: S-AL22\n- Hull 100 Streamlined hull\n- W Laser"),
}


@pytest.mark.parametrize("name", FILES)
@fuzz
@given(
    st.integers(0, 999),
    st.integers(0, 8),
    st.binary(max_size=4) | made_of("<", "{", "\n- ", most=2).map(ascii).map(str.encode),
)
def test_damaged_files(name, where, cut, patch):
    key, data = FILES[name]
    at = len(data) * where // 1000
    imports_whole_or_not_at_all(key, data[:at] + patch + data[at + cut :], name)
