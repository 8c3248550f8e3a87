"""Moving through the phases of a turn."""

from bot.rules.core.idle import IDLE_TOPIC, SKIP, note_first_idle, skip_idle
from bot.rules.core.names import pick, spelt
from bot.rules.core.parties import Party
from bot.rules.core.play import AnyPlay
from bot.rules.core.procedure import Action, Step, Steps
from bot.rules.core.prompts import leave_standing, resume
from bot.rules.core.refusal import Refusal
from bot.rules.core.state import SETUP
from bot.rules.core.table.tabletop import is_deploying
from bot.rules.core.verdicts import decide
from bot.rules.core.words import listed

_GM_ANSWERS = "A GM can, with /gm answer."


class Done(Action, tag="done"):
    """My side is done with this phase, or with all its phases before the next one called `to`."""

    to: str | None = None

    def begin(self, play: AnyPlay) -> Steps:
        parties = self.parties(play)
        if self.to is not None:
            to = spelt(self.to, (phase.name for phase in play.system.phases), "phase")
            self.require_no_loss(play, parties)
            _pass_until(play, parties, to)
        for party in parties:
            play.speak_for(party)
            play.finish_for(party)
        names = listed(map(play.game.name_of, parties))
        if rest := _unfinished(play):
            play.headline(f"{names} finished: {play.game.when}")
            play.tell(f"Still waiting for {listed(map(play.game.name_of, rest))}.")
            return play.system.phase_named[play.game.phase].hands_on(play)
        if play.system.tabletop and is_deploying(play.game):
            play.system.tabletop.check_fleets(play.game)
        play.say(f"{names} finished: {play.game.when}.")
        return _closing(play)

    def parties(self, play: AnyPlay) -> list[Party]:
        return _finishing(play)

    def require_no_loss(self, play: AnyPlay, parties: list[Party]) -> None:
        """What a side has yet to do would tell a GM what it has sealed."""
        sealed = play.system.seals(play.game)
        for party in parties:
            if sealed and play.actor.seats[party.side] and not play.actor.speaks_for(party):
                continue
            if loss := play.system.phase_named[play.game.phase].stops_pass(play, party):
                raise Refusal(f"{loss} Do that first, or give it up with Done with phase.", "T2")


class DoneFor(Done, tag="done-for"):
    """Finish the phase, or several, for one party that never answered."""

    edit = "pass"

    party: Party

    def parties(self, play: AnyPlay) -> list[Party]:
        return [self.party]

    def require_no_loss(self, play: AnyPlay, parties: list[Party]) -> None:
        """They have been reminded of this very phase three times."""


class ForceNext(Action, tag="force-next"):
    """End the phase for whoever is due, with all that follows from it. The referee decides who may."""

    def begin(self, play: AnyPlay) -> Steps:
        waiting = play.system.waiting(play.game)
        play.acted_for.update(party.side for party in waiting)
        play.say(f"Ended for {listed(map(play.game.name_of, waiting))}: {play.game.when}.")
        return _closing(play)


class SkipIdlePhases(Action, tag="skip-idle"):
    """From now on, a side is done with any phase in which it has nothing left to do."""

    side: int

    def begin(self, play: AnyPlay) -> None:
        leave_standing(play, Party(side=self.side), IDLE_TOPIC, SKIP, None)


class JumpToPhase(Action, tag="jump-to-phase"):
    """Jump within the present turn, and run nothing."""

    edit = "record"

    to: str

    def begin(self, play: AnyPlay) -> None:
        phase, game = pick(self.to, play.system.phase_named, "phase").name, play.game
        play.require_no_prompt(_GM_ANSWERS)
        if game.table and game.table.sealed:
            raise Refusal("That would lose the sealed deployments. End set-up with /gm next first.")
        active = game.playing[0] if game.active is None else game.active
        play.update(passing={})
        _enter(play, game.turn, active if play.system.takes_turns and phase != SETUP else None, phase)
        play.headline(play.game.when)
        play.say(f"Jumped from {game.when}. Nothing was rolled or moved on the way.")


