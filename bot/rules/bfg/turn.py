"""What happens by itself as the phases pass: orders lapse, hulks drift, crews repair, and fires burn."""

from collections.abc import Iterator

from bot.rules.bfg.catastrophe import knock_out, roll_catastrophe, warn_bystanders
from bot.rules.bfg.damage import lose_hits
from bot.rules.bfg.leadership import is_out_of_turn
from bot.rules.bfg.table import turn as table
from bot.rules.bfg.table.boarding import close_quarters, let_go
from bot.rules.bfg.table.clearing import ClearMarkers
from bot.rules.bfg.table.reserves import call_reserves, give_up_reserves
from bot.rules.bfg.tables import CRITICALS
from bot.rules.bfg.units import GothicPlay, Ship, clear_base, fighting, half
from bot.rules.core import Ask, Choice, Preset, Question, Step, Steps, listed, plural
from bot.rules.core.standing import CAUTIOUS


def movement_begins(play: GothicPlay) -> Steps:
    let_go(play)
    call_reserves(play)
    ships = _active_ships(play)
    lapsed = [ship for ship in ships if ship.order and not play.game.this_turn(ship.ordered)]
    for ship in lapsed:
        play.change(ship, order=None, shared_thrust=None)
    if names := listed(ship.name for ship in lapsed if ship.in_play):
        play.say(f"Last turn's orders come off: {names}.")
    return [Drift(ship=ship.id) for ship in _left_to_bot(play, "drift", list(filter(_is_adrift, ships)))]


def movement_ends(play: GothicPlay) -> Steps:
    """Ships have moved off the blast markers that were on their bases."""
    if play.game.table:
        give_up_reserves(play)
        return table.finish_moves(play)
    for ship in _active_ships(play):
        if ship.blast_markers or ship.shields_down:
            clear_base(play, ship)
    return None


def end_begins(play: GothicPlay) -> Steps:
    return [*(close_quarters(play) or ()), Upkeep()] if play.game.table else Upkeep().run(play)


class Upkeep(Step, tag="bfg.upkeep"):
    """Every side's crews work in every End phase."""

    def run(self, play: GothicPlay) -> Steps:
        damaged = [ship for ship in play.game.units.values() if ship.criticals and ship.in_play and ship.repairable]
        return [DamageControl(ship=ship.id) for ship in _left_to_bot(play, "damage control and fires", damaged)]


def end_ends(play: GothicPlay) -> Steps:
    for ship in _active_ships(play):
        if ship.braced_until is not None and ship.braced_until <= play.game.turn:
            play.change(ship, braced_until=None)
    return [ClearMarkers()] if play.game.table else None


def forget_old_blasts(play: GothicPlay) -> None:
    """As a turn ends: an explosion's bystanders can be resolved through the turn after it, and no later."""
    if blasts := play.game.extra.blasts:
        play.remember(blasts={source: blast for source, blast in blasts.items() if blast.turn == play.game.turn})


def _left_to_bot(play: GothicPlay, chore: str, ships: list[Ship]) -> list[Ship]:
    """The ships that the bot must roll for: none, with a reminder, where the table does its own upkeep."""
    if not ships or play.game.table or play.upkeep:
        return ships
    play.tell(f"Settle {chore} at the table: {listed(ship.name for ship in ships)}.")
    return []


def _active_ships(play: GothicPlay) -> list[Ship]:
    return list(play.game.of_side(play.game.active))


def _is_adrift(ship: Ship) -> bool:
    if ship.in_play:
        return "orbit" in ship.criticals
    return ship.fate == "blazing-hulk" or (ship.is_hulk and not ship.is_defence)


class Drift(Step, tag="bfg.drift"):
    """A hulk drifts, and rolls again if it is blazing. A defence that has lost its orbit falls."""

    ship: int

    def run(self, play: GothicPlay) -> Steps:
        ship = play.game.units.get(self.ship)
        if ship is None or not ship.on_table:  # another hulk's explosion, or an edit during its prompt, took it
            return None
        play.section(f"{ship.name} is {'falling' if ship.in_play else ship.condition}", ship.name)
        if ship.pose:
            return [*table.drift(play, ship), Blaze(ship=ship.id)]
        if ship.in_play:
            play.result(f"move it {play.total('Orbit lost', 1)} cm towards the planet")
        elif not ship.is_defence:
            play.result(f"move it {play.total('Drift', 4)} cm ahead, and put a blast marker on it")
        return [Blaze(ship=ship.id)]


class Blaze(Step, tag="bfg.blaze"):
    """A blazing hulk rolls again after each move."""

    ship: int

    def run(self, play: GothicPlay) -> None:
        if (ship := play.game.units.get(self.ship)) and ship.fate == "blazing-hulk":
            warn_bystanders(play, roll_catastrophe(play, ship))


class DamageControl(Step, tag="bfg.damage-control"):
    """A D6 for each hit left; each 6 repairs a critical. Then any fires burn."""

    ship: int

    def run(self, play: GothicPlay) -> Iterator[Step]:
        if fighting(play, self.ship) and (ship := play[self.ship]).repairable:
            play.section(f"Damage control: {ship.name}", f"Repairs on {ship.name}")
            label = "Half its hits left, for blast markers" if ship.blast_markers else "A die for each hit left"
            repairs = play.pool(label, half(ship.hits) if ship.blast_markers else ship.hits, 6, "repair")
            yield from (Repair(ship=ship.id, left=left) for left in range(repairs, 0, -1))
            yield Burn(ship=ship.id)


class Repair(Question, tag="bfg.repair"):
    """Use one of the `left` repairs. The owner chooses only when they cannot mend everything."""

    ship: int
    left: int

    def ask(self, play: GothicPlay) -> Ask | None:
        ship = play[self.ship]
        kinds = list(dict.fromkeys(ship.repairable))
        if len(kinds) < 2 or self.left >= len(ship.repairable):
            return None
        return Ask(
            party=ship.party,
            text=f"{ship.name} has {plural(self.left, 'repair')} to make, of: {ship.criticals_text}. Which first?",
            choices=tuple(Choice(key=key, label=CRITICALS[key].title, risk=CRITICALS[key].effect) for key in kinds),
            cautious=kinds[0],
            topic="repair",
            subject=ship.id,
            presets=(Preset(choice=CAUTIOUS, label="Always the most urgent"),),
            units=(ship.id,),
            usual=CAUTIOUS if is_out_of_turn(play.game, ship) else None,
        )

    def run(self, play: GothicPlay) -> None:
        if repairable := play[self.ship].repairable:
            self.answered(play, repairable[0])

    def answered(self, play: GothicPlay, choice: str) -> None:
        criticals = list((ship := play[self.ship]).criticals)
        criticals.remove(choice)
        play.change(ship, criticals=tuple(criticals))
        play.say(f"Repaired on {ship.name}: {choice.replace('-', ' ')}.")


class Burn(Step, tag="bfg.burn"):
    """Each fire does a point of damage. It comes from a critical, so there is no save and no critical check."""

    ship: int

    def run(self, play: GothicPlay) -> None:
        if fires := play[self.ship].criticals.count("fire"):
            lose_hits(play, self.ship, fires, "fire damage")
            if not play[self.ship].hits:
                warn_bystanders(play, knock_out(play, play[self.ship]))
