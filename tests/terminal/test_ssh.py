"""End to end, through a real OpenSSH server."""

import os
import re
import shlex
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import pytest

from tests.terminal.emulator import PATIENCE_SECONDS, environment
from tests.terminal.fights import A_HIT, DUEL, QUESTION, VOTE
from tests.terminal.server import MANUAL, Server, free_port, wait_until, why_not

SECRET = "The cellar door is trapped"
LINK = r"http://127\.0\.0\.1:(\d+)/#[\w-]{22}"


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


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def test_a_whole_fight_with_one_seat_in_a_terminal_and_one_on_a_phone(server, terminal):
    from tests.support.browser import CHROMIUM, Phone, chromium

    if CHROMIUM is None:
        pytest.skip("chromium is not on PATH")
    user = server.pipx_user
    prepare = "mkdir -p .config/lunge; echo 'pace = 0' > .config/lunge/config.toml"
    prepare += "; .local/bin/lunge run --encounter Vote"
    assert finished(server.ssh(user, command=prepare), VOTE).returncode == 0
    gm = terminal(server.ssh(user, "-t", command=".local/bin/lunge play Vote"))
    gm.wait_for("? help")
    gm.press("@", "esc close")
    ada, adas_link = terminal(server.ssh(user, key="ada")), re.search(LINK, gm.text)[0]
    gm.send("\x1b[B")
    gm.wait_until(lambda: adas_link[-10:] not in gm.text, "Bran's link")
    link, port = re.search(LINK, gm.text).group(0, 1)

    # Both ends are this machine, so they cannot have one port.
    [recipe] = re.findall(r"^ssh (-N .*) ada@example.org", MANUAL, re.MULTILINE)
    near = free_port()
    options = recipe.replace("5864", str(near), 1).replace(":5864", f":{port}").split()
    terminal(server.ssh(server.second_gm, *options))
    with chromium() as browser:
        wait_until(lambda: is_listening(near))
        bran = Phone(browser).open(link.replace(f":{port}/", f":{near}/"))

        # Bran locks in while Ada is still choosing, and she does not learn his choice.
        ada.wait_for("YOUR TURN")
        ada.press("a", "edged at Thug 1")
        bran.press("attack", "edged at Thug 2")
        ada.wait_until(lambda: re.search(r"Bran +●", ada.text), "Bran to lock in")
        ada.press(re.search(r"(\d) edged at Thug 1", ada.text)[1], "Declared: edged at Thug 1")
        ada.press("]", "Attack  edged 20")
        assert ada.received.count(b"Declared") == 1 and ada.bells == 0

        # From here on the GM presses nothing.
        gm.press("&", "run by themselves")
        gm.press("\x1b", "Timeline")
        ada.wait_for("Ada rolls 3d6")
        assert ada.bells == 1
        bran.shows("#status", "Ada")
        ada.press("666", "Round 2")
        ada.wait_for("YOUR TURN")
        ada.press("a1", "Declared: edged at Lookout")
        bran.shows("#status", "Your")
        bran.press("attack", "edged at Lookout")
        gm.listen(0)
        ada.wait_for("Ada rolls 3d6")
        ada.press("666", "Left standing: Ada and Bran")
        gm.wait_for("Left standing: Ada and Bran")
        bran.shows("#log", "Lookout dies")
        assert not bran.faults

    gm.send(b"\x03")
    ada.wait_for("OUT OF DATE")
    ada.send("q")
    assert (gm.status(), ada.status()) == (0, 0)
    assert adas_link.partition("#")[2].encode() not in ada.received


def test_a_host_outlasts_its_login_and_seats_a_guest_and_a_player_with_a_login(server, terminal):
    lunge = server.lunge
    prepared = finished(server.ssh(server.gm, command=f"{lunge} run --encounter Vote"), VOTE)
    assert prepared.returncode == 0
    login = terminal(server.ssh(server.gm, "-t", command=f"echo pid $$; exec {lunge} host Vote"))
    login.wait_for("only watches")
    host = int(re.search(r"pid (\d+)", login.text)[1])
    try:
        adas, brans, _ = (each[0] for each in re.finditer(LINK, login.text))
        login.process.kill()
        guest = terminal(server.ssh(server.seated_guest))
        player = terminal(server.ssh(server.second_gm, "-t", command=f"{lunge} join"))
        for window, link in ((guest, adas), (player, brans)):
            window.wait_for("Paste your link")
            window.press(f"{link}\r", "YOUR TURN")
            assert link.encode() not in window.received
        guest.press("a1", "Ada locks in")
        player.wait_for("Ada locks in")
        for window in (guest, player):
            window.send("q")
            assert window.status() == 0
    finally:
        os.kill(host, signal.SIGTERM)
    [kept] = (server.folder / server.second_gm).rglob("seat-link")
    assert kept.read_text() == brans
    assert "Permission denied" in read_as(server.seated_guest, kept).stderr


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


@pytest.mark.parametrize("who", ["watcher", "guest at a seat", "player with a key"])
def test_a_players_login_gives_nothing_but_the_view(server, who):
    user, key = {
        "watcher": (server.guest, None),
        "guest at a seat": (server.seated_guest, None),
        "player with a key": (server.pipx_user, "ada"),
    }[who]
    ssh = partial(server.ssh, user, key=key)
    command = finished(ssh(command="echo let in"))
    assert (command.returncode, command.stdout) == (1, "")
    assert "needs a terminal" in command.stderr

    # An SFTP server would answer this greeting with its version.
    files = finished(ssh("-s", command="sftp"), "\0\0\0\5\1\0\0\0\3")
    assert (files.returncode, files.stdout) == (1, "")

    tunnel = finished(ssh("-W", f"127.0.0.1:{server.port}"))
    assert "administratively prohibited" in tunnel.stderr


def test_only_the_guests_lose_their_forwarding(server):
    closed = {"x11forwarding no", "allowagentforwarding no"}
    for guest in (server.guest, server.seated_guest):
        assert closed <= set(server.settings_for(guest))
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
