"""The real bot on a simulated server, played one step at a time."""

from collections import deque
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from simcord import BackendError, ChannelHandle, InteractionResult, MemberActor, ResponseMessage, SetupError
from simcord.backend.models import Message

from bot.client import Starmarshal
from bot.practice.commands import filled, invocation, no_files
from bot.practice.script import Command, Files, Line, Load, Press, ScriptError, Wait, no_such
from bot.practice.server import Server
from bot.practice.simulator import Simulator
from bot.practice.steps import Button, Json, Post, Step, buttons_on
from bot.rules.core.dice import Dice, Faces, LoadedDice
from bot.rules.core.names import fold
from bot.rules.core.refusal import Refusal

SUBMIT = "Submit"


class QueuedDice:
    """The faces that a script has queued, and those that the bot has drawn."""

    def __init__(self) -> None:
        self.faces: deque[int] = deque()
        self.drawn: list[int] = []
        self.misfit: str | None = None

    def __call__(self, dice: Dice) -> Dice:
        return _Watched(LoadedDice(self.faces, dice), self)


@dataclass(frozen=True, slots=True)
class _Watched:
    dice: Dice
    queued_dice: QueuedDice

    def roll(self, count: int, sides: int) -> Faces:
        try:
            faces = self.dice.roll(count, sides)
        except ValueError as error:
            self.queued_dice.faces.clear()
            self.queued_dice.misfit = f"The queued dice were thrown away: {error}."
            raise Refusal(self.queued_dice.misfit) from None
        self.queued_dice.drawn += faces
        return faces


