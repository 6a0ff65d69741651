"""Writing a report, in the format that its file's suffix names."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from verify.formats.errors import InputError
from verify.formats.saving import expect_writable, write_bytes
from verify.reports import rows
from verify.reports.appendix import appendix
from verify.reports.page import page
from verify.reports.release import YEAR, software
from verify.suite import Result

FORMAT = "smart-rule-verify/report"
VERSION = 1


def _json(results: Sequence[Result]) -> str:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "software": software(*rows.by_suite(results)),
        "year": YEAR,
        **rows.outcome(results),
    }
    return json.dumps(document, indent=1) + "\n"


_RENDERERS: dict[str, Callable[[Sequence[Result]], str]] = {
    ".json": _json,
    ".tex": appendix,
    ".html": page,
    ".htm": page,
}


def expect_report(path: Path) -> None:
    """Refuse now what `write_report` would refuse after the checks have run.

    >>> expect_report(Path("r.pdf"))
    Traceback (most recent call last):
    verify.formats.errors.InputError: a report's name must end in .json, .tex or .html, unlike r.pdf
    """
    if path.suffix.lower() not in _RENDERERS:
        raise InputError(f"a report's name must end in .json, .tex or .html, unlike {path}")
    expect_writable(path)


def write_report(path: Path, results: Sequence[Result]) -> None:
    """Save the report of a run.

    >>> from tempfile import TemporaryDirectory
    >>> from verify.suite import run
    >>> with TemporaryDirectory() as folder:
    ...     write_report(Path(folder, "r.json"), run("eq-2"))
    ...     json.loads(Path(folder, "r.json").read_text())["passed"]
    True
    """
    text = _RENDERERS[path.suffix.lower()](results)
    write_bytes(path, text.encode(errors="backslashreplace"))
