"""Mending a mistake from its line in the log."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from screens.replay.keys.branches import take_over
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import BriefPopup, TextPopup
from tracker.engine.amend_remarks import Remark
from tracker.engine.errors import Refusal
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, Span, line
from tracker.table import Reply

if TYPE_CHECKING:
    from screens.replay.screen import ReplayScreen


AMEND_KEYS = Keys(group="What if")

AFTERWARDS = "The later steps are applied again, on a new branch. This one stays whole."


@AMEND_KEYS.on("amend", "a")
def amend(screen: "ReplayScreen") -> None:
    """Change the command, a die or an answer of this step, or of the chosen line of the log."""
    chosen = screen.panes.log.current(screen.log_lines) if screen.panes.focus == "log" else None
    depth = chosen.step if chosen else screen.cursor.position
    if screen.line.step(depth) is None:
        raise Refusal("There is no step here to amend")
    screen.encounter.require_no_question()
    screen.pause()

    def submit(was: str, start: str, text: str) -> None:
        if text == was:
            raise Refusal("That is what it was; type what it should have been")
        _mend(screen, depth, f"{start} {text}")

    def item(label: str, was: str, start: str) -> Item:
        field = TextInput(screen, label, partial(submit, was, start), was, AFTERWARDS)
        return Item(label, partial(screen.open, field), was, note=AFTERWARDS)

    items = [item("The command", screen.line.command(depth), f"amend {depth}")]
    for part in screen.line.amendables(depth):
        label = f"{part.kind.capitalize()}: {part.subject}"
        items.append(item(label, part.text, f"amend {part.kind} {depth} {part.number}"))
    drop = partial(_mend, screen, depth, f"amend drop {depth}")
    items.append(Item("Leave this step out", drop, key="x", note=AFTERWARDS))
    screen.open(Picker(screen, f"Amend step {depth}", items))


def _mend(screen: "ReplayScreen", depth: int, command: str) -> None:
    encounter, branch = screen.encounter, screen.line.branch
    # The steps to apply again are those up to the head, so it must be on the line shown.
    if encounter.history.place.branch == branch and encounter.history.depth >= depth:
        reply = screen.run(command)
    else:
        reply = screen.run(f"goto {screen.line.last} branch={branch + 1}", command)
    if encounter.unfinished:
        _ask_in_the_fight(screen, branch, depth, reply.value["left"])
        return
    _tell(screen, reply, branch, depth + 1)


def _tell(screen: "ReplayScreen", reply: Reply, branch: int, first: int) -> None:
    """Say what came of applying a branch's steps again from `first` on, and offer the ways on."""
    encounter = screen.encounter
    screen.look_at(encounter.history.place.branch, encounter.history.depth)
    misfit, after_it = first + reply.value["applied"], reply.value["left"] - 1

    def skip() -> None:
        _tell(screen, screen.run(f"amend resume {branch + 1} {misfit + 1}"), branch, misfit + 1)

    items = [Item("play on from here", partial(take_over, screen))]
    if after_it > 0:
        detail = f"and apply the {counted(after_it, 'step')} after it"
        items.append(Item(f"leave out step {misfit}", skip, detail))
    items.append(Item("stay in the replay", screen.close_all))
    screen.open(Picker(screen, f"The fight is now on {screen.branch_name}", items))
    # The replay has no command line, so the list above takes the place of that advice.
    told = [each for each in reply.remarks if each.kind != "advice"]
    lines = list(_laid_out(told, screen.in_units))
    if screen.table.warning:
        lines.append(line(screen.table.warning))
    screen.open(TextPopup(screen, "What changed", lines))


def _ask_in_the_fight(screen: "ReplayScreen", branch: int, depth: int, later: int) -> None:
    """The amended step has a new question, and only the fight screen can put it."""
    fight_screen = screen.lunge.navigation.return_to_fight(screen.table)
    lines = [line(f"Step {depth} now needs an answer, on a new branch.")]
    if later:
        fight_screen.keep_later_steps(branch, depth + 1, later)
        lines.append(line("After it, the later steps can be applied again.", "dim"))
    fight_screen.open(BriefPopup(fight_screen, "What changed", lines))


def _laid_out(remarks: list[Remark], in_units: Callable[[str], str]) -> Iterator[Line]:
    """What a step was, and is now, each under one label in the margin."""
    last = ""
    for remark in remarks:
        label, text = remark.label, in_units(remark.text)
        if label:
            margin = " " * len(label) if label == last else label
            yield [
                Span(f"{margin}  ", "dim"),
                Span(text, "dim" if remark.kind == "was" else "plain"),
            ]
        else:
            yield line(text, "warn" if remark.kind == "stopped" else "plain")
        last = label
