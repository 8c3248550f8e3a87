"""The bot at a pace that suits tests: it pauses less, has longer to answer, and says when it is done with each command.

No test then waits for long, or fails because the machine is busy.
"""

from functools import wraps

LEEWAY = 10  # Discord's three seconds, and the bot's share of them, last this many times as long
HASTE = 5  # pauses between edits and before retries are this many times as short


def _reporting(handle, types):
    from discord.http import Route

    @wraps(handle)
    async def handle_and_report(self, interaction):
        try:
            await handle(self, interaction)
        finally:
            if interaction.type.value in types and not interaction.client.is_closed():
                await interaction.client.http.request(Route("POST", f"/handled/{interaction.id}"))

    return handle_and_report


def _pace():
    from bot.client import Starmarshal
    from bot.posting import boards, reply, retries
    from bot.runtime.worker import Worker
    from bot.slash import acting, tree

    reply.PATIENCE = acting.PATIENCE = reply.PATIENCE * LEEWAY
    reply.DEADLINE *= LEEWAY
    boards.GAPS = tuple(gap / HASTE for gap in boards.GAPS)
    retries.FIRST_PAUSES = {fault: pause / HASTE for fault, pause in retries.FIRST_PAUSES.items()}
    Worker.warm = lambda *_: None  # few tests need it, and its first job starts it
    tree.Tree._call = _reporting(tree.Tree._call, types=(2, 4))  # noqa: SLF001
    Starmarshal.on_interaction = _reporting(Starmarshal.on_interaction, types=(3, 5))


if __name__ == "__main__":  # the worker process imports this file too
    from bot.cli import main

    _pace()
    main()
