"""`lunge list` and `lunge restore`: the saved encounters."""

import json
from argparse import Namespace
from typing import Any

from screens.cli.calls import Calls
from tracker.engine.text import counted, printable
from tracker.store.encounters.encounter_admin import restore_encounter
from tracker.store.encounters.listing import ListedEncounter, list_encounters
from tracker.store.home import Home


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("list", help="list the saved encounters")
    parser.add_argument("search", nargs="*", metavar="WORD", help="only those with these words")
    parser.add_argument("--json", action="store_true", help="as a JSON list")
    parser.set_defaults(call=list_saved)

    parser = calls.add_parser("restore", help="bring back a damaged or deleted encounter")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("name", nargs="?", metavar="NAME")
    what.add_argument("--roster", action="store_true", help="bring back the roster instead")
    parser.set_defaults(call=restore)


def list_saved(home: Home, arguments: Namespace) -> int:
    found = list_encounters(home, " ".join(arguments.search))
    if arguments.json:
        print(json.dumps([_as_json(each) for each in found]))
        return 0
    for each in found:
        header = each.header
        about = f"{header.system}, {counted(header.combatants, 'fighter')}, {header.progress}"
        if each.is_copy:
            about += f'; a copy, which opens with: lunge play "{each.path}"'
        print(printable(f"{header.name}: {each.fault or about}"))
    if not found:
        print(
            "None matches" if arguments.search else "No encounters are saved yet. Try: lunge demo"
        )
    return 0


def restore(home: Home, arguments: Namespace) -> int:
    if arguments.roster:
        from tracker.store.roster.roster_file import RosterFile

        told = RosterFile(home).backups.restore()
    else:
        told = restore_encounter(home, arguments.name)
    print(printable(told))
    return 0


def _as_json(listed: ListedEncounter) -> dict[str, Any]:
    fields = {"name", "system", "phase", "saved", "steps", "combatants"}
    header = listed.header.model_dump(mode="json", include=fields)
    if listed.is_copy:
        header["copy"] = True
    return {**header, "path": str(listed.path), "error": listed.fault or None}
