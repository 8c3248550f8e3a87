import pickle
import random
import re
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.display.canvas import WIDTH, Canvas, between
from bot.display.maps import describe, draw, tag_key
from bot.display.maps.frames import LIMIT, action, frame_for
from bot.display.maps.key import key_rows
from bot.display.maps.labels import lay_out, stacked
from bot.display.maps.picture import HEADING
from bot.display.maps.symbols import colour, counter
from bot.display.maps.wording import merged
from bot.rules.core.chart import Chart, Marker
from bot.rules.core.hexes import DIRECTIONS, Hex
from bot.rules.registry import systems
from tests.display.pixels import shows
from tests.support.rules import Rules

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


def scenario_charts():
    for system in systems().values():
        for name in system.scenarios:
            if chart := system.chart(Rules(system, scenario=name).game):
                yield pytest.param(chart, id=name)


@pytest.mark.parametrize(
    "chart",
    [
        *scenario_charts(),
        *(scatter(grid, n, spread) for grid in GRIDS for n in (6, 40) for spread in (2, 15, 99, 9999)),
    ],
)
def test_all_text_is_eleven_points_on_a_phone_and_none_overlaps(chart, written):
    draw(chart)
    assert min(size for _, size, _ in written) * 300 / WIDTH >= 11
    assert not [(a, b) for (a, _, first), (b, _, second) in combinations(written, 2) if first.meets(second)]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("velocity", [3, 15, 40, 500])
def test_an_arrow_reaches_where_its_ship_will_be(grid, velocity):
    ship = Marker(name="Kite", at=Hex(), side=0, future=Hex(velocity, 0))
    chart = chart_of(ship, grid=grid)
    frame = frame_for(chart, HEADING)
    tip = frame.point(ship, ship.future)
    assert frame.box.inset(5).nearest(tip) == tip
    assert shows(draw(chart), colour(0), tip, 6)


def test_arrows_from_one_hex_say_whose_they_are(written):
    ends = {"Kite": Hex.at(7, 5), "Hawk": Hex.at(5, 8), "Wasp 1": Hex.at(3, 4), "Wasp 2": Hex.at(8, 7)}
    draw(chart_of(*(Marker(name=name, at=Hex.at(5, 5), side=0, future=end) for name, end in ends.items())))
    texts = {text for text, _, _ in written}
    assert {f"{name} → {end}" for name, end in ends.items()} | set(map(str, ends.values())) <= texts


@pytest.mark.parametrize(
    ("grid", "way"), [("bands", Hex(1, 0)), ("bands", Hex(-1, 0)), *(("hexes", d) for d in DIRECTIONS.values())]
)
def test_the_jump_limit_runs_between_the_last_place_within_it_and_the_first_beyond(grid, way):
    planet = Marker(name="Tarn", at=Hex(), shape="planet", jump_limit=9)
    chart = chart_of(planet, Marker(name="Kite", at=way, side=0), grid=grid)
    frame, png = frame_for(chart, HEADING), draw(chart)
    within, beyond = (frame.point(planet, Hex(way.q * n, way.r * n)) for n in (9, 10))
    assert [shows(png, LIMIT, between(within, beyond, share)) for share in (0, 0.5, 1)] == [False, True, False]


def test_mayday_puts_its_jump_limits_on_the_map():
    mayday = systems()["mayday"]
    markers = mayday.chart(Rules(mayday, scenario="convoy").game).markers
    assert {marker.name: marker.jump_limit for marker in markers if marker.jump_limit} == {"Ostrava": 11}


def test_names_that_cannot_be_drawn_get_tags_that_the_text_explains(written):
    names = ["大和", "🚀 Rocket", "النصر", "דולפין", "Éclair", "Аврора", "[B]"]
    markers = (Marker(name=name, at=Hex(3 * n, -2 * n), side=0) for n, name in enumerate(names))
    chart = chart_of(*markers, sides=("帝国", "Native")).but(title="Turn 3 · 帝国")
    draw(chart)
    texts = {text for text, _, _ in written}
    assert {"Turn 3 · [A]", "[C]", "[D] Rocket", "[E]", "[F]", "Éclair", "Аврора", "[B]"} <= texts
    assert "[A] to [F]: named in the text" in texts
    assert tag_key(chart) == ["[A] is 帝国", "[C] is 大和", "[D] is 🚀 Rocket", "[E] is النصر", "[F] is דולפין"]
    assert "[C] 大和 ([A] 帝国) at 0,0." in describe(chart)
    assert tag_key(scatter("hexes", 5, 5)) == []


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
    assert {marker.name for marker in chart.markers} <= {re.split(" [·→] ", text)[0] for text in written}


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
