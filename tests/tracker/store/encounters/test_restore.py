"""Backups, and what `restore` makes of a damaged file."""

import json
import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.support.gm import GameMaster
from tracker.engine.errors import Refusal
from tracker.store.encounters import backups, encounter_admin
from tracker.store.encounters.listing import backups_of
from tracker.store.encounters.salvage import STAND_IN
from tracker.table import Table


@pytest.fixture
def played(home, gm):
    """Twelve steps, on two branches, with a bookmark and no backup. Gives the file's bytes."""
    gm.do("note a\nnote b\nundo\nnote c\nbookmark add here\nstart\nend\nset ada.wounds 1")
    gm.do("note d\nend\nnote e")
    shutil.rmtree(home.data / "backups")
    return gm.table.file.path.read_bytes()


def restored(home, content):
    """What is said, and the history, of which every step is checked."""
    home.encounter_path("Gate").write_bytes(content)
    told = encounter_admin.restore_encounter(home, "Gate")
    assert Path(told.rpartition("kept as ")[2]).read_bytes() == content
    table = Table.open(home, "Gate", viewing=True)
    return told, table.file.load(table.library, thorough=True).history


def events(history):
    """Each real step's command, with the state after it."""
    steps = {each: history.step(each) for each in range(1, len(history.encoded) + 1)}
    real = [each for each, step in steps.items() if STAND_IN not in step.command]
    return [(steps[each].command, history.state_at(each, 0, {})) for each in real]


def step_spans(content):
    return [match.span() for match in re.finditer(rb'^"\d+": \{.*\}(?=,?$)', content, re.M)]


def zeroed(content, start, end):
    return content[:start] + bytes(end - start) + content[end:]


def test_a_file_cut_by_three_bytes_loses_nothing(home, gm, reopen, played):
    told, history = restored(home, played[:-3])
    assert told.startswith("Restored 12 steps. No step was lost")
    whole = gm.table.encounter.history
    assert (history.encoded, history.place) == (whole.encoded, whole.place)
    assert reopen().table.bookmarks() == gm.table.bookmarks() != []


def test_a_file_cut_anywhere_keeps_every_whole_step_and_the_last_state(home, gm, played):
    whole, ends = events(gm.table.encounter.history), [end for _, end in step_spans(played)]
    state_ends = played.index(b',\n"bookmarks"')
    random = Random(1)
    cuts = [*ends, *(end - 1 for end in ends), *random.sample(range(state_ends, len(played)), 30)]
    for cut in (each for each in cuts if each < len(played) - 1):
        told, history = restored(home, played[:cut])
        intact = sum(end <= cut for end in ends)
        assert events(history) == whole[:intact]
        assert history.state == gm.table.encounter.history.state
        assert (f"{12 - intact} step" if intact < 12 else "No step was lost") in told


def test_a_hole_anywhere_costs_only_the_steps_in_it(home, gm, played):
    whole, spans, random = events(gm.table.encounter.history), step_spans(played), Random(2)
    for _ in range(40):
        start = random.randrange(spans[0][1] - 200, len(played) - 10)
        end = min(start + random.randint(1, 900), len(played))
        _, history = restored(home, zeroed(played, start, end))
        lost = {index + 1 for index, (a, b) in enumerate(spans) if a < end and start < b}
        assert events(history) == [each for id_, each in enumerate(whole, 1) if id_ not in lost]
        assert history.state == gm.table.encounter.history.state


def test_without_its_first_lines_a_file_is_played_forward_from_its_steps(home, gm, played):
    told, history = restored(home, zeroed(played, 0, step_spans(played)[0][0]))
    assert events(history) == events(gm.table.encounter.history)
    assert history.state == gm.table.encounter.history.state
    assert "Any later steps are lost; the fight stands at step 11" in told


def test_steps_between_two_holes_are_reached_from_a_checkpoint(home, gm):
    gm.do("\n".join(f"set ada.side s{number}" for number in range(110)))
    shutil.rmtree(home.data / "backups")
    content = gm.table.file.path.read_bytes()
    spans, whole = step_spans(content), events(gm.table.encounter.history)
    told, history = restored(home, zeroed(zeroed(content, *spans[49]), *spans[104]))
    assert events(history) == whole[:49] + whole[50:104] + whole[105:]
    assert "2 steps could not be recovered" in told


def test_steps_between_two_holes_with_no_checkpoint_leave_their_log(home, gm, played):
    spans, whole = step_spans(played), gm.table.encounter.history
    _, history = restored(home, zeroed(zeroed(played, *spans[6]), *spans[9]))
    [stand_in] = [step for _, step in history.back_from(history.place.head) if step.depth == 6]
    assert stand_in.log[:-1] == whole.step(8).log + whole.step(9).log != []
    assert (stand_in.log[-1].text, history.state) == (STAND_IN, whole.state)


