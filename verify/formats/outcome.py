"""The record of a run that found no certificate, format version 1.

It takes the place of an earlier certificate, which would otherwise pass for this run's.
"""

import reprlib
from pathlib import Path

from verify.formats.documents import expect_format, members, write_document
from verify.formats.errors import InputError

FORMAT = "smart-rule-verify/no-proof"
VERSION = 1
_KEYS = ("format", "version", "question", "verdict", "reason")
_SHORT = reprlib.Repr()
_SHORT.maxstring = 200


def record_outcome(path: Path, question: str, verdict: str, reason: str) -> str:
    """Replace the file, if there is one. Return a sentence that says what became of it."""
    if not path.is_file():
        return f"There is no certificate, so {path} was not written."
    write_document(
        path, dict(zip(_KEYS, (FORMAT, VERSION, question, verdict, reason), strict=True))
    )
    return f"There is no certificate, so {path} now records this verdict instead."


def refuse_outcome(document: object) -> None:
    """Say what such a record is, where a certificate was expected."""
    if isinstance(document, dict) and document.get("format") == FORMAT:
        expect_format(document, FORMAT, VERSION)
        fields = members(document, _KEYS, "the record")
        question, verdict = (_SHORT.repr(fields[key]) for key in ("question", "verdict"))
        raise InputError(f"it holds no proof, only the verdict {verdict} of a run on {question}")
