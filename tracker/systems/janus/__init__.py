"""Janus: 2d6 and a stat, a pyramid of wounds and a ladder of fatigue.

The line numbers that comments cite are those of the text named in data/janus/rulebook.toml.
"""

from tracker.systems.janus.system import Janus

SYSTEM = Janus()
