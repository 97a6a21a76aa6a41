"""Keys pressed on a keyboard layout that has no Latin letters."""

import os
import unicodedata

from tracker.engine.errors import Refusal

# Each is a layout's letters, and the keys in the same places on the US layout.
_GREEK = (
    "ςερτυθιοπασδφγηξκλζχψωβνμΕΡΤΥΘΙΟΠΑΔΦΓΗΞΚΛΖΧΨΩΒΝΜ",
    "wertyuiopasdfghjklzxcvbnmERTYUIOPADFGHJKLZXCVBNM",
)
_HEBREW = ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm")
_EAST_SLAVIC = (
    "йцукенгшщзхъфывапролдячсмитьбюіїўЙЦУКЕНГШЩЗФЫВАПРОЛДЖЯЧСМИТЬБЮІЎ",
    "qwertyuiop[]asdfghjklzxcvbnm,.s]oQWERTYUIOPASDFGHJKL:ZXCVBNM<>SO",
)
# Bulgarian, Serbian and others put the same letters elsewhere: one's u is another's g.
_EAST_SLAVIC_LANGUAGES = ("ru_", "uk_", "be_")


def is_foreign(key: str) -> bool:
    """Whether it is a letter, or a mark on one, of a script other than Latin."""
    if len(key) != 1 or key.isascii() or unicodedata.category(key)[0] not in "LM":
        return False
    return not unicodedata.name(key, "").startswith("LATIN")


def by_position(letter: str) -> str:
    """The Latin key in the same place. It is refused unless the layout is beyond doubt."""
    layouts = [_GREEK, _HEBREW]
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    if locale.startswith(_EAST_SLAVIC_LANGUAGES):
        layouts.append(_EAST_SLAVIC)
    for letters, keys in layouts:
        if letter in letters:
            return keys[letters.index(letter)]
    raise Refusal(f"{letter} is not a key here: switch the keyboard to a Latin layout")
