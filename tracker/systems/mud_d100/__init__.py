"""The MUD's old system: an exchange of d100 rolls, located wounds, blood and fatigue."""

from tracker.systems.mud_d100.system import MudD100

SYSTEM = MudD100()
