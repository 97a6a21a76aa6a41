"""WEM3: secret declarations, pools of d6 and wounds that all land at once.

The line numbers that comments cite are those of the text named in data/wem3/rulebook.toml.
"""

from tracker.systems.wem3.system import Wem3

SYSTEM = Wem3()
