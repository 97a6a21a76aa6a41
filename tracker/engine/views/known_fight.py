"""Copies of a fight with its secrets taken out, for looking at and never for playing."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel

from tracker.engine.fight import AnyFight, Fight
from tracker.engine.fighters.sheets import KEPT_IN_ROSTER, keys_of
from tracker.engine.fog.known_terrain import known_terrain
from tracker.engine.fog.party_sight import CONSCIOUS
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant, Condition
from tracker.engine.views.game_views import as_if
from tracker.engine.views.viewer import Viewer

_PLAIN = frozenset([str, int, float, bool, type(None)])


def as_it_seems(fight: AnyFight, viewer: Viewer) -> AnyFight:
    """What the panes are drawn from. They must still ask whom the viewer sees and knows."""
    if viewer.gm:
        return fight
    eyes = own_eyes(fight, viewer)
    fight = _without_secret_conditions(_with_own_in_sight(fight, viewer, eyes), viewer)
    fight = _under_aliases(fight)
    fight = as_if(fight, terrain=known_terrain(fight, eyes), map_notes=[], entrance=None)
    return _without_hidden_turn(fight.system.views.as_it_seems(fight, viewer))


def as_known(fight: AnyFight, viewer: Viewer) -> AnyFight:
    """What menus are made from: the hidden are gone, and every closed sheet is the default one.

    So no game's menu can betray a secret, even by its order or by what it bars.
    """
    if viewer.gm:
        return fight
    seeming = as_it_seems(fight, viewer)
    if unseen := {each.id for each in seeming.fighters if not viewer.sees(each)}:
        known = copy_without(seeming, unseen)
    else:  # Only keys are replaced below, so a shallow copy of each will do.
        known = as_if(seeming, combatants={each.id: each.model_copy() for each in seeming.fighters})
    known.state.reminders = []
    for fighter in known.fighters:
        fighter.conditions = [each for each in fighter.conditions if not each.secret]
        if not (viewer.knows(fighter) or viewer.open_odds):
            _close_sheet(fighter)
        if not viewer.plays(fighter):
            fighter.orders = None
    # Where there are no turns, the first who has yet to choose is the one waited for.
    own_first = sorted(known.fighters, key=lambda each: not viewer.plays(each))
    known.state.combatants = {each.id: each for each in own_first}
    return known


def copy_without(fight: AnyFight, fighter_ids: Collection[str]) -> AnyFight:
    """A copy that may be changed, from which these fighters are gone."""
    copy = Fight(fight.system, _copied(fight.state), fight.rules, fight.library)
    for fighter in copy.fighters:
        if fighter.id in fighter_ids:
            copy.system.leave(copy, fighter)
            del copy.state.combatants[fighter.id]
    return copy


def _copied(value: Any) -> Any:
    """Several times faster than `deepcopy`. What never changes in place, as terrain, is shared."""
    if isinstance(value, list):
        return [_copied(item) for item in value] if value else []
    if isinstance(value, dict):
        return {key: e if type(e) in _PLAIN else _copied(e) for key, e in value.items()}
    if not isinstance(value, BaseModel):
        return value
    copy = value.model_copy()
    for name, item in vars(value).items():
        if type(item) not in _PLAIN:
            vars(copy)[name] = _copied(item)
    return copy


def _close_sheet(fighter: Combatant) -> None:
    for name, value in _closed_sheet(type(fighter)).items():
        setattr(fighter, name, _copied(value))


@cache
def _closed_sheet(kind: type[Combatant]) -> dict[str, Any]:
    default, kept = kind(id=""), {*Combatant.model_fields, *kind.in_plain_sight}
    closed = (e for e in keys_of(kind).values() if e.group in KEPT_IN_ROSTER and e.name not in kept)
    return {key.name: getattr(default, key.name) for key in closed}


def _under_aliases(fight: AnyFight) -> AnyFight:
    renamed = {
        fighter.id: fighter.model_copy(update={"name": fighter.public_name, "alias": ""})
        for fighter in fight.fighters
        if fighter.public_name != fighter.name
    }
    return as_if(fight, combatants=fight.state.combatants | renamed) if renamed else fight


def own_eyes(fight: AnyFight, viewer: Viewer) -> list[Point]:
    """In fog, a seat also sees through those of its fighters who are not player characters."""
    own = (each for each in fight.fighters if each.id in viewer.own and not each.player)
    return [each.at for each in own if each.status in CONSCIOUS] if fight.state.fog.on else []


def _with_own_in_sight(fight: AnyFight, viewer: Viewer, eyes: Sequence[Point]) -> AnyFight:
    def is_seen(fighter: Combatant) -> bool:
        in_view = any(fight.party_sight.is_clear(eye, fighter.at) for eye in eyes)
        return fighter.id in viewer.own or (in_view and not fighter.hidden)

    shown = {
        fighter.id: fighter.model_copy(update={"hidden": False, "sight": "seen"})
        for fighter in fight.fighters
        if fighter.unseen and is_seen(fighter)
    }
    return as_if(fight, combatants=fight.state.combatants | shown) if shown else fight


def _without_secret_conditions(fight: AnyFight, viewer: Viewer) -> AnyFight:
    cured = {
        fighter.id: fighter.with_conditions(_as_they_seem(fighter, viewer))
        for fighter in fight.fighters
        if any(each.secret for each in fighter.conditions)
    }
    return as_if(fight, combatants=fight.state.combatants | cured) if cured else fight


def _as_they_seem(fighter: Combatant, viewer: Viewer) -> list[Condition]:
    """Players' secret ones stay, since a sheet must give the numbers that its owner rolls with.

    Only the game's own effects do: what the GM has added in secret is never shown.
    """
    if not (fighter.player or viewer.plays(fighter)):
        return [each for each in fighter.conditions if not each.secret]
    return [
        each.model_copy(update={"modifiers": {}}) if each.secret else each
        for each in fighter.conditions
    ]


def _without_hidden_turn(fight: AnyFight) -> AnyFight:
    """A turn that was nobody's would give away someone hidden, so it seems to be a neighbour's."""
    state = fight.state
    if fight.active is None or not fight.active.unseen or state.turn not in state.order:
        return fight
    place = state.order.index(fight.active.id)
    neighbours = map(fight.find, [*state.order[place + 1 :], *reversed(state.order[:place])])
    turn = next(
        (each.id for each in neighbours if each and each.takes_turns and not each.unseen), None
    )
    return as_if(fight, turn=turn)
