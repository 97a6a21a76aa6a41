"""The commands that act on the encounter and not within the fight, and running either kind."""

from collections.abc import Generator

from tracker.engine.actions.responses import Response
from tracker.engine.commands.encounter import amend, answer, choose_system, post, queries, undo
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.language.calls import Call
from tracker.engine.language.commands import Commands

ENCOUNTER_COMMANDS = Commands.joined(
    answer.COMMANDS,
    queries.COMMANDS,
    choose_system.COMMANDS,
    undo.COMMANDS,
    amend.COMMANDS,
    post.COMMANDS,
)


def run_call(encounter: Encounter, call: Call) -> Outcome:
    """Run a command of the encounter or its fight. If it raises, the caller must roll back."""
    if call.scope == "encounter":
        outcome: Outcome = call.run(encounter)
        return outcome
    if call.command.looks:
        result = call.run(encounter.fight)
        if isinstance(result, Generator):
            raise TypeError(f"{call.command.name} only looks, so it cannot ask or roll")
        return Outcome(result.value, lines=result.lines)
    if encounter.unfinished is None:
        return encounter.play(call)
    if not call.command.aside:
        encounter.require_no_question()
    return encounter.respond(Response(source="aside", text=call.line))
