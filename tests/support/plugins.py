"""Plug-ins, laid out as an installer would: the docs' example, and two games that have less."""

import re
import tomllib

from tests.support.packaging import ROOT

FILE_IN_THE_DOCS = re.compile(r"^`(\S+)`\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)

# No dice and no autopilot.
TALLY = '''
from lunge_brawl import Brawl, lunge

COMMANDS = lunge.Commands()


@COMMANDS.declare("punch", lunge.required("target", lunge.FIGHTER), in_fight=True)
def punch(fight, target):
    """Knock someone out."""
    fight.set_status(target, "unconscious")


class Tally(Brawl):
    name, title, commands = "tally", "Tally", COMMANDS
    has_dice = False
    suggest = lunge.System.suggest


SYSTEM = Tally()
'''

# An autopilot that punches for ever, since nobody is hurt.
SPARRING = """
from lunge_brawl import Brawl


class Sparring(Brawl):
    name, title = "sparring", "Sparring"
    has_victory = False


SYSTEM = Sparring()
"""


def example():
    """The text of each of its files, by path."""
    page = (ROOT / "docs/adding-a-system.md").read_text(encoding="utf-8")
    return dict(FILE_IN_THE_DOCS.findall(page))


def install(site, files):
    project = tomllib.loads(files.pop("pyproject.toml"))["project"]
    info = f"{project['name'].replace('-', '_')}-{project['version']}.dist-info"
    files[f"{info}/METADATA"] = f"Name: {project['name']}\nVersion: {project['version']}\n"
    files[f"{info}/entry_points.txt"] = "".join(
        f"[{group}]\n{name} = {value}\n"
        for group, entries in project["entry-points"].items()
        for name, value in entries.items()
    )
    for path, text in files.items():
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_text(text, encoding="utf-8")


def variant(name, code=None):
    """The example under another name, with other code if that is given."""
    files = {
        path.replace("brawl", name): text.replace("brawl", name) for path, text in example().items()
    }
    if code is not None:
        files[f"lunge_{name}/__init__.py"] = code
    return files


def install_all(site):
    sparring = variant("sparring", SPARRING)
    sparring["lunge_sparring/data/tables/rules.toml"] = "target = 100"
    for files in (example(), variant("tally", TALLY), sparring):
        install(site, files)
