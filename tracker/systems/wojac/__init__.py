"""WOJAC version 2, by Carl Janssen: ten segments a round, action points and movement points.

`common` holds what every edition shares. `segments` is this edition's clock and all that hangs on
it, and `countdown` is the earlier editions'.

The line numbers that comments cite are those of the text named in data/wojac/rulebook.toml.
"""

from tracker.systems.wojac.segments.system import Wojac

SYSTEM = Wojac()
