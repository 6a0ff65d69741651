"""A citation of one check, cell or certificate, as a BibTeX entry or a LaTeX sentence."""

import shlex
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from verify.formats.cell import cell_name, size_text
from verify.formats.certificate import Certificate
from verify.formats.claim import ClaimCertificate
from verify.reports import wording
from verify.reports.digest import cell_digest, check_digest, claim_digest
from verify.reports.release import YEAR, software
from verify.reports.templating import LATEX
from verify.suite import Basis, Result, Source, Verdict

if TYPE_CHECKING:
    from verify.kernel.audit import Accepted

PAPER = "V. Pestov, Journal of Machine Learning Research 23(157), 2022"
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
    basis: Basis
    steps: tuple[str, ...]
    theorems: tuple[str, ...] = ()
    proof: str | None
    source: Source | None
    software: str
    year: int = YEAR
    digest: str
    command: str


def cite_check(result: Result) -> Citation:
    """The citation of a check that has passed.

    >>> from verify.suite import run
    >>> cite_check(run("eq-2")[0]).command
    'smart-verify run pestov:eq-2'
    """
    id = f"{result.suite}:{result.check.id}"
    theorem = result.check.theorem if result.basis is Basis.KERNEL else None
    return Citation(
        id=id,
        claim=result.check.statement,
        verdict=result.verdict,
        scope=result.check.scope,
        detail=result.detail,
        corrects=result.check.corrects,
        basis=result.basis,
        steps=result.steps,
        theorems=theorem.names if theorem else (),
        proof=result.check.proof,
        source=result.check.source,
        software=software(result.suite),
        digest=check_digest(result),
        command=shlex.join(["smart-verify", "run", id, *(["--kernel"] if theorem else [])]),
    )


def cite_cell(
    certificate: Certificate, table: str | None, theorem: "Accepted | None" = None
) -> Citation:
    """The citation of an accepted certificate, from the shipped table or the directory `table`.

    With the `theorem` that Coq made of it, the basis is `kernel`.

    >>> from verify import load_table
    >>> certificate = load_table().certificate(5, "1/20")
    >>> cite_cell(certificate, None).id
    'lemma9-n5-t1_20'
    """
    lemma, n, t = certificate.lemma, certificate.n, certificate.t
    id, upper = cell_name(n, t, lemma), size_text(certificate.threshold)
    value, scope = f"N({n}, {t}) = {upper}", f"n = {n} and t = {t} only"
    if not certificate.exact:
        value = f"{size_text(certificate.lower)} ≤ N({n}, {t}) ≤ {upper}"
        scope += "; the upper bound is sufficient, and perhaps not least"
    citation = Citation(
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
        basis=Basis.CERTIFICATE,
        steps=(),
        proof=None,
        source=Source(PAPER, f"Lemma {lemma}"),
        software=software(),
        digest=cell_digest(certificate),
        command=shlex.join(["smart-verify", "cite", id, *(["--table", table] if table else [])]),
    )
    if theorem is None:
        return citation
    return replace(
        citation,
        detail=f"Coq's kernel accepted `{theorem.claim.name}`",
        basis=Basis.KERNEL,
        steps=(f"`{theorem.claim.name} : {theorem.statement}`",),
        theorems=(theorem.claim.name,),
        command=f"{citation.command} --kernel",
    )


def cite_file(
    certificate: Certificate | ClaimCertificate, name: str, theorem: "Accepted | None" = None
) -> Citation:
    """The citation of an accepted certificate that its reader gets as the file `name`.

    >>> from verify import prove
    >>> cite_file(prove("pi < 3").refutation, "pi.json").detail
    'It is false.'
    """
    plain = "." in name and not name.startswith("-")  # or else `cite` would not take it for a file
    command = shlex.join(["smart-verify", "cite", name if plain else f"./{name}"])
    if isinstance(certificate, Certificate):
        command += " --kernel" * (theorem is not None)
        return replace(cite_cell(certificate, None, theorem), command=command)
    from verify.certified.claims import emptiness
    from verify.certified.refutations import failure
    from verify.certified.statements import Statement

    found = failure(certificate) if certificate.verdict == "refuted" else None
    warning = None if found else emptiness(Statement.of(certificate))
    digest = claim_digest(certificate)
    return Citation(
        id=f"claim-{digest[:8]}",
        claim=wording.claimed(str(certificate), found is not None and found.undefined),
        verdict=Verdict(certificate.verdict),
        scope="exactly as stated" + f", but {warning}" * (warning is not None),
        detail="the checker replayed the certificate" if found is None else found.reason,
        corrects=None,
        basis=Basis.CERTIFICATE,
        steps=(),
        proof=None,
        source=Source(f"the certificate {name}", "its claim"),
        software=software(),
        digest=digest,
        command=command,
    )


def bibtex(citation: Citation) -> str:
    """An entry with no author: the styles sort and label it by `key`.

    >>> from verify.suite import run
    >>> bibtex(cite_check(run("eq-2")[0])).splitlines()[0]
    '@misc{smart-verify:pestov:eq-2,'
    """
    return LATEX.get_template("citation.bib").render(citation=citation).rstrip()


def latex(citation: Citation) -> str:
    r"""Sentences for a paper, under a comment that holds the digest.

    >>> from verify.suite import run
    >>> print(latex(cite_check(run("eq-2")[0])).splitlines()[1].partition(" of ")[0])
    The check \texttt{pestov:eq-2}
    """
    return LATEX.get_template("citation.tex").render(citation=citation).rstrip()
