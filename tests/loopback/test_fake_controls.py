"""The loopback Discord's menus, forms and updates, as discord.py meets them."""

import discord
import pytest
from discord import SelectOption, ui

from tests.loopback.fake_limits import message_errors, modal_errors
from tests.loopback.fake_world import Refused
from tests.loopback.puppet import view


def ships(**options):
    offered = [SelectOption(label="Agrippa", value="1"), SelectOption(label="Unclean", value="2")]
    return ui.Select(custom_id="ship", placeholder="Ship", options=offered, **options)


def form():
    modal = ui.Modal(title="Ram", custom_id="ram")
    modal.add_item(ui.TextInput(label="Distance", custom_id="cm", max_length=3))
    modal.add_item(ui.Label(text="Why", component=ui.TextInput(custom_id="why", default="Glory")))
    return modal.add_item(ui.Label(text="Target", component=ships()))


def defer(interaction):
    return interaction.response.defer()


def update(interaction):
    client, sent = interaction.client, {"type": 7, "data": {"content": "Ready"}}
    route = discord.http.Route("POST", f"/interactions/{interaction.id}/{interaction.token}/callback")
    return client.http.request(route, json=sent)


async def test_a_choice_sends_its_value_and_a_forged_one_goes_as_it_is(puppet):
    panel = await puppet.show(ships())
    _, chosen = await puppet.answer(puppet.d.choose(puppet.ann, panel, "Ship", "Unclean"), defer)
    _, forged = await puppet.answer(puppet.d.choose(puppet.ann, panel, "Ship", value="99"), defer)
    assert chosen.data == {"component_type": 3, "custom_id": "ship", "values": ["2"]}
    assert (forged.data["values"], forged.message.id, forged.message.flags.ephemeral) == (["99"], panel.id, True)


async def test_a_user_cannot_use_what_is_hidden_disabled_or_not_offered(puppet):
    d, ann = puppet.d, puppet.ann
    panel = await puppet.show(ships())
    greyed = await puppet.show(ships(disabled=True), ui.Button(label="Back", custom_id="back", disabled=True))
    for action, why in (
        (d.choose(puppet.bob, panel, "Ship", "Agrippa"), "cannot see"),
        (d.choose(ann, panel, "Target", "Agrippa"), "not exactly one 'Target'"),
        (d.choose(ann, panel, "Ship", "Cobra"), "it offers"),
        (d.choose(ann, panel, "Ship", "Agrippa", "Unclean"), "does not take 2"),
        (d.choose(ann, greyed, "Ship", "Agrippa"), "disabled"),
        (d.press(ann, greyed, "Back"), "disabled"),
    ):
        with pytest.raises(Refused, match=why):
            await action


@pytest.mark.parametrize("response", [6, 7])
async def test_a_private_panel_is_updated_in_place_and_can_be_followed_in_public(puppet, response):
    async def confirm(interaction):
        await (defer(interaction) if response == 6 else interaction.response.edit_message(content="Working"))
        await interaction.followup.send("Ruling")
        await interaction.edit_original_response(content="Next", view=view(ships()))

    panel = await puppet.show(ui.Button(label="Confirm", custom_id="yes"))
    reply, _ = await puppet.answer(puppet.d.press(puppet.ann, panel, "Confirm"), confirm)
    assert (reply.response, reply.message, panel.buttons, len(panel.menus)) == (response, panel, [], 1)
    assert [message.content for message in puppet.d.messages(puppet.table, puppet.ann)] == ["Next", "Ruling"]
    assert [message.content for message in puppet.d.messages(puppet.table, puppet.bob)] == ["Ruling"]


async def test_a_token_reaches_only_its_own_messages(puppet):
    panel, other = await puppet.show(ships()), await puppet.show(ships())
    _, interaction = await puppet.answer(puppet.d.choose(puppet.ann, panel, "Ship", "Agrippa"), defer)
    with pytest.raises(discord.NotFound, match="10008"):
        await interaction.followup.edit_message(other.id, content="Mine now")


