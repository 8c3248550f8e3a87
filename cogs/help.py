"""/help and /rules."""

from collections.abc import Iterator

from discord import app_commands

from bot.battle import Battle
from bot.client import Starmarshal
from bot.display.rulings import ruling_message
from bot.display.style import clip
from bot.referee.layout import open_buttons
from bot.rules.core import SETUP, Actor, Refusal, Ruling, listed
from bot.rules.core.drafts import AnyChooser
from bot.rules.core.legal import first_legal, playable
from bot.rules.core.options import steps_of
from bot.rules.lookup import Found, cited, search
from bot.rules.registry import systems
from bot.slash import Interaction, Name, announce, guild_of, tell
from bot.slash.complete import MOST, chooser_in
from bot.slash.context import is_gm, live_battle

_ANY_TIME = (
    "/play opens your panel: everything that you can do, by tapping.",
    "/fleet save keeps your side for the next battle, /fleet load brings it in, and /unit import reads a file.",
    "/battle status shows the board, and /unit show one unit.",
    "/odds gives the chances before you commit, and /rules explains any rule.",
    "/battle computer has the computer play an empty side, or yours, and /battle join takes it back.",
    "/battle undo takes back the last command, and /audit checks the dice.",
    "/todo lists what is waiting for you, and /reminders sets your quiet hours.",
)
_FOR_GMS = (
    "/gm set, /gm next, /gm answer and /gm undo mend or move on a game.",
    "/gm battles shows who is holding each battle up. /gm setup sets the GM role and checks my permissions.",
)


@app_commands.command(name="help")
async def show_help(interaction: Interaction) -> None:
    """Show what you can do now, with examples."""
    battle = await live_battle(interaction)
    fighting = battle and not battle.pickup
    ruling = (
        _in_battle(battle, await chooser_in(interaction, battle.system, battle)) if battle and fighting else _between()
    )
    ruling = ruling.adding("At any time", *_ANY_TIME).adding("As a GM", *_FOR_GMS if await is_gm(interaction) else ())
    message = ruling_message(ruling)
    message.buttons = open_buttons(battle) if battle else ()
    await tell(interaction, message)


def _between() -> Ruling:
    games = [
        f"{system.title}: /battle start system:{key} scenario:{next(iter(system.scenarios))}"
        for key, system in systems().items()
    ]
    pickups = [example for system in systems().values() for example in system.pickup_examples]
    ruling = Ruling.saying("No battle is being fought here", "I referee space combat, with dice that anyone can check.")
    ruling = ruling.adding(
        "Start a ready-made battle",
        "/play sets one up by taps, against a person or the computer. Or type:",
        *games,
        "Leave out the scenario to bring your own fleets.",
    )
    return ruling.adding("Or settle one roll, with no set-up", *pickups, "/roll dice:4d6+3")


def _in_battle(battle: Battle, chooser: AnyChooser) -> Ruling:
    game, system, actor = battle.game, battle.system, chooser.context.actor
    phase = system.phase_named[game.phase]
    ruling = Ruling.saying(game.when, *_standing(battle, actor), system.about_phase(game))
    mustered = any(map(chooser.commands, game.units.values()))
    fixed = () if game.phase == SETUP and mustered else phase.examples
    done = ["/battle next"] if any(actor.speaks_for(wait.party) and not wait.prompt for wait in battle.waits) else []
    return ruling.adding("If you would rather type", *fixed, *_examples(chooser), *done)


def _examples(chooser: AnyChooser) -> Iterator[str]:
    """A command that would be accepted now for each kind of play, those of this phase first."""
    found = (first_legal(chooser.draft(kind)) for kind in playable(chooser.system, chooser.game.phase))
    for action in (each.action for each in found if each and each.outlook.worth >= 0):
        given = ((step, getattr(action, step.field)) for step in steps_of(type(action)))
        options = (f"{step.name}:{value}" for step, value in given if step.required or value != step.default)
        yield " ".join([f"/{action.command.path if action.command else ''}", *options])


def _standing(battle: Battle, actor: Actor) -> Iterator[str]:
    if not actor.sides:
        yield f"You are watching. Take a side with /battle join: {listed(battle.sides, 'or')}."
    for wait in (mine := [wait for wait in battle.waits if actor.speaks_for(wait.party)]):
        yield f"You must answer: {wait.about}" if wait.prompt else f"It is your go, for {wait.who}."
    if not mine:
        yield f"The battle is waiting for {listed(dict.fromkeys(wait.who for wait in battle.waits))}."


async def _topics(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    battle = await live_battle(interaction)
    found = search(typed, battle.system if battle else None, MOST)
    return [app_commands.Choice(name=clip(_title(each), 100), value=each.topic.id) for each in found]


def _title(found: Found) -> str:
    return f"{found.topic.id} · {found.topic.title} · {found.system.title if found.system else 'every game'}"


@app_commands.command()
@app_commands.describe(topic="Some words, a setting, or an id such as T3", share="Show it to the whole channel")
@app_commands.autocomplete(topic=_topics)
async def rules(interaction: Interaction, topic: Name, share: bool = False) -> None:
    """Look up a rule or ruling of any game, with the value in force here."""
    battle = await live_battle(interaction)
    exact = cited(topic)
    found = [exact] if exact else search(topic, battle.system if battle else None, 8)
    if not found:
        raise Refusal(f"No rule matches “{topic}”. Try other words, or pick a topic from the list as you type.")
    ruling = Ruling.saying(_title(found[0]), found[0].topic.text, await _in_force(interaction, battle, found[0]))
    for other in found[1:3]:
        ruling = ruling.adding(_title(other), other.topic.text, await _in_force(interaction, battle, other))
    await (announce if share else tell)(interaction, ruling.adding("See also", *map(_title, found[3:])))


async def _in_force(interaction: Interaction, battle: Battle | None, found: Found) -> str:
    if (name := found.topic.setting) is None:
        return ""
    if battle and name in battle.game.settings:
        where, value = "In this battle", battle.game.settings[name]
    else:
        rulings = (await interaction.client.store.servers.get(guild_of(interaction))).rulings.values()
        where, value = "For new battles here", next((r[name] for r in rulings if name in r), found.topic.values[0])
    return f"{where}, {name} is {value}. A GM can choose {listed(found.topic.values, 'or')} with /gm ruling."


async def setup(bot: Starmarshal) -> None:
    bot.tree.add_command(show_help)
    bot.tree.add_command(rules)
