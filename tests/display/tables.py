"""Tables to draw, measured by plain trigonometry of their own."""

import random
from math import atan2, degrees, dist

from bot.display.maps.table.view import ahead
from bot.rules.core.table_chart import Arc, Nearest, Piece, Preview, TableChart, Terrain, Zone

LUNAR = (Arc(270, 90, 30), Arc(90, 90, 30))
MURDER = (Arc(270, 90, 45), Arc(90, 90, 45), Arc(0, 90, 60))
NAMES = "Agrippa,Unclean,Lord Daros,Deathblade,Iron Duke,Plagueclaw,Sword 1,Infidel 1,Sword 2,Infidel 2,Justus,Anarchy"


def ship(name, side, at, heading, **more):
    path = (ahead(ahead(at, heading, -8), heading - 40, -10), ahead(at, heading, -8))
    usual = {"base": 1.6, "arcs": MURDER if side else LUNAR, "path": path}
    return Piece(name=name, side=side, at=at, heading=heading, **usual | more)


def bearing(piece, other):
    return (degrees(atan2(other.at[0] - piece.at[0], other.at[1] - piece.at[1])) - piece.heading) % 360


def bears(piece, other):
    return any(
        abs((bearing(piece, other) - arc.centre + 180) % 360 - 180) <= arc.width / 2
        and dist(piece.at, other.at) <= arc.reach
        for arc in piece.arcs
    )


def measured(piece, pieces):
    enemies = [other for other in pieces if other.side != piece.side and other.arcs]
    if not (enemies and piece.arcs):
        return piece
    enemies.sort(key=lambda other: dist(piece.at, other.at))
    arc = ("front", "right", "rear", "left")[int((bearing(piece, enemies[0]) + 45) % 360 // 90)]
    return piece.but(
        nearest=Nearest(enemies[0].name, dist(piece.at, enemies[0].at), arc),
        targets=tuple(other.name for other in enemies if bears(piece, other))[:6],
    )


def table(*pieces, **more):
    usual = {"title": "Turn 3 · Imperium · Shooting", "sides": ("Imperium", "Chaos"), "size": (180, 120), "unit": "cm"}
    return TableChart(pieces=tuple(measured(piece, pieces) for piece in pieces), **usual | more)


def rectangle(left, bottom, right, top):
    return (left, bottom), (right, bottom), (right, top), (left, top)


def deployment():
    places = [((80, 15), 0), ((80, 105), 180), ((100, 15), 0), ((100, 105), 180)]
    ships = [ship(NAMES.split(",")[n], n % 2, *place, path=()) for n, place in enumerate(places)]
    zones = Zone(side=0, corners=rectangle(45, 0, 135, 30)), Zone(side=1, corners=rectangle(45, 90, 135, 120))
    return table(*ships, zones=zones)


def closing():
    return table(
        ship("Agrippa", 0, (78, 48), 45),
        ship("Lord Daros", 0, (104, 40), 0, note="Lock On"),
        ship("Unclean", 1, (66, 70), 135),
        ship("Deathblade", 1, (108, 84), 190),
    )


def crowd(ships, blasts, spread, seed=1):
    rng, names = random.Random(seed), NAMES.split(",")

    def spot():
        return 90 + rng.uniform(-spread, spread), 60 + rng.uniform(-spread, spread) * 2 / 3

    fleet = [
        ship(names[n] if n < len(names) else f"Raider {n}", n % 2, spot(), rng.randrange(360)) for n in range(ships)
    ]
    return table(*fleet, blasts=tuple(spot() for _ in range(blasts)))


def melee():
    first, second, third, *rest = crowd(12, 0, 42, seed=5).pieces
    return table(
        first.but(condition="crippled"),
        second.but(condition="hulk", arcs=(), targets=(), nearest=None, note="blazing"),
        third.but(base=3),
        *rest,
        Piece(name="Salvo 1", side=0, at=(70, 40), heading=30, base=1.25, kind="torpedoes", course=((85, 66),)),
        Piece(name="Bombers 1", side=1, at=(125, 45), heading=270, base=2, kind="craft", course=((105, 45),)),
        blasts=(ahead(first.at, 90, 2.85), ahead(first.at, 150, 2.85), second.at, (95, 60), (97, 62)),
        terrain=(
            Terrain(kind="asteroids", corners=rectangle(50, 60, 65, 75)),
            Terrain(kind="cloud", corners=rectangle(100, 26, 125, 36)),
            Terrain(kind="planet", at=(140, 85), radius=12.5, well=15),
        ),
    )


def close_up():
    pivot = ahead((78, 48), 45, 10)
    fan = (pivot, *(ahead(pivot, 45 + turn, 10) for turn in range(-45, 46, 15)))
    return closing().but(focus="Agrippa", reach=(fan,))


def preview():
    pivot = ahead((78, 48), 45, 10)
    move = Preview(
        path=(pivot, ahead(pivot, 0, 10)), heading=0, targets=("Unclean",), threats=("Unclean", "Deathblade")
    )
    return close_up().but(preview=move)


def dance():
    star = {"base": 0.8, "arcs": (Arc(0, 90, 10), Arc(0, 0, 18)), "path": ()}
    omega = {"base": 0.8, "arcs": (Arc(0, 0, 30), Arc(180, 0, 30), Arc(0, 360, 8)), "path": ()}
    return table(
        ship("White Star 1", 0, (37.6, 24), 90, host="Agamemnon", **star),
        ship("White Star 2", 0, (30, 15), 30, **star),
        ship("Agamemnon", 1, (36, 24), 90, **omega),
        ship("Orion", 1, (50, 30), 0, kind="station", **omega | {"base": 1.6}),
        Piece(name="Aurora 1", side=1, at=(41, 18), heading=250, base=0.5, kind="craft", course=((31, 15.3),)),
        sides=("ISA", "Earth"),
        size=(72, 48),
        unit="in",
        terrain=(Terrain(kind="asteroids", at=(30, 30), radius=3),),
    )


SCENES = {
    "deployment": deployment(),
    "closing": closing(),
    "melee": melee(),
    "close-up": close_up(),
    "preview": preview(),
    "dance": dance(),
    "armada": crowd(120, 200, 85),
    "empty": table(),
}
