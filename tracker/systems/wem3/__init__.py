"""WEM3: secret declarations, pools of d6 and wounds that all land at once."""

from tracker.systems.wem3.system import Wem3

SYSTEM = Wem3()
