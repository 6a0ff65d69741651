"""What the commands about claims share: a decision's status, its file and its JSON."""

from dataclasses import asdict
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verify.formats.claim import stated
from verify.formats.notation import written
from verify.formats.outcome import holds_refutation, keep_earlier, record_outcome

if TYPE_CHECKING:
    from verify.certified.claims import Decision

STATUS = {"proved": 0, "refuted": 1, "undecided": 3}


def save(decision: "Decision", file: Path) -> str:
    """Save the certificate. Return what there is to say about that."""
    if decision.certificate is not None:
        decision.certificate.save(file)
        return ""
    if decision.refutation is not None:
        kept = "" if holds_refutation(file) else keep_earlier(file)
        decision.refutation.save(file)
        return f"The certificate in {file} is a refutation.{kept}"
    question = stated(decision.claim, decision.a, decision.b)
    return record_outcome(file, question, decision.verdict, decision.reason)


def record(decision: "Decision") -> dict[str, Any]:
    x, ends = decision.witness, [end for end in (decision.a, decision.b) if end is not None]
    return {
        "claim": decision.claim,
        "on": [*map(written, ends)] or None,
        "verdict": decision.verdict,
        "witness": written(x) if isinstance(x, Fraction) else x and str(x),
        "box": decision.box and [written(end) for end in decision.box],
        "reason": decision.reason,
        "point": decision.point,
        "undefined": decision.undefined,
        "sides": decision.sides and [asdict(side) for side in decision.sides],
        "parts": [str(part) for part in decision.parts],
        "warning": decision.warning,
    }
