import pytest

from bot.rules.core import Refusal, fold, pick, valid_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [("emperor’s  wrath ", "Emperor's Wrath"), ("ETOILE", "Étoile"), ("raider1", "Raider 1"), ("Bjorn–2", "Bjørn-2")],
)
def test_spellings_of_one_name_are_equal(typed, name):
    assert fold(typed) == fold(name)


def test_an_exact_match_wins_and_anything_else_lists_candidates():
    ships = {"Cobra 10": 10, "Cobra 1": 1, "Agrippa": 2}
    assert pick("cobra 1", ships, "unit") == 1
    with pytest.raises(Refusal, match="Did you mean Cobra 10 or Cobra 1"):
        pick("Cobra", ships, "unit")
    with pytest.raises(Refusal, match="Did you mean Agrippa"):
        pick("Agripa", ships, "unit")


def test_names_are_tidied_and_bounded():
    assert valid_name(" Iron\n\u202eDuke ") == "Iron Duke"
    assert valid_name("x" * 40)
    for bad in ("x" * 41, " \u200b "):
        with pytest.raises(Refusal, match="40" if "x" in bad else "blank"):
            valid_name(bad)


@pytest.mark.parametrize(
    "blank", ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0", "\uffff", "\u20dd", "\U000e0002", "\ufe0f\u200d"]
)
def test_a_name_that_looks_blank_is_refused(blank):
    with pytest.raises(Refusal, match="blank"):
        valid_name(blank)


def test_blanks_and_noncharacters_do_not_make_a_name_differ():
    assert valid_name("Iron\u3164Duke\uffff\u2800") == "Iron Duke"
    assert fold("Iron Duke\u3164\ufffe") == fold("Iron Duke")
    assert [valid_name(name) for name in ("🚀", "星", "???")] == ["🚀", "星", "???"]


def test_colour_codes_are_no_part_of_a_name():
    assert valid_name("\x1b[1;32mIron\x1b(B\x1b[m Duke\x1b[K") == "Iron Duke"
    assert valid_name("[32m Duke]") == "[32m Duke]"
