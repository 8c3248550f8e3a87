"""Bystanders in an explosion."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.catastrophe import catch
from bot.rules.bfg.damage import report, strike, through_shields, wound
from bot.rules.bfg.expected import Pool, beyond, hit_chance
from bot.rules.bfg.units import Blast, Fleets, GothicGame, GothicPlay, Ship, is_on_table, require_on_table
from bot.rules.core import Action, Candidate, Command, Draft, Offer, Option, Refusal, Step, Steps, Units, plural


def blast_steps(play: GothicPlay, blast: Blast, ship_id: int) -> list[Step]:
    """Resolve an explosion against one ship by the rulebook: Brace, lance shots on 4+, and shields."""
    source = play[blast.source].name
    shots = BlastShots(source=blast.source, source_name=source, ship=ship_id, strength=blast.strength)
    threat = f"{plural(blast.strength, 'lance shot')} from the explosion of {source}"
    expected = beyond(play[ship_id].shields_up, [[Pool(blast.strength, hit_chance(4))]])
    return (
        [OfferBrace(ship=ship_id, threat=threat, expected=expected), shots]
        if blast.strength > play[ship_id].shields_up
        else [shots]
    )


class BlastShots(Step, tag="bfg.blast-shots"):
    """Roll an explosion's lance shots at one ship."""

    source: int
    source_name: str
    ship: int
    strength: int

    def run(self, play: GothicPlay) -> None:
        if blast := play.game.extra.blasts.get(self.source):
            catch(play, blast, self.ship)
        if (ship := play[self.ship]).on_table:
            play.section(f"The blast reaches {ship.name}", ship.name)
            hits = play.pool("Lance shots", self.strength, 4)
            if ship.pose is None:
                damage = strike(play, ship.id, through_shields(play, ship, hits))
                report(play, f"{self.source_name} explodes: ", play[ship.id], damage)
            else:  # G25: a ship that this wrecks rolls its fate once all the shots are done
                harm = wound if ship.in_play else strike
                harm(play, ship.id, through_shields(play, ship, hits, play[self.source].pose))


def _explosions(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    for blast in reversed(draft.game.extra.blasts.values()):
        yield Candidate(draft.game.units[blast.source].name, f"strength {blast.strength}, radius {blast.radius} cm")


class ResolveBlast(Action, tag="bfg.blast"):
    """A ship was inside an explosion's radius. Whoever commands either ship may say so."""

    command = Command("bfg blast", "Resolve an explosion against a bystander.", odds="blast bfg")
    where = "stated"

    source: Annotated[str, Option("The ship that exploded", _explosions)]
    target: Annotated[str, Option("A ship inside the radius", Units("any", is_on_table))]

    def begin(self, play: GothicPlay) -> Steps:
        source, target = play.game.find(self.source), play.other(self.target)
        play.command(source if play.actor.speaks_for(source.party) else target)
        if (blast := play.game.extra.blasts.get(source.id)) is None:
            raise Refusal(f"{source.name} has not exploded this turn or last. Choose a ship that has.", "C37")
        if target.id in blast.caught:
            message = f"{target.name} has had its share of that blast. Choose another ship."
            raise Refusal(message, "C37", entry=blast.caught[target.id])
        require_on_table(target)
        play.headline(f"{target.name} is caught in the explosion of {source.name}")
        play.tell(f"Stated: {target.name} was within {blast.radius} cm of {source.name}.")
        return blast_steps(play, blast, target.id)


def is_bystander(game: GothicGame, blast: Blast, ship: Ship) -> bool:
    """Whether the blast could be resolved against this ship now."""
    return ship.on_table and ship.id not in blast.caught and not game.holding(ship)


def blast_offers(game: GothicGame) -> Iterator[Offer]:
    """A button for each ship that is known to be inside a blast, by being in base contact."""
    for blast in game.extra.blasts.values():
        ship = game.units.get(blast.touching) if blast.touching is not None else None
        if ship and is_bystander(game, blast, ship):
            action = ResolveBlast(source=game.units[blast.source].name, target=ship.name)
            yield Offer(key=f"blast/{blast.source}/{ship.id}", label=f"Blast on {ship.name}", action=action)
