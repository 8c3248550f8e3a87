"""The approach solver, against a search that knows nothing of it."""

from itertools import product

from bot.rules.acta.table.approach import approach
from bot.rules.core.table.geometry import distance, overlaps, touches
from bot.rules.core.table.paths import Leg, length, tidied
from tests.rules.acta.table.tables import approach_puzzle

RADII = 1.6


def ends_well(end, centre, is_free):
    return touches(end, centre, RADII) and not overlaps(end, centre, RADII) and is_free(end)


def brute_force(helm, centre, is_free):
    """The shortest way in on a grid of paths, which is not the solver's own."""
    runs = [round(0.7 * step, 1) for step in range(int(helm.most / 0.7) + 1)]
    angles = [round(helm.angle * step / 4) for step in range(-4, 5) if step]
    first = [(Leg(helm.run_before(0) + run, angle),) for run, angle in product(runs, angles)] if helm.turns else []
    second = [Leg(helm.run_before(1) + run, angle) for run, angle in product(runs, angles)] if helm.turns > 1 else []
    found = []
    for legs in ((), *first, *((*one, two) for one in first for two in second if one[0].run + two.run < helm.most)):
        corner, left = helm.route(legs).end, helm.most - length(legs)
        gap = distance(corner, centre)
        for tenth in range(max(int((gap - RADII) * 10) - 1, 1), int(min(left, gap + RADII + 0.1) * 10) + 1):
            path = tidied((*legs, Leg(tenth / 10))) if ends_well(corner.ahead(tenth / 10), centre, is_free) else None
            if path and helm.fault(path) is None:
                found.append(length(path))
    return min(found, default=None)


def test_it_finds_a_way_whenever_the_search_does_and_every_way_is_legal():
    solved = 0
    for seed in range(80):
        helm, centre, is_free = approach_puzzle(seed)
        path, searched = approach(helm, centre, RADII, is_free, lambda path: True), brute_force(helm, centre, is_free)
        if searched is not None:
            assert path is not None, seed
            assert length(path) <= searched + 0.5, seed
        if path is not None:
            solved += 1
            assert helm.fault(path) is None, seed
            assert not path[-1].turn, seed
            assert ends_well(helm.route(path).end, centre, is_free), seed
    assert 20 < solved < 75
