"""From one fight to the next: the party rests, is kept as it stands, and begins again."""

from functools import partial

from screens.fight.keys.gm import RESTS
from screens.fight.screen_type import FightScreen
from screens.fight.status_text import recap
from screens.toolkit.keys import Keys
from screens.toolkit.modes.fight_name import ask_fight_name
from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import read_sheet
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import fold, listing
from tracker.engine.views.elements import line
from tracker.table import Table

NEXT_FIGHT_KEYS = Keys(group="Setting up")


@NEXT_FIGHT_KEYS.on("next_fight", "N")
def next_fight(screen: FightScreen) -> None:
    """Rest, keep the party in the roster, and set up a new fight with their wounds and pools."""
    if not _survivors(screen):
        raise Refusal("No player character here is alive to go on to another fight")
    if not (names := _namesakes(screen)):
        _close_the_fight(screen)
        return
    note = f"Going on would replace the roster's {listing(names)} with this fight's."
    items = [
        Item("stay here", screen.close_all, key="n", note=note),
        Item("replace it, and go on", partial(_close_the_fight, screen), key="y", note=note),
    ]
    screen.open(Picker(screen, f"The roster has another sheet for {names[0]}", items))


def _survivors(screen: FightScreen) -> list[Combatant]:
    return [each for each in screen.table.fight.fighters if each.player and each.status != "dead"]


def _namesakes(screen: FightScreen) -> list[str]:
    """Those whose figures are not the roster's: a demo's Ada must not replace the GM's own."""
    from tracker.store.roster.roster import Roster

    roster, fight = Roster(screen.table.home), screen.table.fight
    players = {
        fold(each.name): read_sheet(each, ["sheet"]) for each in fight.fighters if each.player
    }
    names = []
    for entry in roster.own(fight.system.name):
        if sheet := players.get(fold(entry.name)):
            kept = roster.previewer(entry.system).preview(entry.name, entry.keys).sheet
            if any(kept[key] != sheet[key] for key in sheet if isinstance(sheet[key], int | float)):
                names.append(entry.name)
    return names


def _close_the_fight(screen: FightScreen) -> None:
    fight = screen.table.fight
    if fight.state.phase == "fighting" and not fight.decided:
        title = "This fight is still under way"
        confirm(screen, title, "Close it, and go on", partial(_offer_rest, screen))
    else:
        _offer_rest(screen)


def _offer_rest(screen: FightScreen) -> None:
    def rest(length: str) -> None:
        if screen.table.fight.state.phase == "fighting":
            screen.run("finish")
        if length:
            screen.run(f"rest {length}")
        screen.close_all()
        if screen.table.question:
            screen.say(
                f"Answer this, and then {screen.key_for('next_fight')} goes on with no more rest"
            )
        else:
            screen.message = None
            offered = screen.table.name.removesuffix(".json")
            ask_fight_name(screen, "Name the next fight", offered, partial(_begin, screen))

    note = "Then the party is saved to the roster, and joins a new fight."
    other = TextInput(screen, "Rest for", rest, about="Such as 90m, or 6h sleep.")
    items = [Item(f"rest {length}", partial(rest, length), note=note) for length in RESTS]
    items.append(Item("another time…", partial(screen.open, other), note=note))
    items.append(Item("no rest", partial(rest, ""), key="n", note=note))
    screen.open(Picker(screen, "Before the next fight", items))


def _begin(screen: FightScreen, name: str) -> None:
    """Only those who were in this fight come along, whoever else the roster holds."""
    last = screen.table
    _, *remarks = screen.run("party save").lines
    screen.close_all()
    table = Table(last.home)
    joining = [f"add {quote(each.name)} from={quote(each.name)}" for each in _survivors(screen)]
    table.choose_system(last.fight.system.name)
    for command in joining:
        if refusal := table.run(command).refusal:
            raise refusal
    table.save_as(name)
    if feed := last.feed:
        # The players who are watching come along too.
        try:
            table.share(feed)
            last.share(None)
        except Refusal as fault:
            remarks.append(f"The players' view has not moved to this fight: {fault.message}")
    following = screen.lunge.navigation.switch_to_fight(table, with_recap=not remarks)
    following.say(f"The party is saved to the roster as it left {last.name}", "accent")
    if remarks:
        following.open(
            BriefPopup(following, "The party", [*recap(table.fight), *map(line, remarks)])
        )
