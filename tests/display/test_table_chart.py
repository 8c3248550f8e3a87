"""Either kind of map is stored in a ruling, and read back as the same kind."""

import pytest

from bot.rules.core import Chart, Hex, Marker, Ruling, TableChart
from bot.rules.core.table_chart import Arc, Nearest, Piece

LUNAR = Piece(
    name="Agrippa", side=0, at=(50.123456, 20), arcs=(Arc(270, 90, 30),), nearest=Nearest("Unclean", 31.26666, "left")
)
TABLE = TableChart(title="Turn 1", sides=("Imperium",), size=(180, 120), unit="cm", pieces=(LUNAR,))
HEXES = Chart(grid="hexes", title="Turn 1", sides=("A",), markers=(Marker(name="Scout", at=Hex(1, 2)),))


@pytest.mark.parametrize("chart", [TABLE, HEXES])
def test_a_map_is_read_back_as_it_was(chart):
    ruling = Ruling(headline="Moved", chart=chart)
    assert Ruling.model_validate_json(ruling.model_dump_json()) == ruling


def test_numbers_are_stored_to_two_decimals():
    assert '"at":[50.12,20.0]' in TABLE.model_dump_json()
    assert '"nearest":["Unclean",31.27,"left"]' in TABLE.model_dump_json()
