"""Logging to standard error, which never holds the token."""

import logging


class Redacting(logging.Formatter):
    """Blanks a secret wherever it appears, tracebacks included."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def configure(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # Libraries stay at WARNING whatever is asked: aiosqlite's debug lines would show the seeds to come.
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level.upper())
