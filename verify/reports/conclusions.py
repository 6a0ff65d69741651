"""The opening of a report. Every sentence is derived from the results, and from nothing else."""

from collections import Counter
from collections.abc import Iterator, Sequence

from verify.reports import rows, wording
from verify.suite import Basis, Impact, Result, Verdict

# A suite's row with this id, if it has one, heads its conclusions.
HEADLINE = "main-theorem"
_IMPACTS = {
    Impact.THEOREM: "Touching the theorem",
    Impact.CORNER_CASE: "Corner cases",
    Impact.MISPRINT: "Misprints",
    None: "Not ranked",
}


def conclusions(members: Sequence[Result]) -> dict[str, str]:
    """Paragraphs by their labels, for the results of one suite.

    >>> from verify.suite import run
    >>> list(conclusions(run("eq-2")))
    ['Checked', 'Refuted']
    """
    passed = [result for result in members if result.passed]
    paragraphs = {
        "Failed": _failed([result for result in members if not result.passed]),
        "Checked": _checked(members),
        "Main theorem": _headline(members),
        "Refuted": _refuted(members),
        "Proved": _proved([r for r in passed if r.verdict is Verdict.PROVED]),
        "Left open": _open(passed),
    }
    texts = {label: " ".join(sentences) for label, sentences in paragraphs.items()}
    return {label: text for label, text in texts.items() if text}


def _failed(failed: Sequence[Result]) -> Iterator[str]:
    if failed:
        yield f"{_count(len(failed), 'check')} did not reach the verdict on record:"
        yield ", ".join(f"`{r.check.id}` ({r.status})" for r in failed) + "."
        yield "Nothing is concluded from a check that failed."


def _checked(members: Sequence[Result]) -> Iterator[str]:
    if others := rows.left_out(members):
        yield f"Only {len(members)} of the suite's {len(members) + others} statements."
        yield "This run is partial, and says nothing of the others."
    else:
        yield f"{_count(len(members), 'statement')}."
    if texts := Counter(r.check.source.text for r in members if r.check.source):
        yield "The text is" if len(texts) == 1 else "The texts are"
        yield "; ".join(f"“{text}”" for text, _ in texts.most_common()) + "."


def _headline(members: Sequence[Result]) -> Iterator[str]:
    for result in members:
        if result.check.id == HEADLINE and result.passed:
            meaning = wording.meaning(result.verdict, result.basis)
            yield f"“{result.check.statement}” Verdict: {result.verdict} ({meaning})."
            yield f"Scope: {result.check.scope.removesuffix('.')}."
            # Its detail may speak of any other row.
            if all(r.passed for r in members) and not rows.left_out(members):
                yield f"{wording.detail_label(result.verdict)}: {result.detail.removesuffix('.')}."
            if pointer := wording.prose_pointer(result.basis, result.check.proof):
                yield f"Prose: {pointer.removesuffix('.')}."


def _refuted(members: Sequence[Result]) -> Iterator[str]:
    if not (errata := rows.errata(members)):
        return
    yield f"{_count(len(errata), 'statement')}, with witnesses below."
    for impact, label in _IMPACTS.items():
        if names := [rows.name(false) for false, _ in errata if false.check.impact is impact]:
            yield f"{label}: {'; '.join(dict.fromkeys(names))}."
    mended = Counter(form.verdict for _, forms in errata for form in forms if form.passed)
    if mended:
        yield "Their corrected forms in this run:"
        yield ", ".join(f"{mended[v]} with the verdict {v}" for v in Verdict if mended[v]) + "."


def _proved(proved: Sequence[Result]) -> Iterator[str]:
    for basis in Basis:
        if ids := [f"`{result.check.id}`" for result in proved if result.basis is basis]:
            yield f"{_count(len(ids), 'statement')} by {basis} ({wording.BASES[basis]}):"
            yield ", ".join(ids) + "."


def _open(passed: Sequence[Result]) -> Iterator[str]:
    for verdict in (Verdict.INSTANCES, Verdict.UNDECIDED, Verdict.NOT_CHECKED):
        if found := [result for result in passed if result.verdict is verdict]:
            written = sum(result.check.proof is not None for result in found)
            prose = f" (a proof in prose is named for {written})" * (written > 0)
            yield f"For {_count(len(found), 'statement')}, {wording.VERDICTS[verdict]}{prose}."


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
