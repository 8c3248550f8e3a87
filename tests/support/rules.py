"""Plays the pure rules directly, with no bot: for rule tests and random play."""

import random

from bot.rules.core import Actor, Chooser, Context, Party, Player, Refusal
from bot.rules.core.dice import LoadedDice
from bot.rules.core.edits import SetField
from bot.rules.core.engine import apply, awaited, deploy, new_game
from bot.rules.core.phases import ForceNext
from bot.rules.core.prompts import Answer
from bot.rules.core.standing import Standing
from bot.rules.core.system import TABLE_TOPICS
from tests.support.limits import assert_fits

GM = 100


class RandomDice:
    def __init__(self, rng):
        self.rng, self.drawn = rng, []

    def roll(self, count, sides):
        faces = tuple(self.rng.randint(1, sides) for _ in range(count))
        self.drawn += faces
        return faces


def any_settings(rng, system):
    return {name: rng.choice(topic.values) for name, topic in system.settings.items()}


class Rules:
    """A game under test. User n + 1 plays side n; actions are a GM's unless `by` says otherwise."""

    def __init__(self, system, sides=("Red", "Blue"), *, strict=False, scenario=None, settings=None, **options):
        self.system, self.serial, self.standing, self.ruling = system, 0, {}, None
        self.left = ()  # the standing answers that actions have left
        if chosen := scenario and system.scenarios[scenario]:
            sides, settings = chosen.sides, chosen.settings | (settings or {})
            options = {"map": chosen.map, "turn_limit": chosen.turns} | options
        self.seats = [[Player(id=side + 1, name=f"player{side + 1}")] for side in range(len(sides))]
        self.game = new_game(system, sides, settings, strict=strict, **options)
        if chosen:
            self.game = deploy(system, self.game, chosen, self.context())

    def context(self, dice=None, by=GM):
        return Context(
            Actor(by, by == GM, self.seats),
            dice or LoadedDice(),
            self.serial + 1,
            standing=(
                *self.left,
                *(
                    Standing(party=Party(side=side), topic=topic, choice=choice, label=choice)
                    for (side, topic), choice in self.standing.items()
                ),
            ),
        )

    def play(self, action, dice, by=GM):
        outcome = apply(self.system, self.game, action, self.context(dice, by))
        self.game, self.ruling, self.serial = outcome.game, outcome.ruling, self.serial + 1
        self.left = tuple(left for left in outcome.standing if left.entry is not None)
        return outcome.ruling

    def do(self, action, dice="", by=GM):
        """Play an action that must draw exactly these faces, such as "3 4 | 2"."""
        loaded = LoadedDice(map(int, dice.replace("|", " ").split()))
        ruling = self.play(action, loaded, by)
        assert not loaded.faces, f"dice left over: {list(loaded.faces)}"
        return ruling

    def refused(self, action, by=GM):
        """The refusal that an action must meet."""
        try:
            self.do(action, by=by)
        except Refusal as refusal:
            self._assert_explained(refusal)
            return refusal
        raise AssertionError(f"{action!r} was accepted")

    def answer(self, label, dice="", by=GM):
        prompt = self.game.prompts[-1]
        (choice,) = (choice for choice in prompt.ask.choices if choice.label == label)
        return self.do(Answer(prompt=prompt.id, choice=choice.key), dice, by)

    def next(self, dice=""):
        return self.do(ForceNext(), dice)

    def set(self, unit, **fields):
        for field, value in fields.items():
            self.do(SetField(unit=unit, field=field, value=str(value)))

    def __getitem__(self, name):
        return self.system.facts(self.game, self.game.find(name))

    @property
    def text(self):
        """All the words of the last ruling."""
        return self.ruling.model_dump_json()

    def fuzz(self, propose, seed, steps, check=lambda game: None, until=lambda game: False, deep=True):
        """Play `propose(rng, game)` again and again, answering prompts at random. Returns the tags accepted.

        With `deep`, each step also proves that the old state is untouched and that the new one survives storage
        and fits Discord's limits.
        """
        rng, accepted = random.Random(seed), []
        for _ in range(steps):
            if until(self.game):
                break
            before, dice = self.game, RandomDice(rng)
            stored = deep and before.model_dump_json()
            if answering := before.prompts and rng.random() < 0.8:
                prompt = rng.choice(before.prompts)
                action = Answer(prompt=prompt.id, choice=rng.choice(prompt.ask.choices).key)
            else:
                action = propose(rng, before)
            try:
                self.play(action, dice)
            except Refusal as refusal:
                if answering or dice.drawn:
                    raise
                self._assert_explained(refusal)
            else:
                accepted.append(action.tag)
                assert [face for roll in self.ruling.rolls for face in roll.faces] == dice.drawn, "a die is not shown"
                assert awaited(self.system, self.game), "nobody is due"
                check(self.game)
                if deep:
                    assert type(before).model_validate_json(self.game.model_dump_json()) == self.game
                    assert_fits(self.system, self.game, self.ruling)
            assert not deep or before.model_dump_json() == stored, "the old state was changed"
        return accepted

    def chooser(self, by=GM):
        return Chooser(self.system, self.game, self.context(by=by))

    def _assert_explained(self, refusal):
        known = {topic.id for topic in (*self.system.topics, *TABLE_TOPICS)}
        assert refusal.rule is None or refusal.rule in known, f"/rules cannot explain {refusal.rule}"
