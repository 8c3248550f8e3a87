"""`starmarshal doctor` and `/gm setup`, against the loopback Discord."""

from tests.loopback.fake_world import ATTACH, EMBED, HISTORY, PIN, SEND, SEND_IN_THREADS, VIEW
from tests.loopback.host import TOKEN, text_of


async def doctor(host, *flags, **env):
    """The exit code, and the lines by their level."""
    code, output = await host.cli("doctor", *flags, **env)
    assert TOKEN not in output
    assert "Traceback" not in output
    lines = [line.split(maxsplit=1) for line in output.splitlines()]
    return code, *("\n".join(text for said, text in lines if said == level) for level in ("ok", "warning", "problem"))


async def test_before_the_first_run_it_says_what_is_left_to_do_and_changes_nothing(stopped):
    stopped.d.in_guild = False
    code, ok, warnings, _ = await doctor(stopped)
    assert (code, "Discord accepts the token" in ok) == (0, True)
    assert all(words in warnings for words in ("out of step: /acta", "in no server", "oauth2/authorize"))
    assert {method for method, _, _ in stopped.d.requests} == {"GET"}
    assert not list(stopped.folder.iterdir())


async def test_it_can_stay_offline_and_tells_a_bad_token_from_an_outage(stopped):
    assert ((await doctor(stopped, "--offline"))[0], stopped.d.requests) == (0, [])
    stopped.d.fail("GET /users/@me", 401)
    code, _, _, problems = await doctor(stopped)
    assert (code, "Reset Token" in problems) == (1, True)
    stopped.d.fail("GET /guilds", 503)
    code, ok, warnings, _ = await doctor(stopped)
    assert (code, "accepts the token" in ok, "Try again later" in warnings) == (0, True, True)


async def test_it_finds_portal_settings_and_roles_that_leave_nowhere_to_play(stopped):
    stopped.d.application = {"interactions_endpoint_url": "set", "bot_require_code_grant": True}
    stopped.d.bot_permissions &= ~(PIN | EMBED)
    code, _, _, problems = await doctor(stopped)
    expected = (
        "Interactions Endpoint URL",
        "Code Grant",
        "In Guild, the bot's roles lack Embed Links and Pin Messages",
    )
    assert (code, [words for words in expected if words not in problems]) == (1, [])


async def test_beside_a_running_bot_it_finds_a_changed_option_and_each_battle_in_trouble(host):
    d = host.d
    await host.battle()
    code, ok, warnings, _ = await doctor(host)
    assert (code, warnings) == (0, "")
    assert all(words in ok for words in ("in step", "every log verifies", "all that it needs in 1 text channel"))

    d.channel("quiet", deny=ATTACH)
    places = [d.channel("secret", parent=host.table, private=True), d.channel("gone")]
    for place in (*places, d.channel("duel", parent=d.channel("hall", deny=SEND_IN_THREADS))):
        await host.ok(host.gm, "battle start", place, system="bfg")
    del d.channels[places[1].id]
    host.table.deny = HISTORY
    next(command for command in d.commands if command["name"] == "ram")["options"][0]["required"] = False
    code, _, warnings, problems = await doctor(host)
    assert (code, "out of step: /ram." in warnings, "#quiet (Attach Files)" in warnings) == (1, True, True)
    expected = ("#table, where the bot lacks Read Message History", "@mention", "is gone", "#duel, where the bot lacks")
    assert [words for words in expected if words not in problems] == []
    await d.kill()
    await host.launch()
    assert "in step" in (await doctor(host))[1]


async def setup(host, channel):
    """What /gm setup says, once it is the only trace left in the channel."""
    reply = await host.ok(host.gm, "gm setup", channel)
    (said,) = host.d.messages(channel)
    assert (said, host.d.notices(channel)) == (reply.message, [])
    return text_of(said)


async def test_setup_tries_each_thing_and_leaves_no_trace(host):
    assert "I have all that I need" in await setup(host, host.table)
    assert any("/pins/" in path for _, path, _ in host.d.requests)
    assert not host.d.rejected


async def test_setup_names_each_missing_permission_and_no_other(host):
    for denied, name in (
        (VIEW, "View Channel"),
        (SEND, "Send Messages"),
        (EMBED, "Embed Links"),
        (ATTACH, "Attach Files"),
        (PIN, "Pin Messages"),
        (HISTORY, "Read Message History"),
    ):
        said = await setup(host, host.d.channel("strict", deny=denied))
        assert (f"{name}: without it" in said, said.count("without it")) == (True, 1)
    thread = host.d.channel("duel", parent=host.d.channel("hall", deny=SEND_IN_THREADS))
    assert "Send Messages in Threads" in await setup(host, thread)
    host.d.loses_embeds = True
    assert "Embed Links" in await setup(host, host.d.channel("plain", deny=EMBED))


async def test_setup_finds_what_the_permission_bits_do_not_show(host):
    d = host.d
    assert "not in this private thread" in await setup(host, d.channel("secret", parent=host.table, private=True))
    assert "all that I need" in await setup(host, d.channel("ours", parent=host.table, private=True, invited=True))
    for fault, words in (
        (("PUT /channels", 400, 30003), "pins are full"),
        (("PUT /channels", 403, 50013), "Pin Messages"),
        (("POST /channels", 403, 160005), "thread is locked"),
        (("PUT /channels", 503), "Try /gm setup again"),
    ):
        d.fail(*fault)
        assert words in await setup(host, d.channel("table"))
    d.fail("DELETE /channels", 503)
    assert "Delete them by hand" in text_of((await host.ok(host.gm, "gm setup")).message)
    assert len(d.messages(host.table)) == 2
