"""The commands that reach outside the encounter. None is a step, so undo leaves them alone."""

from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import many, optional, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, whole
from tracker.engine.text import counted
from tracker.store.home import expanded, real_path
from tracker.table.saved_encounter import SavedEncounter
from tracker.table.seat_commands import SEAT_COMMANDS

TABLE_COMMANDS = Commands.joined(SEAT_COMMANDS)


@TABLE_COMMANDS.declare("party save")
def party_save(table: SavedEncounter) -> Outcome:
    """Write the player characters to the roster, with their wounds, pools and gear."""
    from tracker.store.roster.party import save_party
    from tracker.store.roster.roster_file import RosterFile

    table.follow()
    table.encounter.require_no_question()
    lines = save_party(RosterFile(table.home), table.fight)
    table.seats.note_party_saved()
    return Outcome([each.name for each in table.fight.fighters if each.player], lines=lines)


@TABLE_COMMANDS.declare("share", optional("file", TEXT, "FILE"))
def share(table: SavedEncounter, file: str | None = None) -> Outcome:
    """Keep the players' view up to date in a file, for `lunge watch`. Alone, say which file."""
    if file is not None:
        typed = expanded(file)
        # The folder is settled now, so that a link put in its way later leads nowhere.
        table.share(real_path(typed.parent) / typed.name)
    if (feed := table.feed) is None:
        return Outcome(lines=["This encounter is not shared"])
    return Outcome(str(feed), lines=[f"Players can run: lunge watch {feed}"])


@TABLE_COMMANDS.declare("share off")
def share_off(table: SavedEncounter) -> Outcome:
    """Stop updating the players' view. Its file stays as it is."""
    table.share(None)
    return Outcome(lines=["This encounter is not shared"])


@TABLE_COMMANDS.declare("save as", many("words", TEXT, "NAME"))
def save_as(table: SavedEncounter, words: list[str]) -> Outcome:
    """Go on in a new file, by name or path: the way out if this one is deleted or damaged."""
    table.save_as(" ".join(words))
    return Outcome(table.name, lines=[f"Saved as {table.name}"])


@TABLE_COMMANDS.declare("bookmark", looks=True)
def list_bookmarks(table: SavedEncounter) -> Outcome:
    """List the bookmarks."""
    history = table.encounter.history
    found = [
        {"step": history.depth_of(each.step), "id": each.step, "comment": each.comment}
        for each in table.bookmarks()
    ]
    lines = [
        f"{number}. Step {each['step']}: {each['comment']}".removesuffix(": ")
        for number, each in enumerate(found, 1)
    ]
    return Outcome(found, lines=lines or ["There are no bookmarks; bookmark add makes one"])


@TABLE_COMMANDS.declare("bookmark add", many("words", TEXT, "COMMENT"))
def add_bookmark(table: SavedEncounter, words: list[str]) -> Outcome:
    """Bookmark the current step, or change its comment."""
    table.follow()
    history = table.encounter.history
    depth = history.depth
    table.set_bookmark(history.place.head, " ".join(words))
    return Outcome(lines=[f"Step {depth} is bookmarked"])


@TABLE_COMMANDS.declare("bookmark remove", required("number", whole(1), "N"))
def remove_bookmark(table: SavedEncounter, number: int) -> Outcome:
    """Remove a bookmark, by its number in the list."""
    table.follow()
    bookmarks = table.bookmarks()
    if number > len(bookmarks):
        raise Refusal(f"This encounter has {counted(len(bookmarks), 'bookmark')}", "value")
    table.set_bookmark(bookmarks[number - 1].step, None)
    return Outcome(lines=[f"Bookmark {number} is removed"])
