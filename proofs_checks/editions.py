"""The rows as earlier releases printed them, so that a digest in print stays checkable."""

import json
from dataclasses import replace
from importlib.resources import files

from verify.suite import Check, Edition


def with_earlier(package: str, *checks: Check) -> tuple[Check, ...]:
    """The checks, each with its rows from the package's earlier.json. No id may be dropped."""
    earlier: dict[str, list[Edition]] = {check.id: [] for check in checks}
    for row in json.loads(files(package).joinpath("earlier.json").read_bytes())["rows"]:
        earlier[row["id"]].append(Edition(**row | {"depends": tuple(row["depends"])}))
    return tuple(replace(check, earlier=tuple(earlier[check.id])) for check in checks)
