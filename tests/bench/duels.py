"""One pairing of players, to read or to tune by. With one game, its rulings and the computer's reasons are printed.

python -m tests.bench.duels SYSTEM LEVEL LEVEL [--games N] [--seed N] [--scenario ID] [--set NAME=VALUE]
"""

import argparse
from collections import Counter

from tests.support.arena import SCENARIOS, series


def report(asked):
    seeds, settings = range(asked.seed, asked.seed + asked.games), dict(each.split("=") for each in asked.set)
    battles = series(asked.system, asked.levels, seeds, asked.scenario, settings=settings)
    for entry in battles[0].entries if asked.games == 1 else ():
        yield f"{entry.seq} {entry.when}: {entry.ruling.headline} [{battles[0].reasons.get(entry.seq, '')}]"
    yield ", ".join(f"{who}: {count}" for who, count in sorted(Counter(map(_victor, battles)).items()))
    yield f"Slowest turn: {max(max(each.thinking.values(), default=0) for each in battles):.2f} s of CPU"


def _victor(fought):
    side = fought.winner
    return "drawn" if side is None else f"{fought.levels[side]} as {fought.battle.sides[side]}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("system", choices=SCENARIOS)
    parser.add_argument("levels", nargs=2, choices=("captain", "cadet", "random"), help="an odd seed swaps their sides")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenario")
    parser.add_argument("--set", action="append", default=[])
    for line in report(parser.parse_args()):
        print(line)  # noqa: T201


if __name__ == "__main__":
    main()
