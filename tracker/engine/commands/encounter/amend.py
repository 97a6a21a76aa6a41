"""Amending an earlier step. The later ones are applied again, on a new branch, while they fit."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.actions.questions import choose
from tracker.engine.actions.responses import AUTO, Response
from tracker.engine.commands.encounter.reapply import apply_again, play_recorded
from tracker.engine.encounter import Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.history.steps import History, Step
from tracker.engine.language.arguments import many, required
from tracker.engine.language.calls import fight_call
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, whole
from tracker.engine.language.words import Word, join_words
from tracker.engine.text import counted

COMMANDS = Commands()

STEP = required("depth", whole(1), "N")
WHICH = required("which", whole(1), "K")


def dice_of(step: Step) -> list[int]:
    """The places of a step's rolls among its responses, whoever threw them."""
    return [
        index
        for index, each in enumerate(step.responses)
        if each.key.startswith("roll ") and each.text != AUTO
    ]


def answers_of(step: Step) -> list[int]:
    """The places of a step's decisions among its responses."""
    return [
        index
        for index, each in enumerate(step.responses)
        if each.source == "answer" and not each.key.startswith("roll ")
    ]


class Amendable(NamedTuple):
    """A die or an answer of a step, numbered as `amend die` and `amend answer` number them."""

    kind: str
    number: int
    subject: str  # What was rolled or asked, and by whom: 'Ada, attack'.
    text: str


def amendables(step: Step, fight: AnyFight) -> list[Amendable]:
    found = []
    for kind, places in (("die", dice_of(step)), ("answer", answers_of(step))):
        for number, place in enumerate(places, 1):
            response = step.responses[place]
            fighter = fight.find(response.who)
            subject = f"{fighter.name if fighter else 'GM'}, {response.key.removeprefix('roll ')}"
            found.append(Amendable(kind, number, subject, response.text))
    return found


@COMMANDS.declare("amend show", STEP, looks=True)
def show(encounter: Encounter, depth: int) -> Outcome:
    """Show step N's command, with its dice and answers as `amend` numbers them."""
    step = _step_at(encounter.history, depth)
    command = encounter.discreet(step.command)
    parts = amendables(step, _fight_after(encounter, step.parent))
    lines = [f"Step {depth}: {command}"]
    lines += [f"{each.kind} {each.number}: {each.text} ({each.subject})" for each in parts]
    value = {
        "command": command,
        "dice": [each.text for each in parts if each.kind == "die"],
        "answers": [each.text for each in parts if each.kind == "answer"],
    }
    return Outcome(value, lines=lines)


@COMMANDS.declare("amend", STEP, many("words", shown="COMMAND"))
def amend(encounter: Encounter, depth: int, words: list[Word]) -> Outcome:
    """Replace step N's command, and apply the later steps again on a new branch."""
    step = _step_at(encounter.history, depth)
    call = fight_call(join_words(words), _fight_after(encounter, step.parent).system.vocabulary)
    if call.command.looks and not call.forced:
        raise Refusal(f"{call.command.name} changes nothing; amend drop {depth} leaves a step out")
    return _amend(encounter, step, call.line, [], step.responses)


@COMMANDS.declare("amend die", STEP, WHICH, many("faces", TEXT, "FACE..."))
def amend_die(encounter: Encounter, depth: int, which: int, faces: list[str]) -> Outcome:
    """Change the faces of step N's Kth roll, and apply the later steps again on a new branch."""
    step = _step_at(encounter.history, depth)
    place = _place(dice_of(step), which, depth, "roll")
    text = " ".join(" ".join(faces).replace(",", " ").split())
    if not text:
        raise Refusal("Give the faces, as in: amend die 12 1 4 5", "value")
    amended = step.responses[place].model_copy(update={"text": text})
    settled = [*step.responses[:place], amended]
    return _amend(encounter, step, step.command, settled, step.responses[place + 1 :])


@COMMANDS.declare("amend answer", STEP, WHICH, many("words", TEXT, "OPTION"))
def amend_answer(encounter: Encounter, depth: int, which: int, words: list[str]) -> Outcome:
    """Change step N's Kth answer, and apply the later steps again on a new branch."""
    step = _step_at(encounter.history, depth)
    place = _place(answers_of(step), which, depth, "answer")
    before = encounter.memento()
    encounter.history.move_to(step.parent)
    encounter.act(step.command, step.responses[:place])
    question = encounter.question
    encounter.restore(before)
    if question is None or question.key != step.responses[place].key:
        raise Refusal("The rules no longer ask that question; amend the command instead")
    word = choose(question.options, " ".join(words)).word
    settled = [*step.responses[:place], step.responses[place].model_copy(update={"text": word})]
    return _amend(encounter, step, step.command, settled, step.responses[place + 1 :])


@COMMANDS.declare("amend drop", STEP)
def amend_drop(encounter: Encounter, depth: int) -> Outcome:
    """Leave step N out, and apply the later steps again on a new branch."""
    return _amend(encounter, _step_at(encounter.history, depth), None, [], [])


@COMMANDS.declare("amend resume", required("branch", whole(1), "BRANCH"), STEP)
def resume(encounter: Encounter, branch: int, depth: int) -> Outcome:
    """Apply a numbered branch's steps here, from its step N on: go on where `amend` stopped."""
    encounter.require_no_question()
    history = encounter.history
    if branch > len(history.place.branches):
        raise Refusal(f"There is no branch {branch}; branch lists them", "value")
    line = history.line(branch - 1)
    if depth >= len(line):
        raise Refusal(f"Branch {branch} has no step {depth}", "value")
    with encounter.without_queued_dice():
        return apply_again(encounter, branch, line[depth - 1], line[depth:], [])


def _step_at(history: History, depth: int) -> Step:
    return history.step(history.id_at(depth))


def _place(places: list[int], which: int, depth: int, what: str) -> int:
    if which > len(places):
        raise Refusal(f"Step {depth} has {counted(len(places), what)}", "value")
    return places[which - 1]


def _fight_after(encounter: Encounter, step_id: int) -> AnyFight:
    history = encounter.history
    state = history.state_at(step_id, history.place.head, history.state)
    return encounter.snapshots.fight_from(state)


def _amend(
    encounter: Encounter,
    step: Step,
    command: str | None,
    settled: Sequence[Response],
    recorded: Sequence[Response],
) -> Outcome:
    """Play a command in a step's place, and then the steps that led from it to the head."""
    encounter.require_no_question()
    history = encounter.history
    line, branch = history.line(), history.place.branch + 1
    old_id, later = line[step.depth], line[step.depth + 1 : history.depth + 1]
    history.move_to(step.parent)
    with encounter.without_queued_dice():
        if command is None:
            return apply_again(encounter, branch, old_id, later, [(step, None)])
        play_recorded(encounter, command, settled, recorded)
        if action := encounter.unfinished:
            lines = [f"Step {step.depth} now needs an answer"]
            if later:
                lines.append(f"Then amend resume {branch} {step.depth + 1} applies the later steps")
            return Outcome({"applied": 0, "left": len(later)}, action.log, lines)
        new = history.step(history.place.head)
        return apply_again(encounter, branch, old_id, later, [(step, new)])
