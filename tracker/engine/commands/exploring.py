"""Between fights: the party marches, and dormant foes are woken."""

from tracker.engine.actions.questions import Rule
from tracker.engine.commands.clock import start
from tracker.engine.durations import time_in_play
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.aftermath import regroup
from tracker.engine.fighters.names import FIGHTERS
from tracker.engine.fighters.orders import ARRIVED
from tracker.engine.fog.dormant_foes import dormant_among, lies_in_ambush
from tracker.engine.language.arguments import many, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import POINT
from tracker.engine.log.entries import Moved, Ruled
from tracker.engine.marching.map_cursor import distance_in_words
from tracker.engine.marching.plans import (
    March,
    marching_of,
    party_of,
    plan_march,
    why_not_march,
    with_doors_open,
)
from tracker.engine.space.geometry import Point, length_of
from tracker.engine.state import Combatant, LastingOrder
from tracker.engine.text import listing

COMMANDS = Commands()


@COMMANDS.declare("wake", many("groups", FIGHTERS, "NAME..."))
def wake(fight: AnyFight, groups: list[list[Combatant]]) -> None:
    """Bring dormant foes into the fight, though they have seen nobody."""
    fighters = list({each.id: each for group in groups for each in group}.values())
    if not (dormant := dormant_among(fighters)):
        who = f"{fighters[0].name} is not" if len(fighters) == 1 else "None of them is"
        raise Refusal(f"{who} dormant", "value")
    fight.wake(dormant)


@COMMANDS.declare("march", required("goal", POINT, "X,Y"))
def march(fight: AnyFight, goal: Point) -> Rule[None]:
    """The party walks to a point as one, opening doors, while the clock runs. Contact halts it.

    During the set-up, it starts the fight first.
    """
    marching = marching_of(fight)
    if fight.state.phase == "finished":
        raise Refusal("The fight is finished; undo reopens it, or the next can stay on this map")
    if fight.state.phase == "setup":
        yield from start(fight)
    fight.forbid(why_not_march(fight))
    for fighter in party_of(fight):
        regroup(fight, fighter)
    plan = plan_march(fight, goal)
    if not plan.doors and all(length_of(walk) <= ARRIVED for walk in plan.walks.values()):
        raise Refusal("The party can get no nearer")
    steps = marching.steps_in(fight, plan.seconds)
    _tell(fight, plan, steps * marching.step_seconds(fight))
    yield from marching.pass_time(fight, steps - 1)
    _walk(fight, plan)
    if plan.met:
        _make_contact(fight, plan)
    else:
        fight.leave_dormant([each for each in fight.fighters if lies_in_ambush(each)])
    if not fight.decided:
        yield from marching.meet(fight)
    # The last step comes after the walk, so that whoever was met has a place in the new order.
    yield from marching.advance(fight, 1)
    fight.state.decided_in = None


def _tell(fight: AnyFight, plan: March, seconds: float) -> None:
    distance = distance_in_words(fight, max(map(length_of, plan.walks.values())))
    text = f"The party marches {distance} in {time_in_play(fight, seconds)}"
    if plan.doors:
        text += f", opening {'a door' if len(plan.doors) == 1 else f'{len(plan.doors)} doors'}"
    fight.log(text, public=True, about=())
    for fighter in plan.carried:
        fight.log(f"{fighter.name} is carried", public=True)
    for fighter in plan.cut_off:
        fight.log(f"{fighter.name} has no way to follow, and stays behind", public=True)


def _walk(fight: AnyFight, plan: March) -> None:
    fight.state.terrain = with_doors_open(fight.state.terrain, plan.doors)
    for fighter_id, walk in plan.walks.items():
        fighter = fight.state.combatants[fighter_id]
        fighter.place(walk[-1])
        fight.system.adjust(fight, fighter, ["at"])
        if fighter.orders and fighter.orders.kind == "walk":
            fighter.orders = None
    fight.look(*(Moved(who=fighter_id, path=walk) for fighter_id, walk in plan.walks.items()))


def _make_contact(fight: AnyFight, plan: March) -> None:
    """Those in ambush go for whoever is in front."""
    fight.wake(dormant_among(plan.met))
    ambushers = [each for each in plan.met if lies_in_ambush(each)]
    for ambusher in ambushers:
        fight.give_orders(ambusher, LastingOrder(kind="attack", target=next(iter(plan.walks))))
    why = "The party walks into the ambush of" if ambushers else "The march halts for"
    fight.log(f"{why} {listing(each.name for each in plan.met)}", event=Ruled())
