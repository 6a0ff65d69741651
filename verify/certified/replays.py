"""From what the search found to a certificate that the checker has accepted."""

from typing import Literal

from verify.certified.statements import Statement
from verify.checker import check
from verify.checker.conditions import Rejected
from verify.checker.language.proofs import Proof, to_tables
from verify.formats.claim import ClaimCertificate
from verify.formats.errors import Undecided


def replayed(
    statement: Statement, root: Proof, verdict: Literal["proved", "refuted"] = "proved"
) -> ClaimCertificate:
    """The certificate, if the checker accepts it. If not, Rejected says why."""
    a, b = statement.on or (None, None)
    certificate = ClaimCertificate(statement.text, a, b, (), to_tables(root), verdict)
    try:
        report = check(certificate)
    except Undecided as error:
        raise Rejected(f"it is too long to replay: {error}") from None
    if report.checked == 1 and report.rejected == () and report.refutes is (verdict == "refuted"):
        return certificate
    raise Rejected("; ".join(each.reason for each in report.rejected))
