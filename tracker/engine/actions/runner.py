"""The one place where a rule's dice and decisions are answered.

A paused rule cannot be saved, so an action is saved as the responses it has had. It resumes by
running again from its starting state, with those responses played back.
"""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from tracker.engine import limits
from tracker.engine.actions.perform import carry_out
from tracker.engine.actions.questions import (
    Ask,
    FacesWanted,
    Fetch,
    Option,
    Question,
    Roll,
    Rule,
    T,
    choose,
)
from tracker.engine.actions.responses import AUTO, Response, dice_in
from tracker.engine.dice.rolls import Die, Rolled, read_face
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.language.calls import fight_call
from tracker.engine.log.entries import Wording
from tracker.engine.text import counted, shorten

GM = "GM"


class Paused(Exception):
    """The action is waiting for a person."""

    def __init__(self, question: Question, key: str) -> None:
        self.question = question
        self.key = key


def _drive(
    rule: Rule[T],
    throw: Callable[[Roll], Rolled],
    decide: Callable[[Ask], str | None],
    read: Callable[[Fetch], str],
) -> T:
    reply: object = None
    while True:
        try:
            request = rule.send(reply)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if isinstance(request, Roll):
            reply = throw(request)
        else:
            reply = read(request) if isinstance(request, Fetch) else decide(request)


def _throw_dice(die: Die, faces: list[int], queue: deque[int], random: Random) -> list[int]:
    """The faces that finish a roll, the queued ones first."""
    thrown: list[int] = []
    while wanted := die.faces_wanted(faces + thrown):
        thrown += [_next_face(die, queue, random) for _ in range(wanted)]
    return thrown


def _next_face(die: Die, queue: deque[int], random: Random) -> int:
    if not queue:
        return random.randint(1, die.sides)
    if queue[0] > die.sides:
        message = f"A d{die.sides} cannot show the queued face {queue[0]}; dice clear drops it"
        raise Refusal(message, "value")
    return queue.popleft()


