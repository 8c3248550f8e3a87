"""Checks what the bot would post against Discord's limits."""

from bot.battle import Battle
from bot.display.board import board_pages
from bot.display.rulings import ruling_message
from bot.ledger.chain import Chain
from bot.posting.components import Components
from bot.referee.layout import open_buttons
from bot.rules.core import Player
from tests.loopback.fake_limits import message_errors

_CHAIN = Chain.forge(bytes(32))


def assert_message_fits(message):
    assert not list(message_errors({"embeds": [message.embed.to_dict()]}, len(message.files)))
    assert all(field.name.strip() and field.value.strip() for field in message.embed.fields)
    assert not list(message_errors({"content": "x", "components": Components(message).to_components()}))
    assert len({button.id for button in message.buttons}) == len(message.buttons)
    assert all(len(button.id) <= 100 and button.label for button in message.buttons)


def battle_around(system, game):
    place = dict.fromkeys(("id", "guild", "channel"), 2**63 - 1)
    seats, starter = ((),) * len(game.sides), Player(id=1, name="gm")
    about = {"name": "Battle", "system_key": system.key, "sides": game.sides, "seats": seats, "starter": starter}
    return Battle(**place, **about, started=0, epoch=9999, game=game, chain=_CHAIN)


def assert_fits(system, game, ruling):
    battle = battle_around(system, game)
    for message in (ruling_message(ruling), *board_pages(battle, open_buttons(battle))):
        assert_message_fits(message)
    assert all(list(system.sheet(game, unit)) for unit in game.units.values())
