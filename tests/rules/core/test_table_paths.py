"""Paths as people type them, and the geometry against shapely."""

from math import cos, radians, sin

import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.rules.core import Refusal
from bot.rules.core.table.geometry import Arcs, Point, Pose, line_crosses, run_to_contact, touches
from bot.rules.core.table.helm import Helm
from bot.rules.core.table.paths import Leg, tidied
from bot.rules.core.table.reading import as_point, read_path, spoken, write_path

seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)
lengths = st.integers(0, 400).map(lambda tenths: tenths / 10)
points = st.builds(Point, lengths, lengths)
poses = st.builds(Pose, lengths, lengths, st.integers(0, 359))
paths = st.lists(st.builds(Leg, lengths, st.integers(-180, 180)), max_size=4).map(lambda legs: tidied(tuple(legs)))
CRUISER = Helm("A", Pose(50, 20), "cm", least=10, most=20, turns=1, angle=45, run=10)


@pytest.mark.parametrize(
    ("typed", "unit", "short"),
    [
        ("10 R45 10", "cm", "10 R45 10"),
        ("10cm, port 45, 10", "cm", "10 L45 10"),
        ('4" left 90 2.5', "in", "4 L90 2.5"),
        ("10r45 10", "cm", "10 R45 10"),
        ("10 cm then 45° to starboard, 7,5cm.", "cm", "10 R45 7.5"),
        ("１０\u00a0Stbd 45º", "cm", "10 R45"),
        ("5cm 5cm L 30", "cm", "10 L30"),
        ("10 45R 10", "cm", "10 R45 10"),
        ("10, 45port, 10", "cm", "10 L45 10"),
        ("10 turn right 45 10", "cm", "10 R45 10"),
    ],
)
def test_a_path_is_read_as_typed(typed, unit, short):
    assert write_path(read_path(typed, unit)) == short


@pytest.mark.parametrize(
    "typed", ["10 45 right 10", "10, 45°, 10", "10 45 10", "10,45,10", "10 45r10", "10cm 45 L", "turn 45", "10 turn 45"]
)
def test_a_number_that_may_be_an_angle_is_never_taken_for_a_run(typed):
    with pytest.raises(Refusal, match="whether “45” is a run or a turn"):
        read_path(typed, "cm")


def test_turns_to_one_side_on_one_spot_are_one_turn():
    assert write_path(CRUISER.read("10 R20 R20 5")) == "10 R40 5"
    with pytest.raises(Refusal, match="nearest legal path is: 10 R45 5"):
        CRUISER.read("10 R30 R30 5")


@pytest.mark.parametrize("typed", ["50,20", "50, 20", "(50 20)", "x=50 y=20", "50cm;20cm"])
def test_a_point_is_read_as_typed(typed):
    assert as_point(typed) == (50, 20)


@seeded
@given(paths)
def test_a_path_reads_back_from_either_way_of_writing_it(path):
    assert read_path(write_path(path), "cm") == path
    assert read_path(spoken(path, "cm"), "cm") == path


_SCRAPS = st.sampled_from(
    ["10", "R", "l", "45", " ", ",", ".", "-", "cm", "°", "port", "nan", "inf", "1e9", '"', "٣", "²"]
)


@seeded
@given(st.one_of(st.text(), st.lists(_SCRAPS, max_size=12).map("".join)))
def test_any_text_is_a_legal_path_or_is_refused_with_one(typed):
    try:
        path = CRUISER.read(typed)
    except Refusal as refusal:
        path = read_path(refusal.message.rpartition("legal path is: ")[2], "cm")
    assert CRUISER.fault(path) is None


def _disc(centre, radius):
    return shapely.Point(centre[:2]).buffer(radius, quad_segs=256)


@seeded
@given(points, points, st.sampled_from([1.25, 1.6, 3]), st.sampled_from([1.6, 3, 15]))
def test_contact_agrees_with_shapely(one, other, ours, theirs):
    gap = _disc(one, ours).distance(_disc(other, theirs))
    assume(abs(gap - 0.05) > 0.001)
    assert touches(one, other, ours + theirs) == (gap <= 0.05)


@seeded
@given(poses, points, st.sampled_from([3.2, 6, 15]), st.sampled_from([0, 1.25]))
def test_the_run_to_contact_agrees_with_shapely(pose, centre, radii, half_width):
    def body(run):
        at = pose.ahead(run).at
        return shapely.MultiPoint([at.moved(pose.heading + way, half_width) for way in (90, -90)]).convex_hull

    def gap(shape):
        return shape.distance(shapely.Point(centre)) - radii

    if (run := run_to_contact(pose, centre, radii, half_width)) is None:
        assert gap(shapely.union(body(0), body(100)).convex_hull) > 0.049
    else:
        assert gap(body(run)) <= 0.051
        assert run == 0 or gap(shapely.union(body(0), body(run)).convex_hull) > -0.001


@seeded
@given(points, points, points)
def test_a_line_over_a_disc_agrees_with_shapely(start, end, centre):
    gap = shapely.MultiPoint([start, end]).convex_hull.distance(shapely.Point(centre))
    assume(abs(gap - 3) > 0.001)
    assert line_crosses(start, end, centre, 3) == (gap < 3)


@seeded
@given(poses, points)
def test_arcs_agree_with_shapely(pose, place):
    """Bearings are rounded to a degree, so an arc is half a degree wider on each side."""
    arcs = {centre: (centre, 90) for centre in (0, 90, 180, 270)}

    def wedge(centre, half):
        rim = (radians(pose.heading + centre + side * half) for side in (-1, 0, 1))
        return shapely.Polygon([pose[:2], *((pose.x + 200 * sin(way), pose.y + 200 * cos(way)) for way in rim)])

    surely, perhaps = (
        {arc for arc in arcs if wedge(arc, half).covers(shapely.Point(place))} for half in (45.49, 45.51)
    )
    assert surely <= set(Arcs(arcs).holding(pose, place)) <= perhaps
