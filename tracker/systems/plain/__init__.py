"""Initiative, hit points and conditions for any game, and the games that GMs define in files."""

from tracker.systems.plain.system import Plain

SYSTEM = Plain()
