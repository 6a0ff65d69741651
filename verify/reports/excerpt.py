"""A few cells of the shipped table, for the reports on the paper that defines N(n,t)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from verify.certified.table_cells import replayed
from verify.checker.conditions import Rejected
from verify.formats.cell import size_text
from verify.suite import Result
from verify.tables import Table, load_table

_ROW = ("pestov", "lemma-9")
_NS = (3, 5, 9, 15, 21)
_TS = tuple(map(Fraction, ("1/20", "1/10", "1/4", "2/5")))


class Excerpt(NamedTuple):
    """`lines` holds the value at each t, for each n."""

    caption: str
    ts: tuple[Fraction, ...]
    lines: dict[int, list[str]]


def excerpt(results: Sequence[Result]) -> Excerpt | None:
    """The cells, each replayed now; or None, unless Lemma 9's row is among those that passed.

    >>> excerpt([]) is None
    True
    """
    if not any(r.passed and (r.suite, r.check.id) == _ROW for r in results):
        return None
    table = load_table()
    caption = (
        "N(n,t) is the least odd size from which on the inequality of Lemma 9 holds for every odd "
        f"N and every p. These are {len(_NS) * len(_TS)} of the {len(table.cells)} cells of the "
        "shipped table. The basis of each number is a certificate, which the checker replayed for "
        "this report."
    )
    return Excerpt(caption, _TS, {n: [_value(table, n, t) for t in _TS] for n in _NS})


def _value(table: Table, n: int, t: Fraction) -> str:
    try:
        certificate = replayed(table, n, t)
    except Rejected:
        return "REJECTED"
    return "≤ " * (not certificate.exact) + size_text(certificate.threshold)
