"""Standing answers: always brace, never spend Luck."""

from bot.battle import Battle, Standing
from bot.referee.scene import Decision, Move, Scene
from bot.rules.core import Party, Refusal, Ruling


def with_standing(battle: Battle, party: Party, topic: str, choice: str | None, label: str = "") -> Battle:
    """The battle with a party's answer on a topic replaced or, with no `choice`, cleared."""
    kept = [standing for standing in battle.standing if (standing.party.key, standing.topic) != (party.key, topic)]
    new = [Standing(party=party, topic=topic, choice=choice, label=label)] if choice else []
    return battle.but(standing=(*kept, *new))


class LeaveStanding(Move, tag="leave-standing"):
    """Leave a side's standing answer ahead of any prompt or, with no `choice`, take it back."""

    system: str
    topic: str
    choice: str | None
    label: str
    side: str | None = None

    async def decide(self, scene: Scene) -> Decision:
        scene.require_system(self.system)
        side = scene.require_side() if self.side is None else scene.battle.game.find_side(self.side)
        return _changed(scene, Party(side=side), self.topic, self.choice, self.label)


class ClearStanding(Move, tag="clear-standing"):
    """Be asked again."""

    party: Party
    topic: str

    async def decide(self, scene: Scene) -> Decision:
        return _changed(scene, self.party, self.topic, None)


def _changed(scene: Scene, party: Party, topic: str, choice: str | None, label: str = "") -> Decision:
    who, own = scene.battle.game.name_of(party), scene.actor.speaks_for(party)
    if not own and not scene.call.gm:
        raise Refusal(f"That standing answer belongs to {who}. Leave it to them, or ask a GM.", "T1")
    if choice:
        ruling = Ruling.saying(f"Standing answer of {who}: {label}", "/battle answers shows and clears it.")
    else:
        ruling = Ruling.saying(f"{who} has no standing answer on {topic.replace('-', ' ')} now")
    battle = with_standing(scene.battle, party, topic, choice, label)
    return Decision(battle, ruling, gm=None if own else f"as GM, for {who}", alerts=not own)
