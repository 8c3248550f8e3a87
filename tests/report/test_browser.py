"""The report in real Chromium, opened from a file, at a phone's width, with no `crypto.subtle`."""

import hashlib
import random
from base64 import b64encode

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.ledger.entry import receipt
from bot.ledger.verify import read_receipt, verify_file
from bot.report import page as report_page
from bot.report import render
from bot.rules.core import Change, Chart, Check, Hex, Marker, Modifier, Player, Roll, Ruling
from bot.rules.core.dice import LoadedDice
from bot.rules.core.narrator import Narrator
from tests.ledger import logs
from tests.ledger.logs import FORGERIES, SOUND, TAMPERINGS, EntryWriter, battle, charted, long_battle, tampered
from tests.support.browser import PHONE, chromium

pytestmark = [
    pytest.mark.skipif(not chromium(), reason="no Chromium on the PATH or in $CHROMIUM"),
    pytest.mark.asyncio(loop_scope="module"),
]
TRUE = "Every die and link checks out"


class Reader:
    """Someone with a report open."""

    def __init__(self, page, path):
        self.page, self.path, self.verdict = page, path, page.locator("#verdict")

    async def open(self, lines, title="Gothic"):
        self.path.write_bytes(render(title, lines))
        await self.page.goto(self.path.as_uri())

    async def choose(self, data, name="log.jsonl"):
        await self.page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})
        await expect(self.page.locator("#title")).to_have_text(name)

    async def paste(self, typed):
        await self.page.fill("#receipt", typed)
        return await self.page.inner_text("#receipt-result")

    def line(self, at):
        return self.page.locator(f"#line-{at}")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def watched(browser, tmp_path_factory):
    """One tab for all the tests, since opening one costs more than most of them do, and what has gone wrong in it."""
    page, trouble = await browser.new_page(viewport={"width": PHONE, "height": 800}, offline=True), []
    reader = Reader(page, tmp_path_factory.mktemp("report") / "report.html")
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == reader.path.as_uri() or trouble.append(request.url))
    await page.add_init_script("delete Crypto.prototype.subtle")
    return reader, trouble


@pytest.fixture
def reader(watched):
    """Every test also proves that the page fetched nothing, raised nothing and broke no security policy."""
    reader, trouble = watched
    trouble.clear()
    yield reader
    assert not trouble


async def test_a_true_log_is_verified_and_told(reader):
    await reader.open(battle())
    await expect(reader.verdict).to_contain_text(f"{TRUE}Your browser has just checked 8 entries and 23 dice")
    await expect(reader.verdict).to_contain_text(receipt(battle()[-1]))
    await expect(reader.page.locator(".turn h2")).to_have_text(["Turn 1", "Turn 2"])
    await expect(reader.line(2).locator(".die")).to_have_text([str(face) for _, face in logs.key_of(2, "dice")])
    await expect(reader.page.locator(".undone")).to_contain_text(["Undone by entry 4"])
    told = await reader.line(6).inner_text()
    assert all(words in told for words in ("hits 8 → 5", "upkeep = table", "Done by gm, as GM, for Chaos.", "slip"))
    await reader.line(2).get_by_text("Receipt").click()
    await expect(reader.line(2)).to_contain_text(f"Nonce {logs.FIRST_NONCE + 2}")
    await expect(reader.line(2)).to_contain_text(f"mod 100 + 1 = {logs.key_of(2, 'dice')[-1][1]}")


@pytest.mark.parametrize("name", ["a die", "a seed", "a word", "two lines swapped", "a line removed"])
async def test_a_tampered_report_names_the_entry(reader, name):
    lines, entry, _ = TAMPERINGS[name]
    await reader.open(lines())
    await expect(reader.verdict).to_contain_text(f"Broken at entry {entry}")
    await reader.page.get_by_text("Go to the fault").click()
    await expect(reader.page.locator(".faulty")).to_be_in_viewport()
    await expect(reader.line(entry - 1)).not_to_contain_text("Not verified")
    await expect(reader.line(entry + 1)).to_contain_text("Not verified")


