"""Between fights: marching the party, and waking the foes who wait."""

from functools import partial

from screens.fight.screen_type import FightScreen
from screens.fight.wake_offer import wake_all
from screens.panes.map_cursor import MapCursor
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from tracker.engine.errors import Refusal
from tracker.engine.fog.dormant_foes import comrades_in_sight, dormant_among, yet_to_see_the_party
from tracker.engine.language.words import quote
from tracker.engine.marching.map_cursor import march_aim
from tracker.engine.marching.plans import marching_of, why_not_march
from tracker.engine.state import Combatant
from tracker.engine.text import listing, shorten

EXPLORING_KEYS = Keys(group="Playing")


@EXPLORING_KEYS.on("march", ">")
def march(screen: FightScreen) -> None:
    """Between fights, walk the whole party to a place, through doors, until it meets someone."""
    fight = screen.table.fight
    marching_of(fight)
    if fight.state.phase == "fighting" and (reason := why_not_march(fight)):
        raise Refusal(reason)
    screen.open(MapCursor(screen, march_aim(fight), lambda _, chosen: screen.run(chosen.command)))


@EXPLORING_KEYS.on("wake", "^", label="wake foes")
def wake(screen: FightScreen) -> None:
    """Bring dormant foes into the fight, a room at a time, or let unseen ones go dormant again."""
    fight = screen.table.fight
    dormant = dormant_among(fight.fighters)
    items = [
        Item(shorten(_names(room), 40), partial(wake_all, screen, room), about=room[0].id)
        for room in _rooms(screen, dormant)
    ]
    if len(items) > 1:
        items.append(Item("all of them", partial(screen.run, "wake *"), key="a"))
    if len(items) < len(dormant):
        items.append(Item("just one…", partial(_wake_one, screen, dormant), key="o"))
    is_fogged = fight.state.fog.on and fight.state.phase == "fighting"
    for foe in yet_to_see_the_party(fight.party_sight, fight.fighters) if is_fogged else ():
        lull = partial(screen.run, f"set {quote(foe.name)}.status dormant")
        items.append(Item(f"let {foe.name} go dormant", lull, about=foe.id))
    if not items:
        raise Refusal("Nobody is dormant. In fog, foes are until they see the party")
    screen.open(Picker(screen, "Wake", items))


def _rooms(screen: FightScreen, dormant: list[Combatant]) -> list[list[Combatant]]:
    """Those who see each other, the nearest to the party first."""
    sight = screen.table.fight.party_sight
    eyes = sight.eyes
    rooms: list[list[Combatant]] = []
    placed: set[str] = set()
    for foe in sorted(dormant, key=lambda each: min(map(each.at.distance_to, eyes), default=0)):
        if foe.id not in placed:
            rooms.append(
                [each for each in comrades_in_sight(sight, [foe]) if each.id not in placed]
            )
            placed.update(each.id for each in rooms[-1])
    return rooms


def _names(fighters: list[Combatant]) -> str:
    return listing(each.name for each in fighters)


def _wake_one(screen: FightScreen, dormant: list[Combatant]) -> None:
    items = [Item(each.name, partial(wake_all, screen, [each]), about=each.id) for each in dormant]
    screen.open(Picker(screen, "Wake", items))
