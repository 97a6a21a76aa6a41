"""Drawing, stowing, dropping, picking up, reloading and guard distance (35-36, 66-67)."""

from functools import partial

from tracker.engine.actions.questions import Rule
from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import POINT, number
from tracker.engine.numbers import figure
from tracker.engine.space.geometry import Point
from tracker.systems.wojac.common import burdens, hands
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.commands import ITEM
from tracker.systems.wojac.common.hands import empty_weapon, item_meant, require_room
from tracker.systems.wojac.common.terrain import can_shoot
from tracker.systems.wojac.segments.commands.movement import act
from tracker.systems.wojac.segments.state import Fighter, WojacFight

COMMANDS = Commands()


@COMMANDS.declare(
    "draw", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="draw[ the {item}]"
)
def draw(fight: WojacFight, item: str | None = None) -> Rule[None]:
    """Take a carried weapon or shield into a free hand."""
    fighter = fight.actor()
    stowed = [each for each in fighter.carries if hands.fits_hand(fight.rules, each)]
    name = item_meant(item, stowed, f"{fighter.name} can draw")
    if reason := hands.why_no_hand(fight, fighter):
        raise Refusal(f"{reason}; stow or drop something first")
    drawn = yield from act(fight, fight.rules.costs.draw)
    if drawn and name in fighter.carries and not hands.why_no_hand(fight, fighter):
        fighter.carries.remove(name)
        hands.take_in_hand(fight.rules, fighter, name)
        _note_equipping(fight, fighter, name)
        fight.log(f"{fighter.name} draws the {name}", public=True)


def _note_equipping(fight: WojacFight, fighter: Fighter, name: str) -> None:
    weapon = fight.rules.weapons.get(name)
    if weapon and name in fighter.wields and (weapon.kind == "pole" or weapon.is_cord):
        fight.state.this_turn.equipped = True


def guard_cost(fight: WojacFight) -> float:
    """The first guard distance comes free with taking the weapon in hand (66)."""
    return 0 if fight.state.this_turn.equipped else fight.rules.costs.guard


@COMMANDS.declare(
    "stow", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="put[ the {item}] away"
)
def stow(fight: WojacFight, item: str | None = None) -> Rule[None]:
    """Put away something that is in hand."""
    fighter = fight.actor()
    name = item_meant(item, fighter.wields, f"{fighter.name} holds")
    require_room(fighter)
    if (yield from act(fight, fight.rules.costs.stow)) and name in fighter.wields:
        hands.let_go(fighter, name)
        fighter.carries.append(name)
        fight.log(f"{fighter.name} stows the {name}", public=True)


def why_not_toss(fight: WojacFight, fighter: Fighter, place: Point) -> str | None:
    if fighter.at.distance_to(place) > (far := fight.rules.missiles.thrown.far):
        return f"Nothing can be tossed more than {figure(far)} m"
    return None if can_shoot(fight, fighter.at, place) else "A wall is in the way"


@COMMANDS.declare(
    "drop",
    optional("item", ITEM),
    optional("place", POINT, "X,Y"),
    in_fight=True,
    open_to=ACTOR,
    wording="drop[ the {item}][, {place}]",
)
def drop(fight: WojacFight, item: str | None = None, place: Point | None = None) -> Rule[None]:
    """Drop something, or toss it to a point. It is free, unless it must be drawn first."""
    fighter = fight.actor()
    hands.require_not_natural(fighter, item)
    among = fighter.wields + fighter.carries if item else fighter.wields
    name = item_meant(item, among, f"{fighter.name} has")
    fight.forbid(why_not_toss(fight, fighter, place) if place else None)
    source = "wields" if name in fighter.wields else "carries"
    cost = 0 if source == "wields" else fight.rules.costs.draw
    if (yield from act(fight, cost)) and name in getattr(fighter, source):
        hands.drop(fight, fighter, name, place)
        fight.log(f"{fighter.name} {'tosses away' if place else 'drops'} the {name}", public=True)


@COMMANDS.declare(
    "pickup", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="pick[ the {item}] up"
)
def pickup(fight: WojacFight, item: str | None = None) -> Rule[None]:
    """Pick up something within a step: into a free hand, or else into the pack."""
    fighter = fight.actor()
    near = hands.within_grasp(fight, fighter)
    name = item_meant(item, [thing.item for thing in near], f"{fighter.name} can reach")
    require_room(fighter)
    cost = fight.rules.costs.pickup
    if (yield from act(fight, cost, lambda: hands.why_not_pick_up(fight, fighter))):
        hands.pick_up(fight, fighter, next(thing for thing in near if thing.item == name))
        _note_equipping(fight, fighter, name)
        fight.log(f"{fighter.name} picks up the {name}", public=True)


@COMMANDS.declare("reload", in_fight=True, open_to=ACTOR)
def reload(fight: WojacFight) -> Rule[None]:
    """Reload the bow, crossbow or gun in hand."""
    fighter = fight.actor()
    if (name := empty_weapon(fighter)) is None:
        raise Refusal(f"{fighter.name} holds nothing that needs reloading")
    cost = fight.rules.weapons[name].reload
    has_acted = yield from act(fight, cost, lambda: hands.why_not_reload(fighter))
    if has_acted and name in fighter.unloaded:
        hands.reload(fighter, name)
        fight.log(f"{fighter.name} reloads the {name}", public=True)


@COMMANDS.declare(
    "guard",
    required("distance", number(0.01, 1000)),
    in_fight=True,
    open_to=ACTOR,
    wording="guard at {distance} m",
)
def guard(fight: WojacFight, distance: float) -> Rule[None]:
    """Hold a pole or cord at so many metres. Nearer is less torque, and less reach out of turn."""
    fighter = fight.actor()
    if (span := abilities_of(fight.rules, fighter).guard_span) is None:
        raise Refusal(f"{fighter.name} holds no pole, string or chain")
    hands.require_guard_within(span, distance)
    if (yield from act(fight, guard_cost(fight))):
        fight.state.this_turn.equipped = False
        hands.hold_guard(fighter, span, distance)
        fight.log(f"{fighter.name} holds the guard at {figure(distance)} m", public=True)


def take_up_cost(fight: WojacFight, dragged: bool) -> float:
    return fight.rules.costs.pickup * (1 if dragged else fight.rules.burdens.lifting)


def _take_up(fight: WojacFight, fallen: Fighter, dragged: bool) -> Rule[None]:
    bearer = fight.actor()
    if reason := burdens.why_no_burden(fight, bearer, fallen):
        raise Refusal(reason)
    why_not = partial(burdens.why_not_take_up, fight, bearer, fallen, dragged)
    is_done = yield from act(fight, take_up_cost(fight, dragged), why_not)
    if is_done and not burdens.why_no_burden(fight, bearer, fallen):
        burdens.take_up(fight, bearer, fallen, dragged)


@COMMANDS.declare("carry", required("fallen", FIGHTER, "NAME"), in_fight=True, open_to=ACTOR)
def carry(fight: WojacFight, fallen: Fighter) -> Rule[None]:
    """Lift someone who has fallen, with a free hand. `release` puts them down."""
    yield from _take_up(fight, fallen, dragged=False)


@COMMANDS.declare("drag", required("fallen", FIGHTER, "NAME"), in_fight=True, open_to=ACTOR)
def drag(fight: WojacFight, fallen: Fighter) -> Rule[None]:
    """Drag someone who has fallen: less of a load than carrying, but at half speed."""
    yield from _take_up(fight, fallen, dragged=True)