async def test_each_kind_of_roll_is_told_in_full(reader):
    pen, blast = Narrator(), (Modifier(-1, "blast markers"),)
    pen.dice = LoadedDice([3, 4, 5, 2, 5, 6, 2])
    pen.check("Order", Check(2, 8, blast, under=True, basis="Leadership 8"))
    pen.check("Approach", Check(1, 4, blast))
    pen.pool("Guns", 3, 5, basis="armour")
    pen.total("Drift", 1, sides=3)
    await reader.open(EntryWriter().add("", ruling=pen.written("Rolls")).lines)
    await expect(reader.page.locator(".roll p")).to_have_text(
        [
            "Order: 34 = 7 → passed",
            "Needs 7 or less (Leadership 8) · −1 blast markers · 58.3% chance",
            "Approach: 5 −1 = 4 → passed",
            "Needs 4 or more · −1 blast markers · 33.3% chance",
            "Guns: 256 → 2 hits",
            "Each needs 5 or more (armour) · 33.3% chance each",
            "Drift (D3): 2",
        ]
    )
    await expect(reader.page.locator(".die.counts")).to_have_text(["5", "6"])


async def test_a_ruling_cannot_show_other_dice_than_were_checked(reader):
    await reader.open(logs.other_face(7))
    await expect(reader.verdict).to_contain_text("✗ Broken at entry 7")
    await expect(reader.verdict).not_to_contain_text("✓")
    await expect(reader.line(7)).to_contain_text("shows other dice than those that were rolled")


async def test_a_chosen_file_gets_the_same_verdict_as_from_the_command_line(reader):
    await reader.open(battle())
    files = {name: make() for name, make in SOUND.items()} | {"a die": tampered("a die")}
    for name, data in files.items():
        await reader.choose(data, name)
        fault = verify_file(data).fault
        await expect(reader.verdict, name).to_contain_text(fault.text if fault else TRUE)
    await reader.page.get_by_text("Back to Gothic").click()
    await expect(reader.verdict).to_contain_text("8 entries")


async def test_both_checkers_agree_on_every_tampering_and_forgery_and_on_random_damage(reader):
    await reader.open(battle())
    files = [*map(tampered, TAMPERINGS), *(make() for make in FORGERIES.values()), *logs.mutants(random.Random(2), 150)]
    found = await reader.page.evaluate(
        "files => files.map((file) => Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)))"
        ".map((bytes) => new CheckedLog(bytes).fault?.text ?? null)",
        [b64encode(data).decode() for data in files],
    )
    assert found == [(fault := verify_file(data).fault) and fault.text for data in files]


async def test_the_pages_sha256_is_right_at_every_length(reader):
    await reader.open(battle())
    found = await reader.page.evaluate("[...Array(200).keys()].map((n) => hash(new Uint8Array(n).fill(n)))")
    assert found == [hashlib.sha256(bytes([n]) * n).hexdigest() for n in range(200)]


async def test_a_dropped_file_is_checked(reader):
    await reader.open(battle())
    carried = await reader.page.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'x.jsonl')); return all; }",
        tampered("a die").decode(),
    )
    await reader.page.dispatch_event("body", "drop", {"dataTransfer": carried})
    await expect(reader.verdict).to_contain_text("Broken at entry 3")


async def test_receipts(reader):
    await reader.open(battle())
    third, last = receipt(battle()[3]), receipt(battle()[-1])
    for typed in (third, f"Entry 3 · receipt {third.upper()}", " ".join(third).replace("0", "O")):
        assert read_receipt(typed) == third
        assert "belongs to this history: it is entry 3" in await reader.paste(typed)
    assert "16 letters and digits" in await reader.paste(third[:-1])
    await reader.paste(last)
    result = reader.page.locator("#receipt-result")
    for name, make in FORGERIES.items():
        await reader.choose(make(), name)
        await expect(result).to_contain_text(f"{last} is not in this history")
    await reader.choose(tampered("a word"))
    await expect(result).to_contain_text("vouches for nothing")


