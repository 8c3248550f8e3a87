"""Chromium for tests, and screenshots of the channel at a phone's width.

python -m tests.support.browser SCRIPT OUT.png [--last N] [--viewer ann] [--width 390]
"""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import click
from playwright.async_api import async_playwright, expect

from bot.practice import script
from bot.practice.guide import Guide
from bot.practice.page import Page
from bot.report import render
from tests.support.table import CheckedTable

PHONE = 390
MESSAGES = "#channel-message-list > .channel-message"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_READY = "viewer => window.simcordPreview?.ready && (!viewer || window.simcordPreview.viewerId === viewer)"


def chromium():
    """The browser named by $CHROMIUM, or the first on the PATH, or None."""
    named = os.environ.get("CHROMIUM")
    return next(filter(None, map(shutil.which, [named] if named else _NAMES)), None)


@asynccontextmanager
async def tab(url, width=1000, height=800, scale=1, *, touch=False):
    """A browser tab that has finished loading the practice table."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium(), args=_OFFLINE)
        try:
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale, has_touch=touch, is_mobile=touch
            )
            await page.goto(url)
            await ready(page)
            yield page
        finally:
            await browser.close()


def phone(url):
    """A tab the size of a phone's, which takes taps."""
    return tab(url, PHONE, 664, 2, touch=True)


async def ready(page, viewer=None):
    """Wait until the page has drawn all that it was sent, as that member sees it."""
    async with asyncio.timeout(60):  # the page's security policy bars wait_for_function
        while not await page.evaluate(_READY, viewer and str(viewer.id)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def tap(page, label):
    """Tap the newest button with exactly that label, in the open form if there is one, and wait for the answer."""
    scope = page.locator(".modal-dialog:visible")
    scope = scope if await scope.count() else page.locator(MESSAGES)
    await _act(page, scope.get_by_role("button", name=label, exact=True).last)


async def pick(page, placeholder, label):
    """Open the newest menu with that placeholder, tap the option with exactly that label, and wait for the answer."""
    await page.locator(MESSAGES).get_by_role("combobox", name=placeholder, exact=True).last.tap()
    await _act(page, page.locator(".select-list:visible .option-label").get_by_text(label, exact=True))


async def _act(page, control):
    async with page.expect_response(lambda response: response.url.endswith("/api/action")):
        await control.tap()
    await ready(page)


async def verdicts_in_a_report(logs, folder):
    """What a report's own checker says of each of these logs, when it is dropped in."""
    (path := folder / "report.html").write_bytes(render("Checker", logs[0][:1]))
    verdicts = []
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=chromium(), args=_OFFLINE)).new_page()
        await page.goto(path.as_uri())
        for number, lines in enumerate(logs):
            file = {"name": f"{number}.jsonl", "mimeType": "text/plain", "buffer": "\n".join(lines).encode()}
            await page.set_input_files("#file", file)
            await expect(page.locator("#title")).to_have_text(file["name"], timeout=60_000)
            await expect(page.locator("#verdict")).not_to_contain_text("Checking…", timeout=60_000)
            verdicts.append(await page.inner_text("#verdict"))
    return verdicts


async def screenshot(table, path, *, last=None, viewer="ann", width=PHONE):
    """Save a PNG of the channel's `last` messages, or of up to 50, as `viewer` sees them."""
    async with Page(table, [table.server.member(viewer)]) as served, tab(served.url, width, scale=2) as page:
        height = await page.locator("#channel-message-list").evaluate("list => list.scrollHeight")
        await page.set_viewport_size({"width": width, "height": height + 500})
        await page.wait_for_timeout(500)
        await ready(page)
        boxes = [await message.bounding_box() for message in (await page.locator(MESSAGES).all())[-(last or 0) :]]
        top, bottom = boxes[0]["y"], boxes[-1]["y"] + boxes[-1]["height"]
        await page.screenshot(path=path, clip={"x": 0, "y": top - 4, "width": width, "height": bottom - top + 12})


@click.command(help="Play SOURCE, a practice script, and save the channel as the PNG file OUT.")
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--last", type=click.IntRange(1, 50), help="Show only this many of the newest messages.")
@click.option("--viewer", default="ann", show_default=True, help="Whose private replies are shown.")
@click.option("--width", default=PHONE, show_default=True)
def main(source, out, **view):
    async def shoot():
        async with CheckedTable.checked() as table:
            guide = Guide(table)
            for _, line in script.lines(script.read(source)):
                await guide.play(script.parse(line), files=script.beside(source))
            await screenshot(table, out, **view)

    if not chromium():
        raise click.ClickException("There is no Chromium on the PATH. Install it, or name a browser in $CHROMIUM.")
    asyncio.run(shoot())


if __name__ == "__main__":
    main()
