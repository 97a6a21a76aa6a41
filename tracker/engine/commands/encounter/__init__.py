"""The command loop, and the commands that act on the encounter and not within the fight."""

from collections.abc import Generator

from tracker.engine.actions.runner import Response
from tracker.engine.commands.encounter import amend, answer, choose_system, queries, undo
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.commands import Command, Commands
from tracker.engine.language.words import Word, join_words, unforced

ENCOUNTER_COMMANDS = Commands.joined(
    answer.COMMANDS, queries.COMMANDS, choose_system.COMMANDS, undo.COMMANDS, amend.COMMANDS
)


def run_words(encounter: Encounter, words: list[Word], others: Commands | None = None) -> Outcome:
    """Run one command. If anything is raised, the encounter is as it was.

    `others` are the caller's own commands, to be suggested for a misspelt one.
    """
    before = encounter.memento()
    try:
        return _dispatch(encounter, words, others or Commands())
    except BaseException:
        encounter.restore(before)
        raise


def _dispatch(encounter: Encounter, words: list[Word], others: Commands) -> Outcome:
    if outer := ENCOUNTER_COMMANDS.find(words):
        outcome: Outcome = outer.call(encounter, words)
        return outcome
    command = _within_the_fight(encounter, words, others)
    if command.looks:
        result = command.call(encounter.fight, words)
        if isinstance(result, Generator):
            raise TypeError(f"{command.name} only looks, so it cannot ask or roll")
        return Outcome(result.value, lines=result.lines)
    if encounter.unfinished is None:
        return encounter.act(join_words(words))
    if not command.aside:
        encounter.require_no_question()
    return encounter.respond(Response(source="aside", text=join_words(words)))


def _within_the_fight(encounter: Encounter, words: list[Word], others: Commands) -> Command:
    """The command that a line gives the fight, whether or not it is forced."""
    vocabulary, meant = encounter.fight.system.vocabulary, unforced(words)
    outer = others.find(meant) or ENCOUNTER_COMMANDS.find(meant)
    command = outer or vocabulary.require(meant, (*ENCOUNTER_COMMANDS, *others))
    if meant != words and (outer or command.looks):
        raise Refusal(f"No rule of the game forbids {command.name}; leave force out", "syntax")
    return command
