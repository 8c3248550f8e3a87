import pytest
from click.testing import CliRunner

from bot.ledger.cli import verify
from bot.ledger.entry import receipt
from tests.ledger.logs import FORGERIES, TAMPERINGS, battle, key_of, saved, tampered

LAST = receipt(battle()[-1])


@pytest.fixture
def run(tmp_path):
    def run(data, *options):
        (tmp_path / "log.jsonl").write_bytes(data)
        return CliRunner().invoke(verify, [str(tmp_path / "log.jsonl"), *options], catch_exceptions=False)

    return run


def test_a_true_log_exits_0_and_shows_what_to_compare(run):
    result = run(saved(battle()))
    assert result.exit_code == 0
    assert "8 entries and 23 dice" in result.output
    assert key_of(0, "seal") in result.output
    assert f"Last receipt: {LAST} (entry 7)" in result.output


@pytest.mark.parametrize("name", TAMPERINGS)
def test_a_bad_log_exits_1_and_names_the_entry(run, name):
    result = run(tampered(name))
    assert result.exit_code == 1
    assert result.output.startswith(f"FAILED: Entry {TAMPERINGS[name][1]} ")


@pytest.mark.parametrize("name", FORGERIES)
def test_only_a_later_receipt_catches_a_whole_forgery(run, name):
    assert run(FORGERIES[name](), "--receipt", receipt(battle()[2])).exit_code == 0
    result = run(FORGERIES[name](), "--receipt", receipt(battle()[2]), "--receipt", LAST)
    assert result.exit_code == 1
    assert f"Receipt {LAST} is not in this history" in result.output


def test_only_the_last_receipt_pins_every_word(run):
    assert "pins every word" not in run(saved(battle()), "--receipt", receipt(battle()[0])).output
    assert "is entry 7.\nThat pins every word" in run(saved(battle()), "--receipt", LAST.upper()).output


def test_a_mistyped_receipt_is_a_usage_error(run):
    result = run(saved(battle()), "--receipt", "abc")
    assert result.exit_code == 2
    assert "16 letters and digits" in result.output


def test_a_file_that_cannot_be_opened_is_a_usage_error(tmp_path):
    for path in (tmp_path, tmp_path / "absent.jsonl"):
        assert CliRunner().invoke(verify, [str(path)], catch_exceptions=False).exit_code == 2


def test_a_log_may_be_piped_in():
    assert CliRunner().invoke(verify, ["-"], input=saved(battle())).exit_code == 0
