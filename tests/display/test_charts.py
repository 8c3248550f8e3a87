from io import BytesIO

import pytest
from PIL import Image

from bot.display.canvas import Canvas, shortened, text_width, wrapped
from bot.display.charts import bars, tag_key


def bar_lengths(png):
    image = Image.open(BytesIO(png)).convert("RGB")
    rows = [[image.getpixel((x, y)) for x in range(image.width)] for y in range(108, image.height - 30, 56)]
    return [sum(blue > 200 and red < 110 for red, _, blue in row) for row in rows]


@pytest.mark.parametrize("name", ["李 明", "🚀", "👩\N{ZWJ}🚀", "نجم"])
def test_a_name_that_the_font_lacks_is_drawn_as_a_tag_with_a_key(name):
    title, labels = f"Damage to {name}", [f"{name}: 1s", "龍 2 is lost", "Zoë"]
    assert bars(title, labels, [1, 2, 3]) == bars("Damage to [A]", ["[A]: 1s", "[B] 2 is lost", "Zoë"], [1, 2, 3])
    assert tag_key(title, labels) == [f"[A] is {name}", "[B] is 龍"]


def test_bars_are_in_proportion_and_the_rarest_still_shows():
    whole, half, rare, never = bar_lengths(bars("Odds", ["a", "b", "c", "d"], [0.5, 0.25, 1e-9, 0]))
    assert half == pytest.approx(whole / 2, abs=2)
    assert (rare > 0, never) == (True, 0)


def test_the_scale_makes_room_for_what_is_expected():
    (alone,), (short, *_) = bar_lengths(bars("Dice", ["1"], [5])), bar_lengths(bars("Dice", ["1"], [5], [10]))
    assert short == pytest.approx(alone / 2, abs=2)


@pytest.mark.parametrize("values", [[], [0, 0]])
def test_nothing_to_show_is_still_a_picture(values):
    assert not any(bar_lengths(bars("Dice", ["x" * 99] * len(values), values, values)))


def test_labels_and_values_must_pair_up():
    with pytest.raises(ValueError, match="zip"):
        bars("Dice", ["1", "2"], [1])


def test_accented_letters_have_their_own_shapes_however_they_are_typed():
    def written(text):
        (canvas := Canvas(40)).text((0, 20), text)
        return canvas.png()

    letters = ["e", "é", "ñ", "ł", "ő", "ệ", "Ж", "Ω", "\U0010ffff"]
    assert len(set(map(written, letters))) == len(letters)
    assert written("e\u0301") == written("é")


def test_long_text_is_made_to_fit():
    name = shortened("Indefatigable Hammer of the Stars 12", 200)
    assert text_width(name) <= 200
    assert (name[:5], name[-2:]) == ("Indef", "12")
    assert list(wrapped("one two three", text_width("one two"))) == ["one two", "three"]
