"""The practice table as a newcomer meets it."""

import asyncio
import re
import signal
import sys
import urllib.request
from io import BytesIO

import discord
import pytest
from playwright.async_api import expect

from bot.display.canvas import Canvas
from bot.display.message import Message
from bot.practice import browser
from bot.practice.commands import invocation
from bot.practice.games import find_scenario, first_command
from bot.practice.page import Page
from bot.practice.script import Command
from bot.rules.registry import systems
from bot.slash import Box, on_form, open_form, tell
from tests.support.browser import MESSAGES, PHONE, chromium, phone, pick, ready, tab, tap
from tests.support.games import battle_of

needs_chromium = pytest.mark.skipif(not chromium(), reason="there is no Chromium on the PATH or in $CHROMIUM")
HINT = first_command(find_scenario("bfg", None))


async def send(page, text):
    await ready(page)
    await page.locator("#channel-composer-input").fill(text)
    await page.keyboard.press("Enter")


async def newest(page, text):
    """The newest message with that text, once there is one."""
    message = page.locator(MESSAGES, has_text=text).last
    await message.wait_for()
    await ready(page)
    return message


@needs_chromium
async def test_on_a_phone_a_ship_has_moved_after_three_taps_with_no_scrolling_and_games_leads_back():
    async with browser.opened() as served, phone(served.url) as page:
        await page.evaluate("window.taps = 0; addEventListener('touchend', () => window.taps++, true)")
        for label, explained in (
            ("Cruiser Clash", "Choose a game"),
            ("Move Agrippa", "and go first"),
            ("Confirm", None),
        ):
            await expect(page.get_by_role("button", name=label, exact=True)).to_be_in_viewport(ratio=1)
            if explained:
                await expect(page.locator(MESSAGES).get_by_text(explained)).to_be_in_viewport(ratio=1)
                await tap(page, label)
        before = (await battle_of(served.table)).game.find("Agrippa").pose
        await tap(page, "Confirm")
        assert (await battle_of(served.table)).game.find("Agrippa").pose.at != before.at
        assert await page.evaluate("window.taps") == 3

        await page.get_by_role("button", name="Games").tap()
        await newest(page, "throws away the battle")
        await pick(page, "Or play both sides", "Ramming speed")
        await newest(page, HINT)
        assert served.env.errors == []


@needs_chromium
async def test_typing_a_ram_and_pressing_brace():
    async with browser.opened("bfg") as served, phone(served.url) as page:
        _, hinted = invocation(HINT[1:], served.table.server)
        await newest(page, HINT)
        served.table.queued_dice.faces += [1] * 40

        await page.locator("#channel-composer-input").press_sequentially("/ram")
        await page.locator(".command-entry", has_text="/ram").first.click()
        for option in ("rammer", "target"):
            await page.locator(".command-suggestion", has_text=hinted[option]).first.click()
        await page.keyboard.press("Enter")
        await pick(page, "Distance", "5 cm")
        await pick(page, "Facing", "side")
        await tap(page, "Confirm")
        await newest(page, "Brace")

        await page.locator("#viewer-picker").select_option(label="bob")
        await ready(page, served.table.server.member("bob"))
        await page.get_by_role("button", name="Brace", exact=True).click()
        await newest(page, re.compile("braced", re.IGNORECASE))
        assert (await served.table.state())["units"][hinted["target"]]["braced"] is True
        assert served.env.errors == []


@needs_chromium
async def test_pasted_commands_run_and_the_channel_follows_them():
    async with browser.opened("bfg") as served, tab(served.url, height=500) as page:
        await send(page, "dice 6 5\n/roll dice:2d6+100 reason:pasted whole")
        assert "111" in await (await newest(page, "pasted whole")).inner_text()

        await send(page, "/roll dcie:2d6")
        box = await (await newest(page, "Did you mean dice?")).bounding_box()
        assert 0 < box["y"] < 500

        await send(page, "wait for me")
        assert "ann" in await (await newest(page, "wait for me")).inner_text()

        await served.pass_time(25 * 3600)
        await newest(page, re.compile("reminder", re.IGNORECASE))
        assert served.env.errors == []