class Withdraw(Action, tag="withdraw"):
    """One side gives up while two or more fight on."""

    side: int

    def begin(self, play: AnyPlay) -> Steps:
        game = play.game
        play.speak_for(Party(side=self.side))
        play.update(conceded=(*game.conceded, self.side))
        play.headline(f"{game.sides[self.side]} conceded")
        play.say("The other sides fight on.")
        theirs = [prompt for prompt in game.prompts if prompt.ask.party.side == self.side]
        return [*(step for prompt in theirs for step in resume(play, prompt, prompt.ask.cautious)), MoveOn()]


class MoveOn(Step, tag="move-on"):
    """Leave a phase that only a side that has conceded was holding up, once the prompts still open are answered."""

    def run(self, play: AnyPlay) -> Steps:
        game = play.game
        if game.prompts:
            _after_prompts(play, self)
            return None
        if game.active in game.conceded:
            return [NextPhase(after=play.system.phases[-1].name)]
        return None if _unfinished(play) else [EndPhase()]


class EndPhase(Step, tag="end-phase"):
    """Run what happens as the phase ends."""

    def run(self, play: AnyPlay) -> Steps:
        phase = play.system.phase_named[play.game.phase]
        play.section(f"End of {play.game.when}")
        return [*(phase.ends(play) or ()), NextPhase(after=phase.name)]


class NextPhase(Step, tag="next-phase"):
    """Go on to the next phase, the next side, or the next turn."""

    after: str

    def run(self, play: AnyPlay) -> Steps:
        game, names = play.game, list(play.system.phase_named)
        first_side = game.playing[0] if play.system.takes_turns else None
        if self.after == SETUP:
            return [BeginPhase(turn=game.turn, active=first_side, phase=names[1])]
        if self.after != names[-1]:
            return [BeginPhase(turn=game.turn, active=game.active, phase=names[names.index(self.after) + 1])]
        if later := [side for side in game.playing if game.active is not None and game.plays_after(side, game.active)]:
            return [BeginPhase(turn=game.turn, active=later[0], phase=names[1])]
        play.section(f"End of turn {game.turn}")
        ending = list(play.system.turn_ends(play) or ())
        return [*ending, BeginPhase(turn=game.turn + 1, active=first_side, phase=names[1])]


class BeginPhase(Step, tag="begin-phase"):
    """Run what happens as a phase begins, unless it is skipped."""

    turn: int
    active: int | None
    phase: str

    def run(self, play: AnyPlay) -> Steps:
        _enter(play, self.turn, self.active, self.phase)
        if play.game.out_of_time:  # before anything is rolled in a turn that does not count
            decide(play)
        play.update(passing={key: to for key, to in play.game.passing.items() if to != self.phase})
        phase = play.system.phase_named[self.phase]
        if phase.skipped(play.game):
            return [NextPhase(after=self.phase)]
        play.section(play.game.when, subject=play.game.when)
        return [*(phase.begins(play) or ()), AwaitParties()]


class AwaitParties(Step, tag="await-parties"):
    """Stop here, unless everyone who is due has asked to pass this phase, or skips it for being idle."""

    def run(self, play: AnyPlay) -> Steps:
        passing = _pass_this_phase(play)
        skip_idle(play, _unfinished(play))
        if not (waiting := _unfinished(play)):
            if not play.game.prompts:
                return [EndPhase()]
            _after_prompts(play, self)
            return None
        for side in (side for side in play.game.playing if _is_cut_short(play, Party(side=side), passing)):
            play.tell(f"The pass of {play.game.sides[side]} stops here, since another side must act first.")
        play.update(passing=passing)
        due = listed(map(play.game.name_of, play.system.due(play.game)))
        play.section("")
        if skipped := [phase for phase in dict.fromkeys(play.skipped) if phase != play.game.phase]:
            play.tell(f"Nothing left to do in phase{'s' * (len(skipped) > 1)} {listed(skipped)}.")
        play.skipped.clear()
        play.tell(f"Over to {due}: {play.game.when}." if play.title or play.kept_title else f"Over to {due}.")
        if play.game.turn == 1:
            play.say(play.system.about_phase(play.game))
        note_first_idle(play, waiting)
        return None


