"""What the roster screen shows: a tab for each rule system, its sheets, and one of them in full."""

from functools import partial
from typing import Any, NamedTuple

from screens.roster.keys import ROSTER_KEYS
from screens.roster.sheet_draft import SheetDraft
from screens.roster.sheet_form import SheetForm
from screens.roster.sheet_text import draw_sections, fault_lines, given_lines, warning_lines
from screens.toolkit.bars import draw_title_bar
from screens.toolkit.drawing.borders import draw_frames, draw_title
from screens.toolkit.drawing.canvas import Box, Canvas
from screens.toolkit.keys import Keys
from screens.toolkit.list_screen import LIST_KEYS, ListScreen
from screens.toolkit.modes.mode import Mode, ModeArea
from screens.toolkit.modes.picker import confirm
from tracker.engine.errors import Refusal
from tracker.engine.text import fold
from tracker.engine.views.elements import Line, Span, line
from tracker.store.files.tinydb_storage import Damaged
from tracker.store.roster.roster import Roster
from tracker.store.roster.roster_file import RosterEntry

NARROWEST_LIST, WIDEST_LIST = 29, 52


class ListedSheet(NamedTuple):
    entry: RosterEntry
    is_own: bool

    @property
    def kind(self) -> str:
        if not self.is_own:
            return "ready-made"
        if self.entry.keys.get("status") == "dead":
            return "dead"
        return "party" if self.entry.keys.get("player") else "template"


