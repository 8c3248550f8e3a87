"""Hands one move its dice, and writes its line in the log."""

from collections.abc import Callable
from datetime import UTC, datetime

from bot.battle import Battle, Head
from bot.battle.computer import level_of
from bot.ledger.chain import LINKS, Chain
from bot.ledger.dice import LedgerDice
from bot.ledger.entry import FORMAT, Entry, StoredEntry, computer_nonce, digest
from bot.referee.move import Call, Decision, Move
from bot.rules.core import SETUP, Dice, Faces

DiceLoader = Callable[[Dice], Dice]


class EntryWriter:
    """The dice of one move. A seed is spent only if they are rolled; `sealed` is the battle, if it may roll."""

    def __init__(self, call: Call, sealed: Battle | None, load_dice: DiceLoader) -> None:
        self._call, self._sealed, self._load_dice = call, sealed, load_dice
        self._seed = b""
        self._dice: Dice | None = None
        self._drawn: list[tuple[int, int]] = []

    def roll(self, count: int, sides: int) -> Faces:
        if self._dice is None:
            if self._sealed is None:
                raise Unsealed
            self._seed = self._sealed.chain.seed(self._sealed.head.spent)
            self._dice = self._load_dice(LedgerDice(self._seed, self._nonce(self._sealed)))
        faces = self._dice.roll(count, sides)
        self._drawn += [(sides, face) for face in faces]
        return faces

    def write(self, before: Battle | None, decision: Decision, move: Move) -> tuple[Battle, StoredEntry]:
        """The entry for a decision, and the battle with that entry at the head of its log."""
        battle, call, head = decision.battle, self._call, decision.battle.head
        spent = head.spent + bool(self._drawn)
        chain = Chain.forge() if spent == LINKS else battle.chain
        game = (before or battle).game
        nonce, level = self._nonce(battle), level_of(call.user)
        entry = Entry(
            v=FORMAT,
            seq=head.seq,
            prev=head.prev,
            nonce=nonce,
            dice=tuple(self._drawn),
            seed=self._seed.hex() if self._drawn else None,
            seal=chain.seal if head.seq == 0 or spent == LINKS else None,
            at=datetime.fromtimestamp(call.now, UTC).isoformat(timespec="seconds"),
            by=call.user,
            kind=decision.kind,
            turn=game.turn,
            when=game.when,
            action=decision.action or move.pack(),
            ruling=decision.ruling,
            gm=decision.gm,
            reason=decision.reason,
            voids=decision.voids,
            links=decision.links,
            pings=decision.pings,
            buttons=decision.buttons,
            closes=decision.closes,
            news=decision.news,
            short=battle.game.settings["rulings"] == "short",
            in_phase=game.phase != SETUP and game.phase_id == battle.game.phase_id,
            salted=not level and nonce != str(call.nonce),
            computer=level,
            continues=decision.continues and spent != LINKS,  # a new seal must be posted before the next roll
        )
        line = entry.line()
        counted = {"nonce": head.nonce, "following": head.following + 1} if level else {"nonce": nonce}
        head = Head(seq=head.seq + 1, prev=digest(line), spent=spent % LINKS).but(**counted)
        return battle.but(head=head, chain=chain), StoredEntry(entry=entry, line=line)

    def _nonce(self, battle: Battle) -> str:
        """The computer's follows from the log, so trying its move again, as after a kill, rolls the same dice."""
        if self._call.user.is_computer:
            return computer_nonce(battle.head.nonce, battle.head.following + 1)
        return battle.chain.nonce(self._call.nonce)


class Unsealed(Exception):
    """Dice were wanted before the battle's seal had been posted. None was drawn, so it is no free re-roll."""
