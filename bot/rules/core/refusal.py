"""How the rules say no."""


class Refusal(Exception):
    """Why something cannot be done, and what to do instead. It is shown privately, and nothing changes.

    `rule` is the id of a topic that `/rules` explains. `entry` is an earlier ruling to show again, so that a
    player who lost or deleted a failed roll sees that it stands.
    """

    def __init__(self, message: str, rule: str | None = None, *, entry: int | None = None) -> None:
        super().__init__(message)
        self.message, self.rule, self.entry = message, rule, entry
