"""The board: turn, phase, who is due, and each unit at a glance."""

from collections.abc import Iterator, Sequence

from bot.battle import Battle, BattleInfo, Wait
from bot.display.message import MAX_FIELDS, Block, Message, embed_of, fields_of, fitting, room_beside
from bot.display.style import BOARD, ago, escape
from bot.ledger.entry import Button
from bot.rules.core import Player, Unit, listed
from bot.rules.core.verdicts import outcome_line
from bot.rules.core.words import score_line

_MORE = 80  # room for the line that points to further pages


def board_pages(battle: Battle, buttons: Sequence[Button]) -> list[Message]:
    """The whole board, over as many messages as it needs. The first is the one that is pinned."""
    title = escape(battle.game.when if battle.live else f"Ended in {battle.game.when}")
    author, footer = f"Board · {battle.name}", f"{battle.system.title} · up to entry {battle.head.seq - 1}"
    fields, room = fields_of(_blocks(battle)), room_beside(title, author, footer) - _MORE
    pages: list[Message] = []
    while fields:
        shown = fitting(fields, room, MAX_FIELDS - 1)
        fields = fields[len(shown) :]
        more = [("…", "There is more: /battle status has every page.")] if fields and not pages else []
        pages.append(Message(embed_of(title, BOARD, [*shown, *more], author=author, footer=footer), buttons))
    pages[0].chart = battle.system.chart(battle.game)
    return pages


def wait_line(info: BattleInfo, wait: Wait) -> str:
    """Who is holding things up, with what, and since when."""
    players = _names(wait.party.among(info.seats)[:5]) or "no player"
    what = f"to answer: {escape(wait.about)}" if wait.prompt else "to play"
    return f"**{escape(info.sides[wait.party.side])}** ({players}) {what} · {ago(wait.since)}"


def _blocks(battle: Battle) -> Iterator[Block]:
    game, system = battle.game, battle.system
    yield Block("", list(_state_of_play(battle)))
    yield Block("Due", [wait_line(battle, wait) for wait in battle.waits])
    passing = (party for party in system.parties(game) if party.key in game.passing)
    yield Block(
        "Passing", [escape(f"{game.name_of(party)}, until phase {game.passing[party.key]}") for party in passing]
    )
    yield Block("Requests", [escape(f"{request.by.name} asks to {request.text}") for request in battle.requests])
    yield Block("Situation", [escape(line) for line in system.situation(game)])
    for side, name in enumerate(battle.sides):
        players = f"Played by {_names(battle.seats[side])}" if battle.seats[side] else "Free to join"
        title = f"{name} (conceded)" if side in game.conceded else name
        yield Block(
            escape(title),
            [players, *(_unit_line(battle, unit) for unit in filter(system.worth_listing, game.of_side(side)))],
        )
    yield Block("Also on the table", [_unit_line(battle, unit) for unit in game.of_side(None)])


def _state_of_play(battle: Battle) -> Iterator[str]:
    game = battle.game
    if result := battle.result:
        yield escape(f"{result.how} {outcome_line(battle.sides, result.winner, result.score)}")
        return
    if game.turn == 1:
        yield escape(battle.system.about_phase(game))
    terms = [
        "" if game.strict else "Loose phases",
        f"Ends after turn {game.turn_limit}" if game.turn_limit else "",
        "Played live" if battle.pace == "live" else "",
        "**Paused**" if battle.paused else "",
    ]
    if any(terms):
        yield " · ".join(filter(None, terms))
    if kept := battle.system.result(game):
        outcome = outcome_line(battle.sides, kept.winner, kept.score)
        yield f"**The battle can end.** {escape(f'{kept.reason} {outcome}')}"
    elif score := battle.system.score(game):
        yield escape(score_line(battle.sides, score))


def _names(players: Sequence[Player]) -> str:
    """Not mentions: in an embed, a phone shows the bare id of anyone it has not loaded."""
    return escape(listed(player.name for player in players))


def _unit_line(battle: Battle, unit: Unit) -> str:
    style = "**" if battle.system.in_play(unit) or unit.side is None else "~~"
    return f"{style}{escape(unit.name)}{style} · {escape(battle.system.glance(battle.game, unit))}"
