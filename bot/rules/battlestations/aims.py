"""The units worth judging as the aim of a character's action, likeliest first."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from bot.rules.battlestations.places import fighter_of, position
from bot.rules.battlestations.survey import survey_of
from bot.rules.battlestations.units import Crew, Extra, Piece
from bot.rules.core import Draft, Units

_DOUBLE_SIX = 12

BayDraft: TypeAlias = Draft[Piece, Extra]


def _of_crew(near: Callable[[BayDraft, Crew], Iterable[Piece]], *kinds: str) -> Units:
    return Units(
        "any",
        lambda unit: unit.kind in kinds,
        near=lambda draft, unit: near(draft, unit) if unit.kind == "crew" else (),
    )


def _targets(draft: BayDraft, crew: Crew) -> Iterable[Piece]:
    best = _DOUBLE_SIX + crew.combat + draft.values.get("modifier", 0)
    return survey_of(draft.game).targets(fighter, best) if (fighter := fighter_of(draft.game, crew)) else ()


def _starships(draft: BayDraft, crew: Crew) -> Iterable[Piece]:
    return sorted(survey_of(draft.game).ships.at(position(draft.game, crew)), key=lambda ship: ship.side == crew.side)


AT_HAND = _of_crew(lambda draft, crew: survey_of(draft.game).at_hand(crew), "fighter")
BANDITS = _of_crew(
    lambda draft, crew: survey_of(draft.game).enemy_fighters[crew.side].at(position(draft.game, crew)), "fighter"
)
SPACEWALKERS = _of_crew(lambda draft, crew: survey_of(draft.game).spacewalkers.at(position(draft.game, crew)), "crew")
STARSHIPS = _of_crew(_starships, "ship")
TARGETS = _of_crew(_targets, "ship", "fighter")
OWN_SHIPS = Units("own", lambda unit: unit.kind == "ship" and unit.status == "active")
