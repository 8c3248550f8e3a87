import re

import pytest

from bot.audit.proof import check, explain
from bot.display.rulings import ruling_text
from bot.ledger.chain import LINKS
from bot.ledger.entry import receipt
from bot.rules.core import Refusal
from tests.ledger.logs import battle, having, key_of, long_battle, other_die, picking


def test_the_sums_shown_can_be_done_by_hand():
    sums = re.findall(r"(\d+) ÷ (\d+) leaves (\d+) → (\d+)", ruling_text(explain(battle(), "2")))
    assert [int(face) for *_, face in sums] == [face for _, face in key_of(2, "dice")]
    assert all(int(word) % int(sides) == int(left) == int(face) - 1 for word, sides, left, face in sums)


@pytest.mark.parametrize(
    ("log", "seq", "promise"),
    [(battle, 2, "seal of entry 0"), (battle, 5, "seed of entry 3"), (long_battle, LINKS + 1, "seal of entry 1024")],
)
def test_a_seed_is_traced_to_what_promised_it(log, seq, promise):
    assert f"That is the {promise}," in ruling_text(explain(log(), str(seq)))


@pytest.mark.parametrize("typed", ["3", " #3", "Entry 3", "Entry 3 · receipt", receipt(battle()[3]).upper()])
def test_an_entry_is_found_by_number_or_receipt(typed):
    assert "Undone by entry 4" in ruling_text(explain(battle(), typed))


@pytest.mark.parametrize("typed", ["8", "-1", "three", " ", "²", "9" * 300])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="from 0 to 7"):
        explain(battle(), typed)


def test_by_default_the_latest_roll_is_explained():
    assert explain(battle()[:7], None).headline.startswith("Entry 5: its dice follow")
    assert explain(battle()[:2], None).headline == "Entry 1: no dice were rolled"


def test_nothing_at_or_after_a_fault_is_vouched_for():
    assert [explain(other_die(3), seq).tone for seq in "2357"] == ["success", "disaster", "disaster", "disaster"]
    assert explain(picking(0, 1, 3), "2").tone == "disaster"
    assert check(other_die(3), receipt(battle()[1])).headline == "The log is broken at entry 3"


def test_a_line_whose_words_are_damaged_says_so():
    assert explain(having(7, ruling=None), "7").headline == "Entry 7 is damaged"
