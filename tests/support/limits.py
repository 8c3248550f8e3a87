"""Checks what the bot would post against Discord's limits."""


def assert_fits(system, game, ruling):
    assert ruling.headline
    for unit in game.units.values():
        assert system.glance(game, unit)
        assert list(system.sheet(game, unit))
    offers = list(system.offers(game))
    assert len({offer.key for offer in offers}) == len(offers)
    assert all(len(offer.key) <= 50 for offer in offers)
