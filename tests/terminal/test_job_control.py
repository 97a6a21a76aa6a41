"""Stopping the program, and going on."""

import os
import shlex
import shutil
import signal
import termios

import pytest

from tests.terminal.emulator import LUNGE
from tests.terminal.fights import QUESTION


def stop(window, number):
    window.process.send_signal(number)
    os.waitpid(window.process.pid, os.WUNTRACED)


@pytest.mark.parametrize("number", [signal.SIGTSTP, signal.SIGSTOP], ids=["tstp", "stop"])
def test_after_a_stop_the_screen_is_whole_and_keys_work(play, number):
    window = play()
    window.listen(0.3)
    before = window.text
    stop(window, number)
    if number == signal.SIGTSTP:
        window.wait_until(window.is_restored, "the terminal to be handed back")
    # What a shell does meanwhile.
    termios.tcsetattr(window.line, termios.TCSANOW, window.modes_at_first)
    window.screen.reset()

    window.process.send_signal(signal.SIGCONT)
    window.wait_until(lambda: window.received.count(b"\x1b[?2004h") > 1, "the terminal's modes")
    window.wait_until(lambda: window.text == before, "the screen as it was")
    window.press("a\r", QUESTION)
    window.send("\x03")
    assert window.status() == 0
    assert window.is_restored()
    assert window.received.count(b"\x1b[>") == window.received.count(b"\x1b[<u")


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_in_the_background_it_leaves_the_terminal_to_the_shell(terminal, duel):
    window = terminal(["bash", "--norc", "+o", "history"], PS1="ready> ")
    window.press(f"{shlex.join([*LUNGE, 'play', 'Duel'])}\r", "? help")
    job = os.tcgetpgrp(window.line)
    os.kill(job, signal.SIGTSTP)
    window.wait_for("Stopped")
    window.screen.reset()
    window.press("bg; echo $((6 * 7))\r", "42")
    window.press("fg\r", "? help")
    window.press("a\r", QUESTION)

    window.screen.reset()
    os.kill(job, signal.SIGTSTP)
    window.wait_for("Stopped")
    window.press("bg; kill %1; wait %1; echo status $?\r", f"status {128 + signal.SIGTERM}")