@needs_chromium
async def test_a_pasted_command_opens_its_form(table):
    @on_form("pasted")
    async def submitted(interaction, argument, values):
        await tell(interaction, Message(discord.Embed(title=f"Named {values['name']}")))

    @table.bot.tree.command(description="A test.")
    async def probe(interaction, why: str):
        await open_form(interaction, "pasted:", "Ship", [Box("name", "Its name")])

    await table.bot.tree.sync()
    async with Page(table, [table.server.member("ann")]) as served, tab(served.url) as page:
        await send(page, "/probe why:because")
        await page.get_by_label("Its name").fill("Woe")
        await page.get_by_role("button", name="Submit").click()
        assert await (await newest(page, "Named Woe")).is_visible()


@needs_chromium
async def test_on_a_phone_the_hint_and_send_fit_and_enter_sends():
    async with browser.opened("bfg") as served, phone(served.url) as page:
        hint = page.locator(".code-block").last
        assert await hint.evaluate("block => block.scrollWidth <= block.clientWidth")

        await page.locator("#channel-composer-input").fill("/battle undo")
        await page.locator(".command-entry").first.tap()
        send_button = await page.locator("#send-message").bounding_box()
        assert send_button["x"] + send_button["width"] <= PHONE
        await page.get_by_label("Exit command mode").tap()

        await page.locator("#channel-composer-input").fill("/battle next")
        await page.locator(".command-entry").first.tap()
        await page.keyboard.press("Enter")
        await newest(page, "Imperium finished: Turn 1")


@needs_chromium
async def test_on_a_phone_a_menu_takes_the_same_pick_twice_and_its_message_stays_in_view(table, monkeypatch):
    monkeypatch.setattr(table.bot, "on_interaction", lambda _: asyncio.sleep(0))  # the view below answers instead
    picked = []

    class Panel(discord.ui.View):
        @discord.ui.select(placeholder="Height", options=[discord.SelectOption(label=n) for n in ("100", "1500")])
        async def height(self, interaction, menu):
            picked.append(menu.values[0])
            picture = discord.File(BytesIO(Canvas(int(menu.values[0])).png()), "map.png")
            embed = discord.Embed().set_image(url="attachment://map.png")
            await interaction.response.edit_message(embed=embed, attachments=[picture])

        @discord.ui.button(label="Confirm")
        async def confirm(self, interaction, button):
            await interaction.response.defer()
            await interaction.followup.send("Confirmed")

    await table.bot.get_channel(table.channel.id).send("Choose", view=Panel(timeout=None))
    async with Page(table, [table.server.member("ann")]) as served, phone(served.url) as page:
        for height in ("1500", "1500", "100"):
            await pick(page, "Height", height)
            picture = page.locator("img.embed-image")
            await expect(picture).to_have_js_property("naturalHeight", int(height))
            assert (await picture.bounding_box())["width"] >= 300
            await expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
        await tap(page, "Confirm")
        await expect(await newest(page, "Confirmed")).to_be_in_viewport()
    assert picked == ["1500", "1500", "100"]


@pytest.mark.parametrize("system", systems())
async def test_every_system_opens_with_a_hint_that_works(system):
    async with browser.opened(system) as served:
        hint = first_command(find_scenario(system, None))
        step = await served.table.play(Command("ann", hint[1:]))
        assert step.embeds
        assert not step.refused, step.text


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process on Windows")
@pytest.mark.parametrize(("arguments", "hint"), [([], "Choose a game"), (["--scenario", "ramming-speed"], HINT)])
async def test_the_command_serves_a_page_until_ctrl_c(arguments, hint):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    command = [sys.executable, "-m", "bot", "practice", "--no-open", *arguments]
    process = await asyncio.create_subprocess_exec(*command, **pipes)
    try:
        url = (await process.stdout.readline()).decode().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        with await asyncio.to_thread(urllib.request.build_opener(urllib.request.ProxyHandler({})).open, url) as page:
            assert b"Starmarshal practice table" in page.read()
    finally:
        process.send_signal(signal.SIGINT)
        out, err = await process.communicate()
    assert (process.returncode, err) == (0, b"")
    assert hint in out.decode()
