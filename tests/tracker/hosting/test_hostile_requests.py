"""Mutated requests and a mutated seats.json give a clear refusal or a valid result."""

import json

import pytest

from tests.support.hosting import DUEL, Hosted
from tests.tracker.store.test_hostile_files import mutants
from tracker.engine.errors import Refusal
from tracker.engine.json_text import to_json
from tracker.engine.text import printable
from tracker.hosting.queries import QUERIES


@pytest.fixture
def duel(home):
    return Hosted.of(home, DUEL)


def sound_bodies(duel):
    paths = {each["kind"]: {"path": each["path"]} for each in duel.look("Ada")["choices"]}
    return {
        "act": {"line": "point 1,1", "id": "request-1", "revision": None},
        "menu": paths["menu"],
        "about": {"token": "p3"},
        "stops": paths["aim"],
        "preview": paths["aim"] | {"at": [0, -2]},
        "complete": {"line": "attack "},
    }


def test_mutated_requests_at_the_host(duel):
    for name, sound in sound_bodies(duel).items():
        assert QUERIES[name](duel.host, "Ada", sound)["ok"]
        for mutant in mutants(json.dumps(sound).encode(), 60):
            try:
                body = json.loads(mutant)
            except ValueError:
                continue
            try:
                reply = json.loads(to_json(QUERIES[name](duel.host, "Ada", body)))
            except Refusal as refusal:
                reply = {"error": refusal.message}
            assert printable(reply.get("error", "")) == reply.get("error", "")
    assert duel.host.faults == []


def test_mutated_seats_at_the_loader(duel):
    path = duel.gm.table.seats.seatings.database.path
    sound = path.read_bytes()
    with_an_escape = sound.replace(b'"Ada"', rb'"Ada\u001b[2J"')
    for mutant in [with_an_escape, *mutants(sound, 80)]:
        path.write_bytes(mutant)
        reply = duel.gm.attempt("seats")
        shown = [reply.refusal.message] if reply.refusal else reply.lines
        assert all(printable(line) == line for line in shown)
