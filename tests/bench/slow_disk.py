"""The bot, on a disk that takes 10 ms longer over every flush."""

import sqlite3
import time


class Slow(sqlite3.Connection):
    def commit(self):
        super().commit()
        time.sleep(0.010)


if __name__ == "__main__":
    sqlite3.Connection = Slow  # before the bot's own connection class is derived from it

    from bot.cli import main

    main()
