"""The keys for the GM's own say: conditions, notes, rolls, rest and the rules."""

import re
from collections.abc import Callable
from functools import partial

from screens.fight.condition_until import pick_condition_until, pick_turn
from screens.fight.modifier_form import pick_number
from screens.fight.screen_type import FightScreen
from screens.panes.content import state_of
from screens.toolkit.keys import Keys
from screens.toolkit.modes.picker import Item, Picker
from screens.toolkit.modes.text_input import TextInput
from screens.toolkit.modes.text_popup import TextPopup
from tracker.engine.errors import Refusal
from tracker.engine.language.words import quote
from tracker.engine.state import Combatant
from tracker.engine.text import counted
from tracker.engine.turn_by_turn import TurnByTurn
from tracker.engine.views.elements import Line, Span, line

GM_KEYS = Keys(group="Your own say")

RESTS = {"10m": 600, "1h": 3600, "4h": 4 * 3600, "8h sleep": 8 * 3600}  # In seconds.
EXTRAS = "After its name you may type 2r, 5m or secret."
EXTRAS_WITH_TURNS = "After its name you may type 2r, 5m, secret, or until (a turn starts or ends)."
_CONDITION = re.compile(
    r"(?P<label>.+?)(?P<modifiers>(?: \w+=[+-][\d.]+)*)"
    r"(?: (?:for )?(?P<lasts>[\d.]+[srmhd]))?(?: until (?P<edge>start|end))?"
    r"(?P<secret> secret)?"
)


def pick_fighter(screen: FightScreen, title: str, then: Callable[[Combatant], object]) -> None:
    """The list opens on whoever is picked out."""
    view, subject = screen.view(), screen.subject()
    tokens = view.board.tokens
    items = [
        Item(t.name, partial(then, view.fighters[t.id]), ", ".join(state_of(t)), about=t.id)
        for t in tokens
    ]
    start = [view.fighters[token.id] for token in tokens].index(subject)
    screen.open(Picker(screen, title, items, start=start))


@GM_KEYS.on("condition", "c")
def condition(screen: FightScreen) -> None:
    """Give or end a condition, bonus or penalty. Type `dazzled 2r secret` for one of your own."""
    pick_fighter(screen, "A condition for", partial(_pick_condition, screen))


def _pick_condition(screen: FightScreen, fighter: Combatant) -> None:
    name, fight = quote(fighter.name), screen.table.fight
    held = [each.label for each in fighter.conditions]
    in_use = {each.label: "" for other in fight.fighters for each in other.conditions}

    has_turns = isinstance(fight.system, TurnByTurn)
    extras = EXTRAS_WITH_TURNS if has_turns else EXTRAS

    def item(verb: str, label: str, about: str) -> Item:
        run = partial(screen.run, f"{verb} {name} {quote(label)}")
        note = f"{about}  {extras}".strip()
        return Item(label, run, about, about=fighter.id, note=note if verb == "condition" else "")

    def typed(text: str) -> Item:
        if has_turns and text.endswith(" until"):
            ask = partial(pick_turn, screen, fighter, text.removesuffix(" until"))
            return Item(f"{text}…", ask, "a turn starts or ends", about=fighter.id)
        parts = _CONDITION.fullmatch(text)
        assert parts is not None
        lasts = f" for={parts['lasts']}" if parts["lasts"] else ""
        lasts += f" until={parts['edge']}" if parts["edge"] else ""
        command = f"condition {name} {quote(parts['label'])}{parts['modifiers']}{lasts}"
        command += parts["secret"] or ""
        return Item(text, partial(screen.run, command), "as typed", about=fighter.id, note=extras)

    known = {**in_use, **fight.system.conditions}
    items = [item("clear", label, "end it") for label in held]
    items += [
        item("condition", label, about) for label, about in known.items() if label not in held
    ]
    modify = partial(pick_number, screen, fighter)
    items.append(Item("a bonus or penalty…", modify, "to any number", about=fighter.id))
    if has_turns:
        until = partial(pick_condition_until, screen, fighter, known)
        items.append(Item("until a turn…", until, "one that ends as a turn starts or ends"))
    screen.open(Picker(screen, f"{fighter.name} is", items, searched=True, other=typed))


@GM_KEYS.on("note", "n")
def note(screen: FightScreen) -> None:
    """Write a private note, which the recap shows when the fight is reopened."""

    def write(text: str) -> None:
        if text:
            screen.run(f"note {quote(text)}")
        screen.close_all()

    screen.open(TextInput(screen, "Note", write, about="Players never see your notes."))


