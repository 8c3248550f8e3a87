"""How often a battle reminds its players."""

from bot.referee.move import Decision, GmMove, MoveContext
from bot.rules.core import Refusal, Ruling
from bot.rules.core.words import duration


class SetInterval(GmMove, tag="set-interval"):
    """Set the seconds between reminders; None turns them off."""

    interval: int | None

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle.but(interval=self.interval)
        silent = "paused" if battle.paused else "a pickup ruling" if battle.pickup else ""
        silent = "played live" if battle.pace == "live" else silent
        note = f"This battle is {silent}, so it sends none for now." if silent and self.interval else ""
        return Decision(battle, Ruling.saying(f"Reminders: {every(self.interval)}", note), restarts_clocks=True)


class Pause(GmMove, tag="pause"):
    """Stop the reminders."""

    async def decide(self, ctx: MoveContext) -> Decision:
        if ctx.battle.paused:
            raise Refusal("This battle is already paused. /gm resume starts its reminders again.", "T7")
        note = "Nobody is reminded until /gm resume. Players can still act if they wish."
        return Decision(
            ctx.battle.but(paused=True), Ruling.saying(f"{ctx.battle.name} is paused", note), restarts_clocks=True
        )


class Resume(GmMove, tag="resume"):
    """Start the reminders again, each with a whole interval."""

    async def decide(self, ctx: MoveContext) -> Decision:
        battle = ctx.battle
        if not battle.paused:
            raise Refusal("This battle is not paused. /gm reminders sets how often it reminds.", "T7")
        ruling = Ruling.saying(f"{battle.name} resumes", f"{battle.game.when}. Reminders: {every(battle.interval)}.")
        return Decision(battle.but(paused=False), ruling, restarts_clocks=True)


def every(interval: int | None) -> str:
    return f"every {duration(interval)}" if interval else "off"
