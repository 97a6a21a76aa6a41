"""Age of Gezo: team phases, next to no dice, and wounds in place of hit points.

The packages follow the rulebook: `turns`, `offence`, `defence`, `damage`, `mobility` and
`techniques`. The modules here are what they share: the sheet, the state and the tables.

The line numbers that comments cite are those of the text named in data/gezo/rulebook.toml.
"""

from tracker.systems.gezo.system import Gezo

SYSTEM = Gezo()
