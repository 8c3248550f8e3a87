"""Logging to standard error, which never holds the token."""

import logging


class Redacting(logging.Formatter):
    """Blanks a secret wherever it appears, tracebacks included."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def _without_network_traceback(record: logging.LogRecord) -> bool:
    """discord.py logs every failed connection with a traceback, though the fault is the network's."""
    if record.exc_info and record.getMessage().startswith("Attempting a reconnect"):
        error, record.exc_info = record.exc_info[1], None
        record.msg, record.args = "%s after %s: %s", (record.getMessage(), type(error).__name__, error)
    return True


def configure(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("discord.client").addFilter(_without_network_traceback)
    # Libraries stay at WARNING whatever is asked: aiosqlite's debug lines would show the seeds to come.
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level.upper())
