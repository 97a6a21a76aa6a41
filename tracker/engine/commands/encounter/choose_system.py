"""Choosing the rules of a new encounter."""

from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import Kind
from tracker.engine.language.words import Word

COMMANDS = Commands()


def _read_system(encounter: Encounter, word: Word) -> str:
    """This does not list the systems, which would mean a search for plug-ins."""
    try:
        return encounter.library.system(word.text).name
    except Refusal as fault:
        raise Refusal(fault.message, "value") from None


SYSTEM = Kind(_read_system, lambda encounter: encounter.library.system_names())


@COMMANDS.declare("system", required("name", SYSTEM))
def system(encounter: Encounter, name: str) -> Outcome:
    """Choose the rules of an empty encounter."""
    encounter.require_no_question()
    if encounter.history.state and encounter.fight.fighters:
        raise Refusal("The rules can be chosen only while the encounter has no fighters")
    fight = encounter.snapshots.empty_fight(name)
    fight.log(f"The rules are {fight.system.title}", public=True)
    encounter.commit(f"system {name}", fight)
    return Outcome(log=fight.entries)
