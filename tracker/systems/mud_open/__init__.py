"""The MUD's new system: OB plus an open roll against DB.

The line numbers that comments cite are those of the text named in data/mud-open/rulebook.toml.
"""

from tracker.systems.mud_open.system import MudOpen

SYSTEM = MudOpen()
