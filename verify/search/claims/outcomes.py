"""How a search for a proof ends when it finds none."""

from fractions import Fraction

from verify.formats.algebraic import AlgebraicNumber
from verify.formats.claim import Factor


class Refuted(Exception):
    """A witness for the checker to confirm. An irrational one comes with the goal's factors."""

    def __init__(
        self, witness: Fraction | AlgebraicNumber, factors: tuple[Factor, ...] = ()
    ) -> None:
        self.witness, self.factors = witness, factors


class Stuck(Exception):
    def __init__(self, u: Fraction, v: Fraction, cause: str) -> None:
        self.box, self.cause = (u, v), cause
