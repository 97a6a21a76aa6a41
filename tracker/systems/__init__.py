"""The rule systems, found and imported on demand: our own, one package each, and the plug-ins.

A package's `SYSTEM` is named after it, with hyphens for underscores. A package with several
editions has a subpackage for each further one, which `data/` announces with a folder of its name.
"""

from functools import cache
from importlib import import_module
from pathlib import Path

from tracker import plugins
from tracker.engine.commands import COMMON
from tracker.engine.errors import Refusal
from tracker.engine.language.commands import Commands
from tracker.engine.system import AnySystem
from tracker.engine.text import exactly
from tracker.shipped_data import DATA

DEFAULT = "wojac"


@cache
def built_in() -> list[str]:
    """Our own, the default first. Each has a folder in data/, so none need be imported."""
    folders = [folder for folder in DATA.iterdir() if (folder / "manual.toml").is_file()]
    return sorted((folder.name for folder in folders), key=lambda name: (name != DEFAULT, name))


def names() -> list[str]:
    """Every system that can be played, our own first. This imports the plug-ins."""
    return built_in() + sorted(plugins.declared().keys() - plugin_faults().keys())


@cache
def plugin_faults() -> dict[str, str]:
    """By name, why each plug-in that cannot be played cannot."""
    faults = {}
    for name in sorted(plugins.declared()):
        if name in built_in():
            faults[name] = f'{plugins.packages_of(name)} is left out: Lunge has its own "{name}"'
            continue
        try:
            plugins.load(name)
        except Refusal as fault:
            faults[name] = fault.message
    return faults


@cache
def load(name: str) -> AnySystem:
    system = _imported(name)
    system.vocabulary = Commands.joined(COMMON, system.commands)
    return system


def _imported(name: str) -> AnySystem:
    """`mud-open` is the package `mud_open`; `wojac-countdown` is `wojac.countdown`."""
    if name not in built_in():
        name = exactly("system", name, dict.fromkeys([*built_in(), *plugins.declared()]))
    if name not in built_in():
        return plugins.load(name).system
    package = name.replace("-", "." if len(lineage(name)) > 1 else "_")
    system: AnySystem = import_module(f"{__name__}.{package}").SYSTEM
    # Built first, the sheet's schema is reused in the state's, and is not built twice.
    system.fighter_type.model_rebuild()
    return system


def lineage(name: str) -> list[str]:
    """The system, after the game that it is an edition of, if there is one. A plug-in is none."""
    game = name.partition("-")[0]
    is_edition = game != name and game in built_in() and name in built_in()
    return [game, name] if is_edition else [name]


def data_folder(name: str) -> Path:
    return DATA / name if name in built_in() else plugins.load(load(name).name).data
