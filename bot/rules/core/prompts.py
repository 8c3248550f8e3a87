"""Asking a question in mid-procedure, and answering it: by a button, or by a standing answer."""

from collections.abc import Iterable

from bot.rules.core.parties import Party
from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action, Ask, Prompt, Question, Step, Steps, StoredQuestion
from bot.rules.core.refusal import Refusal
from bot.rules.core.ruling import Ruling
from bot.rules.core.standing import ASK, CAUTIOUS, Preset, Standing, standing_for
from bot.rules.core.state import AnyGame, Unit

_STANDING = "That standing answer"


class Answer(Action, tag="answer"):
    """Answer an open prompt, and go on with its procedure."""

    prompt: str
    choice: str

    def begin(self, play: AnyPlay) -> Steps:
        prompt = _open_prompt(play, self.prompt)
        if (choice := next((choice for choice in prompt.ask.choices if choice.key == self.choice), None)) is None:
            raise _closed()
        play.speak_for(prompt.ask.party, "That choice")
        play.headline(f"{play.game.name_of(prompt.ask.party)}: {choice.label}")
        play.kind = "answer"
        return resume(play, prompt, choice.key)


class AnswerFor(Answer, tag="answer-for"):
    """Answer for a party that never did."""

    edit = "pass"


class AnswerAlways(Action, tag="answer-always"):
    """Answer an open prompt and every one like it: for the whole party, or `alone` for the unit that is asked."""

    prompt: str
    preset: Preset
    alone: bool = False

    def begin(self, play: AnyPlay) -> Steps:
        ask = _open_prompt(play, self.prompt).ask
        unit = play[ask.subject] if self.alone and ask.subject is not None else None
        if unit is None and ask.subject is not None:  # the unit's own "ask" would leave this prompt open
            play.standing = _without(play.standing, ask.party, ask.topic or "", ask.subject)
        plain = (each.label for each in ask.choices if each.key == self.preset.choice and self.preset.threshold is None)
        preset = self.preset.but(label=next(plain, self.preset.label))
        return leave_standing(play, ask.party, ask.topic or "", preset, unit)


class ClearStanding(Action, tag="clear-standing"):
    """Be asked again."""

    party: Party
    topic: str
    unit: int | None = None

    def begin(self, play: AnyPlay) -> None:
        play.speak_for(self.party, _STANDING)
        play.standing, play.kind = _without(play.standing, self.party, self.topic, self.unit), "table"
        play.headline(_no_standing(play.game, self.party, self.topic, play.game.units.get(self.unit or 0)))


def leave_standing(play: AnyPlay, party: Party, topic: str, preset: Preset | None, unit: Unit | None) -> list[Step]:
    """Leave a standing answer or, with no `preset`, ask to be asked. It also answers whatever is open now."""
    play.speak_for(party, _STANDING)
    unit_id = unit.id if unit else None
    play.standing = _without(play.standing, party, topic, unit_id)
    if preset is None and unit and standing_for(play.standing, party, topic):
        preset = Preset(choice=ASK, label="Ask each time")
    if preset is None:
        play.headline(_no_standing(play.game, party, topic, unit))
        return []
    left = Standing(**dict(preset), party=party, topic=topic, unit=unit_id, entry=play.context.serial)
    play.standing = (*play.standing, left)
    whose = unit.name if unit else play.game.name_of(party)
    play.headline(f"Standing answer of {whose}: {preset.label}")
    play.tell(f"From now on, for {whose}: {preset.label}. /battle answers clears that.")
    return _answer_open_prompts(play, topic)


def settled(play: AnyPlay, ask: Ask) -> str | None:
    """The answer to a question that nobody need be asked."""
    key = _standing_key(play, ask)
    if key is None and ask.party.side in play.game.conceded:
        key = ask.cautious
    for choice in ask.choices:
        if choice.key == key:
            play.say(f"{ask.text} The standing answer of {play.game.name_of(ask.party)} is: {choice.label}.")
            return key
    return None


def pause(play: AnyPlay, question: Question, ask: Ask, rest: Iterable[Step]) -> None:
    """Put a question, and keep the rest of the procedure until it is answered."""
    held = tuple(sorted(play.involved.union(ask.units)))
    prompt = Prompt(id=str(play.context.serial), ask=ask, question=question, rest=tuple(rest), units=held)
    play.update(prompts=(*play.game.prompts, prompt))
    if play.actor.is_computer and play.actor.speaks_for(ask.party):
        return  # it answers itself in its next entry
    title, *lines = _put(play.game, ask)
    play.section(title, subject=title)
    for line in lines:
        play.tell(line)


def resume(play: AnyPlay, prompt: Prompt, key: str) -> list[Step]:
    """Close a prompt with that answer, and give the steps that follow."""
    label = next(choice.label for choice in prompt.ask.choices if choice.key == key)
    play.update(prompts=tuple(other for other in play.game.prompts if other is not prompt))
    play.involved.update(prompt.units)
    play.say(f"{prompt.ask.text} {play.game.name_of(prompt.ask.party)} chose: {label}.")
    return [_Answered(question=prompt.question, choice=key), *prompt.rest]


def reopened(ruling: Ruling, game: AnyGame) -> Ruling:
    """A ruling that also puts again every question that is open."""
    for prompt in game.prompts:
        ruling = ruling.adding(*_put(game, prompt.ask))
    return ruling


class _Answered(Step, tag="answered"):
    """The answer to one prompt. It is stored only if it waits behind another that the same action answered."""

    question: StoredQuestion
    choice: str

    def run(self, play: AnyPlay) -> Steps:
        return self.question.answered(play, self.choice)


def _answer_open_prompts(play: AnyPlay, topic: str) -> list[Step]:
    steps: list[Step] = []
    for prompt in play.game.prompts:
        if prompt.ask.topic == topic and (key := _standing_key(play, prompt.ask)):
            play.kind = "answer"
            steps += resume(play, prompt, key)
    return steps


def _standing_key(play: AnyPlay, ask: Ask) -> str | None:
    if ask.topic is None:
        return None
    left = standing_for(play.standing, ask.party, ask.topic, ask.subject)
    key = play.context.answers(ask.party, ask.topic) or (left.answer(ask.stake) if left else ask.usual)
    return ask.cautious if key == CAUTIOUS else next((each.key for each in ask.choices if each.key == key), None)


def _without(left: Iterable[Standing], party: Party, topic: str, unit: int | None) -> tuple[Standing, ...]:
    return tuple(each for each in left if each.key != (party.key, topic, unit))


def _no_standing(game: AnyGame, party: Party, topic: str, unit: Unit | None) -> str:
    return f"{unit.name if unit else game.name_of(party)}: no standing answer on {topic.replace('-', ' ')} now"


def _open_prompt(play: AnyPlay, prompt_id: str) -> Prompt:
    if (prompt := next((prompt for prompt in play.game.prompts if prompt.id == prompt_id), None)) is None:
        raise _closed()
    return prompt


def _closed() -> Refusal:
    return Refusal("That question has been answered or cancelled. See /battle status for what is open.", "T3")


def _put(game: AnyGame, ask: Ask) -> list[str]:
    """A title, the question, and what each choice risks."""
    risks = (f"{choice.label}: {choice.risk}" for choice in ask.choices)
    return [f"{game.name_of(ask.party)} must choose", ask.text, *risks]
