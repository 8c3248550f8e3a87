"""Rewrites docs/playability.md: `python -m tests.bench.playability`. It is seeded, so a rerun gives the same page."""

import argparse
import textwrap
from functools import cache
from pathlib import Path
from random import Random
from statistics import fmean, median_low, quantiles

from bot.odds.explore import Effort
from bot.odds.reckoning import reckon
from bot.rules.acta import SYSTEM as ACTA
from bot.rules.acta.dance import SkinDance
from bot.rules.acta.odds import BOTH_LOST as CRASH_KILLS_BOTH
from bot.rules.acta.odds import DANCER_LOST, DANCING, DanceOdds
from bot.rules.bfg import SYSTEM as BFG
from bot.rules.bfg.odds import BOTH_LOST, NO_IMPACT, RAMMER_LOST, TARGET_LOST, RamOdds
from bot.rules.bfg.ram import Ram
from bot.rules.core import listed, percent
from bot.rules.core.engine import new_game
from bot.rules.mayday import SYSTEM as MAYDAY
from bot.rules.mayday.units import ships
from tests.bench.house_rules import RULES, collider_against_captain, measure, with_error
from tests.rules.mayday.players import CAPTAINS, play_out
from tests.support.rules import Rules

PAGE = Path(__file__).parents[2] / "docs" / "playability.md"
DISTANCE, LONG_GAME = 25, 30
RAMS = (
    ("Lunar", "Murder", "side"),
    ("Lunar", "Murder", "front"),
    ("Dauntless", "Murder", "side"),
    ("Lunar", "Desolator", "side"),
    ("Retribution", "Murder", "side"),
    ("Sword", "Iconoclast", "side"),
    ("Sword", "Murder", "side"),
    ("Brute ram ship", "Lunar", "side"),
    ("Sword", "Desolator", "side"),
)
DANCES = (
    ("White Star", "Omega", 0),
    ("White Star", "Omega", 2),
    ("White Star", "Hyperion", 0),
    ("White Star", "Vorchan", 0),
    ("White Star", "White Star", 0),
    ("White Star", "Orion", 0),
    ("Blue Star", "Omega", 0),
    ("Nial", "Omega", 0),
    ("Nial", "Vorchan", 0),
)


@cache
def odds_of(system, query, error, **settings):
    if settings and (usual := odds_of(system, query, error)).seen.settings.keys().isdisjoint(settings):
        return usual  # the rules never looked at that setting
    game = new_game(system, system.default_sides, settings)
    return reckon(system, game, query, Effort(error=error), Random(0))


def ram(pairing, error, manoeuvre="collision", leadership=None, **settings):
    rammer, target, facing = pairing
    action = Ram(rammer=rammer, target=target, distance=DISTANCE, facing=facing, manoeuvre=manoeuvre)
    return odds_of(BFG, RamOdds(ram=action, brace="both", leadership=leadership), error, **settings)


def dance(pairing, error, **settings):
    dancer, target, escorts = pairing
    return odds_of(ACTA, DanceOdds(dance=SkinDance(dancer=dancer, target=target, escorts=escorts)), error, **settings)


def table(heads, rows):
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heads, ["---"] * len(heads), *rows))


def prose(text):
    return textwrap.fill(" ".join(text.split()), 120, break_on_hyphens=False)


def variants(system):
    """Every value of the system's own settings but the defaults."""
    return [{topic.setting: value} for topic in system.topics if topic.setting for value in topic.values[1:]]


def named(settings):
    return ", ".join(f"`{name}: {value}`" for name, value in settings.items())


def about(chance):
    """A simulated chance, to the point."""
    return "under 1%" if 0 < chance < 0.005 else f"{float(chance):.0%}"


def impact(odds):
    return odds.study.checks["Impact"]


def on_impact(odds, outcome):
    return odds.chance(outcome) / (1 - odds.chance(NO_IMPACT))


def trade(odds):
    return impact(odds) * on_impact(odds, BOTH_LOST)


def ram_name(pairing):
    rammer, target, facing = pairing
    return f"{rammer} → {target}{', head-on' if facing == 'front' else ''}"


def ram_table(error, manoeuvre):
    def row(pairing):
        odds = ram(pairing, error, manoeuvre)
        losses = (about(on_impact(odds, outcome)) for outcome in (BOTH_LOST, TARGET_LOST, RAMMER_LOST))
        return ram_name(pairing), percent(impact(odds)), *losses, percent(trade(odds))

    heads = ("Rammer → target", "Impact", "Then: both lost", "Only target lost", "Only rammer lost", "Trades per try")
    return table(heads, map(row, RAMS))


