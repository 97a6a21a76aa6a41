"""The form in which a technique is made or changed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from tracker.engine.errors import Refusal
from tracker.engine.fighters.sheets import as_text, words_in
from tracker.engine.language.kinds import read_label
from tracker.engine.language.words import quote
from tracker.engine.numbers import figure, signed
from tracker.engine.text import counted
from tracker.engine.validation import validated, with_value
from tracker.engine.views.forms import Blank
from tracker.engine.views.record_forms import Record, RecordForm, Sample, Texts
from tracker.systems.gezo.offence.attack_means import by_technique, speed_of
from tracker.systems.gezo.sheet import Fighter
from tracker.systems.gezo.state import GezoFight
from tracker.systems.gezo.stats import potency
from tracker.systems.gezo.techniques.definition import OVER_TIME, Technique
from tracker.systems.gezo.techniques.effects import amounts_of, healing_of
from tracker.systems.gezo.techniques.keys import default_of, with_keys, working_keys
from tracker.systems.gezo.techniques.summons import why_not_summon
from tracker.systems.gezo.turns.actions import action_cost, why_not_afford
from tracker.systems.gezo.words import title

_ENERGY = "power=spirit speed=control against=spirit_defense cap=major range=12"
# One of each kind, for the GM to rename and alter: what it is, and its keys.
SAMPLES = {
    "Strike": ("a heavy blow", "physical=20 power=strength+10 cap=major"),
    "Bolt": ("a spirit projectile", f"spiritual=20 {_ENERGY} phase=gesture"),
    "Blast": ("an area", f"spiritual=40 {_ENERGY} radius=3 phase=chant"),
    "Stance": ("a buff", "effect=buff physical=15 stat=reflex power=5 upkeep=5"),
    "Mend": ("a heal", "effect=heal spiritual=20 power=15 healing=natural"),
    "Ward": ("a Safeguard", "tags=safeguard spiritual=30 power=spirit"),
    "Combo": ("a Chain", "tags=chain physical=15 power=strength"),
    "Edge": ("a Link", "tags=link spiritual=20 power=10"),
    "Snare": ("a Trap", f"tags=trap spiritual=20 {_ENERGY}"),
    "Ruse": ("a Stratagem", "tags=stratagem effect=other"),
    "Shackle": ("a binding", "effect=bind spiritual=30 power=spirit speed=control range=8"),
    "Venom": (
        "a blow, then damage over time",
        "effect=attack,damage-over-time physical=20 power=strength per_turn=25 turns=3",
    ),
    "Call": ("a summon", "effect=summon spiritual=40 summons=Guard turns=3"),
}
_TITLES = {"physical": "Physical cost", "spiritual": "Spiritual cost", "stat": "Stats"}
_LISTS = ("effect", "tags", "stat")
# These decide which other keys there are.
_DECIDING = ("effect", "tags", "shape", "stat")
# A technique with one effect needs none of these, since its power serves.
_OWN_FIGURES = ("bonus", "heals", "binding", "per_turn")


def sample_keys(name: str) -> dict[str, str]:
    return dict(word.split("=") for word in SAMPLES[name][1].split())


def blank_for(key: str, text: str) -> Blank:
    field = Technique.model_fields[key]
    label = _TITLES.get(key, key.replace("_", " ").capitalize())
    options = words_in(field.annotation)
    return Blank(label, text, field.description or "", options, key, is_several=key in _LISTS)


class TechniqueForm(RecordForm[GezoFight, Fighter]):
    noun = "technique"

    def samples(self) -> list[Sample]:
        return [
            Sample(name, about, with_keys(Technique(name=name), sample_keys(name)).model_dump())
            for name, (about, _) in SAMPLES.items()
        ]

    def outline(self, record: Record) -> str:
        return validated(Technique, record).outline

    def texts(self, record: Record) -> dict[str, str]:
        technique = validated(Technique, record)
        return {key: as_text(getattr(technique, key)) for key in Technique.model_fields}

    def blanks(self, fight: GezoFight, texts: Texts) -> list[Blank]:
        blanks = [blank_for(key, texts[key]) for key in _keys_shown(texts)]
        return [
            blank._replace(options=list(fight.library.sheets(fight.system.name)), is_open=True)
            if blank.key == "summons"
            else blank
            for blank in blanks
        ]

    def record(self, texts: Texts) -> dict[str, Any]:
        """A key that the form does not show, or that is left empty, takes its default."""
        named = Technique(name=read_label(texts["name"]))
        keys = {key: texts[key] for key in _keys_shown(texts) if key != "name" and texts[key]}
        return with_keys(named, keys).model_dump(mode="json")

    def work_out(self, fight: GezoFight, fighter: Fighter, record: Record) -> list[str]:
        technique = validated(Technique, record)
        keys, effects = working_keys(technique), technique.effect

        def total(formula: str) -> str:
            return figure(potency(fight, fighter, formula))

        lines = []
        if not technique.stands_alone and technique.wounds:
            lines.append(
                f"{'Adds' if 'link' in technique.tags else 'Stops'} {total(technique.power)}"
            )
        if "hits" in keys:
            lines.append(f"Damage {total(technique.power)}, at worst {title(technique.cap)}")
        if "speed" in keys:
            lines.append(f"Speed {figure(speed_of(fight, fighter, by_technique(technique)).total)}")
        if "stat" in keys:
            amounts = amounts_of(fight, fighter, technique).items()
            lines += [f"{signed(amount)} {title(stat)}" for stat, amount in amounts]
        if "heals" in keys:
            lines.append(f"Heals {healing_of(fight, fighter, technique)}")
        if "bind" in effects:
            lines.append(f"Binds with strength {total(technique.binding_formula)}")
        if OVER_TIME in effects:
            lines.append(f"Damage {total(technique.per_turn or technique.power)} in each turn")
        if "speed" in keys and not {"stat", "heals"}.isdisjoint(keys):
            lines.append("On a hit, losses go to the target and gains to the user")
        actions = action_cost(fighter, technique) if technique.stands_alone else 0
        lines.append(f"{counted(actions, 'Action')}; {technique.cost}")
        bars = (why_not_afford(fighter, technique), why_not_summon(fight, fighter, technique))
        return lines + [f"! {reason}" for reason in bars if reason]

    def command(self, fighter: Fighter, old: Record | None, new: Record) -> str:
        name = (old or new)["name"]
        before, after = self.texts(old or {"name": name}), self.texts(new)
        changed = [
            f"{key}={quote(text or 'none')}" for key, text in after.items() if text != before[key]
        ]
        return " ".join(["technique", quote(fighter.name), quote(name), *changed])

    def removal(self, fighter: Fighter, record: Record) -> str:
        return f"forget {quote(fighter.name)} {quote(record['name'])}"


def _keys_shown(texts: Mapping[str, str]) -> list[str]:
    """While a deciding key is half typed, its default stands in."""
    technique = Technique(name="?")
    for key in _DECIDING:
        with suppress(Refusal):
            technique = with_value(Technique, technique.model_dump(mode="json"), [key], texts[key])
    is_simple = len(technique.effect) == 1 and len(technique.stat) == 1
    return [
        key
        for key in working_keys(technique)
        if not (is_simple and key in _OWN_FIGURES and texts[key] == as_text(default_of(key)))
    ]
