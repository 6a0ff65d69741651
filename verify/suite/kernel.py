"""Rows whose theorems Coq has compiled. Nothing else gives the basis `kernel`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points

from verify.formats.errors import InputError
from verify.kernel.audit import Accepted, Failure
from verify.kernel.library import Library, folder_of, read_library
from verify.kernel.theorems import Outcome, establish
from verify.suite.model import Basis, Finding, Result, Status, Theorem, Verdict
from verify.suite.suites import BUILT_IN, GROUP

# The suite whose library defines N(n,t).
THRESHOLDS = "pestov"


def library_of(suite: str) -> Library:
    """A suite has its own package's theorems, and cannot borrow another's."""
    if suite in BUILT_IN:
        return read_library(folder_of(BUILT_IN[suite]))
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.value):
        if suite in (entry.name, f"{entry.name}@{entry.module}"):
            return read_library(folder_of(entry.module))
    raise InputError(f"the suite {suite} is not installed, so its Coq sources cannot be found")


def in_kernel(results: Sequence[Result]) -> tuple[Result, ...]:
    """Compile the theorems of the rows that passed. Each then says what its theorems say."""
    named: dict[str, list[tuple[str, str]]] = {}
    for result in results:
        if result.passed and (theorem := result.check.theorem):
            named.setdefault(result.suite, []).extend((result.check.id, x) for x in theorem.names)
    outcomes = {suite: establish(library_of(suite), pairs) for suite, pairs in named.items()}
    return tuple(
        _judged(r, r.check.theorem, outcomes[r.suite]) if r.passed and r.check.theorem else r
        for r in results
    )


def _judged(result: Result, theorem: Theorem, outcome: Outcome) -> Result:
    accepted = [each for each in outcome.accepted if each.claim.id == result.check.id]
    if tuple(each.claim.name for each in accepted) == theorem.names:
        return _raised(result, theorem, accepted)
    return _open(result, next(each for each in outcome.failed if each.id == result.check.id))


def _raised(result: Result, theorem: Theorem, accepted: Sequence[Accepted]) -> Result:
    check, names = result.check, ", ".join(f"`{name}`" for name in theorem.names)
    verdict, detail = Verdict.PROVED, f"Coq's kernel accepted {names}"
    if result.verdict is Verdict.REFUTED:
        verdict = Verdict.REFUTED
        detail += f". Outside Coq, the row's own code found: {result.detail}"
    if theorem.statement is not None:  # The title would promise the wider statement.
        work = check.work or partial(Finding, Verdict.UNDECIDED, "only Coq decides this statement")
        check = replace(check, claim=(), work=work, statement=theorem.statement, title=None)
    method = "A proof in Coq, from the axioms of its standard library."
    check = replace(check, verdict=verdict, scope=theorem.scope, method=method)
    return replace(
        result,
        check=replace(check, depends=(), proof=None),
        verdict=verdict,
        detail=detail,
        basis=Basis.KERNEL,
        steps=tuple(f"`{x.claim.name} : {' '.join(x.statement.split())}`" for x in accepted),
    )


def _open(result: Result, failure: Failure) -> Result:
    return Result(
        suite=result.suite,
        check=result.check,
        status=Status.FAILED if failure.rejected else Status.CRASHED,
        verdict=Verdict.UNDECIDED,
        detail=failure.reason,
    )
