"""What follows from any move: who is now awaited, who is pinged, which requests lapse, which buttons are shown."""

import textwrap
from dataclasses import replace

from bot.battle import Battle, Request
from bot.battle.computer import computer_due, last_turn_unprompted
from bot.referee.layout import buttons_after
from bot.referee.move import Call, Decision, MoveContext
from bot.referee.moves.computer import fleets_wanted
from bot.referee.waits import waits_after

_MOST_NEWS, _LONGEST_NEWS = 6, 120


async def follow_up(ctx: MoveContext, before: Battle | None, decision: Decision) -> Decision:
    """The decision with the battle as it will be saved, and what goes out with its ruling."""
    call, battle = ctx.call, decision.battle
    requests = tuple(request for request in battle.requests if _still_applies(request, before, decision))
    battle = battle.but(
        requests=requests,
        waits=waits_after(call, before, decision),
        failures=0,
        retry=0,
        version=battle.version if before and before.game is battle.game and not decision.recap else battle.head.seq,
        recapped=battle.head.seq if decision.recap else battle.recapped,
    )
    by_computer = call.user.is_computer
    until = last_turn_unprompted(before, battle, by_computer=by_computer, undone=decision.kind == "undo")
    battle = battle.but(computer_until=until)
    due = _newly_due(call, before, battle, decision) if before and not _answers_at_once(ctx, decision) else []
    pings = [] if battle.pace == "live" else [*battle.players(decision.asks), *due, *_alerted(call, before, decision)]
    decision.battle = battle
    decision.pings = tuple(player for player in dict.fromkeys(pings) if player != call.user.id)
    decision.buttons = buttons_after(before, battle, decision.recap)
    decision.closes = _closed(call, before, battle) if before else ()
    if not any(wait.nudges for wait in battle.waits) and decision.kind == "command":
        decision.ruling = decision.ruling.adding("Next", *fleets_wanted(battle))
    if by_computer:
        return await _by_computer(ctx, decision, due)
    return await _your_go(ctx, decision, due) if due and decision.pings and not battle.pickup else decision


async def _by_computer(ctx: MoveContext, decision: Decision, due: list[int]) -> Decision:
    """Its entries run on into one message, and only the last has buttons and a map."""
    battle = decision.battle
    asked = any(wait.prompt == str(battle.head.seq) and wait.nudges for wait in battle.waits)
    if computer_due(battle) and not asked:
        return replace(decision, continues=True, buttons=())
    if not asked and battle.computer_until < battle.game.turn:  # it has stopped, and nobody would be reminded
        due = battle.players(battle.game.playing)
        return await _your_go(ctx, replace(decision, pings=() if battle.pace == "live" else tuple(due)), due)
    return decision if _answers_at_once(ctx, decision) else await _your_go(ctx, decision, due)


def _answers_at_once(ctx: MoveContext, decision: Decision) -> bool:
    """Whether the computer only answers what a person has just done. They are still there, and it is still their go."""
    if not ctx.call.user.is_computer or decision.kind != "answer":
        return False
    before, game = ctx.battle, decision.battle.game
    return not before.head.following and before.game.phase_id == game.phase_id and not game.prompts


async def _your_go(ctx: MoveContext, decision: Decision, players: list[int]) -> Decision:
    """A ruling that hands play on also shows the map, and what its readers have missed since they last acted."""
    battle = decision.battle
    headlines = await ctx.store.log.missed(battle, players, by_computer=ctx.call.user.is_computer)
    missed = [textwrap.shorten(line, _LONGEST_NEWS, placeholder="…") for line in headlines]
    news = ["Earlier rulings are in /battle log."] if len(missed) > _MOST_NEWS else []
    ruling = decision.ruling.but(chart=decision.ruling.chart or battle.system.chart(battle.game))
    return replace(decision, ruling=ruling, news=(*news, *missed[-_MOST_NEWS:]))


def _closed(call: Call, before: Battle, battle: Battle) -> tuple[int, ...]:
    """The entries that carry the buttons of prompts that are no longer open, or have been put again."""
    still = {prompt.id for prompt in battle.game.prompts} if battle.live and battle.epoch == before.epoch else set()
    gone = (prompt for prompt in before.game.prompts if prompt.id not in still)
    if call.user.is_computer:  # a prompt that was put to it from the start never had buttons
        gone = (prompt for prompt in gone if int(prompt.id) < before.head.seq - before.head.following - 1)
    return tuple(dict.fromkeys(max(int(prompt.id), before.recapped) for prompt in gone))


def _still_applies(request: Request, before: Battle | None, decision: Decision) -> bool:
    battle = decision.battle
    if not battle.live:
        return False
    seat = battle.side_of(request.by.id)
    if request.kind == "join" or before is None:
        return seat is None
    in_time = decision.kind == "table" if request.kind == "undo" else before.game.turn == battle.game.turn
    return in_time and seat == before.side_of(request.by.id)


def _newly_due(call: Call, before: Battle, battle: Battle, decision: Decision) -> list[int]:
    known, own = {wait.key for wait in before.waits}, before.side_of(call.user.id)
    due = []
    for wait in (wait for wait in battle.waits if wait.party.side not in battle.computer_sides):
        players = [player.id for player in wait.party.among(battle.seats) if player.id != call.user.id]
        if wait.key not in known and (wait.party.player or wait.party.side != own):
            due += players
        elif decision.gm:  # whoever has just been given a seat on a side that is due
            due += [player for player in players if before.side_of(player) != wait.party.side]
    return due


def _alerted(call: Call, before: Battle | None, decision: Decision) -> list[int]:
    if before is None or not decision.alerts or (own := before.side_of(call.user.id)) is None:
        return []
    return before.players(side for side in range(len(before.sides)) if side != own)
