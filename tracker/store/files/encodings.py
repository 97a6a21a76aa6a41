"""Which encoding a text file is in, when it is not Unicode."""

import codecs
import re

from tracker.engine.errors import Refusal
from tracker.engine.text import shorten

WESTERN = "windows-1252"
# What spreadsheets save in. Among all the encodings there are, a few names would match anything.
LIKELY = {
    WESTERN: "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "koi8-r": "Cyrillic, on Unix",
    "cp866": "Cyrillic, on DOS",
    "mac-roman": "Western European, on a Mac",
}
# A few words in these cannot be told from Western ones, so they are offered and never guessed.
KNOWN = LIKELY | {"windows-1257": "Baltic", "cp850": "Western European, on DOS"}
MULTIBYTE = ("cp932", "gb18030", "cp950", "cp949")
MOST_WORDS, LONGEST_WORD, LEAST_SAMPLE = 200, 1000, 200
# What other alphabets look like in Windows-1252: a run of accents, or a sign inside a word.
_GARBLED = re.compile(
    r"[À-ÖØ-öø-ÿ]{3}|^[À-ÖØ-öø-ÿ]{2}$|[\x80-ÿŒ-˜‚„†‡‰]{4}|[^\W\d][¡-¬®-³µ¶¸-¿ƒ‚ˆ][^\W\d]|\ufffd"
)
GARBLED_SHARE = 0.25  # Of the words. A few true ones look so, as Icelandic þú does.


def legacy_words(content: bytes) -> list[bytes]:
    """The first words that are neither ASCII nor on a line of UTF-8."""
    words: list[bytes] = []
    for line in content.splitlines():
        if not _is_utf8(line):
            words += [word for word in re.split(rb'[\s,;"]', line) if not word.isascii()]
            if len(words) >= MOST_WORDS:
                break
    return [word[:LONGEST_WORD] for word in words[:MOST_WORDS]]


def guess_encoding(words: list[bytes]) -> str:
    """Western text is taken as it is, since the detector turns Hélène into Hélčne."""
    if not _is_garbled(words, WESTERN):
        return WESTERN
    from charset_normalizer import from_bytes

    others = {codecs.lookup(name).name: name for name in LIKELY if not _is_garbled(words, name)}
    # It weighs no language in a short text, and then favours the Asian encodings.
    sample = b" ".join(words) + b" "
    sample *= LEAST_SAMPLE // len(sample) + 1
    best = from_bytes(sample, cp_isolation=list(others)).best() if others else None
    return others.get(codecs.lookup(best.encoding).name, WESTERN) if best else WESTERN


def _is_garbled(words: list[bytes], encoding: str) -> bool:
    garbled = [word for word in words if _GARBLED.search(word.decode(encoding, errors="replace"))]
    return len(garbled) >= GARBLED_SHARE * len(words)


def readings(words: list[bytes], length: int) -> dict[str, str]:
    """How the words read in each encoding that can hold them, the likeliest first."""
    guess, sample = guess_encoding(words), b" ".join(dict.fromkeys(words))
    texts = {name: sample.decode(name, errors="replace") for name in (guess, *KNOWN)}
    return {
        name: shorten(text, length)
        for name, text in texts.items()
        if name == guess or "\ufffd" not in text
    }


def decoded_as(content: bytes, encoding: str) -> str:
    """In an encoding that the user has named."""
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not {encoding} text", "value") from None
    except (LookupError, ValueError):
        cause = f'There is no encoding "{shorten(encoding, 30)}"'
        raise Refusal(f"{cause}; try utf-8, {WESTERN} or windows-1251", "value") from None


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True
