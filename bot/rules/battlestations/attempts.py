"""Rolling a check: the dice, the profession's re-roll, then Luck. Its effects wait until the result is final."""

from fractions import Fraction
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from bot.rules.battlestations.checks import Trial
from bot.rules.battlestations.units import BayPlay, Crew, get
from bot.rules.core import Ask, Check, Checked, Choice, Faces, Preset, Question, Step, Steps, always, percent

SPEND, ACCEPT, DODGE, ALLOW = "spend", "accept", "dodge", "allow"


class Result(Step):
    """What comes of a check. `success` is how far it passed by, or None if it failed."""

    success: int | None = None

    def run(self, play: BayPlay) -> Steps:
        return self.failed(play) if self.success is None else self.passed(play, self.success)

    def passed(self, play: BayPlay, success: int) -> Steps:
        raise NotImplementedError

    def failed(self, play: BayPlay) -> Steps:
        raise NotImplementedError


StoredResult = Annotated[Result, PlainValidator(Result.unpack), PlainSerializer(Result.pack)]


class Attempt(Step, tag="battlestations.attempt"):
    """Roll a check, and go on to its result."""

    trial: Trial
    then: StoredResult

    def run(self, play: BayPlay) -> Steps:
        crew = get(play.game, self.trial.roller, Crew) if self.trial.free_reroll else None
        if crew and self.trial.chance > self.trial.check.chance:
            play.say(f"With {profession_of(crew)}'s re-roll, the chance in all is {percent(self.trial.chance)}.")
        rolled = _roll(play, self.trial.label, self.trial.check)
        if crew and not rolled.passed:
            rolled = self.reroll(play, rolled.faces, f"As {profession_of(crew)}, {crew.name}")
        return self.settle(rolled)

    def reroll(self, play: BayPlay, faces: Faces, who: str) -> Checked:
        return _roll(play, f"{who} re-rolls the {min(faces)}", self.trial.again(max(faces)), kept=(max(faces),))

    def settle(self, rolled: Checked) -> Steps:
        if rolled.passed:
            return [self.then.but(success=rolled.margin)]
        return [OfferLuck(attempt=self, faces=rolled.faces)]


class OfferLuck(Question, tag="battlestations.offer-luck"):
    """A check has failed. Ask whoever has Luck that could still save it."""

    attempt: Attempt
    faces: Faces

    def ask(self, play: BayPlay) -> Ask | None:
        trial = self.attempt.trial
        if trial.roller is None:
            return None
        crew = get(play.game, trial.roller, Crew)
        if not trial.rescue(self.faces, crew.luck):
            return None
        play.headline(f"{trial.label} falls short, unless Luck saves it")
        text = f"{trial.label} fails on {self.faces[0]} and {self.faces[1]}."
        chances = trial.rescue(self.faces, 1), trial.rescue(self.faces, crew.luck)
        return luck_question(crew, text, min(self.faces), chances, "to pass", "The check fails.")

    def answered(self, play: BayPlay, choice: str) -> Steps:
        if choice == ACCEPT:
            return self.run(play)
        crew = spend_luck(play, self.attempt.trial.roller)
        return self.attempt.settle(self.attempt.reroll(play, self.faces, f"With Luck, {crew.name}"))

    def run(self, play: BayPlay) -> Steps:
        return [self.attempt.then]


def luck_question(crew: Crew, text: str, die: int, chances: tuple[Fraction, Fraction], aim: str, cost: str) -> Ask:
    """Ask whether to re-roll a die. `chances` are those of one point of Luck, and of all that is left."""
    once, in_all = chances
    further = f", or {percent(in_all)} using up to {crew.luck}" if crew.luck > 1 else ""
    spend = f"1 of {crew.luck} Luck re-rolls the {die}: {percent(once)} {aim}{further}."
    choices = Choice(key=SPEND, label="Spend Luck", risk=spend), Choice(key=ACCEPT, label="Accept", risk=cost)
    even = Preset(choice=SPEND, label="Spend Luck at 50% or better", threshold=0.5, otherwise=ACCEPT)
    return Ask(
        party=crew.party,
        text=text,
        choices=choices,
        subject=crew.id,
        stake=float(once),
        presets=(*always(*choices), even),
        cautious=ACCEPT,
        topic="luck",
        units=(crew.id,),
    )


def dodge_choices(trial: Trial, aim: str, cost: str) -> tuple[Choice, Choice]:
    dodge = Choice(key=DODGE, label="Dodge", risk=f"{percent(trial.chance)} {aim}")
    return dodge, Choice(key=ALLOW, label="Allow", risk=cost)


def spend_luck(play: BayPlay, crew_id: int | None) -> Crew:
    crew = get(play.game, crew_id, Crew)
    return play.change(crew, luck=crew.luck - 1)


def profession_of(crew: Crew) -> str:
    return f"{'an' if crew.profession == 'engineer' else 'a'} {crew.profession}"


def _roll(play: BayPlay, label: str, check: Check, kept: Faces = ()) -> Checked:
    rolled = play.check(label, check)
    faces = (*kept, *rolled.faces)
    if faces == (1, 1) and rolled.margin >= 0 and play.setting("double_one_fails") == "yes":
        play.result("failed on a double 1")
    elif rolled.passed:
        play.result(f"passed by {rolled.margin}" if rolled.margin else "passed exactly")
    return rolled._replace(faces=faces)
