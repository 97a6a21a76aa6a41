"""Bringing fighters in and taking them out."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, count
from typing import Any

from tracker.engine import limits
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fighters.names import FIGHTERS
from tracker.engine.fighters.placement import places_near_own_side
from tracker.engine.fighters.sheets import join_known_side, keys_of, number_aliases, write_key
from tracker.engine.gear.owners import bring_gear, require_known_gear
from tracker.engine.language.arguments import flag, keyword, optional, pairs, required
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import LABEL, Kind, named, read_label
from tracker.engine.language.words import Word
from tracker.engine.space.geometry import Point
from tracker.engine.state import Combatant
from tracker.engine.text import exactly, fold, shorten

COMMANDS = Commands()

# Those given no position stand in a column for each side, out of each other's reach.
SIDE_SPACING = 8
FILE_SPACING = 2
COLUMN_LENGTH = 8


def _read_copies(_: AnyFight, word: Word) -> int:
    if not re.fullmatch(r"[xX][0-9]+", word.raw):
        hint = "write x3 for copies, and put a name with spaces in quotes"
        raise Refusal(f'Unexpected "{shorten(word.text)}": {hint}', "syntax")
    if len(word.raw) > 9 or not 1 <= int(word.raw[1:]) <= limits.COPIES:
        raise Refusal(f"Add 1 to {limits.COPIES:,} copies at once", "value")
    return int(word.raw[1:])


def _key_names(fight: AnyFight) -> list[str]:
    return [name for name in keys_of(fight.system.fighter_type) if name != "name"]


def _read_key(fight: AnyFight, word: Word) -> str:
    return exactly("key", fight.system.renames.key_for(word.text), _key_names(fight), "value")


@COMMANDS.declare(
    "add",
    required("name", LABEL),
    optional("copies", Kind(_read_copies), "xN"),
    flag("nearby"),
    keyword(
        "from_",
        named("roster entry", lambda fight: fight.library.sheets(fight.system.name)),
        "ENTRY",
    ),
    pairs("keys", Kind(_read_key, _key_names)),
)
def add(
    fight: AnyFight,
    name: str,
    copies: int | None = None,
    from_: str | None = None,
    keys: Mapping[str, str] | None = None,
    nearby: bool = False,
) -> None:
    """Add a fighter, or numbered copies of one, before or during the fight.

    With `nearby` they stand on the floor near their own side.
    """
    if len(fight.fighters) + (copies or 1) > limits.COMBATANTS:
        raise Refusal(f"An encounter holds at most {limits.COMBATANTS:,} combatants", "value")
    entry = fight.library.sheets(fight.system.name)[from_] if from_ else {}
    given = {**bring_gear(fight, name, entry), **(keys or {})}
    pattern = make_fighter(fight, given)
    placed = not given.keys().isdisjoint({"at", "x", "y"})
    places = _beside(pattern.at) if placed else _free_places(fight, pattern)
    if nearby and not placed and not _stand_in_columns(fight, pattern):
        places = chain(places_near_own_side(fight, [pattern]), places)
    newcomers = [pattern.model_copy(deep=True) for _ in range(copies or 1)]
    for fighter, its_name in zip(newcomers, _names(fight, name, copies), strict=True):
        fighter.name = its_name
        fighter.place(next(places))
        enlist(fight, fighter, given)
    number_aliases(newcomers)
    fight.log_arrival(newcomers)
    if not placed and not pattern.hidden:
        _make_way(fight, newcomers)
    for warning in fight.system.warnings(fight, fighter):
        fight.log(f"Warning for {name}: {warning}")


def make_fighter(fight: AnyFight, keys: Mapping[str, Any]) -> Combatant:
    """Someone not yet in the fight, with these keys given as text or as plain JSON."""
    fighter: Combatant = fight.system.fighter_type(id="")
    for key, value in keys.items():
        write_key(fighter, [exactly("key", key, keys_of(type(fighter)))], value)
    if fighter.player and "side" not in keys:
        fighter.side = "party"
    join_known_side(fight, fighter)
    return fighter


def enlist(fight: AnyFight, fighter: Combatant, given: Mapping[str, Any]) -> None:
    fight.state.added += 1
    fighter.id = f"c{fight.state.added}"
    fight.state.combatants[fighter.id] = fighter
    require_known_gear(fight, fighter)
    fight.system.adjust(fight, fighter, given.keys())
    fight.system.arrive(fight, fighter, given.keys())


def _names(fight: AnyFight, name: str, copies: int | None) -> list[str]:
    taken = {fold(fighter.name) for fighter in fight.fighters}
    stem = fold(name)
    if copies is None and stem not in fight.state.copies:
        if stem in taken:
            raise Refusal(f"There is already a fighter named {name}; x1 adds a copy", "name")
        return [name]
    # Further copies are spelled as the first were.
    kinds = (fighter.name.rpartition(" ")[0] for fighter in fight.fighters)
    name = next((kind for kind in kinds if fold(kind) == stem), name)
    names: list[str] = []
    number = fight.state.copies.get(stem, 0)
    while len(names) < (copies or 1):
        number += 1
        if f"{stem}{number}" not in taken:
            names.append(read_label(f"{name} {number}"))
    fight.state.copies[stem] = number
    return names


def _beside(first: Point) -> Iterator[Point]:
    return (Point(first.x, first.y + offset) for offset in count())


def _free_places(fight: AnyFight, newcomer: Combatant) -> Iterator[Point]:
    """The hidden have rows of their own, so that they leave no gap among those in sight."""
    in_sight = [fighter for fighter in fight.fighters if not fighter.hidden]
    counted = [*in_sight, *fight.fighters] if newcomer.hidden else in_sight
    lined_up = [fighter.side for fighter in counted]
    if fight.state.fog.on:
        lined_up = [*_sides_in_the_fog(fight, newcomer), *(lined_up if newcomer.hidden else [])]
    sides = list(dict.fromkeys([*lined_up, newcomer.side]))
    front = sides.index(newcomer.side) * SIDE_SPACING
    backward = -1 if front == 0 else 1
    # Once the fight is on, nobody is moved to make way.
    taken = {each.at for each in (counted if fight.state.phase == "setup" else fight.fighters)}
    for index in count():
        column, row = divmod(index, COLUMN_LENGTH)
        y = -SIDE_SPACING - row * FILE_SPACING if newcomer.hidden else row * FILE_SPACING
        place = Point(front + backward * column * FILE_SPACING, y)
        walled = bool(fight.state.terrain.as_it_seems.only("wall").at(place))
        if place not in taken and (not walled or index > limits.COMBATANTS):
            yield place


def _sides_in_the_fog(fight: AnyFight, newcomer: Combatant) -> list[str]:
    """The party's, and then those whom it sees. If it has yet to come, it will stand at 0,0."""
    party = [each.side for each in [*fight.fighters, newcomer] if each.player]
    if any(each.player for each in fight.fighters):
        seen = [each for each in fight.fighters if not each.unseen]
    else:
        sees = partial(fight.party_sight.is_clear, Point(0, 0))
        seen = [each for each in fight.fighters if not each.hidden and sees(each.at)]
    return [party[0] if party else "party", *(each.side for each in seen)]


