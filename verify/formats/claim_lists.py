"""A text file of claims, one a line, each perhaps after a name and a colon."""

import re
from pathlib import Path
from typing import NamedTuple

from verify.formats.errors import InputError
from verify.formats.sheets import read_text

MAX_CLAIMS = 10_000


class Entry(NamedTuple):
    line: int
    id: str
    claim: str


def read_claims(path: Path) -> list[Entry]:
    """Blank lines, and all that follows a #, are passed over. The claims are not parsed here."""
    entries: dict[str, Entry] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), 1):
        # A spreadsheet puts quotes round a line with a comma, and separators after it.
        text = line.partition("#")[0].strip().rstrip(",; \t").strip('"“” \t')
        if not text:
            continue
        name, colon, claim = text.rpartition(":")
        id = "-".join(re.split(r"[\s_]+", name.strip().lower())) if colon else f"line-{number}"
        if not re.fullmatch(r"[a-z0-9]+([-.][a-z0-9]+)*", id) or len(id) > 100:
            raise InputError(f"line {number}: a name must look like lemma-2, not {name[:40]!r}")
        if id in entries:
            raise InputError(f"line {number}: the name {id} is taken by line {entries[id].line}")
        if len(entries) == MAX_CLAIMS:
            raise InputError(f"the file has more than the limit of {MAX_CLAIMS} claims")
        entries[id] = Entry(number, id, claim.strip())
    if not entries:
        raise InputError("the file holds no claim")
    return list(entries.values())