def take_back_pass(play: AnyPlay) -> None:
    """A party that acts again is no longer passing, nor done with this phase."""
    for party in play.system.parties(play.game) if play.game.passing else ():
        acting = party.side in play.acted_for and (party.player is None or play.actor.speaks_for(party))
        if acting and party.key in play.game.passing:
            stop_passing(play, party)
            play.tell(f"Acting again takes back the pass of {play.game.name_of(party)}.")


def stop_passing(play: AnyPlay, party: Party) -> None:
    passing = {key: to for key, to in play.game.passing.items() if key != party.key}
    play.update(passing=passing, done=tuple(key for key in play.game.done if key != party.key))


def finish_if_idle(play: AnyPlay) -> list[Step]:
    """After an action: end the phase, if that was the last thing that anyone had to do in it."""
    if not (waiting := _unfinished(play)):
        return []
    skip_idle(play, waiting)
    if not (rest := _unfinished(play)):
        return [EndPhase()]
    return [] if rest == waiting else list(play.system.phase_named[play.game.phase].hands_on(play) or ())


def _is_cut_short(play: AnyPlay, party: Party, passing: dict[str, str]) -> bool:
    """Whether a side's pass ends because, in its own turn, another side now reacts."""
    reacting = play.system.phase_named[play.game.phase].reacts
    return reacting and party.key in play.game.passing and party.key not in passing


def _after_prompts(play: AnyPlay, step: Step) -> None:
    """Leave a step until the newest open prompt has been answered."""
    *others, last = play.game.prompts
    play.update(prompts=(*others, last.but(rest=(*last.rest, step))))


def _pass_until(play: AnyPlay, parties: list[Party], to: str) -> None:
    game, system = play.game, play.system
    names = [phase.name for phase in system.phases]
    ahead = (names * 2)[names.index(game.phase) + 1 if game.phase in names else 0 :]
    passed = [game.phase, *(name for name in ahead[: ahead.index(to)] if not system.phase_named[name].reacts)]
    if len(passed) > 1:
        play.tell(f"Passed by {listed(map(game.name_of, parties))}: phases {listed(passed)}.")
    play.update(passing=game.passing | {party.key: to for party in parties})


def _pass_this_phase(play: AnyPlay) -> dict[str, str]:
    """Finish the phase for those who are passing. Gives their passes; one by a party that is not due is forgotten."""
    passing = {}
    for party in play.system.parties(play.game):
        if (to := play.game.passing.get(party.key)) is None:
            continue
        if loss := play.system.phase_named[play.game.phase].stops_pass(play, party):
            play.tell(f"{loss} The pass of {play.game.name_of(party)} stops here.")
        else:
            passing[party.key] = to
            play.finish_for(party)
    return passing


def _enter(play: AnyPlay, turn: int, active: int | None, phase: str) -> None:
    play.update(turn=turn, active=active, phase=phase, phase_id=play.context.serial, done=())


def _unfinished(play: AnyPlay) -> list[Party]:
    return [party for party in play.system.parties(play.game) if party.key not in play.game.done]


def _finishing(play: AnyPlay) -> list[Party]:
    """The parties that the actor is saying "done" for. A GM covers empty sides, but never an opponent by a slip."""
    actor, waiting = play.actor, list(play.system.waiting(play.game))
    if own := [party for party in waiting if actor.speaks_for(party)]:
        return own
    if actor.gm and (vacant := [party for party in waiting if not actor.seats[party.side]]):
        return vacant
    if actor.gm and not actor.sides:
        return waiting
    play.require_player()
    advice = "To end it for them, use /gm next." if actor.gm else "You will be told when it is your go."
    advice = "The result is decided, so end the battle with /battle end." if play.game.verdict else advice
    raise Refusal(f"It is {play.game.when}, waiting for {listed(map(play.game.name_of, waiting))}. {advice}", "T2")


def _closing(play: AnyPlay) -> Steps:
    play.require_no_prompt(_GM_ANSWERS)
    return [EndPhase()]
