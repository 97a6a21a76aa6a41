"""Secret terrain is found by whoever is seen to stand in it, or to walk through a seeming wall."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from tracker.engine.fight import AnyFight
from tracker.engine.log.entries import Moved
from tracker.engine.space.terrain import ERASER, Layout, Patch


def find_secrets(fight: AnyFight) -> None:
    if fight.quiet or not (secrets := fight.state.terrain.secrets):
        return
    seen = {each.id: each for each in fight.fighters if not each.unseen}
    found = [patch for each in seen.values() for patch in secrets.at(each.at)]
    for entry in fight.entries:
        if isinstance(entry.event, Moved) and entry.event.who in seen and entry.public:
            for start, end in pairwise(entry.event.path):
                found += [patch for _, patch in secrets.along(start, end) if patch.seems_a_wall]
    if found:
        reveal(fight, found)


def reveal(fight: AnyFight, patches: Collection[Patch]) -> None:
    """A secret opening leaves nothing but the gap."""
    found = set(patches)
    terrain = (
        replace(each, secret=False) if each in found else each for each in fight.state.terrain
    )
    fight.state.terrain = Layout(each for each in terrain if each.secret or each.kind != ERASER)
    for name in dict.fromkeys(patch.name for patch in patches):
        fight.log(f"Found: {name}", public=True, about=())
