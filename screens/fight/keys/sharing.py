"""The keys for the people at the table: who rolls real dice, and sharing the players' view."""

from functools import partial
from pathlib import Path

from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import listing

SHARING_KEYS = Keys(group="At the table")

USUAL_FEED = "table.feed"


@SHARING_KEYS.on("real_dice", "Y", label="real dice")
def real_dice(screen: FightScreen, start: int | None = None) -> None:
    """Choose who rolls real dice at the table: the players, everyone, or nobody."""
    screen.subject()
    fighters = screen.table.fight.fighters
    players = [each for each in fighters if each.player]

    def switch(fighter: Combatant, place: int) -> None:
        dice = "auto" if fighter.dice == "table" else "table"
        screen.run(f"set {quote(fighter.name)}.dice {dice}")
        screen.close_all()
        real_dice(screen, place)

    def choose(command: str, upshot: str) -> None:
        screen.run(command)
        screen.say(upshot, "accent")

    note = "You type in the faces when a roll is due. Lunge does the sums."
    names = listing(each.name for each in players)
    items = [
        Item(
            "the players",
            partial(choose, "party dice table", f"Real dice for {names}"),
            names,
            refusal=None if players else "No player character is here",
            note=note,
        ),
        Item("everyone", partial(choose, "set *.dice table", "Real dice for everyone"), note=note),
        Item("nobody", partial(choose, "set *.dice auto", "Lunge rolls"), "Lunge rolls them all"),
    ]
    for fighter in sorted(fighters, key=lambda each: not each.player):
        now = "real dice" if fighter.dice == "table" else "Lunge rolls"
        change = partial(switch, fighter, len(items))
        items.append(Item(fighter.name, change, now, about=fighter.id, note="Enter switches it."))
    screen.open(Picker(screen, "Who rolls real dice?", items, start=start))


@SHARING_KEYS.on("share", "L", label="share live")
def share(screen: FightScreen) -> None:
    """Let the players watch live from their own terminals, or stop sharing."""

    def share_in(file: str) -> None:
        if not file:
            raise Refusal("Give the file a name", "value")
        screen.run(f"share {quote(file)}")

    feed = screen.table.feed
    about = "A file for the players' view, in a folder that they can enter."
    field = TextInput(screen, "Share in", share_in, str(feed or Path.cwd() / USUAL_FEED), about)
    if feed is None:
        screen.open(field)
        return
    note = f"Players can run: lunge watch {feed}"
    items = [
        Item("go on sharing", screen.close_all, note=note),
        Item("use another file…", partial(screen.open, field), note=note),
        Item("stop sharing", partial(screen.run, "share off"), note=note),
    ]
    screen.open(Picker(screen, "The players' view is shared", items))


@SHARING_KEYS.on("post", "K")
def post(screen: FightScreen) -> None:
    """Copy or save what has happened since the last post, in Markdown or BBCode."""
    from screens.fight.post_popup import PostPopup

    screen.close_all()
    screen.open(PostPopup(screen))
