"""The MUD's new system: OB plus an open roll against DB."""

from tracker.systems.mud_open.system import MudOpen

SYSTEM = MudOpen()
