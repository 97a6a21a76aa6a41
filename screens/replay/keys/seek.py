"""The keys that move through a recording."""

from typing import get_args

from screens.replay.playback import SPEEDS, Playback
from screens.toolkit.keys import Keys
from screens.toolkit.modes.text_input import TextInput
from tracker.analysis.replay_cursor import Direction, Unit

SEEK_KEYS = Keys(group="Moving through the fight")
UNITS: tuple[Unit, ...] = get_args(Unit)


@SEEK_KEYS.on("play", "space")
def play(screen: Playback) -> None:
    """Play or pause. At the end, play again from the start of the fight."""
    if screen.is_playing:
        screen.pause()
        return
    if screen.cursor.at_end:
        screen.go(screen.cursor.opening)
    screen.play()


@SEEK_KEYS.on("forward", "right", ".", label="step")
def forward(screen: Playback) -> None:
    """Step on."""
    screen.cursor.step(screen.unit, 1)
    screen.arrived()


@SEEK_KEYS.on("backward", "left", ",", label="step back")
def backward(screen: Playback) -> None:
    """Step back."""
    screen.cursor.step(screen.unit, -1)
    screen.arrived()


@SEEK_KEYS.on("step_size", "u", label="unit")
def step_size(screen: Playback) -> None:
    """Step and play by action, turn, segment or round."""
    screen.unit = UNITS[(UNITS.index(screen.unit) + 1) % len(UNITS)]


def _change_speed(screen: Playback, direction: Direction) -> None:
    index = SPEEDS.index(screen.speed) + direction
    screen.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]
    if screen.is_playing:
        screen.play()


@SEEK_KEYS.on("faster", ">")
def faster(screen: Playback) -> None:
    """Play faster."""
    _change_speed(screen, 1)


@SEEK_KEYS.on("slower", "<")
def slower(screen: Playback) -> None:
    """Play slower."""
    _change_speed(screen, -1)


@SEEK_KEYS.on("next_moment", "k", label="key moment")
def next_moment(screen: Playback) -> None:
    """Jump to the next wound, fall, exit or boost."""
    screen.cursor.go_to_key_moment(1)
    screen.arrived()


@SEEK_KEYS.on("previous_moment", "K", label="previous key moment")
def previous_moment(screen: Playback) -> None:
    """Jump to the wound, fall, exit or boost before."""
    screen.cursor.go_to_key_moment(-1)
    screen.arrived()


@SEEK_KEYS.on("to_start", "home")
def to_start(screen: Playback) -> None:
    """Jump to the start of the fight, and from there to before the set-up."""
    opening = screen.cursor.opening
    screen.go(opening if screen.cursor.position > opening else 0)


@SEEK_KEYS.on("to_end", "end")
def to_end(screen: Playback) -> None:
    """Jump to the end."""
    screen.go(screen.cursor.recording.last)


@SEEK_KEYS.on("go_to", "g")
def go_to(screen: Playback) -> None:
    """Jump to a round, a time or a step."""

    def submit(text: str) -> None:
        screen.cursor.go_to_time(text)
        screen.arrived()

    about = "A round (r3), a stamp from the log (r3 s4), a time (90s) or a step (41)"
    screen.open(TextInput(screen, "Go to", submit, about=about))


def _find(screen: Playback, text: str, direction: Direction) -> None:
    screen.cursor.search(text, direction)
    screen.arrived()
    screen.sought = text
    # A step may have several lines, so point out the one that was found.
    entries = screen.cursor.recording.entries(screen.cursor.position)
    holds = [text.casefold() in entry.text.casefold() for entry in reversed(entries)]
    screen.panes.focus, screen.panes.log.cursor = "log", holds.index(True)


@SEEK_KEYS.on("search", "f")
def search(screen: Playback) -> None:
    """Jump to the next line of the log that holds a text."""
    again = f"{screen.key_for('search_on')} and {screen.key_for('search_back')} look again"
    about = f"Any text in the log; afterwards, {again}"
    screen.open(
        TextInput(screen, "Search", lambda text: _find(screen, text, 1), screen.sought, about)
    )


@SEEK_KEYS.on("search_on", "n")
def search_on(screen: Playback) -> None:
    """Jump to the next line that the search finds."""
    if screen.sought:
        _find(screen, screen.sought, 1)
    else:
        search(screen)


@SEEK_KEYS.on("search_back", "N")
def search_back(screen: Playback) -> None:
    """Jump to the line before that the search finds."""
    if screen.sought:
        _find(screen, screen.sought, -1)
    else:
        search(screen)


@SEEK_KEYS.on("open_line", "enter")
def open_line(screen: Playback) -> None:
    """Open the chosen line of the log, to show its working."""
    screen.open_log_line()


@SEEK_KEYS.on("trails", "l")
def trails(screen: Playback) -> None:
    """Show or hide the way that each fighter lately came."""
    screen.shows_trails = not screen.shows_trails
    screen.say(f"Trails are {'on' if screen.shows_trails else 'off'}", "dim")
