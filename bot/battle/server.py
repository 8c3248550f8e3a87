"""What a server and its members have chosen."""

from datetime import datetime, time, tzinfo
from zoneinfo import ZoneInfo

from bot.rules.core import Model

DEFAULT_INTERVAL = 24 * 60 * 60


class Server(Model):
    """A server's GM role, and its defaults for new battles. `rulings` are by system, then by setting.

    `suggest` is no rule of a battle, so those under way follow it too. Nor is `computer_counts`, which puts battles
    against the computer in the standings.
    """

    gm_role: int | None = None
    interval: int | None = DEFAULT_INTERVAL
    rulings: dict[str, dict[str, str]] = {}
    strict: bool = True
    live_pace: bool = False
    suggest: bool = True
    computer_counts: bool = False


def zone_info(zone: str) -> tzinfo | None:
    """A stored time zone: a name in the tz database, or `UTC+05:30`, for which that has none."""
    return datetime.strptime(zone, "UTC%z").tzinfo if ":" in zone else ZoneInfo(zone)


class Preferences(Model):
    """How one member of a server likes to be reminded. `away` is when their holiday ends."""

    timezone: str = "UTC"
    quiet: tuple[time, time] | None = None
    dm: bool = False
    away: float | None = None

    def is_quiet(self, moment: datetime) -> bool:
        if self.quiet is None:
            return False
        (start, end), now = self.quiet, moment.astimezone(zone_info(self.timezone)).time()
        return start <= now < end if start <= end else now >= start or now < end
