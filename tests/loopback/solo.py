"""Ann against the computer on the loopback Discord. She goes by the database, so she can carry on after any kill."""

from bot.battle.computer import awaiting_computer, computer_due
from bot.rules.registry import systems
from bot.store.battles import WHOLE, read_battle
from tests.support.arena import SCENARIOS


class Solo:
    """One game's scenario, begun again in a new channel at each result. Each battle puts her on the other side."""

    def __init__(self, host, key, level="captain"):
        self.host, self.key, self.level, self.channels = host, key, level, [host.d.channel(key)]

    @property
    def channel(self):
        return self.channels[-1]

    def battle(self):
        rows = self.host.sql(f"{WHOLE} WHERE channel = ?", self.channel.id)
        return read_battle(rows[0]) if rows else None

    def is_computers_turn(self):
        """It has more to do, or has done what is not yet known to be posted."""
        held = (
            "SELECT 1 FROM entries JOIN battles ON id = battle WHERE battles.channel = ? AND by_computer AND NOT posted"
        )
        return bool((battle := self.battle()) and (computer_due(battle) or self.host.sql(held, self.channel.id)))

    async def act(self, battle):
        """Her next command: she takes the cautious answer, and otherwise passes. Gives the reply."""
        host, sides = self.host, systems()[self.key].scenarios[SCENARIOS[self.key]].sides
        ours, theirs = sides[:: -1 if len(self.channels) % 2 else 1]
        if battle and battle.game.verdict:
            self.channels.append(host.d.channel(self.key))
            return await self.act(None)
        if battle is None:
            return await self._slash("battle start", system=self.key, scenario=SCENARIOS[self.key])
        if not battle.computer_sides:
            return await self._slash("battle computer", side=theirs, level=self.level)
        if not all(battle.seats):
            return await self._slash("battle join", side=ours)
        for prompt in battle.game.prompts:
            return await self._press(f":q{prompt.id}:{prompt.ask.cautious}")
        if awaiting_computer(battle):
            return await self._press(f":{battle.epoch}:n{battle.game.turn}")
        return await self._slash("battle next")

    async def _slash(self, command, **options):
        return await self.host.d.slash(self.host.ann, self.channel, command, **options)

    async def _press(self, ending):
        """If the button were never posted, this would wait in vain."""

        def found():
            for message in reversed(self.host.d.messages(self.channel)):
                for button in message.buttons:
                    if button["custom_id"].endswith(ending) and not button.get("disabled"):
                        return message, button["label"]
            return None

        await self.host.d.until(found, f"post the button {ending}")
        return await self.host.d.press(self.host.ann, *found())
