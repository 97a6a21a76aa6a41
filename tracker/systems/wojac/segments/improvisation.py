"""The price of what no rule covers, in action points and movement points."""

from collections.abc import Mapping

from tracker.engine.actions.questions import Rule
from tracker.engine.improvisation import Attempt, Price
from tracker.systems.wojac.common.improvisation import BodyImprovisation
from tracker.systems.wojac.segments.commands.movement import act
from tracker.systems.wojac.segments.points import spend_mp
from tracker.systems.wojac.segments.state import Fighter, WojacFight


class SegmentImprovisation(BodyImprovisation[WojacFight, Fighter]):
    prices: Mapping[str, Price] = {
        "ap": Price("Action points", "One for each second that the hands are busy.", 1, 1000),
        "mp": Price("Movement points", "One for each second that the feet are.", most=1000),
    }
    about_order = "wait puts a turn later in the segment"

    def attempt(self, fight: WojacFight, actor: Fighter, attempt: Attempt) -> Rule[bool | None]:
        def why_not() -> str | None:
            is_spent = attempt.mp and actor.mp <= 0
            return f"{actor.name} has no movement points left" if is_spent else None

        if not (yield from act(fight, attempt.ap, why_not)):
            return None
        spend_mp(actor, attempt.mp)
        return (yield from self.resolve(fight, actor, attempt))
