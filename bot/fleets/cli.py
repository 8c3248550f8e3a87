"""`starmarshal check`."""

from pathlib import Path

import click

from bot.fleets.classes import read_classes
from bot.fleets.enlisting import rehearse
from bot.fleets.formats.limits import MAX_UPLOAD
from bot.fleets.jobs import Upload, is_catalogue, opened
from bot.fleets.reading import Reading
from bot.fleets.shipyard import Shipyard
from bot.rules.core import Refusal, pick, plural
from bot.rules.core.manifest import Cells
from bot.rules.registry import systems


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--system", "key", required=True, type=click.Choice(sorted(systems()), case_sensitive=False))
@click.option("--classes", is_flag=True, help="Read a spreadsheet as classes, as /gm class import does.")
@click.option("--map", "map_kind", help="The battle's kind of map, where the game has several.")
def check(file: Path, key: str, classes: bool, map_kind: str | None) -> None:
    """Print the ships, or a catalogue's classes, that a file would import.

    What was assumed goes to standard error. Exits with 1, naming the cause, if the file would not import.
    """
    try:
        with file.open("rb") as stream:
            upload = Upload(file.name, stream.read(MAX_UPLOAD + 1), key)
        with opened(upload) as (yard, document, reading):
            if classes or is_catalogue(document):
                lines, assumed = _classes(yard, reading, is_catalogue(document))
            else:
                lines, assumed = _units(yard, reading, map_kind)
    except OSError as error:
        raise click.FileError(str(file), error.strerror) from error
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    click.echo("\n".join(lines))
    for line in assumed:
        click.echo(f"Assumed: {line}", err=True)


def _classes(yard: Shipyard, reading: Reading, published: bool) -> tuple[list[str], list[str]]:
    catalogue = read_classes(yard, reading, lenient=published)
    total = f"{plural(len(catalogue.classes), 'class', 'classes')}: a catalogue, for /gm class import"
    lines = [_line(found.name, yard.manifest.class_cells(found)) for found in catalogue.classes]
    return [*lines, total], catalogue.assumed


def _units(yard: Shipyard, reading: Reading, map_kind: str | None) -> tuple[list[str], list[str]]:
    kind = map_kind and pick(map_kind, {kind: kind for kind in yard.system.maps}, "map")
    game, assumed = rehearse(yard, reading, kind)
    lines = [_line(cells["name"], cells) for cells in yard.manifest.of_side(game, 0)]
    return [*lines, f"{plural(len(game.units), 'unit')}: a fleet, for /unit import"], list(assumed)


def _line(name: str, cells: Cells) -> str:
    stats = (f"{column} {value}" for column, value in cells.items() if column != "name" and value != "none")
    return f"{name}: {' | '.join(stats)}"
