"""The keys that move the fight along."""

from functools import partial

from screens.fight.keys.explore import march
from screens.fight.keys.gm import rest
from screens.fight.keys.other_screens import export, replay, report
from screens.fight.keys.setup.fighters import add
from screens.fight.keys.setup.next_fight import next_fight
from screens.fight.keys.setup.spoils import spoils_offer
from screens.fight.screen_type import FightScreen
from screens.fight.status_text import is_exploring, suggestion_for
from screens.panes.map_cursor import MapCursor
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.engine.views.choices import Aim, Preview, Stop

PLAY_KEYS = Keys(group="Playing")


@PLAY_KEYS.on("end", "space")
def end(screen: FightScreen) -> None:
    """End the turn."""
    screen.run("end")


@PLAY_KEYS.on("suggested", "enter")
def suggested(screen: FightScreen) -> None:
    """Take the suggested action, which the prompt shows."""
    fight = screen.table.fight
    if screen.panes.focus == "log":
        screen.open_log_line()
    elif fight.state.phase == "setup":
        _set_up(screen)
    elif is_exploring(fight):
        march(screen)
    elif screen.view().board.verdict:
        wrap_up(screen)
    elif suggestion := suggestion_for(fight):
        screen.run(suggestion.command)


def _set_up(screen: FightScreen) -> None:
    start = partial(screen.run, "start")
    if len(screen.view().board.sides) < 2:
        add(screen)
    elif not screen.offer_opening(then=start):
        start()


@PLAY_KEYS.on("onward", "g", label="go on")
def onward(screen: FightScreen) -> None:
    """End a player's turn, and let the autopilot play on to the next real decision."""
    screen.run(screen.routine.first_command() if screen.skips_routine else "onward", goes_on=True)


@PLAY_KEYS.on("skip_routine", label="skip routine, or not")
def skip_routine(screen: FightScreen) -> None:
    """Stop for every turn, question and die, or again skip those with one sensible answer."""
    config = screen.lunge.config
    config.skip_routine = not config.skip_routine
    if config.skip_routine:
        screen.say("Lunge passes over whatever has one sensible answer", "accent")
    else:
        screen.say("Lunge stops for every turn, question and die, until you quit", "accent")


@PLAY_KEYS.on("auto", "G", label="autopilot")
def auto(screen: FightScreen) -> None:
    """Let the autopilot play this turn, whoever has it."""
    screen.run("auto")


@PLAY_KEYS.on("undo", "u")
def undo(screen: FightScreen) -> None:
    """Take back the last step, or cancel the open question."""
    screen.run("undo")


@PLAY_KEYS.on("redo", "U")
def redo(screen: FightScreen) -> None:
    """Take the step that was undone again."""
    screen.run("redo")


@PLAY_KEYS.on("back", "backspace")
def back(screen: FightScreen) -> None:
    """Take back one answer, keeping the dice already rolled."""
    # Pickers close on this key too, and one press too many must not reopen a finished action.
    if screen.table.question is None:
        raise Refusal("No question is open; the command back reopens the last one")
    screen.run("back")


@PLAY_KEYS.on("command", ":")
def command(screen: FightScreen) -> None:
    """Open the command line."""
    screen.draft()


@PLAY_KEYS.on("orders", "o")
def orders(screen: FightScreen) -> None:
    """Give whoever is picked out a lasting order, which going on carries out."""
    fight, fighter = screen.table.fight, screen.subject()
    order = f"order {quote(fighter.name)}"
    by_kind = {
        "attack": Item("keep attacking…", partial(_order_attack, screen, fighter)),
        "walk": Item("keep walking to…", partial(_order_walk, screen, fighter)),
        "hold": Item("hold this spot", partial(screen.run, f"{order} hold")),
        "ambush": Item("wait until I can strike", partial(screen.run, f"{order} ambush")),
    }
    items = [item for kind, item in by_kind.items() if kind in fight.system.order_kinds]
    if fighter.orders:
        items.append(Item("no orders", partial(screen.run, f"{order} none"), key="n"))
    screen.open(Picker(screen, f"Orders for {fighter.name}", items))


def _order_attack(screen: FightScreen, fighter: Combatant) -> None:
    order = f"order {quote(fighter.name)} attack"
    foes = sorted(screen.table.fight.foes_of(fighter), key=fighter.distance_to)
    items = [
        Item(foe.name, partial(screen.run, f"{order} {quote(foe.name)}"), about=foe.id)
        for foe in foes
    ]
    screen.open(Picker(screen, f"{fighter.name} keeps attacking", items))


def _order_walk(screen: FightScreen, fighter: Combatant) -> None:
    fight = screen.table.fight

    def stops() -> list[Stop]:
        choices = fight.system.choices(fight) if fight.active is fighter else []
        moves = [each.does for each in choices if isinstance(each.does, Aim) and not each.refusal]
        return moves[0].stops() if moves else [Stop(fighter.name, fighter.at)]

    def preview(goal: Point) -> Preview:
        order = f"order {quote(fighter.name)} walk {goal}"
        return Preview(order, "Turn after turn, until there", [fighter.at, goal])

    aim = Aim(f"{fighter.name} keeps walking to", preview, stops)
    screen.open(MapCursor(screen, aim, lambda _, chosen: screen.run(chosen.command)))


@PLAY_KEYS.on("wrap_up", "F")
def wrap_up(screen: FightScreen) -> None:
    """Close the fight, keep the party's wounds and pools, rest, or look back."""
    is_under_way = screen.table.fight.state.phase == "fighting"

    def finish() -> None:
        screen.run("finish")
        wrap_up(screen)

    closing = [Item("close the fight", finish, "stops the clock")] if is_under_way else []
    is_over = screen.table.fight.decided
    spoils = spoils_offer(screen, partial(wrap_up, screen)) if is_over else []
    items = [
        Item("on to the next fight", partial(next_fight, screen), "rest, and keep the party"),
        *closing,
        *spoils,
        Item("rest", partial(rest, screen), "before you keep the party"),
        Item("keep the party", partial(screen.run, "party save"), "for the next fight"),
        Item("replay", partial(replay, screen)),
        Item("after-action report", partial(report, screen)),
        Item("export", partial(export, screen), "for a wiki, or as a web page"),
        Item("leave", screen.lunge.leave_screen, key="q"),
    ]
    screen.open(Picker(screen, "Wrap up", items))
