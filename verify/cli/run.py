"""Run the checks of the paper's statements, and report a verdict for each."""

import argparse
from pathlib import Path

from verify.cli.output import Output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids",
        nargs="*",
        metavar="ID",
        help="checks or whole suites, such as lemma-2 or pestov (default: all)",
    )
    parser.add_argument(
        "--report",
        metavar="FILE",
        type=Path,
        help="also write a report: FILE.json, a LaTeX note FILE.tex, or a page FILE.html",
    )
    parser.add_argument(
        "--kernel", action="store_true", help="also compile the rows' theorems with Coq"
    )


def execute(arguments: argparse.Namespace) -> Output:
    from verify.reports.files import expect_report, write_report
    from verify.reports.listing import listing
    from verify.reports.rows import is_wrong, outcome
    from verify.suite import run

    if arguments.report is not None:
        expect_report(arguments.report)
    results = run(arguments.ids, kernel=arguments.kernel)
    passed = all(result.passed for result in results)
    text = listing(results, arguments.ids)
    if arguments.report is not None:
        write_report(arguments.report, results)
        text += f"\nWrote {arguments.report}."
    return Output(text, outcome(results), 0 if passed else 1 if any(map(is_wrong, results)) else 3)
