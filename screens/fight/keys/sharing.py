"""The keys for the people at the table: who rolls real dice, and sharing the players' view."""

from functools import partial
from pathlib import Path

from screens.fight.screen import Desk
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
def real_dice(desk: Desk, start: int | None = None) -> None:
    """Choose who rolls real dice at the table: the players, everyone, or nobody."""
    desk.subject()
    fighters = desk.table.fight.fighters
    players = [each for each in fighters if each.player]

    def switch(fighter: Combatant, place: int) -> None:
        _set_dice(desk, [fighter], "auto" if fighter.dice == "table" else "table")
        desk.close_all()
        real_dice(desk, place)

    def choose(chosen: list[Combatant], dice: str, upshot: str) -> None:
        _set_dice(desk, chosen, dice)
        desk.close_all()
        desk.say(upshot, "accent")

    note = "You type in the faces when a roll is due. Lunge does the sums."
    names = listing(each.name for each in players)
    items = [
        Item(
            "the players",
            partial(choose, players, "table", f"Real dice for {names}"),
            names,
            refusal=None if players else "No player character is here",
            note=note,
        ),
        Item("everyone", partial(choose, fighters, "table", "Real dice for everyone"), note=note),
        Item("nobody", partial(choose, fighters, "auto", "Lunge rolls"), "Lunge rolls them all"),
    ]
    for fighter in sorted(fighters, key=lambda each: not each.player):
        now = "real dice" if fighter.dice == "table" else "Lunge rolls"
        change = partial(switch, fighter, len(items))
        items.append(Item(fighter.name, change, now, about=fighter.id, note="Enter switches it."))
    desk.open(Picker(desk, "Who rolls real dice?", items, start=start))


def _set_dice(desk: Desk, chosen: list[Combatant], dice: str) -> None:
    changing = [quote(each.name) for each in chosen if each.dice != dice]
    is_everyone = len(chosen) == len(desk.table.fight.fighters)
    for name in ["*"] if is_everyone and changing else changing:
        desk.run(f"set {name}.dice {dice}")


@SHARING_KEYS.on("share", "L", label="share live")
def share(desk: Desk) -> None:
    """Let the players watch live from their own terminals, or stop sharing."""

    def share_in(file: str) -> None:
        if not file:
            raise Refusal("Give the file a name", "value")
        desk.run(f"share {quote(file)}")

    feed = desk.table.feed
    about = "A file for the players' view, in a folder that they can enter."
    field = TextInput(desk, "Share in", share_in, str(feed or Path.cwd() / USUAL_FEED), about)
    if feed is None:
        desk.open(field)
        return
    note = f"Players can run: lunge watch {feed}"
    items = [
        Item("go on sharing", desk.close_all, note=note),
        Item("use another file…", partial(desk.open, field), note=note),
        Item("stop sharing", partial(desk.run, "share off"), note=note),
    ]
    desk.open(Picker(desk, "The players' view is shared", items))
