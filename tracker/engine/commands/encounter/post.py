"""Giving the text of a post."""

from tracker.engine.actions.responses import Response
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import optional
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import one_of

COMMANDS = Commands()


@COMMANDS.declare("post", optional("markup", one_of("markup", ("md", "bbcode")), "md|bbcode"))
def post(encounter: Encounter, markup: str = "md") -> Outcome:
    """Give the text to publish: what the players may know of all since the last post, and what
    is coming. The next post starts from here."""
    from tracker.engine.posts.contents import is_just_posted, next_post
    from tracker.engine.posts.markups import MARKUPS

    if not (text := MARKUPS[markup].write(next_post(encounter))):
        raise Refusal("There is nothing to post yet; add brings someone in")
    if not is_just_posted(encounter):
        if encounter.unfinished:
            encounter.respond(Response(source="aside", text="posted"))
        else:
            encounter.act("posted")
    return Outcome(text, lines=text.split("\n"))
