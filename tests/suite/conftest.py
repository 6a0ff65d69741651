import io
import json
from contextlib import redirect_stdout

import pytest

from proofs_checks import pac, pestov
from verify.cli import main


@pytest.fixture(scope="session")
def printed():
    """The built-in rows by SUITE:ID, from one run of the command that a citation gives."""
    suites = {"pestov": pestov.CHECKS, "pac": pac.CHECKS}
    ids = [f"{name}:{check.id}" for name, checks in suites.items() for check in checks]
    with redirect_stdout(io.StringIO()) as output:
        main(["run", "--json", *ids])
    return dict(zip(ids, json.loads(output.getvalue())["checks"], strict=True))
