"""The real bot on a simulated server, played one step at a time."""

from collections import deque
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from simcord import BackendError, ChannelHandle, InteractionResult, MemberActor, ResponseMessage, SetupError, UserHandle
from simcord.backend.models import Message

from bot.battle.model import Battle
from bot.client import Starmarshal
from bot.display.entries import DETAILS, entry_message
from bot.practice.commands import filled, invocation, no_files
from bot.practice.script import Command, Files, Line, Load, Press, ScriptError, Wait, no_such
from bot.practice.server import Server
from bot.practice.simulator import Simulator
from bot.practice.steps import Button, Json, Post, Step, buttons_on, embed_text
from bot.referee.controls import is_live
from bot.rules.core.dice import Dice, Faces, LoadedDice
from bot.rules.core.names import fold
from bot.rules.core.refusal import Refusal
from bot.slash.panel import is_current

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
        self._pressed: Message | None = None  # in this step, if it is private
        self._rewritten: dict[int, int] = {}  # when each private message last was, as an id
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
        mark, place = self.env.backend.snowflake(), (channel or self.channel).id
        before, self._pressed = await self.bot.referee.battle(place), None
        try:
            reply = await doing
        except (SetupError, BackendError) as error:
            raise ScriptError(f"{error}.") from error
        await self.env.skip_pauses()
        if self.queued_dice.misfit:
            raise ScriptError(self.queued_dice.misfit)
        posts = [await self._post(message) for message in self._posted(mark, reply)]
        battle = await self.bot.referee.battle(place) or (before and await self.bot.store.battles.get(before.id))
        here = battle if battle and battle.channel == place else None
        return Step(posts, self.queued_dice.drawn, await self.state(channel), reply, _due(here), _result(here))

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

    async def use(self, actor: MemberActor | UserHandle, message: Message, button: Button) -> InteractionResult:
        """Press a button or pick from a menu. A script may press one that is greyed out, as a slow client could."""
        self._pressed = message if message.is_ephemeral else None
        if button.menu is None:
            return await self.env.send_component(actor, message, button.custom_id)
        if button.value:
            return await self.env.send_component(actor, message, button.custom_id, button.value)
        member = self._servers[self.env.backend.get_channel(message.channel_id).guild_id or 0].member(button.label)
        reply: InteractionResult = await actor.select(
            ResponseMessage(self.env, message), [member], custom_id=button.custom_id
        )
        return reply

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
        reply = await self.use(actor, message, button)
        if form := reply.modal:
            reply = await actor.submit_modal(reply, filled(form, press.form))
        elif press.form and not reply.ephemeral:
            raise ScriptError(f"[{press.label}] opened no form to fill in.")
        return reply

    async def _find(self, label: str, member: MemberActor, channel: ChannelHandle) -> tuple[Message, Button]:
        """The newest live button with that label, or else menu choice; if all are spent, the newest."""
        key, spent, labels = fold(label), None, dict[str, None]()
        for message, buttons in self._buttons(member, channel):
            battle = await self.bot.referee.battle(message.channel_id)
            labels |= dict.fromkeys(button.written for button in buttons)
            for button in sorted(buttons, key=lambda button: button.menu is not None):
                if key == fold(button.written) or (key == fold(button.label) and button.target != button.custom_id):
                    if not button.disabled and is_live(battle, button.target) and is_current(battle, button.target):
                        return message, button
                    spent = spent or (message, button)
        if spent is None:
            raise no_such(label, labels, "button")
        return spent

    def _buttons(self, member: MemberActor, channel: ChannelHandle) -> Iterator[tuple[Message, list[Button]]]:
        """What a member could press in the channel and in their direct messages, the latest sent or rewritten first."""
        backend = self.env.backend
        places = (channel.id, backend.dm_channels.get(member.id, 0))
        messages = (message for place in places for message in backend.messages.get(place, {}).values())
        for message in sorted(messages, key=lambda message: -self._rewritten.get(message.id, message.id)):
            if message.visible_to(member.id):
                yield message, [each for each in buttons_on(message, backend) if each.custom_id]

    async def _post(self, message: Message) -> Post:
        """A message and, if it has a Details button, what that would show."""
        post, store = Post.of(message, self.env.backend), self.bot.store
        for route, *argument in (button.target.split(":") for button in post.buttons):
            if route == DETAILS:
                battle, *span = map(int, argument)
                if stub := await store.battles.stub(battle):
                    shown = (
                        entry_message(stub.name, each) for each in await store.log.between(battle, span[0], span[-1])
                    )
                    return replace(post, details="\n".join(line for each in shown for line in embed_text(each.embed)))
        return post

    def _posted(self, mark: int, reply: InteractionResult | None) -> list[Message]:
        """The bot's messages since `mark`, after any that a button rewrote in place, unless that is a board."""
        backend = self.env.backend
        found = [
            message
            for messages in backend.messages.values()
            for message in takewhile(lambda message: message.id > mark, reversed(messages.values()))
        ]
        if (pressed := self._pressed) and reply and (reply.response is None or reply.response.id == pressed.id):
            self._rewritten[pressed.id] = backend.snowflake()
            found.append(pressed)
        elif reply and (answer := reply.response) and answer.id < mark and not reply.deferred:
            rewritten = backend.get_message(answer.channel_id, answer.id)
            found += [] if rewritten.pinned else [rewritten]
        return sorted(filter(self.is_own, found), key=lambda message: message.id)


def _due(battle: Battle | None) -> list[str]:
    if battle is None:
        return []
    waits = [wait for wait in battle.waits if wait.prompt] or battle.waits
    return list(dict.fromkeys(player.name for wait in waits for player in wait.party.among(battle.seats)))


def _result(battle: Battle | None) -> Json | None:
    if battle is None or (result := battle.result or battle.system.result(battle.game)) is None:
        return None
    score = {battle.sides[side]: points for side, points in enumerate(result.score)}
    return {"winner": None if result.winner is None else battle.sides[result.winner], "score": score}
