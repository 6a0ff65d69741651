"""The record of a run that found no certificate, format version 1.

It takes the place of an earlier certificate, which would otherwise pass for this run's.
"""

import os
import reprlib
from itertools import count
from pathlib import Path

from verify.formats import certificate, claim
from verify.formats.documents import expect_format, members, read_document, write_document
from verify.formats.errors import InputError
from verify.formats.saving import write_bytes

FORMAT = "smart-rule-verify/no-proof"
VERSION = 1
_KEYS = ("format", "version", "question", "verdict", "reason")
_SHORT = reprlib.Repr()
_SHORT.maxstring = 200


def record_outcome(path: Path, question: str, verdict: str, reason: str) -> str:
    """Replace a certificate, if there is one. Return a sentence that says what became of it."""
    try:
        old = read_document(path) if path.is_file() else None
    except InputError:
        old = None
    kind = old.get("format") if isinstance(old, dict) else None
    if kind not in (FORMAT, certificate.FORMAT, claim.FORMAT):
        return f"There is no certificate, so {path} was not written."
    note = f"There is no certificate, so {path} now records this verdict."
    if kind != FORMAT:
        backups = (path.with_name(f"{path.name}.old{i or ''}") for i in count())
        backup = next(each for each in backups if not os.path.lexists(each))
        write_bytes(backup, path.read_bytes(), like=path)
        note += f" The earlier one is kept as {backup}."
    values = (FORMAT, VERSION, question, verdict, reason)
    write_document(path, dict(zip(_KEYS, values, strict=True)))
    return note


def refuse_outcome(document: object) -> None:
    """Say what such a record is, where a certificate was expected."""
    if isinstance(document, dict) and document.get("format") == FORMAT:
        expect_format(document, FORMAT, VERSION)
        fields = members(document, _KEYS, "the record")
        question, verdict = (_SHORT.repr(fields[key]) for key in ("question", "verdict"))
        raise InputError(f"it holds no proof, only the verdict {verdict} of a run on {question}")