def _stand_in_columns(fight: AnyFight, newcomer: Combatant) -> bool:
    """Whether the sides are lining up on open ground, and this one has not been moved off."""
    if fight.state.phase != "setup" or fight.state.terrain:
        return False
    column = next(_free_places(fight, newcomer)).x
    allies = [each for each in fight.fighters if each.side == newcomer.side]
    return not allies or any(abs(each.x - column) <= FILE_SPACING for each in allies)


def _make_way(fight: AnyFight, newcomers: list[Combatant]) -> None:
    """Move whoever is hidden where the newcomers have come to stand."""
    taken = {fighter.at for fighter in newcomers}
    for fighter in fight.fighters:
        if fighter.hidden and fighter.at in taken:
            fighter.place(next(_free_places(fight, fighter)))
            fight.system.adjust(fight, fighter, ["at"])
            if fight.system.views.unit:
                fight.log(f"{fighter.name}, who is hidden, makes way and stands at {fighter.at}")


@COMMANDS.declare("remove", required("fighters", FIGHTERS, "NAME"))
def remove(fight: AnyFight, fighters: list[Combatant]) -> None:
    """Take someone out of the encounter. No one else loses or gains a turn."""
    for fighter in fighters:
        fight.log(f"{fighter.name} is removed", public=True, about=[fighter])
        fight.system.leave(fight, fighter)
        del fight.state.combatants[fighter.id]
    for other in fight.fighters:
        if other.orders and other.orders.target and not fight.find(other.orders.target):
            other.orders = None
