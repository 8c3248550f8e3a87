"""Keeps each battle's pinned board up to date, off the reply path and with few edits."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from bot.battle import Battle
from bot.display.board import board_pages
from bot.display.message import Message
from bot.posting.drawing import drawn
from bot.posting.faults import (
    SEND_ERRORS,
    THREAD_ARCHIVED,
    TOO_MANY_EDITS,
    UNKNOWN_MESSAGE,
    code_of,
    fault_of,
)
from bot.posting.retries import Retries
from bot.posting.wire import edit, send
from bot.referee import Referee
from bot.referee.layout import board_buttons
from bot.runtime.background import Background
from bot.store.errors import StoreError
from bot.store.outbox import Board

log = logging.getLogger(__name__)

# Seconds between edits while play goes on: the first is prompt, and a long burst slows to Discord's own pace.
GAPS = (1.0, 2.0, 4.0, 5.0)
# discord.py sleeps through a 429, however long. The limit on editing old messages is one, and a new board is quicker.
EDIT_PATIENCE = 10.0
_REPOST = (UNKNOWN_MESSAGE, THREAD_ARCHIVED, TOO_MANY_EDITS)


class Boards:
    """One task for each board that is behind. It always shows the latest state, however many moves it missed."""

    def __init__(self, client: discord.Client, referee: Referee, background: Background) -> None:
        self._client, self._referee, self._background = client, referee, background
        self._store, self._retries = referee.store, Retries(background)
        self._behind: dict[int, int] = {}  # battle → its channel
        self._tended: set[int] = set()
        self._as_text: set[int] = set()  # the battles whose boards have lost their embeds

    async def recover(self) -> None:
        for battle, channel in await self._store.outbox.stale_boards():
            self.refresh(battle, channel)

    def refresh(self, battle: int, channel: int) -> None:
        self._behind[battle] = channel
        if battle not in self._tended:
            self._tended.add(battle)
            self._background.spawn(self._tend(battle), "update a board")

    async def remove(self, board: Board | None) -> None:
        if board is not None:
            with suppress(*SEND_ERRORS):
                await self._message(board).delete()

    async def _tend(self, battle: int) -> None:
        edits = 0
        try:
            while (channel := self._behind.pop(battle, None)) is not None:
                try:
                    created = await self._show(battle, channel)
                    self._retries.succeeded(battle)
                except SEND_ERRORS as error:
                    log.warning("Could not show the board in channel %s: %s", channel, error)
                    self._retries.later(battle, fault_of(error), partial(self._try_again, battle))
                    created = False
                if not created:
                    await asyncio.sleep(GAPS[min(edits, len(GAPS) - 1)])
                    edits += 1
        except StoreError as error:
            log.error("Could not show a board: %s", error)
        finally:
            self._tended.discard(battle)

    async def _try_again(self, battle: int) -> None:
        if stub := await self._store.battles.stub(battle):
            self.refresh(battle, stub.channel)

    async def _show(self, battle_id: int, channel: int) -> bool:
        """Bring the board up to date. Says whether it is the battle's first, which need not delay the next edit."""
        async with self._background.in_turn():
            board = await self._store.outbox.board(battle_id)
            battle = await self._referee.battle(channel)
            if battle is None or battle.id != battle_id:
                battle = await self._store.battles.get(battle_id)
            if battle is None or battle.pickup or not (board or battle.live):
                return False
            message = await drawn(board_pages(battle, board_buttons(battle))[0])
        if board and board.channel == battle.channel and await self._edit(battle, board, message):
            self._store.outbox.board_shown(battle.id, board._replace(pinned=battle.live), battle.head.seq)
            return False
        posted = await send(self._client.get_partial_messageable(battle.channel), message, in_one=True)
        self._note_form(battle, posted)
        self._store.outbox.board_shown(battle.id, Board(battle.channel, posted.id, battle.live), battle.head.seq)
        await self._pin(posted, battle.live)
        await self.remove(board)
        return board is None

    async def _edit(self, battle: Battle, board: Board, message: Message) -> bool:
        """Says whether the old message would take it."""
        old = self._message(board)
        try:
            async with asyncio.timeout(EDIT_PATIENCE):
                self._note_form(battle, await edit(old, message, was_text=battle.id in self._as_text))
        except TimeoutError:
            return False
        except discord.HTTPException as error:
            if code_of(error) not in _REPOST:
                raise
            return False
        if board.pinned != battle.live:
            await self._pin(old, battle.live)
        return True

    def _note_form(self, battle: Battle, shown: discord.Message) -> None:
        (self._as_text.add if battle.live and not shown.embeds else self._as_text.discard)(battle.id)

    async def _pin(self, message: discord.PartialMessage, pinned: bool) -> None:
        try:
            await (message.pin() if pinned else message.unpin())
        except SEND_ERRORS as error:
            log.warning("Could not pin or unpin the board in channel %s: %s", message.channel.id, error)

    def _message(self, board: Board) -> discord.PartialMessage:
        return self._client.get_partial_messageable(board.channel).get_partial_message(board.message)
