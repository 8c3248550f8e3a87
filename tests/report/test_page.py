import json
import pickle
import re

import pytest

from bot.ledger.entry import receipt
from bot.report import page, pictures, render
from tests.ledger.logs import battle, charted, long_battle, tabled


def embedded(html, name):
    return json.loads(re.search(f'<script type="application/json" id="{name}">(.*?)</script>', html.decode())[1])


def test_the_same_log_gives_the_same_report_in_any_process():
    assert pickle.loads(pickle.dumps(render))("Gothic", charted()) == render("Gothic", charted())


def test_the_log_is_embedded_to_the_byte():
    assert embedded(render("Gothic", battle()), "log")["text"].split("\n") == [*battle(), ""]


def test_a_short_battle_has_every_map():
    maps = embedded(render("Gothic", charted()), "maps")
    assert maps.keys() == set(map(receipt, charted()[1:-1]))
    assert all(shown["png"].startswith("iVBOR") and "Beowulf" in shown["text"] for shown in maps.values())


def test_a_table_has_fewer_pictures_and_the_rest_in_words(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_TABLES", 2)
    maps = embedded(render("Gothic", tabled()), "maps")
    assert [at for at, line in enumerate(tabled()) if "png" in maps.get(receipt(line), ())] == [2, 3]
    assert "Agrippa" in maps[receipt(tabled()[1])]["text"]


def test_each_turns_last_standing_map_is_drawn_first(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PICTURES", 2)
    maps = embedded(render("Gothic", charted()), "maps")
    assert [at for at, line in enumerate(charted()) if "png" in maps.get(receipt(line), ())] == [2, 3]
    assert len(maps) == 4


@pytest.mark.parametrize("over", [1, 5_000])
def test_maps_give_way_to_the_size_limit(monkeypatch, over):
    monkeypatch.setattr(page, "MAX_BYTES", len(render("Gothic", charted())) - over)
    html = render("Gothic", charted())
    assert len(html) <= page.MAX_BYTES
    assert receipt(charted()[3]) in embedded(html, "maps")


def test_a_long_log_is_compressed_to_fit(monkeypatch):
    monkeypatch.setattr(page, "PLAIN_LOG_BYTES", 100_000)
    monkeypatch.setattr(page, "MAX_BYTES", 400_000)
    html = render("Gothic", long_battle())
    assert len(html) <= 400_000 < len("".join(long_battle()))
    assert embedded(html, "log").keys() == {"gzip"}
