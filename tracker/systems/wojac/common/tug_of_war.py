"""The tug of war for a weapon that a string or chain has tangled (line 515)."""

from tracker.engine.actions.questions import Rule, roll_to_reach
from tracker.engine.dice.sums import Sum
from tracker.engine.log.entries import Moved
from tracker.engine.numbers import round_down
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.checks import with_roll
from tracker.systems.wojac.common.hands import drop, tangled_weapon
from tracker.systems.wojac.common.hit_rolls import Stance, grappling, resisting
from tracker.systems.wojac.common.pathfinding import straight_way
from tracker.systems.wojac.common.sheet import Body, BodyFight
from tracker.systems.wojac.common.wrestling import untangle

INSIDE = 0.001  # Metres within the point's reach.


def tangled_foe(fight: BodyFight, owner: Body) -> Body | None:
    """Whoever has a weapon caught in this fighter's cord."""
    caught = fight.find(owner.entangling)
    return caught if caught and tangled_weapon(fight.rules, caught) else None


def has_tangled_point(fight: BodyFight, caught: Body) -> bool:
    weapon = tangled_weapon(fight.rules, caught)
    return weapon is not None and fight.rules.weapons[weapon].has_point


def ride_the_pull(fight: BodyFight, caught: Body, owner: Body) -> None:
    """Go with the cord until the point is within reach of its owner."""
    weapon, ways = tangled_weapon(fight.rules, caught), abilities_of(fight.rules, caught).means
    reach = max(way.guarded.far for way in ways if way.weapon == weapon and not way.is_ranged)
    if caught.distance_to(owner) > reach:
        way = straight_way(fight, caught, owner.at.toward(caught.at, reach - INSIDE))
        caught.place(way[-1])
        moved = Moved(who=caught.id, path=[way[0], caught.at])
        fight.log(f"{caught.name} goes with the pull, point first", public=True, event=moved)


def tug(fight: BodyFight, owner: Body, caught: Body) -> tuple[Sum, Sum, int]:
    """The pull, what it is against, and the least die."""
    pull = grappling(abilities_of(fight.rules, owner), by_strength=True)
    grip = resisting(abilities_of(fight.rules, caught), Stance(moving=True))
    return pull, grip, round_down(grip.total - pull.total) + 1


def reel_in(fight: BodyFight, owner: Body) -> Rule[None]:
    """The weapon falls where it was held, unless the pull is good enough to bring it."""
    if owner.status != "active" or (caught := tangled_foe(fight, owner)) is None:
        return
    aim = f"to pull away {caught.name}'s {tangled_weapon(fight.rules, caught)}"
    die = abilities_of(fight.rules, owner).die
    margin = fight.rules.cords.reeled_home
    rolled = yield from roll_to_reach(
        "reel", owner, die, aim, lambda: tug(fight, owner, caught)[2], margin
    )
    pull, grip, need = tug(fight, owner, caught)
    told = f"{owner.name} {'manages' if rolled.total >= need else 'fails'} {aim}"
    text = f"{told} (rolled {rolled.total}, needed {need})"
    fight.log(text, public=told, sums=[with_roll(pull, rolled), grip])
    if rolled.total >= need and (weapon := tangled_weapon(fight.rules, caught)):
        lands_by = owner if rolled.total - need >= fight.rules.cords.reeled_home else caught
        drop(fight, caught, weapon, lands_by.at)
        fight.log(f"The {weapon} falls at {lands_by.name}'s feet", public=True)
        untangle(fight, owner)
