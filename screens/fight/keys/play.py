"""The keys that move the fight along."""

from functools import partial

from screens.fight.keys.gm import rest
from screens.fight.keys.other_screens import export, replay, report
from screens.fight.keys.setup import add, next_fight
from screens.fight.screen import Desk
from screens.fight.status_text import suggestion_for
from screens.toolkit.keys import Keys
from screens.toolkit.modes.map_cursor import MapCursor
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.engine.views.choices import Aim, Preview, Stop

PLAY_KEYS = Keys(group="Playing")


@PLAY_KEYS.on("end", "space")
def end(desk: Desk) -> None:
    """End the turn."""
    desk.run("end")


@PLAY_KEYS.on("suggested", "enter")
def suggested(desk: Desk) -> None:
    """Take the suggested action, which the prompt shows."""
    fight = desk.table.fight
    if desk.stage.focus == "log":
        desk.open_log_line()
    elif fight.state.phase == "setup":
        _set_up(desk)
    elif desk.view().board.verdict:
        wrap_up(desk)
    elif suggestion := suggestion_for(fight):
        desk.run(suggestion.command)


def _set_up(desk: Desk) -> None:
    start = partial(desk.run, "start")
    if len(desk.view().board.sides) < 2:
        add(desk)
    elif not desk.offer_opening(then=start):
        start()


@PLAY_KEYS.on("onward", "g", label="go on")
def onward(desk: Desk) -> None:
    """End a player's turn, and let the autopilot play on to the next real decision."""
    desk.run("onward")


@PLAY_KEYS.on("auto", "G", label="autopilot")
def auto(desk: Desk) -> None:
    """Let the autopilot play this turn, whoever has it."""
    desk.run("auto")


@PLAY_KEYS.on("undo", "u")
def undo(desk: Desk) -> None:
    """Take back the last step, or cancel the open question."""
    desk.run("undo")


@PLAY_KEYS.on("redo", "U")
def redo(desk: Desk) -> None:
    """Take the step that was undone again."""
    desk.run("redo")


@PLAY_KEYS.on("back", "backspace")
def back(desk: Desk) -> None:
    """Take back one answer, keeping the dice already rolled."""
    # Pickers close on this key too, and one press too many must not reopen a finished action.
    if desk.table.question is None:
        raise Refusal("No question is open; the command back reopens the last one")
    desk.run("back")


@PLAY_KEYS.on("command", ":")
def command(desk: Desk) -> None:
    """Open the command line."""
    desk.draft()


@PLAY_KEYS.on("orders", "o")
def orders(desk: Desk) -> None:
    """Give whoever is picked out a lasting order, which going on carries out."""
    fight, fighter = desk.table.fight, desk.subject()
    order = f"order {quote(fighter.name)}"
    by_kind = {
        "attack": Item("keep attacking…", partial(_order_attack, desk, fighter)),
        "walk": Item("keep walking to…", partial(_order_walk, desk, fighter)),
        "hold": Item("hold this spot", partial(desk.run, f"{order} hold")),
        "ambush": Item("wait until I can strike", partial(desk.run, f"{order} ambush")),
    }
    items = [item for kind, item in by_kind.items() if kind in fight.system.order_kinds]
    if fighter.orders:
        items.append(Item("no orders", partial(desk.run, f"{order} none"), key="n"))
    desk.open(Picker(desk, f"Orders for {fighter.name}", items))


def _order_attack(desk: Desk, fighter: Combatant) -> None:
    order = f"order {quote(fighter.name)} attack"
    foes = sorted(desk.table.fight.foes_of(fighter), key=fighter.distance_to)
    items = [
        Item(foe.name, partial(desk.run, f"{order} {quote(foe.name)}"), about=foe.id)
        for foe in foes
    ]
    desk.open(Picker(desk, f"{fighter.name} keeps attacking", items))


def _order_walk(desk: Desk, fighter: Combatant) -> None:
    fight = desk.table.fight

    def stops() -> list[Stop]:
        choices = fight.system.choices(fight) if fight.active is fighter else []
        moves = [each.does for each in choices if isinstance(each.does, Aim) and not each.refusal]
        return moves[0].stops() if moves else [Stop(fighter.name, fighter.at)]

    def preview(goal: Point) -> Preview:
        order = f"order {quote(fighter.name)} walk {goal}"
        return Preview(order, "Turn after turn, until there", [fighter.at, goal])

    aim = Aim(f"{fighter.name} keeps walking to", preview, stops)
    desk.open(MapCursor(desk, aim, lambda _, chosen: desk.run(chosen.command)))


@PLAY_KEYS.on("wrap_up", "F")
def wrap_up(desk: Desk) -> None:
    """Close the fight, keep the party's wounds and pools, rest, or look back."""
    is_under_way = desk.table.fight.state.phase == "fighting"

    def finish() -> None:
        desk.run("finish")
        wrap_up(desk)

    closing = [Item("close the fight", finish, "stops the clock")] if is_under_way else []
    items = [
        Item("on to the next fight", partial(next_fight, desk), "rest, and keep the party"),
        *closing,
        Item("rest", partial(rest, desk), "before you keep the party"),
        Item("keep the party", partial(desk.run, "party save"), "for the next fight"),
        Item("replay", partial(replay, desk)),
        Item("after-action report", partial(report, desk)),
        Item("export", partial(export, desk), "for a wiki, or as a web page"),
        Item("leave", desk.lunge.leave_screen, key="q"),
    ]
    desk.open(Picker(desk, "Wrap up", items))
