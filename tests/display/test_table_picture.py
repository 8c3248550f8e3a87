"""The picture of a table, and its alt text."""

import random
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.display.canvas import INK, WIDTH, Box, Canvas, between, faded
from bot.display.maps import describe, draw, tag_key
from bot.display.maps.symbols import colour
from bot.display.maps.table.ground import BLAST, REACH, TERRAIN
from bot.display.maps.table.picture import Layout
from bot.display.maps.table.pieces import symbol
from bot.display.maps.table.view import ahead
from bot.rules.core.table_chart import Piece, Preview
from tests.display.pixels import shows
from tests.display.tables import SCENES, crowd, ship, table


def renamed(chart, stem):
    return table(*(piece.but(name=f"{stem} {number}") for number, piece in enumerate(chart.pieces)))


def hazard(seed):
    """Any table at all: piled up or spread out, perhaps close up, perhaps with a move off the edge."""
    rng = random.Random(seed)
    chart = crowd(rng.choice([1, 2, 5, 12, 30]), rng.choice([0, 20]), rng.choice([0, 2, 20, 89]), seed)
    move = Preview(path=(ahead(chart.pieces[0].at, rng.randrange(360), rng.choice([0, 20, 200])),), heading=seed)
    return chart.but(focus=rng.choice(["", "Agrippa"]), preview=rng.choice([None, move]))


CHARTS = SCENES | {f"hazard {seed}": hazard(seed) for seed in range(24)}
CHARTS["long names"] = renamed(crowd(12, 0, 30), "W" * 29)


def said(written):
    return [text for text, _, _ in written]


def drawn_symbol(**fields):
    canvas = Canvas(60)
    symbol(canvas, (30, 30), Piece(**{"name": "A", "side": 0, "at": (0, 0)} | fields), 21)
    return canvas.png()


def silhouette(png):
    return Image.open(BytesIO(png)).convert("L").point(lambda light: light > 60).tobytes()


@pytest.mark.parametrize("name", CHARTS)
def test_any_table_is_a_small_picture_whose_words_can_be_read(name, written):
    png = draw(CHARTS[name])
    width, height = Image.open(BytesIO(png)).size
    assert len(png) < 150_000
    assert height < 1.8 * width
    assert all(size * 300 / width >= 11 for _, size, _ in written)
    assert all(Box(0, 0, width, height).holds(corner) for _, _, box in written for corner in (box[:2], box[2:]))
    assert not [(one[0], other[0]) for one, other in combinations(written, 2) if one[2].meets(other[2])]
    assert len(describe(CHARTS[name])) <= 1024


@pytest.mark.parametrize("name", CHARTS)
def test_no_label_hides_a_piece_and_every_piece_is_accounted_for(name, written):
    layout = Layout(chart := CHARTS[name])
    assert not any(label.box.meets(token.box) for label in layout.labeller.labels for token in layout.tokens)
    draw(chart)
    counted = sum(int(text.split()[0]) for text in said(written) if "unnamed" in text or "out of view" in text)
    assert counted + sum(label.ink != INK for label in layout.labeller.labels) == len(chart.pieces)


@pytest.mark.parametrize("seed", range(8))
def test_twelve_ships_in_a_melee_are_all_named(seed, written):
    draw(chart := crowd(12, 10, 40, seed))
    assert all(any(piece.name in text for text in said(written)) for piece in chart.pieces)


