"""The fight screen: one table's panes, and the one way by which keys become commands."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from screens.dialogs.fog_for_doors import turn_fog_on_for_doors
from screens.fight.ambush_offer import AmbushOffers
from screens.fight.digest import News
from screens.fight.file_notices import begin_despite_house_rules, show_notices
from screens.fight.follow_ups import FollowUps
from screens.fight.footer import footer_keys
from screens.fight.hints import FirstFightHints
from screens.fight.keys import FIGHT_KEYS
from screens.fight.keys.other_screens import simulate
from screens.fight.keys.seats import REQUEST_KEYS
from screens.fight.keys.setup.text_map import edit_text_map
from screens.fight.later_steps import LaterSteps, offer_later_steps
from screens.fight.renumber_offer import offer_renumbering
from screens.fight.reveal_offer import RevealOffers
from screens.fight.routine import Played, Routine, moves_on, travels
from screens.fight.single_offer import SingleOffer, return_to_the_offer
from screens.fight.status_text import latest_lines, recap, status_lines
from screens.fight.wake_offer import offer_waking
from screens.panes.content import LogLine
from screens.panes.log import short_of_the_verdict
from screens.panes.map_cursor import MapCursor
from screens.panes.play_screen import PlayScreen, key_of
from screens.panes.screen import PANE_KEYS
from screens.panes.search import command_item, menu_items, why_not
from screens.toolkit.bars import draw_hint
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Key
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import CommandLine
from screens.toolkit.modes.text_popup import BriefPopup, TextPopup
from tracker.engine.errors import Refusal, UnusableFile
from tracker.engine.fight import AnyFight
from tracker.engine.language.calls import Call
from tracker.engine.language.words import split_line
from tracker.engine.progress import point_of_no_return
from tracker.engine.state import Combatant
from tracker.engine.views.board import LiveView
from tracker.engine.views.choices import Choice
from tracker.engine.views.choices_by_viewer import choices_for, gms_opening
from tracker.engine.views.elements import Marker, Span, line
from tracker.engine.views.forms import CommandForm
from tracker.engine.views.menu_entries import entries_within
from tracker.engine.views.viewer import GM
from tracker.table import Reply, Table

if TYPE_CHECKING:
    from screens.fight.seats.hosted_fight import HostedFight

FOLLOW_EVERY_SECONDS = 0.25
# All the other keys would change the fight, or show secrets to the players who are looking on.
FOR_THE_PLAYERS = {"players_view", "replay", *(key.id for key in PANE_KEYS)}
WITHOUT_A_REQUEST = [key for key in FIGHT_KEYS if key not in REQUEST_KEYS]


class FightScreen(PlayScreen):
    KEYS = FIGHT_KEYS
    LAST_RESORT = "do"

    def __init__(self, table: Table, with_recap: bool = True) -> None:
        super().__init__()
        self.table = table
        self.viewer = GM
        # The file's revision when a save last failed. The warning stands until that changes.
        self.failed_at: str | None = None
        self.with_recap = with_recap
        self.first_use = FirstFightHints(table.home)
        self.hint = ""
        self.post_markup = "md"
        # Kept here, since finding it out reads a file.
        self.is_shared = table.feed is not None
        self.later_steps: LaterSteps | None = None
        self.gaps_offered: set[str] = set()  # The hidden copies whose renumbering was offered.
        self.routine = Routine(table)
        self.news = News(self)
        self.reveals = RevealOffers(self)
        self.ambushes = AmbushOffers(self)
        self.follow_ups = FollowUps(self)
        self.set_aside: SingleOffer | None = None
        self.hosted: HostedFight | None = None  # Until the fight has seats.
        self._view: LiveView | None = None
        self._offered: set[tuple[str, int]] = set()

    def on_mount(self) -> None:
        self.set_interval(FOLLOW_EVERY_SECONDS, self.follow)
        with self.handling("Opening the fight"):
            begin_despite_house_rules(self)
        with self.handling("Opening the fight"):
            if self.table.warning:
                self.say(self.table.warning, "warn")
            if not self._take_up_the_seats():
                self.offer_opening()
            if self.with_recap and (lines := recap(self.table.fight)):
                self.open(BriefPopup(self, "Where things stand", lines))
        self.call_next(show_notices, self)  # On top of the recap.

    def on_unmount(self) -> None:
        self.table.close()

    def with_seats(self) -> "HostedFight":
        from screens.fight.seats.hosted_fight import HostedFight

        self.hosted = self.hosted or HostedFight(self)
        return self.hosted

    def _take_up_the_seats(self) -> bool:
        """True if the GM is asked whether to serve them again."""
        with suppress(Refusal):  # Opening the seats says what is wrong with their file.
            if self.table.seats.read():
                from screens.fight.seats.resume_offer import offer_to_resume

                hosted = self.with_seats()
                hosted.read()
                return offer_to_resume(hosted)
        return False

    def follow(self) -> None:
        with suppress(Refusal):  # Opening the seats says what is wrong with their file.
            if self.hosted or self.table.seats.read():
                self.with_seats().follow()
        self.catch_up()
        show_notices(self)

    def catch_up(self) -> None:
        """Show what another window has done. With nothing new, nothing is drawn."""
        try:
            with self.lunge.working("Catching up with another window"):
                point_of_no_return()  # Stopped, it would only begin again.
                if not self.table.follow():
                    return
        except Refusal as refusal:
            if self.message != Span(refusal.message, "bad"):
                self.say(refusal.message, "bad")
                self.redraw()
            return
        with self.handling("Catching up with another window"):
            if not self._show_from_the_seats():
                self._caught_up()
                self.say("Another window moved the fight on", "accent")
            if self.hosted:
                self.hosted.guard.note_change()

    def _show_from_the_seats(self) -> bool:
        hosted = self.hosted
        return hosted is not None and hosted.is_live and hosted.arrivals.show_from_the_seats()

    def after_stop(self) -> None:
        """The work may have begun by catching up with another window."""
        self._caught_up()

    def _caught_up(self) -> None:
        """Whatever was being chosen was for the old state. What was being typed is kept."""
        self.modes = [mode for mode in self.modes if mode.holds_typing]
        self.routine.halt()
        self.is_shared = self.table.feed is not None
        self.panes.return_to_the_present()

    # Commands

    @property
    def skips_routine(self) -> bool:
        return self.lunge.config.skip_routine

    def run(
        self, command: str, goes_on: bool = False, by: Callable[[], Reply] | None = None
    ) -> Reply:
        """Run a command and show what came of it. A refusal is raised, and closes nothing.

        With `by`, that is what runs it.
        """
        before, was_asked = self.table.fight, self.table.question is not None
        reply = self.run_quietly(command, by)
        call = self.table.resolve(words) if (words := split_line(command)) else None
        if moves_on(call, was_asked):
            of_fog = turn_fog_on_for_doors(self.table, before)
            reply = reply._replace(lines=[*reply.lines, *of_fog])
        if goes_on:
            self.routine.begin(before)
        elif not was_asked:
            self.routine.halt()
        played = Played(reply.log)
        if self.skips_routine and moves_on(call, was_asked):
            played = self.routine.pass_over(reply.log, self.run_quietly)
        if self.history[-1:] == [command] and self.table.encounter.discreet(command) != command:
            self.history.pop()
        if reply.lines:  # Sharing always answers in words.
            self.is_shared = self.table.feed is not None
        self.hint = ""
        overview = self.panes.overview if self._is_arranging(call) else None
        self.close_all()
        is_same_turn = self.table.fight.state.turns == before.state.turns
        selected = self.panes.selected if is_same_turn else None
        self.panes.return_to_the_present()
        self.panes.selected, self.panes.overview = selected, overview
        self.reveals.note(played.log, travels(call))
        self.ambushes.note(before, travels(call))
        self.follow_ups.note(played.log, travels(call))
        if not offer_later_steps(self):
            self.make_offers(before, moves_on(call, was_asked) and not command.startswith("wake"))
            has_digest = self.news.tell(played.log, played.passed, travels(call))
            self._show(command, reply, has_digest)
            offer_renumbering(self)
        if self.hosted:
            self.hosted.non_players.note(before, played.log, travels(call))
        if played.failure:
            self.say(played.failure.message, "bad")
        return reply

    def _is_arranging(self, call: Call | None) -> bool:
        """Setting up, placing and painting go on in the overview. Play needs the other panes."""
        if self.table.question or (call and call.command.in_fight):
            return False
        is_aimed = any(isinstance(mode, MapCursor) for mode in self.modes)
        return is_aimed or self.table.fight.state.phase == "setup"

    def make_offers(self, before: AnyFight, was_played: bool) -> None:
        is_offered = self.follow_ups.offer() or self.reveals.offer()
        if not (is_offered or (was_played and offer_waking(self, before))):
            self.offer_opening()

    def run_quietly(self, command: str, by: Callable[[], Reply] | None = None) -> Reply:
        """Run a command for the fight as it is shown, and show nothing of what came of it."""
        encounter = self.table.encounter
        reply = by() if by else self.table.run(command, as_seen=True)
        is_stale = self.table.encounter is not encounter
        if is_stale:
            self._caught_up()
        if reply.refusal:
            was_saving = not (is_stale or isinstance(reply.refusal, UnusableFile))
            if reply.refusal.code == "storage" and was_saving:
                self.failed_at = self._revision()
            raise reply.refusal
        return reply

    def keep_later_steps(self, branch: int, first: int, how_many: int) -> None:
        self.later_steps = LaterSteps(branch, first, how_many)

    def _revision(self) -> str:
        return self.table.file.header.revision if self.table.file else ""

    def _show(self, command: str, reply: Reply, has_digest: bool) -> None:
        fight = self.table.fight
        is_playing = fight.state.phase == "fighting" and not (fight.decided or self.table.question)
        if len(reply.lines) > 1:
            self.open(TextPopup(self, command, [line(self.in_units(text)) for text in reply.lines]))
        elif reply.lines:
            self.say(self.in_units(reply.lines[0]), "accent")
        elif is_playing and not has_digest:
            has_autopilot = self.table.fight.system.has_autopilot
            self.hint = self.first_use.next_hint(self.key_for, has_autopilot)

    def choose(self, choice: Choice) -> None:
        is_the_turns_own = not self.modes and choice.by is None
        super().choose(choice)
        if is_the_turns_own and self.modes and not isinstance(choice.does, str):
            self.modes[0].is_for_one_turn = True

    def item(self, choice: Choice) -> Item:
        item = super().item(choice)
        if isinstance(choice.does, str) and self.table.fight.system.plays_to_a_win:
            return item._replace(command=choice.does, by=choice.by)
        return item

    def draft(self, text: str = "") -> None:
        self.open(CommandLine(self, self.run, self.table.complete, self.history, text))

    def offer_opening(self, then: Callable[[], object] | None = None) -> bool:
        """Offer what the system has to offer now, if it has not been yet. True if there was any.

        `then` follows the answer, whether that is yes or no.
        """
        fight = self.table.fight
        is_due = (then or fight.state.phase == "fighting") and not fight.decided
        if not (is_due and self.viewer.gm) or self.table.question:
            return False
        choice = gms_opening(fight, self.hosted.offered_at_the_seats() if self.hosted else ())
        # What is offered before the start is offered for the first round.
        if choice is None or (occasion := (choice.label, fight.state.round or 1)) in self._offered:
            return False
        if isinstance(choice.does, CommandForm):  # It is offered until it is filled in.
            self.open_form(choice.does, then)
            return True
        self._offered.add(occasion)
        self.open_offer(choice, then)
        self.modes[-1].is_for_one_turn = True
        return True

    def require_own_view(self) -> None:
        if not self.viewer.gm:
            raise Refusal(f"This is the players' view; {self.key_for('players_view')} goes back")

    def subject(self) -> Combatant:
        """Whoever is picked out."""
        if (token := self.spotlight()) is None:
            raise Refusal(f"Nobody is here yet; {self.key_for('add')} adds someone")
        return self.view().fighters[token.id]

    # What the base screens ask for

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        if self.hosted:
            self.hosted.note_shown()
        return super().paint(canvas, box)

    def pointers(self) -> Sequence[Marker]:
        return self.hosted.markers() if self.hosted else []

    def view(self) -> LiveView:
        fight, view = self.table.fight, self._view
        if view is None or view.fight is not fight or view.viewer != self.viewer:
            view = self._view = LiveView(fight, self.viewer)
        return view

    def log_lines(self, count: int) -> Sequence[LogLine]:
        log = partial(latest_lines, self.table, viewer=self.viewer)
        # The players' view has another prompt.
        verdict = self.view().board.verdict if self.viewer.gm else ""
        return short_of_the_verdict(log, count, verdict)

    def heading(self) -> tuple[str, Span]:
        if self.failed_at == self._revision():
            return self.table.name, Span("LAST SAVE FAILED", "bad")
        if not self.viewer.gm:
            return self.table.name, Span("players' view", "warn")
        if self.table.warning:
            return self.table.name, Span("SHARING FAILED", "bad")
        if self.hosted and (note := self.hosted.title_note()):
            return self.table.name, note
        state = "saved" if self.table.file else "not saved"
        return self.table.name, Span(f"{state} · shared" if self.is_shared else state, "dim")

    def standing_mode(self) -> Mode | None:
        question = self.table.question
        if self.hosted and self.hosted.is_question_left_to_a_player:
            return None
        return self.mode_for(question) if question and self.viewer.gm else None

    def system_keys(self) -> list[Key]:
        fight = self.table.fight
        if fight.state.phase != "fighting" or not self.viewer.gm:
            return []
        return _keys_of_the_game(fight)

    def available_keys(self) -> list[Key]:
        if not self.viewer.gm:
            keys = [key for key in self.KEYS if key.id in FOR_THE_PLAYERS]
            return [k._replace(label="your view") if k.id == "players_view" else k for k in keys]
        has_request = self.hosted and self.hosted.request
        return [*self.system_keys(), *(self.KEYS if has_request else WITHOUT_A_REQUEST)]

    def press(self, key: str) -> None:
        """A picker takes every key but the one that compares its choices."""
        if self.hosted and self.hosted.takes(key):
            return
        mode = self.mode
        is_comparable = isinstance(mode, Picker) and mode.can_be_compared
        if is_comparable and key == self.key_for("simulate"):
            simulate(self)
        else:
            super().press(key)
        return_to_the_offer(self)
        self.ambushes.offer()

    def press_unbound(self) -> None:
        self.require_own_view()

    def footer(self) -> list[str]:
        return footer_keys(self)

    def palette_items(self) -> list[Item]:
        commands = self.table.commands() if self.viewer.gm else []
        return [
            command_item(
                self, each.name, each.about, each.usage, self.table.encounter.why_not(each)
            )
            for each in sorted(commands, key=lambda command: command.name)
        ]

    def deeper_items(self) -> list[Item]:
        is_playing = self.viewer.gm and self.table.fight.state.phase == "fighting"
        choices = choices_for(self.table.fight, self.viewer) if is_playing else []
        return menu_items(self, entries_within(choices))

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        if self.hint and self.viewer.gm:
            draw_hint(canvas, box.row(-1), self.hint)
        if self.hosted and self.hosted.paint_prompt(canvas, box):
            return
        canvas.write_lines(box, status_lines(self))
        canvas.on_click(box.row(1), partial(self.press, self.key_for("suggested")))

    def paste(self, text: str) -> None:
        """Several lines that nothing is waiting for can only be a map."""
        if self.mode is None or isinstance(self.mode, TextPopup):
            self.require_own_view()
            if len(text.strip().splitlines()) > 1:
                edit_text_map(self, text)
                return
        if self.mode is None:
            self.draft()
        super().paste(text)


@lru_cache(maxsize=1)
def _keys_of_the_game(fight: AnyFight) -> list[Key]:
    """Every hint in a frame asks for them. A fight on show never changes."""
    words = fight.system.other_words
    return [
        key_of(choice, partial(why_not, choice), words.get(choice.id, "").split())
        for choice in choices_for(fight, GM)
    ]
