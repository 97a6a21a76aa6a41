import json
import shutil
from random import Random

import pytest

from tests.support.gm import GameMaster
from tests.support.random_play import random_command
from tests.tracker.store.processes import posix_only
from tracker import systems
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.views.board import LiveView
from tracker.engine.views.viewer import PLAYERS
from tracker.store.encounters import encounter_admin
from tracker.store.sharing import feed as feeds
from tracker.store.sharing.feed import FeedView, make_feed, read_feed
from tracker.table import Table

EVERY_SYSTEM = pytest.mark.parametrize("system", systems.names())


@pytest.fixture
def feed(gm, tmp_path):
    gm.do(f'share "{tmp_path / "feed"}"')
    return tmp_path / "feed"


def seen(feed):
    return [token.name for token in read_feed(feed).board.tokens]


def plain(value):
    return json.loads(json.dumps(value))


def test_the_feed_follows_steps_undo_and_reopening_until_it_is_off(gm, reopen, feed):
    gm.do("add Cole")
    assert seen(feed) == ["Ada", "Bran", "Cole"]
    assert read_feed(feed).log[-1].text == "Cole joins foes"
    gm.do("undo\nundo")
    assert seen(feed) == ["Ada"]
    feed.unlink()
    again = reopen()
    assert (seen(feed), read_feed(feed).name) == (["Ada"], "Gate")
    again.do("share off")
    gm.do("redo")
    assert (seen(feed), gm.do("share").value) == (["Ada"], None)


def test_an_unsaved_fight_can_be_shared(home, tmp_path):
    GameMaster(Table(home)).do(f'system janus\nshare "{tmp_path / "feed"}"\nadd Ada')
    assert seen(tmp_path / "feed") == ["Ada"]


def test_players_see_the_question_that_they_are_asked(gm, feed):
    gm.do("set ada.dice table\nset bran.quickness -3\nset ada.quickness 3\nstart\nattack bran")
    assert read_feed(feed).question.startswith("Ada rolls")
    assert "needs" not in read_feed(feed).question


def test_the_path_is_not_in_the_encounter_so_no_file_can_bring_one(
    home, gm, reopen, feed, tmp_path
):
    gm.do("note saved again")
    assert str(tmp_path) not in gm.table.file.path.read_text(encoding="utf-8")
    shutil.copy(gm.table.file.path, tmp_path / "gift.json")
    assert reopen(str(tmp_path / "gift.json")).table.feed is None
    assert reopen(encounter_admin.copy_encounter(home, "Gate")).table.feed is None
    encounter_admin.rename_encounter(home, "Gate", "Door")
    assert reopen("Door").table.feed == feed
    encounter_admin.delete_encounter(home, "Door")
    assert reopen("Door", create=True).table.feed is None


def test_the_next_fight_takes_the_feed_over(gm, reopen, feed):
    reopen("Cellar", create=True).do(f'system janus\nadd Rat\nshare "{feed}"')
    gm.do("add Cole")
    assert seen(feed) == ["Rat"]


def test_only_a_feed_is_replaced(gm, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "diary").write_text("Dear diary")
    for path in (tmp_path / "empty", tmp_path / "diary", gm.table.file.path):
        before = path.read_bytes()
        assert "not a feed" in gm.refused(f'share "{path}"').message
        assert path.read_bytes() == before
    for path in (tmp_path, tmp_path / "missing" / "feed"):
        assert gm.refused(f'share "{path}"').code == "storage"
    assert gm.table.feed is None


@posix_only
def test_no_symbolic_link_is_followed(gm, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "target")
    assert "symbolic link" in gm.refused(f'share "{tmp_path / "link"}"').message
    for name in ("public", "private"):
        (tmp_path / name).mkdir()
    gm.do(f'share "{tmp_path / "public" / "feed"}"')
    shutil.rmtree(tmp_path / "public")
    (tmp_path / "public").symlink_to(tmp_path / "private")
    gm.do("add Cole")
    assert "symbolic link" in gm.table.warning
    assert not (tmp_path / "target").exists() and not list((tmp_path / "private").iterdir())


def test_a_feed_that_cannot_be_written_warns_once_and_fails_no_step(gm, reopen, feed):
    feed.write_text("Someone's notes")
    assert "not a feed" in gm.do("add Cole").lines[-1]
    assert not gm.do("add Dara").lines and gm.table.warning
    assert (len(reopen().get("combatants")), feed.read_text()) == (4, "Someone's notes")
    feed.unlink()
    gm.do("note mended")
    assert (len(seen(feed)), gm.table.warning) == (4, "")


def test_an_error_in_a_view_fails_no_step(gm, feed, monkeypatch):
    monkeypatch.setattr(feeds, "LiveView", None)
    assert "behind" in gm.do("add Cole").lines[-1]


