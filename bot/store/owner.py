"""Files that root makes beside a database go to the database's owner, or the service could not open them."""

import os
from pathlib import Path


def hand_over(path: Path, database: Path) -> None:
    """Give a file to whoever owns the database or, if that is root or it is missing, its folder."""
    if os.name != "posix" or os.geteuid() != 0:
        return
    found = [place.stat() for place in (database, database.parent) if place.exists()]
    user, group = next(((status.st_uid, status.st_gid) for status in found if status.st_uid), (0, 0))
    if path.lstat().st_uid != user:
        os.chown(path, user, group, follow_symlinks=False)
