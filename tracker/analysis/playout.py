"""One fight, played to its end by the autopilot under the real rules."""

from contextlib import suppress
from functools import cached_property
from random import Random
from typing import NamedTuple

from tracker.engine.actions.perform import perform
from tracker.engine.actions.questions import Ask, Roll, Rule
from tracker.engine.actions.responses import Response
from tracker.engine.actions.runner import Paused, Runner, answer_text, run_unattended
from tracker.engine.commands.autopilot import MOST_COMMANDS_EACH, take_suggestion
from tracker.engine.encounter import RULES_CHANGED, Encounter
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.fog.dormant_foes import dormant_among
from tracker.engine.history.diff import Snapshot
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.language.calls import fight_call
from tracker.engine.language.words import split_line
from tracker.engine.library import Library
from tracker.engine.state import Status

MOST_ROUNDS = 100  # A fight that is still going after so many more is counted as unfinished.


class Start(NamedTuple):
    """Where every fight begins. It shares nothing that can change, and goes to other processes."""

    library: Library
    state: Snapshot
    command: str | None = None  # An action to finish first,
    responses: tuple[Response, ...] = ()  # and what it has been given so far.
    is_half_done: bool = False  # Otherwise the action is yet to begin.

    @classmethod
    def of(cls, encounter: Encounter) -> "Start":
        fight, action = encounter.fight, encounter.unfinished
        if not fight.system.plays_to_a_win:
            lacking = "way to win" if fight.system.has_autopilot else "autopilot"
            raise Refusal(f"{fight.system.title} has no {lacking}, so it cannot be simulated")
        if fight.state.phase == "finished":
            raise Refusal("The fight is finished, so there is nothing to play out")
        if len({fighter.side for fighter in fight.fighters}) < 2 or not fight.anyone_left:
            raise Refusal("A simulation needs two sides; add someone with another side=")
        start = cls(encounter.library, encounter.history.state)
        if action is None:
            return start
        responses = () if encounter.question is RULES_CHANGED else tuple(action.responses)
        return start._replace(command=action.command, responses=responses, is_half_done=True)

    @classmethod
    def after(cls, encounter: Encounter, command: str) -> "Start":
        """As if one more command had been given: an action, an answer or an aside."""
        start, action = cls.of(encounter), encounter.unfinished
        if action is None:
            return start._replace(command=command)
        encounter.resumable()
        verb, *words = (word.text for word in split_line(command))
        if verb == "answer":
            text = answer_text(action.question, " ".join(words))
            given = Response(source="answer", text=text, key=action.key, who=action.question.who_id)
        else:
            if not fight_call(command, encounter.fight.system.vocabulary).command.aside:
                encounter.require_no_question()
            given = Response(source="aside", text=command)
        return start._replace(responses=(*start.responses, given))


class Ending(NamedTuple):
    finished: bool
    winner: str | None  # None also if nobody is left standing.
    rounds: int  # The round in which it ended, counting the one it began in as the first.
    statuses: dict[str, Status]


class Autopilot:
    def __init__(self, start: Start, seed: int) -> None:
        self.start = start
        self.seed = seed
        self.snapshots = Snapshots(start.library)

    @cached_property
    def _state(self) -> Snapshot:
        """As it would be saved today, so that an older file's gaps are filled only once."""
        return self.snapshots.snapshot_of(self.snapshots.fight_from(self.start.state))

    def play(self, number: int) -> Ending:
        """Each fight has dice of its own, so it goes the same way whichever core plays it."""
        random = Random(f"{self.seed}/{number}")
        fight = self._after_open_action(random)
        if fight.state.phase == "setup":
            run_unattended(perform(fight, "start"), random)
        if fight.state.fog.on and fight.decided:
            _rouse_the_dormant(fight, random)
        rounds_before = max(0, self.start.state["state"]["round"] - 1)
        ended_in = run_unattended(_play_on(fight, last_round=rounds_before + MOST_ROUNDS), random)
        sides = fight.sides_left()
        return Ending(
            finished=fight.decided,
            winner=sides[0] if len(sides) == 1 else None,
            rounds=1 if ended_in is None else ended_in - rounds_before,
            statuses={fighter.id: fighter.status for fighter in fight.fighters},
        )

    def _after_open_action(self, random: Random) -> AnyFight:
        """The dice and answers already given stand, and the autopilot gives the rest."""
        fight = self.snapshots.fight_from(self._state)
        # The autopilot may play otherwise in a quiet fight, and what has happened must recur.
        fight.quiet = not self.start.is_half_done
        if command := self.start.command:
            _UnattendedRunner(fight, random, responses=self.start.responses).run(
                perform(fight, command)
            )
        fight.quiet = True
        return fight


class _UnattendedRunner(Runner):
    """When its responses run out, it goes on as a simulation does."""

    def _decide(self, ask: Ask) -> str | None:
        if self.unused:
            with suppress(Paused):
                return super()._decide(ask)
        self.fight.quiet = True
        return ask.default

    def _response_to(self, roll: Roll, faces: list[int], by_program: bool = False) -> Response:
        self.fight.quiet = not self.unused
        return super()._response_to(roll, faces, by_program=True)


def _rouse_the_dormant(fight: AnyFight, random: Random) -> None:
    """With no fight going on, the one to simulate is against all who wait."""
    if dormant_among(fight.fighters):
        run_unattended(perform(fight, "fog off"), random)


def _play_on(fight: AnyFight, last_round: int) -> Rule[int | None]:
    """The round of the last command, if any. The clock may have moved on after the last blow."""
    # An autopilot that goes in circles never reaches the last round, so each round has a limit.
    most = MOST_COMMANDS_EACH**2 * len(fight.fighters)
    round_number, commands = None, 0
    while not fight.decided and fight.state.round <= last_round and commands < most:
        commands = commands + 1 if fight.state.round == round_number else 0
        round_number = fight.state.round
        if not (yield from take_suggestion(fight)):
            break
    return round_number
