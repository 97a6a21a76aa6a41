"""The actions other than attacks and paths: what each costs, what bars it, and what it does."""

from tracker.engine.actions.questions import Rule
from tracker.engine.dice.sums import Sum
from tracker.engine.gear.giving import Gift, tell_of, why_no_taker
from tracker.engine.numbers import figure
from tracker.systems.wojac.common import burdens, equipment, hands, tug_of_war, wrestling
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.pathfinding import doors_near, why_not_shut
from tracker.systems.wojac.common.sheet import PRONE, RESTRAINED
from tracker.systems.wojac.countdown import prices
from tracker.systems.wojac.countdown.blows import meet_the_pull
from tracker.systems.wojac.countdown.movement_plans import why_not_walk
from tracker.systems.wojac.countdown.state import CountdownFight, Deed, Fighter, Task
from tracker.systems.wojac.countdown.tables import Chore
from tracker.systems.wojac.countdown.tasks import begin_task

_PRICED_AS: dict[Deed, Chore] = {
    "draw": "draw",
    "drop": "draw",
    "give": "draw",
    "stow": "stow",
    "pickup": "pickup",
    "drag": "pickup",
    "guard": "guard",
    "stand": "stand",
    "open": "door",
    "shut": "door",
}
# The verb, and what follows it.
_WORDS: dict[Deed, tuple[str, str]] = {
    "pickup": ("pick", "up the {item}"),
    "give": ("hand", "over the {item}"),
    "guard": ("hold", "the guard at {distance} m"),
    "carry": ("lift", "{item}"),
    "drag": ("take", "hold of {item}"),
    "stand": ("stand", "up"),
    "escape": ("break", "free"),
    "reel": ("reel", "in the cord"),
    "open": ("open", "a door"),
    "shut": ("shut", "a door"),
    "circle": ("circle", "on the spot"),
    "stop": ("come", "to a stop"),
    "improvise": ("improvise", ""),
}


def wording(task: Task, ending: str = "") -> str:
    """'draw the knife', or with an ending 'draws the knife'."""
    verb, rest = _WORDS.get(task.deed, (task.deed, "the {item}"))
    return f"{verb}{ending} {rest.format(item=task.item, distance=figure(task.distance))}".rstrip()


def cost_of(fight: CountdownFight, actor: Fighter, task: Task) -> Sum:
    rules = fight.rules
    if task.deed in ("circle", "stop"):
        motion = prices.STILL if task.deed == "stop" else prices.ON_THE_SPOT
        return Sum.of(prices.COST, prices.change_cost(rules, actor, motion))
    if task.deed in ("escape", "reel"):
        cost = prices.effort_cost(rules, abilities_of(rules, actor))
    elif task.deed == "carry":
        cost = prices.chore_cost(rules, "pickup", rules.burdens.lifting)
    elif task.deed == "reload":
        cost = prices.chore_cost(rules, "reload", rules.weapons[task.item].reload)
    else:
        cost = prices.chore_cost(rules, _PRICED_AS[task.deed])
    return prices.with_steadying(rules, actor, cost)


def why_not_circle(fight: CountdownFight, actor: Fighter) -> str | None:
    if actor.motion.landed:
        return f"{actor.name} must go straight on, or stop, after a jump"
    if abilities_of(fight.rules, actor).hampered:
        return f"{actor.name} is in no state to circle"
    return why_not_walk(fight, actor)


def _gift_of(fight: CountdownFight, actor: Fighter, task: Task) -> Gift | None:
    taker = fight.find(task.taker)
    return Gift(actor, task.item, taker) if taker else None


def why_barred(fight: CountdownFight, actor: Fighter, task: Task) -> str | None:
    """What the GM may overrule."""
    if actor.has(RESTRAINED):
        return f"{actor.name} is restrained"
    if task.deed == "circle":
        return why_not_circle(fight, actor)
    if gift := _gift_of(fight, actor, task):
        return equipment.why_out_of_touch(fight, gift)
    if task.deed == "pickup":
        return hands.why_not_pick_up(fight, actor)
    if task.deed == "reload":
        return hands.why_not_reload(actor)
    if fallen := fight.find(task.who):
        return burdens.why_not_take_up(fight, actor, fallen, task.deed == "drag")
    if task.deed == "stand":
        return wrestling.why_not_stand(fight, actor)
    if task.deed in _DOORS and (reason := hands.why_handless(actor)):
        return reason
    if task.deed == "shut" and (doors := doors_near(fight, actor, "doorway")):
        return why_not_shut(fight, doors[0])
    return None


