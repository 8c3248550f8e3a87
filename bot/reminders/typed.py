"""Intervals, quiet hours and holidays, as people type them."""

import re
from datetime import date, datetime, time, timedelta
from itertools import product

from bot.battle.server import zone_info
from bot.reminders.durations import seconds_in
from bot.rules.core import Refusal, fold

_CLOCK = r"([0-9]{1,2})(?:[:.h]?([0-9]{2}))?(am|pm)?"
_OFF = {"off", "none", "no", "never"}
_MINUTES_A_DAY = 24 * 60
SHORTEST, LONGEST, LONGEST_HOLIDAY = 60, 60 * 86400, 366 * 86400


def is_off(typed: str) -> bool:
    return fold(typed) in _OFF


def interval(typed: str) -> int | None:
    """Seconds, or None for `off`."""
    if is_off(typed):
        return None
    if not SHORTEST <= (seconds := round(seconds_in(typed) or 0)) <= LONGEST:
        raise Refusal("Give a time from 1 minute to 60 days, such as 90m, 24h or 2 days; or off.", "T7")
    return seconds


def quiet_hours(typed: str) -> tuple[time, time] | None:
    if is_off(typed):
        return None
    text = re.sub(r"(?<=[ap])\.?m\.?", "m", fold(typed)).replace("midnight", "12am").replace("noon", "12pm")
    found = re.fullmatch(f"(?:from)?{_CLOCK}(?:-|to|until|till){_CLOCK}", text)
    start, end = (_clock(*found.groups()[:3]), _clock(*found.groups()[3:])) if found else (None, None)
    if not found or start is None or end is None or start == end:
        raise Refusal("Give quiet hours as two different times, such as 22:00-08:00 or 10pm-8am; or off.", "T7")
    if _is_unclear(found.groups()[:3], found.groups()[3:]):
        advice = "Add am or pm to both times, as in 11pm-7am, or use the 24-hour clock, as in 23:00-07:00."
        raise Refusal(f"“{typed[:40]}” could mean morning or evening. {advice}", "T7")
    return start, end


def _is_unclear(*times: tuple[str, ...]) -> bool:
    """Whether an am or pm that was left out could make the hours shorter than they read on a 24-hour clock."""
    if any(not half and (hours.startswith("0") or int(hours) > 12) for hours, _, half in times):
        return False
    readings = (
        [_clock(hours, minutes, meant) for meant in ([half] if half else [None, "am", "pm"])]
        for hours, minutes, half in times
    )
    lengths = [
        (60 * (end.hour - start.hour) + end.minute - start.minute) % _MINUTES_A_DAY
        for start, end in product(*readings)
        if start and end and start != end
    ]
    return min(lengths) < lengths[0]


def holiday(typed: str, zone: str, now: float) -> float | None:
    """When a holiday ends: after a length of time, or at the end of its last day."""
    if is_off(typed):
        return None
    seconds = seconds_in(typed)
    until = now + seconds if seconds else _end_of_day(typed, zone)
    if until is None or not now < until <= now + LONGEST_HOLIDAY:
        raise Refusal(
            "Say how long you are away, such as 10 days, or your last day as YYYY-MM-DD, within a year; or off."
        )
    return until


def _clock(hours: str, minutes: str | None, half: str | None) -> time | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour > (12 if half else 24) or (hour == 24 and minute):
        return None
    return time(hour % 12 + 12 * (half == "pm") if half else hour % 24, minute)


def _end_of_day(typed: str, zone: str) -> float | None:
    try:
        after = date.fromisoformat(fold(typed)) + timedelta(days=1)
        return datetime.combine(after, time(), zone_info(zone)).timestamp()
    except (ValueError, OverflowError):
        return None
