"""`lunge host` and `lunge join --json`, as real processes on loopback."""

import json
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress

from tests.support.hosting import DUEL, Hosted
from tracker.hosting.client import SeatClient, Unreachable
from tracker.hosting.control import HostProcess
from tracker.hosting.links import Link, seat_links

LUNGE = [sys.executable, "-m", "lunge"]


@contextmanager
def host(port):
    call = [*LUNGE, "host", "Fight", "--port", str(port), "--json"]
    with subprocess.Popen(call, stdout=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def join(script, *link):
    call = [*LUNGE, "join", *link, "--json"]
    done = subprocess.run(call, input=script, capture_output=True, text=True, timeout=30)
    return done.returncode, [json.loads(each) for each in done.stdout.splitlines()], done.stderr


def test_a_script_plays_a_seat_until_its_link_is_revoked(home):
    duel = Hosted.of(home, DUEL)
    process = HostProcess(duel.gm.table, port=0)
    try:
        link = seat_links(process.url, duel.window.seating)["Ada"]
        status, (look, undo, end), _ = join("look\n\n# a remark\nundo\nend\n", link)
        assert (status, look["value"]["prompt"], undo["code"]) == (1, "turn", "rule")
        assert end == {"ok": True, "value": None, "log": [], "question": None}
        assert duel.gm.get("turn") == "Bran"
        duel.gm.do("seat renew Ada")
        status, replies, error = join("look\n")  # By the link that it has remembered.
        assert (status, replies, "revoked" in error, link[-22:] in error) == (1, [], True, False)
    finally:
        process.stop()
    assert duel.window.status() is None


def test_a_killed_host_loses_no_acknowledged_step_and_repeats_none(home):
    duel = Hosted.of(home, DUEL)
    steps, acknowledged = duel.steps, 0
    with ExitStack() as stack:
        process, told = stack.enter_context(host(0))
        link = told["seats"]["Bran"]
        client = SeatClient(link, patience=0)
        with suppress(Unreachable):
            while True:
                assert client.act("order Bran hold", None, f"request-{acknowledged}")["ok"]
                acknowledged += 1
                if acknowledged == 3:
                    threading.Timer(0.01, process.kill).start()
        process.wait()
        assert duel.window.status() is None
        _, told = stack.enter_context(host(Link.read(link).port))
        assert told["seats"]["Bran"] == link
        for number in (acknowledged - 1, acknowledged):
            assert client.act("order Bran hold", None, f"request-{number}")["ok"]
    assert duel.gm.get("step") == steps + acknowledged + 1