async def test_a_form_is_filled_in_by_label_and_can_update_the_panel_that_opened_it(puppet):
    d, panel, modal = puppet.d, await puppet.show(ships()), form()
    modal.on_submit = lambda interaction: interaction.response.edit_message(content="Ready")
    opened, _ = await puppet.answer(
        d.choose(puppet.ann, panel, "Ship", "Agrippa"), lambda i: i.response.send_modal(modal)
    )
    for answers, why in (({"Speed": "1"}, "no field"), ({}, "out of range"), ({"Distance": "1234"}, "out of range")):
        with pytest.raises(Refused, match=why):
            await d.submit(opened, {"Target": "Unclean"} | answers)
    await d.submit(opened, {"Distance": "12", "Target": "Unclean"})
    distance, why, target = modal.children
    assert (distance.value, why.component.value, target.component.values) == ("12", "Glory", ["2"])
    assert panel.content == "Ready"


@pytest.mark.parametrize("respond", [lambda i: i.response.send_modal(form()), update], ids=["form", "update"])
async def test_a_form_that_a_command_opened_can_neither_open_another_nor_update(puppet, respond):
    (modal := form()).stop()
    d = puppet.d
    opened, _ = await puppet.answer(d.slash(puppet.ann, puppet.table, "go"), lambda i: i.response.send_modal(modal))
    with pytest.raises(discord.HTTPException, match="not allowed here"):
        await puppet.answer(d.submit(opened, {"Distance": "12", "Target": "Unclean"}), respond)


def options(count, **extra):
    return [{"label": "x", "value": str(number), **extra} for number in range(count)]


def menu(**changes):
    return {"type": 3, "custom_id": "menu", "options": options(25), "placeholder": "x" * 150} | changes


def button(name="button", **changes):
    return {"type": 2, "custom_id": name, "label": "x" * 80} | changes


@pytest.mark.parametrize(
    ("rows", "breach"),
    [
        ([[menu()], [button(name) for name in "abcde"], [button("f")], [button("g")], [button("h")]], None),
        ([[button(name)] for name in "abcdef"], "action rows"),
        ([[button(name) for name in "abcdef"]], "row"),
        ([[menu(), button()]], "row"),
        ([[menu()], [button("menu")]], "custom_id: duplicates"),
        ([[button(label="")]], "label"),
        ([[button(type=4)]], "a component of type 4"),
        ([[menu(options=[])]], "select options"),
        ([[menu(options=options(26))]], "select options"),
        ([[menu(options=options(2, value="same"))]], "select option values"),
        ([[menu(options=options(1, label="x" * 101))]], "select option label"),
        ([[menu(options=options(1, value=""))]], "select option value"),
        ([[menu(options=options(1, description="x" * 101))]], "select option description"),
        ([[menu(options=options(2, default=True))]], "select defaults"),
        ([[menu(options=options(2), max_values=3)]], "select: cannot pick"),
        ([[menu(placeholder="x" * 151)]], "placeholder"),
    ],
)
def test_limits_on_rows_and_menus(rows, breach):
    found = message_errors({"components": [{"type": 1, "components": row} for row in rows]})
    assert [error[: len(breach or "")] for error in found] == ([breach] if breach else [])


@pytest.mark.parametrize(
    ("label", "field", "breach"),
    [
        ("x" * 46, {}, "modal label"),
        ("x", {"placeholder": "x" * 101}, "text input placeholder"),
        ("x", {"value": "1234", "max_length": 3}, "text input value"),
        ("x", {"disabled": True}, "a modal cannot hold a disabled"),
        ("x", {"type": 2}, "a component of type 2"),
    ],
)
def test_limits_on_forms(label, field, breach):
    part = {"type": 18, "label": label, "component": {"type": 4, "custom_id": "cm"} | field}
    (error,) = modal_errors({"title": "Ram", "custom_id": "ram", "components": [part]})
    assert error.startswith(breach)
