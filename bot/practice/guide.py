"""The practice table's own voice: it offers a choice of games, and sets one up by commands that anyone could give."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from bot.display.message import Message
from bot.posting.components import Components
from bot.posting.drawing import drawn
from bot.practice import notes, script
from bot.practice.commands import no_files
from bot.practice.games import Featured, featured, find_scenario, loose_lines
from bot.practice.script import Command, Files, Games, Line, Press, ScriptError
from bot.practice.server import MANAGER, PLAYERS
from bot.practice.steps import Post, Step
from bot.practice.table import Table
from bot.rules.core import fold


class Guide:
    """Plays lines on a table, and answers those that are for itself."""

    def __init__(self, table: Table) -> None:
        self._table, self._backend = table, table.env.backend
        self._live: dict[str, Post] = {}  # the choice of games, and the briefing of the one that was chosen

    @cached_property
    def _user(self) -> int:
        """It joins when it first speaks, so that a script which never calls on it has the server to itself."""
        user = self._table.env.create_user("Practice table", bot=True)
        self._table.server.guild.add_member(user)
        return int(user.id)

    async def play(self, line: Line | Games, files: Files = no_files) -> Step | None:
        if isinstance(line, Games):
            return await self.offer_games()
        if isinstance(line, Press):
            for button in (button for post in self._live.values() for button in post.buttons):
                if fold(line.label) == fold(button.written):
                    return await self.use(button.custom_id or "", button.value)
        return await self._table.play(line, files=files)

    async def use(self, control: str, value: str) -> Step:
        """Answer one of its own buttons, or its menu."""
        match control.split(":")[1:]:
            case ["game", number]:
                return await self._start(featured()[int(number)])
            case ["opener", number]:
                return await self._open_panel(featured()[int(number)])
        return await self.start_loose(*value.split("/"))

    async def offer_games(self) -> Step:
        if older := self._live.pop("choice", None):
            self._backend.delete_message(older.channel_id, older.id)
        state = await self._table.state()
        self._live["choice"] = await self._show(notes.choice_of_games(replacing=state is not None))
        return Step([self._live["choice"]], [], state)

    async def start_loose(self, system: str, scenario: str | None) -> Step:
        chosen = find_scenario(system, scenario)
        await self._clear()
        step = await self._run(loose_lines(system, chosen))
        return replace(step, messages=[*step.messages, self.say(notes.welcome(chosen))])

    def say(self, text: str) -> Post:
        """Post a note that comes from the practice table, not from the bot."""
        return Post.of(self._backend.create_message(self._table.channel.id, self._user, text), self._backend)

    async def _start(self, game: Featured) -> Step:
        await self._clear()
        step = await self._run(game.lines)
        battle = await self._table.bot.referee.battle(self._table.channel.id)
        chart = battle.system.chart(battle.game) if battle else None
        self._live["briefing"] = await self._show(notes.briefing(game, chart))
        return replace(step, messages=[*step.messages, self._live["briefing"]])

    async def _open_panel(self, game: Featured) -> Step:
        """Fill in a first move, and leave Confirm to the player. Once play has moved on, it only opens the panel."""
        step = await self._step(Command(PLAYERS[0], "play"))
        for label in game.taps:
            if f"[{label}]" not in step.controls:
                return step
            step = await self._step(Press(PLAYERS[0], label))
        while "[Confirm]" not in step.controls and (first := step.messages[0].buttons[0]).menu:
            step = await self._step(Press(PLAYERS[0], first.written))
        return step

    async def _clear(self) -> None:
        """Each game has the channel to itself."""
        channel = self._table.channel.id
        if await self._table.state():
            await self._run([f"{MANAGER}> /gm delete battle", f"{MANAGER}> [Delete]"])
        self._live.clear()
        for message in list(self._backend.messages.get(channel, {})):
            self._backend.delete_message(channel, message)

    async def _run(self, lines: Iterable[str]) -> Step:
        """Several lines, as one step."""
        steps = [await self._step(script.parse(line)) for line in lines]
        posts = [post for step in steps for post in step.messages]
        return replace(steps[-1], messages=posts, dice=[face for step in steps for face in step.dice])

    async def _step(self, line: Line | Games) -> Step:
        step = await self.play(line)
        if step is None or step.refused:
            raise ScriptError(f"The bot would not do it: {step and step.text}")
        return step

    async def _show(self, note: Message) -> Post:
        channel = self._table.channel.id
        await drawn(note)
        message = self._backend.create_message(
            channel,
            self._user,
            embeds=[dict(note.embed.to_dict())],
            components=Components(note).to_components()[::-1],  # a menu comes second to the buttons
            attachments=self._backend.store_attachments(channel, [(file.name, file.data) for file in note.files]),
        )
        return Post.of(message, self._backend)