def test_a_backup_of_another_line_does_not_displace_the_saved_state(home, gm, reopen):
    old = gm.table.file.path.read_bytes()
    gm.do("note a")
    other_line = gm.table.file.path.read_bytes()
    shutil.rmtree(home.data / "backups")
    gm.table.file.path.write_bytes(old)
    reopen().do("note x")
    (home.data / "backups" / "gate" / "000099.json").write_bytes(other_line)
    _, history = restored(home, gm.table.file.path.read_bytes()[:-20])
    assert history.state["state"]["notes"] == ["x"]


def test_a_backup_fills_a_hole_and_the_file_gives_what_came_after(home, gm, reopen, played):
    reopen()
    gm.do("note f\nset *.dice table")
    gm.do(gm.fight.system.suggest(gm.fight).command)
    content = gm.table.file.path.read_bytes()
    spans = step_spans(content)
    told, history = restored(home, zeroed(content, spans[2][0], spans[6][1]))
    assert told.startswith("Restored 14 steps, 5 of them from backups. No step was lost")
    assert history.encoded == gm.table.encounter.history.encoded
    assert reopen().question == gm.question is not None


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}, {"separators": ",:"}])
def test_what_other_programs_wrote_is_salvaged_too(home, gm, played, layout):
    _, history = restored(home, json.dumps(json.loads(played), **layout).encode()[:-1])
    assert events(history) == events(gm.table.encounter.history)


def test_garbled_bytes_give_a_whole_file_or_a_refusal(home, played):
    random, count = Random(3), 0
    for _ in range(60):
        content = bytearray(played[:-3])
        for _ in range(random.randint(1, 12)):
            content[random.randrange(len(content))] = random.choice(b'019"[]{},:-x\xff')
        try:
            restored(home, bytes(content))
            count += 1
        except Refusal as refusal:
            assert "nothing in it can be read" in refusal.message
            assert home.encounter_path("Gate").read_bytes() == content
    assert count > 30


def test_the_backups_of_an_earlier_fight_of_that_name_are_not_mixed_in(home, gm, reopen):
    encounter_admin.delete_encounter(home, "Gate")
    reopen(create=True).do("system wem3\nnote a\nnote b")
    _, history = restored(home, home.encounter_path("Gate").read_bytes()[:-3])
    assert [command for command, _ in events(history)] == ["system wem3", "note a", "note b"]


def test_a_window_that_finds_its_file_damaged_leaves_all_it_holds_for_restore(home, gm, played):
    gm.table.file.path.write_bytes(b"")
    gm.table.close()
    assert restored(home, b"")[1].encoded == gm.table.encounter.history.encoded


def test_a_new_fight_never_has_less_than_half_its_steps_in_a_backup(home, reopen):
    gm = reopen("New", create=True)
    for count in range(1, 20):
        gm.do("note on")
        latest = backups_of(home, gm.table.file.path).last_good()
        assert json.loads(latest.read_bytes())["header"]["1"]["steps"] > count / 2
    demo = Table.demo(home, "janus")
    assert backups_of(home, demo.file.path).last_good().read_bytes() == demo.file.path.read_bytes()


def test_a_backup_from_the_future_is_neither_chosen_nor_kept(home, gm, reopen, monkeypatch):
    kept = backups_of(home, gm.table.file.path)
    ahead = shutil.copy(gm.table.file.path, kept.folder / "20990101-000000-000000.json")
    for each in kept.latest_first():
        os.utime(each, (4e9, 4e9))
    gm.do("note later")
    reopen()
    assert restored(home, b"")[1].state["state"]["notes"] == ["later"]
    monkeypatch.setattr(backups, "KEPT", 2)
    gm.do("note last")
    reopen()
    assert not ahead.exists()


def test_of_backups_named_by_the_clock_the_one_with_most_steps_is_chosen(home, gm):
    folder, path = backups_of(home, gm.table.file.path).folder, gm.table.file.path
    shutil.copy(path, folder / "20990101-000000-000000.json")
    gm.do("note later")
    shutil.copy(path, folder / "20260101-000000-000000.json")
    for numbered in folder.glob("0*"):
        numbered.unlink()
    assert restored(home, b"")[1].state["state"]["notes"] == ["later"]


def test_the_last_one_deleted_comes_back_whatever_the_clock_said(home, gm, reopen):
    binned = encounter_admin.delete_encounter(home, "Gate")
    binned.rename(binned.with_name("20990101-000000-000000@gate.json"))
    GameMaster(Table.open(home, "Gate", create=True)).do("note second")
    encounter_admin.delete_encounter(home, "Gate")
    encounter_admin.restore_encounter(home, "Gate")
    assert reopen().get("notes") == ["second"]
