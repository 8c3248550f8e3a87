"""How often the awaited player changes in a game turn, with one player a side.

python -m tests.bench.handoffs

Each player plays on for as long as they are due, takes a standing answer wherever one is offered, and in
Battlestations queues a whole round. A turn is not counted if a question was put to someone for the first time, or a
queue was stopped.
"""

import asyncio
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from bot.referee import controls
from bot.referee.moves.play import PlayAction
from bot.rules.battlestations.queue import Enqueue
from bot.rules.core import SETUP
from bot.rules.core.legal import legal_actions, playable
from bot.rules.core.phases import Done
from bot.rules.core.prompts import AnswerAlways
from bot.rules.mayday.standing import StandingOrder
from bot.rules.registry import systems
from tests.support.panel import PLAYERS, Sitting, panel_of, referee_in


def next_action(sitting, player):
    battle, rng = sitting.battle, sitting.rng
    game, chooser = battle.game, panel_of(battle, player).chooser
    for prompt in game.prompts:
        if player in prompt.ask.party.among(battle.seats):
            answers = [control.move.action for control in controls.of_prompt(battle, prompt)]
            return next((each for each in answers if isinstance(each, AnswerAlways)), answers[0])
    for offer in battle.system.offers(game):
        if isinstance(offer.action, StandingOrder):
            return offer.action
    if Enqueue in battle.system.actions and game.phase != SETUP:
        unqueued = [unit for unit in game.units.values() if getattr(unit, "queue", None) == ()]
        drafts = (chooser.draft(Enqueue, crew=crew.name) for crew in filter(chooser.commands, unqueued))
        for draft in drafts:
            if orders := [
                each.action for each in islice(legal_actions(draft), 30) if each.action.repeat == "every-phase"
            ]:
                return rng.choice(orders)
        return Done(to=battle.system.phases[0].name)
    kinds = (kind for kind in playable(battle.system, game.phase) if game.phase in kind.phases)
    found = [each.action for kind in kinds for each in islice(legal_actions(chooser.draft(kind)), 5)]
    found = [action for action in found if action.belongs(game)]
    return rng.choice(found) if found and rng.random() < 0.75 else Done()


async def count(folder, system, games, on_table=False):
    """The number of turns by their hand-offs. None stands for those that are not counted."""
    turns = Counter()
    async with referee_in(folder) as referee:
        for seed in range(games):
            sitting = Sitting(referee, seed)
            scenarios = [key for key, each in system.scenarios.items() if (each.map == "table") == on_table]
            await sitting.start(system, scenarios[seed % len(scenarios)], settings={"idle_phases": "skip"}, turns=4)
            player, changes, unforeseen = PLAYERS[0], Counter(), set()
            while not (game := sitting.battle.game).verdict:
                if player not in sitting.due:
                    player = sitting.due[0]
                    changes[game.turn] += game.phase != SETUP
                action = next_action(sitting, player)
                entry = await sitting.make(player, PlayAction(action=action))
                if isinstance(action, AnswerAlways | StandingOrder) or "the queue stops" in entry.model_dump_json():
                    unforeseen |= {game.turn, sitting.battle.game.turn}
            turns.update(None if turn in unforeseen else number for turn, number in changes.items())
    return turns


if __name__ == "__main__":
    for key, each in systems().items():
        with tempfile.TemporaryDirectory() as scratch:
            for on_table in sorted({scenario.map == "table" for scenario in each.scenarios.values()}):
                turns = asyncio.run(count(Path(scratch), each, 12, on_table))
                print(key, "on the bot's table" * on_table, dict(turns), flush=True)  # noqa: T201
