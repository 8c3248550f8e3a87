"""Telling a wave of attack craft what to do."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from bot.rules.bfg.ordnance import CRAFT, Craft, Mission, Ordnance
from bot.rules.bfg.table.chart import chart
from bot.rules.bfg.table.flight import is_waiting
from bot.rules.bfg.table.space import (
    Target,
    afloat,
    cm,
    free_name,
    nearest_first,
    ordnance_named,
    put_ordnance,
    remove_ordnance,
    target_named,
)
from bot.rules.bfg.units import Fleets, GothicGame, GothicPlay, Ship
from bot.rules.core import (
    Action,
    Candidate,
    Command,
    Draft,
    Option,
    Outlook,
    Party,
    Refusal,
    Step,
    TableChart,
    fold,
    items,
    pick,
    spelt,
)
from bot.rules.core.table.geometry import Point, distance
from bot.rules.core.table.placing import point_on_table

_MOST_WAYPOINTS = 6
_SPELLINGS: dict[str, Craft] = {fold(word).replace("-", ""): kind for kind in CRAFT for word in (kind, kind[:-1])}


def read_craft(typed: str) -> list[tuple[int | None, Craft]]:
    """Read such as `bombers`, or `3 bombers, 1 fighter`."""
    found = []
    for item in items(re.sub(r"(?i)\s(?:and|\+)\s", ",", typed)) or [typed]:
        _, number, word = re.split(r"^([0-9]{0,2})(?: ?[x×] )?", item, maxsplit=1)
        kind = _SPELLINGS.get(fold(word).replace("-", "")) or spelt(word, [*CRAFT, "torpedoes"], "ordnance")
        if kind not in CRAFT or number in ("0", "00"):
            raise Refusal(f"“{item[:40]}” will not do in a wave. Type such as: 3 bombers, 1 fighter.", "G34")
        found.append((int(number) if number else None, kind))
    return found


def in_order(craft: Sequence[Craft]) -> tuple[Craft, ...]:
    return tuple(sorted(craft, key=list(CRAFT).index))


def sent_after(wave: Ordnance, target: Target, wanted: str | None = None) -> Ordnance:
    """The wave with the mission that goes with this target, if it can fly it."""
    hostile = target.side != wave.side
    mission: Mission = "intercept" if isinstance(target, Ordnance) else "strike" if hostile else "patrol"
    if wanted not in (None, mission) or (mission == "intercept" and not hostile):
        raise Refusal(
            f"{target.name} will not do. Strike an enemy ship, intercept enemy ordnance, or patrol a friend.", "G33"
        )
    if not (wave.strikes if mission == "strike" else wave.fights):
        raise Refusal(
            f"A wave of {wave.contents} cannot {mission}. Fighters intercept and patrol; the rest strike.", "G33"
        )
    if isinstance(target, Ship) and mission == "patrol" and not target.in_play:
        raise Refusal(f"{target.name} is {target.condition}. Choose a friend that is still in the fight.", "G33")
    return wave.but(mission=mission, target=target.id, host=wave.host if wave.host == target.id else None)


def _waves(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    for wave in draft.game.extra.ordnance.values():
        if wave.craft and draft.chooser.context.actor.plays(wave.side):
            yield Candidate(wave.name, wave.contents)


def _targets(draft: Draft[Ship, Fleets]) -> Iterator[Candidate]:
    if wave := ordnance_named(draft.game, str(draft.values.get("wave"))):
        near: list[Target] = [*nearest_first(afloat(draft.game), wave.at), *draft.game.extra.ordnance.values()]
        yield from (Candidate(each.name, cm(distance(wave.at, each.at))) for each in near)
        yield Candidate(str(Point(90, 60)), "the middle of the table")
    yield Candidate(None, label="None")


class SetMission(Action, tag="bfg.mission"):
    """G33: the bot flies the mission in both sides' turns, until it is changed."""

    command = Command("bfg mission", "On a table: tell a wave of attack craft what to do.")
    phases, where = ("movement", "shooting", "ordnance"), "table"

    wave: Annotated[str, Option("Your wave", _waves)]
    mission: Annotated[Literal["strike", "intercept", "patrol", "go", "hold", "recall"], Option("What it does")]
    target: Annotated[
        str | None, Option("A ship, a salvo or a wave; for go, a point such as 50,20", _targets, step=True, open=True)
    ] = None
    via: Annotated[str | None, Option("Points to pass first, such as 50,20; 70,40")] = None
    detach: Annotated[str | None, Option("Split off only these as a new wave, such as: 2 fighters")] = None

    def begin(self, play: GothicPlay) -> None:
        wave = pick(self.wave, {each.name: each for each in play.game.extra.ordnance.values() if each.craft}, "wave")
        play.speak_for(Party(side=wave.side), wave.name)
        play.require_phase(wave.side, *self.phases)
        if play.game.prompts:
            raise Refusal("A question is open, and a wave may be in mid-flight. Try again once it is answered.", "T3")
        idle = self.mission in ("hold", "recall")
        if idle != (self.target is None) or (idle and self.via):
            raise Refusal(f"To {self.mission}, a wave needs {'no target and no via' if idle else 'a target'}.", "G33")
        wave = self._detached(play, wave) if self.detach else wave
        if self.mission == "recall":
            remove_ordnance(play, wave)
        else:
            put_ordnance(play, self._briefed(play.game, wave))
        play.headline(f"{wave.name} ({wave.contents}): {self.mission} {self.target or ''}".rstrip())

    def belongs(self, game: GothicGame) -> bool:
        """Only a wave with nothing to do holds up the Ordnance phase."""
        wave = ordnance_named(game, self.wave)
        return game.phase == "ordnance" and wave is not None and is_waiting(game, wave)

    def outlook(self, play: GothicPlay, steps: Sequence[Step]) -> Outlook:
        return Outlook(worth={"strike": 3, "intercept": 2, "patrol": 1, "recall": -1}.get(self.mission, 0))

    def picture(self, play: GothicPlay, steps: Sequence[Step]) -> TableChart:
        return chart(play.game)

    def _briefed(self, game: GothicGame, wave: Ordnance) -> Ordnance:
        typed = [part for part in re.split(r";|\bthen\b", self.via or "") if part.strip()]
        if len(typed) > _MOST_WAYPOINTS:
            raise Refusal(f"A mission can have {_MOST_WAYPOINTS} waypoints. Give fewer.", "G33")
        via = tuple(point_on_table(game, part) for part in typed)
        if self.target is None or self.mission == "go":
            goal = () if self.target is None else (point_on_table(game, self.target),)
            return wave.but(mission=self.mission, target=None, host=None, via=(*via, *goal))
        return sent_after(wave, target_named(game, self.target), self.mission).but(via=via)

    def _detached(self, play: GothicPlay, wave: Ordnance) -> Ordnance:
        """Waves split, and never merge."""
        held, leaving = Counter(wave.craft), Counter[Craft]()
        for number, kind in read_craft(self.detach or ""):
            leaving[kind] += number or held[kind] or 1
        if not leaving < held:
            raise Refusal(f"{wave.name} has {wave.contents}. Detach some of those, and not all.", "G34")
        put_ordnance(play, wave.but(craft=in_order(list((held - leaving).elements()))))
        craft = in_order(list(leaving.elements()))
        return wave.but(id=play.new_id(), name=free_name(play.game, craft[-1]), craft=craft)
