"""Plays the computer's sides: one task for each battle in which it is due."""

import asyncio
import logging
from functools import partial
from itertools import count

import discord

from bot.battle import Battle, Wait
from bot.battle.computer import computer_due
from bot.computer.turns import Position, next_thought, out_of_hand
from bot.posting.boards import Boards
from bot.posting.poster import Poster
from bot.referee import Call, Move, Referee
from bot.referee.entries import Unsealed
from bot.referee.move import Overtaken
from bot.referee.moves.computer import ComputerPasses, ComputerPlays, ComputerStops
from bot.rules.core import Action, Refusal
from bot.runtime.background import Background, back_off
from bot.runtime.gate import Gate, Restarting
from bot.runtime.worker import Worker
from bot.store.errors import Damaged, StoreError

log = logging.getLogger(__name__)
TRIES = 2  # at one thought: the worker may have been lost, or starved, through no fault of the thought's
_LONGEST_PAUSE = 30  # seconds. Nothing wakes it when the disk or Discord recovers, and a player is waiting.
_FAULT = "It met a fault, which the bot's host can read in the log."
_NOT_ITS_DOING = (Overtaken, Restarting, StoreError, Unsealed)


class Driver:
    """Battles take turns at the worker, a thought at a time, so a person's job never waits behind more than one."""

    def __init__(
        self, referee: Referee, poster: Poster, boards: Boards, worker: Worker, background: Background, gate: Gate
    ) -> None:
        self._referee, self._poster, self._boards = referee, poster, boards
        self._worker, self._background, self._gate = worker, background, gate
        self._thinking = asyncio.Lock()
        self._playing: dict[int, asyncio.Event] = {}  # by channel; set when it has finished there

    async def recover(self) -> None:
        for channel in await self._referee.store.battles.with_computer():
            self._start(channel)

    def wake(self, battle: Battle) -> None:
        """Call this after any move by a person."""
        if computer_due(battle):
            self._start(battle.channel)

    async def finished(self, channel: int) -> None:
        """Wait until it has no more to do in a channel."""
        if done := self._playing.get(channel):
            await done.wait()

    def _start(self, channel: int) -> None:
        if channel not in self._playing:
            self._playing[channel] = asyncio.Event()
            self._background.spawn(self._play(channel), "play for the computer")

    async def _play(self, channel: int) -> None:
        done = self._playing[channel]
        try:
            await self._keep_trying(channel)
        except Restarting:
            return
        finally:
            del self._playing[channel]  # with no await since it last looked, or a wake could be lost
            done.set()
        await self._poster.release(channel)

    async def _keep_trying(self, channel: int) -> None:
        """A failing disk, or a seal that Discord has yet to take, only puts its turn off."""
        for failures in count(1):
            try:
                while (battle := await self._referee.battle(channel)) and (wait := computer_due(battle)):
                    if battle.id in self._referee.unposted_seals:
                        raise Unsealed
                    await self._step(battle, wait)
            except Damaged as error:
                log.error("%s", error)
            except (StoreError, Unsealed):  # the store or the poster has logged why
                await self._background.sleep(min(back_off(failures, 1), _LONGEST_PAUSE))
                continue
            return

    async def _step(self, battle: Battle, wait: Wait) -> None:
        """Make one entry, unless play overtakes it: its own choice, or else a pass, or else word that it is stuck."""
        now, make = {"battle": battle.id, "version": battle.version}, partial(self._make, battle, wait)
        try:
            if out_of_hand(battle, grace=True):
                await make(ComputerStops(**now, why="It has made far too many entries with nobody else acting."))
                return
            why = await self._choose(battle, wait)
            if why and (refused := await self._tried(battle, wait, ComputerPasses(**now, why=why))):
                await make(ComputerStops(**now, why=refused))
        except Overtaken:
            return

    async def _choose(self, battle: Battle, wait: Wait) -> str | None:
        """Play its choice, or say why not. The refusal is not quoted, since it could give a sealed order away."""
        if out_of_hand(battle):
            return "The computer was going round in circles"
        if (action := await self._think(battle, wait)) is None:
            return "The computer's thinking failed"
        move = ComputerPlays(battle=battle.id, version=battle.version, action=action)
        return "The rules refused the computer's choice" if await self._tried(battle, wait, move) else None

    async def _think(self, battle: Battle, wait: Wait) -> Action | None:
        for _ in range(TRIES):
            async with self._thinking:
                try:  # if a full queue turned it away, anyone could make it pass
                    return (await self._worker.run_however_busy(next_thought, Position.of(battle, wait))).action
                except Restarting:
                    raise
                except Refusal as refusal:
                    log.warning("The computer's thought in battle %s was cut short: %s", battle.id, refusal.message)
                except Exception:
                    log.exception("The computer's thinking failed in battle %s", battle.id)
                    break
        return None

    async def _tried(self, battle: Battle, wait: Wait, move: Move) -> str | None:
        """Make a move, or give the reason that it could not be made."""
        try:
            await self._make(battle, wait, move)
        except _NOT_ITS_DOING:
            raise
        except Refusal as refusal:
            log.warning("The computer's move in battle %s was refused: %s", battle.id, refusal.message)
            return refusal.message
        except Exception:
            log.exception("The computer's move failed in battle %s", battle.id)
            return _FAULT
        return None

    async def _make(self, battle: Battle, wait: Wait, move: Move) -> None:
        (player,), now = battle.seats[wait.party.side], discord.utils.utcnow().timestamp()
        with self._gate:
            after, stored = await self._referee.rule(Call(0, battle.guild, battle.channel, player, False, now), move)
            await self._poster.deliver(after, stored, None)
        if not stored.entry.continues:
            self._boards.refresh(after.id, after.channel)
