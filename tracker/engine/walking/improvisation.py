"""The price of an improvised action, for someone on foot."""

from collections.abc import Mapping

from tracker.engine.actions.questions import Rule
from tracker.engine.improvisation import THE_TURN, Attempt, G, Improvisation, Price
from tracker.engine.numbers import quantise
from tracker.engine.walking.on_foot import metres_left
from tracker.engine.walking.walker import W, metres


class WalkerImprovisation(Improvisation[G, W]):
    prices: Mapping[str, Price] = {
        "ap": THE_TURN,
        "mp": Price("Metres", "How much of this turn's walk it takes.", most=1000),
    }

    def attempt(self, fight: G, actor: W, attempt: Attempt) -> Rule[bool | None]:
        if attempt.mp > (left := metres_left(fight, actor)):
            fight.forbid(f"{actor.name} has only {metres(left)} of this turn's walk left")
        actor.walked = quantise(actor.walked + attempt.mp)
        return (yield from super().attempt(fight, actor, attempt))
