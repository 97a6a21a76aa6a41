"""An open question that is answered with dice rolled at the table."""

from screens.toolkit.drawing.canvas import Canvas
from screens.toolkit.keys import Hint
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.modes.question import Run, aside_hints, paint_question
from screens.toolkit.screen import BaseScreen
from tracker.engine.actions.questions import FacesWanted, Question


class DiceEntry(Mode):
    """A face is taken as soon as no further digit could belong to it, so a roll needs no Enter."""

    def __init__(
        self, screen: BaseScreen, question: Question, throw: FacesWanted, run: Run
    ) -> None:
        super().__init__(screen)
        self.question, self.throw, self.run = question, throw, run
        self.faces: list[str] = []
        self.digits = ""

    @property
    def about(self) -> str | None:
        return self.question.who_id

    @property
    def text(self) -> str:
        return " ".join([*self.faces, self.digits]).strip()

    def press(self, key: str) -> bool:
        is_total = self.digits.startswith("=")
        if key in list("0123456789") or (key == "=" and not self.text) or (key == "-" and is_total):
            self.digits += key
            if not self.digits.startswith("=") and self._face_is_whole():
                self._take_face()
        elif key == "backspace" and self.text:
            self.digits = (self.digits or self.faces.pop())[:-1]
        elif key == "space" and self.digits and not is_total:
            self._take_face()
        elif key == "enter" and self.text:
            self._answer(self.text)
        elif key == "a":
            self._answer("auto")
        else:
            return key in ("enter", "space")
        return True

    def _face_is_whole(self) -> bool:
        if self.throw.sides == 100:
            return len(self.digits) == 2
        is_full_length = len(self.digits) >= len(str(self.throw.sides))
        return is_full_length or int(self.digits) * 10 > self.throw.sides

    def _take_face(self) -> None:
        self.faces.append(self.digits)
        self.digits = ""
        if len(self.faces) == self.throw.faces_wanted:
            self._answer(self.text)
            self.screen.open(AfterRoll(self.screen))

    def _answer(self, text: str) -> None:
        self.faces, self.digits = [], ""
        self.run(f"answer {text}")

    def hints(self) -> list[Hint]:
        return [Hint("a", "roll for me"), Hint("=", "give a total"), *aside_hints(self.screen)]

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        prompt = room.prompt
        paint_question(canvas, prompt, self.question.text)
        x = canvas.write(prompt.x + 2, prompt.y + 1, "› ", "accent")
        x = canvas.write(x, prompt.y + 1, " ".join([*self.faces, self.digits]), "strong")
        x = canvas.write_caret(x, prompt.y + 1)
        if self.digits.startswith("="):
            how = "the total, then enter"
        elif self.throw.sides == 100:
            how = "type two digits: 07, 42, or 00 for a hundred"
        else:
            how = "type the face" if self.throw.faces_wanted == 1 else "type each face"
        if self.question.direction and not self.digits.startswith("="):
            does = "this one adds" if self.question.direction > 0 else "this one subtracts"
            x = canvas.write(x + 2, prompt.y + 1, does, "warn")
        canvas.write(x + 2, prompt.y + 1, how, "dim")


class AfterRoll(Mode):
    """Swallows an Enter pressed from habit after a roll, which would take the suggested action."""

    def __init__(self, screen: BaseScreen) -> None:
        super().__init__(screen)
        # With no mode below it, the screen draws whatever question stands by then.
        self.beneath = screen.modes[-1] if screen.modes else None
        self.takes_prompt = self.beneath is not None and self.beneath.takes_prompt

    def press(self, key: str) -> bool:
        self.screen.close()
        if key == "enter":
            self.screen.say("The roll was taken as you typed it; it needs no Enter", "dim")
        return key == "enter"

    def hints(self) -> list[Hint]:
        beneath = self.beneath or self.screen.standing_mode()
        return beneath.hints() if beneath else []

    def paint(self, canvas: Canvas, room: ModeArea) -> None:
        if self.beneath:
            self.beneath.paint(canvas, room)
