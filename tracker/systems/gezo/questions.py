"""Who is asked what. A question that is not put takes its default."""

from collections.abc import Callable

from tracker.engine.actions.questions import Ask, Option, Rule, ask
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight

Question = Callable[[], Ask | None]


def yes_or_no(yes: str, no: str) -> list[Option]:
    return [Option("yes", yes), Option("no", no)]


def react(fighter: Fighter, question: Question) -> Rule[str | None]:
    """A fighter's reaction, which their standing order may settle."""
    return _unless(lambda: fighter.defence == "best", question)


def judge(fight: GezoFight, question: Question) -> Rule[str | None]:
    """A matter that the rulebook leaves to whoever runs the fight."""
    return _unless(lambda: fight.rules.judgement == "default", question)


def _unless(settled: Callable[[], bool], question: Question) -> Rule[str | None]:
    answer = yield from ask(lambda: None if settled() else question())
    if answer is None and (unasked := question()):
        return unasked.default
    return answer
