"""Every chance and mean that an outlook shows, or that a standing answer goes by, against the rules played out."""

import re
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest

from bot.rules.bfg.table.fire import TableFire
from bot.rules.bfg.table.launch import Launch
from bot.rules.core.standing import ASK
from bot.rules.registry import systems
from tests.odds import figures
from tests.rules.bfg.table.tables import Tabled
from tests.support.rules import RandomDice
from tests.support.skirmish import Skirmish

FIGURE = re.compile(r"[\d.]+%|\d\.\d (?:damage|hits|flights)")
ENOUGH, MOST_SEEDS, STEPS = 5, 80, 14


class Claim(NamedTuple):
    """The words round a figure, and what it stands for. It may be out by rounding, and by a `share` of the truth."""

    words: str
    truth: Callable
    rounding: float = 0.05
    share: float = 0


def chance(truth, words=""):
    return Claim(rf"([\d.]+)%{words}", truth, rounding=0.001)


ABOUT, ROUGHLY = 0.15, 0.25
OUTLOOKS = {
    "acta.crew.Repair": [chance(figures.first_check)],
    "acta.dance.SkinDance": [chance(figures.dance)],
    "acta.flights.AntiFighter": [chance(figures.lost("flight"))],
    "acta.flights.Dogfight": [chance(figures.lost("enemy"))],
    "acta.flights.Engage": [chance(figures.first_check)],
    "acta.scouts.Scout": [chance(figures.first_check)],
    "acta.specials.TakeAction": [chance(figures.first_check)],
    "acta.table.dancing.TableDance": [chance(figures.dance), chance(figures.dance_crash, " to crash")],
    "acta.table.fire.TableFire": [
        Claim(r"roughly ([\d.]+) damage", figures.salvo_damage, share=ROUGHLY),
        Claim(r"([\d.]+) flights", figures.salvo_flights, share=ROUGHLY),
    ],
    "acta.table.move.Move": [Claim(r"roughly ([\d.]+) damage", figures.damage_after_moving, share=ROUGHLY)],
    "battlestations.acting.CrewAction": [chance(figures.attempt)],
    "battlestations.dogfight.Dogfight": [chance(figures.duel)],
    "battlestations.queue.Enqueue": [chance(figures.attempt)],
    "bfg.fire.Fire": [Claim(r"about ([\d.]+) damage", figures.gunfire, share=ABOUT)],
    "bfg.orders.GiveOrder": [chance(figures.first_check)],
    "bfg.ram.Ramming": [chance(figures.strike)],
    "bfg.table.fire.TableFire": [
        Claim(r"about ([\d.]+) damage", figures.gunfire, share=ABOUT),
        chance(figures.first_check, r"\)"),
    ],
    "bfg.table.launch.Launch": [Claim(r"about ([\d.]+) damage", figures.ordnance, share=ABOUT)],
    "bfg.table.move.MoveShip": [
        Claim(r"about ([\d.]+) hits", figures.hits_after_moving),
        chance(figures.disengage, " to disengage"),
    ],
    "bfg.table.ramming.TableRam": [chance(figures.strike)],
    "mayday.beams.Fire": [chance(figures.first_check)],
    "mayday.missiles.LaunchMissile": [chance(figures.missile)],
    "mayday.movement.Boost": [chance(figures.first_check)],
    "mayday.orders.Jump": [chance(figures.first_check)],
}
# These give no chance and no mean. The survey fails if one ever does.
WORDS_ONLY = {
    "acta.crew.CloseBlastDoors",
    "acta.fire.Fire",
    "acta.table.filing.TakeBack",
    "acta.table.hangars.Launch",
    "acta.table.missions.SetMission",
    "battlestations.flight.Fly",
    "bfg.table.boarding.Board",
    "bfg.table.boarding.Teleport",
    "bfg.table.missions.SetMission",
    "core.procedure.Action",
    "core.table.deployment.Deploy",
    "mayday.burn.Burn",
    "mayday.orders.OrderStance",
    "mayday.orders.Surrender",
}
STAKES = {
    "battlestations.attempts.OfferLuck": figures.lucky,
    "battlestations.dogfight.Tussle": figures.lucky,
    "bfg.brace.OfferBrace": figures.threat,
    "bfg.leadership.Reroll": figures.reroll,
}


def name_of(kind, method):
    """That of the class which gives it the method."""
    owner = next(each for each in kind.__mro__ if method in vars(each))
    return f"{owner.__module__.removeprefix('bot.rules.')}.{owner.__name__}"