class Runner:
    """Runs one action, as far as the responses and the dice will take it."""

    def __init__(
        self,
        fight: AnyFight,
        random: Random,
        queue: Sequence[int] = (),
        responses: Sequence[Response] = (),
        spare: Sequence[Response] = (),
    ) -> None:
        self.fight = fight
        self.random = random
        self.queue = deque(queue)
        # Dice from beyond an answer that was taken back. The same roll shows the same faces.
        self.spare = list(spare)
        self.used: list[Response] = []
        self.unused = deque(responses)
        self.mismatched = False
        self.aside_value: object = None

    def run(self, rule: Rule[T]) -> T:
        """The rule's result. Raises Paused where a person must answer."""
        return _drive(rule, self._roll, self._decide, self._read)

    def _read(self, fetch: Fetch) -> str:
        if response := self._recorded(fetch.key, None):
            return response.text
        kept = next((each for each in self.spare if each.key == fetch.key), None)
        self.used.append(kept or Response(source="file", text=fetch.read(), key=fetch.key))
        return self.used[-1].text

    def _decide(self, ask: Ask) -> str | None:
        if self._run_aside():
            return None
        who = ask.who.id if ask.who else None
        if response := self._recorded(ask.key, who):
            if any(each.word == response.text and not each.refusal for each in ask.options):
                return response.text
            self.used.pop()
            self._drop_the_rest()
        raise Paused(self._question(ask), ask.key)

    def _roll(self, roll: Roll) -> Rolled:
        rolled = self._throw(roll)
        if roll.who:
            faces = f" [{' '.join(map(str, rolled.faces))}]" if len(rolled.faces) > 1 else ""
            self.fight.untold_rolls.append(Wording(roll.who.id, f"{rolled.total}{faces}"))
        return rolled

    def _throw(self, roll: Roll) -> Rolled:
        faces: list[int] = []
        while roll.die.faces_wanted(faces):
            if self._run_aside():
                continue
            text = self._response_to(roll, faces).text
            if text.startswith("="):
                return Rolled(_read_total(text, roll.die))
            if text == AUTO:
                text = self._response_to(roll, faces, by_program=True).text
            _add_faces(faces, text, roll.die)
        return Rolled(roll.die.total(faces), tuple(faces))

    def _response_to(self, roll: Roll, faces: list[int], by_program: bool = False) -> Response:
        key, who = f"roll {roll.key}", roll.who.id if roll.who else None
        if response := self._recorded(key, who):
            return response
        at_table = roll.who is not None and roll.who.dice == "table" and not by_program
        spare = next((each for each in self.spare if (each.key, each.who) == (key, who)), None)
        if spare and not (at_table or self.queue) and _finishes(spare.text, faces, roll.die):
            self.spare.remove(spare)
            response = spare
        elif at_table and not self.queue:
            raise Paused(self._roll_question(roll, faces), key)
        else:
            # At the table, queued faces stand in one at a time, and the rest are asked for.
            thrown = (
                [_next_face(roll.die, self.queue, self.random)]
                if at_table
                else _throw_dice(roll.die, faces, self.queue, self.random)
            )
            response = Response(source="dice", text=" ".join(map(str, thrown)), key=key, who=who)
        self.used.append(response)
        return response

    def _recorded(self, key: str, who: str | None) -> Response | None:
        if not self.unused:
            return None
        if (self.unused[0].key, self.unused[0].who) != (key, who):
            self._drop_the_rest()
            return None
        self.used.append(self.unused.popleft())
        return self.used[-1]

    def _drop_the_rest(self) -> None:
        self.mismatched = True
        self.spare += dice_in(self.unused)
        self.unused.clear()

    def _run_aside(self) -> bool:
        if not self.unused or self.unused[0].source != "aside":
            return False
        self.used.append(self.unused.popleft())
        forced, self.fight.forced = self.fight.forced, False
        call = fight_call(self.used[-1].text, self.fight.system.vocabulary)
        result = self.run(carry_out(self.fight, call))
        self.fight.forced, self.fight.reach_of_actions = forced, None
        self.aside_value = result.value if result else None
        return True

    def _question(self, ask: Ask, throw: FacesWanted | None = None, direction: int = 0) -> Question:
        named = self.fight.named_in(ask.public or "")
        concerned = [*named, ask.who.id] if ask.who else named
        public = None
        if ask.public is not None and not self.fight.any_hidden(concerned):
            public, _ = self.fight.with_aliases(ask.public, named)
        return Question(
            key=ask.key,
            who=ask.who.name if ask.who else GM,
            who_id=ask.who.id if ask.who else None,
            text=ask.text,
            public=public,
            options=ask.options,
            default=ask.default,
            throw=throw,
            direction=direction,
            is_routine=ask.is_routine,
        )

    def _roll_question(self, roll: Roll, faces: list[int]) -> Question:
        name = roll.who.name if roll.who else GM
        text = f"{name} rolls {roll.die} {roll.purpose}"
        if faces:
            text += f", after {' '.join(map(str, faces))}"
        # The size of a pool and the faces so far are numbers like any other.
        is_open = roll.who is not None and roll.who.shows_numbers
        public = text if is_open else f"{name} rolls dice {roll.purpose}"
        if roll.need:
            text += f"; needs {roll.need()}"
        options = [Option(AUTO, "roll it for me")]
        throw = FacesWanted(sides=roll.die.sides, faces_wanted=roll.die.faces_wanted(faces))
        ask = Ask("roll", roll.who, text, options, AUTO, public, roll.is_settled(faces))
        return self._question(ask, throw, roll.die.direction(faces))


def answer_text(question: Question, typed: str) -> str:
    """An answer in the form in which it is recorded."""
    if question.throw is None:
        return choose(question.options, typed).word
    text = " ".join(typed.casefold().replace(",", " ").split())
    return text.replace(" ", "") if text.startswith("=") else text


def _read_total(text: str, die: Die) -> int:
    digits = text[1:].removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise Refusal(f'"{shorten(text)}" is not a total such as =137', "value")
    if not die.can_total(int(text[1:])):
        raise Refusal(f"{die} cannot come to {text[1:]}", "value")
    return int(text[1:])


def _add_faces(faces: list[int], text: str, die: Die) -> None:
    for word in text.split():
        if not die.faces_wanted(faces):
            used = counted(len(faces), "face")
            raise Refusal(f"The roll is complete after {used}, so {word} is one too many", "value")
        if len(faces) >= limits.DICE:
            raise Refusal(f"A roll has at most {limits.DICE:,} faces", "value")
        faces.append(read_face(word, die.sides))


def _finishes(text: str, faces: list[int], die: Die) -> bool:
    longer = list(faces)
    try:
        _add_faces(longer, text, die)
    except Refusal:
        return False
    return not die.faces_wanted(longer)


def run_unattended(rule: Rule[T], random: Random) -> T:
    """Run a rule with nobody to ask and nothing recorded, as a simulation does."""

    def throw(roll: Roll) -> Rolled:
        faces = _throw_dice(roll.die, [], deque(), random)
        return Rolled(roll.die.total(faces), tuple(faces))

    return _drive(rule, throw, lambda ask: ask.default, lambda fetch: fetch.read())
