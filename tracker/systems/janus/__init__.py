"""Janus: 2d6 and a stat, a pyramid of wounds and a ladder of fatigue."""

from tracker.systems.janus.system import Janus

SYSTEM = Janus()
