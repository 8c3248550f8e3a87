"""How a station shares out its Interceptors."""

from typing import Annotated

from bot.rules.acta.state import ActaPlay
from bot.rules.core import Action, Command, Option, Refusal, Units, plural, usually

MOST_DICE = 50


class Allot(Action, tag="acta.allot"):
    """Say ahead of time how many dice meet each attacker, so that no attack waits for an answer."""

    command = Command("acta interceptors", "Say how many of a station's Interceptor dice meet each attacker.")

    station: Annotated[str, Option("Your station", Units("own", lambda craft: craft.is_station and craft.in_play))]
    dice: Annotated[int, Option("The most that one attacker gets", usually(1, 2, 3, 4, 5), least=1, most=MOST_DICE)]

    def begin(self, play: ActaPlay) -> None:
        station = play.own(self.station)
        if not (station.is_station and station.in_play and station.interceptors):
            raise Refusal(f"{station.name} is not a station with working Interceptors. Choose one that is.", "ACTA20")
        if not 1 <= self.dice <= MOST_DICE:
            raise Refusal(f"Give from 1 to {MOST_DICE} dice.", "ACTA20")
        play.change(station, allotment=self.dice)
        dice = plural(self.dice, "Interceptor die", "Interceptor dice")
        play.headline(f"{station.name} meets each attacker with {dice}")
        play.say(f"It has {station.interceptors} a turn. Once they are given out, later attackers meet none.")
