"""Answering questions, and choosing the dice."""

from tracker.engine import limits
from tracker.engine.actions.responses import Response, dice_in
from tracker.engine.actions.runner import answer_text
from tracker.engine.dice.rolls import read_face
from tracker.engine.encounter import RULES_CHANGED, Encounter, Outcome
from tracker.engine.errors import Refusal
from tracker.engine.language.arguments import many
from tracker.engine.language.commands import Commands
from tracker.engine.language.kinds import TEXT, Kind
from tracker.engine.text import counted

COMMANDS = Commands()

NOTHING_TO_TAKE_BACK = "There is no answer to take back; undo takes back the action"


def _open_options(encounter: Encounter) -> list[str]:
    options = encounter.question.options if encounter.question else []
    return [option.word for option in options if option.refusal is None]


@COMMANDS.declare("answer", many("words", Kind(TEXT.read, _open_options), "OPTION"))
def answer(encounter: Encounter, words: list[str]) -> Outcome:
    """Answer the open question. A roll takes its faces (`85 52`), its total (`=137`) or `auto`."""
    action = encounter.waiting()
    text = answer_text(encounter.question or action.question, " ".join(words))
    if not text:
        raise Refusal("The answer is empty", "value")
    if encounter.question is RULES_CHANGED:
        cancelled = encounter.cancel()
        if text == "cancel":
            return cancelled
        return encounter.act(action.command, spare=dice_in(action.responses))
    who = action.question.who_id
    return encounter.respond(Response(source="answer", text=text, key=action.key, who=who))


@COMMANDS.declare("back")
def back(encounter: Encounter) -> Outcome:
    """Take the last answer back, keeping the dice already rolled."""
    history = encounter.history
    if encounter.unfinished:
        action = encounter.resumable()
        return _take_back(encounter, action.command, action.responses, action.spare)
    if history.depth == 0:
        raise Refusal(NOTHING_TO_TAKE_BACK, "question")
    step = history.step(history.place.head)
    if step.version != encounter.fight.system.version:
        raise Refusal("The rules have been updated since that step; undo takes it back", "question")
    history.move_to(step.parent)
    return _take_back(encounter, step.command, step.responses, [])


def _take_back(
    encounter: Encounter, command: str, responses: list[Response], spare: list[Response]
) -> Outcome:
    given = [index for index, each in enumerate(responses) if each.source != "dice"]
    if not given:
        raise Refusal(NOTHING_TO_TAKE_BACK, "question")
    kept, dropped = responses[: given[-1]], responses[given[-1] :]
    with encounter.without_queued_dice():
        encounter.act(command, kept, [*dice_in(dropped), *spare])
    return Outcome(lines=[f"Taken back: {dropped[0].text}"])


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
