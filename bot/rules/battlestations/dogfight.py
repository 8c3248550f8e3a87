"""The dogfight: both pilots roll, then whoever is losing re-rolls until they cannot or will not."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import (
    CheckedAction,
    find,
    in_flight,
    involve_fighter,
    require_enemy,
    require_exposed,
    require_same_hex,
)
from bot.rules.battlestations.aims import BANDITS
from bot.rules.battlestations.attempts import ACCEPT, luck_question, profession_of, spend_luck
from bot.rules.battlestations.checks import D6, Trial
from bot.rules.battlestations.harm import Damage
from bot.rules.battlestations.places import pilots
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Fighter, get
from bot.rules.core import (
    Ask,
    Command,
    Faces,
    Model,
    Modifier,
    Option,
    Outlook,
    Question,
    Refusal,
    Roll,
    Step,
    Steps,
    percent,
)
from bot.rules.core.checks import throws

DEFENDER, ATTACKER = 0, 1
_FUMBLE = -1000  # below any total, so that a double 1 loses to all but another


class Hand(NamedTuple):
    """One pilot's dice, lowest first, with all that decides what they are worth."""

    faces: Faces
    bonus: int
    free_reroll: bool
    double_one_fails: bool

    @property
    def score(self) -> int:
        return _FUMBLE if self.double_one_fails and self.faces == (1, 1) else sum(self.faces) + self.bonus

    def rerolled(self, face: int) -> "Hand":
        return self._replace(faces=tuple(sorted((face, self.faces[1]))), free_reroll=False)


Hands = tuple[Hand, Hand]


class Odds(NamedTuple):
    """The attacker's chances, with both professions' re-rolls but no Luck."""

    win: Fraction
    tie: Fraction
    lose: Fraction


def loser(hands: Hands, attacker_wins_ties: bool) -> int | None:
    defender, attacker = hands[DEFENDER].score, hands[ATTACKER].score
    if attacker == defender and not attacker_wins_ties:
        return None
    return DEFENDER if attacker >= defender else ATTACKER


def odds(game: BayGame, attacker: Trial, defender: Trial) -> Odds:
    lead = attacker.check.bonus - defender.check.bonus
    return _odds((_hand(defender)._replace(bonus=0), _hand(attacker)._replace(bonus=lead)), _attacker_wins_ties(game))


