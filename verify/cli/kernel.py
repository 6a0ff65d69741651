"""`smart-verify kernel [ID|CELL|FILE ...]`: print the theorems that Coq's kernel accepts."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from verify.cli.output import Output
from verify.cli.workers import add_jobs, pool_size, worker_pool
from verify.formats.errors import InputError

if TYPE_CHECKING:
    from verify.kernel.audit import Accepted, Failure


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subjects",
        nargs="*",
        metavar="ID|CELL|FILE",
        help='a check, suite or theorem, such as lemma-2; a cell, such as "N(13,3/7)" or '
        "lemma8-n5-t1_4; a certificate or a table (default: every theorem and the shipped table)",
    )
    parser.add_argument("--out", metavar="DIR", help="also leave a project that Coq alone builds")
    add_jobs(parser)


def execute(arguments: Namespace) -> Output:
    try:
        return _compile(arguments)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("finished work is kept: the same command resumes") from None


def _compile(arguments: Namespace) -> Output:
    from verify.cli.subjects import gather
    from verify.kernel.cells import drafted
    from verify.kernel.coq import expect_coq
    from verify.kernel.project import expect_project, write_project
    from verify.kernel.theorems import establish
    from verify.suite.kernel import THRESHOLDS, library_of

    expect_coq()
    if arguments.out == "":
        raise InputError("--out is empty: name a directory")
    out = arguments.out and Path(arguments.out)
    with worker_pool(arguments.jobs) as pool:
        subjects = gather(arguments.subjects, pool)
        if out:
            if len(subjects.named) > 1:
                raise InputError("a project holds one suite's library: name one suite at a time")
            expect_project(out)
        cells = drafted(subjects.certificates, pool.map)
    accepted, failed, wrote = [], subjects.failed, []
    for suite, named in subjects.named.items():
        library, own = library_of(suite), cells if suite == THRESHOLDS else []
        outcome = establish(library, named, own, pool_size(arguments.jobs))
        accepted += outcome.accepted
        failed += outcome.failed
        if out and outcome.accepted:
            write_project(out, library, outcome)
            wrote = [f"Wrote a project in {out}. Build it with `make` there."]
    theorems = [
        {"id": x.claim.id, "name": x.claim.name, "statement": x.statement, "axioms": x.axioms}
        for x in accepted
    ]
    failures = [{"id": x.id, "verdict": _verdict(x), "reason": x.reason} for x in failed]
    return Output(
        "\n".join([*_lines(accepted, failed), *wrote]),
        {"theorems": theorems, "failed": failures},
        1 if any(each.rejected for each in failed) else 3 if failed else 0,
    )


def _verdict(failure: "Failure") -> str:
    return "rejected" if failure.rejected else "undecided"


def _lines(accepted: Sequence["Accepted"], failed: Sequence["Failure"]) -> Iterator[str]:
    distinct = {(each.claim.name, each.statement): each.axioms for each in accepted}
    for axioms in dict.fromkeys(distinct.values()):
        theorems = [theorem for theorem, its in distinct.items() if its == axioms]
        for name, statement in theorems:
            apart = "\n" in statement or len(name + statement) > 88
            body = "\n" + textwrap.indent(statement, "  ") if apart else f" {statement}"
            yield f"Theorem {name} :{body}."
        label = "Axioms" if len(theorems) == 1 else f"Axioms of each of these {len(theorems)}"
        yield textwrap.fill(f"{label}: {', '.join(axioms) or 'none'}", 100, subsequent_indent="  ")
        yield ""
    for each in failed:
        yield f"{_verdict(each)} {each.id}: {each.reason}"
    yield f"{len(distinct)} accepted by Coq's kernel, {len(failed)} failed"
