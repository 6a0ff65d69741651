"""A cell as a statement in Coq, in the words of proofs_checks/coq/Spec.v."""

from decimal import Decimal

from verify.formats.cell import Cell

# Coq holds n in unary, and from here on it no longer prints a `nat` as it was typed.
_LONG_NAT = 5000


def theorem_name(cell: Cell) -> str:
    """The cell's id, with underscores.

    >>> from fractions import Fraction
    >>> theorem_name(Cell(9, 5, Fraction(1, 20), 81, 81))
    'lemma9_n5_t1_20'
    """
    return f"lemma{cell.lemma:d}_n{cell.n:d}_t{cell.t.numerator:d}_{cell.t.denominator:d}"


def statement(cell: Cell) -> str:
    """What the cell claims. Coq prints it back the same, up to white space.

    >>> from fractions import Fraction
    >>> statement(Cell(9, 5, Fraction(1, 20), 81, 81))
    'IsThreshold Lemma9 5 (1 / 20) 81'
    >>> statement(Cell(5, 10001, Fraction(1, 4), Decimal("1.96e+1252"), Decimal("1.98e+1252")))
    'IsBracket Lemma5 (Z.to_nat 10001) (1 / 4) (196 * 10 ^ 1250) (198 * 10 ^ 1250)'
    """
    n = f"{cell.n:d}" if cell.n < _LONG_NAT else f"(Z.to_nat {cell.n:d})"
    subject = f"Lemma{cell.lemma:d} {n} ({cell.t.numerator:d} / {cell.t.denominator:d})"
    if cell.exact:
        return f"IsThreshold {subject} {_end(cell.threshold)}"
    return f"IsBracket {subject} {_end(cell.lower)} {_end(cell.threshold)}"


def scientific(size: Decimal) -> tuple[int, int]:
    """The integers m and e with size = m 10^e, as the statement writes them."""
    sign, digits, exponent = size.as_tuple()
    return int(Decimal((sign, digits, 0))), int(exponent)


def _end(size: int | Decimal) -> str:
    if isinstance(size, Decimal):
        mantissa, exponent = scientific(size)
        return f"({mantissa} * 10 ^ {exponent})"
    return f"{size:d}"
