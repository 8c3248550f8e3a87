"""Odds as a ruling and a chart. `answer` is the job that the worker process runs."""

import time
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import ceil, floor
from random import Random
from typing import NamedTuple

from bot.display.charts import bars, tag_key
from bot.odds.explore import Effort
from bot.odds.reckoning import Odds, reckon
from bot.rules.core import Ruling, UnitClass, percent
from bot.rules.core.odds import Query
from bot.rules.registry import systems

MOST_SECONDS, LEAST_SECONDS = 1.0, 0.1  # with the chart still to draw, that leaves a margin under 2 s
_MOST_CHECKS, _MOST_BARS = 12, 12
_LOADED = time.perf_counter()  # a worker that had to start up was not busy with a queue
Chances = Mapping[str, Fraction | float]


class Request(NamedTuple):
    """A query about a game, which is in JSON. Time in the queue counts: `asked` is from `time.perf_counter`."""

    system: str
    game: str
    query: Query
    classes: Mapping[str, UnitClass]
    asked: float


class Answer(NamedTuple):
    """The odds in words, and a chart with its alt text."""

    ruling: Ruling
    chart: bytes
    alt_text: str


def answer(request: Request) -> Answer:
    system = systems()[request.system]
    game = system.game_model.model_validate_json(request.game)
    start = time.perf_counter()
    seconds = max(MOST_SECONDS - (start - max(request.asked, _LOADED)), LEAST_SECONDS)
    effort = Effort(time_spent=lambda: (time.perf_counter() - start) / seconds)
    return presented(reckon(system, game, request.query, effort, Random(), request.classes))


def presented(odds: Odds) -> Answer:
    ruling = (
        Ruling(headline=f"Odds: {odds.study.title}", settings=odds.house_rules)
        .adding("Checks, exactly", *list(_checks(odds))[:_MOST_CHECKS])
        .adding("Outcomes", *_outcome_lines(odds))
        .adding(f"Damage{_condition(odds)}", *_measure_lines(odds))
        .adding("Assuming", *odds.study.assumptions, _defaults(odds))
        .adding("Accuracy", _accuracy(odds))
    )
    title, chances = _charted(odds)
    figures = list(map(_percent, chances.values()))
    chart = bars(title, list(chances), list(map(float, chances.values())), figures=figures)
    told = "; ".join(f"{label}: {figure}" for label, figure in zip(chances, figures, strict=True))
    ruling = ruling.adding("On the chart", *tag_key(title, list(chances)))
    return Answer(ruling, chart, f"Bar chart. {title}. {told}."[:1024])


def _checks(odds: Odds) -> Iterator[str]:
    for label, chance in odds.study.checks.items():
        yield f"{label}: {percent(chance)}"
    for label, need, chance in odds.seen.chances(odds.study.lists):
        yield f"{label}, {need}: {percent(chance)}"


def _defaults(odds: Odds) -> str:
    return "Default settings, but for those below." if odds.house_rules else ""


def _outcomes(odds: Odds) -> Chances:
    if odds.study.outcomes:
        return {outcome: chance for outcome in odds.study.outcomes if (chance := odds.chance(outcome))}
    met = sorted(sorted({reading.outcome for reading in odds.spread.readings}), key=odds.chance, reverse=True)
    rest = {"Anything else": odds.chance(*met[_MOST_BARS:])} if met[_MOST_BARS:] else {}
    return {outcome: odds.chance(outcome) for outcome in met[:_MOST_BARS]} | rest


def _condition(odds: Odds) -> str:
    return f", {odds.study.given.words}" if odds.study.given else ""


def _outcome_lines(odds: Odds) -> Iterator[str]:
    given, whole = odds.study.given, odds.spread.chance(odds.counts)
    for outcome, chance in _outcomes(odds).items():
        also = f" ({_percent(chance / whole)} {given.words})" if given and outcome not in given.unless else ""
        yield f"{outcome}: {_percent(chance)}{also}"


def _measure_lines(odds: Odds) -> Iterator[str]:
    for measure, label in enumerate(odds.study.measures):
        if any(amounts := odds.amounts(measure)):
            yield f"{label}: {_summary(amounts)}"


def _summary(amounts: Mapping[int, Fraction | float]) -> str:
    mean = sum(amount * float(chance) for amount, chance in amounts.items())
    if mean < 0.05:
        return f"nearly always 0, but it can reach {max(amounts)}"
    low, high = _quantile(amounts, 0.1), _quantile(amounts, 0.9)
    return f"{mean:.1f} on average, usually {low}{f' to {high}' if high > low else ''}"


def _quantile(amounts: Mapping[int, Fraction | float], share: float) -> int:
    running = accumulate(map(float, amounts.values()))
    return next(amount for amount, so_far in zip(amounts, running, strict=True) if so_far >= share)


def _accuracy(odds: Odds) -> str:
    if not (runs := odds.spread.sampled.total()):
        return "Exact: every way that the dice can fall was played through the rules."
    given = f" (±{_points(odds.spread.error(odds.counts))} {odds.study.given.words})" if odds.study.given else ""
    exact = floor(100 * (1 - odds.spread.rest))
    source = f"{exact}% of the chance is weighed exactly, and the rest by" if exact else "Outcomes come from"
    return (
        f"{source} {runs:,} simulated plays of the rules. "
        f"Each outcome is right to ±{_points(odds.spread.error())} percentage points{given}, 19 times in 20. "
        "One that is not listed never came up."
    )


def _percent(chance: Fraction | float) -> str:
    """A sample cannot show that something is certain."""
    return "about 100%" if isinstance(chance, float) and chance > 0.999 else percent(chance)


def _points(error: float) -> str:
    """Rounded up, so as never to claim too much."""
    return f"{ceil(error * 1000) / 10:g}"


def _charted(odds: Odds) -> tuple[str, Chances]:
    """The spread of the first measure, if it has one worth drawing; or else the outcomes."""
    amounts = odds.amounts(0) if odds.study.measures else {}
    if not amounts or len(bins := _binned(amounts)) < 3:
        return odds.study.title, _outcomes(odds)
    return f"{odds.study.measures[0]}{_condition(odds)}", bins


def _binned(amounts: Mapping[int, Fraction | float]) -> Chances:
    """Equal ranges, of which the last takes in any long tail."""
    least, most, usual = min(amounts), max(amounts), _quantile(amounts, 0.995)
    width = ceil((usual - least + 1) / _MOST_BARS)
    bins = {}
    for low in range(least, usual + 1, width):
        high = most if low + width > usual else low + width - 1
        label = f"{low}–{high}" if high > low else str(low)
        bins[label] = sum((chance for amount, chance in amounts.items() if low <= amount <= high), Fraction())
    return bins
