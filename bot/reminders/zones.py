"""Time zones, as people type them and as they are stored: by their name in the tz database, or as `UTC+05:30`."""

import re
from functools import cache
from zoneinfo import available_timezones

from bot.rules.core import Refusal, fold, listed, tidy

_OFFSET = re.compile(r"(?:utc|gmt)?([-+])([0-9]{1,2})(?:[:.h]?(00|30|45)|[.,](5|75))?h?")
_COMPASS = ("north", "south", "east", "west")  # Brazil/East is no city, and not what East means to most
_MOST_HOURS = {"+": 14, "-": 12}
# People say EST all year round, so a short name stands for a place, which follows summer time.
_SHORT_NAMES = {
    "utc|gmt|z|zulu|etc/utc|greenwichmean": ("UTC",),
    "bst|uk|british|england|scotland|wales": ("Europe/London",),
    "wes?t|westerneuropean": ("Europe/Lisbon",),
    "ces?t|mes?z|centraleuropean": ("Europe/Paris",),
    "ees?t|easterneuropean": ("Europe/Athens",),
    "msk": ("Europe/Moscow",),
    "n[sd]t": ("America/St_Johns",),
    "adt|atlantic": ("America/Halifax",),
    "e[sd]?t|eastern": ("America/New_York",),
    "c[sd]?t|central": ("America/Chicago",),
    "m[sd]?t|mountain": ("America/Denver",),
    "p[sd]?t|pacific": ("America/Los_Angeles",),
    "ak[sd]t": ("America/Anchorage",),
    "hst": ("Pacific/Honolulu",),
    "brt": ("America/Sao_Paulo",),
    "sast": ("Africa/Johannesburg",),
    "india": ("Asia/Kolkata",),
    "sgt": ("Asia/Singapore",),
    "hkt": ("Asia/Hong_Kong",),
    "jst|japan": ("Asia/Tokyo",),
    "kst": ("Asia/Seoul",),
    "awst": ("Australia/Perth",),
    "ac[sd]t": ("Australia/Adelaide",),
    "ae[sd]?t": ("Australia/Sydney",),
    "nz(?:[sd]?t)?": ("Pacific/Auckland",),
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "ast": ("America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"),
}


@cache
def places() -> dict[str, str]:
    """Every time zone of a place, by its name with spaces for underscores."""
    found = (zone for zone in available_timezones() if zone == "UTC" or ("/" in zone and not zone.startswith("Etc/")))
    return {zone_name(zone): zone for zone in sorted(found)}


def read_zone(typed: str) -> str:
    """A zone, from its full name, its city alone, a short name such as EST, or its hours from UTC."""
    spaced = typed.replace("_", " ")
    cities = [zone for name, zone in places().items() if fold(name.rpartition("/")[2]) == fold(spaced)]
    if len(meant := cities if len(cities) == 1 and fold(typed) not in _COMPASS else abbreviated(typed)) > 1:
        raise Refusal(f"{typed} names more than one time zone. Choose {listed(map(zone_name, meant), 'or')}.")
    if not meant and re.search(r"^[-+]?[0-9]|(?:utc|gmt)\W?[0-9]", fold(typed)):
        raise Refusal("Give the hours from UTC with their sign, from -12 to +14, such as -5 or +5:30; or a city.")
    if meant := meant or [zone for name, zone in places().items() if fold(name) == fold(spaced)]:
        return meant[0]
    raise _unknown(spaced, cities)


def _unknown(typed: str, cities: list[str]) -> Refusal:
    """Only a close spelling is offered: among 500 zones, something on another continent is always a little alike."""
    from rapidfuzz import fuzz, process

    spellings = {name: name if "/" in typed else name.rpartition("/")[2] for name in places()}
    close = process.extract(typed, spellings, scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=80)
    alike = [zone_name(zone) for zone in cities] or [name for _, _, name in close]
    guess = f" Did you mean {listed(alike, 'or')}?" if alike else ""
    advice = "Give a large city that keeps your time, in English, such as Berlin; or your hours from UTC, such as -5."
    return Refusal(f"There is no time zone called “{tidy(typed)[:60]}”.{guess} {advice}")


def abbreviated(typed: str) -> list[str]:
    """The zones that a short name or an offset can mean."""
    if not (offset := _OFFSET.fullmatch(fold(typed))):
        short = re.sub(r"(?:standard|daylight|summer)?time$|\.", "", fold(typed))
        return [zone for names, zones in _SHORT_NAMES.items() if re.fullmatch(names, short) for zone in zones]
    sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 60 * float(f"0.{offset[4] or 0}"))
    if hours + minutes / 60 > _MOST_HOURS[sign]:
        return []
    # The tz database has only whole hours, and their names have the sign the other way round.
    return [f"UTC{sign}{hours:02}:{minutes}" if minutes else f"Etc/GMT{'-' if sign == '+' else '+'}{hours}"]


def zone_name(zone: str) -> str:
    """A stored zone as people read it, and as `read_zone` reads it back."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC−").replace("_", " ")
