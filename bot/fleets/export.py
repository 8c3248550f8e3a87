"""Writes rows as a sheet that imports again."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.fleets.formats.spreadsheets import write_csv
from bot.rules.core import fold
from bot.rules.core.manifest import Cells
from bot.rules.manifests import manifest_of
from bot.rules.registry import systems

Format = Literal["csv", "xlsx"]


def sheet(system: str, title: str, rows: Sequence[Cells], kind: Format, blank: bool = False) -> tuple[str, bytes]:
    """A file's name and its bytes. It has the columns that the rows use or, with `blank`, those to fill in too."""
    from bot.fleets.formats.workbooks import write_workbook  # only the worker needs openpyxl

    manifest = manifest_of(systems()[system])
    used = {column for row in rows for column in row}
    header = [each.name for each in manifest.columns if each.name in used or (blank and each.role != "damage")]
    grid = [header, *([row.get(column, "") for column in header] for row in rows)]
    stem = "-".join(re.findall("[a-z0-9]+", " ".join(map(fold, title.split())))) or "fleet"
    return f"{stem}.{kind}", write_csv(grid) if kind == "csv" else write_workbook({"Fleet": grid})
