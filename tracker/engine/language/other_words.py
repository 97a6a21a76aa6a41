"""The words that people use for what Lunge calls something else, so that a search finds it."""

import re
from collections.abc import Mapping

# By a key's id or label, a command's name, or words in a choice's label, in whichever game has it.
OTHER_WORDS: Mapping[str, str] = {
    # Fighting
    "attack": "hit strike stab slash swing shoot fire melee fight",
    "throw": "hurl toss fling chuck",
    "shoot": "fire arrow bow missile ranged",
    "hold": "grapple wrestle grab pin restrain",
    "grab": "grapple wrestle pin restrain",
    "takedown": "grapple wrestle tackle",
    "trip": "sweep knockdown topple",
    "choke": "strangle grapple",
    "release": "ungrab free",
    "escape": "wriggle struggle break free",
    "feint": "bluff trick distract",
    "technique": "spell cast magic power ability",
    "knockback": "shove push",
    "defend": "parry block dodge guard",
    "defence": "defense parry block dodge guard",
    "boost": "adrenaline surge exert",
    "odds": "chance probability likelihood",
    # Moving
    "move": "walk run step approach charge advance",
    "move away": "retreat withdraw disengage",
    "follow": "chase pursue charge engage",
    "jump": "leap vault climb hop",
    "stand": "rise get up",
    "flee": "run away retreat rout",
    "surrender": "yield give up",
    "yield": "surrender give up",
    "wait": "delay ready defer",
    "open": "door",
    "shut": "close door",
    # Gear and the body
    "draw": "equip wield unsheathe ready switch swap weapon",
    "stow": "sheathe holster unequip put away",
    "drop": "discard",
    "pickup": "pick up take retrieve loot",
    "pick up": "pickup take retrieve loot",
    "reload": "ammo ammunition",
    "heal": "cure mend restore first aid potion hp",
    "bind": "bandage heal first aid bleeding",
    "hurt": "damage harm injure wound hp",
    "tire": "fatigue exhaust",
    "eat": "food meal drink rations",
    "respawn": "revive resurrect raise",
    "check": "test save saving throw skill",
    "rest": "sleep camp recover heal",
    # The GM's
    "end": "next pass skip done",
    "onward": "continue next proceed",
    "auto": "bot computer",
    "undo": "oops mistake revert rewind",
    "amend": "fix correct mistake retcon",
    "add": "new spawn summon reinforcements monster enemy npc",
    "remove": "delete dismiss",
    "edit": "change stats sheet rename initiative hp kill revive",
    "set": "change override",
    "condition": "status effect buff debuff stun poison bless prone",
    "hide": "stealth sneak invisible ambush",
    "note": "memo comment",
    "orders": "tactics behaviour behavior",
    "place": "teleport position reposition token",
    "terrain": "wall door pit obstacle cover",
    "scene": "dark night torch rain",
    "tape": "distance range ruler",
    "why": "explain breakdown modifiers",
    "rules": "manual lookup reference",
    "house rules": "homebrew options settings",
    "real dice": "physical manual",
    "wrap up": "finish end victory",
    "simulate": "balance difficulty predict",
    "replay": "history rewind",
    "report": "summary statistics recap",
    "export": "print html markdown",
    "roster": "characters party bestiary library",
    "leave": "exit close",
    "theme": "colours colors",
}


def other_words_for(name: str) -> list[str]:
    """The words for anything that is said in this name."""
    said = f" {' '.join(re.findall('[a-z]+', name.casefold()))} "
    found = [words for ours, words in OTHER_WORDS.items() if f" {ours} " in said]
    return " ".join(found).split()
