"""What an action was given as it ran. With these it can be run again."""

from collections.abc import Iterable
from typing import Literal

from tracker.engine.state import Model

AUTO = "auto"


class Response(Model):
    """Faces that the program threw, an answer, a command given during a question, or a file."""

    source: Literal["dice", "answer", "aside", "file"]
    text: str
    key: str = ""  # What was asked, and of whom, so that it cannot land on another question.
    who: str | None = None


def dice_in(responses: Iterable[Response]) -> list[Response]:
    return [response for response in responses if response.source == "dice"]


def files_in(responses: Iterable[Response]) -> list[Response]:
    return [response for response in responses if response.source == "file"]