class RosterScreen(ListScreen):
    KEYS = Keys(ROSTER_KEYS, LIST_KEYS)

    def __init__(self, system: str) -> None:
        super().__init__()
        self.roster = Roster(self.lunge.home)
        self.system = system
        library = self.roster.library
        self.titles = {name: library.system(name).title for name in library.system_names()}
        self.titles.setdefault(system, system)
        self.sheets: list[ListedSheet] = []
        self.fault: Refusal | None = None
        self.form: SheetForm | None = None
        self.deleted: list[RosterEntry] = []
        self.reload()

    # The list

    def count(self) -> int:
        return len(self.sheets)

    def reload(self, at: str = "") -> None:
        """The party first, then the GM's templates, then the ready-made fighters."""
        self.sheets, self.fault = [], None
        try:
            self.roster.previewer(self.system)
            own = self.roster.own(self.system, self.search)
            ready_made = self.roster.ready_made(self.system, self.search)
        except Refusal as fault:
            self.fault = fault
            return
        own.sort(key=lambda entry: (not entry.keys.get("player"), fold(entry.name)))
        self.sheets = [ListedSheet(each, True) for each in own] + [
            ListedSheet(e, False) for e in ready_made
        ]
        names = [sheet.entry.name for sheet in self.sheets]
        self.index = names.index(at) if at in names else max(0, min(self.index, len(names) - 1))

    def show(self, entry: RosterEntry, message: str) -> None:
        """Pick out a sheet that has just been made or changed."""
        self.system, self.search = entry.system, ""
        self.reload(entry.name)
        self.say(message, "accent")

    def turn_to(self, system: str) -> None:
        self.close_all()
        self.system = system
        self.narrow(self.search)

    def current(self) -> ListedSheet:
        if not self.sheets:
            raise self.fault or Refusal("Nobody matches")
        return self.sheets[self.index]

    def open_current(self) -> None:
        if isinstance(self.fault, Damaged):
            confirm(self, "The roster is damaged", "Restore its last good backup", self._restore)
            return
        entry, is_own = self.current()
        title = entry.name if is_own else f"{entry.name} (saving makes your own copy)"
        self.fill_in(title, entry.name, entry.keys)

    def _restore(self) -> None:
        self.say(self.roster.file.backups.restore(), "accent")
        self.reload()

    # The form

    def fill_in(self, title: str, name: str, keys: dict[str, Any]) -> None:
        def keep(draft: SheetDraft) -> None:
            entry = self.roster.save(self.system, draft.name, draft.keys, replacing=name or None)
            self._close_form()
            self.show(entry, f"{entry.name} is saved")

        taken = [each.name for each in self.roster.own(self.system) if each.name != name]
        draft = SheetDraft(self.roster.previewer(self.system), name, keys, taken)
        self.close_all()
        self.form = SheetForm(self, title, draft, keep, self._close_form)

    def _close_form(self) -> None:
        self.close_all()
        self.form = None

    def standing_mode(self) -> Mode | None:
        return self.form

    # What the base screens ask for

    def paint(self, canvas: Canvas, box: Box) -> ModeArea:
        is_changed = self.form is not None and self.form.draft.is_changed
        state = Span("not saved yet", "warn") if is_changed else Span("")
        draw_title_bar(canvas, box.row(0), "Roster", self.titles[self.system], "", state)
        body = Box(box.x, box.y + 1, box.width, box.height - 1)
        if self.form:
            self.form.paint_panes(canvas, body)
            return ModeArea(body, body)
        self._paint_tabs(canvas, body.row(0))
        body = Box(body.x, body.y + 1, body.width, body.height - 1)
        names, sheet = body.side_by_side(
            min(max(NARROWEST_LIST, body.width * 3 // 10), WIDEST_LIST)
        )
        draw_frames(canvas, [names, sheet])
        draw_title(canvas, names, "Sheets", aside=self.place_in_list())
        for index, row in self.in_view(canvas, names.inset(1, 1)):
            self._paint_name(canvas, row, index)
        self._paint_sheet(canvas, sheet)
        return ModeArea(body, body)

    def _paint_tabs(self, canvas: Canvas, row: Box) -> None:
        """If they do not all fit, the first are left out until the current one does."""
        x, names = row.x + 1, list(self.titles)
        while sum(len(name) + 2 for name in names[: names.index(self.system) + 2]) >= row.width:
            if names[0] == self.system:
                break
            del names[0]
        for name in names:
            style = "accent bold reverse" if name == self.system else "dim"
            start, x = x, canvas.write(x, row.y, f" {name} ", style)
            canvas.on_click(Box(start, row.y, x - start, 1), partial(self.turn_to, name))

    def _paint_name(self, canvas: Canvas, row: Box, index: int) -> None:
        sheet, is_current = self.sheets[index], index == self.index
        style = {"party": "good", "ready-made": "faint"}.get(sheet.kind, "dim")
        right = canvas.write_right(row.right - 1, row.y, sheet.kind, style)
        style = "strong" if is_current else "plain"
        canvas.write(row.x + 2, row.y, sheet.entry.name, style, right - row.x - 3)
        if is_current:
            canvas.write(row.x, row.y, "›", "accent bold")
            canvas.shade(row, "selected")

    def _paint_sheet(self, canvas: Canvas, box: Box) -> None:
        if not self.sheets:
            told = line(self.fault.message, "bad") if self.fault else line("Nobody matches", "dim")
            draw_sections(canvas, box.inset(2, 1), [[told]])
            return
        entry, previewer = self.current().entry, self.roster.previewer(self.system)
        preview = previewer.preview(entry.name, entry.keys)
        draw_title(canvas, box, entry.name, aside=preview.sheet["side"])
        problems = fault_lines(preview) + warning_lines(preview)
        given = given_lines(previewer, preview, box.width - 4)
        draw_sections(canvas, box.inset(2, 1), [problems, preview.lines, given])

    def paint_prompt(self, canvas: Canvas, box: Box) -> None:
        canvas.write_lines(box, self._prompt())

    def _prompt(self) -> list[Line]:
        if isinstance(self.fault, Damaged):
            return [[], self.offer("edit", "look for a backup")]
        if not self.sheets:
            return []
        entry, is_own = self.current()
        has_own = self.search or self.sheets[0].is_own
        new, import_ = self.key_for("new_sheet"), self.key_for("import")
        invitation = f"Nobody of your own yet: {new} makes a sheet, and {import_} imports some."
        offers = [*self.offer("edit", f"edit {entry.name}" if is_own else "edit your own copy")]
        if is_own:
            is_player = entry.keys.get("player")
            offers += self.offer("party", "leave the party" if is_player else "join the party")
        if self.roster.previewer(self.system).system.equipment:
            offers += self.offer("own_gear", "your gear")
        offers += self.offer("next_system", "next rule system")
        return [[] if has_own else line(invitation, "dim"), offers]

    def footer(self) -> list[str]:
        return ["new_sheet", "copy", "delete", "search", "import", "export", "go_back", "help"]

    def explanation(self) -> tuple[str, list[Line]]:
        return "Help: the roster", [
            line("The party is your player characters, which join a fight together."),
            line("A template joins as any number of copies. Each rule system has its own roster."),
            line("A sheet of yours hides a ready-made one of the same name until you delete it."),
            line("In the form, a dim value is a default. Esc never discards without asking."),
        ]
