"""A ship in an asteroid field."""

from bot.rules.bfg.brace import OfferBrace
from bot.rules.bfg.damage import strike
from bot.rules.bfg.expected import A_DIE, Pool, beyond, hull_lost
from bot.rules.bfg.leadership import LeadershipTest, leadership_test
from bot.rules.bfg.orders import is_thrusting
from bot.rules.bfg.table.markers import SLOWING
from bot.rules.bfg.units import GothicGame, GothicPlay, fighting, squadron_of
from bot.rules.core import Check, Step, Steps

_PASSED, _UNROLLED = 0, -1


class AsteroidTest(LeadershipTest, tag="bfg.asteroid-test"):
    """A squadron tests once for each field, and its escorts share one D6 of hits. `key` remembers how that went."""

    title = "asteroid test"
    field: str
    key: str

    def check(self, game: GothicGame) -> Check:
        ship = game.units[self.ship]
        best = max(mate.present_leadership for mate in squadron_of(game, ship))
        return leadership_test(3 if is_thrusting(game, ship) else 2, best)

    def run(self, play: GothicPlay) -> Steps:
        ship, known = play[self.ship], play.game.extra.asteroid_hits.get(self.key)
        play.section(f"{ship.name} in {self.field}")
        if known is not None:
            return self._hits(play) if known != _PASSED else None
        if ship.stats.size != "escort":
            return super().run(play)
        tries = (f"{ship.name}: {self.title}{again}" for again in ("", ", re-rolled for an escort"))
        passed = any(play.check(label, self.check(play.game)).passed for label in tries)
        return self.passed(play) if passed else self.failed(play)

    def passed(self, play: GothicPlay) -> Steps:
        _note(play, self.key, _PASSED)
        return None

    def failed(self, play: GothicPlay) -> Steps:
        _note(play, self.key, _UNROLLED)
        return self._hits(play)

    def _hits(self, play: GothicPlay) -> Steps:
        ship, left = play[self.ship], play.game.extra.asteroid_hits[self.key]
        hits = [A_DIE if left == _UNROLLED else [Pool(left, 1)]]
        # An escort takes only what destroys it, and leaves the rest to its squadron.
        expected = hull_lost([ship], hits) if ship.stats.size == "escort" else beyond(ship.shields_up, hits)
        offer = OfferBrace(ship=self.ship, threat=f"D6 hits from {self.field}", expected=expected, moving=True)
        return [offer, AsteroidHits(ship=self.ship, key=self.key)]


class AsteroidHits(Step, tag="bfg.asteroid-hits"):
    """Shields take these without markers, but the ship is slowed."""

    ship: int
    key: str

    def run(self, play: GothicPlay) -> None:
        if not fighting(play, self.ship):
            return
        ship, hits = play[self.ship], play.game.extra.asteroid_hits.get(self.key, _UNROLLED)
        hits = play.total("Asteroid hits", 1) if hits == _UNROLLED else hits
        if ship.stats.size == "escort":
            taken = min(hits, ship.shields_up + ship.hits)
            _note(play, self.key, hits - taken)
            hits = taken
        if stopped := min(hits, ship.shields_up):
            play.change(ship, lag=SLOWING)
            play.tell(f"Shields stop {stopped}, and {ship.name} loses {SLOWING} cm.")
        strike(play, ship.id, hits - stopped)


def _note(play: GothicPlay, key: str, hits: int) -> None:
    play.remember(asteroid_hits=play.game.extra.asteroid_hits | {key: hits})
