"""Hits on a fighter: the dodge, the damage level, the wounds, and the end of it."""

from bot.rules.battlestations import checks
from bot.rules.battlestations.acting import mark, spend_action, used_this_phase
from bot.rules.battlestations.attempts import DODGE, Attempt, Result, dodge_choices
from bot.rules.battlestations.places import occupants, pilots, stand_down, wreck
from bot.rules.battlestations.units import BayGame, BayPlay, Crew, Fighter, Mine, get, has_acted, status_at
from bot.rules.core import Ask, Modifier, Question, Step, Steps, listed


def destroyed_at(game: BayGame) -> int | None:
    """The damage level that destroys a fighter, or None where a survival check decides."""
    track = game.settings["fighter_destroyed_at"]
    return int(track) if track.isdigit() else None


class Damage(Step, tag="battlestations.damage"):
    """A fighter takes a level. With `wounds`, each occupant takes 1D6."""

    fighter: int
    cause: str
    wounds: bool = True

    def run(self, play: BayPlay) -> Steps:
        fighter = get(play.game, self.fighter, Fighter)
        fighter = play.change(fighter, damage=fighter.damage + 1)
        play.headline(f"{self.cause}: damage level {fighter.damage}", "failure")
        play.section("Damage")
        play.say(f"{fighter.name} takes a damage level.")
        if self.wounds:
            _wound_all(play, fighter, "hit")
        fate = Survives(fighter=fighter.id, cause=self.cause)
        limit = destroyed_at(play.game)
        if limit is None or fighter.damage >= 3:
            play.setting("fighter_destroyed_at")
        if limit is not None:
            return [fate] if fighter.damage >= limit else None
        luckiest = max(pilots(play.game, fighter), key=lambda crew: crew.luck, default=None)
        trial = checks.survival(play.game, fighter).but(roller=luckiest.id if luckiest else None)
        return [Attempt(trial=trial, then=fate) if trial.chance else fate]


class Survives(Result, tag="battlestations.survives"):
    """A damaged fighter holds together, or does not."""

    fighter: int
    cause: str

    def passed(self, play: BayPlay, success: int) -> None:
        fighter = get(play.game, self.fighter, Fighter)
        play.headline(f"{self.cause}: it holds together at damage level {fighter.damage}", "failure")

    def failed(self, play: BayPlay) -> None:
        fighter = get(play.game, self.fighter, Fighter)
        play.section(f"{fighter.name} breaks up at damage level {fighter.damage}")
        _wound_all(play, fighter, "thrown clear")
        wreck(play, fighter)
        play.headline(f"{self.cause}: {fighter.name} is destroyed", "disaster", tells=[fighter])
        if names := listed(play[crew].name for crew in fighter.seats):
            at = play[fighter.id].at
            play.say(f"Left in the bay: {names}." if fighter.status == "bay" else f"Spacewalking at {at}: {names}.")
        else:
            play.say("Nobody was aboard.")


def _wound_all(play: BayPlay, fighter: Fighter, how: str) -> None:
    for crew in occupants(play.game, fighter):
        if crew.status == "dead":
            continue
        hp = crew.hp - play.total(f"{crew.name} is {how}", 1)
        status = crew.status if hp > 0 else status_at(hp)  # a stunned character is not woken by a wound
        play.change(crew, hp=hp, status=status)
        if status != "active":
            stand_down(play, crew)
        play.result(f"{hp} hp left" if status == "active" else f"{status} at {hp} hp")


class Dodged(Result, tag="battlestations.dodged"):
    """A threat misses a fighter, or hits it. `mine` is the mine, if it is one."""

    fighter: int
    source: str
    mine: int | None = None

    def passed(self, play: BayPlay, success: int) -> None:
        play.headline(f"{play[self.fighter].name} dodges {self.source}", "success")
        if self.mine is not None:
            play.say("The mine stays where it is.")

    def failed(self, play: BayPlay) -> Steps:
        if self.mine is not None:
            play.change(get(play.game, self.mine, Mine), status="gone")
        return [Damage(fighter=self.fighter, cause=f"{play[self.fighter].name} is hit by {self.source}")]


