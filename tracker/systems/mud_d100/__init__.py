"""The MUD's old system: an exchange of d100 rolls, located wounds, blood and fatigue.

The line numbers that comments cite are those of the text named in data/mud-open/rulebook.toml.
"""

from tracker.systems.mud_d100.system import MudD100

SYSTEM = MudD100()
