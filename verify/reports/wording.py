"""What a verdict and its basis mean, in the words that every listing, report and citation uses."""

from verify.suite import Basis, Verdict

VERDICTS = {
    Verdict.PROVED: "established throughout its scope, as far as its basis can be trusted",
    Verdict.INSTANCES: "only the cases in the scope were checked",
    Verdict.REFUTED: "a witness shows the statement false, as far as its basis can be trusted",
    Verdict.UNDECIDED: "nothing was established",
    Verdict.NOT_CHECKED: "the machine made no attempt to verify the statement",
}
BASES = {
    Basis.KERNEL: (
        "Coq's kernel accepted a formal statement, and the reader must confirm its meaning"
    ),
    Basis.CERTIFICATE: "the checker read the statement and replayed its certificate",
    Basis.COMPUTATION: (
        "the check's own exact code covered every case of the scope, or evaluated the witness"
    ),
    Basis.ARGUMENT: "the listed steps were checked by machine, and the rest is prose",
    Basis.NONE: "nothing is claimed",
}
AUTHORSHIP = (
    "The prose proofs of the built-in suites were written by language models. "
    "No machine has checked that prose, so please read it before relying on it."
)
_OUTRIGHT = {
    Verdict.PROVED: "the statement holds throughout its scope",
    Verdict.REFUTED: "the statement is false",
}
_ARGUED = {
    Verdict.PROVED: "by an argument that is only partly machine-checked",
    Verdict.REFUTED: "by a witness and an argument that is only partly machine-checked",
}


def meaning(verdict: Verdict, basis: Basis) -> str:
    """What may be said of a statement. Nothing that rests on prose is said outright.

    >>> meaning(Verdict.PROVED, Basis.ARGUMENT)
    'by an argument that is only partly machine-checked'
    """
    return (_ARGUED if basis is Basis.ARGUMENT else _OUTRIGHT).get(verdict, VERDICTS[verdict])


def detail_label(verdict: Verdict) -> str:
    """What a result's detail is, given its verdict.

    >>> detail_label(Verdict.REFUTED)
    'Witness'
    """
    if verdict in (Verdict.UNDECIDED, Verdict.NOT_CHECKED):
        return "Reason"
    return "Witness" if verdict is Verdict.REFUTED else "Evidence"


def theorem_pointer(basis: Basis, names: tuple[str, ...]) -> str:
    """A theorem that this run did not compile is only said to exist.

    >>> theorem_pointer(Basis.KERNEL, ("lemma_2",))
    '`lemma_2`, compiled by Coq in this run'
    """
    listed = ", ".join(f"`{name}`" for name in names)
    if basis is Basis.KERNEL:
        return f"{listed}, compiled by Coq in this run"
    return f"the Coq sources have {listed}; this verdict does not rest on that (see `--kernel`)"


def prose_pointer(basis: Basis, proof: str | None) -> str | None:
    """Where the prose is. An argument that names none must say so.

    >>> prose_pointer(Basis.ARGUMENT, None)
    'the check names none'
    """
    return proof or ("the check names none" if basis is Basis.ARGUMENT else None)


def claimed(claim: str, undefined: bool) -> str:
    """The statement that a verdict is about. A claim that is undefined somewhere is not false.

    >>> claimed("1/p > 0 on [0, 1]", undefined=True)
    'Every term is defined throughout the claim 1/p > 0 on [0, 1]'
    """
    return "Every term is defined throughout the claim " * undefined + claim
