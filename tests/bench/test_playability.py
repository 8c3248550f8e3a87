from functools import partial

from tests.bench import house_rules, playability


def test_the_page_is_written_whole_from_tiny_samples(monkeypatch):
    monkeypatch.setattr(playability, "Effort", lambda error, effort=playability.Effort: effort(error, walks=20))
    monkeypatch.setattr(playability, "LONG_GAME", 2)
    monkeypatch.setattr(house_rules, "series", partial(house_rules.series, turns=1))
    page = playability.page(error=0.5, games=2)

    def headings(text):
        return [line for line in text.splitlines() if line.startswith("#")]

    assert headings(page) == headings(playability.PAGE.read_text(encoding="utf-8"))
    # The chance of impact is exact however few the samples, so the published one can be checked.
    (impact,) = {line.split(" | ")[1] for line in page.split("###")[0].splitlines() if line.startswith("| Sword → Mur")}
    assert f"| Sword → Murder | {impact} |" in playability.PAGE.read_text(encoding="utf-8")
