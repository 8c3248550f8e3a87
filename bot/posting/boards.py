"""Keeps each battle's pinned board up to date, off the reply path and with few edits."""

import asyncio
import logging
from contextlib import suppress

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
    Fault,
    code_of,
    fault_of,
)
from bot.posting.wire import edit, send
from bot.referee import Referee
from bot.referee.controls import board_buttons
from bot.runtime.background import Background, back_off
from bot.store.errors import StoreError
from bot.store.outbox import Board

log = logging.getLogger(__name__)

# Seconds between edits while play goes on: the first is prompt, and a long burst slows to Discord's own pace.
GAPS = (1.0, 2.0, 4.0, 5.0)
MOST_TRIES = 6
_REPOST = (UNKNOWN_MESSAGE, THREAD_ARCHIVED, TOO_MANY_EDITS)


class Boards:
    """One task for each board that is behind. It always shows the latest state, however many moves it missed."""

    def __init__(self, client: discord.Client, referee: Referee, background: Background) -> None:
        self._client, self._referee, self._background = client, referee, background
        self._store = referee.store
        self._behind: dict[int, int] = {}  # battle → its channel
        self._tended: set[int] = set()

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
        edits = failures = 0
        try:
            while (channel := self._behind.pop(battle, None)) is not None:
                try:
                    created, failures = await self._show(battle, channel), 0
                except SEND_ERRORS as error:
                    log.warning("Could not show the board in channel %s: %s", channel, error)
                    created, failures = False, failures + 1
                    if fault_of(error) is Fault.PASSING and failures < MOST_TRIES:
                        self._behind.setdefault(battle, channel)
                        await self._background.sleep(back_off(failures, first=2))
                if not created:
                    await asyncio.sleep(GAPS[min(edits, len(GAPS) - 1)])
                    edits += 1
        except StoreError as error:
            log.error("Could not show a board: %s", error)
        finally:
            self._tended.discard(battle)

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
        self._store.outbox.board_shown(battle.id, Board(battle.channel, posted.id, battle.live), battle.head.seq)
        await self._pin(posted, battle.live)
        await self.remove(board)
        return board is None

    async def _edit(self, battle: Battle, board: Board, message: Message) -> bool:
        """Says whether the old message would take it."""
        old = self._message(board)
        try:
            await edit(old, message)
        except discord.HTTPException as error:
            if code_of(error) not in _REPOST:
                raise
            return False
        if board.pinned != battle.live:
            await self._pin(old, battle.live)
        return True

    async def _pin(self, message: discord.PartialMessage, pinned: bool) -> None:
        try:
            await (message.pin() if pinned else message.unpin())
        except SEND_ERRORS as error:
            log.warning("Could not pin or unpin the board in channel %s: %s", message.channel.id, error)

    def _message(self, board: Board) -> discord.PartialMessage:
        return self._client.get_partial_messageable(board.channel).get_partial_message(board.message)
