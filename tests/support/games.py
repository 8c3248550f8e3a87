"""Battles that many tests begin from."""

FLEETS = """
    ann> /battle join side:Navy
    bob> /battle join side:Chaos
    ann> /bfg add name:Agrippa class:Lunar leadership:8
    bob> /bfg add name:Unclean class:Murder leadership:7
"""
LOOSE = f"gm> /battle start system:bfg sides:Navy, Chaos phases:loose{FLEETS}"
SETUP = f"gm> /battle start system:bfg sides:Navy, Chaos{FLEETS}"
STRICT = f"{SETUP}gm> /gm next\n"  # Navy's movement

RAM = "ann> /ram rammer:Agrippa target:Unclean distance:22 facing:side\n"
MISS = f"dice 3 4 3 4 | 6 6 6\n{RAM}"
CONTACT = f"dice 3 4 3 4 | 2 3 3\n{RAM}"  # Chaos is asked whether to brace
DAMAGE = "dice 1 2 3 3 4 5 5 6 | 3 3 5 6 | 1 2 3 4 5 1 | 1 2 3 4\n"  # leaves Unclean on 2 hits and Agrippa on 4


def hits(step, name):
    return step.state["units"][name]["hits"]


async def battle_of(table, channel=None):
    return await table.bot.referee.battle((channel or table.channel).id)
