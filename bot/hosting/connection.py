"""Why the bot could not connect to Discord, and what the host can do about it."""

import aiohttp
import discord

from bot.hosting.finding import Finding

CONNECTION_ERRORS = (
    discord.LoginFailure,
    discord.PrivilegedIntentsRequired,
    discord.ConnectionClosed,
    discord.HTTPException,
    aiohttp.ClientError,
    OSError,
)
_BAD_TOKEN = "Discord refused DISCORD_TOKEN. In the developer portal choose Bot, Reset Token, and copy it to .env."
_NO_CERTIFICATES = (
    "This Python does not trust Discord's certificate ({why}). With python.org's Python on macOS, run "
    "“Install Certificates.command” in its folder under Applications. Elsewhere, check the clock, and install "
    "ca-certificates or set SSL_CERT_FILE."
)


def explain(error: Exception) -> Finding:
    """A warning if it may pass by itself."""
    match error:
        case discord.LoginFailure() | discord.ConnectionClosed(code=4004):
            return Finding("problem", _BAD_TOKEN)
        case discord.PrivilegedIntentsRequired():
            return Finding("problem", "Discord refused the bot's intents. Check it in the developer portal.")
        case discord.ConnectionClosed(code=code):
            return Finding("problem", f"Discord closed the connection for good, with code {code}.")
        case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
            return Finding("problem", _NO_CERTIFICATES.format(why=getattr(cause, "verify_message", cause)))
        case discord.HTTPException(status=status) if status == 429 or status >= 500:
            return Finding("warning", f"Discord is not taking requests just now (HTTP {status}). Try again later.")
        case discord.HTTPException():
            words = " ".join(str(error).split())[:200]  # a proxy's refusal is a whole page
            return Finding("problem", f"A request was refused ({words}). Check the developer portal, and any proxy.")
    return Finding("warning", f"Cannot reach Discord ({str(error) or 'no answer'}). Check the network, and try again.")