@GM_KEYS.on("say", '"')
def say(screen: FightScreen) -> None:
    """Write a line that the players read too: narration, or what someone says."""

    def ask(label: str, speaker: str) -> None:
        def write(text: str) -> None:
            screen.run(f"say {quote(text)}{speaker}")

        screen.open(TextInput(screen, label, write, about="The players read this."))

    items = [Item("the narrator", partial(ask, "Say", ""))]
    for token in screen.view().board.tokens:
        speak = partial(ask, f"{token.name} says", f" as={quote(token.name)}")
        items.append(Item(token.name, speak, about=token.id))
    screen.open(Picker(screen, "Who speaks?", items))


@GM_KEYS.on("remind", "!", label="reminder")
def remind(screen: FightScreen) -> None:
    """Set a private reminder for later in the fight, or drop one."""
    about = "It shows beside what is pending, and play stops for it. Players never see it."
    new = TextInput(screen, "Remind me", partial(_ask_when, screen), about=about)
    if not (reminders := screen.table.fight.state.reminders):
        screen.open(new)
        return
    items = [Item("a new reminder…", partial(screen.open, new))]
    for each in reminders:
        items.append(Item(each.text, partial(screen.run, f"forget {quote(each.text)}"), "drop it"))
    screen.open(Picker(screen, "Reminders", items))


def _ask_when(screen: FightScreen, text: str) -> None:
    def set_for(key: str, time: str) -> None:
        screen.run(f"remind {quote(text)} {key}={quote(time.replace(' ', ''))}")

    def typed(key: str) -> Callable[[], None]:
        about = "Such as 4s, 5r for rounds, or 10m."
        return partial(
            screen.open, TextInput(screen, key.title(), partial(set_for, key), "", about)
        )

    if not text:
        raise Refusal("Type what to be reminded of")
    items = [Item(f"in {counted(n, 'round')}", partial(set_for, "in", f"{n}r")) for n in (1, 2, 3)]
    items += [
        Item("every round", partial(set_for, "every", "1r")),
        Item("in another time…", typed("in")),
        Item("at another interval…", typed("every")),
    ]
    screen.open(Picker(screen, "When?", items))


@GM_KEYS.on("roll", "D", label="roll dice")
def roll(screen: FightScreen) -> None:
    """Roll some dice, and log the result."""
    about = "Such as 2d6+1, 2d20kh1 or 3d6! fire."
    screen.open(TextInput(screen, "Roll", lambda text: screen.run(f"roll {text}"), "d100", about))


@GM_KEYS.on("rest", "Z")
def rest(screen: FightScreen) -> None:
    """Let everyone rest or sleep."""
    about = "Such as 90m, or 6h sleep."
    other = TextInput(screen, "Rest for", lambda text: screen.run(f"rest {text}"), about=about)
    fight = screen.table.fight
    items = [
        Item(text, partial(screen.run, f"rest {text}"), fight.system.rest_gives(fight, seconds))
        for text, seconds in RESTS.items()
    ]
    items.append(Item("another time…", partial(screen.open, other)))
    for choice in fight.system.rest_choices(fight):
        items.append(Item(choice.label, partial(screen.choose, choice), key=choice.key))
    screen.open(Picker(screen, "Rest for", items))


@GM_KEYS.on("rules", "B", label="rulebook")
def rules(screen: FightScreen) -> None:
    """Look up what Lunge does about a rule, and whether it is the book's or the house's."""
    system = screen.table.fight.system
    topics: dict[str, list[Line]] = {}
    names: dict[str, list[str]] = {}
    for ruling in screen.table.library.manual(system.name):
        where = f" · see {ruling.heading}" if ruling.heading else ""
        heading = [Span(ruling.rule, "accent"), Span(f"  {ruling.source}{where}", "dim")]
        page = topics.setdefault(ruling.topic, [])
        if page:
            page.append(line(""))
        page += [heading, line(ruling.does)]
        names.setdefault(ruling.topic, []).append(ruling.rule)
    items = [
        Item(topic, partial(screen.open, TextPopup(screen, topic, lines)), "; ".join(names[topic]))
        for topic, lines in topics.items()
    ]
    title = system.credit if system.title in system.credit else f"{system.title}: {system.credit}"
    screen.open(Picker(screen, title, items, searched=True))
