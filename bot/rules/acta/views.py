"""How craft are described: their fields, a glance for the board, and the full sheet."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from bot.rules.acta.criticals import describe
from bot.rules.acta.gunnery import unready
from bot.rules.acta.state import ActaGame
from bot.rules.acta.traits import Trait, rated
from bot.rules.acta.units import Craft
from bot.rules.core import Fact, listed, plural, signed


def facts(game: ActaGame, craft: Craft) -> dict[str, Fact]:
    stats = craft.stats
    blocker = craft.foes[0] if craft.dance == "blocked" and craft.foes else None
    shared: dict[str, Fact] = {
        "damage": craft.damage,
        "crew": craft.crew,
        "cq": craft.cq,
        "status": craft.status,
        "crippled": craft.crippled,
        "dance": craft.dance,
        "contact": game.unit_name(blocker or craft.contact),
        "stationary": craft.turn.stationary,
        "kind": stats.kind,
        "hull": stats.hull,
        "speed": stats.speed,
        "traits": ", ".join(stats.traits) or None,
        "weapons": ", ".join(weapon.label for weapon in stats.weapons) or None,
        "skin_dancer": stats.skin_dancer,
        "points": stats.points,
    }
    if craft.is_flight:
        foes = ", ".join(game.units[foe].name for foe in craft.foes) or None
        return shared | {"dogfight": stats.dogfight, "escorting": game.unit_name(craft.escorting), "locked_with": foes}
    return shared | {
        "troops": stats.troops,
        "skeleton_crew": craft.skeleton_crew,
        "shields": craft.shields,
        "criticals": ", ".join(critical.name for critical in craft.criticals) or None,
        "lost_traits": ", ".join(craft.lost_traits) or None,
        "blast_doors": craft.turn.blast_doors,
    }


def glance(game: ActaGame, craft: Craft) -> str:
    if craft.is_stricken:
        return " · ".join([*_class_of(craft), craft.condition])
    return " · ".join([*_class_of(craft), *_tracks(craft), *_states(game, craft)]) or "ready"


def sheet(game: ActaGame, craft: Craft) -> Iterator[str]:
    stats = craft.stats

    def mark(stat: str) -> str:
        return "*" if stat in _marked(craft) else ""

    rating = f"Dogfight {signed(stats.dogfight)}{mark('dogfight')}" if craft.is_flight else f"CQ {craft.cq}"
    dances = [f"can skin dance{mark('skin_dancer')}"] if stats.skin_dancer else []
    worth = [] if stats.points is None else [f"{plural(stats.points, 'point')}{mark('points')}"]
    yield " · ".join([f"{stats.name} ({stats.kind})", f"Hull {stats.hull}{mark('hull')}", rating, *dances, *worth])
    if stats.damage:
        yield f"Damage {craft.damage} of {stats.damage.start}{mark('damage')}, crippled at {stats.damage.threshold}"
    if stats.crew:
        yield f"Crew {craft.crew} of {stats.crew.start}{mark('crew')}, skeleton at {stats.crew.threshold}"
    turns = [f"Turns {craft.turns}{mark('turns')}"] if stats.turns else []
    troops = [] if craft.is_flight else [f"Troops {_troops(craft)}{mark('troops')}"]
    carries = [f"carries {stats.carries}"] if stats.carries else []
    yield " · ".join([f"Speed {craft.speed:g}″{mark('speed')}", *turns, *troops, *carries])
    if stats.traits:
        kept = craft.traits
        traits = (trait if rated(trait) in kept else f"{trait} (lost)" for trait in stats.traits)
        yield f"Traits{mark('traits')}: {', '.join(traits)}"
    for weapon in stats.weapons:
        state = " (cannot fire now)" if unready(game, craft, weapon) else ""
        yield f"{weapon.label}{mark('weapons')}: {weapon.range}″, {weapon.profile}{state}"
    for text, count in Counter(map(describe, craft.criticals)).items():
        yield f"Critical: {text}{f' ×{count}' if count > 1 else ''}"
    if states := [craft.condition] if craft.is_stricken else list(_states(game, craft)):
        yield f"Now: {', '.join(states)}"
    if altered := _marked(craft):
        yield f"* Differs from its class: {listed(altered)}."


def situation(game: ActaGame) -> Iterator[str]:
    """Dances, close escorts, dogfights and fuses, for the board."""
    groups: defaultdict[tuple[str, int], list[str]] = defaultdict(list)
    for craft in game.units.values():
        if craft.contact is not None:
            what = "Skin dancing on" if craft.dance == "dancing" else "Failed, in contact with"
            groups[what, craft.contact].append(craft.name)
        if craft.escorting is not None:
            groups["Close escort to", craft.escorting].append(craft.name + " (used up)" * craft.turn.escort_spent)
    for (what, ship), names in groups.items():
        yield f"{what} {game.units[ship].name}: {listed(names)}"
    for craft in game.units.values():
        if foes := [game.units[foe].name for foe in craft.foes if foe > craft.id]:
            yield f"Dogfight: {craft.name} against {listed(foes)}"
        if craft.fate == "exploding":
            yield f"{craft.name} explodes as turn {craft.wreck.fuse}'s movement phase ends"


def _marked(craft: Craft) -> list[str]:
    """Crew Quality belongs to the crew, not the class, so it is never marked."""
    return [stat for stat in craft.altered if stat != "cq"]


def _class_of(craft: Craft) -> list[str]:
    """A craft named for its class need not say so twice."""
    kind = f"{craft.stats.name}{'*' if _marked(craft) else ''}"
    return [] if kind == craft.name else [kind]


def _tracks(craft: Craft) -> Iterator[str]:
    if craft.stats.damage:
        yield f"Damage {craft.damage}/{craft.stats.damage.start}"
    if craft.stats.crew:
        yield f"Crew {craft.crew}/{craft.stats.crew.start}"


def _states(game: ActaGame, craft: Craft) -> Iterator[str]:
    heavy = craft.stats.damage.heavy if craft.stats.damage else None
    wording = (
        (craft.dance == "dancing", f"dancing on {game.unit_name(craft.contact)}"),
        (craft.dance == "failed", "failed its approach"),
        (craft.dance == "blocked", "blocked"),
        (craft.foes, "in a dogfight"),
        (craft.escorting, f"escorting {game.unit_name(craft.escorting)}"),
        (craft.status != "active" or craft.crew == 0, craft.condition),
        (craft.crippled, "crippled"),
        (heavy and not craft.crippled and (craft.damage or 0) <= heavy, "heavily damaged"),
        (craft.skeleton_crew and craft.crew, "skeleton crew"),
        (craft.criticals, plural(len(craft.criticals), "critical")),
        (craft.has(Trait.SHIELDS), f"Shields {craft.shields}"),
        (craft.interceptors < craft.score(Trait.INTERCEPTORS), f"Interceptors {craft.interceptors}"),
        (craft.allotment, f"Interceptors at {craft.allotment} an attacker"),
        (craft.turn.blast_doors, "blast doors closed"),
        (craft.turn.stationary, "stationary"),
        (craft.turn.action, f"{craft.turn.action}{' (failed)' * craft.turn.action_failed}"),
    )
    return (text for applies, text in wording if applies)


def _troops(craft: Craft) -> int:
    troops = max(craft.stats.troops - sum(effect.troops for effect in craft.effects), 0)
    return troops // 2 if craft.skeleton_crew else troops
