"""Finding where a claim starts to hold, as one of its names runs through a range.

The cheap search for refutations locates the place. Only replayed certificates are reported.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from math import floor, isqrt
from typing import Literal, NamedTuple

from verify.certified.claims import Decision, decide
from verify.certified.formulas import Printer, short
from verify.certified.refutations import failure
from verify.certified.replays import replayed
from verify.certified.searches import BRIEF, counterexample, settled
from verify.certified.statements import Statement, filled, parted
from verify.checker.conditions import Rejected
from verify.checker.language.goals import Binder, Cell
from verify.checker.language.terms import Term, number, substituted
from verify.formats.claim import ClaimCertificate
from verify.formats.errors import InputError
from verify.formats.notation import rounded, written
from verify.search.claims.outcomes import Proved, Refuted

SPREAD, MAX_RANGES, MAX_SINGLES = 16, 10, 64
_KINDS: Sequence[Literal["real", "integer", "odd"]] = ("real", "integer", "odd")
SMALLEST = Fraction(1, 10**30)  # of a value that is told from 0, as a share of the range


class Grid(NamedTuple):
    """The values that are tried: integers a `stride` apart, or else decimals of so many digits."""

    stride: int
    digits: int
    tiny: Fraction

    def between(self, x: Fraction, y: Fraction) -> Fraction | None:
        """A value that halves the search, if any lies strictly between these."""
        low, high = sorted((x, y))
        if self.stride:
            steps = (high - low) // self.stride
            geometric = low > 0 and high > 64 * low
            half = (isqrt(int(low * high)) - low) // self.stride if geometric else steps // 2
            return low + max(half, 1) * self.stride if steps > 1 else None
        if low < 0 < high:
            return Fraction(0)
        if high <= 0:
            mirrored = self.between(-low, -high)
            return mirrored and -mirrored
        if high < self.tiny:
            return None
        middle = (low + high) / 2 if high < 64 * low else high / 16
        # Short values come first, as a best constant is often one of them.
        for digits in range(1, self.digits + 1):
            z = Fraction(rounded(middle, digits))
            if low < z < high and (digits == self.digits or 4 * abs(z - middle) <= high - low):
                return z
        return None

    def past(self, x: Fraction, y: Fraction, share: Fraction) -> Fraction:
        """A value about that share of the way from x to y."""
        if self.stride:
            return x + floor((y - x) * share / self.stride) * self.stride
        z = Fraction(
            rounded(x + (y - x) * share, self.digits, ROUND_CEILING if x < y else ROUND_FLOOR)
        )
        return min(max(z, min(x, y)), max(x, y))


class Family:
    """A claim for each value of a name. A value is the better, the nearer it is to `best`."""

    def __init__(self, text: str, name: str, grid: Grid, best: Fraction, worst: Fraction) -> None:
        self.text, self.name, self.grid, self.best, self.worst = text, name, grid, best, worst
        self.step = grid.stride * (1 if best < worst else -1)
        self._found: dict[Fraction, Refuted] = {}
        self._decisions: dict[Fraction, Decision] = {}
        self._misses = 0  # Each refutation that the cheap search misses makes it look harder.

    def at(self, x: Fraction) -> Statement:
        value = written(x) if self.grid.stride else short(x)
        try:
            return Statement.read(filled(self.text, {self.name: value}))
        except InputError as error:
            advice = " (--odd tries odd values only)" * ("odd n" in str(error))
            raise InputError(f"with {self.name} = {value}, {error}{advice}") from None

    def decision(self, x: Fraction) -> Decision:
        if x not in self._decisions:
            self._decisions[x] = decide(self.at(x), self._found.get(x), helpful=False)
            self._misses += self._decisions[x].verdict == "refuted" and x not in self._found
        return self._decisions[x]

    def verdict(self, x: Fraction) -> str:
        return self.decision(x).verdict

    def seems_false(self, x: Fraction) -> bool:
        if x in self._decisions or self._misses > 1:
            return self.verdict(x) == "refuted"
        if x not in self._found and (found := counterexample(self.at(x).claim, self._misses > 0)):
            self._found[x] = found
        return x in self._found

    def holds(self, x: Fraction) -> bool:
        return not self.seems_false(x) and self.verdict(x) == "proved"

    def proved_value(self, worst: Fraction) -> Fraction | None:
        """A value up to `worst` at which the claim is proved, and next to which it fails."""
        if self.holds(self.best):
            return self.best
        shares = (Fraction(i, SPREAD) for i in range(1, SPREAD))
        starts = (worst, *(self.grid.past(self.best, worst, share) for share in shares))
        if (start := next((x for x in starts if not self.seems_false(x)), None)) is None:
            return None
        bad = self.best
        while True:
            good = start
            while (middle := self.grid.between(bad, good)) is not None:
                bad, good = (middle, good) if self.seems_false(middle) else (bad, middle)
            if good == start or self.verdict(good) != "refuted":
                break
            bad = good
        # Close to the best value a proof is hardest, so retreat if there is none.
        gaps = (abs(good - bad) * k for k in (0, 1, 10**3) if start != good)
        retreat = (
            self.grid.past(good, start, min(gap / abs(start - good), Fraction(1))) for gap in gaps
        )
        return next((x for x in (*retreat, start) if self.verdict(x) == "proved"), None)

    def refuted_value(self, good: Fraction | None) -> Fraction | None:
        """The nearest better value that was tried and is refuted."""
        reach = abs((self.worst if good is None else good) - self.best)
        tried = [x for x in {*self._found, *self._decisions} if abs(x - self.best) <= reach]
        tried.sort(key=lambda x: -abs(x - self.best))
        return next((x for x in tried if self.verdict(x) == "refuted"), None)

    def beyond(self, bad: Fraction) -> list[ClaimCertificate] | Fraction | None:
        """Certificates that the claim fails from `best` to `bad`; or a value where it holds."""
        pending, certificates, tries = [(self.best, bad)], [], 0
        while pending:
            a, b = pending.pop()
            if (refutation := self.decision(b).refutation if self.seems_false(b) else None) is None:
                return b if self.verdict(b) == "proved" else None
            if a == b:
                certificates.append(refutation)
                continue
            if (tries := tries + 1) > MAX_RANGES:
                return None
            found = self.same_point(b, a, b, BRIEF * (6 if tries == 1 else 1))
            if isinstance(found, list):
                certificates += found
            elif found is not None and self.holds(found):
                return found
            elif self.step and abs(b - a) < MAX_SINGLES * self.grid.stride:
                pending += [
                    (x, x) for x in map(Fraction, range(int(b), int(a) - self.step, -self.step))
                ]
            elif (middle := self.grid.between(a, b)) is not None:
                pending += [(middle + self.step, b), (a, middle)]
            else:
                return None
        return certificates

    def same_point(
        self, bad: Fraction, a: Fraction, b: Fraction, allowed: int, *, short_of_b: bool = False
    ) -> list[ClaimCertificate] | Fraction | None:
        """Proofs that the point which refutes `bad` refutes a to b; or where it does not."""
        low, high, kind = number(min(a, b)), number(max(a, b)), _KINDS[self.grid.stride]
        binder = Binder(self.name, low, high, short_of_b and b < a, short_of_b and a < b, kind)
        certificates = []
        with suppress(Rejected, InputError):
            for comparison in self._conditions(bad, binder):
                statement = Statement.read(f"{comparison} for {Printer().binder(binder)}")
                outcome = settled(statement.claim, allowed)
                if isinstance(outcome, Refuted):
                    x = failure(replayed(statement, outcome.root, "refuted")).witness()
                    return x if isinstance(x, Fraction) else None
                if not isinstance(outcome, Proved):
                    return None
                certificates.append(replayed(statement, outcome.root))
            return certificates
        return None

    def _conditions(self, bad: Fraction, binder: Binder) -> Iterator[str]:
        """That the point lies in the claim's ranges, where they vary; and that it fails there."""
        printer, refutation = Printer(), self.decision(bad).refutation
        found = None if refutation is None else failure(refutation)
        if found is None or found.undefined or found.link is None:
            raise Rejected("the claim is not false there")
        point = {name: x for name, x in found.point.items() if isinstance(x, Term)}
        if len(point) < len(found.point):
            raise Rejected("the point is a root")
        general = with_range(self.text, printer.binder(binder))
        binders, conditions = general.claim.cell
        for term, kind in Cell(binders[1:], conditions).constraints():
            if self.name in term.free:
                yield printer.signed(substituted(term, point), kind == ">")
        values = {name: printer.term(x) for name, x in point.items()}
        yield filled(str(general.links()[found.link].negated()), values)


def with_range(text: str, binder: str) -> Statement:
    """The claim with one more variable, which comes first."""
    chain, scope = parted(text)
    rest = f",{scope.removeprefix(' for')}" if scope.startswith(" for") else scope
    return Statement.read(f"{chain} for {binder}{rest}")
