import pickle
import random
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.display.canvas import Canvas
from bot.display.maps import describe, draw
from bot.display.maps.frames import action, frame_for
from bot.display.maps.key import key_rows
from bot.display.maps.labels import lay_out, stacked
from bot.display.maps.symbols import counter
from bot.display.maps.wording import merged
from bot.rules.core.chart import Chart, Marker
from bot.rules.core.hexes import DIRECTIONS, Hex

GRIDS = ["hexes", "bands"]
SHAPES = ["ship", "ship", "ship", "craft", "missile", "mine", "person", "planet", "asteroid", "wreck"]


def chart_of(*markers, grid="hexes", sides=("Intruder", "Native")):
    return Chart(grid=grid, title="Turn 3", sides=sides, markers=markers)


def scatter(grid, units, spread, name="Ship"):
    rng = random.Random(units + spread)

    def spot(reach):
        return Hex(rng.randint(-reach, reach), rng.randint(-reach, reach) if grid == "hexes" else 0)

    def marker(number):
        at, shape = spot(spread), rng.choice(SHAPES)
        side = None if shape in ("planet", "asteroid") else rng.randrange(8)
        moves = {"past": at.plus(spot(2)), "future": at.plus(spot(2))}
        return Marker(
            name=f"{name} {number}x", at=at, side=side, shape=shape, note=rng.choice(["", "evading"]), **moves
        )

    return chart_of(*map(marker, range(units)), grid=grid, sides=tuple(f"Side {letter}" for letter in "ABCDEFGH"))


def laid_out(chart):
    frame = frame_for(chart, 0)
    lay_out(chart, frame, stacks := stacked(chart, frame), ())
    return frame, stacks


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("units", "spread"), [(0, 0), (1, 0), (12, 4), (40, 9), (200, 0), (200, 12), (30, 9999)])
def test_any_map_is_a_small_picture_with_clear_labels(grid, units, spread):
    chart = scatter(grid, units, spread, name="Überlanger Name für ein Raumschiff")
    png = draw(pickle.loads(pickle.dumps(chart)))
    image = Image.open(BytesIO(png))
    assert (image.format, image.width) == ("PNG", 720)
    assert image.height < 1700
    assert len(png) < 250_000
    assert len(describe(chart)) <= 1024
    frame, stacks = laid_out(chart)
    labels = [stack.label for stack in stacks if stack.label]
    assert sum(len(stack.markers) for stack in stacks) == units
    assert not any(a.meets(b) for a, b in combinations(labels, 2))
    assert not any(label.meets(stack.box) for label in labels for stack in stacks)
    assert all(frame.box.inset(-0.01).nearest(corner) == corner for box in labels for corner in (box[:2], box[2:]))


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("spread", [0, 3, 500])
def test_forty_units_are_all_named_on_the_map_or_in_its_key(grid, spread):
    chart = scatter(grid, 40, spread)
    _, stacks = laid_out(chart)
    written = [text for stack in stacks for _, text in stack.lines]
    written += [item.text for row in key_rows(chart, stacks) for item in row]
    assert {marker.name for marker in chart.markers} <= {text.split(" · ")[0] for text in written}


def test_even_columns_sit_half_a_hex_lower():
    marker = Marker(name="A", at=Hex.at(5, 3))
    frame = frame_for(chart_of(marker), 0)
    (x, y), north_east, south_east, south = (
        frame.point(marker, marker.at.plus(step)) for step in (Hex(), *map(DIRECTIONS.get, ("NE", "SE", "S")))
    )
    assert north_east[0] == south_east[0] > x == south[0]
    assert y - north_east[1] == pytest.approx(south_east[1] - y) == pytest.approx((south[1] - y) / 2)


def test_a_stray_is_pinned_to_the_edge_and_does_not_shrink_the_fight():
    fight = [Marker(name="A", at=Hex.at(-900, -40), side=0), Marker(name="B", at=Hex.at(-897, -41), side=1)]
    chart = chart_of(Marker(name="Stray", at=Hex.at(4000, 7), side=0), *fight)
    assert action(chart.markers) == fight
    assert [text for _, text in laid_out(chart)[1][0].lines] == ["Stray", "4000,7 off map"]


def test_sides_far_apart_are_both_framed():
    chart = chart_of(Marker(name="A", at=Hex.at(-9000, 0), side=0), Marker(name="B", at=Hex.at(9000, 50), side=1))
    assert [stack.off_map for stack in laid_out(chart)[1]] == [False, False]


def test_sides_and_kinds_differ_without_colour():
    def silhouette(side, shape):
        counter(canvas := Canvas(40), (20, 20), side, shape)
        return Image.open(BytesIO(canvas.png())).convert("L").point(lambda grey: 255 * (grey > 90)).tobytes()

    kinds = [*((side, "ship") for side in range(8)), *((0, shape) for shape in SHAPES[3:])]
    for first, second in combinations([silhouette(*kind) for kind in kinds], 2):
        assert sum(a != b for a, b in zip(first, second, strict=True)) > 30


def test_only_unbroken_runs_of_names_are_merged():
    markers = [Marker(name=name, at=Hex()) for name in ("Sword 1", "Sword 2", "Sword 3", "Sword 5", "Kite", "Kite M1")]
    assert [marker.name for marker in merged(markers)] == ["Sword 1–3", "Sword 5", "Kite", "Kite M1"]


def test_alt_text_tells_ships_first():
    rock = Marker(name="Rock", at=Hex(9, 0), shape="asteroid")
    ship = Marker(name="Éclair", at=Hex(0, 0), side=1, past=Hex(-2, 0), future=Hex(2, 0), note="evading")
    assert describe(chart_of(rock, ship, grid="bands")) == (
        "Turn 3. Map of range bands. Éclair (Native, evading) at band 0, from band -2, heading for band 2. "
        "Rock (asteroid) at band 9."
    )


def test_alt_text_counts_what_it_leaves_out():
    text = describe(scatter("hexes", 200, 5))
    assert text.endswith(f"And {200 - text.count(' at ')} more.")


def test_a_planet_left_far_behind_does_not_shrink_the_fight():
    fight = [Marker(name="A", at=Hex(0, 0), side=0), Marker(name="B", at=Hex(4, 0), side=1)]
    near, far = (Marker(name="World", at=Hex(q, 0), shape="planet") for q in (14, 15))
    assert action([*fight, near, far]) == [*fight, near]