async def test_names_stay_text(reader):
    name = "</script></noscript></title><img src=x onerror=alert(1)><!-- $log &amp; " + "W" * 60
    roll = Roll(label=name, faces=(1,), modifiers=(Modifier(1, name),), basis=name, result=name)
    ruling = Ruling.saying(name, name).adding(name, roll)
    ruling = ruling.but(
        changes=(Change(subject=name, field=name, before=name, after=name),),
        chart=Chart(grid="hexes", title=name, sides=(name,), markers=(Marker(name=name, at=Hex(), side=0),)),
    )
    await reader.open(EntryWriter().add("", ruling=ruling, by=Player(id=1, name=name), when=name, gm=name).lines, name)
    await expect(reader.page.locator("h1, #line-1 h4")).to_have_text([name, name])
    await expect(reader.page.locator("img")).to_have_count(1)
    assert await reader.page.evaluate("document.documentElement.scrollWidth") == PHONE


async def test_maps_are_shown_unless_their_line_was_changed(reader):
    await reader.open(charted())
    await expect(reader.page.locator("img")).to_have_count(4)
    assert await reader.page.evaluate("Promise.all([...document.images].map((image) => image.decode())).then(() => 1)")
    await reader.choose(logs.saved(charted()).replace(b"Beowulf", b"Grendel", 1))
    await expect(reader.page.locator("img")).to_have_count(3)


async def test_a_table_is_replayed_without_what_was_undone(reader):
    await reader.open(logs.tabled())
    replay = reader.page.locator("#replay")
    await expect(replay).to_contain_text("1 of 3 · The deployment")
    await expect(replay.get_by_role("button", name="Back")).to_be_disabled()
    await replay.get_by_role("button", name="Next").click()
    assert await replay.locator("img").get_attribute("src") == await reader.line(2).locator("img").get_attribute("src")
    await replay.get_by_role("slider").fill("2")
    await expect(replay.get_by_role("button", name="Next")).to_be_disabled()
    assert await reader.page.evaluate("document.documentElement.scrollWidth") == PHONE
    await replay.get_by_role("link", name="The melee").click()
    await expect(reader.line(3)).to_be_in_viewport()


async def test_the_replay_stops_where_the_log_is_broken(reader):
    await reader.open(logs.tabled())
    await reader.choose(logs.saved(logs.tabled()).replace(b"The closing", b"The rout"))
    await expect(reader.verdict).to_contain_text("Broken")
    await expect(reader.page.locator("#replay")).to_be_empty()


async def test_a_long_compressed_battle_opens_folded(reader, monkeypatch):
    monkeypatch.setattr(report_page, "PLAIN_LOG_BYTES", 0)
    await reader.open(long_battle())
    await expect(reader.verdict).to_contain_text("1,027 entries and 1,026 dice")
    await expect(reader.page.locator(".entry")).to_have_count(0)
    await reader.paste(receipt(long_battle()[555]))
    await reader.page.get_by_role("link", name="entry 555").click()
    await expect(reader.line(555)).to_be_in_viewport()


async def test_a_log_too_long_for_any_report_can_still_be_brought(reader, monkeypatch):
    monkeypatch.setattr(report_page, "MAX_BYTES", 200_000)
    await reader.open(long_battle())
    assert reader.path.stat().st_size <= 200_000
    await expect(reader.verdict).to_contain_text("too long to fit")
    await reader.choose(logs.saved(long_battle()))
    await expect(reader.verdict).to_contain_text(TRUE)


async def test_a_preview_that_runs_no_scripts_shows_headlines_and_claims_nothing(browser, tmp_path):
    page = await browser.new_page(java_script_enabled=False)
    await Reader(page, tmp_path / "report.html").open(EntryWriter().add("<b>Unclean</b> explodes").lines)
    seen = await page.inner_text("body")
    assert "Not checked" in seen
    assert "<b>Unclean</b> explodes" in seen
    assert TRUE not in seen
