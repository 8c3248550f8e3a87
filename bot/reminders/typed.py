"""Intervals, time zones, quiet hours and holidays, as people type them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.core import Refusal, fold, pick

_SECONDS = {"m": 60, "h": 3600, "d": 86400, "w": 604800}
_SPAN = r"([0-9]{1,6}(?:[.,][0-9]{1,2})?)(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?)"
_CLOCK = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?(am|pm)?"
_OFF = {"off", "none", "no", "never"}
SHORTEST, LONGEST, LONGEST_HOLIDAY = 60, 60 * 86400, 366 * 86400


def is_off(typed: str) -> bool:
    return fold(typed) in _OFF


def interval(typed: str) -> int | None:
    """Seconds, or None for `off`."""
    if is_off(typed):
        return None
    seconds = _span(typed)
    if seconds is None or not SHORTEST <= seconds <= LONGEST:
        raise Refusal("Give a time from 1 minute to 60 days, such as 90m, 24h or 2 days; or off.", "T7")
    return seconds


@cache
def zones() -> dict[str, str]:
    """Every time zone, by its name with spaces for underscores."""
    return {zone.replace("_", " "): zone for zone in sorted(available_timezones()) if _is_place(zone)}


def timezone(typed: str) -> str:
    """A zone, from its full name, its city alone, or whole hours from UTC."""
    if offset := re.fullmatch(r"(?:utc|gmt)([-+])0?([0-9]|1[0-2])(?::00)?", fold(typed)):
        return f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"  # these names have the sign the other way round
    spaced = typed.replace("_", " ")
    cities = [zone for name, zone in zones().items() if fold(name.rpartition("/")[2]) == fold(spaced)]
    return cities[0] if len(cities) == 1 else pick(spaced, zones(), "time zone")


def zone_name(zone: str) -> str:
    """A zone as people read it."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC−").replace("_", " ")


def quiet_hours(typed: str) -> tuple[time, time] | None:
    if is_off(typed):
        return None
    found = re.fullmatch(f"{_CLOCK}(?:-|to){_CLOCK}", fold(typed))
    start, end = (_clock(*found.groups()[:3]), _clock(*found.groups()[3:])) if found else (None, None)
    unclear = found and found[6] and not found[3] and 1 <= int(found[1]) <= 12  # 10-11pm: ten at night?
    if start is None or end is None or start == end or unclear:
        raise Refusal("Give quiet hours as two different times, such as 22:00-08:00 or 10pm-8am; or off.", "T7")
    return start, end


def holiday(typed: str, zone: str, now: float) -> float | None:
    """When a holiday ends: after a length of time, or at the end of its last day."""
    if is_off(typed):
        return None
    seconds = _span(typed)
    until = now + seconds if seconds else _end_of_day(typed, zone)
    if until is None or not now < until <= now + LONGEST_HOLIDAY:
        raise Refusal(
            "Say how long you are away, such as 10 days, or your last day as YYYY-MM-DD, within a year; or off."
        )
    return until


def _is_place(zone: str) -> bool:
    return zone == "UTC" or ("/" in zone and not zone.startswith("Etc/"))


def _span(typed: str) -> int | None:
    if not re.fullmatch(f"(?:{_SPAN})+", text := fold(typed)):
        return None
    return round(sum(float(count.replace(",", ".")) * _SECONDS[unit[0]] for count, unit in re.findall(_SPAN, text)))


def _clock(hours: str, minutes: str | None, half: str | None) -> time | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour > (12 if half else 24) or (hour == 24 and minute):
        return None
    return time(hour % 12 + 12 * (half == "pm") if half else hour % 24, minute)


def _end_of_day(typed: str, zone: str) -> float | None:
    try:
        return datetime.combine(date.fromisoformat(fold(typed)) + timedelta(days=1), time(), ZoneInfo(zone)).timestamp()
    except (ValueError, OverflowError):
        return None
