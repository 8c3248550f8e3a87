"""simcord's browser page, mended for play.

This file and `simulator.py` hold every use of simcord's private names, which is why its version is pinned.
"""

import asyncio
import math
import secrets
import tomllib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any

from discord import ComponentType
from simcord import MemberActor
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.practice import script
from bot.practice.guide import Guide
from bot.practice.notes import ROUTE
from bot.practice.script import Games, Line, ScriptError
from bot.practice.steps import Json, Step
from bot.practice.table import Table

_CONTROLS = tuple(kind.value for kind in ComponentType)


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
        self.guide = Guide(table)

    @property
    def closed(self) -> bool:
        return self._closed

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
            return partial(self._play, [partial(self.guide.play, move) for move in moves], page)
        if kind in ("click", "select") and (control := self._control(page, body)).startswith(f"{ROUTE}:"):
            return partial(self._play, [partial(self.guide.use, control, "".join(body.get("values") or ()))], page)
        return chat

    def _control(self, page: _Page, body: Mapping[str, Any]) -> str:
        """The id of the button or menu that was used."""
        message = self._target_message(page, self._target_id(body.get("target_id"), page.viewer))
        return str(_find_scoped_component(message, body.get("control_key"), types=_CONTROLS)["custom_id"])

    async def _play(
        self, moves: list[Callable[[], Awaitable[Step | None]]], page: _Page, action: _Action, cursor: int
    ) -> Json:
        try:
            for move in moves:
                step = await move()
                if step and step.reply and step.reply.modal and action.interaction:
                    self._show_form(page, step.reply, action.interaction.user_id)
        except ScriptError as error:
            self.guide.say(f"That was not sent. {error}"[:2000])
        receipt = self._finish_action(page, action, "settled", cursor)
        self._advance_presentation_time()
        self._publish_message_pages()
        return receipt

    @staticmethod
    def _show_form(page: _Page, reply: Any, opener: int) -> None:
        if opener == page.viewer.id:
            page.modal, page.modal_handle = reply, f"m_{secrets.token_urlsafe(12)}"


def _moves(typed: str, user: str) -> list[Line | Games]:
    """The steps in a message, or none if it is only talk."""
    try:
        return [script.parse(line, user) for _, line in script.lines(typed)]
    except ScriptError:
        return []
