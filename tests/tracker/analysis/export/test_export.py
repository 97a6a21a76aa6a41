import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from screens.cli import main
from tests.support.gm import GameMaster
from tracker import systems
from tracker.analysis.export import FORMATS, ExportSource, export_to
from tracker.analysis.frames import FrameRecording
from tracker.analysis.recording import LineOfPlay
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.views.viewer import PLAYERS
from tracker.table import Table

AWKWARD = [
    "=1+1",
    "@SUM(A1)",
    "<b>bold</b> &amp; </script>",
    "[link](http://example.com) www.example.com",
    "*a* _b_ `c` ~~d~~ | e \\",
    "# 1. - $x$",
    "1. first",
    "- dash",
]


def written(gm, format_, players=False):
    table = gm.table
    return FORMATS[format_].write(ExportSource(table.name, table.encounter, table.file, players))


def play(gm, turns):
    for _ in range(turns):
        gm.play_on()
        while gm.question:
            gm.do(f"answer {gm.question.default}")


def test_markdown_tells_the_fight_round_by_round(duel):
    text = written(duel, "md")
    assert re.findall("^## (.*)", text, re.MULTILINE) == [
        *("Turning points", "Fighters", "Round 1", "Round 2", "Round 3")
    ]
    assert "**Victory to blue in round 3**" in text
    assert "| Ada | blue | standing | none | 2 of 3 | +0.2 fair |" in text
    assert "Ada rolls 10. **Bran dies.**" in text


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text_in_markdown(toy, name):
    toy.do(f"add {quote(name)} side=red")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(written(toy, "md"))
    inlines = [token.children for token in tokens if token.type == "inline"]
    kinds = {child.type for children in inlines[2:] for child in children}  # After the outcome.
    assert kinds <= {"text", "code_inline"}
    assert all(len(e.content) == 1 for row in inlines for e in row if e.type == "code_inline")
    texts = ["".join(child.content for child in children) for children in inlines]
    assert name in texts
    assert f"{name} joins red" in texts


def test_csv_holds_the_facts_behind_each_line(duel):
    rows = list(csv.DictReader(io.StringIO(written(duel, "csv"))))
    first = next(row for row in rows if row["event"] == "attack")
    assert list(first.values()) == [
        *("4", "R1", "Ada rolls 12", "attack", "Ada", "Bran", "0.583333", "1", "attack Bran")
    ]


def test_no_cell_is_a_formula(toy):
    toy.do('set ada.name "=1+1"\nset bran.name "@x;-2"\nstart\nauto\nauto')
    for players in (False, True):
        rows = list(csv.reader(io.StringIO(written(toy, "csv", players))))
        cells = [cell for row in rows for cell in row]
        assert any(cell.startswith("'=1+1") for cell in cells)
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("format_", FORMATS)
def test_secret_doings_leave_no_trace_at_all(toy, format_):
    """The players' export is the same, byte for byte, as that of a fight with no secrets."""
    toy.do("start\ndice 6 6 1 1\nattack Bran\nattack Ada\nend")
    plain = written(toy, format_, players=True)
    toy.do("""
        goto 1
        add Lurker side=red
        set Lurker.hidden on
        add Bran side=red skill=2 at=8,0
        note a trap
        start
        add Latecomer side=red
        set Latecomer.hidden on
        remove Latecomer
        dice 6 6 1 1
        attack Bran
        end
        condition Ada cursed secret
        roll 1d1000
        dice 1 2
        attack Ada
        end
        end
        branch name spoilers
    """)
    assert written(toy, format_, players=True) == plain


