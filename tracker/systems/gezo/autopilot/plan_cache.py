"""With so few dice, simulated fights keep meeting the same positions. Each is planned once."""

from hashlib import blake2b
from typing import NamedTuple

from tracker.engine.views.choices import Suggestion
from tracker.systems.gezo.autopilot.plans import suggest
from tracker.systems.gezo.rules import GezoRules
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight

MOST_POSITIONS = 50_000  # About 15 MB.


class _Plans(NamedTuple):
    rules: GezoRules
    by_position: dict[bytes, Suggestion]


class PlanCache:
    """A plan depends on nothing but the state and the rules, so recalling one changes no fight."""

    def __init__(self) -> None:
        self._kept: _Plans | None = None

    def suggest(self, fight: GezoFight, fighter: Fighter) -> Suggestion:
        kept = self._kept  # Read once, since simulations under other rules may run in threads.
        if kept is None or kept.rules is not fight.rules or len(kept.by_position) >= MOST_POSITIONS:
            kept = self._kept = _Plans(fight.rules, {})
        state = fight.state.model_dump_json(exclude={"terrain"}).encode()
        position = blake2b(state + fight.state.terrain.digest, digest_size=16).digest()
        if position not in kept.by_position:
            kept.by_position[position] = suggest(fight, fighter)
        return kept.by_position[position]


PLAN_CACHE = PlanCache()
