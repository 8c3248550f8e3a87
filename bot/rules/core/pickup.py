"""Pickup rulings: one disputed roll, settled between two ships made for the purpose."""

from typing import TYPE_CHECKING, Any, Self

from bot.rules.core.model import Model
from bot.rules.core.procedure import Action, StoredAction
from bot.rules.core.state import Unit

if TYPE_CHECKING:
    from bot.rules.core.play import Play


class FormField(Model):
    """A box on the `Edit ships` form, such as `target_hits`, and the unit's field that it sets."""

    key: str
    label: str
    unit: int
    field: str

    @classmethod
    def of(cls, role: str, unit: Unit, field: str, label: str) -> Self:
        """The box for a field of the ship that plays this role, such as "target"."""
        return cls(key=f"{role}_{field}", label=f"{role.title()}'s {label}", unit=unit.id, field=field)


class Staged(Model):
    """The action that `Roll` will play, naming the two ships, and at most five boxes for the form."""

    action: StoredAction
    form: tuple[FormField, ...]


class PickupAction(Action):
    """An action that can be played where there is no battle, by naming classes instead of units."""

    def stage(self, play: "Play[Any, Any]") -> Staged:
        """Add the acting ship to side 0 and its target to side 1, with no dice."""
        raise NotImplementedError

    def preview(self, play: "Play[Any, Any]") -> None:
        """Of the staged action: say what was stated and the odds, and change nothing."""
        raise NotImplementedError


def pickup_names(first: str, second: str) -> tuple[str, str]:
    """The ships are named for their classes; twins are `Lunar A` and `Lunar B`."""
    return (f"{first[:38]} A", f"{second[:38]} B") if first == second else (first, second)