def collisions(error):
    cruisers, normal = ram(RAMS[0], error), ram(RAMS[0], error, "normal")
    best = max(RAMS, key=lambda pairing: trade(ram(pairing, error)))
    yield "## Collision!"
    yield prose(f"""
        The rule is meant to trade one ship for another. Between cruisers, from the side, it does so in about one
        try in {float(1 / trade(cruisers)):.0f}: the ships meet {about(impact(cruisers))} of the time, against
        {about(impact(normal))} for a normal ram, and both are then lost {about(on_impact(cruisers, BOTH_LOST))} of
        the time. Of these pairings, {ram_name(best)} trades most often, in {about(trade(ram(best, error)))} of tries.
        """)
    yield prose(f"""
        Ships are undamaged, with Leadership 8, {DISTANCE} cm apart, and both try to brace. The target is hit in the
        side unless the row says otherwise. A hulk counts as lost. A trade is an impact in which both are lost.
        """)
    yield ram_table(error, "collision")
    yield "### A normal ram"
    yield "The same pairings. The chance of impact includes the command check for All Ahead Full."
    yield ram_table(error, "normal")
    yield from collision_settings(error)


def collision_settings(error):
    pairings = RAMS[0], RAMS[5]

    def trades(**changes):
        return [trade(ram(pairing, error, **changes)) for pairing in pairings]

    def shift(changes):
        return max(abs(new / old - 1) for new, old in zip(trades(**changes), usual, strict=True) if old)

    def row(label, changes):
        results = [ram(pairing, error, **changes) for pairing in pairings]
        return label, *(f"{percent(impact(odds))} × {about(on_impact(odds, BOTH_LOST))}" for odds in results)

    usual = trades()
    telling = sorted(filter(shift, variants(BFG)), key=shift, reverse=True)
    rows = [row("The defaults", {}), *(row(named(changes), changes) for changes in telling)]
    rows += [row(f"Rammer's Leadership {leadership}", {"leadership": leadership}) for leadership in (6, 10)]
    yield "### What changes it most"
    yield prose("""
        Each cell is the chance of impact × the chance that both are then lost. Settings come in order of how much
        they change the chance of a trade, in proportion, though the last few may differ by no more than the error.
        Leadership is there for comparison.
        """)
    yield table(("Change", *map(ram_name, pairings)), rows)
    yield prose(f"No change in either: {', '.join(named(each) for each in variants(BFG) if each not in telling)}.")


def dance_name(pairing):
    dancer, target, escorts = pairing
    return f"{dancer} → {target}{f', {escorts} escorts' if escorts else ''}"


def dies(odds):
    return odds.chance(DANCER_LOST, CRASH_KILLS_BOTH)


def skin_dancing(error):
    def row(pairing):
        odds = dance(pairing, error)
        damage = sum(amount * float(chance) for amount, chance in odds.amounts(0).items())
        crash = (f"{damage:.1f}", about(odds.chance(CRASH_KILLS_BOTH) / dies(odds))) if dies(odds) else ("–", "–")
        return dance_name(pairing), percent(odds.chance(DANCING)), percent(dies(odds)), *crash

    def changes(settings):
        for pairing in DANCES:
            old, new = dance(pairing, error), dance(pairing, error, **settings)
            for what, chance in ("dances", lambda odds: odds.chance(DANCING)), ("is lost", dies):
                before, after = chance(old), chance(new)
                yield abs(after - before), f"{dance_name(pairing)}: {what} {percent(before)} → {percent(after)}"

    usual = dance(DANCES[0], error)
    greatest = [(max(changes(each), key=lambda change: round(change[0], 3)), each) for each in variants(ACTA)]
    greatest.sort(key=lambda pair: -round(pair[0][0], 3))
    yield "## Skin dancing"
    yield prose(f"""
        A White Star that goes in on an Omega dances {percent(usual.chance(DANCING))} of the time and is destroyed
        {percent(dies(usual))} of the time. Over three tries, it has a {about(1 - (1 - dies(usual)) ** 3)} chance of
        being lost to its own flying. Craft are undamaged, with their class's Crew Quality, and a target uses its
        Anti-Fighter against a crashing flight.
        """)
    yield table(
        ("Dancer → target", "Dances", "Dancer lost", "Then: Damage to target", "Target lost too"), map(row, DANCES)
    )
    yield "### What changes it most"
    rows = [(named(settings), words) for (size, words), settings in greatest if size > error / 4]
    yield table(("Setting", "Its greatest effect among those pairings"), rows)
    yield "The other settings leave these two chances as they are."


