"""Writes the Coq proof of a cell. Nothing here is trusted: Coq's kernel decides."""

from fractions import Fraction
from math import lcm

from flint import arb

from verify.formats.certificate import Certificate
from verify.formats.errors import Undecided
from verify.search.precision import working_precision
from verify.search.thresholds.cover import Cover, NotCovered, Problem
from verify.search.thresholds.functions import Excess, OutOfWork, Work, real

PREAMBLE = """From Coq Require Import Reals ZArith List.
From SmartRule Require Import Spec Checker.
Import ListNotations.
"""


def proof(certificate: Certificate) -> str:
    """The text from `Proof.` to `Qed.`."""
    n, t, N0 = certificate.n, certificate.t, certificate.threshold
    if certificate.lemma != 9 or not certificate.exact or not isinstance(N0, int):
        raise Undecided("only exact cells of Lemma 9 are within the reach of the kernel")
    bits = N0.bit_length() + (12 if N0 < 2000 else 20)
    period, jobs = lcm(2, t.denominator), []
    try:
        with working_precision(2 * bits + 64):
            for first in range(N0, N0 + period if n > 1 else 0, 2):
                for N in range(first, first + 1000 * period, period):
                    if N * (1 - 2 * t) > 1:
                        try:
                            jobs.append(_job(n, t, N, True, bits))
                            break
                        except NotCovered:
                            jobs.append(_job(n, t, N, False, bits))
            if certificate.witness and certificate.witness.r:
                p, r = certificate.witness.p, certificate.witness.r
            else:
                r = Excess(n, Work()).peak(bits)[0] if n == N0 - 2 else Fraction(1, 4)
                p = r * Fraction(15, 16)
    except (NotCovered, OutOfWork):
        raise Undecided("no proof for the kernel was found") from None
    return (
        f"Proof. apply (check_sound {2 * bits + 32} {bits + 8} {n // 2} {period // 2} {_pair(t)}"
        f" {N0 // 2} ({_pair(p)}, {_pair(r)})\n [" + ";\n  ".join(jobs) + "]).\n"
        "vm_cast_no_check (eq_refl true). Qed."
    )


def _pair(x: Fraction) -> str:
    return f"({x.numerator:#x}, {x.denominator:#x})%Z"


def _job(n: int, t: Fraction, N: int, chain: bool, bits: int) -> str:
    cover = Cover(Problem(n, t, 8 if chain else 9, bits, Work()), N, N)
    if chain:
        height = (N + 1) * t * (1 - t) + max(cover.alpha - t * (N + 1), 0) * (1 - 2 * t)
        cover.factor = (real(height) / (2 * arb.pi())).sqrt() / cover.lower_edge.kernel(real(t))
    block = cover.block(120 if chain else 1000)
    kind = "Chain" if chain else "Window" if block.bound == "window" else "Single"
    pieces = "; ".join(f"({_pair(p.v)}, {_pair(p.x)})" for p in block.pieces)
    return f"Job {kind} {N:#x} {_pair(cover.peak)} [{pieces}]"
