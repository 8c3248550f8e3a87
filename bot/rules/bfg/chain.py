"""The catastrophes of a collision, in which one ship's explosion can set off the other's."""

from dataclasses import dataclass, field

from bot.rules.bfg.catastrophe import catch, record, roll_catastrophe, warn_bystanders
from bot.rules.bfg.damage import through_shields, wound
from bot.rules.bfg.units import Blast, GothicPlay, Ship
from bot.rules.core import Modifier, plural


@dataclass(slots=True)
class Chain:
    """`rammer` and `target` are as they were before the impact. `damage` is each one's total so far, by id."""

    play: GothicPlay
    rammer: Ship
    target: Ship
    damage: dict[int, int]
    blasts: list[Blast] = field(default_factory=list)

    def resolve(self) -> None:
        """Each ship at 0 hits rolls once, the target first. A blast can bring the other to 0 in its turn."""
        while ship := next(filter(self._must_roll, (self.target, self.rammer)), None):
            self._explode(roll_catastrophe(self.play, self.play[ship.id], [self._modifier(ship)]))

    def warn_bystanders(self) -> None:
        for blast in self.blasts:
            warn_bystanders(self.play, blast)

    def _must_roll(self, ship: Ship) -> bool:
        present = self.play[ship.id]
        return present.in_play and not present.hits

    def _modifier(self, ship: Ship) -> Modifier:
        taken = self.damage[ship.id]
        return {
            "collision": Modifier(taken, "damage in this collision"),
            "battle": Modifier(taken + ship.stats.hits - ship.hits, "damage in this battle"),
            "overkill": Modifier(taken - ship.hits, "overkill"),
        }[self.play.setting("catastrophe_modifier")]

    def _explode(self, blast: Blast | None) -> None:
        if blast is None:
            return
        play, from_rammer = self.play, blast.source == self.rammer.id
        self.blasts.append(blast)
        other = play[self.target.id if from_rammer else self.rammer.id]
        if not other.on_table:
            return
        play.section(f"The blast hits {other.name}", f"Blast on {other.name}")
        if from_rammer and play.setting("contact_blast") == "rammer":
            if other.pose:
                return
            record(play, blast.but(touching=other.id))
            play.tell(f"At this table it is a bystander: use /bfg blast source:{self.rammer.name} target:{other.name}")
            return
        catch(play, blast, other.id)
        if other.is_hulk:
            play.say("It is already a hulk, so it rolls once more, unmodified.")
            self._explode(roll_catastrophe(play, other))
        else:
            self._hit(other, blast.strength)

    def _hit(self, ship: Ship, strength: int) -> None:
        play, before = self.play, self.damage[ship.id]
        defended = play.setting("contact_blast_shields") == "yes"
        play.tell(f"{plural(strength, 'automatic hit')}.")
        play.say(f"It is in contact{'' if defended else ', so it has no shields or Brace'}.")
        taken = wound(play, ship.id, through_shields(play, ship, strength) if defended else strength, saves=defended)
        self.damage[ship.id] += taken
        if taken:
            play.say(f"Its damage in this collision: {before} + {taken} = {before + taken}.")
