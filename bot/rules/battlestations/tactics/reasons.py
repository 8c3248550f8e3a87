"""Why the computer does a thing, where its plan does not say."""

from collections.abc import Sequence

from bot.rules.battlestations.bay import Board, Disembark, Launch, Patch, Repair, RepairBay, Stow
from bot.rules.battlestations.docking import Assault, Dock, Land, Rescue, Undock
from bot.rules.battlestations.dogfight import Dogfight
from bot.rules.battlestations.gunnery import Attack
from bot.rules.battlestations.units import BayPlay
from bot.rules.core import Action, Step

_REASONS: dict[type[Action], str] = {
    Attack: "{chance} to hit {target}",
    Dogfight: "{chance} to outfly {target}, before Luck",
    Launch: "{crew} is the best pilot aboard: {chance} to launch",
    Board: "{craft} has a seat to fill before it flies",
    Stow: "a bay is free for {craft}: {chance} to bring it out",
    Repair: "{chance} to make {craft} whole before it flies again",
    RepairBay: "nothing can launch from a broken bay: {chance} to mend it",
    Patch: "damage hinders every check: {chance} to remove a level",
    Rescue: "{chance} to reach {spacewalker}",
    Land: "{chance} to get safely aboard {ship}",
    Dock: "{ship} has no bay to land in: {chance} to dock",
    Undock: "a docked fighter can neither shoot nor dodge",
    Disembark: "{crew} counts towards the goal only once inside the starship",
    Assault: "time is nearly up, and boarders score: {chance} to get them aboard",
}


def why(action: Action, play: BayPlay, steps: Sequence[Step]) -> str:
    return _REASONS[type(action)].format(chance=action.outlook(play, steps).text, **dict(action))