@pytest.mark.parametrize(("motor", "ends", "seeming"), [(120, 0, "Quick"), (20, 2, "Slow")])
def test_a_hidden_fighters_turn_seems_to_be_a_neighbours(home, motor, ends, seeming):
    gm = GameMaster(Table(home, seed=1))
    gm.do(
        f"""
        add Quick motor=90 player=yes
        add Slow motor=50 player=yes at=9,0
        add Lurker motor={motor} auto_pcr=0 hidden=on at=30,0
        start
    """
        + "end\n" * ends
    )
    assert gm.get("turn") == "Lurker"
    board = FeedView(make_feed(gm.table.encounter, "Gate")).board
    assert [token.name for token in board.tokens if token.id == board.turn] == [seeming]


def test_someone_hidden_after_joining_leaves_the_log_too(gm, feed):
    gm.do("add Assassin\nset assassin.hidden on")
    assert b"Assassin" not in feed.read_bytes()


@EVERY_SYSTEM
def test_a_feed_reads_back_as_the_players_live_view(home, system):
    gm = GameMaster(Table.demo(home, system, seed=1, saved=False))
    for _ in range(12):
        gm.play_on()
    live, frozen = LiveView(gm.fight, PLAYERS), FeedView(make_feed(gm.table.encounter, "Demo"))
    assert plain(frozen.board) == plain(live.board)
    for token in live.board.tokens:
        assert plain(frozen.detail(token.id)) == plain(live.detail(token.id))
        assert plain(frozen.row(token.id, 20)) == plain(live.row(token.id, 20))
        for width in (4, 17, 50):
            assert sum(len(span.text) for span in frozen.row(token.id, width).timeline) <= width


@EVERY_SYSTEM
def test_a_secret_does_not_so_much_as_touch_the_file(home, tmp_path, system):
    gm, feed = GameMaster(Table.demo(home, system, seed=1)), tmp_path / "feed"
    hero = next(quote(each.name) for each in gm.fight.fighters if each.player)
    foe = next(each for each in gm.fight.fighters if not each.player)
    gm.do(f'share "{feed}"')
    before = feed.read_bytes(), feed.stat().st_mtime_ns, feed.stat().st_ino
    for secret in (
        "note frobozz",
        f"condition {hero} plugh secret for=2r",
        f"condition {quote(foe.name)} plugh secret",
        f"add Xyzzy hidden=on side={quote(foe.side)}",
        "add Yoho hidden=on side=lurkers",
        "set xyzzy.at 3,3",
        "roll 2d6",
        "dice 1 2",
        "bookmark add frobozz",
        "remove yoho",
        "undo",
    ):
        gm.do(secret)
        assert (feed.read_bytes(), feed.stat().st_mtime_ns, feed.stat().st_ino) == before, secret


@EVERY_SYSTEM
@pytest.mark.parametrize("seed", range(2))
def test_no_planted_secret_reaches_the_feed(home, system, seed):
    gm, random = GameMaster(Table.demo(home, system, seed, saved=False)), Random(seed)
    sheet = "Sellsword init=9" if system == "plain" else "Guard"
    victim = quote(random.choice(gm.fight.fighters).name)
    gm.do(f"""
        add Xyzzy from={sheet} hidden=on side=lurkers at=2,2 dice=table
        add Latecomer
        condition {victim} plugh secret for=9r
        note frobozz
    """)
    for _ in range(30):
        content = make_feed(gm.table.encounter, "Demo")
        for secret in (b"xyzzy", b"plugh", b"frobozz"):
            assert secret not in content.lower()
        view, visible = FeedView(content), [each for each in gm.fight.fighters if not each.hidden]
        assert {token.id for token in view.board.tokens} == {
            f"p{number + 1}" for number in range(len(visible))
        }
        for token in view.board.tokens:
            if not token.player:
                assert not (view.row(token.id, 10).gauges or view.detail(token.id).sheet)
        if command := random_command(gm.table, random):
            gm.do(command)


def test_a_feed_cannot_steer_a_terminal(feed):
    feed.write_bytes(feed.read_bytes().replace(b"Ada", b"\\u001b[2J\\u009b\\u202eAda"))
    view = read_feed(feed)
    assert view.board.tokens[0].name == "\ufffd[2J\ufffd\ufffdAda"
    assert view.log[1].text.startswith("\ufffd[2J")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: b"", "not a feed"),
        (lambda content: content[:-9], "damaged"),
        (lambda content: content.replace(b'feed":1', b'feed":2'), "another version"),
        (lambda content: content.replace(b'"p2"', b'"p9"', 1), "do not agree"),
        (lambda content: content + b" " * (9 << 20), "limit of 8 MB"),
        (lambda content: b'{"lunge_feed":' + b"[" * 9999, "damaged"),
    ],
)
def test_a_bad_feed_is_refused(feed, change, cause):
    feed.write_bytes(change(feed.read_bytes()))
    with pytest.raises(Refusal, match=cause):
        read_feed(feed)
