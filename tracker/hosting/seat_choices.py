"""What a seat is offered besides the game's own actions: ending a turn, orders and pointing."""

from functools import partial

from tracker.engine.fight import AnyFight
from tracker.engine.fighters.sheets import as_text, keys_of
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.engine.views.choices import Aim, Choice, Menu, Preview, Stop
from tracker.engine.views.forms import Blank, CommandForm
from tracker.engine.views.viewer import Viewer
from tracker.hosting.permissions import players_keys


def common_choices(known: AnyFight, viewer: Viewer) -> list[Choice]:
    """Their ids and keys are those of the fight screen, where it has the like."""
    own = [each for each in known.fighters if viewer.plays(each)]
    standing = [each for each in own if each.takes_turns]
    choices = []
    if known.state.phase == "fighting" and known.active and viewer.plays(known.active):
        choices.append(Choice("end the turn", "end", key="space", id="end"))
    if standing and known.system.has_autopilot:
        menu = _for_one_of([Menu(e.name, partial(_orders, known, e)) for e in standing], "Orders")
        choices.append(Choice("orders", menu, "what to do without asking", key="o", id="orders"))
    if known.system.views.map_unit(known):
        aim = Aim("Point at", _pointing_at, partial(_places, own or known.fighters, known))
        choices.append(Choice("point", aim, "show the table a place", id="point"))
    blank = Blank("What do you do?", about="The GM rules on it.")
    form = CommandForm("Propose", "propose", [blank])
    return [*choices, Choice("propose", form, "anything else, in words", id="propose")]


def _for_one_of(menus: list[Menu], title: str) -> Menu:
    if len(menus) == 1:
        return menus[0]._replace(title=f"{title} for {menus[0].title}")
    return Menu(f"{title} for whom?", lambda: [Choice(each.title, each) for each in menus])


def _orders(known: AnyFight, fighter: Combatant) -> list[Choice]:
    return [*_lasting_orders(known, fighter), *_standing_orders(known, fighter)]


def _lasting_orders(known: AnyFight, fighter: Combatant) -> list[Choice]:
    order = f"order {quote(fighter.name)}"

    def foes() -> list[Choice]:
        nearest = sorted(known.foes_of(fighter), key=fighter.distance_to)
        return [Choice(e.name, f"{order} attack {quote(e.name)}", about=e.id) for e in nearest]

    def walk(goal: Point) -> Preview:
        return Preview(f"{order} walk {goal}", "Turn after turn, until there", [fighter.at, goal])

    walking = Aim(f"{fighter.name} keeps walking to", walk, partial(_places, [fighter], known))
    by_kind = {
        "attack": Choice("keep attacking…", Menu(f"{fighter.name} keeps attacking", foes)),
        "walk": Choice("keep walking to…", walking),
        "hold": Choice("hold this spot", f"{order} hold"),
        "ambush": Choice("wait until I can strike", f"{order} ambush"),
    }
    choices = [choice for kind, choice in by_kind.items() if kind in known.system.order_kinds]
    if fighter.orders:
        choices.append(Choice("no orders", f"{order} none", key="n"))
    return choices


def _standing_orders(known: AnyFight, fighter: Combatant) -> list[Choice]:
    choices = []
    for key in (keys_of(type(fighter))[name] for name in players_keys(known)):
        start, now = f"set {quote(fighter.name)}.{key.name}", as_text(getattr(fighter, key.name))
        does: Menu | CommandForm
        if key.is_choice:
            options = [Choice(e, f"{start} {e}", "now" if e == now else "") for e in key.options]
            does = Menu(f"{key.title}. {key.about}", options.copy)
        else:
            does = CommandForm(key.title, start, [Blank(key.title, now, key.about)])
        choices.append(Choice(key.title.lower(), does, now))
    return choices


def _pointing_at(place: Point) -> Preview:
    return Preview(f"point {place}", "Everyone sees where")


def _places(first: list[Combatant], known: AnyFight) -> list[Stop]:
    everyone = {each.id: each for each in [*first, *known.fighters]}.values()
    return [Stop(each.name, each.at) for each in everyone] or [Stop("the middle", Point(0, 0))]
