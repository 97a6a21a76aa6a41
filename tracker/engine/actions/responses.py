"""What an action was given as it ran. With these it can be run again."""

from collections.abc import Iterable
from typing import Literal

from tracker.engine.state import Model

AUTO = "auto"


class Response(Model):
    """Faces that the program threw, a person's answer, or a command given during a question."""

    source: Literal["dice", "answer", "aside"]
    text: str
    key: str = ""  # What was asked, and of whom, so that it cannot land on another question.
    who: str | None = None


def dice_in(responses: Iterable[Response]) -> list[Response]:
    return [response for response in responses if response.source == "dice"]
