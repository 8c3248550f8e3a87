"""How much a file may ask of the bot."""

from bot.rules.core import Refusal

MEGABYTE = 1024 * 1024
MAX_UPLOAD = 5 * MEGABYTE
MAX_UNPACKED = 20 * MEGABYTE
MAX_DEPTH = 50
MAX_ITEMS = 250_000  # elements, values or cells: a small file can hold millions, and each takes memory
CHARACTERS_AN_ITEM = 100  # a long text that links or aliases repeat counts as several
MAX_LINES = 5_000


def past_limit(cause: str, advice: str = "Export only the fleet, and try again.") -> Refusal:
    return Refusal(f"{cause} {advice}", "T8")


def check_size(size: int) -> None:
    if size > MAX_UPLOAD:
        raise past_limit(f"That file is too large: an upload can be {MAX_UPLOAD // MEGABYTE} MB.")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise past_limit(f"That file is nested more than {MAX_DEPTH} deep.")


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise past_limit(f"That file has more than {MAX_LINES:,} lines.")


class Budget:
    """Counts what a file holds as it is read, and stops the reading at a limit."""

    def __init__(self) -> None:
        self.items = 0

    def spend(self, items: int = 1, depth: int = 0) -> None:
        check_depth(depth)
        self.items += items
        if self.items > MAX_ITEMS:
            raise past_limit(f"That file holds, or expands to, more than {MAX_ITEMS:,} values.")
