"""Victory points."""

from math import ceil

from bot.rules.acta.units import Craft

FOR_HOLDING_THE_TABLE = 5


def given_away(craft: Craft) -> int:
    """What the enemy scores for the state that this craft is in. Only the best case counts."""
    points = craft.stats.points or 0
    if craft.is_lost:
        return points
    if craft.crippled and craft.is_station:
        return ceil(points / 2)
    hurt = craft.crippled or craft.skeleton_crew or not craft.in_play
    return ceil(points / 4) if hurt and not craft.is_flight else 0
