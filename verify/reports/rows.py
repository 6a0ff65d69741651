"""What the listing, the reports and the citations all say about a run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import entry_points

from verify import __version__
from verify.reports.digest import check_digest, edition_digest
from verify.suite import Result, Status, Verdict
from verify.suite.suites import GROUP

PROJECT = "smart-rule-verify"
MEANINGS = {
    Verdict.PROVED: "the statement holds throughout its scope",
    Verdict.INSTANCES: "only the cases in the scope were checked",
    Verdict.REFUTED: "the statement is false",
    Verdict.UNDECIDED: "nothing was established",
    Verdict.NOT_CHECKED: "no attempt was made to verify the statement",
}
_DETAILS = {Verdict.REFUTED: "Witness", Verdict.UNDECIDED: "Reason", Verdict.NOT_CHECKED: "Reason"}


def record(result: Result) -> dict[str, object]:
    """A row of `run --json` and of the JSON report.

    >>> from verify.suite import run
    >>> record(run("eq-2")[0])["verdict"]
    'refuted'
    """
    check = result.check
    return {
        "id": check.id,
        "suite": result.suite,
        "verdict": str(result.verdict),
        "recorded": str(check.verdict),
        "status": str(result.status),
        "statement": check.statement,
        "scope": check.scope,
        "method": check.method,
        "depends": list(check.depends),
        "corrects": check.corrects,
        "detail": result.detail,
        "digest": check_digest(result),
        "basis": str(result.basis),
        "steps": list(result.steps),
        "source": check.source and asdict(check.source),
        "proof": check.proof,
        "impact": check.impact and str(check.impact),
        "earlier": [asdict(row) | {"digest": edition_digest(row)} for row in check.earlier],
    }


def word(result: Result) -> str:
    """The verdict; but a row that did not pass shows its status, in capitals.

    >>> from verify.suite import run
    >>> word(run("eq-2")[0])
    'refuted'
    """
    return str(result.verdict) if result.passed else result.status.upper()


def is_wrong(result: Result) -> bool:
    """Whether the run contradicts the record. A crash, or work that ran out, shows nothing.

    >>> from verify.suite import run
    >>> is_wrong(run("eq-2")[0])
    False
    """
    unexpected = result.status is Status.UNEXPECTED and result.verdict is not Verdict.UNDECIDED
    return unexpected or result.status is Status.FAILED


def gist(result: Result) -> str:
    """What goes beside the verdict in a list: its scope, or why nothing was established.

    >>> from verify.suite import run
    >>> result = run("eq-2")[0]
    >>> gist(result) == result.check.scope
    True
    """
    settled = result.passed and result.verdict not in (Verdict.UNDECIDED, Verdict.NOT_CHECKED)
    return result.check.scope if settled else result.detail


def detail_label(verdict: Verdict) -> str:
    """What a result's detail is, given its verdict.

    >>> detail_label(Verdict.REFUTED)
    'Witness'
    """
    return _DETAILS.get(verdict, "Evidence")


def fields(result: Result) -> dict[str, str]:
    """The prose under a statement in a report, by label.

    >>> from verify.suite import run
    >>> list(fields(run("eq-2")[0]))
    ['Scope', 'Method', 'Witness']
    """
    check = result.check
    rows = {"Scope": check.scope, "Method": check.method}
    if result.passed:
        return rows | {detail_label(result.verdict): result.detail}
    verdict = f"{result.verdict}, where the record says {check.verdict}"
    return {"Verdict": verdict, "Cause": result.detail} | rows


def summary(results: Sequence[Result]) -> str:
    """One sentence that counts the verdicts.

    >>> from verify.suite import run
    >>> summary(run("eq-2"))
    'Recorded verdicts reached: 1 of 1 (1 refuted).'
    """
    counts = Counter(result.verdict if result.passed else result.status for result in results)
    tally = ", ".join(f"{count} {name}" for name, count in counts.items())
    passed = sum(result.passed for result in results)
    return f"Recorded verdicts reached: {passed} of {len(results)} ({tally})."


def by_suite(results: Sequence[Result]) -> dict[str, list[Result]]:
    """The results under their suites' names, in the order of the run.

    >>> from verify.suite import run
    >>> list(by_suite(run("eq-2")))
    ['pestov']
    """
    suites: dict[str, list[Result]] = {}
    for result in results:
        suites.setdefault(result.suite, []).append(result)
    return suites


def corrections(result: Result, results: Sequence[Result]) -> list[Result]:
    """Those of the results that are corrected forms of `result`.

    >>> from verify.suite import run
    >>> results = run(["eq-2", "eq-2-corrected"])
    >>> [r.check.id for r in corrections(results[0], results)]
    ['eq-2-corrected']
    """
    return [r for r in results if (r.suite, r.check.corrects) == (result.suite, result.check.id)]


def relations(result: Result, results: Sequence[Result]) -> dict[str, Sequence[str]]:
    """The ids that a report names under a statement, by label.

    >>> from verify.suite import run
    >>> results = run(["eq-2", "eq-2-corrected"])
    >>> relations(results[0], results)
    {'Corrected in': ['eq-2-corrected']}
    """
    check = result.check
    ids: dict[str, Sequence[str]] = {
        "Depends on": check.depends,
        "Corrects": [check.corrects] if check.corrects else [],
        "Corrected in": [r.check.id for r in corrections(result, results)],
    }
    return {label: named for label, named in ids.items() if named}


def errata(results: Sequence[Result]) -> list[tuple[Result, list[Result]]]:
    """Each refuted statement, with those of its corrected forms that are among the results.

    >>> from verify.suite import run
    >>> [(false.check.id, forms) for false, forms in errata(run("eq-2"))]
    [('eq-2', [])]
    """
    refuted = [r for r in results if r.passed and r.verdict is Verdict.REFUTED]
    return [(result, corrections(result, results)) for result in refuted]


def software(*suites: str) -> str:
    """The releases that a reader needs: ours, and those of the packages that hold the suites.

    >>> software("pestov") == f"smart-rule-verify {__version__}"
    True
    """
    others = {
        f"{entry.dist.name} {entry.dist.version}"
        for entry in entry_points(group=GROUP)
        if entry.dist is not None
        and entry.dist.name != PROJECT
        and {entry.name, f"{entry.name}@{entry.module}"} & set(suites)
    }
    return " with ".join([f"{PROJECT} {__version__}", *sorted(others)])
