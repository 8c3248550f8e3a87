"""Lists too long for one message. Each page is made afresh when it is turned to."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from bot.display.message import Message, chunks, embed_of
from bot.display.style import TONES, escape
from bot.ledger.entry import Button
from bot.slash.answering import announce, tell
from bot.slash.context import Interaction, reply_to
from bot.slash.routes import on_button

PAGE_CHARACTERS = 2500


class Page(NamedTuple):
    """One page, numbered from 0, of so many."""

    message: Message
    number: int
    pages: int

    @classmethod
    def of(cls, title: str, lines: Iterable[str], number: int, empty: str = "Nothing yet.") -> Self:
        """One page of some lines of Markdown, under a plain title."""
        texts = list(chunks(lines, PAGE_CHARACTERS)) or [empty]
        number = min(number, len(texts) - 1)
        embed = embed_of(escape(title), TONES["plain"])
        embed.description = texts[number]
        return cls(Message(embed), number, len(texts))


Source = Callable[[Interaction, str, int], Awaitable[Page]]


@dataclass(frozen=True, slots=True)
class Pager:
    """Shows a list, with buttons to turn its pages. A reader who turns a public one gets their own copy."""

    route: str
    source: Source

    async def show(self, interaction: Interaction, argument: str = "", page: int = 0, *, public: bool = False) -> None:
        await (announce if public else tell)(interaction, await self._message(interaction, argument, page))

    async def turn(self, interaction: Interaction, pressed: str) -> None:
        page, _, argument = pressed.partition(":")
        message = await self._message(interaction, argument, int(page))
        if interaction.message and interaction.message.flags.ephemeral:
            await reply_to(interaction).replace(message)
        else:
            await tell(interaction, message)

    async def _message(self, interaction: Interaction, argument: str, wanted: int) -> Message:
        message, number, pages = await self.source(interaction, argument, wanted)
        if pages > 1:
            turns = [(number - 1, "Previous"), (number + 1, "Next")]
            buttons = [
                Button(id=f"{self.route}:{to}:{argument}", label=label) for to, label in turns if 0 <= to < pages
            ]
            message.buttons = [*buttons, *message.buttons]
            footer = [f"Page {number + 1} of {pages}", message.embed.footer.text]
            message.embed.set_footer(text=" · ".join(filter(None, footer)))
        return message


def paged(route: str) -> Callable[[Source], Pager]:
    """Make a pager of `source(interaction, argument, page)`, which must itself check who may see it."""

    def register(source: Source) -> Pager:
        pager = Pager(route, source)
        on_button(route)(pager.turn)
        return pager

    return register
