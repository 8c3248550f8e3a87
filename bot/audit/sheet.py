"""Players' dice against expectation, a few players to a page, with a chart."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from bot.audit.luck import FACES, Tally, judge, overall, tallies
from bot.display.charts import bars, tag_key
from bot.display.message import Attachment
from bot.ledger.reading import readable
from bot.rules.core import Refusal, Ruling, plural

PLAYERS_A_PAGE = 3
_HOW = (
    "A die counts for whoever's command or button rolled it, even if it was undone. High is not always good.",
    "Fair dice look unusual in up to 1 battle in 20, and more often if you look only after a bad run. "
    "Luck is no proof either way. For that, use /audit check.",
)


class Sheet(NamedTuple):
    """One page, numbered from 0, of so many."""

    ruling: Ruling
    chart: Attachment
    number: int
    pages: int


def sheet(lines: Sequence[str], number: int) -> Sheet:
    """That page or, if there are fewer, the last."""
    if not (found := tallies(entry for _, entry in readable(lines))):
        raise Refusal("Nobody has rolled a D6 in this battle yet. Ask again once they have.")
    pages = ceil(len(found) / PLAYERS_A_PAGE)
    number = min(number, pages - 1)
    shown = found[number * PLAYERS_A_PAGE :][:PLAYERS_A_PAGE]
    ruling = Ruling(headline=overall(found))
    for tally in shown:
        others = f"Not counted: {plural(tally.others, 'other die', 'other dice')}." if tally.others else ""
        average = f"{tally.rolled:,} D6, averaging {tally.mean:.2f} against an expected 3.50."
        ruling = ruling.adding(tally.player.name, average, judge(tally, len(found)), others)
    ruling = ruling.adding("On the chart", *tag_key("", [tally.player.name for tally in shown]))
    return Sheet(ruling.adding("How to read this", *_HOW), _chart(shown), number, pages)


def _chart(shown: Sequence[Tally]) -> Attachment:
    """Bars are shares of each player's own dice, so that one mark serves them all."""
    rows = [(tally, face, count) for tally in shown for face, count in zip(FACES, tally.counts, strict=True)]
    picture = bars(
        "How often each face came up",
        [f"{tally.player.name}: {face}s" for tally, face, _ in rows],
        [count / tally.rolled for tally, _, count in rows],
        [1 / len(FACES)] * len(rows),
        figures=[f"{count:,} of {tally.rolled:,}" for tally, _, count in rows],
    )
    counts = "; ".join(f"{tally.player.name} {', '.join(map(str, tally.counts))}" for tally in shown)
    return Attachment("dice.png", picture, f"Bar chart of how often each face from 1 to 6 came up: {counts}.")
