"""Arbitrary text and mutated files give a clear refusal or a valid result, and nothing else."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.gm import GameMaster
from tests.tracker.store.importing.test_import import SAME
from tracker.engine.errors import Refusal
from tracker.engine.text import printable
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import GM
from tracker.store.encounters.listing import list_encounters
from tracker.store.games.game_files import examples, own_folder
from tracker.store.importing import import_file
from tracker.store.sharing.feed import FeedView, make_feed
from tracker.table import Table

SCRAPS = [b'"', b",", b";", b"\n", b"\0", b"{", b"[", b"]", b"=", b"-", b"9" * 30, b"\xff", b"\x1b"]
VALUES = [None, True, -1, 0, 7, 1.5, 10**30, "", "x", "\x1b[2J", [], [[]], [0, 0], {}, {"1": {}}]


def with_bytes_changed(content, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(content) + 1)
        content = content[:at] + random.choice(SCRAPS) + content[at + random.randint(0, 3) :]
    return content


def with_a_value_changed(content, random):
    """Still JSON, so that it gets past the parser."""
    holder = document = json.loads(content)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or random.random() < 0.1:
            holder[key] = random.choice(VALUES)
            return json.dumps(document).encode()
        holder = holder[key]


def mutants(content, count, is_json=True):
    random = Random(1)
    for number in range(count):
        mutate = with_a_value_changed if is_json and number % 4 else with_bytes_changed
        yield mutate(content, random)


def try_importing(home, path, content):
    path.write_bytes(content)
    try:
        lines = import_file(home, path, "janus").lines()
    except Refusal as refusal:
        lines = [refusal.message]
    assert all(line == printable(line) for line in lines)


@given(
    start=st.sampled_from(["", "name,will\n", "name;xp\nAda;", "[Ada]\nvirtues=", '[{"name":']),
    text=st.text() | st.text(alphabet='ab1.,;"\n[]{}=-e '),
    suffix=st.sampled_from(["csv", "toml", "json"]),
)
def test_arbitrary_text_at_the_importer(home, tmp_path, start, text, suffix):
    try_importing(home, tmp_path / f"any.{suffix}", (start + text).encode())


@pytest.mark.parametrize("name", ["german.csv", "book.xlsx", "wrapped.json", "by name.toml"])
def test_mutated_files_at_the_importer(home, roster, tmp_path, name):
    content = SAME[name].encode() if isinstance(SAME[name], str) else SAME[name]
    for mutant in mutants(content, 60, name.endswith("json")):
        try_importing(home, tmp_path / name, mutant)
    for entry in roster.own():
        assert roster.checked(entry.system, entry.name, entry.keys) == entry


@given(content=st.binary() | st.text(alphabet='{}[]":,1 header').map(str.encode))
def test_arbitrary_bytes_at_the_loader(home, tmp_path, content):
    (tmp_path / "any.json").write_bytes(content)
    with pytest.raises(Refusal):
        Table.open(home, str(tmp_path / "any.json"), create=True)
    assert (tmp_path / "any.json").read_bytes() == content


def test_mutated_encounters_at_the_loader(home, gm):
    gm.do("note a\nundo\nterrain wall 0,0 1,1\nbookmark add b\nstart\nset *.dice table\nroll d6")
    gm.do("auto")
    path, opened = gm.table.file.path, 0
    for mutant in mutants(path.read_bytes(), 150):
        path.write_bytes(mutant)
        [listed] = list_encounters(home)
        shown = listed.header.name + listed.fault + listed.short_fault
        assert printable(shown) == shown
        try:
            again = GameMaster(Table.open(home, str(path), viewing=True))
        except Refusal:
            assert path.read_bytes() == mutant
            continue
        opened += 1
        view = LiveView(again.fight, GM)
        assert all(view.row(each, 10) and view.detail(each) for each in view.fighters)
        for command in ("bookmark", "branch", "undo", "goto 2", "redo"):
            again.attempt(command)  # This fails the test on any error but a refusal.
    assert 0 < opened < 150


def test_mutated_rosters_at_the_loader(gm, roster):
    gm.do("party save\nremove ada")
    for mutant in mutants(roster.file.path.read_bytes(), 100):
        roster.file.path.write_bytes(mutant)
        with suppress(Refusal):
            assert len(roster.own(search="ada")) <= 1
        if gm.attempt("party add").refusal is None:
            assert "\\x1b" not in repr(gm.fight.fighters)
            gm.do("undo")


def test_mutated_games_at_the_library(home):
    sound, random, played = examples()["plain-quickdraw"].read_text("utf-8"), Random(1), 0
    values = list(re.finditer(r'(?<== )(?:"[^"]*"|\[.*\]|\w+)', sound))
    own_folder(home).mkdir(parents=True)
    for _ in range(80):
        start, end = random.choice(values).span()
        mutant = sound[:start] + json.dumps(random.choice(VALUES)) + sound[end:]
        (own_folder(home) / "mine.toml").write_text(mutant, encoding="utf-8")
        gm = GameMaster(Table(home, seed=1))
        if refusal := gm.attempt("system mine").refusal:
            assert "mine.toml" in refusal.message and printable(refusal.message) == refusal.message
            continue
        played += 1
        gm.do("add Ada from=Marshal\nadd Bran from=Gunhand\nstart\nend")
    assert 0 < played < 80


def test_mutated_feeds_at_the_watcher(home):
    content, read = make_feed(Table.demo(home, "janus", 1, saved=False).encounter, "Demo"), 0
    for mutant in mutants(content, 200):
        with suppress(Refusal):
            view = FeedView(mutant)
            shown = [(view.row(each.id, 12), view.detail(each.id)) for each in view.board.tokens]
            assert "\\x1b" not in repr((view.name, view.board, view.heading(12), shown, view.log))
            read += 1
    assert 0 < read < 200
