"""Mending a mistake from its line in the log."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from screens.replay.keys.branches import take_over
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import BriefPopup, TextPopup
from tracker.engine.commands.encounter import run_words
from tracker.engine.commands.encounter.amend import answers_of, dice_of, subject_of
from tracker.engine.encounter import Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.words import split_line
from tracker.engine.text import counted
from tracker.engine.views.elements import Line, Span, line

if TYPE_CHECKING:
    from screens.replay.screen import ReplayScreen


AMEND_KEYS = Keys(group="What if")

AFTERWARDS = "The later steps are applied again, on a new branch. This one stays whole."


@AMEND_KEYS.on("amend", "a")
def amend(screen: "ReplayScreen") -> None:
    """Change the command, a die or an answer of this step, or of the chosen line of the log."""
    chosen = screen.panes.log.current(screen.log_lines) if screen.panes.focus == "log" else None
    depth = chosen.step if chosen else screen.cursor.position
    if (step := screen.line.step(depth)) is None:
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

    fight = screen.line.fight(depth)
    items = [item("The command", screen.line.command(depth), f"amend {depth}")]
    for word, places in (("die", dice_of(step)), ("answer", answers_of(step))):
        for number, place in enumerate(places, 1):
            response = step.responses[place]
            label = f"{word.capitalize()}: {subject_of(response, fight)}"
            items.append(item(label, response.text, f"amend {word} {depth} {number}"))
    drop = partial(_mend, screen, depth, f"amend drop {depth}")
    items.append(Item("Leave this step out", drop, key="x", note=AFTERWARDS))
    screen.open(Picker(screen, f"Amend step {depth}", items))


def _mend(screen: "ReplayScreen", depth: int, command: str) -> None:
    encounter = screen.encounter
    history = encounter.history

    def work() -> Outcome:
        # The steps to apply again are those up to the head, so it must be on the line shown.
        if history.place.branch != screen.line.branch or history.depth < depth:
            history.move_to(screen.line.ids[-1], screen.line.branch)
        return run_words(encounter, split_line(command))

    branch = screen.line.branch
    outcome = screen.change(work)
    if encounter.unfinished:
        _ask_in_the_fight(screen, branch, depth, outcome.value["left"])
        return
    _tell(screen, outcome, branch, depth + 1)


def _tell(screen: "ReplayScreen", outcome: Outcome, branch: int, first: int) -> None:
    """Say what came of applying a branch's steps again from `first` on, and offer the ways on."""
    encounter = screen.encounter
    screen.look_at(encounter.history.place.branch, encounter.history.depth)
    misfit, after_it = first + outcome.value["applied"], outcome.value["left"] - 1

    def skip() -> None:
        words = split_line(f"amend resume {branch + 1} {misfit + 1}")
        _tell(screen, screen.change(partial(run_words, encounter, words)), branch, misfit + 1)

    items = [Item("play on from here", partial(take_over, screen))]
    if after_it > 0:
        detail = f"and apply the {counted(after_it, 'step')} after it"
        items.append(Item(f"leave out step {misfit}", skip, detail))
    items.append(Item("stay in the replay", screen.close_all))
    screen.open(Picker(screen, f"The fight is now on {screen.branch_name}", items))
    # The replay has no command line, so the list above takes the place of that advice.
    told = [screen.in_units(text) for text in outcome.lines if "amend resume" not in text]
    screen.open(TextPopup(screen, "What changed", list(_laid_out(told))))


def _ask_in_the_fight(screen: "ReplayScreen", branch: int, depth: int, later: int) -> None:
    """The amended step has a new question, and only the fight screen can put it."""
    fight_screen = screen.lunge.navigation.return_to_fight(screen.table)
    lines = [line(f"Step {depth} now needs an answer, on a new branch.")]
    if later:
        fight_screen.keep_later_steps(branch, depth + 1, later)
        lines.append(line("After it, the later steps can be applied again.", "dim"))
    fight_screen.open(BriefPopup(fight_screen, "What changed", lines))


def _laid_out(texts: list[str]) -> Iterator[Line]:
    """What a step was, and is now, each under one label in the margin."""
    last = ""
    for text in texts:
        label, _, rest = text.partition(": ")
        if label.startswith("Step "):
            margin = " " * len(label) if label == last else label
            yield [Span(f"{margin}  ", "dim"), Span(rest, "dim" if "was" in label else "plain")]
        else:
            yield line(text, "warn" if label.startswith("Stopped") else "plain")
        last = label
