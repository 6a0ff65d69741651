"""Content digests, version 1.

docs/guide/citing.md defines them: any change here needs a new version.
"""

import hashlib
import json
import re

from verify.formats.certificate import Certificate, certificate_to_json
from verify.suite import Result

FORMAT = "smart-rule-verify/digest"
VERSION = 1


def check_digest(result: Result) -> str:
    """The SHA-256 of what a check says and of how it came out.

    >>> from verify.suite import run
    >>> len(check_digest(run("eq-2")[0]))
    64
    """
    check = result.check
    prose = {
        "statement": check.statement,
        "scope": check.scope,
        "method": check.method,
        "detail": result.detail,
    }
    content = {
        "id": check.id,
        "verdict": str(result.verdict),
        "depends": sorted(set(check.depends)),
        "corrects": check.corrects,
        **{key: re.sub(r"\r\n?", "\n", text) for key, text in prose.items()},
    }
    return _digest("check", content)


def cell_digest(certificate: Certificate) -> str:
    """The SHA-256 of a certificate, whatever the layout of its file.

    >>> from verify import load_table
    >>> certificate = load_table().certificate(5, "1/20")
    >>> len(cell_digest(certificate))
    64
    """
    return _digest("cell", certificate_to_json(certificate))


def _digest(kind: str, content: object) -> str:
    document = {"format": FORMAT, "version": VERSION, "kind": kind, "content": content}
    text = json.dumps(document, sort_keys=True, separators=(",", ":"), ensure_ascii=True)
    return hashlib.sha256(text.encode("ascii")).hexdigest()
