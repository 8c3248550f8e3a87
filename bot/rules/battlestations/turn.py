"""Six phases to a round, and who each of them waits for."""

from typing import Annotated

from bot.rules.battlestations.flight import compulsory_hexes
from bot.rules.battlestations.places import fighter_of, outermost
from bot.rules.battlestations.queue import drop_queues, run_queues
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Ship, every, moment
from bot.rules.core import SETUP, Action, Command, Option, Party, Refusal, Steps, listed
from bot.rules.core.phases import stop_passing


def begin_phase(play: BayPlay) -> Steps:
    """A side that is not waited for might think that it may not act."""
    awaited = {party.side for party in parties(play.game)}
    if play.game.turn == 1 and (
        idle := listed(play.game.sides[side] for side in play.game.playing if side not in awaited)
    ):
        play.say(f"{idle} may act too, but with nobody in a fighter, only /fighter wait holds the phase for them.")
    return run_queues(play)


def end_phase(play: BayPlay) -> Steps:
    _ease(play, "OOC drops by 1", "ooc")
    return compulsory_hexes(play)


def end_round(play: BayPlay) -> None:
    drop_queues(play)
    _ease(play, "Speed and power drop by 1", "speed", "guns", "shields")
    play.say("Bays can launch and stow again. Enter the new round's power with /fighter ship.")


def _ease(play: BayPlay, what: str, *fields: str) -> None:
    eased = []
    for ship in list(every(play.game, Ship)):
        lowered = {field: getattr(ship, field) - 1 for field in fields if getattr(ship, field)}
        if lowered and ship.status == "active":
            eased.append(play.change(ship, **lowered).name)
    if eased:
        play.say(f"{what} on {listed(eased) if len(eased) < 5 else f'{len(eased)} starships'}.")


def parties(game: BayGame) -> list[Party]:
    """A side answers as one, unless its characters have players: then only those in fighters, and those who ask."""
    sides = [Party(side=side) for side in game.playing]
    if game.phase == SETUP:
        return sides
    crews = [crew for crew in every(game, Crew) if crew.side in game.playing]
    shared = {crew.side for crew in crews if crew.player}
    wanted = [
        *(party for party in sides if party.side not in shared),
        *(crew.party for crew in crews if crew.side in shared and _on_sortie(game, crew)),
        *(party for party in game.extra.waited_for if party.side in game.playing),
    ]
    return sorted({party.key: party for party in wanted}.values(), key=lambda party: party.side) or sides


def _on_sortie(game: BayGame, crew: Crew) -> bool:
    """One who has just stood down counts until someone finishes: else the phase might have nobody left to end it."""
    if crew.stood_down == moment(game):
        return True
    return crew.status == "active" and fighter_of(game, crew) is not None and outermost(game, crew).status != "warped"


class Wait(Action, tag="battlestations.wait"):
    """Ask that every phase wait for me though I am in no fighter, or stop asking."""

    command = Command(
        "fighter wait", "Ask that each phase wait for you, though your character is not in a fighter.", "Be waited for"
    )

    wanted: Annotated[bool, Option("False to stop asking", step=True)] = True

    def begin(self, play: BayPlay) -> None:
        actor, game = play.actor, play.game
        seated = [Party(side=side, player=player) for side, seats in enumerate(actor.seats) for player in seats]
        mine = [party for party in seated if party.player and party.player.id == actor.id]
        if not mine:
            raise Refusal("Only a player is waited for. Take a side with /battle join.", "BS6")
        keys, staying = {party.key for party in mine}, {party.key for party in seated}
        others = [party for party in game.extra.waited_for if party.key in staying - keys]
        play.remember(waited_for=(*others, *(mine if self.wanted else ())))
        play.acted_for.update(party.side for party in mine)
        name = listed(map(game.name_of, mine))
        if self.wanted:
            for party in mine:
                stop_passing(play, party)
            play.headline(f"Every phase now waits for {name}")
            play.say("Finish each with /battle next. To stop, use /fighter wait wanted:False.")
        else:
            play.headline(f"{name} no longer asks to be waited for")
            play.say("A phase still waits for anyone whose character is in a fighter.")
