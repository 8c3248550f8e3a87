"""Whole jobs, from bytes to a result. They run in the worker process, so all that they take and give pickles."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from bot.battle.fleet import Fleet
from bot.fleets.classes import Catalogue, read_classes
from bot.fleets.enlisting import enlistment, rehearse
from bot.fleets.formats import open_file
from bot.fleets.reading import Reading, read_document
from bot.fleets.saved import amended, reading_of
from bot.fleets.shipyard import Shipyard
from bot.rules.core import Batch, Refusal, UnitClass
from bot.rules.core.documents import BattleScribe, Document
from bot.rules.core.manifest import Arrival
from bot.rules.manifests import find_manifest
from bot.rules.registry import systems

_WORTH_REREADING = 100_000  # bytes


@dataclass(frozen=True, slots=True)
class Upload:
    """A file, and the system and server's classes to read it by."""

    name: str
    data: bytes
    system: str
    own: Mapping[str, UnitClass] = field(default_factory=dict)


@contextmanager
def opened(upload: Upload) -> Iterator[tuple[Shipyard, Document, Reading]]:
    """The upload's rows. If they are refused, here or in the block, and suit another game, the refusal says so."""
    yard, notes = Shipyard(systems()[upload.system], upload.own), list[str]()
    document = open_file(upload.name, upload.data, notes)
    try:
        yield yard, document, read_document(yard, document, notes)
    except Refusal as refusal:
        if len(upload.data) <= _WORTH_REREADING and (other := _other_game(upload.system, document)):
            cause = f"That looks like a fleet for another game, {other}. Read as {yard.system.title}, it fails:"
            raise Refusal(f"{cause} {refusal.message}") from None
        raise


def _other_game(key: str, document: Document) -> str | None:
    if isinstance(document, BattleScribe):
        return None  # it says which game it is for
    for system in systems().values():
        # A system that needs only names would take any list for its own.
        if system.key != key and (manifest := find_manifest(system.key)) and not manifest.names_suffice:
            with suppress(Refusal):
                rehearse(yard := Shipyard(system), read_document(yard, document, []))
                return system.title
    return None


def is_catalogue(document: Document) -> bool:
    return isinstance(document, BattleScribe) and not document.is_roster


def _require_fleet(document: Document) -> None:
    if is_catalogue(document):
        raise Refusal(
            "That is a catalogue, not a roster: it lists classes, not a fleet. Upload the roster (.ros or .rosz) that "
            "you built from it, or have a GM add its classes with /gm class import."
        )


def import_fleet(upload: Upload, arrival: Arrival, source: str) -> Batch:
    with opened(upload) as (yard, document, reading):
        _require_fleet(document)
        return enlistment(yard, reading, arrival, source)


def import_classes(upload: Upload) -> Catalogue:
    with opened(upload) as (yard, document, reading):
        if isinstance(document, BattleScribe) and document.is_roster:
            raise Refusal("That is a roster, not a catalogue. Add its ships to a battle with /unit import.")
        return read_classes(yard, reading, lenient=is_catalogue(document))


def load_fleet(fleet: Fleet, own: Mapping[str, UnitClass], arrival: Arrival, source: str) -> Batch:
    present = (friend["name"] for friend in arrival.friends if "lost" not in friend)
    return enlistment(Shipyard(fleet.system, own), reading_of(fleet, present), arrival, source)


def amend_fleet(fleet: Fleet, own: Mapping[str, UnitClass], unit: str, field: str, value: str) -> Fleet:
    return amended(Shipyard(fleet.system, own), fleet, unit, field, value)
