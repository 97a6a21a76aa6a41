"""WOJAC's two earlier editions, in which a round counts down movement points (lines 344-806).

Bodies, gear, ground and wounds are those of `wojac.body`. The modules here are the countdown and
all that hangs on it.

The line numbers that comments cite are those of the text named in data/wojac/rulebook.toml.
"""

from tracker.systems.wojac.countdown.system import Countdown

SYSTEM = Countdown()
