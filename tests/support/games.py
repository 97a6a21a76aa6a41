"""The systems that a test of some capability applies to."""

from tracker import systems

WITH_AN_AUTOPILOT = [name for name in systems.names() if systems.load(name).has_autopilot]
