"""What can go wrong with the database. Each message is one line for the host."""


class StoreError(Exception):
    """The database could not be opened, read or written. Nothing was changed."""


class Conflict(StoreError):
    """A write clashed with what is stored, as when one interaction is delivered twice."""


class Damaged(StoreError):
    """One battle's stored state cannot be read."""

    def __init__(self, battle: int) -> None:
        super().__init__(f"The stored state of battle {battle} is damaged.")
        self.battle = battle
