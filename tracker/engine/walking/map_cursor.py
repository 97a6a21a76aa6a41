"""Walking on the fight screen: the rings, the map cursor and its stops."""

from functools import partial

from tracker.engine.fight import AnyFight
from tracker.engine.language.words import quote
from tracker.engine.space.geometry import Point, length_of
from tracker.engine.views.choices import Aim, Choice, Preview, Stop
from tracker.engine.views.elements import Ring
from tracker.engine.views.viewer import Viewer
from tracker.engine.walking.on_foot import metres_left, why_not_walk
from tracker.engine.walking.plans import FOES_WEIGHED, approach, gets_anywhere, retreat, walk_to
from tracker.engine.walking.walker import Walker, metres, nearest_foes, reaches, spans


def rings(fight: AnyFight, fighter: Walker, viewer: Viewer) -> list[Ring]:
    if not (viewer.knows(fighter) and fighter.takes_turns):
        return []
    reach = Ring(fighter.at, fighter.reach, "reach")
    left = metres_left(fight, fighter)
    return [reach, Ring(fighter.at, left, "walk", "range")] if left else [reach]


def move_choice(fight: AnyFight, walker: Walker) -> Choice:
    preview, stops = partial(_preview, fight, walker), partial(_stops, fight, walker)
    aim = Aim(f"Move {walker.name}", preview, stops)
    left = f"walk on the map; {metres(metres_left(fight, walker))} left"
    return Choice("move", aim, left, why_not_walk(fight, walker), key="m")


def _preview(fight: AnyFight, walker: Walker, goal: Point) -> Preview:
    goal = goal.quantised()
    command = f"move {goal}"
    if (walk := walk_to(fight, walker, goal)) is None:
        return Preview(command, "", refusal="Walls leave no way there")
    if not gets_anywhere(walk):
        return Preview(command, "", refusal=f"{walker.name} would not move")
    end, foes = walk.path[-1], nearest_foes(fight, walker)
    notes = [f"{metres(length_of(walk.path))}{'' if walk.arrives else ', stopping short'}"]
    notes.append(f"{metres(max(0, metres_left(fight, walker) - walk.cost))} left")
    notes += dict.fromkeys(patch.kind for patch in fight.terrain_at(end))
    if struck := [foe.name for foe in foes if spans(fight, walker.reach, end, foe.at)]:
        notes.append(f"reaches {struck[0] if len(struck) == 1 else f'{len(struck)} foes'}")
    pressing = sum(spans(fight, foe.reach, foe.at, end) for foe in foes)
    warning = f"{pressing} foes reach it" if pressing > 1 else ""
    return Preview(
        command, " · ".join(notes), walk.path, [Ring(end, walker.reach, "reach")], warning
    )


def _stops(fight: AnyFight, walker: Walker) -> list[Stop]:
    walks = [
        (f"to {foe.name}", approach(fight, walker, foe))
        for foe in nearest_foes(fight, walker)[:FOES_WEIGHED]
    ]
    walks.append(("away", retreat(fight, walker)))
    stops = [Stop(label, walk.path[-1]) for label, walk in walks if walk and gets_anywhere(walk)]
    return [*stops, Stop("here", walker.at)]


def closing_choices(fight: AnyFight, walker: Walker) -> list[Choice]:
    """For an attack menu with nobody in reach: the walk that would bring someone in."""
    foes = nearest_foes(fight, walker)
    if why_not_walk(fight, walker) or any(reaches(fight, walker, foe) for foe in foes):
        return []
    for foe in foes[:FOES_WEIGHED]:
        if (walk := approach(fight, walker, foe)) and gets_anywhere(walk):
            label = f"Walk {'to' if walk.arrives else 'toward'} {foe.name}"
            command, far = f"move to {quote(foe.name)}", metres(length_of(walk.path))
            return [Choice(label, command, far, about=foe.id)]
    return []
