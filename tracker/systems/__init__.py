"""The rule systems, one package each, found and imported on demand.

A package's `SYSTEM` is named after it, with hyphens for underscores. A package with several
editions has a subpackage for each further one, which `data/` announces with a folder of its name.
"""

from functools import cache
from importlib import import_module

from tracker.data_folder import DATA
from tracker.engine.system import AnySystem
from tracker.engine.text import exactly

DEFAULT = "wojac"


@cache
def names() -> list[str]:
    """Every system, the default first. Each has a folder in data/, so none need be imported."""
    folders = [folder for folder in DATA.iterdir() if (folder / "manual.toml").is_file()]
    return sorted((folder.name for folder in folders), key=lambda name: (name != DEFAULT, name))


@cache
def load(name: str) -> AnySystem:
    """`mud-open` is the package `mud_open`; `wojac-countdown` is `wojac.countdown`."""
    name = exactly("system", name, names())
    game, _, edition = name.partition("-")
    package = f"{game}.{edition}" if edition and game in names() else name.replace("-", "_")
    system: AnySystem = import_module(f"{__name__}.{package}").SYSTEM
    # Built first, the sheet's schema is reused in the state's, and is not built twice.
    system.fighter_type.model_rebuild()
    return system
