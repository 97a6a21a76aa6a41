"""One moment of an encounter, as one seat may know it. All that a seat is sent is made here."""

from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple

from tracker.engine.actions.questions import Question
from tracker.engine.encounter import Encounter
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.json_text import to_json
from tracker.engine.language.calls import find_call
from tracker.engine.language.words import split_line
from tracker.engine.log.seat_log import TableEntry, seat_lines
from tracker.engine.state import Combatant
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices import Choice, Menu, Suggestion
from tracker.engine.views.choices_by_viewer import (
    choices_for,
    opening_for,
    question_for,
    suggestion_for,
)
from tracker.engine.views.known_fight import as_known
from tracker.engine.views.viewer import seat_of
from tracker.hosting import limits
from tracker.hosting.seat_choices import common_choices

LINES_BEFORE_A_QUESTION = 10
GONE = "That choice is no longer offered"


class Revision(NamedTuple):
    """What a seat saw, in three degrees. Being made of nothing else, it counts no secret."""

    round: str
    scene: str
    question: str

    @classmethod
    def read(cls, text: str) -> "Revision":
        parts = text.split(".")
        return cls(*parts) if len(parts) == len(cls._fields) else cls("", "", "")

    def __str__(self) -> str:
        return ".".join(self)


class SeatView:
    """Without a player, it is the view of the link that only watches.

    All the seats of one moment may share its `latest_entries`.
    """

    def __init__(
        self,
        encounter: Encounter,
        name: str,
        player: str | None,
        fighters: Sequence[Combatant],
        open_odds: bool = False,
        entries: Sequence[TableEntry] | None = None,
    ) -> None:
        self.encounter = encounter
        self.fight = encounter.fight
        self.name = name
        self.player = player
        self.viewer = seat_of(fighters, open_odds)
        self.entries = latest_entries(encounter) if entries is None else entries

    @cached_property
    def live(self) -> LiveView:
        return LiveView(self.fight, self.viewer)

    @cached_property
    def known(self) -> AnyFight:
        return as_known(self.fight, self.viewer)

    @cached_property
    def own(self) -> list[str]:
        """The ids of its tokens."""
        return [token for token, each in self.live.fighters.items() if self.viewer.plays(each)]

    @cached_property
    def log(self) -> list[dict[str, str]]:
        return [each._asdict() for each in seat_lines(self.entries, self.viewer)][::-1]

    @cached_property
    def question(self) -> Question | None:
        asked = self.encounter.question
        return question_for(self.fight, asked, self.viewer) if asked else None

    @property
    def is_asked(self) -> bool:
        asked = self.encounter.question
        return asked is not None and asked.who_id in self.viewer.own

    @property
    def why_wait(self) -> str | None:
        """Why only an aside can be given, while a question that the seat knows of is open."""
        if self.question is None:
            return None
        first = "Answer first" if self.is_asked else f"Wait for {self.question.who}"
        return f"{first}: {self.question.text}"

    def refusal_of(self, choice: Choice) -> str | None:
        """A game's menus take no account of an open question."""
        if choice.refusal or self.question is None or not isinstance(choice.does, str):
            return choice.refusal
        call = find_call(split_line(choice.does), [("fight", self.fight.system.vocabulary)])
        return self.why_wait if call and not call.command.aside else None

    @cached_property
    def has_the_turn(self) -> bool:
        if self.question or not self.own or self.live.board.verdict:
            return False
        decider = self.known.decider
        return decider is not None and self.viewer.plays(decider)

    @cached_property
    def choices(self) -> list[Choice]:
        if self.player is None:
            return []
        is_playing = self.own and self.fight.state.phase == "fighting"
        games = choices_for(self.fight, self.viewer, self.known) if is_playing else []
        opening = opening_for(self.fight, self.viewer, self.known) if is_playing else None
        offers = [opening._replace(id="opening", key="")] if opening else []
        return [*games, *offers, *common_choices(self.known, self.viewer)]

    @cached_property
    def suggestion(self) -> Suggestion | None:
        return suggestion_for(self.fight, self.viewer, self.known) if self.has_the_turn else None

    def choice_at(self, path: Sequence[str]) -> Choice:
        """A path holds names and not places, so that it survives a change in a menu's order."""
        if not path:
            raise Refusal(GONE, "name")
        choices = self.menu_at(path[:-1])
        if choice := dict(zip(names_of(choices), choices, strict=True)).get(path[-1]):
            if choice.refusal:
                raise Refusal(choice.refusal)
            return choice
        raise Refusal(GONE, "name")

    def menu_at(self, path: Sequence[str]) -> list[Choice]:
        if not path:
            return self.choices
        if isinstance(menu := self.choice_at(path).does, Menu):
            return menu.choices()
        raise Refusal(GONE, "name")

    @cached_property
    def revision(self) -> Revision:
        board, state = self.live.board, self.fight.state
        in_round = self.name, board.phase, state.round
        places = [(each.name, each.at, each.status) for each in board.tokens]
        points = [self.live.row(each, 10).gauges for each in self.own]
        scene = in_round, board.clock, board.turn, places, points, self.log, self.question
        return Revision(_digest(in_round), _digest(scene), _digest(self._question_in_place()))

    def _question_in_place(self) -> Any:
        """It differs for the same question put again, and not for what others do meanwhile."""
        if (action := self.encounter.unfinished) is None or not self.is_asked:
            return None
        given = [each.text for each in action.responses if each.who in self.viewer.own]
        earlier = seat_lines((each for each in self.entries if each.step), self.viewer)
        before = list(islice(earlier, LINES_BEFORE_A_QUESTION))
        return self.name, self.live.board.clock, self.question, given, before


def latest_entries(encounter: Encounter) -> list[TableEntry]:
    """Only the public ones are counted, or another seat's would show in where the log begins."""
    entries, public = [], 0
    for entry in encounter.table_entries():
        entries.append(entry)
        public += entry.public is not None
        if public == limits.LOG_LINES:
            break
    return entries


def names_of(choices: Sequence[Choice]) -> list[str]:
    """A different one for each: its label, numbered if an earlier choice has the same."""
    names: list[str] = []
    for choice in choices:
        names.append(f"{choice.label} #{len(names)}" if choice.label in names else choice.label)
    return names


def _digest(value: Any) -> str:
    return sha256(to_json(value)).hexdigest()[:10]
