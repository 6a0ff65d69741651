"""Writes the Coq proof of a cell. Nothing here is trusted: Coq's kernel decides.

docs/proofs/kernel.md explains the proof, and Table/Checker.v reads it.
"""

from fractions import Fraction

from verify.formats.certificate import Certificate, Piece
from verify.search.kernel.evidence import Evidence, find_evidence
from verify.search.kernel.grids import Job
from verify.search.thresholds.functions import magnitude

PREAMBLE = """From Coq Require Import Reals ZArith List.
From SmartRule Require Import Spec Checker.
Import ListNotations.
"""


def proof(certificate: Certificate) -> str:
    """The text from `Proof.` to `Qed.`. It does not repeat the claim: Coq reads that off the goal.

    Raises Undecided, with the reason, if the cell is out of reach.
    """
    evidence = find_evidence(certificate)
    if isinstance(certificate.threshold, int):
        theorem = "threshold_checked" if certificate.exact else "bracket_checked"
        start = ""
    else:
        theorem, start = "far_bracket_checked", f" {evidence.jobs[0].first // 2:d}"
    return (
        f"Proof.\n  apply ({theorem} ({_evidence(certificate, evidence)})%Z{start}).\n"
        "  vm_cast_no_check (eq_refl true).\nQed."
    )


def _evidence(cell: Certificate, evidence: Evidence) -> str:
    accurate = evidence.bits + 6
    # A power with the exponent N loses as many bits as N has.
    sizes = [cell.n, *(job.last for job in evidence.jobs)]
    long = accurate + 16 + max(sizes).bit_length()
    least_log = 2 * max(0, -magnitude(evidence.least)) + 2 * accurate + 100
    jobs = ";".join(f"\n    {_job(job)}" for job in evidence.jobs)
    witness = f"{_number(evidence.p)} {_number(evidence.r)}"
    return f"Evidence {long:d} {accurate:d} {least_log:d} {witness} [{jobs}]"


def _job(job: Job) -> str:
    more = (job.last - job.first) // 2
    extent = f"({job.kind} {more:d})" if job.kind in ("Block", "Chain") else job.kind
    return f"Job {extent} {_option(job.peak)} [{'; '.join(map(_piece, job.pieces))}]"


def _piece(piece: Piece) -> str:
    return f"Piece {_number(piece.v)} {_option(piece.x)}"


def _option(x: Fraction | None) -> str:
    return f"(Some {_number(x)})" if x else "None"


def _number(x: Fraction) -> str:
    """Coq reads a long numeral slowly, so a power of two is written as one."""
    top, bottom = x.as_integer_ratio()
    shift = bottom.bit_length() - 1
    return f"({top:#x}, 2 ^ {shift:d})" if bottom == 1 << shift else f"({top:#x}, {bottom:#x})"
