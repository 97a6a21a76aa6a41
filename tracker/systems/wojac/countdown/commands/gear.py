"""Gear, doors, standing up and escaping. Each takes effect when its points have passed."""

from tracker.engine.errors import Refusal
from tracker.engine.fighters.names import FIGHTER
from tracker.engine.language.arguments import optional, required
from tracker.engine.language.commands import ACTOR, Commands
from tracker.engine.language.kinds import number
from tracker.systems.wojac.common import burdens, hands
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.commands import ITEM
from tracker.systems.wojac.countdown.other_actions import begin_chore, why_barred, why_impossible
from tracker.systems.wojac.countdown.state import CountdownFight, Fighter, Task

COMMANDS = Commands()


def _begin(fight: CountdownFight, task: Task) -> None:
    actor = fight.actor()
    if reason := why_impossible(fight, actor, task):
        raise Refusal(reason)
    if task.deed in ("stow", "pickup"):
        hands.require_room(actor)
    fight.forbid(why_barred(fight, actor, task))
    begin_chore(fight, actor, task)


@COMMANDS.declare(
    "draw", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="draw[ the {item}]"
)
def draw(fight: CountdownFight, item: str | None = None) -> None:
    """Take a carried weapon or shield into a free hand."""
    actor = fight.actor()
    stowed = [each for each in actor.carries if hands.fits_hand(fight.rules, each)]
    _begin(fight, Task(deed="draw", item=hands.item_meant(item, stowed, f"{actor.name} can draw")))


@COMMANDS.declare(
    "stow", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="put[ the {item}] away"
)
def stow(fight: CountdownFight, item: str | None = None) -> None:
    """Put away something that is in hand."""
    actor = fight.actor()
    name = hands.item_meant(item, actor.wields, f"{actor.name} holds")
    _begin(fight, Task(deed="stow", item=name))


@COMMANDS.declare(
    "drop", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="drop[ the {item}]"
)
def drop(fight: CountdownFight, item: str | None = None) -> None:
    """Drop something. It is free from the hand; from the pack it costs as much as drawing it."""
    actor = fight.actor()
    hands.require_not_natural(actor, item)
    among = actor.wields + actor.carries if item else actor.wields
    name = hands.item_meant(item, among, f"{actor.name} has")
    if name not in actor.wields:
        _begin(fight, Task(deed="drop", item=name))
        return
    hands.drop(fight, actor, name)
    fight.log(f"{actor.name} drops the {name}", public=True)


@COMMANDS.declare(
    "pickup", optional("item", ITEM), in_fight=True, open_to=ACTOR, wording="pick[ the {item}] up"
)
def pickup(fight: CountdownFight, item: str | None = None) -> None:
    """Pick up something within a step: into a free hand, or else into the pack."""
    actor = fight.actor()
    near = [thing.item for thing in hands.within_grasp(fight, actor)]
    _begin(fight, Task(deed="pickup", item=hands.item_meant(item, near, f"{actor.name} can reach")))


@COMMANDS.declare("reload", in_fight=True, open_to=ACTOR)
def reload(fight: CountdownFight) -> None:
    """Reload the bow, crossbow or gun in hand."""
    if (empty := hands.empty_weapon(fight.actor())) is None:
        raise Refusal(f"{fight.actor().name} holds nothing that needs reloading")
    _begin(fight, Task(deed="reload", item=empty))


@COMMANDS.declare(
    "guard",
    required("distance", number(0.01, 1000)),
    in_fight=True,
    open_to=ACTOR,
    wording="guard at {distance} m",
)
def guard(fight: CountdownFight, distance: float) -> None:
    """Hold a pole or cord at so many metres, which is where its automatic attacks begin."""
    if span := abilities_of(fight.rules, fight.actor()).guard_span:
        hands.require_guard_within(span, distance)
    _begin(fight, Task(deed="guard", distance=distance))


@COMMANDS.declare("stand", in_fight=True, open_to=ACTOR, wording="stand up")
def stand(fight: CountdownFight) -> None:
    """Stand up."""
    _begin(fight, Task(deed="stand"))


@COMMANDS.declare("escape", in_fight=True, open_to=ACTOR, wording="break free")
def escape(fight: CountdownFight) -> None:
    """Try to break out of a hold or a tangle, to pull free of a pin, or to leave a pit."""
    _begin(fight, Task(deed="escape"))


@COMMANDS.declare("reel", in_fight=True, open_to=ACTOR, wording="reel in the cord")
def reel(fight: CountdownFight) -> None:
    """Pull away the weapon that a cord has tangled. A pointed one may stab first."""
    _begin(fight, Task(deed="reel"))


@COMMANDS.declare("open", in_fight=True, open_to=ACTOR, wording="open the door")
def open_door(fight: CountdownFight) -> None:
    """Open the nearest door within a metre."""
    _begin(fight, Task(deed="open"))


@COMMANDS.declare("shut", in_fight=True, open_to=ACTOR, wording="shut the door")
def shut_door(fight: CountdownFight) -> None:
    """Shut the nearest open door within a metre."""
    _begin(fight, Task(deed="shut"))


def _take_up(fight: CountdownFight, fallen: Fighter, dragged: bool) -> None:
    if reason := burdens.why_no_burden(fight, fight.actor(), fallen):
        raise Refusal(reason)
    _begin(fight, Task(deed="drag" if dragged else "carry", item=fallen.name, who=fallen.id))


@COMMANDS.declare("carry", required("fallen", FIGHTER, "NAME"), in_fight=True, open_to=ACTOR)
def carry(fight: CountdownFight, fallen: Fighter) -> None:
    """Lift someone who has fallen, with a free hand. `release` puts them down."""
    _take_up(fight, fallen, dragged=False)


@COMMANDS.declare("drag", required("fallen", FIGHTER, "NAME"), in_fight=True, open_to=ACTOR)
def drag(fight: CountdownFight, fallen: Fighter) -> None:
    """Drag someone who has fallen: less of a load than carrying, but at half speed."""
    _take_up(fight, fallen, dragged=True)