@pytest.mark.parametrize("gap", [4, 6, 8, 12])
def test_twelve_ships_deployed_in_lines_are_all_named(gap, written):
    fleet = [ship(f"Sword {n}", n % 2, (60 + n // 2 * gap, 15 + n % 2 * 90), n % 2 * 180) for n in range(12)]
    draw(table(*fleet, zones=SCENES["deployment"].zones))
    assert all(any(text.endswith(piece.name) for text in said(written)) for piece in fleet)


def test_north_is_up_and_the_action_fills_the_view():
    view = Layout(SCENES["closing"]).view
    (west, south), (east, north) = view.points([(66, 40), (108, 84)])
    assert east - west > WIDTH / 3
    assert south - north == pytest.approx((east - west) * 44 / 42)


def test_a_salvo_that_has_missed_does_not_shrink_the_fight(written):
    chart = SCENES["closing"]
    stray = Piece(name="Salvo", side=0, at=(15, 10), kind="torpedoes", course=((-10, 0),))
    wider = chart.but(pieces=(*chart.pieces, stray))
    assert Layout(wider).view.scale == Layout(chart).view.scale
    draw(wider)
    assert "1 out of view" in said(written)


def test_the_scale_is_true(written):
    png, view = draw(SCENES["closing"]), Layout(SCENES["closing"]).view
    _, y = next(box for text, _, box in written if text == "20 cm").centre
    assert shows(png, INK, (16 + 20 * view.scale, y - 4), 2)
    assert not shows(png, INK, (16 + 18 * view.scale, y - 4), 2)


@pytest.mark.parametrize("side", range(8))
@pytest.mark.parametrize("heading", [0, 90, 225])
def test_a_ship_points_where_it_heads(side, heading):
    png = drawn_symbol(side=side, heading=heading)
    bow, stern = (ahead((30, 30), 180 - heading, length) for length in (21, -27))
    assert shows(png, colour(side), bow, 2)
    assert not shows(png, colour(side), stern, 2)


def test_sides_kinds_and_conditions_differ_without_colour():
    looks = [{"side": side} for side in range(8)] + [{"kind": kind} for kind in ("station", "craft", "torpedoes")]
    looks += [{"condition": "crippled"}, {"condition": "hulk"}]
    assert len({silhouette(drawn_symbol(**look)) for look in looks}) == len(looks)


def test_an_arrow_points_at_each_ship_that_can_be_shot_and_at_no_other():
    chart = SCENES["closing"]
    png, tokens = draw(chart), Layout(chart).tokens
    for firer in tokens:
        for target in (token for token in tokens if token.piece.side != firer.piece.side):
            length = abs(complex(*firer.at) - complex(*target.at))
            head = between(target.at, firer.at, (target.radius + 16) / length)
            assert shows(png, colour(firer.piece.side), head, 1) == (target.piece.name in firer.piece.targets)


def test_the_arrow_between_ships_that_touch_goes_round_them():
    [shot] = Layout(chart := table(ship("A", 0, (90, 60), 180), ship("B", 1, (90, 63.2), 180))).shots
    assert shot.firer.piece.name == "B"
    assert shows(draw(chart), colour(1), between(*shot.route[-2:], 0.5), 2)
    assert not shot.target.box.holds(shot.route[1])


def test_a_tangle_of_arrows_is_thinned_and_the_key_says_so(written):
    draw(SCENES["armada"])
    assert "nearest target" in said(written)
    assert "can shoot" not in said(written)


def test_the_ground_and_a_salvos_course_are_where_they_belong():
    chart = SCENES["melee"]
    png, view = draw(chart), Layout(chart).view
    assert shows(png, BLAST, view.point((95, 60)))
    assert shows(png, faded(TERRAIN["asteroids"], 0.65), view.point((57, 75)))
    assert shows(png, faded(colour(0), 0.33), view.point((74, 47)))


def test_a_close_up_gives_ranges_and_where_the_ship_can_go(written):
    chart = SCENES["close-up"]
    png, layout = draw(chart), Layout(chart)
    assert said(written).count("30 cm") == 2
    assert shows(png, faded(REACH, 0.8), layout.view.point(ahead(chart.reach[0][0], 15, 10)))
    assert all("Agrippa" in (firer.piece.name, target.piece.name) for firer, target in layout.shots)


def test_a_preview_shows_what_would_bear_both_ways():
    layout = Layout(chart := SCENES["preview"])
    assert {(firer.piece.name, target.at) for firer, target in layout.shots} == {
        ("Agrippa", layout.view.point((66, 70))),
        ("Unclean", layout.ghost.at),
        ("Deathblade", layout.ghost.at),
    }
    assert shows(draw(chart), INK, layout.view.point(chart.preview.path[0]))
    assert "end at 85,65, heading 0°. It could shoot Unclean, and be shot by Unclean and Deathblade." in describe(chart)


def test_a_name_that_cannot_be_drawn_gets_a_tag(written):
    draw(chart := table(ship("大和", 0, (80, 60), 0), ship("Unclean", 1, (100, 60), 0)))
    assert "[A]" in said(written)
    assert tag_key(chart) == ["[A] is 大和"]
    assert "[A] 大和 (Imperium)" in describe(chart)


def test_alt_text_tells_a_small_battle_in_full():
    told = "Agrippa (Imperium) at 78,48, heading 45°; nearest enemy Unclean, 25.1 cm, left; can shoot Unclean."
    assert told in describe(SCENES["closing"])
    assert "dancing on Agamemnon" in describe(SCENES["dance"])


def test_alt_text_has_every_nearest_enemy_among_twelve_ships():
    text = describe(chart := crowd(12, 5, 40))
    for piece in chart.pieces:
        name, distance, arc = piece.nearest
        assert f"{piece.name}: {name}, {round(distance, 1):g} cm, {arc}." in text


def test_alt_text_starts_with_the_focus_and_counts_what_it_leaves_out():
    text = describe(SCENES["armada"].but(focus="Raider 99"))
    assert "range and arc: Raider 99: " in text
    assert text.endswith(f"And {120 - text.count(' cm, ') + 1} more.")
