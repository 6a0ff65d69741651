"""Running checks, so that no verdict is stronger than the work behind it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from verify.formats.errors import Undecided
from verify.suite.claims import work_of
from verify.suite.ledger import Ledger, RequirementFailed, recording
from verify.suite.model import Basis, Check, Finding, Result, Status, Verdict
from verify.suite.suites import discover, select, validated


def run(
    ids: str | Iterable[str] = (),
    *,
    suites: Mapping[str, Sequence[Check]] | None = None,
    kernel: bool = False,
) -> tuple[Result, ...]:
    """Run the named checks (default: all) of the given suites (default: the installed ones).

    An id is `lemma-2`, `pestov:lemma-2` for one suite's, or `pestov` for all of that suite.
    Dependencies run too, once each, but only the named checks are returned. With `kernel`, Coq
    compiles their theorems, and a row that has one then says what the theorem says.

    >>> [str(result.verdict) for result in run("pestov:lemma-2")]
    ['proved']
    """
    suites = discover() if suites is None else suites
    runs = {name: _SuiteRun(name, validated(name, checks)) for name, checks in suites.items()}
    chosen = select(suites, [ids] if isinstance(ids, str) else ids)
    if not kernel:
        return tuple(runs[name].result(id) for name, id in chosen)
    from verify.kernel.coq import expect_coq
    from verify.suite.kernel import in_kernel

    expect_coq()
    return in_kernel([runs[name].result(id) for name, id in chosen])


class _SuiteRun:
    def __init__(self, name: str, checks: Sequence[Check]) -> None:
        self.name = name
        self.checks = {check.id: check for check in checks}
        self.results: dict[str, Result] = {}
        self.started: set[str] = set()

    def result(self, id: str) -> Result:
        if id not in self.results:
            self.started.add(id)
            self.results[id] = self._attempt(self.checks[id])
        return self.results[id]

    def _attempt(self, check: Check) -> Result:
        for id in check.depends:
            if id not in self.checks:
                return self._open(check, Status.BLOCKED, f"needs {id}, which is not in this suite")
            if id in self.started and id not in self.results:
                cycle = f"needs {id}, and the dependencies form a cycle"
                return self._open(check, Status.BLOCKED, cycle)
            if not (needed := self.result(id)).passed:
                cause = f"needs {id} ({needed.status}: {needed.detail})"
                return self._open(check, Status.BLOCKED, cause)
        with recording() as ledger:
            try:
                finding = work_of(check)
            except RequirementFailed as error:
                return self._open(check, Status.FAILED, str(error) or "a requirement failed")
            except Undecided as error:
                finding = Finding(Verdict.UNDECIDED, str(error) or "a limit was reached")
            except (Exception, SystemExit) as error:
                return self._open(check, Status.CRASHED, f"{type(error).__name__}: {error}")
        if not isinstance(finding, Finding):
            cause = f"the work returned {type(finding).__name__}, not a Finding"
            return self._open(check, Status.CRASHED, cause)
        if (objection := _objection(finding.verdict, ledger)) is not None:
            return self._open(check, Status.FAILED, objection)
        return self._judged(check, finding, ledger)

    def _judged(self, check: Check, finding: Finding, ledger: Ledger) -> Result:
        verdict, needed = finding.verdict, [self.results[id] for id in check.depends]
        status = Status.PASSED if verdict is check.verdict else Status.UNEXPECTED
        if verdict is Verdict.PROVED:
            weak = [r for r in needed if r.verdict is not Verdict.PROVED]
            if unproved := [r.check.id for r in weak if r.check.verdict is not Verdict.PROVED]:
                cause = f"a proof cannot rest on the unproved {', '.join(unproved)}"
                return self._open(check, Status.BLOCKED, cause)
            if (gap := _gap(ledger, weak)) is not None:
                # Every step held, so the run passes. But it reports only what those steps show.
                scope = f"only the listed steps, as {gap}; it claims '{check.scope}'"
                verdict, check = Verdict.INSTANCES, replace(check, scope=scope)
        return Result(
            suite=self.name,
            check=check,
            status=status,
            verdict=verdict,
            detail=finding.detail,
            basis=_basis(verdict, ledger, needed),
            steps=ledger.steps(),
        )

    def _open(self, check: Check, status: Status, detail: str) -> Result:
        """Whatever goes wrong with a check leaves its statement open: neither true nor false."""
        return Result(
            suite=self.name, check=check, status=status, verdict=Verdict.UNDECIDED, detail=detail
        )


def _objection(verdict: Verdict, ledger: Ledger) -> str | None:
    offered = ledger.general_steps + ledger.partial_steps
    if ledger.failure is not None:
        return ledger.failure
    if verdict is Verdict.PROVED and offered == 0:
        return "the work claims a proof, but proved no step for all parameters"
    if verdict in (Verdict.INSTANCES, Verdict.REFUTED) and ledger.cases + offered == 0:
        return f"the work claims the verdict {verdict}, but required nothing"
    return None


def _gap(ledger: Ledger, weak: list[Result]) -> str | None:
    """Why steps that all held are no proof."""
    if ledger.unexplained:
        return "the row does not say why its cases are all"
    if ledger.general_steps == 0:
        return "no step of the row proves anything about a parameter"
    if weak:
        return f"the row rests on {weak[0].check.id}, which is not proved"
    return None


def _basis(verdict: Verdict, ledger: Ledger, needed: list[Result]) -> Basis:
    if verdict in (Verdict.UNDECIDED, Verdict.NOT_CHECKED):
        return Basis.NONE
    if ledger.certified and verdict is not Verdict.INSTANCES:
        return Basis.CERTIFICATE
    # Nothing but prose joins general steps to a statement, and a row leans on all that it needs.
    # What it needs beyond the cases of an `instances` row, no machine has checked.
    leans = any(
        r.basis in (Basis.ARGUMENT, Basis.NONE) or r.verdict is Verdict.INSTANCES for r in needed
    )
    return Basis.ARGUMENT if ledger.argued or ledger.general_steps or leans else Basis.COMPUTATION
