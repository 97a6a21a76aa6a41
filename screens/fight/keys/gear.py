"""The GM's own gear, from within a fight."""

from collections.abc import Callable, Mapping

from screens.fight.keys.gm import pick_fighter
from screens.fight.screen_type import FightScreen
from screens.toolkit.keys import Keys
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.gear.owners import equipment_of
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant

GEAR_KEYS = Keys(group="Your own say")
CARRIES = "carries"


class FightGear:
    """A fight, as the gear dialogs see it."""

    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen

    @property
    def fight(self) -> AnyFight:
        return self.screen.table.fight

    def define(self, name: str, like: str | None, figures: Mapping[str, str]) -> None:
        keys = {"like": like, **figures} if like else figures
        words = [f"{key}={quote(text)}" for key, text in keys.items()]
        self.screen.run(" ".join(["gear", _name_word(name), *words]))

    def delete(self, name: str) -> None:
        self.screen.run(f"gear off {quote(name)}")


def _name_word(name: str) -> str:
    return f'"{name}"' if name.casefold() == "off" else quote(name)


def pick_gear(
    screen: FightScreen, key: str, title: str, listed: list[str], change: Callable[[str], object]
) -> None:
    """`change` is handed the new list as it would be typed."""
    from screens.dialogs.gear.picker import GearField

    GearField(FightGear(screen), key, title, listed, lambda names: change(",".join(names))).open()


@GEAR_KEYS.on("grant", label="grant an item")
def grant(screen: FightScreen) -> None:
    """Add something to what someone carries. It takes them no time."""
    from screens.dialogs.gear.picker import GearField

    if CARRIES not in equipment_of(screen.table.fight).keys:
        raise Refusal("In this game nobody carries items")

    def pick_item(fighter: Combatant) -> None:
        def keep(names: list[str]) -> None:
            screen.run(f"set {quote(fighter.name)}.{CARRIES} {quote(','.join(names) or 'none')}")

        title, listed = f"For {fighter.name}", getattr(fighter, CARRIES)
        GearField(FightGear(screen), CARRIES, title, listed, keep).open_additions()

    pick_fighter(screen, "An item for", pick_item)


@GEAR_KEYS.on("own_gear", label="your own gear")
def own_gear(screen: FightScreen) -> None:
    """Make, change or delete a weapon, armour or item of your own."""
    from screens.dialogs.gear.own_gear import open_own_gear

    open_own_gear(FightGear(screen))
