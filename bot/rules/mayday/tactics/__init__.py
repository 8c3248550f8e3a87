"""How the computer plays Mayday. Its ships act together, so each level proposes one action for the whole side."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bot.rules.core import SETUP, Action, Batch, Chooser, Draft
from bot.rules.core.tactics import Plan, Tactics
from bot.rules.mayday.beams import Fire, Volley
from bot.rules.mayday.burn import Burn
from bot.rules.mayday.craft import LaunchCraft, Recover
from bot.rules.mayday.groups import Join, Split
from bot.rules.mayday.gunnery import RETURN_FIRE
from bot.rules.mayday.missiles import LaunchMissile
from bot.rules.mayday.movement import Boost
from bot.rules.mayday.orders import Jump, OrderStance
from bot.rules.mayday.tactics import cadet, courses, formations, launches, shots, stances
from bot.rules.mayday.tactics.appraisal import Appraisal
from bot.rules.mayday.tactics.reasons import reason
from bot.rules.mayday.units import Extra, MaydayGame, Piece

Duty = Callable[[Appraisal], Iterator[Action]]
MOST_AT_ONCE = 20  # actions in one entry, which also bounds the work of one thought
_HEADLINES: dict[type[Action], str] = {
    Boost: "{} pilots try for extra thrust",
    Burn: "{} groups move",
    Split: "{} ships split off",
    Join: "{} ships join groups",
    LaunchCraft: "{} craft launched",
    Recover: "{} craft recovered",
    LaunchMissile: "{} missiles launched",
    OrderStance: "{} groups change stance",
    Jump: "{} ships try to jump",
}


@dataclass(frozen=True)
class Commander(Tactics[Piece, Extra]):
    """Goes through each phase's `duties` in order. A duty gives actions of one kind, until none is worth taking."""

    appraise: type[Appraisal]
    duties: Mapping[str, Sequence[Duty]]

    def in_order(self, game: MaydayGame, own: Sequence[Piece]) -> Iterable[Piece]:
        """One unit stands for its side."""
        return own[:1]

    def drafts(self, chooser: Chooser[Piece, Extra], unit: Piece | None) -> Iterable[Draft[Piece, Extra]]:
        return ()

    def plans(self, chooser: Chooser[Piece, Extra], unit: Piece | None) -> Iterable[Plan]:
        if unit is None or unit.side is None:
            return ()
        appraisal = self.appraise(chooser, unit.side)
        for duty in self.duties[chooser.game.phase]:
            if actions := list(islice(duty(appraisal), MOST_AT_ONCE)):
                return [Plan(1, _joint(actions), reason(appraisal, actions))]
        return ()


def _joint(actions: Sequence[Action]) -> Action:
    if len(actions) == 1:
        return actions[0]
    if volley := tuple(action for action in actions if isinstance(action, Fire)):
        return Volley(shots=volley)
    return Batch(headline=_HEADLINES[type(actions[0])].format(len(actions)), actions=tuple(actions))


TACTICS = {
    "cadet": Commander(
        cadet.Glance,
        {
            SETUP: [cadet.stances],
            "movement": [cadet.moves],
            "beams": [cadet.shots],
            RETURN_FIRE: [cadet.shots],
            "launch": [launches.craft, cadet.missiles],
            "orders": [cadet.stances, stances.jumps],
        },
    ),
    "captain": Commander(
        Appraisal,
        {
            SETUP: [formations.splits, formations.joins, stances.changes],
            "movement": [courses.boosts, courses.moves],
            "beams": [shots.best],
            RETURN_FIRE: [shots.best],
            "launch": [formations.splits, formations.joins, launches.craft, launches.recoveries, launches.missiles],
            "orders": [stances.changes, stances.jumps],
        },
    ),
}
