"""Skin Dancing: who may try, the check, and what comes of it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from bot.rules.acta.classes import CraftClass
from bot.rules.acta.contact import lock, make_contact, require_enemy, require_in_play, require_unlocked, split_names
from bot.rules.acta.crash import Crash, fail, impact_of
from bot.rules.acta.muster import enlist
from bot.rules.acta.state import ATTACK, MOVEMENT, ActaGame, ActaPlay, note, special_action_taken
from bot.rules.acta.tables import TABLES
from bot.rules.acta.ties import escorts_against, host_of
from bot.rules.acta.traits import Trait
from bot.rules.acta.units import Craft, Ease, is_hull
from bot.rules.core import (
    Check,
    Command,
    Faces,
    FormField,
    Modifier,
    Option,
    Outlook,
    PickupAction,
    Reason,
    Refusal,
    Staged,
    Step,
    Steps,
    Units,
    listed,
    percent,
    pickup_names,
    plural,
    signed,
    stated,
    usually,
)
from bot.rules.core.ruling import Tone

SHIP_NEEDS, FLIGHT_NEEDS = 9, 5
ROLL = "skin dance"  # how the label of its roll ends
_ONE = (1,)


def a_one_fails(faces: Faces) -> bool | None:
    return False if faces == _ONE else None


def approach_modifiers(target: Craft, setting: Callable[[str], str]) -> Iterator[Modifier]:
    """Each line of the rule counts once, however many of its words apply."""
    if target.is_station:
        yield Modifier(+2, "space station")
    slow = _named(Lumbering=target.has(Trait.LUMBERING), adrift=target.is_adrift)
    if slow and (not target.is_station or setting("station_modifiers") == "add"):
        yield Modifier(+1, f"target is {slow}")
    if nimble := _named(Agile=target.has(Trait.AGILE), Dodge=target.has(Trait.DODGE), SM=target.super_manoeuvrable):
        yield Modifier(-1, f"target's {nimble}")


def dance_check(
    dancer: Craft, target: Craft, escorts: int, setting: Callable[[str], str], extra: tuple[Modifier, ...] = ()
) -> Check:
    """The roll to skin dance. `setting` is asked only for settings that have a say in it."""
    modifiers = list(approach_modifiers(target, setting))
    if not dancer.is_flight:
        penalty = [Modifier(-escorts, "close escort")] if escorts else []
        modifiers = [*dancer.crew_modifiers, *modifiers, *penalty]
    elif modifiers and setting("fighter_modifiers") == "no":
        modifiers = []
    return risky_check(FLIGHT_NEEDS if dancer.is_flight else SHIP_NEEDS, (*modifiers, *extra), setting)


def risky_check(need: int, modifiers: tuple[Modifier, ...], setting: Callable[[str], str]) -> Check:
    """A check on which a natural 1 that fails is a crash."""
    check = Check(1, need, modifiers)
    if check.passes(_ONE) and setting("natural_one") == "always":
        return Check(1, need, modifiers, natural=a_one_fails)
    return check


def crash_chance(check: Check) -> Fraction:
    return Fraction(not check.passes(_ONE), 6)


def odds(check: Check) -> str:
    """The three ways in which a check can go, with a warning if it cannot pass."""
    crash = crash_chance(check)
    if not check.chance:
        return f"Warning: this cannot succeed, even on a 6, and a 1 still crashes ({percent(crash)})."
    return f"{percent(check.chance)} to pass, {percent(1 - check.chance - crash)} to fail, {percent(crash)} to crash."


def roll_risk(play: ActaPlay, label: str, check: Check) -> bool | None:
    """Roll a check that can crash: True if it passes, False if it fails and None for a crash."""
    if not check.chance:
        play.say(odds(check))
    rolled = play.check(label, check)
    if not rolled.passed and rolled.faces == _ONE:
        play.result("a natural 1: crash")
        return None
    return rolled.passed


def require_dancer(game: ActaGame, craft: Craft) -> None:
    """Refuse unless this craft may try to skin dance now."""
    if not craft.stats.skin_dancer or craft.is_station:
        raise Refusal(
            f"{craft.name} cannot skin dance. Only Blue Stars, White Stars, White Star IIs, Minbari fighters, Shials "
            "and White Star Fighters can; a GM can allow another by setting its skin_dancer field.",
            "S1",
        )
    if craft.turn.attempt_entry is not None or craft.dance != "none":
        raise Refusal(
            f"{craft.name} has had its one try this turn. It can try again next turn.",
            "S5",
            entry=craft.turn.attempt_entry,
        )
    require_unlocked(game, require_in_play(craft))
    if (attacked := craft.turn.fire_entry or craft.turn.dogfight_entry) is not None:
        message = f"{craft.name} has attacked this turn, and a dancer may attack only its host. Dance next turn."
        raise Refusal(message, "S5", entry=attacked)
    if why := craft.barred or special_action_taken(game, craft):
        raise Refusal(f"Skin dancing is a Special Action, and {craft.name} can take none because {why}.", "S3")


def require_host(game: ActaGame, target: Craft) -> None:
    """Refuse unless this craft can be danced on."""
    if target.is_flight:
        raise Refusal(f"{target.name} is a flight, and nobody can skin dance on fighters. Choose a ship.", "S6")
    if target.is_hulk_or_gone:
        raise Refusal(f"{target.name} is {target.condition}. Choose a ship that is fighting or adrift.", "S6")
    if host := host_of(game, target):
        raise Refusal(f"{target.name} is itself skin dancing, on {host.name}. Choose another ship.", "S7")


_DANCERS = Units("own", lambda craft: craft.stats.skin_dancer, classes=lambda kind: kind.skin_dancer)
_HOSTS = Units("enemy", is_hull, classes=lambda kind: kind.kind != "flight")


class SkinDance(PickupAction, tag="acta.skindance"):
    """Try to skin dance. `dancer` may name several, with commas. `escorts` are those that the bot does not track."""

    command = Command("skindance", "A Call to Arms: try to skin dance on an enemy ship.", "Skin dance")
    phases, where = (MOVEMENT,), "stated"

    dancer: Annotated[
        str,
        Option(
            "Your craft, or several with commas; a class if there is no battle here", _DANCERS, most=1000, many=True
        ),
    ]
    target: Annotated[str, Option("The enemy ship that it has touched; a class if there is no battle here", _HOSTS)]
    escorts: Annotated[
        int, Option("Flights on close escort that the bot is not tracking", usually(0, 1, 2, 3, 4), most=20)
    ] = 0
    modifier: Ease = 0
    reason: Reason = None

    def begin(self, play: ActaPlay) -> Steps:
        dancers, target = self._judged(play)
        ids, extra = tuple(dancer.id for dancer in dancers), stated(self.modifier, self.reason)
        attempt = Attempt(dancers=ids, target=target.id, escorts=self.escorts, extra=extra)
        return [attempt, Tally(dancers=ids, target=target.id)]

    def stage(self, play: ActaPlay) -> Staged:
        classes = play.unit_class(self.dancer, CraftClass), play.unit_class(self.target, CraftClass)
        names = pickup_names(classes[0].name, classes[1].name)
        dancer, target = (enlist(play, names[side], side, classes[side]) for side in (0, 1))
        self._require_escorts()
        require_dancer(play.game, dancer)
        require_host(play.game, target)
        boxes = (
            [] if dancer.is_flight else [("dancer", dancer, "cq", "CQ"), ("dancer", dancer, "damage", "Damage left")]
        )
        boxes += [("target", target, "damage", "Damage left"), ("target", target, "status", "status")]
        boxes += [("target", target, "crew", "Crew left")] if target.crew else []
        form = tuple(FormField.of(*box) for box in boxes)
        return Staged(action=self.but(dancer=dancer.name, target=target.name), form=form)

    def preview(self, play: ActaPlay) -> None:
        dancer, target = play.game.find(self.dancer), play.game.find(self.target)
        play.headline(f"{dancer.name} will try to skin dance on {target.name}")
        escorts = self.escorts + len(escorts_against(play.game, dancer, target))
        if dancer.is_flight and escorts:
            play.say("A close escort will block it: the two will be in a dogfight, and no die is rolled.")
            return
        check = dance_check(dancer, target, escorts, play.setting, stated(self.modifier, self.reason))
        modifiers = "".join(f" {signed(amount)} ({reason})" for amount, reason in check.modifiers)
        play.say(f"D6{modifiers} needs {check.need}.")
        play.say(odds(check))
        play.say(f"A crash destroys {dancer.name}, and attacks {target.name} with {impact_of(dancer).profile}.")

    def outlook(self, play: ActaPlay, steps: Sequence[Step]) -> Outlook:
        attempt = next(step for step in steps if isinstance(step, Attempt))
        return attempt.outlook(play)

    def _judged(self, play: ActaPlay) -> tuple[list[Craft], Craft]:
        dancers = [play.own(name) for name in split_names(play, self.dancer)]
        self._require_escorts()
        for dancer in dancers:
            play.require_phase(dancer.side, *self.phases)
            require_dancer(play.game, dancer)
        target = play.other(self.target)
        for dancer in dancers:
            require_enemy(dancer, target, "S6")
        require_host(play.game, target)
        return dancers, target

    def _require_escorts(self) -> None:
        if not 0 <= self.escorts <= (most := TABLES.most_close_escorts):
            raise Refusal(f"A ship has up to {most} flights on close escort. Give a number from 0 to {most}.", "S18")


class Attempt(Step, tag="acta.attempt"):
    """The first of `dancers` goes in, and the rest follow. `escorts` counts the untracked ones still free."""

    dancers: tuple[int, ...]
    target: int
    escorts: int = 0
    extra: tuple[Modifier, ...] = ()

    def run(self, play: ActaPlay) -> Steps:
        dancer, target = play[self.dancers[0]], play[self.target]
        play.section(f"{dancer.name} goes in on {target.name}")
        free, left, steps = escorts_against(play.game, dancer, target), self.escorts, []
        if target.is_hulk_or_gone or dancer.barred:
            play.say(f"{dancer.name} can no longer make the attempt, and does not use up its try.")
        elif dancer.is_flight and (free or left):
            _block(play, dancer, target, free[0] if free else None)
            left -= not free
        else:
            steps = self._roll(play, dancer, target, len(free) + left)
            for flight in free:
                note(play, flight, hindered_for=target.id)
            if (free or left) and play.setting("escort_penalty_spends") == "yes":
                left = 0
                for flight in free:
                    note(play, flight, escort_spent=True)
        return [*steps, self.but(dancers=self.dancers[1:], escorts=left)] if self.dancers[1:] else steps

    def outlook(self, play: ActaPlay, *, warn: bool = False) -> Outlook:
        dancer, target = play[self.dancers[0]], play[self.target]
        escorts = self.escorts + len(escorts_against(play.game, dancer, target))
        if dancer.is_flight and escorts:
            return Outlook("an escort will block")
        check = dance_check(dancer, target, escorts, play.setting, self.extra)
        if not check.chance:
            return Outlook("cannot succeed, can crash", -1)
        outlook, crash = Outlook.of(check.chance), crash_chance(check)
        return (
            outlook._replace(text=f"{outlook.text} to dance, {percent(crash)} to crash") if warn and crash else outlook
        )

    def _roll(self, play: ActaPlay, dancer: Craft, target: Craft, escorts: int) -> list[Step]:
        note(play, play.change(dancer, escorting=None), attempt_entry=play.context.serial)
        if self.escorts:
            play.tell(f"Stated: {plural(self.escorts, 'flight')} on close escort.")
        passed = roll_risk(
            play, f"{dancer.name}: {ROLL}", dance_check(dancer, target, escorts, play.setting, self.extra)
        )
        if passed is None:
            play.headline(f"{dancer.name} is about to crash into {target.name}", "disaster")
            return [Crash(craft=dancer.id, ship=target.id)]
        if passed:
            _succeed(play, dancer, target)
        else:
            fail(play, dancer, target)
            play.headline(f"{dancer.name} fails to skin dance on {target.name}", "failure")
        return []


class Tally(Step, tag="acta.tally"):
    """Say once what the successes may do, and sum up several attempts in the headline."""

    dancers: tuple[int, ...]
    target: int

    def run(self, play: ActaPlay) -> None:
        if dancing := [play[dancer].name for dancer in self.dancers if play[dancer].dance == "dancing"]:
            _brief(play, dancing[0] if len(dancing) == 1 else "each dancer", play[self.target])
        if len(self.dancers) > 1:
            self._sum_up(play)

    def _sum_up(self, play: ActaPlay) -> None:
        results = [play[dancer].dance if play[dancer].in_play else "lost" for dancer in self.dancers]
        counts = [
            f"{results.count(word)} {word}" for word in ("dancing", "failed", "blocked", "lost") if word in results
        ]
        tone: Tone = "disaster" if "lost" in results else "success" if "dancing" in results else "failure"
        play.headline(f"{len(results)} go in on {play[self.target].name}: {listed(counts) or 'none arrives'}", tone)


def _named(**applies: bool) -> str:
    return listed(name for name, true in applies.items() if true)


def _block(play: ActaPlay, flight: Craft, target: Craft, escort: Craft | None) -> None:
    note(play, flight, attempt_entry=play.context.serial, met_stated_escort=escort is None)
    play.change(flight, dance="blocked", escorting=None)
    if escort:
        note(play, escort, escort_spent=True)
        lock(play, flight, escort)
    blocker, how = (escort.name, "") if escort else ("A stated escort", " or at the table")
    play.tell(f"{blocker} blocks it, with no roll, and is used up.")
    play.say(f"They fight in the {ATTACK} phase{'' if play.game.table else f', with /acta dogfight{how}'}.")
    play.headline(f"{flight.name} is blocked by {target.name}'s close escort", "failure")


def _succeed(play: ActaPlay, dancer: Craft, target: Craft) -> None:
    make_contact(play, dancer, target, "dancing")
    play.headline(f"{dancer.name} is skin dancing on {target.name}", "success")
    play.say(f"{dancer.name} is skin dancing, and keeps its heading.")


def _brief(play: ActaPlay, who: str, host: Craft) -> None:
    play.section("Until the turn ends")
    play.say(f"If {host.name} moves, {who} is carried along and takes its heading.")
    if not host.is_stricken:
        when = f"In the {ATTACK} phase it" if play.game.strict else "It"
        play.say(f"{when} may fire every weapon at {host.name}, and at nothing else, ignoring arcs and Interceptors.")
    play.say(f"{host.name} cannot shoot it. Other ships need Precise or Accurate weapons, and flights must engage it.")
