"""Imports files straight into the pure rules."""

import random

from bot.fleets.enlisting import arrival_in
from bot.fleets.jobs import Upload, import_fleet
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems
from tests.support.rules import RandomDice, Rules


class Importer(Rules):
    """A game of one system, with imports for its first side."""

    def __init__(self, key, **options):
        super().__init__(systems()[key], **options)

    def read(self, data, name="fleet.csv", side="Red", own=None):
        upload = Upload(name, data.encode() if isinstance(data, str) else data, self.system.key, own or {})
        batch = import_fleet(upload, arrival_in(self.system, self.game, self.context().actor, side), name)
        self.play(batch, RandomDice(random.Random(1)))
        return self

    @property
    def names(self):
        return [unit.name for unit in self.game.units.values()]

    @property
    def rows(self):
        return {row["name"]: row for row in manifest_of(self.system).of_side(self.game, 0)}

    def cells(self, name, *columns):
        return tuple(self.rows[name].get(column) for column in columns)