def whole_battles(games):
    found = {rule: measure(rule, games) for rule in RULES}

    def row(rule, each):
        wins = (with_error(values) for values in (each.allowed, each.barred, each.changes))
        return rule.name, f"`{each.scenario}`", with_error(each.used), each.side, *wins

    yield "## Over whole battles"
    yield prose(f"""
        [The computer](computer.md) played these, as captain on both sides, and people may judge the risks differently.
        It uses a house rule only when it expects that to pay. Each of {games} seeded battles was fought twice: with the
        rule, and with neither side allowed it. A draw is half a win, and ± is one standard error.
        """)
    heads = ("Rule", "Scenario", "Battles in which it is tried", "Side", "Wins with it", "Without it", "Difference")
    yield table(heads, (row(*each) for each in found.items()))
    for rule, each in found.items():
        tries = listed(f"{count} {what}" for what, count in sorted(each.tries.items())) or "nothing of the kind"
        verdict = "more than" if each.matters else "no more than"
        yield prose(f"{rule.name} changes who wins by {verdict} chance would. With it allowed, there were {tries}.")
    yield collider(games)


def collider(games):
    tries, wins = collider_against_captain(games)
    return prose(f"""
        A captain who tries a collision whenever the rules allow one does so {fmean(tries):.1f} times a battle. Against
        the usual captain, from each side in turn, it wins {with_error(wins)}, where an equal would win half.
        """)


def game_lengths(scenario, games, limit, settings):
    def played(seed):
        rules = Rules(MAYDAY, strict=True, scenario=scenario, settings=settings, turn_limit=limit)
        return play_out(rules, CAPTAINS, seed), rules.serial

    ended, commands = zip(*map(played, range(games)), strict=True)
    turns = [min(game.turn, limit) for game in ended]
    low, *_, high = quantiles(turns, n=10, method="inclusive")
    unfinished = sum(game.turn > limit for game in ended) / games
    destroyed = sum(ship.status == "destroyed" for game in ended for ship in ships(game)) / games
    return median_low(turns), f"{low:.0f}–{high:.0f}", f"{unfinished:.0%}", median_low(commands), f"{destroyed:.1f}"


def mayday(games):
    heads = ("Scenario", "Median turns", "8 games in 10", "Reach the limit", "Median commands", "Ships destroyed")
    scenarios = MAYDAY.scenarios.values()
    yield "## The length of a Mayday game"
    yield prose(f"""
        Each row is {games} seeded games between the computer's captains. People will play differently.
        A game ends when the bot offers to end it.
        Commands are those of both sides, with one for each phase that is finished.
        """)
    yield f"As the scenarios come, with their turn limits and {named({'repeat_damage': 'destroys'})}:"
    yield table(heads, [(f"`{each.id}`", *game_lengths(each.id, games, each.turns, {})) for each in scenarios])
    as_written = {"repeat_damage": "none"}
    yield f"With the damage table as written ({named(as_written)}), and a limit of {LONG_GAME} turns:"
    yield table(heads, [(f"`{each.id}`", *game_lengths(each.id, games, LONG_GAME, as_written)) for each in scenarios])


def page(error, games):
    method = f"""
        Every figure comes from playing the bot's own rules, under their default settings unless it says otherwise.
        Chances of impact are exact. Other chances are within {error * 100:g} percentage points, 19 times in 20, so 0%
        means that it was never seen. [`/odds`](odds.md) gives the same figures for your own ships.
        `python -m tests.bench.playability` rewrites this page, in about a quarter of an hour.
        """
    parts = [
        "# Is it playable?",
        prose(method),
        *collisions(error),
        *skin_dancing(error),
        *whole_battles(games),
        *mayday(games),
    ]
    return "\n\n".join(parts) + "\n"


def main():
    parser = argparse.ArgumentParser(description="Rewrite the page on how playable the house rules are.")
    parser.add_argument("--error", type=float, default=0.015, help="of simulated chances, such as 0.015")
    parser.add_argument("--games", type=int, default=100, help="whole battles for each row")
    parser.add_argument("--out", type=Path, default=PAGE)
    options = parser.parse_args()
    options.out.write_text(page(options.error, options.games), encoding="utf-8")


if __name__ == "__main__":
    main()
