"""One fight, played to its end by the autopilot under the real rules."""

from random import Random
from typing import NamedTuple

from tracker.engine.actions.perform import perform
from tracker.engine.actions.responses import Response
from tracker.engine.actions.runner import Paused, Runner, run_unattended
from tracker.engine.commands.autopilot import MOST_COMMANDS_EACH, take_suggestion
from tracker.engine.encounter import RULES_CHANGED, Encounter
from tracker.engine.errors import Refusal
from tracker.engine.fight import AnyFight
from tracker.engine.history.diff import Snapshot
from tracker.engine.history.snapshots import Snapshots
from tracker.engine.library import Library
from tracker.engine.state import Status

MOST_ROUNDS = 100  # A fight that is still going after so many more is counted as unfinished.


class Start(NamedTuple):
    """Where every fight begins. It shares nothing that can change, and goes to other processes."""

    library: Library
    state: Snapshot
    command: str | None = None  # An action that is half done,
    responses: tuple[Response, ...] = ()  # and what it has been given so far.

    @classmethod
    def of(cls, encounter: Encounter) -> "Start":
        fight, action = encounter.fight, encounter.unfinished
        if not (fight.system.has_autopilot and fight.system.has_victory):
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
        return start._replace(command=action.command, responses=responses)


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

    def play(self, number: int) -> Ending:
        """Each fight has dice of its own, so it goes the same way whichever core plays it."""
        random = Random(f"{self.seed}/{number}")
        fight = self._after_open_action(random)
        if fight.state.phase == "setup":
            run_unattended(perform(fight, "start"), random)
        rounds_before = max(0, self.start.state["state"]["round"] - 1)
        ended_in = _play_on(fight, random, last_round=rounds_before + MOST_ROUNDS)
        sides = fight.sides_left()
        return Ending(
            finished=fight.decided,
            winner=sides[0] if len(sides) == 1 else None,
            rounds=1 if ended_in is None else ended_in - rounds_before,
            statuses={fighter.id: fighter.status for fighter in fight.fighters},
        )

    def _after_open_action(self, random: Random) -> AnyFight:
        """The dice and answers already given stand, and the autopilot gives the rest."""
        command, responses = self.start.command, list(self.start.responses)
        while True:
            fight = self.snapshots.fight_from(self.start.state)
            fight.quiet = True
            if command is None:
                return fight
            runner = Runner(fight, random, responses=responses)
            try:
                runner.run(perform(fight, command))
            except Paused as paused:
                text, who = paused.question.default, paused.question.who_id
                answer = Response(source="answer", text=text, key=paused.key, who=who)
                if responses[len(runner.used) :] == [answer]:
                    raise RuntimeError(f"The default answer to {paused.key} is barred") from None
                responses = [*runner.used, answer]
            else:
                return fight


def _play_on(fight: AnyFight, random: Random, last_round: int) -> int | None:
    """The round of the last command, if any. The clock may have moved on after the last blow."""
    # An autopilot that goes in circles never reaches the last round, so each round has a limit.
    most = MOST_COMMANDS_EACH**2 * len(fight.fighters)
    round_number, commands = None, 0
    while not fight.decided and fight.state.round <= last_round and commands < most:
        commands = commands + 1 if fight.state.round == round_number else 0
        round_number = fight.state.round
        if not run_unattended(take_suggestion(fight), random):
            break
    return round_number
