"""Traveller5 tasks: a number of dice that must total the target number or less."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.rules.core import Check, Faces, Modifier, signed
from bot.rules.mayday.crew import Hand, Role
from bot.rules.mayday.units import MaydayPlay, Ship

Settings = Mapping[str, str]
DIFFICULT, FORMIDABLE = 3, 4
MISSILE_DICE = 2
_SPECTACULAR = 3  # this many 1s or 6s


@dataclass(frozen=True, slots=True)
class Task:
    """A check, with how its dice were counted and the settings that changed them."""

    label: str
    check: Check
    working: str = ""
    settings: tuple[str, ...] = ()


def spectacular(faces: Faces) -> bool | None:
    """Three 1s pass and three 6s fail. With both, or neither, the total decides."""
    ones, sixes = faces.count(1) >= _SPECTACULAR, faces.count(6) >= _SPECTACULAR
    return None if ones == sixes else ones


def spectacular_failure(faces: Faces) -> bool | None:
    """For beams, where three 1s would make the longest shots the easiest."""
    return False if spectacular(faces) is False else None


def suit_dice(settings: Settings, ship: Ship) -> int:
    """The die that working in vacuum adds, at tables where it does."""
    return int(ship.decompressed and settings["decompression"] == "harder")


def crew_task(
    settings: Settings,
    ship: Ship,
    role: Role,
    base: tuple[int, str],
    shifts: Sequence[tuple[int, str]] = (),
    modifiers: Iterable[Modifier] = (),
) -> Task:
    """A task for one of a ship's crew: `base` dice, changed by `shifts`, each with its reason."""
    hand: Hand = getattr(ship, role)
    shifts, used = list(shifts), []
    if suit_dice(settings, ship):
        shifts.append((1, "decompressed"))
        used.append("decompression")
    counted = base[0] + sum(shift for shift, _ in shifts)
    dice, notes = max(counted, 1), [f"{signed(shift)}D {reason}" for shift, reason in shifts]
    if counted < 1:
        notes.append("never under 1D")
    if settings["this_is_hard"] == "yes" and hand.skill < dice:
        dice += 1
        notes.append(f"+1D This Is Hard! (skill {hand.skill})")
        used.append("this_is_hard")
    natural = None
    if settings["spectacular"] == "yes" and dice >= _SPECTACULAR:
        natural = spectacular_failure if role == "gunner" else spectacular
        used.append("spectacular")
    check = Check(dice, hand.target, tuple(modifiers), under=True, basis=f"{role} {hand.target}", natural=natural)
    total = f": {dice}D" if notes or not base[1].endswith("D") else ""
    working = f"{', '.join([base[1], *notes])}{total}." if notes or role == "gunner" else ""
    return Task(f"{ship.name}'s {role}", check, working, tuple(used))


def pilot_task(settings: Settings, group: Sequence[Ship], modifiers: Iterable[Modifier] = ()) -> Task:
    """A group keeps together, so it is only as quick as its worst pilot."""
    tasks = (crew_task(settings, ship, "pilot", (DIFFICULT, "Difficult 3D"), (), modifiers) for ship in group)
    return min(tasks, key=lambda task: task.check.chance)


def engineering_task(settings: Settings, ship: Ship) -> Task:
    return crew_task(settings, ship, "engineer", (FORMIDABLE, "Formidable 4D"))


def astrogation_task(settings: Settings, ship: Ship, modifiers: Iterable[Modifier] = ()) -> Task:
    return crew_task(settings, ship, "astrogator", (DIFFICULT, "Difficult 3D"), (), modifiers)


def missile_task(target: Ship) -> Task:
    size = target.design.size
    return Task("Missile", Check(MISSILE_DICE, size, under=True, basis=f"Size {size}"))


def attempt(play: MaydayPlay, task: Task, passed: str, failed: str) -> bool:
    """Roll a task, and say what came of it in the words given."""
    for name in task.settings:
        play.setting(name)
    if task.working:
        play.say(task.working)
    checked = play.check(task.label, task.check)
    play.result(passed if checked.passed else failed)
    if task.check.natural and (verdict := task.check.natural(checked.faces)) is not None:
        play.say("Three 1s: a spectacular success." if verdict else "Three 6s: a spectacular failure.")
    return checked.passed
