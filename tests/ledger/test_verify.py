import json
import random

import pytest

from bot.ledger.chain import LINKS
from bot.ledger.entry import receipt
from bot.ledger.verify import FAULTS, read_receipt, verify, verify_file
from tests.ledger.logs import SOUND, TAMPERINGS, battle, long_battle, mutants, saved, tampered


@pytest.mark.parametrize("name", SOUND)
def test_a_true_log_passes(name):
    assert verify_file(SOUND[name]()).fault is None


def test_a_verdict_has_the_receipts_and_counts_the_dice():
    verdict = verify(battle())
    assert verdict.receipts == tuple(map(receipt, battle()))
    assert verdict.dice == 23


@pytest.mark.parametrize("name", TAMPERINGS)
def test_tampering_is_blamed_on_the_right_entry(name):
    fault = verify_file(tampered(name)).fault
    assert (fault.entry, fault.kind) == TAMPERINGS[name][1:]


def test_every_kind_of_fault_is_tried():
    assert {kind for _, _, kind in TAMPERINGS.values()} == FAULTS.keys()


def test_the_entry_that_spends_the_last_link_carries_the_new_seal():
    seals = {seq: seal for seq, line in enumerate(long_battle()) if (seal := json.loads(line)["seal"])}
    assert list(seals) == [0, LINKS]
    assert seals[0] != seals[LINKS]
    assert verify(long_battle()).seals == tuple(seals.values())


def test_any_one_changed_letter_is_blamed_on_its_own_line():
    lines = battle()
    for at in range(len(lines) - 1):
        for place, letter in enumerate(lines[at]):
            changed = lines[at][:place] + ("3" if letter != "3" else "4") + lines[at][place + 1 :]
            assert verify([*lines[:at], changed, *lines[at + 1 :]]).fault.entry == at, changed


def test_no_damage_gets_past_the_last_receipt():
    for data in mutants(random.Random(1), 1000):
        if verify_file(data).entry_with(receipt(battle()[-1])) is not None:
            assert [line for line in data.splitlines() if line.strip()] == saved(battle()).splitlines()


def test_a_receipt_counts_only_above_a_fault():
    verdict = verify_file(tampered("a word"))
    assert [verdict.entry_with(receipt(battle()[at])) for at in (2, 3, 7)] == [2, None, None]


@pytest.mark.parametrize(
    "typed",
    [
        "01d45b92f25ade10",
        " 01D45B92F25ADE10\n",
        "01d4 5b92-f25a de10",
        "Old45b92f25adeIO",
        f"Entry 12 · seed {'ab' * 32} · receipt 01d45b92f25ade10",
    ],
)
def test_a_receipt_is_read_as_people_copy_it(typed):
    assert read_receipt(typed) == "01d45b92f25ade10"


@pytest.mark.parametrize("typed", ["", "12", "01d45b92f25ade1", "01d45b92f25ade100", "z" * 16, "ab" * 32])
def test_anything_else_is_no_receipt(typed):
    assert read_receipt(typed) is None
