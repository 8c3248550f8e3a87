"""What holds for every system's manifest."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.fleets.export import sheet
from bot.fleets.jobs import Upload, import_classes
from bot.rules.core import Refusal
from bot.rules.core.edits import Rename, SetField
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems
from tests.support.fleets import Importer

ODD_NAMES = ["=1+1", "@everyone", "'+x", "Name", "Total", "# 1", "N/A", "8.0", 'a "b"; c, d', "Étoile"]
every_system = pytest.mark.parametrize("key", systems())
every_format = pytest.mark.parametrize("kind", ["csv", "xlsx"])


def read(key, rows, kind="csv", blank=False):
    name, data = sheet(key, "Fleet", rows, kind, blank)
    return Importer(key).read(data, name)


@every_system
@every_format
def test_every_class_and_odd_name_exports_and_imports_unchanged(key, kind):
    classes = list(systems()[key].classes)
    rows = [{"class": name} for name in classes] + [{"name": name, "class": classes[0]} for name in ODD_NAMES]
    first = read(key, rows, kind)
    assert first.names == classes + ODD_NAMES
    first.do(Rename(unit=classes[0], name="-"))
    assert read(key, list(first.rows.values()), kind).game.units == first.game.units


@every_system
@every_format
def test_the_template_imports_and_survives_an_export(key, kind):
    first = read(key, manifest_of(systems()[key]).examples, kind, blank=True)
    assert len(first.names) > 3
    assert read(key, list(first.rows.values()), kind).rows == first.rows


@every_system
def test_the_form_s_example_imports(key):
    assert len(Importer(key).read(manifest_of(systems()[key]).pasted).names) > 3


@every_system
def test_every_class_survives_a_sheet_of_classes_and_storage(key):
    system = systems()[key]
    rows = [{"name": f"My {name}", **manifest_of(system).class_cells(found)} for name, found in system.classes.items()]
    read_back = import_classes(Upload(*sheet(key, "Classes", rows, "csv"), key)).classes
    expected = [found.but(name=f"My {name}") for name, found in system.classes.items()]
    assert [system.read_class(found.model_dump_json()) for found in read_back] == expected


@every_system
def test_no_header_means_two_columns(key):
    manifest = manifest_of(systems()[key])
    for column in manifest.columns:
        assert {manifest.spellings.column(each) for each in (column.name, *column.spellings.split(",")) if each} == {
            column.name
        }


@every_system
@settings(derandomize=True, max_examples=120, database=None, deadline=None)
@given(st.data())
def test_any_cell_is_read_or_refused_by_name(key, data):
    manifest = manifest_of(systems()[key])
    values = st.sampled_from(
        ["0", "-1", "1", "3", "999", "none", "-", "yes", "2/45", "5,3", "x", "²", "٣", "ship", "1/"]
    )
    changes = data.draw(st.dictionaries(st.sampled_from(list(manifest.column)), values, min_size=1, max_size=2))
    rows = [dict(row) for row in manifest.examples]
    data.draw(st.sampled_from(rows)).update(changes)
    try:
        game = read(key, rows).game
    except Refusal as refusal:
        cause = refusal.message
    else:
        cause = None
        assert type(game).model_validate_json(game.model_dump_json()) == game
    assert cause is None or cause.startswith("Line ")


@every_system
@pytest.mark.parametrize("seed", range(8))
def test_a_fleet_in_any_state_loads_as_it_was_saved(key, seed):
    def edit(rng, game):
        unit = rng.choice(list(game.units.values()))
        field = rng.choice([field for field in systems()[key].fields(game, unit) if field.name != "side"])
        return SetField(unit=unit.name, field=field.name, value=rng.choice(field.value.examples or ["none"]))

    manifest = manifest_of(systems()[key])
    game = read(key, manifest.examples).read(f"3x {next(iter(systems()[key].classes))}")
    game.fuzz(edit, seed, 40, deep=False)
    kept = {name: row for name, row in game.rows.items() if "lost" not in row}
    again = read(key, list(game.rows.values())).rows
    assert {name: {column: again[name].get(column) for column in row} for name, row in kept.items()} == kept


def test_a_system_with_no_manifest_is_refused():
    with pytest.raises(Refusal, match="Fifth has no fleet files"):
        manifest_of(SimpleNamespace(key="fifth", title="Fifth"))
