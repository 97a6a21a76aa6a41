"""What one fight takes over from the one before: the party's marks, and perhaps the place."""

from tracker.engine.fight import AnyFight
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, keys_of, read_sheet
from tracker.engine.numbers import quantise
from tracker.engine.state import Combatant, LastingOrder

# Those of a fight's keys that every game has, such as the position and `hidden`.
_COMMON_KEYS = [*keys_of(Combatant)]


def survivors(fight: AnyFight) -> list[Combatant]:
    return [each for each in fight.fighters if each.player and each.status != "dead"]


def left_on_the_map(fight: AnyFight) -> list[Combatant]:
    """Whoever else will be there for the next fight: the unbeaten, and the party's companions."""
    sides = {each.side for each in survivors(fight)}
    return [
        each
        for each in fight.fighters
        if not each.player
        and each.status in ("active", "unconscious" if each.side in sides else "dormant")
    ]


def keep_the_place(fight: AnyFight, earlier: AnyFight) -> None:
    """The map as it was left, with its house rules and the reminders still to come."""
    state, before = fight.state, earlier.state
    fight.rules = earlier.rules
    for name in before.of_the_place:
        setattr(state, name, getattr(before, name))
    # So that no id or number is used again for someone else.
    state.added, state.copies = before.added, before.copies
    for reminder in before.reminders:
        until = quantise(max(0, reminder.until - before.seconds))
        state.reminders.append(reminder.model_copy(update={"until": until, "place": None}))


def lasting_keys(fighter: Combatant) -> dict[str, object]:
    """What `add` needs to put someone back as they were."""
    sheet = read_sheet(fighter)
    if fighter.status == "dormant":
        sheet["status"] = "active"  # The start of the next fight settles it afresh.
    kept = [*read_sheet(fighter, KEPT_IN_ROSTER), *_COMMON_KEYS]
    return {key: sheet[key] for key in kept if key not in ("conditions", "x", "y")}


def keep_conditions(fighter: Combatant, former: Combatant, earlier: AnyFight) -> None:
    """The new fight's clock begins at 0."""
    for each in former.conditions:
        left = None if each.until is None else quantise(each.until - earlier.state.seconds)
        if left is None or left > 0:
            fighter.gain(each.label, left, each.secret, modifiers=each.modifiers)


def lasting_orders(former: Combatant, new_ids: dict[str, str]) -> LastingOrder | None:
    orders = former.orders
    if orders is None or orders.target is None:
        return orders
    target = new_ids.get(orders.target)
    return orders.model_copy(update={"target": target}) if target else None
