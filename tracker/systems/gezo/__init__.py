"""Age of Gezo: team phases, next to no dice, and wounds in place of hit points.

The packages follow the rulebook: `turns`, `offence`, `defence`, `damage`, `mobility` and
`techniques`. The modules here are what they share: the sheet, the state and the tables.
"""

from tracker.systems.gezo.system import Gezo

SYSTEM = Gezo()
