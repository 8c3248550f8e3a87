"""The units that random play fights with, and the edits that it makes to them."""

from bot.battle.fleet import Fleet
from bot.rules.core import Action

# Each side's fleet, as a tag and its fields. A `#` stands for the side's name.
_ADDS = {
    "bfg": [
        ("add", {"name": "# Lunar", "ship_class": "Lunar", "leadership": 6, "side": "#"}),
        ("add", {"name": "# Sword", "ship_class": "Sword", "leadership": 6, "count": 2, "squadron": "#", "side": "#"}),
        ("commander", {"rerolls": 1, "side": "#"}),
    ],
    "acta": [
        ("add", {"name": "# Star", "ship_class": "White Star", "side": "#"}),
        ("add", {"name": "# Sharlin", "ship_class": "Sharlin", "side": "#"}),
        ("add", {"name": "# Nial", "ship_class": "Nial", "count": 4, "side": "#"}),
    ],
    "mayday": [
        ("add", {"name": "# Trader", "qsp": "A-BS11", "at": "0", "count": 2, "astrogator": "7", "side": "#"}),
        ("add", {"name": "# Escort", "class_name": "Corvette", "at": "0", "tactics": 3, "side": "#"}),
        ("add", {"name": "# Fighter", "class_name": "Fighter", "carrier": "# Escort", "side": "#"}),
    ],
    "battlestations": [
        ("add-ship", {"name": "# Ship", "at": "5,5", "bays": 3, "guns": 20, "side": "#"}),
        ("add-craft", {"name": "# Wasp", "ship": "# Ship"}),
        ("add-craft", {"name": "# Spare", "ship": "# Ship"}),
        ("add-crew", {"name": "# Pilot", "ship": "# Wasp", "piloting": 6, "combat": 4, "luck": 2, "hp": 30}),
        ("add-crew", {"name": "# Hand", "ship": "# Ship", "piloting": 4, "engineering": 6, "hp": 30}),
        ("add-craft", {"name": "# Ace", "ship": "# Ship"}),
        ("add-crew", {"name": "# Flier", "ship": "# Ace", "piloting": 4, "luck": 2, "hp": 30}),
        ("set-field", {"unit": "# Ace", "field": "at", "value": "5,5"}),
    ],
}
_ROWS = {
    "bfg": [{"class": "Lunar", "leadership": "8"}, {"class": "Cobra", "leadership": "7"}],
    "acta": [{"class": "White Star"}, {"class": "Nial"}],
    "mayday": [{"class": "Corsair"}, {"class": "Fighter", "carrier": "{}0"}],
    "battlestations": [
        {"kind": "ship", "guns": "4"},
        {"kind": "fighter", "aboard": "{}0"},
        {"kind": "crew", "aboard": "{}0", "piloting": "4", "luck": "3"},
    ],
}

# Each game's own edits by hand, but for adding units. They are listed here, and not read from their declarations.
OWN_EDITS = {
    "acta": lambda unit: [
        {"tag": "acta.initiative", "bonus": 3},
        {"tag": "acta.damage", "ship": unit, "damage": 2},
    ],
    "battlestations": lambda unit: [
        {"tag": "battlestations.update-ship", "ship": unit, "shields": 20},
        {"tag": "battlestations.incoming", "craft": unit, "weapon": "cannon", "success": 0},
    ],
    "bfg": lambda unit: [{"tag": "bfg.commander", "rerolls": 3}, {"tag": "bfg.damage", "ship": unit, "points": 1}],
    "mayday": lambda unit: [{"tag": "mayday.body", "name": f"By {unit}", "kind": "asteroid", "at": "3"}],
}


def musters(system, side):
    """The actions that give a side its fleet, within reach of every other side's."""
    for verb, fields in _ADDS[system.key]:
        named = {name: text.replace("#", side) if isinstance(text, str) else text for name, text in fields.items()}
        yield Action.unpack({"tag": verb if Action.tagged(verb) else f"{system.key}.{verb}", **named})


def first_fleet(system, player):
    """Its units are called ann0, ann1 and so on. Renaming only ever adds to that."""
    rows = (
        {"name": f"{player.name}{n}", **{column: text.format(player.name) for column, text in row.items()}}
        for n, row in enumerate(_ROWS[system.key])
    )
    return Fleet(name="Home", owner=player, system_key=system.key, battle="", saved=0, units=tuple(rows))
