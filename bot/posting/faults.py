"""What each of Discord's errors means for us."""

from enum import Enum, auto

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

ALREADY_ACKNOWLEDGED, UNKNOWN_MESSAGE, NO_ACCESS = 40060, 10008, 50001
MISSING_PERMISSIONS, THREAD_ARCHIVED, TOO_MANY_EDITS = 50013, 50083, 30046


class Fault(Enum):
    """Why a send failed, as far as it decides what to do next."""

    GONE = auto()  # the channel or server no longer exists: drop what was for it
    BARRED = auto()  # no access, no permission, a locked thread, closed DMs: someone must change that first
    REJECTED = auto()  # this very message will never be taken: too large, invalid, blocked by AutoMod
    PASSING = auto()  # a rate limit, a server error, the network: back off and try again


_BY_CODE = {
    **dict.fromkeys((10003, 10004), Fault.GONE),
    **dict.fromkeys((NO_ACCESS, MISSING_PERMISSIONS, 50007, THREAD_ARCHIVED, 160005), Fault.BARRED),
    **dict.fromkeys((50035, 50006, 40005, 200000), Fault.REJECTED),
    **dict.fromkeys((TOO_MANY_EDITS, 20028), Fault.PASSING),
}
_BY_STATUS = {400: Fault.REJECTED, 403: Fault.BARRED, 413: Fault.REJECTED}


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def fault_of(error: BaseException) -> Fault:
    if not isinstance(error, discord.HTTPException):
        return Fault.PASSING
    return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Fault.PASSING)
