"""Giving one command to everyone whom a pattern such as `goblin*` matches."""

from collections.abc import Generator
from typing import Any

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import fighter_names, find_fighters
from tracker.engine.language.commands import Command, Result
from tracker.engine.language.kinds import Kind
from tracker.engine.text import counted, listing


def _run_for_each(
    fight: AnyFight, command: Command, values: dict[str, Any], name: str
) -> Rule[Result | None]:
    """Those for whom it is refused are passed over, unless that is everyone.

    For several fighters, the value is each one's by name.
    """
    results: dict[str, Result | None] = {}
    refusals: dict[str, Refusal] = {}
    for fighter in values[name]:
        try:
            results[fighter.name] = yield from _run_once(fight, command, values | {name: fighter})
        except Refusal as refusal:
            refusals[fighter.name] = refusal
    if not results:
        raise next(iter(refusals.values()))
    if refusals:
        fight.log(_passed_over(command, refusals))
    if len(values[name]) == 1:
        return next(iter(results.values()))
    given = {who: result.value for who, result in results.items() if result}
    return Result(given) if given else None


def _run_once(fight: AnyFight, command: Command, values: dict[str, Any]) -> Rule[Result | None]:
    outcome = command.function(fight, **values)
    result: Result | None = (yield from outcome) if isinstance(outcome, Generator) else outcome
    return result


def _passed_over(command: Command, refusals: dict[str, Refusal]) -> str:
    who = listing(refusals) if len(refusals) < 4 else counted(len(refusals), "fighter")
    reason = next(iter(refusals.values())).message
    return f"This passes over {who}" if command.secret else f"This passes over {who}: {reason}"


# The command's function is written for one fighter, and must refuse before it changes anything.
EACH_FIGHTER = Kind(find_fighters, fighter_names, _run_for_each)
