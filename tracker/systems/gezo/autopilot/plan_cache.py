"""With so few dice, simulated fights keep meeting the same positions. Each is planned once."""

from hashlib import blake2b

from tracker.engine.views.choices import Suggestion
from tracker.systems.gezo.autopilot.plans import suggest
from tracker.systems.gezo.rules import GezoRules
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight

MOST_POSITIONS = 50_000  # About 15 MB.


class Memory:
    """A plan depends on nothing but the state and the rules, so recalling one changes no fight."""

    def __init__(self) -> None:
        self._kept: tuple[GezoRules | None, dict[bytes, Suggestion]] = None, {}

    def suggest(self, fight: GezoFight, fighter: Fighter) -> Suggestion:
        # One pair, read once, since simulations under other rules may be running in threads.
        rules, plans = self._kept
        if rules is not fight.rules or len(plans) >= MOST_POSITIONS:
            plans = {}
            self._kept = fight.rules, plans
        state = fight.state.model_dump_json(exclude={"terrain"}).encode()
        position = blake2b(state + fight.state.terrain.digest, digest_size=16).digest()
        if position not in plans:
            plans[position] = suggest(fight, fighter)
        return plans[position]


MEMORY = Memory()
