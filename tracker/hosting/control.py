"""How a GM's window starts, stops and asks after the host. It imports no HTTP."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from tracker.engine.errors import Refusal
from tracker.hosting.approval import Approval
from tracker.hosting.host_files import HostFiles, HostStatus, stamp_of
from tracker.hosting.waiting import waited_for
from tracker.store.sharing.seatings import Seating
from tracker.table import Table

STOP_SECONDS = 3


class HostProcess:
    """A host that ends with this program, however that ends, since its input then closes.

    It is a process of its own, so that nothing a seat asks for can delay the GM's keys.
    """

    def __init__(self, table: Table, lan: bool = False, port: int | None = None) -> None:
        """This returns once it is listening, or raises why it is not."""
        if table.file is None:
            raise Refusal("Only a saved fight can be hosted; save as NAME saves it", "storage")
        call = [sys.executable, "-P", "-m", "lunge", "--home", str(table.home.data), "host"]
        call += [str(table.file.path), "--json", "--until-input-ends"]
        call += ["--lan"] if lan else []
        call += ["--approve"] if (seating := table.seats.read()) and seating.approve else []
        call += [] if port is None else ["--port", str(port)]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            call, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True
        )
        try:
            self.url = self._announced_url()
        except BaseException:
            self.stop()
            raise

    def _announced_url(self) -> str:
        assert self._process.stdout
        said = ""
        with self._process.stdout as output:
            for line in output:
                if line.startswith(b"{"):
                    return str(json.loads(line)["url"])
                said = line.decode(errors="replace").strip().removeprefix("lunge: ")
        raise Refusal(said or "The host did not start", "storage")

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()


class HostedTable:
    """What a GM's window knows of its seats. It is cheap enough to ask several times a second."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._stamp: object = ()
        self._seating: Seating | None = None
        self._files: HostFiles | None = None

    @property
    def seating(self) -> Seating | None:
        table = self.table
        stamp = stamp_of(table.seats.seatings.database.path), table.file and table.file.header.id
        if stamp != self._stamp:
            self._seating, self._stamp = table.seats.read(), stamp
        return self._seating

    @property
    def files(self) -> HostFiles | None:
        if (seating := self.seating) is None:
            return None
        if self._files is None or self._files.seating_id != seating.id:
            self._files = HostFiles(self.table.home, seating.id)
        return self._files

    def status(self) -> HostStatus | None:
        """Of the running host, whoever started it."""
        return files.status() if (files := self.files) else None

    @property
    def is_served(self) -> bool:
        """Whether the seats are at this fight. If not, `table.seats.bring` brings them."""
        seating, file = self.seating, self.table.file
        return bool(seating and file and seating.playing == str(file.path))

    @property
    def approval(self) -> Approval | None:
        return Approval(self.table, files) if (files := self.files) else None

    def waited_for(self) -> list[str]:
        seats = self.seating.seats if self.seating else []
        seated = {each.player: self.table.seats.fighters_of(each) for each in seats}
        return waited_for(self.table.encounter, seated)

    def stop_host(self) -> None:
        """End a host that another program started. Its lock vouches for its process id."""
        if status := self.status():
            with suppress(OSError):
                os.kill(status.pid, signal.SIGTERM)
        until = time.monotonic() + STOP_SECONDS
        while self.status() and time.monotonic() < until:
            time.sleep(0.02)
