"""The table in words: measurements, notes for the board, and buttons."""

from collections.abc import Iterator

from bot.rules.acta.initiative import in_turn
from bot.rules.acta.state import ATTACK, END, MOVEMENT, ActaGame, by_sides
from bot.rules.acta.table.fire import FireEverything
from bot.rules.acta.table.hangars import hangar
from bot.rules.acta.table.missions import FlightsLast, described
from bot.rules.acta.table.move import coasts_off
from bot.rules.acta.table.sights import bearing_on, sight_of
from bot.rules.acta.table.space import afloat, base, inches, is_afloat, require_afloat
from bot.rules.acta.units import Craft, is_flying
from bot.rules.core import Offer, listed, plural
from bot.rules.core.table.geometry import distance, off_the_bow
from bot.rules.core.table.placing import point_on_table
from bot.rules.core.table.reading import as_point
from bot.rules.core.table.tabletop import is_deploying

_PHASES = {
    MOVEMENT: "Give a ship any Special Action, then move it or skin dance. Give flights their missions.",
    ATTACK: "Fire one ship at a time. Flights have attacked by their missions.",
    END: "Try damage control, and launch flights.",
}


def about_phase(game: ActaGame) -> str | None:
    if is_deploying(game):
        return "Roll the table, and deploy each ship or keep the suggested line."
    if game.phase == ATTACK and by_sides(game):
        return "File your fire, and any scouting. It is sealed until both sides have finished."
    return _PHASES.get(game.phase)


def notes(game: ActaGame, craft: Craft) -> Iterator[str]:
    """For the craft's line on the board."""
    if craft.in_play and is_afloat(craft):
        yield from (f"in {'dust' if kind == 'cloud' else kind}" for kind in craft.inside)
        if game.phase == MOVEMENT and coasts_off(game, craft):
            yield "will leave the table unless moved"
        if aboard := hangar(craft):
            yield f"{plural(len(aboard), 'flight')} aboard"
        if craft.is_flight and craft.escorting is None:
            yield f"mission: {described(game, craft.mission)}" if craft.mission else "no mission"


def offers(game: ActaGame) -> Iterator[Offer]:
    """These never depend on what has been filed, since both sides see them."""
    side, initiative = in_turn(game), game.extra.initiative
    if side is not None and game.phase == ATTACK and by_sides(game):
        yield Offer(key=f"fire-everything/{side}", label="Fire everything", action=FireEverything(side=side))
    flying = {each.side for each in afloat(game) if is_flying(each)} if game.phase == MOVEMENT else set()
    if side is not None and side == initiative.winner and len(flying) > 1:
        last = not initiative.flights_last
        label = f"Our flights fly {'last' if last else 'first'}"
        yield Offer(key=f"flights-last/{last:d}", label=label, action=FlightsLast(last=last))


def measure(game: ActaGame, craft: Craft, typed: str) -> Iterator[str]:
    """A headline, and then a line for each finding."""
    other = None if not game.named(typed) and as_point(typed) else require_afloat(game.find(typed))
    place = other.at.at if other else point_on_table(game, typed)
    sight, turn = sight_of(game, craft, other or place), off_the_bow(craft.at, place)
    yield f"{craft.name} to {other.name if other else place}: {inches(sight.range)}"
    side = f"{abs(turn)}° to {'starboard' if turn > 0 else 'port'}" if turn else "dead ahead"
    line = f", {sight.aside:.2f}″ off the boresight line" if sight.arc in ("fore", "aft") else ""
    yield f"In its {sight.arc} arc: {side}{line}."
    if sight.blocked and not sight.host:
        yield f"No line of sight: {sight.blocked} is in the way."
    if other is None:
        return
    yield f"The bases are {inches(max(distance(craft.at, place) - base(craft) - base(other), 0))} apart."
    for one, two in ((craft, other), (other, craft)) if other.side != craft.side else ():
        labels = listed(each.label for each in bearing_on(game, one, two)) if one.in_play else ""
        stealth = f", against Stealth {two.stealth}+" if two.stealth else ""
        yield f"{one.name} bears with {labels}{stealth}." if labels else f"Nothing on {one.name} bears."
