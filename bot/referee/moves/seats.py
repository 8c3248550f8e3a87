"""Who sits where. A player is on one side at a time."""

from dataclasses import replace

from bot.battle import Battle
from bot.referee.move import Decision, GmMove, Move, MoveContext, asking
from bot.rules.core import Player, Refusal, Ruling, listed

MAX_PLAYERS = 20  # a side; it keeps a ping within one message


def seated(battle: Battle, player: Player, side: int | None) -> Battle:
    """The battle with a player moved to a side or, with None, out of it."""
    seats = [tuple(other for other in players if other.id != player.id) for players in battle.seats]
    if side is not None:
        seats[side] = tuple(other for other in seats[side] if not other.is_computer)
        if len(seats[side]) >= MAX_PLAYERS:
            raise Refusal(f"{battle.sides[side]} already has {MAX_PLAYERS} players. Choose another side.", "T8")
        seats[side] = (*seats[side], player)
    return battle.but(seats=tuple(seats))


def joined(battle: Battle, player: Player, side: int) -> Decision:
    """Whoever was holding this side as well as another gives it up, and so does the computer."""
    stand_ins = [other for other in battle.seats[side] if other.is_computer or battle.sides_of(other.id)[1:]]
    staying = tuple(other for other in battle.seats[side] if other not in stand_ins)
    battle = seated(battle.but(seats=(*battle.seats[:side], staying, *battle.seats[side + 1 :])), player, side)
    given_up = (f"{other.name} gives it up." for other in stand_ins if other.id != player.id)
    players = [other.name for other in battle.seats[side]]
    team = f"Playing {battle.sides[side]}: {listed(players)}." if len(players) > 1 else ""
    return Decision(battle, Ruling.saying(f"{player.name} joins {battle.sides[side]}", *given_up, team))


def _left(battle: Battle, player: Player) -> Decision:
    if (side := battle.side_of(player.id)) is None:
        raise Refusal(f"{player.name} is not in this battle. /battle status shows who is.")
    battle = seated(battle, player, None)
    empty = "" if battle.seats[side] else f"Anyone can take {battle.sides[side]} with /battle join."
    return Decision(battle, Ruling.saying(f"{player.name} leaves {battle.sides[side]}", empty))


class Join(Move, tag="join"):
    """Take an empty side, or ask to share one."""

    side: str

    async def decide(self, ctx: MoveContext) -> Decision:
        battle, side = ctx.battle, ctx.battle.game.find_side(self.side)
        if side in ctx.actor.sides:
            raise Refusal(f"You are already on {battle.sides[side]}. /help shows what you can do now.")
        if ctx.side is not None:
            raise Refusal(f"You are on {battle.sides[ctx.side]}. To change sides, use /battle leave first.")
        if not battle.players([side]):
            return joined(battle, ctx.call.user, side)
        if not ctx.call.gm:
            return asking(ctx, "join", [side], f"join {battle.sides[side]}")
        decision = joined(battle, ctx.call.user, side)
        decision.gm = "as GM"
        return decision


class Leave(Move, tag="leave"):
    """Give up one's seat. The side's units stay."""

    async def decide(self, ctx: MoveContext) -> Decision:
        ctx.require_side()
        return _left(ctx.battle, ctx.call.user)


class Assign(GmMove, tag="assign"):
    """Put a player on a side."""

    player: Player
    side: str

    async def decide(self, ctx: MoveContext) -> Decision:
        battle, side = ctx.battle, ctx.battle.game.find_side(self.side)
        if battle.side_of(self.player.id) == side:
            raise Refusal(f"{self.player.name} is already on {battle.sides[side]}. Choose another side or player.")
        return replace(joined(battle, self.player, side), alerts=True)


class Unseat(GmMove, tag="unseat"):
    """Take a player out of the battle."""

    player: Player

    async def decide(self, ctx: MoveContext) -> Decision:
        return replace(_left(ctx.battle, self.player), alerts=True)


class Swap(GmMove, tag="swap"):
    """Two players change places. If one has no seat, they take over from the other."""

    first: Player
    second: Player

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        one, other = battle.side_of(self.first.id), battle.side_of(self.second.id)
        if one == other:
            raise Refusal("Swapping those two would change nothing. Choose a player, and someone not on their side.")
        battle = seated(seated(seated(battle, self.first, None), self.second, one), self.first, other)
        lines = [
            f"{player.name} leaves the battle." if side is None else f"{player.name} now plays {battle.sides[side]}."
            for player, side in ((self.first, other), (self.second, one))
        ]
        return Decision(
            battle, Ruling.saying(f"{self.first.name} and {self.second.name} change places", *lines), alerts=True
        )
