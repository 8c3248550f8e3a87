"""Phases in which a side has nothing to do."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.rules.core.drafts import AnyChooser, Chooser
from bot.rules.core.legal import has_phase_action
from bot.rules.core.parties import Actor, Party, Player
from bot.rules.core.play import AnyPlay
from bot.rules.core.standing import Preset, standing_for
from bot.rules.core.state import SETUP

IDLE_TOPIC = "idle-phases"
SKIP = Preset(choice="skip", label="Skip idle phases")
_STAND_IN = Player(id=0, name="")  # an empty side still has choices, which a GM may make


def choosers_of(play: AnyPlay, party: Party) -> Iterator[AnyChooser]:
    """The choices of each of a party's players as the game now stands, whoever is acting."""
    game, seats = play.game.but(units=dict(play.game.units)), [*play.actor.seats]
    seats[party.side] = seats[party.side] or (_STAND_IN,)
    for player in party.among(seats):  # someone who plays two sides is asked about this one alone
        own = [
            tuple(each for each in seated if each.id != player.id or side == party.side)
            for side, seated in enumerate(seats)
        ]
        yield Chooser(play.system, game, replace(play.context, actor=Actor(player.id, seats=own)))


def skip_idle(play: AnyPlay, waiting: Iterable[Party]) -> None:
    """Finish the phase for each party that skips idle phases, and has nothing left to do in this one."""
    for party in waiting:
        if _skips(play, party) and _is_idle(play, party):
            play.finish_for(party)
            play.skipped.append(play.game.phase)


def note_first_idle(play: AnyPlay, waiting: Iterable[Party]) -> None:
    """As a phase begins: a side's first idle one offers to skip them from then on."""
    for party in waiting:
        if party.side not in play.game.first_idle and not _skips(play, party) and _is_idle(play, party):
            play.update(first_idle=play.game.first_idle | {party.side: play.game.phase_id})
            play.tell(f"There is nothing for {play.game.name_of(party)} to do here in this phase.")


def _skips(play: AnyPlay, party: Party) -> bool:
    return play.game.settings["idle_phases"] == "skip" or bool(
        standing_for(play.standing, Party(side=party.side), IDLE_TOPIC)
    )


def _is_idle(play: AnyPlay, party: Party) -> bool:
    game, system = play.game, play.system
    if not game.strict or game.phase == SETUP or game.prompts or not system.actions:
        return False
    # If nobody can ever act again, something must still stop the turns from going round.
    if game.turn > play.first_turn + 1 or system.verdict(game):
        return False
    return not any(has_phase_action(replace(chooser, counts=True)) for chooser in choosers_of(play, party))
