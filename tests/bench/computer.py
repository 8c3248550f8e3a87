"""How well the computer plays, as the rows of the table in docs/computer.md. Exits 1 if a target is missed.

python -m tests.bench.computer [SYSTEM ...] [--games N] [--seed N]

A refusal, a stuck battle or a log that does not verify ends the run with an error.
"""

import argparse
import sys
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from tests.support.arena import SCENARIOS, series

AGAINST_RANDOM, AGAINST_CADET, MOST_CPU = 0.9, 0.65, 2


class Strength(NamedTuple):
    """Whether the captain won each game against random taps, and each decided game against the cadet."""

    against_random: list[bool]
    against_cadet: list[bool]
    slowest_turn: float

    @property
    def is_enough(self):
        wins = fmean(self.against_random) >= AGAINST_RANDOM and fmean(self.against_cadet) >= AGAINST_CADET
        return wins and self.slowest_turn <= MOST_CPU


def strength(key, seeds):
    random, cadet = (series(key, ("captain", level), seeds) for level in ("random", "cadet"))
    return Strength(
        [fought.won("captain") for fought in random],
        [fought.won("captain") for fought in cadet if fought.winner is not None],
        max(seconds for fought in (*random, *cadet) for seconds in fought.thinking.values()),
    )


def share(wins):
    """With one standard error. Two wins and two losses are added for that, so that a clean sweep has an error too."""
    tempered = (sum(wins) + 2) / (len(wins) + 4)
    return f"{fmean(wins):.1%} ± {100 * sqrt(tempered * (1 - tempered) / (len(wins) + 4)):.1f} of {len(wins)}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", help=", ".join(SCENARIOS))
    parser.add_argument("--games", type=int, default=200, help="for each system and opponent")
    parser.add_argument("--seed", type=int, default=1000, help="the first; the tactics were tuned on lower ones")
    asked, missed = parser.parse_args(), False
    if unknown := set(asked.systems) - set(SCENARIOS):
        parser.error(f"no such system: {', '.join(sorted(unknown))}")
    for key in asked.systems or SCENARIOS:
        found = strength(key, range(asked.seed, asked.seed + asked.games))
        cells = f"`{SCENARIOS[key]}`", share(found.against_random), share(found.against_cadet)
        mark = "" if found.is_enough else " MISSED"
        print(f"| {' | '.join(cells)} | {found.slowest_turn:.2f} s |{mark}", flush=True)  # noqa: T201
        missed |= not found.is_enough
    sys.exit(missed)


if __name__ == "__main__":
    main()
