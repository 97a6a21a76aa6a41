"""Bringing the party in from the fight before."""

import json
from collections.abc import Mapping

from tracker.engine.actions.questions import Rule, fetch
from tracker.engine.commands.fighters import add, enlist, make_fighter, remove
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters import earlier_fight
from tracker.engine.fighters.placement import Floor
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.json_text import to_json
from tracker.engine.language.arguments import flag, required
from tracker.engine.language.commands import Commands, Result
from tracker.engine.language.kinds import TEXT
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.engine.text import fold, listing
from tracker.engine.views import board
from tracker.engine.views.viewer import PLAYERS

COMMANDS = Commands()


@COMMANDS.declare("party from", required("name", TEXT, "FIGHT"), flag("stay"))
def party_from(fight: AnyFight, name: str, stay: bool = False) -> Rule[Result]:
    """Add those who lived through another fight, as `party save` kept them, with their marks.

    With `stay`, an empty fight also takes that one's map, and whoever else is still there.
    """
    if stay and (fight.fighters or fight.state.terrain or fight.state.phase != "setup"):
        raise Refusal("Only a new and empty fight can stay on another's map")
    text = yield from fetch(f"fight {name}", lambda: _read(fight, name, stay))
    earlier = Snapshots(fight.library).fight_from(json.loads(text))
    if earlier.system.name != fight.system.name:
        raise Refusal(f"{name} was played in {earlier.system.title}, not in {fight.system.title}")
    if not (party := earlier_fight.survivors(earlier)):
        raise Refusal(f"No player character lived through {name}")

    if stay:
        earlier_fight.keep_the_place(fight, earlier)
        places = {fold(each.name): each.at for each in party}
    else:
        places = _remove_stand_ins(fight, earlier)
    marks = _marks_known_to_players(earlier)
    newcomers = {each.id: _add_from_roster(fight, each, places) for each in party}
    others = _keep_the_others(fight, earlier, newcomers) if stay else {}
    for former_id, fighter in (newcomers | others).items():
        fighter.kept_mark = marks.get(former_id, "")
    if others:
        return Result(None, [f"Still on the map: {listing(e.name for e in others.values())}"])
    is_at_entrance = fight.state.entrance and not places
    return Result(None, ["The party is at the map's entrance"] if is_at_entrance else [])


def _read(fight: AnyFight, name: str, with_map: bool) -> str:
    if not (snapshot := fight.library.saved_fight(name)):
        raise Refusal(f"Nothing has happened in {name}")
    if not with_map:
        snapshot = {**snapshot, "state": {**snapshot["state"], "terrain": [], "map_notes": []}}
    return to_json(snapshot).decode()


def _marks_known_to_players(fight: AnyFight) -> dict[str, str]:
    view = board.LiveView(fight, PLAYERS)
    return {view.fighters[token.id].id: token.mark for token in view.board.tokens}


def _remove_stand_ins(fight: AnyFight, earlier: AnyFight) -> dict[str, Point]:
    """A prepared fight may hold the party as it once was. Gives their places, if those will do."""
    names = {fold(each.name) for each in earlier.fighters if each.player}
    stand_ins = [each for each in fight.fighters if each.player and fold(each.name) in names]
    if not stand_ins:
        return {}
    floor = Floor(fight, stand_ins)
    is_on_floor = floor.is_indoors if fight.state.entrance else floor.can_stand_at
    were_placed = all(is_on_floor(each.at) for each in stand_ins)
    told = len(fight.entries)
    remove(fight, stand_ins)
    del fight.entries[told:]
    fight.log(f"The party takes the place of this fight's {listing(e.name for e in stand_ins)}")
    return {fold(each.name): each.at for each in stand_ins} if were_placed else {}


def _add_from_roster(fight: AnyFight, former: Combatant, places: Mapping[str, Point]) -> Combatant:
    kept = {fold(name): name for name in fight.library.own_sheets(fight.system.name)}
    if (entry := kept.get(fold(former.name))) is None:
        raise Refusal(f"{former.name} is not in the roster; party save, in that fight, adds them")
    if any(fold(each.name) == fold(former.name) for each in fight.fighters):
        raise Refusal(f"Someone else in that fight is named {former.name}; rename them first")
    place = places.get(fold(former.name))
    add(fight, former.name, from_=entry, keys={"at": str(place)} if place else {}, nearby=True)
    newcomer: Combatant = fight.fighters[-1]
    return newcomer


def _keep_the_others(
    fight: AnyFight, earlier: AnyFight, party: Mapping[str, Combatant]
) -> dict[str, Combatant]:
    """Gives them as they now are, by the ids that they had."""
    others = earlier_fight.left_on_the_map(earlier)
    new_ids = {former_id: fighter.id for former_id, fighter in party.items()}
    for former in others:
        keys = earlier_fight.lasting_keys(former)
        fighter = make_fighter(fight, keys)
        earlier_fight.keep_conditions(fighter, former, earlier)
        fighter.seems = former.seems
        enlist(fight, fighter, keys)
        new_ids[former.id] = fighter.id
    for former in others:
        orders = earlier_fight.lasting_orders(former, new_ids)
        fight.give_orders(fight.state.combatants[new_ids[former.id]], orders)
    return {former.id: fight.state.combatants[new_ids[former.id]] for former in others}
