from importlib.resources import files

import pytest

from bot.practice.page import fixes, mended


@pytest.mark.parametrize("path", sorted({fix["path"] for fix in fixes()}))
def test_every_fix_fits_the_installed_simcord(path):
    source = files("simcord.preview").joinpath("static", path[1:] or "index.html").read_text("utf-8")
    assert mended(path, source) != source


def test_a_fix_that_no_longer_fits_is_not_passed_over():
    with pytest.raises(LookupError, match="has changed"):
        mended("/commands.js", "another version")
