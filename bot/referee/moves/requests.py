"""Answering a request to join, undo or end."""

from bot.battle import Battle, Request
from bot.referee.moves.ending import agreed_end, one_more_agrees
from bot.referee.moves.seats import joined
from bot.referee.moves.undo import undoable, undone
from bot.referee.scene import Decision, Move, Scene
from bot.rules.core import Refusal, Ruling, listed


class _OnRequest(Move):
    request: int

    def find(self, battle: Battle) -> Request:
        return next(request for request in battle.requests if request.id == self.request)

    def answerer(self, scene: Scene, request: Request) -> str | None:
        """Refuse unless the caller may answer. If that takes a GM's powers, say so."""
        if scene.side in request.needs:
            return None
        asked = listed(scene.battle.sides[side] for side in request.needs)
        if not scene.call.gm:
            raise Refusal(f"That is for {asked} to answer, or a GM. Leave it to them.", "T1")
        return f"as GM, for {asked}"


class Agree(_OnRequest, tag="agree"):
    """Agree for one's side. A GM agrees for all."""

    async def decide(self, scene: Scene) -> Decision:
        request = self.find(scene.battle)
        gm = self.answerer(scene, request)
        if rest := [] if gm else [side for side in request.needs if side != scene.side]:
            return one_more_agrees(scene, request, rest)
        decision = await _granted(scene, request)
        decision.ruling = decision.ruling.adding(
            "Agreed", f"{request.by.name} asked, and {scene.call.user.name} agreed."
        )
        decision.gm, decision.alerts = gm, gm is not None and request.kind != "join"
        return decision


class Refuse(_OnRequest, tag="refuse"):
    """One no is enough."""

    async def decide(self, scene: Scene) -> Decision:
        request = self.find(scene.battle)
        gm = self.answerer(scene, request)
        decision = _dropped(
            scene, request, f"{scene.call.user.name} refuses {request.by.name}'s request to {request.text}"
        )
        decision.gm = gm
        return decision


class WithdrawRequest(_OnRequest, tag="withdraw-request"):
    """Take back one's own request."""

    async def decide(self, scene: Scene) -> Decision:
        request = self.find(scene.battle)
        if request.by.id != scene.call.user.id:
            raise Refusal(f"Only {request.by.name} can withdraw that. If it is put to you, press Refuse.", "T1")
        return _dropped(scene, request, f"{request.by.name} no longer asks to {request.text}")


async def _granted(scene: Scene, request: Request) -> Decision:
    match request.kind:
        case "join":
            return joined(scene.battle, request.by, request.needs[0])
        case "undo":
            return undone(scene, await undoable(scene))
        case "end":
            return agreed_end(scene)


def _dropped(scene: Scene, request: Request, headline: str) -> Decision:
    requests = tuple(other for other in scene.battle.requests if other is not request)
    return Decision(scene.battle.but(requests=requests), Ruling(headline=headline))
