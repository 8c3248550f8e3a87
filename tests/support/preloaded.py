"""What the bot and its worker import as they start, but for the cogs, which the worker must do without."""

import bot.audit.proof
import bot.fleets.formats.workbooks
import bot.fleets.jobs
import bot.hosting.cli
import bot.odds.answer
import bot.report
import bot.runtime.worker  # noqa: F401
from bot.rules.registry import systems

systems()
