"""Where each game's tables, manual, ready-made fighters and demo are.

It is found by its place and never imported, since any program may have a package named `data`.
"""

from pathlib import Path

_INSTALLED = Path(__file__).parent / "data"
_IN_A_CHECKOUT = Path(__file__).parents[1] / "data"

DATA = _INSTALLED if _INSTALLED.is_dir() else _IN_A_CHECKOUT