class Threat(Question, tag="battlestations.threat"):
    """A mine, or a shot with that to-hit `success`, is about to hit. The best pilot dodges, if anyone can."""

    hit: Dodged
    success: int = 0
    modifiers: tuple[Modifier, ...] = ()

    @property
    def _dodge(self) -> str:
        return "Dodge Incoming" if self.hit.mine is None else "Dodge Mine"

    def _dodge_by(self, pilot: Crew) -> str:
        return f"{self._dodge} by {pilot.id}"

    def ask(self, play: BayPlay) -> Ask | None:
        if not self._takes_action(play.game) or isinstance(pilot := self._dodger(play.game), str):
            return None
        play.setting("dodge_costs_action")
        text = f"{play[self.hit.fighter].name} is about to be hit by {self.hit.source}."
        play.headline(text.removesuffix("."))
        aim = f"to avoid it, for {pilot.name}'s action this phase."
        choices = dodge_choices(self._trial(play.game, pilot), aim, "A damage level, and 1D6 to each occupant.")
        return Ask(party=pilot.party, text=text, choices=choices, cautious=DODGE, topic="dodge", subject=pilot.id)

    def answered(self, play: BayPlay, choice: str) -> Steps:
        return self.run(play) if choice == DODGE else [self.hit]

    def run(self, play: BayPlay) -> Steps:
        play.section(self._dodge if self.hit.mine is None else f"{self._dodge}: {self.hit.source}")
        pilot, fighter = self._dodger(play.game), get(play.game, self.hit.fighter, Fighter)
        if _costs_action(play.game):
            play.setting("dodge_costs_action")
        if self.hit.mine is not None and used_this_phase(play.game, fighter, self._dodge):
            play.setting("mine_dodges")
        if isinstance(pilot, str):
            play.tell(f"No dodge: {pilot}.")
            return [self.hit]
        if self._takes_action(play.game):
            spend_action(play, pilot)
        mark(play, fighter, self._dodge)
        mark(play, fighter, self._dodge_by(pilot))
        return [Attempt(trial=self._trial(play.game, pilot), then=self.hit)]

    def _takes_action(self, game: BayGame) -> bool:
        """An action that has gone on Dodge Mine pays for every mine of the phase."""
        return _costs_action(game) and not used_this_phase(game, get(game, self.hit.fighter, Fighter), self._dodge)

    def _dodger(self, game: BayGame) -> Crew | str:
        """Who dodges, or why nobody does."""
        fighter = get(game, self.hit.fighter, Fighter)
        if fighter.status != "flying":
            return f"{fighter.name} is not in flight"
        if not (able := pilots(game, fighter)):
            return "nobody conscious is at the controls"
        each = self.hit.mine is not None and game.settings["mine_dodges"] == "each"
        if used_this_phase(game, fighter, self._dodge) and not each:
            return f"{fighter.name} has had this phase's one {self._dodge}"
        if self._takes_action(game):
            able = [crew for crew in able if not has_acted(game, crew)]
        elif _costs_action(game):
            able = [crew for crew in able if used_this_phase(game, fighter, self._dodge_by(crew))]
        if not able:
            return "nobody aboard has an action left"
        check = self._trial(game, able[0]).check
        return able[0] if check.chance else f"it needs {check.need}, and {able[0].name} can reach {12 + check.bonus}"

    def _trial(self, game: BayGame, pilot: Crew) -> checks.Trial:
        if self.hit.mine is not None:
            return checks.dodge_mine(game, pilot)
        return checks.dodge_incoming(game, pilot, self.success).plus(*self.modifiers)


def _costs_action(game: BayGame) -> bool:
    return game.settings["dodge_costs_action"] == "yes"
