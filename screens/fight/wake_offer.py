"""The offer to wake the rest of a room, when some in it have seen the party."""

from functools import partial

from screens.fight.screen_type import FightScreen
from screens.fight.single_offer import SingleOffer
from screens.toolkit.modes.picker import Item
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import comrades_in_sight, dormant_among
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import names_or


def offer_waking(screen: FightScreen, before: AnyFight) -> bool:
    """True if one was opened. Whoever the GM woke by hand has seen nobody, and brings none."""
    fight = screen.table.fight
    if not fight.state.fog.on or screen.table.question:
        return False
    now = (fight.find(each.id) for each in dormant_among(before.fighters))
    woken = [each for each in now if each and each.takes_turns and each.sight != "unmet"]
    if not (others := comrades_in_sight(fight.party_sight, woken)):
        return False
    who = names_or([each.name for each in others], f"{len(others)} more")
    items = [
        Item("wake", partial(wake_all, screen, others), key="y"),
        Item("leave dormant", screen.close, "until they see the party", key="n"),
    ]
    text = f"{woken[0].name} has seen the party. Wake {who}, nearby?"
    screen.open(SingleOffer(screen, "The alarm", text, items))
    return True


def wake_all(screen: FightScreen, fighters: list[Combatant]) -> None:
    screen.run(f"wake {' '.join(quote(each.name) for each in fighters)}")
