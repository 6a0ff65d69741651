"""Where a schedule's numbers come from: the user's ε and δ, and certified values of N(n,t)."""

from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache

from verify.certified.table_cells import replayed
from verify.checker.conditions import Rejected, require
from verify.formats.cell import Cell, cell_name
from verify.formats.documents import StrPath
from verify.formats.errors import InputError, MissingCell
from verify.formats.numbers import MAX_LEVEL_DIGITS, rational
from verify.schedules.model import RejectedSchedule
from verify.tables import Table, load_table

# b_k >= k^2 b_(k-1), so no schedule that can be certified comes near this.
MAX_STEPS = 100
_shipped = cache(load_table)


def level(value: object, name: str) -> Fraction:
    """An ε or a δ. Its range is a condition on the schedule, and is checked elsewhere."""
    number = rational(value, name)
    if max(abs(number.numerator), number.denominator) > 10**MAX_LEVEL_DIGITS:
        raise InputError(
            f"the numerator and denominator of {name} are limited to 10^{MAX_LEVEL_DIGITS}"
        )
    return number


def range_fault(k: int, epsilon: Fraction, delta: Fraction) -> str | None:
    if not 0 < epsilon < Fraction(1, 2):
        return f"epsilon_{k} = {epsilon} is not strictly between 0 and 1/2"
    if not 0 < delta < 1:
        return f"delta_{k} = {delta} is not strictly between 0 and 1"
    return None


def own_table(table: Table | StrPath | None) -> Table | None:
    """The user's table, if there is one. It must be of Lemma 9."""
    if table is None:
        return None
    loaded = table if isinstance(table, Table) else load_table(table)
    if loaded.lemma != 9:
        raise InputError(f"a schedule needs a table of Lemma 9, not of Lemma {loaded.lemma}")
    return loaded


def has_cell(table: Table, n: int, t: Fraction) -> bool:
    return any((cell.n, cell.t) == (n, t) for cell in table.cells)


def certified_cell(n: int, t: Fraction, table: Table | None) -> Cell:
    """N(n,t) from the user's table, else from the shipped one, else from `threshold`."""
    if table is not None and has_cell(table, n, t):
        return _replayed(table, n, t)
    return Cell(9, n, t, *_ends(n, t))


def _replayed(table: Table, n: int, t: Fraction) -> Cell:
    try:
        certificate = replayed(table, n, t)
        require(certificate.lemma == 9, "it is not of Lemma 9")
    except Rejected as error:
        name = cell_name(n, t, 9)
        raise RejectedSchedule(f"the table's cell {name} is rejected: {error}") from None
    return Cell(9, n, t, certificate.lower, certificate.threshold)


@lru_cache(maxsize=1024)
def _ends(n: int, t: Fraction) -> tuple[int | Decimal, int | Decimal]:
    try:
        cell = _shipped().lookup(n, t)
    except MissingCell:
        from verify.certified.thresholds import threshold

        cell = threshold(n, t)
    return cell.lower, cell.threshold