class Survey:
    """Checks figures as random play comes to them, and counts them by what gave them and their words."""

    def __init__(self, system):
        self.system, self.checked, self.faults = system, Counter(), []
        self.wanted = [(name, claim.words) for name, claims in OUTLOOKS.items() for claim in claims]
        self.wanted = [
            each for each in (*self.wanted, *((name, "") for name in STAKES)) if each[0].startswith(system.key)
        ]

    @property
    def short(self):
        return [each for each in self.wanted if self.checked[each] < ENOUGH]

    def is_done_with(self, kind):
        return name_of(kind, "outlook") not in dict(self.short)

    def outlook(self, game, action):
        if (name := name_of(type(action), "outlook")) == "core.procedure.Action":
            return
        text = unclaimed = action.outlook(*self._begun(game, action)).text
        for claim in OUTLOOKS.get(name, ()):
            if found := re.search(claim.words, text):
                unclaimed = unclaimed.replace(found[0], "")
                if self.checked[name, claim.words] < ENOUGH or not self.checked[action.tag]:
                    shown = float(found[1]) / (100 if "%" in claim.words else 1)
                    truth = claim.truth(*self._begun(game, action), action, text)
                    self._compare((name, claim.words), f"{action!r}: {text}", shown, truth, claim)
                    self.checked[action.tag] += 1
        assert not FIGURE.search(unclaimed), f"say in OUTLOOKS what {name} means by: {text}"

    def stake(self, game, prompt):
        name = name_of(type(prompt.question), "ask")
        assert name in STAKES, f"say in STAKES what {name} has at stake"
        truth = STAKES[name](figures.copy_of(self.system, game), prompt)
        self._compare((name, ""), prompt.ask.text, prompt.ask.stake, truth, Claim("", None, rounding=1e-6))

    def _begun(self, game, action):
        play = figures.copy_of(self.system, game)
        return play, action.start(play)

    def _compare(self, key, what, shown, truth, claim):
        if truth is None:
            return
        self.checked[key] += truth.value > 2 * claim.rounding  # next to nothing proves little
        if abs(shown - truth.value) > claim.rounding + claim.share * truth.value + truth.error:
            self.faults.append(f"{what}: {shown:.3f}, but it plays out as {truth.value:.3f} ± {truth.error:.3f}")


@pytest.mark.parametrize("key", systems())
def test_every_figure_agrees_with_the_rules_played_out(key):
    survey = Survey(systems()[key])
    for seed in range(MOST_SEEDS):
        skirmish = Skirmish(survey.system, seed)
        for _ in range(STEPS):
            actions = skirmish.options(order=survey.is_done_with)
            for action in actions:
                survey.outlook(skirmish.game, action)
            for prompt in skirmish.game.prompts:
                if prompt.ask.stake is not None:
                    survey.stake(skirmish.game, prompt)
            skirmish.go_on(actions)
        if seed and not survey.short:
            break
    assert survey.faults == []
    assert survey.short == []


def test_no_outlook_is_left_out_of_the_survey():
    kinds = (kind for system in systems().values() for kind in system.actions)
    assert {name_of(kind, "outlook") for kind in kinds} == {*OUTLOOKS, *WORDS_ONLY}


@pytest.mark.parametrize(
    ("ours", "target", "gap", "action"),
    [
        ("Dominator", {}, 40, TableFire(ship="A", target="B", weapons="nova")),
        ("Dominator", {}, 55, TableFire(ship="A", target="B", weapons="nova")),
        ("Dominator", {"traits": "holofields"}, 40, TableFire(ship="A", target="B", weapons="nova")),
        ("Dominator", {}, 40, TableFire(ship="A", target="52,50")),
        ("Lunar", {"braced": "yes"}, 20, Launch(ship="A", ordnance="torpedoes", target="B")),
        ("Lunar", {"hits": 1}, 20, Launch(ship="A", ordnance="torpedoes", target="B")),
    ],
)
def test_gothic_shots_that_random_play_seldom_lines_up(ours, target, gap, action):
    table = Tabled().ours("A", ours, 50, 10).theirs("B", "Murder", 50, 10 + gap, 90)
    table.set("B", **target)
    table.standing, survey = {(1, "brace"): ASK}, Survey(table.system)
    survey.outlook(table.game, action)
    table.play(action, RandomDice(Random(0)))
    for prompt in table.game.prompts:
        survey.stake(table.game, prompt)
    assert survey.faults == []
    assert any(survey.checked[each] for each in survey.wanted)
