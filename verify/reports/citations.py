"""A citation of one check or one cell, as a BibTeX entry or a LaTeX sentence."""

import re
import shlex
from dataclasses import dataclass

from verify.formats.cell import cell_name, size_text
from verify.formats.certificate import Certificate
from verify.reports import rows, tex
from verify.reports.digest import cell_digest, check_digest
from verify.suite import Result, Verdict

# The inequality and the range of p, as in docs/proofs/thresholds.md.
_MIXTURE = "S E(p) + (1−S) L(p,N) ≤ L(p,{n})"
_CLAIMS = {
    5: "E(p) ≤ L(p,{n}) for all p in [t, 1−t], where t = {t}",
    8: _MIXTURE + " for all p in [0, 1/2], where t = {t}, S = P[Bin(N,p) > tN]",
    9: _MIXTURE + " for all p in [0, 1], where t = {t}, S = P[tN < Bin(N,p) < (1−t)N]",
}


@dataclass(frozen=True, kw_only=True)
class Citation:
    """Its fields are keys of `cite --json`."""

    id: str
    claim: str
    verdict: Verdict
    scope: str
    detail: str
    corrects: str | None
    software: str
    digest: str
    command: str


def cite_check(result: Result) -> Citation:
    """The citation of a check that has passed."""
    id = f"{result.suite}:{result.check.id}"
    return Citation(
        id=id,
        claim=result.check.statement,
        verdict=result.verdict,
        scope=result.check.scope,
        detail=result.detail,
        corrects=result.check.corrects,
        software=rows.software(result.suite),
        digest=check_digest(result),
        command=shlex.join(["smart-verify", "run", id]),
    )


def cite_cell(certificate: Certificate, table: str | None) -> Citation:
    """The citation of an accepted certificate, from the shipped table or the directory `table`."""
    lemma, n, t = certificate.lemma, certificate.n, certificate.t
    id, upper = cell_name(n, t, lemma), size_text(certificate.threshold)
    value, scope = f"N({n}, {t}) = {upper}", f"n = {n} and t = {t} only"
    if not certificate.exact:
        value = f"{size_text(certificate.lower)} ≤ N({n}, {t}) ≤ {upper}"
        scope += "; the upper bound is sufficient, and perhaps not least"
    return Citation(
        id=id,
        claim=(
            f"In Pestov's Lemma {lemma}, {value}. This is the least odd number from which on every "
            f"odd N has {_CLAIMS[lemma].format(n=n, t=t)}, L(p,N) is the error of a majority vote "
            "among N labels, and E is its concave envelope in p."
        ),
        verdict=Verdict.PROVED,
        scope=scope,
        detail="the checker replayed the certificate",
        corrects=None,
        software=rows.software(),
        digest=cell_digest(certificate),
        command=shlex.join(["smart-verify", "cite", id, *(["--table", table] if table else [])]),
    )


def bibtex(citation: Citation) -> str:
    """An entry with no author and no year: the styles sort and label it by `key`."""
    fields = {
        "key": rows.PROJECT,
        "title": f"{{Check {tex.code(citation.id)}: {citation.verdict}}}",
        "howpublished": f"Software, {tex.literal(citation.software)}",
        "note": f"Verdict: {_verdict(citation)}. {_body(citation)}",
        "digest": citation.digest,
    }
    key = re.sub(r"[^A-Za-z0-9:._-]", "-", citation.id)
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items()]
    return f"@misc{{smart-verify:{key},\n{''.join(lines)}}}"


def latex(citation: Citation) -> str:
    return (
        f"% SHA-256 {citation.digest}\n"
        f"The check {tex.code(citation.id)} of {tex.literal(citation.software)} has the verdict "
        f"{_verdict(citation)}. {_body(citation)}"
    )


def _verdict(citation: Citation) -> str:
    return rf"\emph{{{citation.verdict}}} ({rows.MEANINGS[citation.verdict]})"


def _body(citation: Citation) -> str:
    label = "False statement" if citation.verdict is Verdict.REFUTED else "Statement"
    parts = [f"{label}: ``{_sentence(citation.claim)}''", f"Scope: {_sentence(citation.scope)}"]
    if citation.corrects is not None:
        parts.append(f"This is a corrected form of {tex.code(citation.corrects)}.")
    if citation.verdict is not Verdict.PROVED:
        parts.append(f"{rows.detail_label(citation.verdict)}: {_sentence(citation.detail)}")
    parts.append(f"Replay: {tex.code(citation.command)}.")
    parts.append(f"SHA-256: {tex.code(citation.digest)}.")
    return " ".join(parts)


def _sentence(text: str) -> str:
    return tex.prose(text.strip().removesuffix(".")) + "."
