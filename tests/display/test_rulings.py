import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.display.rolls import PLAIN, roll_text
from bot.display.rulings import ruling_message
from bot.display.style import escape
from bot.rules.core import Change, Modifier, Roll, Ruling, Section
from tests.support.limits import assert_message_fits

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
texts = st.builds(
    lambda text, times: f"x{text}" * times, st.text("a *_`🚀\\", max_size=8), st.sampled_from([1, 9, 700])
)
rolls = st.builds(Roll, label=texts, faces=st.sampled_from([(1,), (6,) * 150, (3,) * 1000]), result=texts)
sections = st.builds(Section, title=texts, lines=st.lists(texts | rolls, min_size=1, max_size=4).map(tuple))
changes = st.builds(Change, subject=texts, field=st.just("hits"), before=st.just("8"), after=st.just("2"))


@seeded
@given(texts, st.lists(sections, max_size=12), st.sampled_from([1, 8]), st.lists(changes, max_size=5))
def test_any_ruling_fits_and_nothing_is_dropped(headline, sections, times, changes):
    ruling = Ruling(headline=headline, sections=tuple(sections * times), changes=tuple(changes))
    message = ruling_message(ruling, author="🚀" * 300, footer="f" * 200)
    assert_message_fits(message)
    shown = "\n".join([message.embed.description or "", *(field.value for field in message.embed.fields)])
    whole = message.files[0].data.decode() if message.files else shown
    for roll in ruling.rolls:
        assert " ".join(map(str, roll.faces)) in whole


def test_an_overlong_ruling_keeps_its_ending_in_view():
    middle = tuple(Section(title=f"Critical {number}", lines=("x" * 300,)) for number in range(60))
    ruling = Ruling(
        headline="Big", sections=middle, changes=(Change(subject="Woe", field="hits", before="9", after="0"),)
    )
    message = ruling_message(ruling.adding("Chaos must choose", "Brace?"))
    assert [field.name for field in message.embed.fields][-2:] == ["Chaos must choose", "Consequences"]
    assert "Critical 40" in message.files[0].data.decode()


@pytest.mark.parametrize(
    "name",
    [
        "_Iron_Duke_",
        "[a](https://example.com)",
        "```",
        "**x**",
        "~~x~~",
        "# Big",
        "> Quote",
        "- Item",
        "1. One",
        "a\\",
        "<@&123>",
    ],
)
def test_a_name_is_shown_as_typed(name):
    tokens = MarkdownIt("gfm-like").parse(escape(name))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", name)]


@pytest.mark.parametrize(
    ("roll", "text"),
    [
        (
            Roll(label="Move", faces=(3, 4), modifiers=(Modifier(20, "speed"),), total=27),
            "Move: 2D6 [3 4] = 7, +20 speed = 27",
        ),
        (
            Roll(
                label="Test",
                faces=(2, 3, 3),
                kind="under",
                total=8,
                need=8,
                basis="Ld 8",
                chance=7 / 27,
                result="passed",
            ),
            "Test: 3D6 [2 3 3] = 8\n↳ needs 8 or less (Ld 8), 25.9% chance → passed",
        ),
        (
            Roll(label="Ram", faces=(5, 1), kind="each", total=1, need=5, chance=1 / 3, result="1 hit"),
            "Ram: 2D6 [5 1]\n↳ each needs 5+, 33.3% chance → 1 hit",
        ),
    ],
)
def test_a_roll_shows_every_number(roll, text):
    assert roll_text(roll, PLAIN) == text
