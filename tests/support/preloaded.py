"""What a worker process would import for its jobs. Like the worker, it imports no cog."""

import bot.audit.proof
import bot.fleets.formats.workbooks
import bot.fleets.jobs
import bot.odds.answer
import bot.report
import bot.runtime.worker  # noqa: F401
from bot.rules.registry import systems

systems()
