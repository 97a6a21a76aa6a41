"""WOJAC version 2, by Carl Janssen: ten segments a round, action points and movement points.

`body` holds what every edition shares. The modules here are the clock of segments and all that
hangs on it.

The line numbers that comments cite are those of the text named in data/wojac/rulebook.toml.
"""

from tracker.systems.wojac.segments.system import Wojac

SYSTEM = Wojac()
