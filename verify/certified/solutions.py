"""The best constant, or the least sample size, for which a claim holds."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor
from typing import Literal, NoReturn

from verify.certified.brackets import SMALLEST, Family, Grid, with_range
from verify.certified.claims import Decision, closed_range
from verify.certified.searches import BRIEF
from verify.certified.statements import filled, names_in, parted
from verify.checker.language.parser import RESERVED, parse_claim
from verify.formats import numbers
from verify.formats.claim import ClaimCertificate
from verify.formats.errors import InputError
from verify.formats.notation import rounded, short_repr, written
from verify.formats.numbers import RationalLike

MAX_DIGITS, MAX_RESTARTS = 50, 40


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The claim is proved at `proved_at`, and refuted at the better value `refuted_at`.

    If `optimal`, the certificates `beyond` show that it fails at every still better value of the
    range, so the best value lies from `lower` to `upper`; `exact` says that these are equal. If
    not, they only bracket a place where the claim starts to hold. With no proof, they are None.
    """

    claim: str
    name: str
    sense: Literal["least", "greatest"]
    verdict: Literal["solved", "refuted", "undecided"]
    lower: Fraction | None
    upper: Fraction | None
    exact: bool
    optimal: bool
    proved_at: Fraction | None = field(repr=False)
    refuted_at: Fraction | None = field(repr=False)
    proof: Decision | None = field(repr=False)
    refutation: Decision | None = field(repr=False)
    beyond: tuple[ClaimCertificate, ...] = field(repr=False)

    __repr__ = short_repr

    def __bool__(self) -> NoReturn:
        raise TypeError("a solution has no truth value: read .verdict")

    def __str__(self) -> str:
        name, better = self.name, "smaller" if self.sense == "least" else "greater"
        if self.lower is None or self.upper is None:
            found = "no" if self.verdict == "refuted" else "no proof was found for any"
            lines = [f"{self.verdict}: {found} {name} in the range" + " will do" * self.optimal]
        else:
            lower, upper = decimal(self.lower), decimal(self.upper)
            subject = (
                f"the {self.sense} {name}" if self.optimal else f"a locally {self.sense} {name}"
            )
            value = f"is {lower}" if self.exact else f"lies in [{lower}, {upper}]"
            lines = [f"{self.verdict}: {subject} {value}"]
        if self.proved_at is not None:
            lines.append(f"At {name} = {decimal(self.proved_at)}, the claim is proved.")
        if self.proof is not None and self.proof.warning is not None:
            lines.append(f"Warning: {self.proof.warning}")
        if self.refuted_at is not None and self.refutation is not None:
            how = "refuted" + " as undefined" * self.refutation.undefined
            where = f" {self.refutation.reason}" * bool(self.refutation.point)
            lines.append(f"At {name} = {decimal(self.refuted_at)}, it is {how}.{where}")
        if self.optimal and self.refuted_at is None:
            lines.append(f"That is the end of the range: a {better} {name} was not tried.")
        elif self.optimal:
            lines.append(f"It fails for every {better} {name} in the range, too.")
        else:
            lines.append(f"It is not shown that no {better} {name} will do.")
        return "\n".join(lines)


def decimal(x: Fraction) -> str:
    """Exactly x: as a decimal, if it is one."""
    digits = rounded(x, 2 * MAX_DIGITS)
    return written(x) if x.denominator == 1 or digits != x else f"{digits:g}"


def solve(
    claim: str,
    *,
    least: str | None = None,
    greatest: str | None = None,
    within: tuple[RationalLike, RationalLike],
    integer: bool = False,
    odd: bool = False,
    digits: int | str = 6,
) -> Solution:
    """Find the `least` or `greatest` value of a name, `within` a range, that makes a claim hold.

    The name is real, and is found to that many significant `digits`, unless it is an `integer` or
    is `odd`. docs/guide/claims.md says what is certified.

    >>> print(solve("2*exp(-2*n*0.01^2) <= 0.05", least="n", within=(1, 10**6), integer=True).upper)
    18445
    """
    name = _name(claim, least, greatest)
    try:
        a, b = within
    except (TypeError, ValueError):
        raise InputError("within must be a pair of ends, such as (0, 10)") from None
    low, high = closed_range(a, b)
    if not 1 <= (digits := numbers.integer(digits, "digits")) <= MAX_DIGITS:
        raise InputError(f"digits must be from 1 to {MAX_DIGITS}")
    grid = Grid(2 if odd else 1 if integer else 0, digits, (high - low) * SMALLEST)
    if grid.stride:
        low, high = (
            Fraction(ceil(low) | odd),
            Fraction(floor(high) - (odd and floor(high) % 2 == 0)),
        )
        if low > high:
            raise InputError(f"the range holds no {'odd ' * odd}integer")
    family = Family(claim, name, grid, *((low, high) if least else (high, low)))
    return _solution(family, "least" if least else "greatest")


def _name(claim: str, least: str | None, greatest: str | None) -> str:
    if (least is None) == (greatest is None):
        raise InputError("name the unknown as either the least or the greatest")
    name = least or greatest
    if not (isinstance(name, str) and name.isidentifier()) or name in RESERVED:
        raise InputError("the unknown needs a name such as c or n, and not e, pi or a function's")
    if not isinstance(claim, str):
        raise InputError(f"a claim is a string, not a {type(claim).__name__}")
    if name not in names_in(claim):
        raise InputError(f"{name[:20]} does not occur in the claim")
    if f" {name} in " in parted(claim)[1].replace(",", " ") + " ":
        raise InputError(f"{name[:20]} is the unknown, so it takes no range from `for`")
    parse_claim(filled(claim, {name: "1".rjust(len(name), "0")}))  # The columns stay the user's.
    with_range(claim, f"{name} in [0, 1]")  # With a number for n, 2n would pass.
    return name


def _solution(family: Family, sense: Literal["least", "greatest"]) -> Solution:
    worst, beyond = family.worst, None
    for _ in range(MAX_RESTARTS):
        good = family.proved_value(worst)
        bad = family.refuted_value(good)
        found = [] if good == family.best else None if bad is None else family.beyond(bad)
        if not isinstance(found, Fraction):
            beyond = found
            break
        worst = found  # The claim holds again, further on.
    optimal = beyond is not None and (good is not None or bad == family.worst)
    edge = family.best if bad is None else bad
    close = good is not None and (
        good == edge or (bad is not None and family.grid.between(edge, good) is None)
    )
    if good is not None and bad is not None and optimal:
        edge += family.step
        if close and not family.step:
            up_to = family.same_point(bad, family.best, good, BRIEF, short_of_b=True)
            edge, beyond = (good, up_to) if isinstance(up_to, list) else (edge, beyond)
    lower, upper = (None, None) if good is None else sorted((edge, good))
    return Solution(
        claim=family.text,
        name=family.name,
        sense=sense,
        verdict="solved" if close else "refuted" if good is None and optimal else "undecided",
        lower=lower,
        upper=upper,
        exact=optimal and edge == good,
        optimal=optimal,
        proved_at=good,
        refuted_at=bad,
        proof=None if good is None else family.decision(good),
        refutation=None if bad is None else family.decision(bad),
        beyond=tuple(beyond or ()),
    )
