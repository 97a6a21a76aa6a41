"""Totals that show their work. The log, `why` and the odds all read the same terms."""

from typing import Literal, NamedTuple

from tracker.engine.numbers import figure, quantise, signed

Source = Literal["book", "house"]
BOOK: Source = "book"
HOUSE: Source = "house"


class Term(NamedTuple):
    """One labelled part of a total. A factor or a cap is the amount by which it moved it."""

    label: str
    value: float
    source: Source = BOOK


class Sum(NamedTuple):
    label: str
    terms: tuple[Term, ...]
    total: float

    @classmethod
    def of(cls, label: str, *terms: Term) -> "Sum":
        """Add the terms up. Those that are zero are left out, except the first."""
        # Lists are quicker than generators, and a simulation spends a tenth of its time here.
        kept = (*terms[:1], *[term for term in terms[1:] if term.value])
        return cls(label, kept, quantise(sum([term.value for term in kept])))

    def plus(self, *terms: Term) -> "Sum":
        return Sum.of(self.label, *self.terms, *terms)

    def becomes(self, total: float, label: str, source: Source = BOOK) -> "Sum":
        """A step that is no addition, such as halving, rounding or a cap."""
        return self.plus(Term(label, quantise(total - self.total), source))

    def in_one_line(self) -> str:
        """'Damage 20 = 30 (Strength) - 10 (Durability)'."""
        total = f"{self.label} {figure(self.total)}"
        if not self.terms or self.terms == (Term(self.label, self.total),):
            return total
        first, *rest = self.terms
        if not rest:
            return f"{total} ({first.label})"
        parts = [
            f"{'-' if each.value < 0 else '+'} {figure(abs(each.value))} ({each.label})"
            for each in rest
        ]
        return " ".join([total, f"= {figure(first.value)} ({first.label})", *parts])

    def lines(self) -> list[str]:
        working = [f"{signed(value):>9}  {label} ({source})" for label, value, source in self.terms]
        return [f"{self.label}: {figure(self.total)}", *working]
