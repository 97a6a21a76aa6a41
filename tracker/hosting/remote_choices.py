"""A seat's menus, question and completions, turned back into what the pickers take."""

from functools import partial
from typing import Any, NamedTuple

from tracker.engine.actions.questions import Question
from tracker.engine.language.completion import Completion
from tracker.engine.space.geometry import Point
from tracker.engine.state import Model
from tracker.engine.validation import validated
from tracker.engine.views.choices import Aim, Choice, Menu, Preview, Stop
from tracker.engine.views.forms import Blank, CommandForm
from tracker.engine.views.menu_entries import MenuEntry
from tracker.hosting.client import Json, SeatClient


class _Parts(Model):
    preview: Preview | None = None
    stops: tuple[Stop, ...] = ()


class Searchable(NamedTuple):
    entries: list[MenuEntry]
    commands: list[tuple[str, str, str]]  # Each one's name, purpose and usage.


def choices_from(client: SeatClient, choices: list[Json]) -> list[Choice]:
    """Their menus and aims ask the host when they are opened. `about` is a token's id."""
    shown = "label", "detail", "refusal", "key", "about", "id"
    return [Choice(does=_does(client, e), **{name: e[name] for name in shown}) for e in choices]


def question_from(question: Json) -> Question:
    fields = {name: value for name, value in question.items() if name != "own"}
    return validated(Question, fields | {"who_id": None, "public": question["text"], "default": ""})


def completion(client: SeatClient, line: str) -> Completion:
    reply = client.ask("complete", line=line)
    return Completion(reply["stem"], reply["words"], reply["hint"])


def searchable(client: SeatClient) -> Searchable:
    reply = client.ask("search")
    paths = [each["path"][:-1] for each in reply["choices"]]
    entries = map(MenuEntry, paths, choices_from(client, reply["choices"]))
    commands = [(each["name"], each["about"], each["usage"]) for each in reply["commands"]]
    return Searchable(list(entries), commands)


def _does(client: SeatClient, choice: Json) -> Any:
    path = choice["path"]
    match choice["kind"]:
        case "menu":
            return Menu(choice["title"], partial(_menu, client, path))
        case "aim":
            preview, stops = partial(_preview, client, path), partial(_stops, client, path)
            return Aim(choice["title"], preview, stops)
        case "form":
            blanks = [Blank(**e | {"options": tuple(e["options"])}) for e in choice["blanks"]]
            return CommandForm(choice["title"], choice["start"], blanks)
    return choice["command"]


def _menu(client: SeatClient, path: list[str]) -> list[Choice]:
    return choices_from(client, client.ask("menu", path=path)["choices"])


def _stops(client: SeatClient, path: list[str]) -> list[Stop]:
    return list(validated(_Parts, {"stops": client.ask("stops", path=path)["stops"]}).stops)


def _preview(client: SeatClient, path: list[str], at: Point) -> Preview:
    preview = client.ask("preview", path=path, at=at)["preview"]
    return validated(_Parts, {"preview": preview}).preview or Preview("", "")
