"""What the listing, the reports and the citations all say about a run."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from verify.reports import wording
from verify.reports.digest import check_digest, edition_digest
from verify.suite import Basis, Impact, Result, Status, Verdict, discover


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
        "title": check.title,
        "section": check.section,
        "proof": check.proof,
        "impact": check.impact and str(check.impact),
        "theorems": list(check.theorem.names if check.theorem else ()),
        "earlier": [
            asdict(row) | {"depends": list(row.depends), "digest": edition_digest(row)}
            for row in check.earlier
        ],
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


def name(result: Result) -> str:
    """What the text calls the statement, or else the check's id as code.

    >>> from dataclasses import replace
    >>> from verify.suite import run
    >>> result = run("eq-2")[0]
    >>> name(replace(result, check=replace(result.check, source=None)))
    '`eq-2`'
    """
    return result.check.source.statement if result.check.source else f"`{result.check.id}`"


def fields(result: Result) -> dict[str, str]:
    """The prose under a statement in a report, by label.

    >>> from verify.suite import run
    >>> "Witness" in fields(run("eq-2")[0])
    True
    """
    check, basis = result.check, result.basis
    unexpected = f"{result.verdict}, where the record says {check.verdict}"
    failure = {} if result.passed else {"Verdict": unexpected, "Cause": result.detail}
    texts = failure | {
        "Source": check.source and str(check.source),
        "Scope": check.scope,
        "Impact": check.impact if result.passed else None,
        wording.detail_label(result.verdict): result.detail if result.passed else None,
        "Method": check.method,
        "Basis": f"{basis}: {wording.BASES[basis]}",
        "Theorem": check.theorem and wording.theorem_pointer(basis, check.theorem.names),
        "Prose": wording.prose_pointer(basis, check.proof),
    }
    return {label: str(text) for label, text in texts.items() if text}


def counts(results: Sequence[Result]) -> dict[Verdict, dict[Basis, int]]:
    """How many of the checks that passed have each verdict, on each basis.

    >>> from verify.suite import run
    >>> sum(counts(run("eq-2"))[Verdict.REFUTED].values())
    1
    """
    found = Counter((r.verdict, r.basis) for r in results if r.passed)
    table = {v: {b: found[v, b] for b in Basis if found[v, b]} for v in Verdict}
    return {verdict: line for verdict, line in table.items() if line}


def outcome(results: Sequence[Result]) -> dict[str, object]:
    """All that `run --json` prints, which the JSON report holds too.

    >>> from verify.suite import run
    >>> outcome(run("eq-2"))["summary"]["verdicts"]
    {'refuted': 1}
    """
    passed, table = [result for result in results if result.passed], counts(results)
    return {
        "checks": [record(result) for result in results],
        "passed": len(passed) == len(results),
        "summary": {
            "total": len(results),
            "failed": len(results) - len(passed),
            "verdicts": dict(Counter(str(result.verdict) for result in passed)),
            "bases": dict(Counter(str(result.basis) for result in passed)),
            "counts": {str(v): {str(b): n for b, n in line.items()} for v, line in table.items()},
        },
    }


def summary(results: Sequence[Result]) -> str:
    """One sentence that counts the verdicts.

    >>> from verify.suite import run
    >>> summary(run("eq-2"))
    'Recorded verdicts reached: 1 of 1 (1 refuted).'
    """
    found = Counter(result.verdict if result.passed else result.status for result in results)
    tally = ", ".join(f"{found[word]} {word}" for word in (*Verdict, *Status) if found[word])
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


def by_weight(results: Sequence[Result]) -> dict[str, list[Result]]:
    """The same with the largest suite first, so that a report opens with its main subject.

    >>> by_weight([])
    {}
    """
    return dict(sorted(by_suite(results).items(), key=lambda suite: -len(suite[1])))


def by_section(members: Sequence[Result]) -> dict[str | None, list[Result]]:
    """One suite's results under their sections, in the order in which those first occur.

    >>> by_section([])
    {}
    """
    sections: dict[str | None, list[Result]] = {}
    for result in members:
        sections.setdefault(result.check.section, []).append(result)
    return sections


def command(results: Sequence[Result]) -> str:
    """The command that repeats a run: a suite is named whole if all its checks are there.

    >>> from verify.suite import run
    >>> command(run("eq-2"))
    'smart-verify run pestov:eq-2'
    """
    words = ["smart-verify", "run"]
    for suite, members in by_suite(results).items():
        words += [f"{suite}:{r.check.id}" for r in members] if left_out(members) else [suite]
    return shlex.join(words + ["--kernel"] * any(r.basis is Basis.KERNEL for r in results))


def left_out(members: Sequence[Result]) -> int:
    """How many checks of the installed suite are not among these results of it.

    >>> from verify.suite import run
    >>> left_out(run("eq-2")) > 0
    True
    """
    known = {check.id for check in discover().get(members[0].suite, ())}
    return len(known - {result.check.id for result in members})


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
    """Each refuted statement, gravest first, with its corrected forms among the results.

    >>> from verify.suite import run
    >>> [(false.check.id, forms) for false, forms in errata(run("eq-2"))]
    [('eq-2', [])]
    """
    refuted = [r for r in results if r.passed and r.verdict is Verdict.REFUTED]
    refuted.sort(key=lambda result: [*Impact, None].index(result.check.impact))
    return [(result, corrections(result, results)) for result in refuted]
