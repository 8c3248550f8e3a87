"""What the bot and its worker import as they start, but for the cogs, which the worker must do without."""

import time

import bot.audit.proof
import bot.fleets.formats.workbooks
import bot.fleets.jobs
import bot.hosting.cli
import bot.odds.answer
import bot.report
from bot.computer.search import tactics_of
from bot.odds.explore import Effort
from bot.rules.registry import systems


def effort_by_the_processor(**_):
    """By the wall clock, odds that are exact on an idle machine would be sampled on a busy one."""
    start = time.process_time()
    return Effort(time_spent=lambda: (time.process_time() - start) / bot.odds.answer.MOST_SECONDS)


bot.odds.answer.Effort = effort_by_the_processor
for system in systems().values():
    tactics_of(system, "captain")