@pytest.mark.parametrize("system", systems.names())
def test_every_system_exports_and_keeps_its_secrets(home, system, tmp_path):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    lurker = next(fighter for fighter in gm.fight.fighters if not fighter.player)
    gm.do(f"set {quote(lurker.name)}.name Xyzzy\nset Xyzzy.hidden on\nnote frobozz")
    play(gm, 6)
    for format_ in FORMATS:
        assert "frobozz" in written(gm, format_)
        text = written(gm, format_, players=True).lower()
        for secret in ("xyzzy", "frobozz", f'"{lurker.id}"', '"command":', '"chance":'):
            assert secret not in text
    export_to(tmp_path / "film.json", ExportSource("x", gm.table.encounter, players=True), "json")
    film, line = (
        FrameRecording.read(tmp_path / "film.json"),
        LineOfPlay(gm.table.encounter, viewer=PLAYERS),
    )
    seen, live = film.view(film.last), line.view(line.last)
    assert [(each.name, each.at) for each in seen.board.tokens] == [
        (each.name, each.at) for each in live.board.tokens
    ]
    for token in live.board.tokens:
        assert list(seen.row(token.id, 10).gauges) == list(live.row(token.id, 10).gauges)


def test_json_opens_elsewhere_with_its_branches_and_bookmarks_and_no_paths(home, tmp_path):
    gm = GameMaster(Table.demo(home, "janus", seed=1))
    gm.do(f"share {quote(str(tmp_path / 'feed'))}\nend\nundo\nauto")
    gm.table.set_bookmark(3, "turning point")
    saved, copy = gm.table.file.path.read_bytes(), tmp_path / "copy.json"
    assert main(["export", gm.table.name, "-o", str(copy)]) == 0
    assert tmp_path.name not in copy.read_text(encoding="utf-8")
    assert gm.table.file.path.read_bytes() == saved
    assert FrameRecording.read(copy) is None
    for format_ in ("md", "html"):
        assert "turning point" in written(gm, format_)
        assert "turning point" not in written(gm, format_, players=True)
    elsewhere = Table.open(type(home).locate(tmp_path / "elsewhere"), str(copy), viewing=True)
    assert elsewhere.encounter.memento() == gm.table.encounter.memento()
    assert (elsewhere.bookmarks()[0].comment, elsewhere.feed) == ("turning point", None)


def test_the_call_prints_by_default_and_spares_the_encounter(home, tmp_path, capfd):
    table = Table.demo(home, "janus", seed=1)
    assert main(["export", table.name, "--format", "md"]) == 0
    assert capfd.readouterr().out.startswith(f"# {table.name}\n")
    for target, cause in [
        (table.file.path, "the encounter itself"),
        (tmp_path, "not a plain file"),
        (tmp_path / "no" / "folder.md", "Could not write"),
    ]:
        assert main(["export", table.name, "--players", "-o", str(target)]) == 1
        assert cause in capfd.readouterr().err


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("players", [False, True])
def test_an_empty_encounter_exports(toy, format_, players):
    toy.do("goto 0")
    assert "Ada joins" not in written(toy, format_, players) or (format_ == "json" and not players)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda reel: reel.update(format=3), "update Lunge"),
        (lambda reel: reel.update(frames=[]), "damaged"),
        (lambda reel: reel["frames"][0].update(changes={}), "damaged"),
        (lambda reel: reel["frames"][1].update(changes={"x": {"y": [1]}}), "damaged"),
    ],
)
def test_a_spoilt_film_is_refused(duel, tmp_path, spoil, cause):
    tables = json.loads(written(duel, "json", players=True))
    spoil(tables["film"]["1"])
    (tmp_path / "film.json").write_text(json.dumps(tables, indent=2))
    with pytest.raises(Refusal, match=cause):
        FrameRecording.read(tmp_path / "film.json")


def test_players_get_their_own_dice_as_sums_and_nobody_elses(home):
    gm = GameMaster(Table(home, seed=1))
    gm.do("""
        system mud-open
        add Ada side=blue player=yes dice=table at=0,0
        add Bran side=red dice=table at=1,0
        start
    """)
    for _ in range(2):
        gm.do(f"attack {'bran' if gm.get('turn') == 'Ada' else 'ada'}\nanswer 3 43")
    source = ExportSource("Fight", gm.table.encounter, players=True)
    sums = [each for frame in source.recording().frames for e in frame.log for each in e.sums]
    assert [(each.label, each.total, [term.value for term in each.terms]) for each in sums] == [
        ("Ada's roll", -40, [3, -43])
    ]
