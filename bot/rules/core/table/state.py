"""What a game remembers of its table."""

from hashlib import sha256

from bot.rules.core.model import Model
from bot.rules.core.table.geometry import Box, Pose
from bot.rules.core.table.terrain import Feature

TABLE = "table"  # as a kind of map


class Zone(Model):
    """Where a side deploys or, if `units` are listed, those of it. A `fixed` heading is the only one."""

    side: int
    box: Box
    heading: int
    fixed: bool = False
    units: tuple[int, ...] = ()


class Sealed(Model):
    """A deployment that nobody else may see yet."""

    pose: Pose
    salt: str

    def text(self, unit_id: int) -> str:
        """What is hashed."""
        return f"{unit_id} {self.pose.x:g},{self.pose.y:g} {self.pose.heading} {self.salt}"

    def hash(self, unit_id: int) -> str:
        return sha256(self.text(unit_id).encode()).hexdigest()


class Table(Model):
    """`rolled` says that a scenario's terrain and zones are settled. The sides in `second` would not start."""

    box: Box
    terrain: tuple[Feature, ...] = ()
    zones: tuple[Zone, ...] = ()
    rolled: bool = False
    sealed: dict[int, Sealed] = {}
    second: tuple[int, ...] = ()
