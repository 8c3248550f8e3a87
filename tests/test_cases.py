"""The worked games in `cases/`, played through the real cogs."""

from pathlib import Path

import pytest

from bot.practice import script
from tests.support.run_cases import faults

CASES = sorted(Path(__file__).with_name("cases").glob("*.txt"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
async def test_case(table, case):
    steps = {}
    for number, line in script.lines(script.read(case)):
        if step := await table.play(script.parse(line), files=script.beside(case)):
            steps[number] = step.as_json(number)
        table.check()
    assert list(faults(case, steps)) == []


def test_a_case_that_goes_wrong_is_reported(tmp_path):
    case = tmp_path / "case.txt"
    expected = ("Woe.hits = 2", "pinged bob", "text boom", "no text no", "no text boom", "Woe.hits = 1.04")
    case.write_text("dice 3\nann> [Roll]\n" + "".join(f"expect {each}\n" for each in expected))
    step = {"refused": True, "text": "No", "pinged": [], "dice": [4], "state": {"units": {"Woe": {"hits": 1}}}}
    assert list(faults(case, {2: step})) == [
        "2: refused: No",
        "2: drew [4], not [3]",
        "3: expect Woe.hits = 2, but: 1",
        "4: expect pinged bob, but: nobody",
        "5: expect text boom, but: 'No'",
        "6: expect no text no, but: it did",
    ]
