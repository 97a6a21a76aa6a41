"""Abilities are looked up by a body's fingerprint, so it must cover all that the build reads."""

from tracker.engine.state import Condition
from tracker.systems.wojac.common.build import build_of, fingerprint
from tracker.systems.wojac.common.sheet import Boost, Wound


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
        return value


def test_the_fingerprint_reads_what_the_build_reads(gm):
    gm.do("system wojac\nadd Al")
    (body,) = gm.fight.fighters
    body.boosts = [Boost(lactate=1, pcr=1, left=1)]
    body.wounds = [Wound(part="arm", harm="numb")]
    body.conditions = [Condition(label="prone")]
    for_build, for_fingerprint = set(), set()
    build_of(gm.fight.rules, Watched(body, for_build))
    fingerprint(Watched(body, for_fingerprint))
    assert {"strength", "status", "wounds.limb"} <= for_build
    assert for_fingerprint == for_build
