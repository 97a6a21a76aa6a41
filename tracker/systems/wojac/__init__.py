"""WOJAC version 2, by Carl Janssen: ten segments a round, action points and movement points.

`body` holds what every edition shares. The modules here are the clock of segments and all that
hangs on it.
"""

from tracker.systems.wojac.system import Wojac

SYSTEM = Wojac()
