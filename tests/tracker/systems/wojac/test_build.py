"""Abilities are looked up by a body's values, so those must cover all that the build reads."""

from tracker.engine.state import Condition
from tracker.systems.wojac.common.abilities import abilities_of
from tracker.systems.wojac.common.build import build_of, values_of
from tracker.systems.wojac.common.sheet import Boost, Burden, Wound


class Watched:
    """Stands in for a model, and notes each field that is read, down through its lists."""

    def __init__(self, model, read, path=""):
        self._model, self._read, self._path = model, read, path

    def __getattr__(self, name):
        if isinstance(computed := getattr(type(self._model), name, None), property):
            return computed.fget(self)
        self._read.add(self._path + name)
        value = getattr(self._model, name)
        if name in ("boosts", "wounds", "conditions"):
            return [Watched(each, self._read, f"{name}.") for each in value]
        if name == "burden":
            return Watched(value, self._read, "burden.")
        return value


def test_all_that_the_build_reads_is_compared_or_cannot_change(gm):
    gm.do("system wojac\nadd Al")
    (body,) = gm.fight.fighters
    body.boosts = [Boost(lactate=1, pcr=1, left=1)]
    body.wounds = [Wound(part="arm", harm="numb")]
    body.conditions = [Condition(label="prone")]
    body.burden = Burden(who="2", dragged=False, kilograms=70)
    read = set()
    build_of(gm.fight.rules, Watched(body, read))
    assert {"strength", "status", "wounds.limb", "burden.kilograms"} <= read

    compared = values_of({name: name for name in vars(body)})
    parts = {"boosts": Boost, "wounds": Wound, "conditions": Condition, "burden": Burden}
    frozen = [
        f"{part}.{name}"
        for part, model in parts.items()
        for name, field in model.model_fields.items()
        if field.frozen
    ]
    assert read == {*compared, *frozen}


def test_a_list_that_is_changed_in_place_is_noticed(gm):
    gm.do("system wojac\nadd Al")
    (body,) = gm.fight.fighters
    assert not abilities_of(gm.fight.rules, body).lame
    body.wounds.append(Wound(part="leg", harm="useless"))
    assert abilities_of(gm.fight.rules, body).lame
