import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.support.files import as_xml, catalogue, hull, roster


@pytest.fixture
def check(tmp_path):
    def run(name, data, *options):
        (tmp_path / name).write_bytes(data)
        return CliRunner().invoke(main, ["check", str(tmp_path / name), *options])

    return run


def test_it_prints_the_ships_and_what_was_assumed(check):
    result = check("a.txt", b"Agrippa, Lunar, Ld 8\n2x Cobra", "--system", "bfg")
    first, *_, last = result.stdout.splitlines()
    assert (result.exit_code, last) == (0, "3 units: a fleet, for /unit import")
    assert first.startswith("Agrippa: class Lunar | leadership 8 | size cruiser | hits 8")
    assert "Cobra 1 and Cobra 2" in result.stderr


def test_it_prints_a_catalogue_s_classes(check):
    entry = {"name": "Pike", "profiles": [hull("Escort;1;30;90;1;4+;1")]}
    result = check("a.cat", as_xml(catalogue(entry)), "--system", "bfg")
    assert result.stdout.startswith("Pike: size escort")
    assert "1 class: a catalogue" in result.stdout


def test_it_takes_the_kind_of_map(check):
    assert check("a.txt", b"Scout, at 5,3", "--system", "mayday").exit_code == 1
    assert check("a.txt", b"Scout, at 5,3", "--system", "mayday", "--map", "hexes").exit_code == 0


@pytest.mark.parametrize("key", ["bfg", "acta"])
def test_it_exits_with_the_cause(check, key):
    result = check("a.ros", as_xml(roster(gameSystemId="x", gameSystemName="Skirmish")), "--system", key)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Skirmish" in result.stderr
    assert "another game" in result.stderr


def test_a_missing_file_exits_with_one(tmp_path):
    assert CliRunner().invoke(main, ["check", str(tmp_path / "none.csv"), "--system", "bfg"]).exit_code == 1
