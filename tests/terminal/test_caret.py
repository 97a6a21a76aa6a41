"""The terminal's own cursor, and its clipboard."""

import base64
import os
import re
import signal

from tests.terminal.fights import A_HIT, QUESTION


def wait_for_cursor(window, place):
    window.wait_until(lambda: window.cursor == place, f"the cursor at {place}")


def test_the_cursor_is_at_the_caret_and_hidden_elsewhere(play):
    window = play()
    assert window.cursor is None
    window.press(":note 王明", ": note 王明")
    wait_for_cursor(window, (12, 22))
    window.send("\x1b[<0;10;23M\x1b[<0;10;23m")  # A click on the second half of 王.
    wait_for_cursor(window, (8, 22))
    window.listen(0.3)
    assert window.listen(0.6) == b""

    window.process.send_signal(signal.SIGTSTP)
    os.waitpid(window.process.pid, os.WUNTRACED)
    window.listen(0.1)
    window.screen.reset()
    window.process.send_signal(signal.SIGCONT)
    wait_for_cursor(window, (8, 22))

    window.send("\x1b")
    wait_for_cursor(window, None)


def test_a_log_line_is_sent_to_the_clipboard(play):
    window = play()
    window.press("a\r", QUESTION)
    window.press(A_HIT, "Ada hits Guard")
    window.press("=\x19", "Copied: Ada hits Guard")
    [copied] = re.findall(rb"\x1b\]52;c;(.*?)\x07", window.received)
    assert base64.b64decode(copied).decode().startswith("Ada hits Guard")
