"""How badly someone is hurt, on one scale for every game."""

from typing import Literal, get_args

# The mildest first. "mending" and "wounded" are what players make of a log that gives no degree.
Severity = Literal["none", "mending", "light", "wounded", "serious", "grave"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)

IN_WORDS: dict[Severity, str] = {
    "none": "",
    "mending": "mending",
    "light": "lightly wounded",
    "wounded": "wounded",
    "serious": "seriously wounded",
    "grave": "gravely wounded",
}


def worst(*severities: Severity) -> Severity:
    return max(severities, key=SEVERITIES.index, default="none")


def severity_by_share(taken: float, limit: float) -> Severity:
    """By thirds of what it takes to fell someone."""
    if taken <= 0:
        return "none"
    if 3 * taken < limit:
        return "light"
    return "serious" if 3 * taken < 2 * limit else "grave"


def is_hurt(severity: Severity) -> bool:
    return severity not in ("none", "mending")


def is_badly_hurt(severity: Severity) -> bool:
    return severity in ("serious", "grave")
