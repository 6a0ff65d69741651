"""The decisions on a file of claims, as the rows of a suite."""

from collections import Counter
from collections.abc import Sequence
from textwrap import indent

from verify.certified.claims import Decision
from verify.formats.claim import stated
from verify.formats.claim_lists import Entry
from verify.reports import wording
from verify.suite import Basis, Check, Finding, Result, Source, Status, Verdict
from verify.suite.claims import REPLAYED


def result(file: str, entry: Entry, decision: Decision) -> Result:
    """A file keeps no record of verdicts, so the one reached is taken as recorded.

    >>> from verify import prove
    >>> str(result("mine.txt", Entry(1, "pi", "pi > 3"), prove("pi > 3")).basis)
    'certificate'
    """
    verdict, claim = Verdict(decision.verdict), stated(decision.claim, decision.a, decision.b)
    detail = " ".join(
        [*[f"{REPLAYED}."] * (verdict is Verdict.PROVED), *str(decision).splitlines()[1:]]
    )
    check = Check(
        id=entry.id,
        statement=wording.claimed(claim, decision.undefined),
        verdict=verdict,
        scope="exactly as stated",
        method="The search looks for a certificate, and the checker replays it.",
        work=lambda: Finding(verdict, detail),
        source=Source(file, entry.id if entry.id != f"line-{entry.line}" else f"line {entry.line}"),
    )
    return Result(
        suite=file,
        check=check,
        status=Status.PASSED,
        verdict=verdict,
        detail=detail,
        basis=Basis.NONE if verdict is Verdict.UNDECIDED else Basis.CERTIFICATE,
    )


def listing(entries: Sequence[Entry], texts: Sequence[str]) -> str:
    """Each claim's name, and beside it what `prove` says of it.

    >>> listing([Entry(1, "pi", "pi > 3")], ["proved: pi > 3"])
    'pi  proved: pi > 3'
    """
    width = max(len(entry.id) for entry in entries) + 2
    pairs = zip(entries, texts, strict=True)
    return "\n".join(entry.id + indent(text, " " * width)[len(entry.id) :] for entry, text in pairs)


def tally(decisions: Sequence[Decision]) -> dict[str, int]:
    """How many claims have each verdict.

    >>> tally([])
    {'proved': 0, 'refuted': 0, 'undecided': 0}
    """
    found = Counter[str](decision.verdict for decision in decisions)
    return {verdict: found[verdict] for verdict in ("proved", "refuted", "undecided")}
