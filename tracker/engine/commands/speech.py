"""Words for the whole table."""

from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import fighter_names, find_fighter
from tracker.engine.language.arguments import keyword, many
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, WORD, Kind, read_label
from tracker.engine.language.words import Word
from tracker.engine.state import Combatant
from tracker.engine.text import unaccented

COMMANDS = Commands()


@COMMANDS.declare(
    "say",
    many("words", TEXT, "TEXT"),
    keyword("as_", Kind(WORD.read, fighter_names), "NAME"),
    aside=True,
)
def say(fight: AnyFight, words: list[str], as_: Word | None = None) -> None:
    """Write a line that players read too: narration, or what a fighter or a bystander says."""
    text = " ".join(words).strip()
    if not text:
        raise Refusal("There is nothing to say", "value")
    # The GM chose these words for the players, so no name within them keeps the line private.
    if as_ is None:
        fight.log(text, public=True, about=[])
    elif (speaker := _fighter_meant(fight, as_)) is None:
        fight.log(f"{read_label(as_.text)}: {text}", public=True, about=[])
    elif speaker.unseen:
        fight.log(f"{speaker.name}: {text}", public=f"A voice: {text}", about=[])
    else:
        fight.log(f"{speaker.name}: {text}", public=True, about=[speaker])


@COMMANDS.declare("posted", aside=True)
def posted(fight: AnyFight) -> None:
    """Count all that has happened as published, so that the next `post` starts from here."""
    fight.log("A post ends here")
    if not fight.quiet:
        fight.entries[-1].ends_post = True


def _fighter_meant(fight: AnyFight, word: Word) -> Combatant | None:
    begun = unaccented(word.text)
    is_here = any(unaccented(each.name).startswith(begun) for each in fight.fighters)
    return find_fighter(fight, word) if is_here or word.has("*") else None
