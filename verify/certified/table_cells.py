"""One cell of a table, replayed before anything relies on it."""

from fractions import Fraction

from verify.checker import check
from verify.checker.conditions import Rejected
from verify.formats.certificate import Certificate
from verify.formats.errors import InputError
from verify.formats.lookup import Table


def replayed(table: Table, n: int, t: Fraction) -> Certificate:
    """The cell's certificate, which the checker has accepted. Otherwise Rejected says why not."""
    try:
        certificate = table.certificate(n, t)
    except InputError as error:
        raise Rejected(str(error)) from None
    report = check(certificate)
    if report.checked == 1 and report.rejected == ():
        return certificate
    raise Rejected(report.rejected[0].reason)
