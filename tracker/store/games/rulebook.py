"""The text that a game's manual and code cite by line, and the headings that a GM is given."""

from tracker.engine.state import Model

MOST_NAMED = 2  # A passage under more headings than this is named by its first and last.


class Rulebook(Model):
    """A game's `rulebook.toml`."""

    title: str
    author: str
    version: str
    line_count: int
    sha256: str
    headings: dict[str, str]  # By lines, such as "56-83", in the text's order.

    def headings_over(self, passage: range) -> list[str]:
        return [
            heading
            for lines, heading in self.headings.items()
            if any(line in passage for line in passage_of(lines))
        ]

    def heading_for(self, citation: str) -> str:
        """Where to find lines such as "26, 696-699"."""
        found = []
        for passage in passages_of(citation):
            headings = self.headings_over(passage)
            if len(headings) > MOST_NAMED:
                headings = [f"{headings[0]} … {headings[-1]}"]
            found += headings
        return "; ".join(dict.fromkeys(found))


def passage_of(lines: str) -> range:
    first, _, last = lines.partition("-")
    return range(int(first), int(last or first) + 1)


def passages_of(citation: str) -> list[range]:
    return [passage_of(lines) for lines in citation.split(",") if lines]
