import pytest

from bot.fleets.formats import open_file
from bot.rules.core import Refusal
from tests.support.files import as_json, as_xml, catalogue, chosen, gun, hull, roster, zipped

REQUIRED = [{"type": "min", "scope": "parent", "value": "1.0"}]


def entry(name, **more):
    return {"id": name, "name": name, "type": "upgrade", **more}


def link(target, **more):
    return {"id": f"to {target}", "name": target, "targetId": target, "type": "selectionEntry", **more}


def names(selection):
    return [selection.name + "?" * selection.guessed, *(name for child in selection.children for name in names(child))]


def test_xml_zip_and_json_give_the_same_tree():
    tree = roster(
        chosen("Sword", hull("Escort;1;25;90;1;5+;2"), number=3, customName="Épée", rules=[{"name": "Quick"}])
    )
    xml = open_file("a.ros", as_xml(tree), [])
    assert xml == open_file("a.rosz", zipped({"a.ros": as_xml(tree)}), []) == open_file("a.json", as_json(tree), [])
    (sword,) = xml.selections
    assert (sword.custom_name, sword.number, sword.rules[0].name) == ("Épée", "3", "Quick")
    assert sword.profiles[0].values["speed"] == "25"


def test_nested_forces_and_the_old_attribute_names():
    old = {"name": "P", "profileTypeName": "Unit", "characteristics": [{"name": "Hits", "value": "8"}]}
    tree = roster(forces=[{"selections": [chosen("A")], "forces": [{"selections": [chosen("B", old)]}]}])
    first, second = open_file("a.ros", as_xml(tree), []).selections
    assert (first.name, second.profiles[0].kind, second.profiles[0].values) == ("A", "unit", {"hits": "8"})


def test_json_of_the_wrong_shape_is_only_empty():
    tree = {"roster": {"name": ["x"], "forces": [None, 3, {"selections": "none"}]}}
    assert open_file("a.json", as_json(tree), []).selections == ()


def test_a_catalogue_entry_has_its_standard_fit():
    prow = {"name": "Prow", "defaultSelectionEntryId": "Tubes", "selectionEntries": [entry("Tubes"), entry("Nova")]}
    ship = entry(
        "Ship",
        selectionEntries=[entry("Optional"), entry("Fitted", constraints=REQUIRED)],
        selectionEntryGroups=[prow],
        entryLinks=[link("Shared", constraints=REQUIRED), link("Ship", constraints=REQUIRED)],
        infoLinks=[link("gun"), link("Improved Thrusters")],
    )
    tree = catalogue(
        ship,
        sharedSelectionEntries=[entry("Shared")],
        sharedProfiles=[gun("Lance", "30;2;Front") | {"id": "gun"}],
        entryLinks=[link("Shared"), link("Lunar")],
    )
    document = open_file("a.cat", as_xml(tree), [])
    found = document.selections[0]
    assert names(found) == ["Ship", "Fitted", "Prow", "Tubes", "Shared"]
    assert [each.name for each in (*found.profiles, *found.rules)] == ["Lance", "Improved Thrusters"]
    assert document.elsewhere == ("Lunar",)


def test_a_default_that_points_nowhere_gives_the_standard_option_or_a_free_one():
    def group(*options):
        return {"name": "G", "constraints": REQUIRED, "defaultSelectionEntryId": "gone", "selectionEntries": [*options]}

    dear, free = entry("Nova", costs=[{"value": "20"}]), entry("Tubes", costs=[{"value": "0.0"}])
    ship = entry("Ship", selectionEntryGroups=[group(free, entry("Lances (Standard)")), group(dear, free)])
    found = open_file("a.cat", as_xml(catalogue(ship)), []).selections[0]
    assert names(found) == ["Ship", "G", "Lances (Standard)", "G", "Tubes?"]


def test_links_cannot_multiply_a_catalogue():
    entries = [entry(f"e{n}", entryLinks=[link(f"e{n + 1}", constraints=REQUIRED)] * 10) for n in range(12)]
    with pytest.raises(Refusal, match="expands"):
        open_file("a.cat", as_xml(catalogue(*entries)), [])


def test_a_required_entry_that_is_only_a_choice_gives_its_first_option():
    options = [entry(name, profiles=[gun("Battery", "30;6;Left")]) for name in ("Long", "Short")]
    ship = entry("Ship", selectionEntries=[entry("Guns", constraints=REQUIRED, selectionEntries=options)])
    assert names(open_file("a.cat", as_xml(catalogue(ship)), []).selections[0]) == ["Ship", "Guns", "Long?"]


def test_only_a_change_with_no_condition_is_made_to_a_profile():
    stats = [{"name": name, "typeId": name, "$text": "2"} for name in ("Turrets", "Shields")]
    always, sometimes = ({"type": "increment", "field": field, "value": "1"} for field in ("Turrets", "Shields"))
    changed = {"characteristics": stats, "modifiers": [always, sometimes | {"conditions": [{"type": "atLeast"}]}]}
    (found,) = open_file("a.cat", as_xml(catalogue(entry("Ship", profiles=[changed]))), []).selections
    assert found.profiles[0].values == {"turrets": "3", "shields": "2"}
