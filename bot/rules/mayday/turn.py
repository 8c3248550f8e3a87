"""What happens by itself as the phases pass."""

from bot.rules.core import Party, Steps
from bot.rules.mayday import missiles, movement
from bot.rules.mayday.groups import groups, trim
from bot.rules.mayday.gunnery import may_fire
from bot.rules.mayday.standing import FollowOrders
from bot.rules.mayday.units import MaydayPlay


def movement_ends(play: MaydayPlay) -> None:
    movement.coast(play, play.game.active or 0)
    missiles.home(play, play.game.active or 0)
    play.shows_chart = True


def beams_begin(play: MaydayPlay) -> None:
    side = play.game.active or 0
    if Party(side=side).key not in play.game.passing and not may_fire(play.game, side):
        play.say("No beams can reach a target this turn.")


def return_fire_begins(play: MaydayPlay) -> Steps:
    if play.game.settings["return_fire"] == "all":
        play.setting("return_fire")
        play.say("In this battle every group may fire now, at any target, whether or not it was shot at.")
    return [FollowOrders()]


def launch_ends(play: MaydayPlay) -> None:
    for group in groups(play.game, play.game.active or 0):
        trim(play, group)
    missiles.attack(play, play.game.active or 0)
