"""Automatic backups."""

import asyncio
import logging
import time

from bot.settings import Settings
from bot.store import backups
from bot.store.errors import StoreError

log = logging.getLogger(__name__)
AFTER_A_FAILURE = 60 * 60


async def keep_backing_up(settings: Settings) -> None:
    """Timed from the newest backup on disk, so that restarts neither skip one nor rotate the good ones away."""
    database, folder, interval = settings.database_path, settings.backups, settings.backup_hours * 60 * 60
    while interval:
        try:
            newest = max((path.stat().st_mtime for path in backups.automatic(database, folder)), default=0)
            await asyncio.sleep(min(max(newest + interval - time.time(), 0), interval))
            log.info(
                "Backed up to %s", await asyncio.to_thread(backups.rotate, database, folder, settings.backups_kept)
            )
        except (StoreError, OSError) as error:
            log.error("The automatic backup failed: %s", error)
            await asyncio.sleep(min(interval, AFTER_A_FAILURE))
