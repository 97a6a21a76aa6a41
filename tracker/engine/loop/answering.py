"""Answering questions, and choosing the dice."""

from tracker.engine import limits
from tracker.engine.dice import read_face
from tracker.engine.encounter import RULES_CHANGED, Encounter, Outcome, Unfinished
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import many
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, Kind
from tracker.engine.runner import Response, answer_text
from tracker.engine.text import counted

COMMANDS = Commands()


def _open_options(encounter: Encounter) -> list[str]:
    options = encounter.question.options if encounter.question else []
    return [option.word for option in options if option.refusal is None]


def _unfinished(encounter: Encounter) -> Unfinished:
    if encounter.unfinished is None:
        raise Refusal("No question is open", "question")
    return encounter.unfinished


@COMMANDS.declare("answer", many("words", Kind(TEXT.read, _open_options), "OPTION"))
def answer(encounter: Encounter, words: list[str]) -> Outcome:
    """Answer the open question. A roll takes its faces (`85 52`), its total (`=137`) or `auto`."""
    action = _unfinished(encounter)
    text = answer_text(encounter.question or action.question, " ".join(words))
    if not text:
        raise Refusal("The answer is empty", "value")
    if encounter.question is RULES_CHANGED:
        encounter.unfinished = None
        if text == "cancel":
            return Outcome(lines=[f"Cancelled: {encounter.discreet(action.command)}"])
        return encounter.act(action.command, spare=_dice_in(action.responses))
    who = action.question.who_id
    return encounter.respond(Response(source="answer", text=text, key=action.key, who=who))


@COMMANDS.declare("back")
def back(encounter: Encounter) -> Outcome:
    """Take the last answer back, keeping the dice already rolled."""
    if encounter.unfinished:
        command, responses = encounter.unfinished.command, encounter.unfinished.responses
        spare = encounter.unfinished.spare
    elif encounter.history.depth:
        step = encounter.history.step(encounter.history.place.head)
        command, responses, spare = step.command, step.responses, []
    else:
        responses = []
    given = [index for index, each in enumerate(responses) if each.source != "dice"]
    if not given:
        raise Refusal("There is no answer to take back; undo takes back the action", "question")
    if encounter.unfinished is None:
        encounter.history.move_to(step.parent)
    kept, dropped = responses[: given[-1]], responses[given[-1] :]
    # Faces queued since then must not answer the question that is being reopened.
    queued, encounter.dice = encounter.dice, ()
    encounter.act(command, kept, [*_dice_in(dropped), *spare])
    encounter.dice = queued
    return Outcome(lines=[f"Taken back: {dropped[0].text}"])


def _dice_in(responses: list[Response]) -> list[Response]:
    return [response for response in responses if response.source == "dice"]


@COMMANDS.declare("dice", many("faces", Kind(lambda _, word: read_face(word.text)), "FACE..."))
def dice(encounter: Encounter, faces: list[int]) -> Outcome:
    """The next dice rolled show these faces, in place of any still queued. This is not a step."""
    if len(faces) > limits.DICE:
        raise Refusal(f"At most {limits.DICE:,} faces can be queued", "value")
    encounter.dice = tuple(faces)
    return Outcome(lines=[f"{counted(len(faces), 'face')} queued"])


@COMMANDS.declare("dice clear")
def clear_dice(encounter: Encounter) -> Outcome:
    """Drop the faces that are still queued."""
    encounter.dice = ()
    return Outcome(lines=["No faces are queued"])
