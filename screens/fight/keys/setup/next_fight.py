"""From one fight to the next: the party rests, is kept as it stands, and begins again."""

from functools import partial
from pathlib import Path

from screens.fight.keys.gm import RESTS
from screens.fight.keys.setup.spoils import spoils_offer
from screens.fight.screen_type import FightScreen
from screens.fight.status_text import recap
from screens.toolkit.keys import Keys
from screens.toolkit.modes.fight_name import ask_fight_name
from screens.toolkit.modes.picker import Item, Picker, confirm
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.errors import Refusal
from tracker.engine.fighters.earlier_fight import left_on_the_map, survivors
from tracker.engine.fighters.sheets import read_sheet
from tracker.engine.gear.spoils import spoils_of, tally
from tracker.engine.language.words import quote
from tracker.engine.text import fold, listing, shorten
from tracker.engine.views.elements import line
from tracker.store.encounters.listing import ListedEncounter, list_encounters
from tracker.table import Table

NEXT_FIGHT_KEYS = Keys(group="Setting up")


@NEXT_FIGHT_KEYS.on("next_fight", "N")
def next_fight(screen: FightScreen) -> None:
    """Rest, keep the party in the roster, and take them to a new fight or a prepared one."""
    if not survivors(screen.table.fight):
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
    def close() -> None:
        _finish(screen)
        _offer_rest(screen)

    fight = screen.table.fight
    if fight.state.phase == "fighting" and not fight.decided:
        title = "This fight is still under way"
        confirm(screen, title, "Close it, and go on", close)
    else:
        _offer_rest(screen)


def _offer_rest(screen: FightScreen) -> None:
    def rest(length: str) -> None:
        _finish(screen)
        if length:
            screen.run(f"rest {length}")
        screen.close_all()
        if screen.table.question:
            screen.say(
                f"Answer this, and then {screen.key_for('next_fight')} goes on with no more rest"
            )
        else:
            screen.message = None
            _choose_the_next(screen)

    note = "Then the party is saved to the roster, and joins the next fight."
    other = TextInput(screen, "Rest for", rest, about="Such as 90m, or 6h sleep.")
    items = [Item(f"rest {length}", partial(rest, length), note=note) for length in RESTS]
    items.append(Item("another time…", partial(screen.open, other), note=note))
    items.append(Item("no rest", partial(rest, ""), key="n", note=note))
    items += spoils_offer(screen, partial(_offer_rest, screen))
    screen.open(Picker(screen, "Before the next fight", items))


def _finish(screen: FightScreen) -> None:
    if screen.table.fight.state.phase == "fighting":
        screen.run("finish")


def _choose_the_next(screen: FightScreen) -> None:
    def name_it(stays: bool) -> None:
        offered = screen.table.name.removesuffix(".json")
        ask_fight_name(screen, "Name the next fight", offered, partial(_begin_new, screen, stays))

    fight = screen.table.fight
    note = "The party begins on open ground, and the map and house rules stay behind."
    items = [Item("a new fight", partial(name_it, False), note=note)]
    if fight.state.terrain:
        others = [each.name for each in left_on_the_map(fight)]
        note = "Everyone stands where they are, and doors stay as they were left."
        company = shorten(f"with {listing(others)}") if others else ""
        items.append(Item("stay on this map", partial(name_it, True), company, note=note))
    for each in _prepared(screen):
        names = shorten(", ".join(each.header.names))
        note = "You have prepared this fight. The party joins it."
        items.append(
            Item(each.label, partial(_begin_prepared, screen, each.path), names, note=note)
        )
    if len(items) == 1:
        name_it(stays=False)
    else:
        screen.open(Picker(screen, "The next fight", items))


def _prepared(screen: FightScreen) -> list[ListedEncounter]:
    """The saved fights of this game that are yet to start, the latest first."""
    table = screen.table
    return [
        each
        for each in list_encounters(table.home)
        if not each.fault
        and (each.header.system, each.header.phase) == (table.fight.system.name, "setup")
        and not (table.file and each.path == table.file.path)
    ]


def _begin_new(screen: FightScreen, stays: bool, name: str) -> None:
    table = Table(screen.table.home)
    table.choose_system(screen.table.fight.system.name)
    remarks = _bring_the_party(screen, table, stays)
    table.save_as(name)
    _go_to(screen, table, remarks)


def _begin_prepared(screen: FightScreen, path: Path) -> None:
    table = Table.open(screen.table.home, str(path))
    remarks = _bring_the_party(screen, table, stays=False)
    state = table.fight.state
    # Or the players' view would open on the whole of the new map.
    if screen.table.fight.state.fog.on and state.terrain.only("wall") and not state.fog.on:
        if refusal := table.run("fog on").refusal:
            raise refusal
        remarks.append("Fog is on, as it was in the last fight")
    _go_to(screen, table, remarks)


def _bring_the_party(screen: FightScreen, table: Table, stays: bool) -> list[str]:
    """Only those who were in this fight come along, whoever else the roster holds."""
    last = screen.table
    _, *remarks = screen.run("party save").lines
    screen.close_all()
    reply = table.run(f"party from {quote(last.address)}{' stay' if stays else ''}")
    if reply.refusal:
        raise reply.refusal
    if spoils := spoils_of(last.fight):
        remarks.append(f"Left behind: {tally(spoils)}")
    return [*reply.lines, *remarks]


def _go_to(screen: FightScreen, table: Table, remarks: list[str]) -> None:
    last = screen.table
    if feed := last.feed:
        # The players who are watching come along too.
        try:
            table.share(feed)
            last.share(None)
        except Refusal as fault:
            remarks.append(f"The players' view has not moved to this fight: {fault.message}")
    try:
        if seating := last.seats.read():
            table.seats.bring(seating)
    except Refusal as fault:
        remarks.append(f"The seats have not moved to this fight: {fault.message}")
    following = screen.lunge.navigation.switch_to_fight(table, with_recap=not remarks)
    following.say(f"The party is saved to the roster as it left {last.name}", "accent")
    if remarks:
        following.open(
            BriefPopup(following, "The party", [*recap(table.fight), *map(line, remarks)])
        )
