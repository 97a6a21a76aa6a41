"""The price of what no rule covers. Like any action, it takes effect when its points pass."""

from collections.abc import Mapping

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import HOUSE, Sum, Term
from tracker.engine.improvisation import Attempt, Price
from tracker.systems.wojac.common.improvisation import BodyImprovisation
from tracker.systems.wojac.countdown.other_actions import why_barred
from tracker.systems.wojac.countdown.prices import COST
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Task
from tracker.systems.wojac.countdown.tasks import begin_task


class CountdownImprovisation(BodyImprovisation[CountdownFight, Fighter]):
    prices: Mapping[str, Price] = {
        "mp": Price("Movement points", "It happens once they have passed.", 40, 1000, True)
    }
    about_order = "wait lets the count run on"

    def attempt(self, fight: CountdownFight, actor: Fighter, attempt: Attempt) -> Rule[bool | None]:
        task = Task(deed="improvise", attempt=attempt)
        fight.forbid(why_barred(fight, actor, task))
        if not attempt.mp:
            return (yield from self.resolve(fight, actor, attempt))
        cost = Sum.of(COST, Term("the GM's price", attempt.mp, HOUSE))
        begin_task(fight, actor, task, cost, f"begins: {attempt.text}")
        return None
