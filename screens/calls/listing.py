"""`lunge list`: the saved encounters."""

import json
from argparse import Namespace
from typing import Any

from screens.calls import Calls
from tracker.engine.text import counted, printable
from tracker.store.encounters import Listed, list_encounters
from tracker.store.home import Home


def add_calls(calls: Calls) -> None:
    parser = calls.add_parser("list", help="list the saved encounters")
    parser.add_argument("--json", action="store_true", help="as a JSON list")
    parser.set_defaults(call=list_saved)


def list_saved(home: Home, arguments: Namespace) -> int:
    found = list_encounters(home)
    if arguments.json:
        print(json.dumps([_as_json(each) for each in found]))
        return 0
    for _, header, fault in found:
        about = f"{header.system}, {counted(header.combatants, 'fighter')}, {header.progress}"
        print(printable(f"{header.name}: {fault or about}"))
    if not found:
        print("No encounters are saved yet. Try: lunge demo")
    return 0


def _as_json(listed: Listed) -> dict[str, Any]:
    fields = {"name", "system", "phase", "saved", "steps", "combatants"}
    header = listed.header.model_dump(mode="json", include=fields)
    return {**header, "path": str(listed.path), "error": listed.fault or None}