class Table:
    """A bot, a server and a clock, which starts at midnight UTC on 1 January unless `now` is given."""

    def __init__(self, database: Path, now: datetime | None = None) -> None:
        self.database, self.queued_dice = database, QueuedDice()
        self.bot = self._new_bot()
        self.env = Simulator(self.bot)
        if now:
            self.env.backend.advance_clock((now - self.env.now()).total_seconds())
        self._servers: dict[int, Server] = {}
        self._forms: dict[int, InteractionResult] = {}
        self.server = self.add_server("Practice")
        self.channel = self.server.table

    @classmethod
    @asynccontextmanager
    async def open(cls, now: datetime | None = None) -> AsyncIterator[Self]:
        """A running table with a throwaway database."""
        with TemporaryDirectory(prefix="starmarshal-", ignore_cleanup_errors=True) as folder:
            table = cls(Path(folder, "practice.db"), now)
            try:
                await table.env.start()
                await table.env.skip_pauses()
                yield table
            finally:
                await table._stop()

    def add_server(self, name: str) -> Server:
        server = Server(self.env, name)
        self._servers[server.guild.id] = server
        return server

    def server_of(self, channel: ChannelHandle) -> Server:
        return self._servers[channel.guild.id] if channel.guild else self.server

    async def play(self, line: Line, channel: ChannelHandle | None = None, files: Files = no_files) -> Step | None:
        """Make a move and wait for all that follows from it. Queuing dice is not a step."""
        channel = channel or self.channel
        match line:
            case Load(faces):
                self.queued_dice.faces += faces
                return None
            case Wait(seconds):
                return await self.watch(self.env.advance_time(seconds), channel)
            case Command():
                return await self.watch(self._command(line, channel, files), channel)
            case Press():
                return await self.watch(self._press(line, channel), channel)

    async def watch(self, doing: Awaitable[InteractionResult | None], channel: ChannelHandle | None = None) -> Step:
        """Await something, and report what the bot did meanwhile."""
        self.queued_dice.drawn, self.queued_dice.misfit = [], None
        mark = self.env.backend.snowflake()
        try:
            reply = await doing
        except (SetupError, BackendError) as error:
            raise ScriptError(f"{error}.") from error
        await self.env.skip_pauses()
        if self.queued_dice.misfit:
            raise ScriptError(self.queued_dice.misfit)
        posts = [Post.of(message, self.env.backend) for message in self._posted(mark, reply)]
        return Step(posts, self.queued_dice.drawn, await self.state(channel), reply)

    async def state(self, channel: ChannelHandle | None = None) -> Json | None:
        """The channel's live battle, in the form that `--json` prints."""
        if (battle := await self.bot.referee.battle((channel or self.channel).id)) is None:
            return None
        game = battle.game
        return {
            "turn": game.turn,
            "phase": game.phase,
            "side": None if game.active is None else game.sides[game.active],
            "units": {unit.name: battle.system.facts(game, unit) for unit in game.units.values()},
        }

    def is_own(self, message: Message) -> bool:
        """Whether the bot wrote a message. Discord's notice of a pin is not the bot's."""
        return message.author_id == self.env.backend.bot_user.id and not message.system_metadata

    def _new_bot(self) -> Starmarshal:
        return Starmarshal(self.database, load_dice=self.queued_dice, idle=self._idle)

    async def _idle(self, waiting: Awaitable[Any]) -> Any:
        return await self.env.external_wait(waiting, reason="idle")

    async def _stop(self) -> None:
        try:
            await self.env.shutdown()
        finally:
            await self.bot.close()

    async def _command(self, command: Command, channel: ChannelHandle, files: Files) -> InteractionResult:
        server = self.server_of(channel)
        name, values = invocation(command.text, server, files)
        member = server.member(command.user)
        self._forms[member.id] = reply = await member.slash(channel, name, **values)
        return reply

    async def _press(self, press: Press, channel: ChannelHandle) -> InteractionResult:
        member = self.server_of(channel).member(press.user)
        opened = self._forms.pop(member.id, None)
        if opened and (form := opened.modal) and press.label == SUBMIT:
            return await member.submit_modal(opened, filled(form, press.form))
        message, button = await self._find(press.label, member, channel)
        actor = member if message.channel_id == channel.id else member.user
        reply: InteractionResult = await actor.click(ResponseMessage(self.env, message), custom_id=button.custom_id)
        if form := reply.modal:
            reply = await actor.submit_modal(reply, filled(form, press.form))
        elif press.form and not reply.ephemeral:
            raise ScriptError(f"[{press.label}] opened no form to fill in.")
        return reply

    async def _find(self, label: str, member: MemberActor, channel: ChannelHandle) -> tuple[Message, Button]:
        """The newest live button with that label or, if all are spent, the newest."""
        seen = list(self._buttons(member, channel))
        labelled = [(message, button) for message, button in seen if fold(button.label) == fold(label)]
        for message, button in labelled:
            if await self.bot.is_live(message.channel_id, button.custom_id or ""):
                return message, button
        if not labelled:
            raise no_such(label, dict.fromkeys(button.label for _, button in seen), "button")
        return labelled[0]

    def _buttons(self, member: MemberActor, channel: ChannelHandle) -> Iterator[tuple[Message, Button]]:
        """What a member could press in the channel and in their direct messages, newest first."""
        backend = self.env.backend
        places = (channel.id, backend.dm_channels.get(member.id, 0))
        messages = (message for place in places for message in backend.messages.get(place, {}).values())
        for message in sorted(messages, key=lambda message: -message.id):
            if message.visible_to(member.id):
                yield from ((message, each) for each in buttons_on(message) if each.custom_id and not each.disabled)

    def _posted(self, mark: int, reply: InteractionResult | None) -> list[Message]:
        """The bot's messages since `mark`, after any that a button rewrote in place, unless that is a board."""
        backend = self.env.backend
        found = [
            message
            for messages in backend.messages.values()
            for message in takewhile(lambda message: message.id > mark, reversed(messages.values()))
        ]
        if reply and (answer := reply.response) and answer.id < mark and not reply.deferred:
            rewritten = backend.get_message(answer.channel_id, answer.id)
            found += [] if rewritten.pinned else [rewritten]
        return sorted(filter(self.is_own, found), key=lambda message: message.id)
