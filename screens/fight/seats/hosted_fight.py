"""What the fight screen knows of its seats and their host, and how it starts and stops that."""

from screens.fight.screen_type import FightScreen
from screens.fight.seats import prompt, requests
from screens.fight.seats.arrivals import Arrivals
from screens.fight.seats.key_guard import KeyGuard
from screens.fight.seats.non_players import NonPlayers
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.modes.text_popup import BriefPopup
from tracker.engine.errors import Refusal
from tracker.engine.state import Combatant
from tracker.engine.views.elements import Marker, Span
from tracker.hosting.control import HostedTable, HostProcess
from tracker.hosting.host_files import HostStatus, Pointer, Request
from tracker.store.sharing.seatings import Seating

LOOK_EVERY_SECONDS = 0.1


class HostedFight:
    def __init__(self, screen: FightScreen) -> None:
        self.screen, self.table = screen, screen.table
        self.host = HostedTable(screen.table)
        # As they were last read, so that a key acts on what is shown.
        self.seating: Seating | None = None
        self.status: HostStatus | None = None
        self.requests: list[Request] = []
        self.is_live = False  # Whether a host is serving this very fight.
        self.has_stopped = False  # Whether one was, and ended unasked.
        self.was_on_the_network = False
        # Those who have connected. A phone that goes to sleep still has a player behind it.
        self.joined: set[str] = set()
        # The round in which the seats were taken up again. Their players may be on their way back.
        self._resumed_in: int | None = None
        # The id of a player's fighter whose questions the GM has taken over.
        self.answering_for: str | None = None
        self.guard = KeyGuard(self)
        self.arrivals = Arrivals(self)
        self.non_players = NonPlayers(self)
        self._fault = ""
        screen.set_interval(LOOK_EVERY_SECONDS, screen.follow)
        screen.routine.is_played_from_a_seat = self.is_played_from_a_seat

    # Keeping up

    def follow(self) -> None:
        """With nothing new, nothing is drawn."""
        before = self.seating, self.status, self.requests, self._fault
        try:
            self.read()
            self._fault = ""
        except Refusal as fault:
            if fault.message != self._fault:
                self.screen.say(fault.message, "bad")
            self._fault = fault.message
        is_new = before != (self.seating, self.status, self.requests, self._fault)
        if self.arrivals.make_offers() or is_new:
            self.guard.note_change()
            self.screen.redraw()

    def read(self) -> None:
        question, was_the_gms = self.table.question, not self.is_question_left_to_a_player
        had_a_host = self.status is not None
        self.seating, self.status = self.host.seating, self.host.status()
        self.is_live = self.status is not None and self.host.is_served
        self.has_stopped = self.status is None and (had_a_host or self.has_stopped)
        if self.status:
            self.was_on_the_network = self.status.lan
            self.joined.update(self.status.connected)
        if question and was_the_gms and self.is_question_left_to_a_player:
            self.answering_for = question.who_id  # The GM may be in the middle of answering.
        approval = self.host.approval if self.is_live else None
        # An action holds the table up, and a proposal does not.
        waiting = approval.waiting() if approval else []
        self.requests = sorted(waiting, key=lambda each: each.kind == "proposal")

    def note_shown(self) -> None:
        question = self.table.question
        if question is None or question.who_id != self.answering_for:
            self.answering_for = None
        self.arrivals.note_shown()
        self.guard.note_shown()

    @property
    def is_at_rest(self) -> bool:
        """Whether the GM has nothing open."""
        return all(isinstance(each, BriefPopup) for each in self.screen.modes)

    def takes(self, key: str) -> bool:
        """Every key comes here first. True if nothing more is to be done with it."""
        screen = self.screen
        if self.is_live:
            screen.catch_up()  # Or a player's step that is yet to be shown would have it refused.
        if self.guard.takes(key):
            return True
        if not screen.viewer.gm or not self.is_at_rest:
            return False
        question = self.table.question
        if key == "escape" and self.answering_for and not screen.modes:
            self.answering_for = None
            return True
        if key != screen.key_for("suggested") or screen.panes.focus == "log":
            return False
        if self.request:
            screen.close_all()
            requests.allow(self)
            return True
        if question and self.is_question_left_to_a_player:
            screen.close_all()
            self.answering_for = question.who_id
            return True
        return False

    # What the screen draws

    def paint_prompt(self, canvas: Canvas, box: Box) -> bool:
        """False if the seats have nothing to say there."""
        them = self.non_players
        if not (self.screen.viewer.gm and (self.is_live or them.are_running or them.why_paused)):
            return False
        prompt.paint_prompt(self, canvas, box)
        return True

    def markers(self) -> list[Marker]:
        """Where players point, and the place that the request on show names."""
        request = self.request
        asked = [Pointer(player=request.player, at=at) for at in request.places] if request else []
        return [each.marker for each in (*asked, *self.pointers)]

    def title_note(self) -> Span | None:
        return prompt.title_note(self)

    # The host

    def start(self, lan: bool | None = None) -> None:
        """It takes the place of the app's other host, and of any that these seats have.

        Unless told, it is open to the network only if the last one in this window was.
        """
        lan = self.was_on_the_network if lan is None else lan
        self.stop()
        app = self.screen.lunge
        if app.host:
            app.host.stop()
        app.host = HostProcess(self.table, lan)
        self.read()

    def stop(self) -> None:
        app = self.screen.lunge
        if app.host and self.is_own_host:
            app.host.stop()
            app.host = None
        else:
            self.host.stop_host()
        self.status = None
        self.read()

    @property
    def is_own_host(self) -> bool:
        own = self.screen.lunge.host
        return bool(own and self.status and own.is_running and own.url == self.status.url)

    # Who has what

    def fighters_by_player(self) -> dict[str, list[Combatant]]:
        seats = self.seating.seats if self.seating else []
        return {seat.player: self.table.seats.fighters_of(seat) for seat in seats}

    def player_of(self, fighter_id: str | None) -> str | None:
        """Whoever has their seat, while the seats are served."""
        played = self.fighters_by_player().items() if self.is_live else ()
        return next((who for who, own in played if fighter_id in [each.id for each in own]), None)

    def is_played_from_a_seat(self, fighter_id: str | None) -> bool:
        return self.player_of(fighter_id) in self.joined

    def waited_for(self) -> list[str]:
        return self.host.waited_for() if self.is_live and not self._fault else []

    @property
    def is_question_left_to_a_player(self) -> bool:
        """If so, it takes none of the GM's keys."""
        question = self.table.question
        if question is None or question.who_id == self.answering_for:
            return False
        return self.is_played_from_a_seat(question.who_id)

    def expect_everyone(self) -> None:
        self._resumed_in = self.table.fight.state.round or 1

    def offered_at_the_seats(self) -> set[str]:
        """The ids of the fighters whose players are made the game's offers, in place of the GM."""
        is_resuming = self._resumed_in == (self.table.fight.state.round or 1)
        played = self.fighters_by_player().items() if self.is_live else ()
        return {each.id for who, own in played if is_resuming or who in self.joined for each in own}

    @property
    def request(self) -> Request | None:
        """The one that the prompt shows. A question of the GM's own comes first."""
        is_free = self.screen.viewer.gm and self.screen.standing_mode() is None
        return self.requests[0] if self.requests and is_free else None

    @property
    def pointers(self) -> list[Pointer]:
        return self.status.pointers if self.status and self.is_live else []