@lru_cache(maxsize=512)
def _odds(unrolled: Hands, ties: bool) -> Odds:
    ways: dict[int | None, int] = dict.fromkeys((DEFENDER, None, ATTACKER), 0)

    def count(hands: Hands, weight: int) -> None:
        behind = loser(hands, ties)
        if behind is None or not hands[behind].free_reroll:
            ways[behind] += weight
            return
        for face in D6:
            count(_with(hands, behind, hands[behind].rerolled(face)), weight // 6)

    for first, orders in throws(2):
        for second, more in throws(2):
            count((unrolled[0]._replace(faces=first), unrolled[1]._replace(faces=second)), orders * more * 36)
    return Odds(*(Fraction(total, 6**6) for total in ways.values()))


@lru_cache(maxsize=32768)
def _recovery(hands: Hands, behind: int, ties: bool, luck: int) -> Fraction:
    """The chance that re-rolling the lower die up to `luck` times reaches a hand that is no longer losing."""
    if (saved := loser(hands, ties) != behind) or not luck:
        return Fraction(saved)
    after = (_with(hands, behind, hands[behind].rerolled(face)) for face in D6)
    return sum((_recovery(each, behind, ties, luck - 1) for each in after), Fraction()) / 6


def _hand(trial: Trial, faces: Faces = ()) -> Hand:
    return Hand(tuple(sorted(faces)), trial.check.bonus, trial.free_reroll, trial.double_one_fails)


def _with(hands: Hands, who: int, hand: Hand) -> Hands:
    return (hand, hands[ATTACKER]) if who == DEFENDER else (hands[DEFENDER], hand)


def _attacker_wins_ties(game: BayGame) -> bool:
    return game.settings["dogfight_tie"] == "attacker"


class Dogfight(CheckedAction, tag="battlestations.dogfight"):
    """Outfly an enemy fighter in the same hex."""

    command = Command("fighter dogfight", "Outfly a fighter: Piloting against Piloting. The loser is hit.")
    title = "Dogfight"

    target: Annotated[str, Option("An enemy fighter in the same hex", BANDITS)]

    def act(self, play: BayPlay, crew: Crew) -> Steps:
        fighter = in_flight(play.game, crew)
        target = involve_fighter(play, find(play.game, self.target, Fighter))
        require_enemy(crew, target)
        require_exposed(play, target, "F12")
        require_same_hex(play.game, fighter, target, "F12")
        if not (defenders := pilots(play.game, target)):
            play.say(f"Nobody conscious is at the controls of {target.name}, so it loses without a roll.")
            return [Damage(fighter=target.id, cause=f"{target.name} is outflown by {fighter.name}")]
        attacker, defender = self.modified(checks.dogfight(play.game, crew)), checks.dogfight(play.game, defenders[0])
        if not odds(play.game, attacker, defender).win:
            raise Refusal(f"{crew.name} cannot beat {defenders[0].name} on any dice. Choose another action.", "F44")
        return [Engage(duel=Duel(fighters=(target.id, fighter.id), trials=(defender, attacker)))]

    def outlook(self, play: BayPlay, steps: Sequence[Step]) -> Outlook:
        duel = next((step.duel for step in steps if isinstance(step, Engage)), None)
        return Outlook.of(duel.odds(play.game).win) if duel else super().outlook(play, steps)


class Duel(Model):
    """The two fighters and their pilots' checks, the defender's first."""

    fighters: tuple[int, int]
    trials: tuple[Trial, Trial]

    def odds(self, game: BayGame) -> Odds:
        return odds(game, self.trials[ATTACKER], self.trials[DEFENDER])


class Engage(Step, tag="battlestations.engage"):
    """Both pilots roll."""

    duel: Duel

    def run(self, play: BayPlay) -> Steps:
        win, tie, lose = map(percent, self.duel.odds(play.game))
        play.say(f"Before Luck, {play[self.duel.fighters[ATTACKER]].name} wins {win}, ties {tie} and loses {lose}.")
        first, second = (_hand(trial, _throw(play, trial.label, trial)) for trial in self.duel.trials)
        return [Tussle(duel=self.duel, hands=(first, second))]


class Tussle(Question, tag="battlestations.tussle"):
    """Whoever is losing re-rolls: by profession without asking, then with Luck."""

    duel: Duel
    hands: Hands

    def ask(self, play: BayPlay) -> Ask | None:
        ties = _attacker_wins_ties(play.game)
        if (behind := loser(self.hands, ties)) is None or (hand := self.hands[behind]).free_reroll:
            return None
        crew = get(play.game, self.duel.trials[behind].roller, Crew)
        once, in_all = (_recovery(self.hands, behind, ties, luck) for luck in (1, crew.luck))
        if not in_all:
            return None
        play.headline(f"{crew.name} is losing the dogfight, unless Luck saves it")
        text = f"{crew.name} is losing the dogfight, {self._scores(behind)}."
        cost = f"{play[self.duel.fighters[behind]].name} takes a level, and each occupant 1D6."
        return luck_question(crew, text, hand.faces[0], (once, in_all), "to stop losing", cost)

    def answered(self, play: BayPlay, choice: str) -> Steps:
        behind = loser(self.hands, _attacker_wins_ties(play.game))
        if choice == ACCEPT or behind is None:
            return self._end(play, behind)
        return self._reroll(play, behind, f"With Luck, {spend_luck(play, self.duel.trials[behind].roller).name}")

    def run(self, play: BayPlay) -> Steps:
        behind = loser(self.hands, _attacker_wins_ties(play.game))
        if behind is None or not self.hands[behind].free_reroll:
            return self._end(play, behind)
        crew = get(play.game, self.duel.trials[behind].roller, Crew)
        return self._reroll(play, behind, f"As {profession_of(crew)}, {crew.name}")

    def _reroll(self, play: BayPlay, behind: int, who: str) -> Steps:
        hand = self.hands[behind]
        (face,) = _throw(play, f"{who} re-rolls the {hand.faces[0]}", self.duel.trials[behind], kept=hand.faces[1:])
        return [self.but(hands=_with(self.hands, behind, hand.rerolled(face)))]

    def _end(self, play: BayPlay, behind: int | None) -> Steps:
        names = [play[fighter].name for fighter in self.duel.fighters]
        if tied := self.hands[DEFENDER].score == self.hands[ATTACKER].score:
            play.setting("dogfight_tie")
        if behind is None:
            play.headline(f"{names[ATTACKER]} and {names[DEFENDER]} fight to a draw")
            play.say(f"It ends {self._scores(ATTACKER)}, so nobody is hurt.")
            return None
        how = "the tie, as the attacker" if tied else f"by {self._scores(1 - behind)}"
        play.say(f"{names[1 - behind]} wins {how}.")
        return [Damage(fighter=self.duel.fighters[behind], cause=f"{names[behind]} is outflown by {names[1 - behind]}")]

    def _scores(self, first: int) -> str:
        scores = (self.hands[who].score for who in (first, 1 - first))
        return " to ".join("a double 1" if score == _FUMBLE else str(score) for score in scores)


def _throw(play: BayPlay, label: str, trial: Trial, kept: Faces = ()) -> Faces:
    """Roll what is not kept of a pilot's two dice. `play.total` will not do, for a re-roll needs the faces."""
    faces = play.dice.roll(2 - len(kept), 6)
    modifiers = (*(Modifier(face, "die kept") for face in kept), *trial.modifiers)
    play.say(Roll(label=label, faces=faces, modifiers=modifiers, total=sum(faces) + sum(kept) + trial.check.bonus))
    if (*kept, *faces) == (1, 1) and play.setting("double_one_fails") == "yes":
        play.result("a double 1")
    return faces
