"""simcord's browser page, mended for play.

This file and `simulator.py` hold every use of simcord's private names, which is why its version is pinned.
"""

import asyncio
import math
import secrets
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from simcord import MemberActor
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.practice import script
from bot.practice.script import Line, ScriptError
from bot.practice.steps import Json
from bot.practice.table import Table


@cache
def fixes() -> list[dict[str, str]]:
    found: list[dict[str, str]] = tomllib.loads(files(__package__).joinpath("page.toml").read_text("utf-8"))["fix"]
    return found


def mended(path: str, source: str) -> str:
    """One of the page's files, with its fixes from `page.toml`."""
    for fix in fixes():
        if fix["path"] == path:
            if source.count(fix["old"]) != 1:
                raise LookupError(f"simcord's {path} has changed: {fix['old']}")
            source = source.replace(fix["old"], fix["new"])
    return source


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if any(fix["path"] == request.path for fix in fixes()):
            response.text = mended(request.path, response.text)
        return response


class Page(Preview):
    """The table's channel, served on loopback. Its message box also takes whole commands and script lines."""

    _PAGE_LEASE_SECONDS = math.inf  # a laptop may sleep in the middle of a game
    _MAX_PAGES = 256  # a tab that crashes never gives its page back

    def __init__(self, table: Table, viewers: Sequence[MemberActor], port: int = 0) -> None:
        super().__init__(
            table.env,
            table.channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-GB",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self.table = table
        self._server = _Server(self, port)
        self._turn = asyncio.Lock()  # simcord lets only one thing happen at a time
        self._guide = table.env.create_user("Practice table", bot=True)
        table.server.guild.add_member(self._guide)

    @property
    def closed(self) -> bool:
        return self._closed

    def say(self, text: str) -> None:
        """Post a note that comes from the practice table, not from the bot."""
        self.env.backend.create_message(self.channel.id, self._guide.id, text)

    async def pass_time(self, seconds: float) -> None:
        """Move the clock, and show whatever the bot posted meanwhile."""
        async with self._turn:
            requests = len(self.env.http_requests)
            await self.env.advance_time(seconds)
            if len(self.env.http_requests) > requests and not self.closed:
                await self.refresh()

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """With no message in focus, a page opens on the newest."""

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> Json:
        async with self._turn:
            if isinstance(body, Mapping):
                # simcord turns away a page that is one post behind. The bot judges old buttons for itself.
                body = {**body, "published_revision": self._get_page(context_id).revision}
            return await super()._action(context_id, body)

    async def _run_interaction_action(self, page: _Page, action: _Action, cursor: int, awaited: Any, **_: Any) -> Json:
        async def finished() -> Any:
            reply = await awaited
            await self.table.env.skip_pauses()
            self._advance_presentation_time()
            return reply

        return await super()._run_interaction_action(page, action, cursor, finished(), republish_all=True)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        chat = super()._prepare_action(page, kind, body)
        if kind == "send_message" and (moves := _moves(body["content"], page.viewer.name)):
            return lambda action, cursor: self._play(moves, page, action, cursor)
        return chat

    async def _play(self, moves: list[Line], page: _Page, action: _Action, cursor: int) -> Json:
        try:
            for move in moves:
                step = await self.table.play(move)
                if step and step.reply and step.reply.modal and action.interaction:
                    self._show_form(page, step.reply, action.interaction.user_id)
        except ScriptError as error:
            self.say(f"That was not sent. {error}"[:2000])
        receipt = self._finish_action(page, action, "settled", cursor)
        self._advance_presentation_time()
        self._publish_message_pages()
        return receipt

    @staticmethod
    def _show_form(page: _Page, reply: Any, opener: int) -> None:
        if opener == page.viewer.id:
            page.modal, page.modal_handle = reply, f"m_{secrets.token_urlsafe(12)}"


def _moves(typed: str, user: str) -> list[Line]:
    """The steps in a message, or none if it is only talk."""
    try:
        return [script.parse(line, user) for _, line in script.lines(typed)]
    except ScriptError:
        return []
