from functools import reduce
from itertools import pairwise

import pytest

from bot.rules.core import Hex, Refusal
from bot.rules.core.hexes import DIRECTIONS, as_path, parse_path


@pytest.mark.parametrize(
    ("start", "direction", "end"),
    [("0503", "NE", "6,2"), ("5,3", "SE", "6,3"), ("6, 3", "SE", "7,4"), ("6,3", "NW", "5,3"), ("0,0", "SW", "-1,1")],
)
def test_even_columns_sit_lower(start, direction, end):
    assert str(Hex.parse(start).plus(DIRECTIONS[direction])) == end


def test_every_vector_has_a_shortest_path_and_an_unbroken_line():
    for vector in Hex().within(7):
        if vector.length:
            steps, line = parse_path(as_path(vector)), Hex().line_to(vector)
            assert (reduce(Hex.plus, steps), len(steps), line[-1]) == (vector, vector.length, vector)
            assert all(a.distance(b) == 1 for a, b in pairwise([Hex(), *line]))


@pytest.mark.parametrize("text", ["", "E", "2", "N 2", "100N", "NE" * 500])
def test_bad_paths_are_refused(text):
    with pytest.raises(Refusal, match="at most 99 hexes" if len(text) > 3 else "is not a path"):
        parse_path(text)


@pytest.mark.parametrize("text", ["", "5", "503", "5,3,1", "a,b", "99999,1"])
def test_bad_hexes_are_refused(text):
    with pytest.raises(Refusal, match="is not a hex"):
        Hex.parse(text)
