"""Mending a mistake from its line in the log."""

from collections.abc import Iterator
from functools import partial

from screens.fight.screen import LaterSteps
from screens.replay.keys.branches import take_over, to_the_fight
from screens.replay.screen import Study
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

AMEND_KEYS = Keys(group="What if")

AFTERWARDS = "The later steps are applied again, on a new branch. This one stays whole."


@AMEND_KEYS.on("amend", "a")
def amend(study: Study) -> None:
    """Change the command, a die or an answer of this step, or of the chosen line of the log."""
    chosen = study.stage.log.current(study.log_lines) if study.stage.focus == "log" else None
    depth = chosen.step if chosen else study.cursor.position
    if (step := study.line.step(depth)) is None:
        raise Refusal("There is no step here to amend")
    study.encounter.require_no_question()
    study.pause()

    def item(label: str, was: str, start: str) -> Item:
        def submit(text: str) -> None:
            if text == was:
                raise Refusal("That is what it was; type what it should have been")
            _mend(study, depth, f"{start} {text}")

        field = TextInput(study, label, submit, was, AFTERWARDS)
        return Item(label, partial(study.open, field), was, note=AFTERWARDS)

    fight = study.line.fight(depth)
    items = [item("The command", study.line.command(depth), f"amend {depth}")]
    for word, places in (("die", dice_of(step)), ("answer", answers_of(step))):
        for number, place in enumerate(places, 1):
            response = step.responses[place]
            label = f"{word.capitalize()}: {subject_of(response, fight)}"
            items.append(item(label, response.text, f"amend {word} {depth} {number}"))
    drop = partial(_mend, study, depth, f"amend drop {depth}")
    items.append(Item("Leave this step out", drop, key="x", note=AFTERWARDS))
    study.open(Picker(study, f"Amend step {depth}", items))


def _mend(study: Study, depth: int, command: str) -> None:
    encounter = study.encounter
    history = encounter.history

    def work() -> Outcome:
        # The steps to apply again are those up to the head, so it must be on the line shown.
        if history.place.branch != study.line.branch or history.depth < depth:
            history.move_to(study.line.ids[-1], study.line.branch)
        return run_words(encounter, split_line(command))

    branch = study.line.branch
    outcome = study.change(work)
    if encounter.unfinished:
        _ask_in_the_fight(study, branch, depth, outcome.value["left"])
        return
    _tell(study, outcome, branch, depth + 1)


def _tell(study: Study, outcome: Outcome, branch: int, first: int) -> None:
    """Say what came of applying a branch's steps again from `first` on, and offer the ways on."""
    encounter = study.encounter
    study.look_at(encounter.history.place.branch, encounter.history.depth)
    misfit, after_it = first + outcome.value["applied"], outcome.value["left"] - 1

    def skip() -> None:
        words = split_line(f"amend resume {branch + 1} {misfit + 1}")
        _tell(study, study.change(partial(run_words, encounter, words)), branch, misfit + 1)

    items = [Item("play on from here", partial(take_over, study))]
    if after_it > 0:
        detail = f"and apply the {counted(after_it, 'step')} after it"
        items.append(Item(f"leave out step {misfit}", skip, detail))
    items.append(Item("stay in the replay", study.close_all))
    study.open(Picker(study, f"The fight is now on {study.branch_name}", items))
    # The replay has no command line, so the list above takes the place of that advice.
    told = [study.in_units(text) for text in outcome.lines if "amend resume" not in text]
    study.open(TextPopup(study, "What changed", list(_laid_out(told))))


def _ask_in_the_fight(study: Study, branch: int, depth: int, later: int) -> None:
    """The amended step has a new question, and only the fight screen can put it."""
    desk = to_the_fight(study)
    lines = [line(f"Step {depth} now needs an answer, on a new branch.")]
    if later:
        desk.later_steps = LaterSteps(branch, depth + 1, later)
        lines.append(line("After it, the later steps can be applied again.", "dim"))
    desk.open(BriefPopup(desk, "What changed", lines))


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
