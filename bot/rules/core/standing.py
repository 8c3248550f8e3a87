"""Standing answers: what a party, or one of its units, says whenever a kind of question comes up."""

from collections.abc import Iterable

from bot.rules.core.model import Model
from bot.rules.core.parties import Party

ASK = ""  # a unit's choice that lifts its side's standing answer
CAUTIOUS = "cautious"  # whichever choice the question marks as cautious


class Preset(Model):
    """An answer. With a `threshold`, it is `choice` when that much or more is at stake, and `otherwise` below."""

    choice: str
    label: str
    threshold: float | None = None
    otherwise: str = ""


class Standing(Preset):
    """An answer that has been left on a `topic`, for a party or one `unit` of it, by that log `entry`."""

    party: Party
    topic: str
    unit: int | None = None
    entry: int | None = None

    @property
    def key(self) -> tuple[str, str, int | None]:
        """No two that stand have the same."""
        return self.party.key, self.topic, self.unit

    def answer(self, stake: float | None) -> str | None:
        """The key of a choice, or None to ask."""
        if self.threshold is None:
            return self.choice or None
        # A chance of exactly the threshold can come out a hair under it.
        return None if stake is None else self.choice if stake >= self.threshold - 1e-9 else self.otherwise


def standing_for(left: Iterable[Standing], party: Party, topic: str, unit: int | None = None) -> Standing | None:
    """The unit's own standing answer or, failing that, its party's."""
    found = {each.unit: each for each in left if each.topic == topic and each.party.key == party.key}
    return found.get(unit) or found.get(None)
