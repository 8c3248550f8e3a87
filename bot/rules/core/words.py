"""Small pieces of English."""

from collections.abc import Iterable, Sequence
from fractions import Fraction


def plural(count: float, noun: str, nouns: str | None = None) -> str:
    return f"{count:g} {noun if count == 1 else nouns or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def percent(chance: Fraction | float) -> str:
    """A chance to one decimal place, which shows 0% and 100% only for the impossible and the certain."""
    chance = float(chance)
    if 0 < chance < 0.0001:
        return "under 0.01%"
    if 0.999 < chance < 1:
        return "over 99.9%"
    return f"{round(chance * 100, 2 if chance < 0.01 else 1):g}%"


def duration(seconds: float) -> str:
    """Such as `90 minutes`, `24 hours` or `2 days`, in the largest unit that fits exactly."""
    minutes = round(seconds / 60)
    if minutes % (24 * 60) == 0 and minutes > 24 * 60:
        return plural(minutes // (24 * 60), "day")
    return plural(minutes // 60, "hour") if minutes and minutes % 60 == 0 else plural(minutes, "minute")


def shown(value: object) -> str:
    """A field's value as players read and type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return "none" if value is None or value == "" else str(value)


def score_line(sides: Sequence[str], score: Sequence[int]) -> str:
    """Such as `Score: Navy 170, Chaos 45.`, or nothing in a game without points."""
    return f"Score: {', '.join(f'{sides[side]} {points:,}' for side, points in enumerate(score))}." if score else ""
