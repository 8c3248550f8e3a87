"""The bot, on a disk that takes 10 ms longer over every flush."""

import sqlite3
import time
from functools import partial

from bot.cli import main


class Slow(sqlite3.Connection):
    def commit(self):
        super().commit()
        time.sleep(0.010)


if __name__ == "__main__":
    sqlite3.connect = partial(sqlite3.connect, factory=Slow)
    main()
