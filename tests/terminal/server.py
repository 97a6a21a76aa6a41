"""An OpenSSH server on 127.0.0.1, with users and a copy of Lunge that last as long as it does."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.support.packaging import ROOT
from tests.terminal.emulator import PATIENCE_SECONDS
from tests.terminal.installing import install_lunge

SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])
TOOLS = ("sshd", "ssh", "ssh-keygen", "useradd", "userdel", "groupadd", "groupdel")
# sshd will not start without this empty folder, which its service makes at boot.
PRIVILEGE_SEPARATION = Path("/run/sshd")
MANUAL = (ROOT / "docs/ssh.md").read_text(encoding="utf-8")


def why_not():
    """Why no server can be started here, if none can."""
    if missing := [tool for tool in TOOLS if not shutil.which(tool, path=SEARCH_PATH)]:
        return f"The SSH test needs {', '.join(missing)}"
    if os.geteuid() != 0:
        return "The SSH test needs root, to make users and to give them terminals"
    return None


def tool(name, *words):
    return [shutil.which(name, path=SEARCH_PATH), *map(str, words)]


def run(name, *words):
    subprocess.run(tool(name, *words), check=True)


class Server:
    """GMs in one group, a player with a key to a GM's login, and guests, as docs/ssh.md says."""

    def __init__(self, folder: Path, cleanup: ExitStack):
        self.folder, self.cleanup = folder, cleanup
        self._wait_for_other_servers()
        folder.chmod(0o755)
        self.lunge = install_lunge(folder / "opt")
        prefix = f"lunge{secrets.token_hex(4)}"
        self.group = f"{prefix}-gms"
        run("groupadd", self.group)
        cleanup.callback(run, "groupdel", self.group)
        self.gm, self.second_gm, self.guest = (f"{prefix}-{each}" for each in ("a", "b", "guest"))
        for gm in (self.gm, self.second_gm):
            # Anyone may enter these homes, so that only Lunge keeps an encounter private.
            self._add_user(gm, folder / gm, "--groups", self.group)
            self._make_folder(gm, 0o755, user=gm)
        self.seated_guest = f"{prefix}-seats"
        for guest in (self.guest, self.seated_guest):
            self._add_user(guest, "/")
        self.pipx_user = f"{prefix}-pipx"
        self.shared_home = self._make_folder("lunge-gms", 0o2770, group=self.group)
        self.feed = self._make_folder("lunge", 0o2775, group=self.group) / "table.feed"
        self._add_pipx_user()
        self.port = free_port()
        self._make_keys()
        self._authorise_ada()
        self._start()

    def _wait_for_other_servers(self):
        """Tests that run in parallel share the password file and /run/sshd, so they take turns."""
        import fcntl

        [sshd] = tool("sshd")
        descriptor = os.open(sshd, os.O_RDONLY)
        self.cleanup.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX)

    def _add_user(self, name, home, *options, shell="/bin/sh"):
        account = ["--home-dir", home, "--shell", shell, "--password", "*"]
        run("useradd", "--system", "--no-create-home", *account, *options, name)
        self.cleanup.callback(run, "userdel", "--force", name)

    def _add_pipx_user(self):
        """A GM with the system's usual profile, whose `lunge` is where pipx puts it."""
        home = self.folder / self.pipx_user
        self._add_user(self.pipx_user, home, "--groups", self.group, shell="/bin/bash")
        shutil.copytree("/etc/skel", home)
        (home / ".local/bin").mkdir(parents=True, exist_ok=True)
        (home / ".local/bin/lunge").symlink_to(self.lunge)
        run("chown", "-R", self.pipx_user, home)

    def _make_folder(self, name, mode, **owners):
        path = self.folder / name
        path.mkdir()
        shutil.chown(path, **owners)
        path.chmod(mode)
        return path

    def _make_keys(self):
        for name in ("host", "gms", "players", "ada"):
            run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / name)
            (self.folder / f"{name}.pub").chmod(0o644)
        host_key = (self.folder / "host.pub").read_text()
        (self.folder / "known_hosts").write_text(f"[127.0.0.1]:{self.port} {host_key}")

    def _authorise_ada(self):
        """This is the GM's own file, so the recipe needs no root."""
        [recipe] = re.findall(r"```authorized_keys\n(.*?) ssh-ed25519", MANUAL)
        folder = self.folder / self.pipx_user / ".ssh"
        folder.mkdir()
        (folder / "authorized_keys").write_text(f"{recipe} {(self.folder / 'ada.pub').read_text()}")
        run("chown", "-R", self.pipx_user, folder)

    def _configuration(self):
        [recipe] = re.findall(r"```sshd\n(.*?)```", MANUAL, re.DOTALL)
        ours = {
            "User players,seats": f"User {self.guest},{self.seated_guest}",
            "User players": f"User {self.guest}",
            "User seats": f"User {self.seated_guest}",
            "/etc/ssh/players.keys": self.folder / "players.pub",
            "/opt/lunge/bin/lunge": self.lunge,
            "/srv/lunge/table.feed": self.feed,
        }
        for example, actual in ours.items():
            assert example in recipe
            recipe = recipe.replace(example, str(actual))
        return f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey {self.folder}/host
            PidFile none
            AllowUsers {self.gm} {self.second_gm} {self.pipx_user} {self.guest} {self.seated_guest}
            AuthenticationMethods publickey
            AuthorizedKeysFile {self.folder}/gms.pub .ssh/authorized_keys
            # The keys are below a temporary folder that anyone can write to.
            StrictModes no
            # As in Debian's configuration.
            AcceptEnv LANG LC_*
            X11Forwarding yes
            Subsystem sftp internal-sftp
            {recipe}"""

    def _start(self):
        if not PRIVILEGE_SEPARATION.exists():
            PRIVILEGE_SEPARATION.mkdir(mode=0o755)
            self.cleanup.callback(PRIVILEGE_SEPARATION.rmdir)
        configuration, log = self.folder / "sshd_config", self.folder / "sshd.log"
        configuration.write_text(self._configuration())
        log.touch()
        sshd = subprocess.Popen(tool("sshd", "-D", "-f", configuration, "-E", log))
        self.cleanup.callback(sshd.wait)
        self.cleanup.callback(sshd.terminate)
        wait_until(lambda: "listening" in log.read_text() or sshd.poll() is not None)
        assert sshd.poll() is None, log.read_text()

    def ssh(self, user, *options, command=None, key=None):
        """The words that log in."""
        settings = [
            "BatchMode=yes",
            "IdentitiesOnly=yes",
            "SendEnv=LANG",
            f"UserKnownHostsFile={self.folder}/known_hosts",
        ]
        usual = "players" if user in (self.guest, self.seated_guest) else "gms"
        key = self.folder / (key or usual)
        words = ["-F", "none", "-p", self.port, "-i", key, *(f"-o{each}" for each in settings)]
        return tool("ssh", *words, *options, f"{user}@127.0.0.1", *filter(None, [command]))

    def settings_for(self, user):
        """What sshd makes of its configuration, for one user."""
        words = tool("sshd", "-T", "-f", self.folder / "sshd_config", "-C", f"user={user}")
        return subprocess.check_output(words, text=True).splitlines()

    def is_running_anything(self, user):
        uid = int(subprocess.check_output(["id", "-u", user]))
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                # The dead have no command line, and may wait long to be collected.
                if process.stat().st_uid == uid and (process / "cmdline").read_bytes():
                    return True
        return False


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        assert time.monotonic() < deadline, "Waited in vain"
        time.sleep(0.05)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
