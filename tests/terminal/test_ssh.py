"""End to end, through a real OpenSSH server."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.terminal.emulator import PATIENCE_SECONDS, environment
from tests.terminal.fights import A_HIT, DUEL, QUESTION
from tests.terminal.server import MANUAL, Server, wait_until, why_not

SECRET = "The cellar door is trapped"


@pytest.fixture(scope="module")
def server():
    if reason := why_not():
        give_up = pytest.fail if os.environ.get("LUNGE_REQUIRE_SSH") == "1" else pytest.skip
        give_up(reason)
    with ExitStack() as cleanup:
        # Other users cannot enter pytest's own temporary folders.
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="lunge-ssh-"))
        yield Server(Path(folder), cleanup)


def finished(words, typed="", **options):
    return subprocess.run(
        words,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment(),
        timeout=PATIENCE_SECONDS,
        **options,
    )


def read_as(user, path):
    """As that user could with a shell, which the guest login does not even give."""
    return finished(["cat", path], user=user, group=user, extra_groups=[])


def test_the_gm_is_cut_off_during_a_question_while_a_player_watches(server, terminal):
    server.feed.unlink(missing_ok=True)
    player = terminal(server.ssh(server.guest))
    player.wait_for("Waiting for the GM")

    lunge = f"umask 000; {server.lunge}"
    script = f"{DUEL}\nnote {SECRET}\nadd Lurker side=watch hidden=on"
    prepared = finished(server.ssh(server.gm, command=f"{lunge} run --encounter Duel"), script)
    assert prepared.returncode == 0, prepared.stderr

    def log_in(expected):
        window = terminal(server.ssh(server.gm, "-t", command=f"{lunge} play Duel"))
        window.wait_for(expected)
        return window

    first = log_in("? help")
    first.press(f":share {server.feed}\r", "Players can run")
    player.wait_for("Ada to act")
    first.press(":attack Guard\r", QUESTION)
    player.wait_for(QUESTION)

    # The connection is cut, and the server ends that login.
    first.process.kill()
    wait_until(lambda: not server.is_running_anything(server.gm))

    # The next goes silent, so the server keeps it. It must not be in the way of the third.
    log_in(QUESTION).process.send_signal(signal.SIGSTOP)
    third = log_in(QUESTION)
    third.press(A_HIT, "Ada hits Guard")
    player.wait_for("Ada hits Guard")
    player.wait_until(lambda: QUESTION not in player.text, "the question to go")
    third.send(b"\x03")
    assert third.status() == 0

    assert b"Lurker" in third.received
    assert b"Lurker" not in player.received
    feed = read_as(server.guest, server.feed).stdout
    assert "Ada hits Guard" in feed
    assert SECRET not in feed
    holding_the_secret = [
        path
        for path in (server.folder / server.gm).rglob("*")
        if path.is_file() and SECRET.encode() in path.read_bytes()
    ]
    assert "duel.json" in [path.name for path in holding_the_secret]
    for path in holding_the_secret:
        assert "Permission denied" in read_as(server.guest, path).stderr

    player.send("q")
    assert player.status() == 0


def test_the_guest_login_gives_nothing_but_the_view(server):
    command = finished(server.ssh(server.guest, command="echo let in"))
    assert (command.returncode, command.stdout) == (1, "")
    assert "needs a terminal" in command.stderr

    # An SFTP server would answer this greeting with its version.
    files = finished(server.ssh(server.guest, "-s", command="sftp"), "\0\0\0\5\1\0\0\0\3")
    assert (files.returncode, files.stdout) == (1, "")

    tunnel = finished(server.ssh(server.guest, "-W", f"127.0.0.1:{server.port}"))
    assert "administratively prohibited" in tunnel.stderr

    closed = {"x11forwarding no", "allowagentforwarding no"}
    assert closed <= set(server.settings_for(server.guest))
    assert not closed & set(server.settings_for(server.gm))


@pytest.mark.parametrize("profile", [".profile", ".bashrc"])
def test_the_manuals_commands_find_lunge_and_the_gms_fight(server, terminal, profile):
    gm, fights = server.pipx_user, server.shared_home / f"fights{profile}"
    prepare = f"{server.lunge} --home {fights} run --encounter Gatehouse"
    assert finished(server.ssh(gm, command=prepare), DUEL).returncode == 0
    file = server.folder / gm / profile
    usual = file.read_text()
    file.write_text(f"{usual}\nexport LUNGE_HOME={fights}\n")

    recipes = re.findall(r"^ssh -t gm@example.org (.*)", MANUAL, re.MULTILINE)
    assert len(recipes) == 2
    for recipe in recipes:
        # The GM's own shell takes off one layer of quotes, and ssh joins the words again.
        command = " ".join(shlex.split(recipe)).replace("/srv/lunge-gms", str(fights))
        window = terminal(server.ssh(gm, "-t", command=command))
        window.wait_for("? help")
        assert "Guard" in window.text and "Made a new fight" not in window.text
        window.process.kill()
        wait_until(lambda: not server.is_running_anything(gm))
    file.write_text(usual)


def test_without_the_profile_the_screen_says_that_the_fight_is_new(server, terminal):
    gm = server.pipx_user
    window = terminal(server.ssh(gm, "-t", command=".local/bin/lunge play Gatehouse"))
    window.wait_for('Made a new fight, "Gatehouse"')
    path = server.folder / gm / ".local/share/lunge/encounters/gatehouse.json"
    window.wait_until(lambda: str(path) in "".join(window.text.split()), "the path")
    window.send("q")
    assert window.status() == 0


def test_two_gms_share_a_folder_by_their_group(server):
    def run(gm, script, told=""):
        command = f"umask 077; LUNGE_HOME={server.shared_home} {server.lunge} run --encounter Ours"
        done = finished(server.ssh(gm, command=command), script)
        assert (done.returncode, done.stderr) == (0, told)

    encounter = server.shared_home / "encounters/ours.json"
    made = f'lunge: Made a new fight, "Ours", in {encounter}\n'
    run(server.gm, f"{DUEL}\nshare {server.feed}\nattack Guard", made)
    run(server.second_gm, "answer 6 5\nanswer 3 4")
    assert "Ada hits Guard" in read_as(server.guest, server.feed).stdout
    run(server.gm, "undo")
    assert "Ada hits Guard" not in read_as(server.guest, server.feed).stdout
    assert "Permission denied" in read_as(server.guest, encounter).stderr
