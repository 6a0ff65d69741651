"""Content digests, version 1.

docs/guide/citing.md defines them: any change here needs a new version.
"""

import hashlib
import json
import re

from verify import __version__
from verify.formats.certificate import Certificate, certificate_to_json
from verify.formats.claim import ClaimCertificate, claim_to_json
from verify.suite import Edition, Result

FORMAT = "smart-rule-verify/digest"
VERSION = 1
_AS_DECLARED = ("id", "statement", "scope", "method", "depends", "corrects")


def check_digest(result: Result) -> str:
    """The digest of a row, as this run gave it.

    >>> from verify.suite import run
    >>> len(check_digest(run("eq-2")[0]))
    64
    """
    check = result.check
    shared = {key: getattr(check, key) for key in _AS_DECLARED}
    return edition_digest(
        Edition(release=__version__, verdict=result.verdict, detail=result.detail, **shared)
    )


def edition_digest(row: Edition) -> str:
    """The digest of a row as some release printed it.

    >>> from verify.suite import run
    >>> edition_digest(run("lemma-2")[0].check.earlier[0])[:16]
    '069331f9c60ec862'
    """
    prose = {key: getattr(row, key) for key in ("statement", "scope", "method", "detail")}
    content = {
        "id": row.id,
        "verdict": str(row.verdict),
        "depends": sorted(set(row.depends)),
        "corrects": row.corrects,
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


def claim_digest(certificate: ClaimCertificate) -> str:
    """The same for the proof or the refutation of a claim.

    >>> from verify import prove
    >>> len(claim_digest(prove("pi > 3").certificate))
    64
    """
    return _digest("claim", claim_to_json(certificate))


def _digest(kind: str, content: object) -> str:
    document = {"format": FORMAT, "version": VERSION, "kind": kind, "content": content}
    text = json.dumps(document, sort_keys=True, separators=(",", ":"), ensure_ascii=True)
    return hashlib.sha256(text.encode("ascii")).hexdigest()