def _why_not_give(fight: CountdownFight, actor: Fighter, task: Task) -> str | None:
    if (gift := _gift_of(fight, actor, task)) is None:
        return f"Nobody is there to take the {task.item}"
    return why_no_taker(gift) or equipment.why_not_part_with(fight, gift)


def _why_no_burden(fight: CountdownFight, actor: Fighter, task: Task) -> str | None:
    fallen = fight.find(task.who)
    return burdens.why_no_burden(fight, actor, fallen) if fallen else f"{task.item} is gone"


_WITH_ANOTHER = {"give": _why_not_give, "carry": _why_no_burden, "drag": _why_no_burden}


def why_impossible(fight: CountdownFight, actor: Fighter, task: Task) -> str | None:
    """What leaves nothing to act on. It is asked again when the action ends."""
    name, item = actor.name, task.item
    match task.deed:
        case "draw" | "drop" if item not in actor.carries:
            return f"{name} carries no {item}"
        case "draw":
            return hands.why_no_hand(fight, actor)
        case "stow" | "reload" if item not in actor.wields:
            return f"{name} holds no {item}"
        case "pickup" if all(thing.item != item for thing in hands.within_grasp(fight, actor)):
            return f"No {item} is within {name}'s reach"
        case "guard" if abilities_of(fight.rules, actor).guard_span is None:
            return f"{name} holds no pole, string or chain"
        case "stand" if not actor.has(PRONE):
            return f"{name} is not prone"
        case "escape" if not (wrestling.bond_of(actor) or actor.entangling):
            return f"{name} has nothing to escape from"
        case "reel" if not tug_of_war.tangled_foe(fight, actor):
            return f"{name} has no weapon tangled in a cord"
        case "open" | "shut" if not doors_near(fight, actor, _DOORS[task.deed]):
            return f"No door to {task.deed} is within {name}'s reach"
    return None


_DOORS = {"open": "door", "shut": "doorway"}


def begin_chore(fight: CountdownFight, actor: Fighter, task: Task) -> None:
    task.forced = fight.forced
    begin_task(fight, actor, task, cost_of(fight, actor, task), f"begins to {wording(task)}")


def finish_chore(fight: CountdownFight, actor: Fighter, task: Task) -> Rule[None]:
    barred = None if task.forced else why_barred(fight, actor, task)
    why_not = _WITH_ANOTHER.get(task.deed, why_impossible)
    if reason := why_not(fight, actor, task) or barred:
        fight.log(f"Too late: {reason}", public=f"{actor.name} fails to {wording(task)}")
    elif gift := _gift_of(fight, actor, task):
        equipment.change_hands(fight, gift)
        tell_of(fight, gift)
    elif task.attempt:
        yield from fight.system.improvisation.resolve(fight, actor, task.attempt)
    elif task.deed == "escape":
        yield from wrestling.escape(fight, actor)
    elif fallen := fight.find(task.who):
        burdens.take_up(fight, actor, fallen, task.deed == "drag")
    elif task.deed == "reel":
        yield from meet_the_pull(fight, actor)
        yield from tug_of_war.reel_in(fight, actor)
    else:
        _take_effect(fight, actor, task)
        _handle(fight, actor, task)
        fight.log(f"{actor.name} {wording(task, 's')}", public=True)


def _take_effect(fight: CountdownFight, actor: Fighter, task: Task) -> None:
    match task.deed:
        case "circle" | "stop":
            actor.motion = prices.STILL if task.deed == "stop" else prices.ON_THE_SPOT
        case "stand":
            actor.lose(PRONE)
        case "open" | "shut":
            door = doors_near(fight, actor, _DOORS[task.deed])[0]
            kind = "doorway" if task.deed == "open" else "door"
            fight.state.terrain = fight.state.terrain.with_kind(door, kind)
        case "guard" if span := abilities_of(fight.rules, actor).guard_span:
            hands.hold_guard(actor, span, task.distance)


def _handle(fight: CountdownFight, actor: Fighter, task: Task) -> None:
    item = task.item
    match task.deed:
        case "draw":
            actor.carries.remove(item)
            hands.take_in_hand(fight.rules, actor, item)
        case "stow":
            hands.let_go(actor, item)
            actor.carries.append(item)
        case "drop":
            hands.drop(fight, actor, item)
        case "pickup":
            near = hands.within_grasp(fight, actor)
            hands.pick_up(fight, actor, next(thing for thing in near if thing.item == item))
        case "reload":
            hands.reload(actor, item)
