"""SQLite. All the SQL is in this package."""

from bot.store.battles import Battles
from bot.store.database import Database
from bot.store.drafts import Drafts
from bot.store.fleets import Fleets
from bot.store.log import Log
from bot.store.outbox import Outbox
from bot.store.servers import Servers


class Store:
    """The database, by subject."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.battles = Battles(database)
        self.drafts = Drafts(database)
        self.fleets = Fleets(database)
        self.log = Log(database)
        self.outbox = Outbox(database)
        self.servers = Servers(database)
